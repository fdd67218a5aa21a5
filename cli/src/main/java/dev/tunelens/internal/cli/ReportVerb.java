package dev.tunelens.internal.cli;

import dev.tunelens.Report;
import dev.tunelens.Result;
import dev.tunelens.internal.base.OutputFile;
import dev.tunelens.internal.write.Format;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "report",
    header = "Everything that applies, as one HTML file that works offline.",
    description = "Prints the main takeaways too. For tables as CSV or JSON, use the other verbs.",
    footer = {
      "  tunelens report sample-traces/mllib -o report.html",
      "  tunelens report sample-traces/mllib --where method=KM -m train_time,quality -o km.html"
    })
final class ReportVerb extends Verb {
  @Parameters(
      arity = "1..*",
      paramLabel = "INPUT",
      description = "A file, a folder, or - for standard input.")
  List<String> inputs = new ArrayList<>();

  @Mixin StudyFlags flags = new StudyFlags();

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      order = 52,
      description = "The file to write. Default: report.html.")
  String file = "report.html";

  @Option(
      names = "--format",
      paramLabel = "NAME",
      order = 50,
      description = "How to print the takeaways: text, csv, json or markdown.")
  String format = "text";

  @Override
  public Integer call() throws IOException {
    Format.named(format);
    OutputFile.check(Path.of(file), List.of());
    Report report = Report.of(flags.read(inputs), flags.metrics());
    report.write(file);
    Result digest = report.digest();
    if (!quiet || Format.named(format) != Format.TEXT) {
      digest.write(out(), format);
    }
    int code = finish(digest.notes());
    tell("Wrote " + file + ".");
    return code;
  }
}
