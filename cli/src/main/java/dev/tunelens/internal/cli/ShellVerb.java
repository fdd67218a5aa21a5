package dev.tunelens.internal.cli;

import static java.util.Objects.requireNonNull;

import dev.tunelens.Inputs;
import dev.tunelens.Interconnect;
import dev.tunelens.JobLog;
import dev.tunelens.RequestLog;
import dev.tunelens.Study;
import dev.tunelens.TraceException;
import dev.tunelens.internal.base.OutputFile;
import dev.tunelens.internal.findings.write.FileExtensions;
import dev.tunelens.internal.shell.Notebook;
import dev.tunelens.internal.shell.Prompt;
import dev.tunelens.internal.shell.Script;
import dev.tunelens.internal.shell.Session;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "shell",
    header = "JShell, with the imports done and the inputs loaded.",
    description =
        "Runs are loaded as 'study', a job log as 'jobs', request logs as 'requests', and nccl-tests logs or a link matrix as 'network'. help() lists what you can do, and plot(x) draws a table, a result or a figure.",
    footer = {
      "  tunelens shell sample-traces/mllib",
      "  tunelens shell --script notebooks-java/01-first-look.jsh"
    })
final class ShellVerb extends Verb {
  @Parameters(arity = "0..*", paramLabel = "INPUT", description = "A file or a folder to load.")
  List<String> inputs = new ArrayList<>();

  @Option(
      names = "--script",
      paramLabel = "FILE",
      description = "Run this script and exit: with 1 at the first snippet that fails.")
  @Nullable String script;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description =
          "Write the script as a page, FILE.html, with its comments, code, output and figures.")
  @Nullable String page;

  @Mixin StudyFlags flags = new StudyFlags();

  @Override
  UnusedFlags unusedFlags() {
    return UnusedFlags.NONE.and("--metric");
  }

  @Override
  public Integer call() throws Exception {
    if (ModuleLayer.boot().findModule("jdk.jshell").isEmpty()) {
      throw TraceException.input("This Java has no JShell. Set JAVA_HOME to a full JDK.");
    }
    if (flags.metrics().length > 0) {
      throw TraceException.usage(
          "shell takes no --metric. Name metrics in the call, as in study.impact(\"train_time\").");
    }
    List<Path> read =
        Stream.concat(inputs.stream(), Stream.ofNullable(script))
            .filter(name -> new File(name).exists())
            .map(Path::of)
            .toList();
    if (page != null) {
      if (script == null) {
        throw TraceException.usage("-o writes a script as a page, so it needs --script FILE.");
      }
      FileExtensions.checkPage(page);
      OutputFile.check(Path.of(page), read);
    }
    Script steps = script == null ? null : Script.read(Path.of(script));
    Session.Variable loaded = inputs.isEmpty() ? null : load();
    int code = finish(loaded == null ? List.of() : loaded.notes());
    if (code != Main.DONE) {
      return code;
    }
    String startup = Session.prepare(loaded);
    if (steps == null) {
      return Prompt.run(startup, loaded, out());
    }
    if (page == null) {
      steps.run(startup, out());
    } else {
      Notebook.write(steps, startup, Path.of(page), read);
      tell("Wrote " + page + ".");
    }
    return Main.DONE;
  }

  /** A kind of input that has a type of its own gets a case here. */
  private Session.Variable load() {
    Inputs listed =
        flags.master != null
            ? null
            : Inputs.of(inputs.toArray(String[]::new)).as(flags.shared.format);
    if (listed == null || listed.kind().equals("runs")) {
      Study study = listed == null ? flags.read(inputs) : flags.read(inputs, () -> listed);
      return new Session.Variable(
          "study", study, study.notes(), "study.impact()   study.runs().table()   help(study)");
    }
    new GivenFlags(requireNonNull(spec)).checkFor(listed.kind(), "--where", "--by");
    if (listed.kind().equals("jobs")) {
      JobLog log = new JobFlags().read(listed, flags.shared);
      return new Session.Variable(
          "jobs", log, log.notes(), "jobs.jobs()   jobs.replay()   plot(jobs)");
    }
    if (listed.kind().equals("requests")) {
      RequestLog log = RequestLog.read(Map.of(), listed);
      return new Session.Variable(
          "requests", log, log.notes(), "requests.latency()   plot(requests.latency())");
    }
    if (listed.kind().equals("interconnect")) {
      Interconnect network = Interconnect.read(listed);
      return new Session.Variable(
          "network", network, network.notes(), "network.topology(4)   plot(network.collectives())");
    }
    return new Session.Variable("inputs", listed, List.of(), "plot(Report.of(inputs))");
  }
}
