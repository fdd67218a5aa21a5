package dev.tunelens.internal.cli;

import static java.util.Objects.requireNonNull;

import dev.tunelens.Inputs;
import dev.tunelens.Report;
import dev.tunelens.Result;
import dev.tunelens.Sizing;
import dev.tunelens.Study;
import dev.tunelens.TraceException;
import dev.tunelens.internal.base.OutputFile;
import dev.tunelens.internal.findings.write.FileExtensions;
import dev.tunelens.internal.findings.write.OutputFormat;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "report",
    header = "Everything that applies, as one HTML file that works offline.",
    description = "Prints its answer too. For tables as CSV or JSON, use the other verbs.",
    footer = {
      "  tunelens report sample-traces/mllib -o report.html",
      "  tunelens report sample-traces/mllib --where method=KM -m train_time,quality -o km.html",
      "  tunelens report sample-traces/generated-cluster --anonymize -o cluster.html"
    })
final class ReportVerb extends Verb {

  @Parameters(
      arity = "1..*",
      paramLabel = "INPUT",
      description = "A file, a folder, or - for standard input.")
  List<String> inputs = new ArrayList<>();

  @Mixin StudyFlags flags = new StudyFlags();
  @Mixin JobFlags jobFlags = new JobFlags();
  @Mixin ReplayFlags replayFlags = new ReplayFlags();

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      order = 52,
      description = "The HTML file to write. Default: report.html.")
  String file = "report.html";

  @Option(
      names = "--format",
      paramLabel = "NAME",
      order = 50,
      description = "text prints the answer; csv, json and markdown print every takeaway.")
  String format = "text";

  @Option(
      names = "--deadline",
      paramLabel = "TIME",
      order = 15,
      description = "Lead with the cheapest cluster that finishes in this time, such as 10m.")
  @Nullable String deadline;

  @Mixin FigureFlag figures = new FigureFlag();

  @Override
  public Integer call() throws IOException {
    figures.check();
    if (OutputFormat.named(format) == OutputFormat.LATEX) {
      throw TraceException.usage(
          "A report has no table to set in LaTeX. Use markdown, or another verb.");
    }
    FileExtensions.checkPage(file);
    OutputFile.check(Path.of(file), List.of());
    Report report = read();
    report.write(file);
    Result digest =
        OutputFormat.named(format) == OutputFormat.TEXT ? report.answer() : report.digest();
    if (!quiet || OutputFormat.named(format) != OutputFormat.TEXT) {
      digest.write(out(), format);
    }
    int code = finish(() -> report, digest.notes(), figures);
    tell("Wrote " + file + ".");
    return code;
  }

  @Override
  boolean showsReading() {
    return false;
  }

  private Report ofRuns(Study study) {
    Report report = Report.of(study, flags.metrics());
    if (deadline == null) {
      return report;
    }
    Sizing sizing = study.sizing().deadline(deadline);
    try {
      return report.add(sizing.scaling(flags.metrics()));
    } catch (TraceException e) {
      String message =
          "--deadline runs the verb scaling, which has more flags, and says: " + e.getMessage();
      throw e.isUsageError() ? TraceException.usage(message) : TraceException.input(message, e);
    }
  }

  /** A kind of input that has flags of its own gets a case here. */
  private Report read() {
    if (flags.master != null) {
      refuseFlags("runs");
      return ofRuns(flags.read(inputs));
    }
    Inputs listed = Inputs.of(inputs.toArray(String[]::new)).as(flags.shared.format);
    // Only a table of jobs needs its columns explained.
    String kind =
        flags.shared.format == null && !jobFlags.columns.isEmpty() ? "jobs" : listed.kind();

    refuseFlags(kind);
    if (deadline != null && !kind.equals("runs")) {
      throw TraceException.usage(
          "--deadline is for runs, and the input is not runs. Leave it out.");
    }
    return switch (kind) {
      case "runs" -> ofRuns(flags.read(inputs, () -> listed));
      case "jobs" ->
          Report.of(replayFlags.apply(jobFlags.read(listed, flags.shared)), replayFlags.policies());
      default -> Report.of(listed);
    };
  }

  private GivenFlags given() {
    return new GivenFlags(requireNonNull(spec));
  }

  private void refuseFlags(String kind) {
    given().checkFor(kind, "--where", "--by", "--seed");
    List<String> forJobs = given().of("jobFlags", "replayFlags");
    if (!kind.equals("jobs") && !forJobs.isEmpty()) {
      throw TraceException.usage(
          forJobs.get(0)
              + " is for job logs, and the input is not recognised as one. If it is a table of jobs, add --from job-table.");
    }
  }
}
