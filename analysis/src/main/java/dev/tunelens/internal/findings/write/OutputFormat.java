package dev.tunelens.internal.findings.write;

import dev.tunelens.TraceException;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.RelativeNames;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The output formats. */
public enum OutputFormat {
  TEXT,
  CSV,
  JSON,
  MARKDOWN,
  LATEX;

  /** The format that a user named. */
  public static OutputFormat named(String name) {
    List<String> names = Stream.of(values()).map(f -> f.name().toLowerCase(Locale.ROOT)).toList();
    int at = names.indexOf(name.toLowerCase(Locale.ROOT));
    if (name.equalsIgnoreCase("html")) {
      throw TraceException.usage(
          "A page is written to a file: give -o FILE.html, and leave out --format.");
    }
    if (at < 0) {
      throw TraceException.usage(
          "No format is named %s. Choose from %s."
              .formatted(Words.quote(name), String.join(", ", names)));
    }
    return values()[at];
  }

  /** The format that a file's name suggests; text when it suggests none. */
  public static OutputFormat of(Path file) {
    String name = file.toString().toLowerCase(Locale.ROOT);
    return switch (name.substring(name.lastIndexOf('.') + 1)) {
      case "csv" -> CSV;
      case "json" -> JSON;
      case "md", "markdown" -> MARKDOWN;
      case "tex" -> LATEX;
      default -> TEXT;
    };
  }

  public void write(Findings findings, Writer out) throws IOException {
    switch (this) {
      case TEXT -> TextOutput.whole().write(findings, out);
      case CSV -> CsvOutput.write(findings.main(), out);
      case JSON -> JsonOutput.write(findings, out);
      case LATEX -> LatexOutput.write(RelativeNames.in(List.of(findings)).get(0).main(), out);
      case MARKDOWN -> MarkdownOutput.write(RelativeNames.in(List.of(findings)).get(0), out);
    }
  }
}
