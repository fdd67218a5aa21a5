package dev.tunelens.internal.cli;

import dev.tunelens.Study;
import dev.tunelens.internal.base.Refusal;
import dev.tunelens.internal.shell.Prompt;
import dev.tunelens.internal.shell.Script;
import dev.tunelens.internal.shell.Session;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "shell",
    header = "JShell, with the imports done and the inputs loaded as 'study'.",
    description =
        "plot(x) writes a result, a study, a report or a jsplot figure as a page, and opens it.",
    footer = {
      "  tunelens shell sample-traces/mllib",
      "  tunelens shell --script notebooks-java/01-first-look.jsh"
    })
final class ShellVerb extends Verb {
  @Parameters(
      arity = "0..*",
      paramLabel = "INPUT",
      description = "A file or a folder to load as 'study'.")
  List<String> inputs = new ArrayList<>();

  @Option(
      names = "--script",
      paramLabel = "FILE",
      description = "Run this script and exit: with 1 at the first snippet that fails.")
  @Nullable String script;

  @Mixin StudyFlags flags = new StudyFlags();

  @Override
  public Integer call() throws Exception {
    if (ModuleLayer.boot().findModule("jdk.jshell").isEmpty()) {
      throw Refusal.input("This Java has no JShell. Set JAVA_HOME to a full JDK.");
    }
    if (flags.metrics().length > 0) {
      throw Refusal.usage(
          "shell takes no --metric. Name metrics in the call, as in study.impact(\"train_time\").");
    }
    Script steps = script == null ? null : Script.read(Path.of(script));
    Study study = inputs.isEmpty() ? null : flags.read(inputs);
    int code = finish(study == null ? List.of() : study.notes());
    if (code != Main.DONE) {
      return code;
    }
    String startup = Session.prepare(study);
    if (steps == null) {
      return Prompt.run(startup, study, out());
    }
    steps.run(startup, out());
    return Main.DONE;
  }
}
