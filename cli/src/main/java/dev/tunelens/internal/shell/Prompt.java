package dev.tunelens.internal.shell;

import dev.tunelens.internal.base.Resources;
import dev.tunelens.internal.base.Scratch;
import dev.tunelens.internal.findings.write.Terminal;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import jdk.jshell.tool.JavaShellToolBuilder;
import org.jspecify.annotations.Nullable;

/** The interactive shell. */
public final class Prompt {
  private Prompt() {}

  /** Runs until the user leaves, and returns the exit code. */
  public static int run(String startup, Session.@Nullable Variable loaded, PrintWriter out)
      throws Exception {
    Session.use(new Console(out));
    if (loaded == null) {
      out.println("Read some runs:  var study = Study.read(\"sample-traces/mllib\")");
      out.println("Try:  study.describe()   study.impact()   plot(study.strategies())");
    } else {
      out.print(Terminal.wrap(loaded.name() + ": ", loaded.value().toString(), Terminal.width()));
      out.println("Try:  " + loaded.examples());
    }
    out.println("help() and help(x) say what you can do. Tab completes names, and /exit leaves.");
    out.flush();
    try (Scratch folder = Scratch.folder()) {
      Path snippets = Files.writeString(folder.path().resolve("startup.jsh"), startup);
      // A feedback mode that shows values whole, and with no prefix to shift a table's first line.
      Path feedback =
          Files.writeString(
              folder.path().resolve("feedback.jsh"), Resources.text(Prompt.class, "feedback.jsh"));
      // An empty store keeps the user's own JShell settings and history as they are.
      return JavaShellToolBuilder.builder()
          .persistence(new HashMap<>())
          .start(
              "--execution",
              Engine.NAME,
              "--class-path",
              Session.classPath(),
              "--feedback",
              "tunelens",
              "--startup",
              snippets.toString(),
              feedback.toString());
    }
  }
}
