package dev.tunelens.internal.shell;

import dev.tunelens.TraceException;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.io.Decoding;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import jdk.jshell.DeclarationSnippet;
import jdk.jshell.Diag;
import jdk.jshell.EvalException;
import jdk.jshell.JShell;
import jdk.jshell.Snippet;
import jdk.jshell.SnippetEvent;
import jdk.jshell.SourceCodeAnalysis;

/** Runs a file of snippets. Unlike the jshell tool, it stops and fails at the first that fails. */
public final class Script {
  private final String name;
  private final List<String> lines;

  private Script(String name, String text) {
    this.name = name;
    this.lines = text.lines().toList();
  }

  public static Script read(Path file) {
    try {
      return new Script(file.toString(), Decoding.text(Files.readAllBytes(file)));
    } catch (IOException e) {
      throw TraceException.input("Cannot read " + file + ": " + Words.cause(e) + ".", e);
    }
  }

  /** Runs the start-up snippets and then the script. An expression with no semicolon is shown. */
  public void run(String startup, PrintWriter out) {
    run(startup, new Console(out));
  }

  String name() {
    return name;
  }

  String fileName() {
    return String.valueOf(Path.of(name).getFileName());
  }

  void run(String startup, Display out) {
    Session.use(out);
    try (JShell shell = JShell.builder().executionEngine(new Engine(), Map.of()).build()) {
      Stream.of(Session.classPath().split(File.pathSeparator, -1)).forEach(shell::addToClasspath);
      new Script("the start-up script", startup)
          .evaluate(shell, new Console(new PrintWriter(Writer.nullWriter())));
      evaluate(shell, out);
      for (Snippet snippet : shell.snippets().toList()) {
        if (snippet instanceof DeclarationSnippet declared
            && shell.status(snippet).isActive()
            && shell.status(snippet) != Snippet.Status.VALID) {
          throw TraceException.input(
              "%s: %s uses %s, which is never declared."
                  .formatted(
                      name,
                      declared.name(),
                      Words.list(shell.unresolvedDependencies(declared).toList(), 3)));
        }
      }
    }
  }

  private void evaluate(JShell shell, Display out) {
    String pending = "";
    int start = 1;
    for (int at = 0; at < lines.size(); at++) {
      String line = lines.get(at);
      if (pending.isEmpty()) {
        start = at + 1;
        if (line.strip().matches("/exit( +0)?")) {
          return;
        }
        if (line.isBlank() || line.strip().startsWith("//")) {
          out.prose(line.strip().replaceFirst("^//+ ?", ""));
          continue;
        }
        if (line.strip().matches("/[a-z].*")) {
          out.code(line);
          throw failure(
              start, "JShell commands other than a plain /exit cannot be used in a script");
        }
      }
      out.code(line);
      pending += line + "\n";
      pending = continues(at) ? pending : evaluateComplete(shell, pending, start, out);
    }
    if (!pending.isEmpty()) {
      throw failure(start, "the snippet that starts here is never finished");
    }
  }

  /** JShell would end a snippet at a line's end, even where the next line carries it on. */
  private boolean continues(int at) {
    return lines.stream()
        .skip(at + 1)
        .map(String::strip)
        .filter(line -> !line.isEmpty() && !line.startsWith("//"))
        .limit(1)
        .anyMatch(line -> line.matches("(\\.|(else|catch|finally)\\b).*"));
  }

  /** Runs the snippets that are complete, and returns the rest. */
  private String evaluateComplete(JShell shell, String text, int line, Display out) {
    String rest = text;
    while (true) {
      SourceCodeAnalysis.CompletionInfo next = shell.sourceCodeAnalysis().analyzeCompletion(rest);
      if (next.completeness() == SourceCodeAnalysis.Completeness.EMPTY) {
        return "";
      }
      if (!next.completeness().isComplete()) {
        return rest;
      }
      boolean terminated =
          rest.substring(0, rest.length() - next.remaining().length())
              .stripTrailing()
              .endsWith(";");
      for (SnippetEvent event : shell.eval(next.source())) {
        check(shell, event, line);
        if (event.causeSnippet() == null && !terminated && isExpression(event.snippet())) {
          out.result(Engine.value(), String.valueOf(event.value()));
        }
      }
      rest = next.remaining();
    }
  }

  private static boolean isExpression(Snippet snippet) {
    return snippet.subKind() == Snippet.SubKind.TEMP_VAR_EXPRESSION_SUBKIND
        || snippet.subKind() == Snippet.SubKind.VAR_VALUE_SUBKIND;
  }

  private void check(JShell shell, SnippetEvent event, int line) {
    Exception thrown = event.exception();
    if (thrown instanceof EvalException e) {
      boolean ours = e.getExceptionClassName().equals(TraceException.class.getName());
      throw failure(
          line,
          ours
              ? String.valueOf(e.getMessage())
              : e.getExceptionClassName() + (e.getMessage() == null ? "" : ": " + e.getMessage()));
    }
    if (thrown != null) {
      throw failure(line, "it calls something that uses an undeclared name");
    }
    if (event.status() == Snippet.Status.REJECTED) {
      String why =
          shell
              .diagnostics(event.snippet())
              .filter(Diag::isError)
              .map(diag -> diag.getMessage(Locale.ROOT))
              .findFirst()
              .orElse("it does not compile");
      throw failure(line, why.replaceAll("\\s*location: class\\s*$", "").replaceAll("\\s+", " "));
    }
  }

  private TraceException failure(int line, String cause) {
    return TraceException.input(name + ", line " + line + ": " + cause);
  }
}
