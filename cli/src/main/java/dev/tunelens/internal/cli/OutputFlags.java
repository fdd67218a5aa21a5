package dev.tunelens.internal.cli;

import dev.tunelens.Result;
import dev.tunelens.internal.base.OutputFile;
import dev.tunelens.internal.findings.write.FileExtensions;
import dev.tunelens.internal.findings.write.OutputFormat;
import dev.tunelens.internal.findings.write.Terminal;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags that say how and where a result is written. */
final class OutputFlags {
  @Option(
      names = "--format",
      paramLabel = "NAME",
      order = 50,
      description = "text, csv, json, markdown or latex. Default: by the ending of -o, else text.")
  @Nullable String format;

  @Option(
      names = "--table",
      paramLabel = "NAME",
      order = 51,
      description = "Write this table in place of the main one.")
  @Nullable String table;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      order = 52,
      description =
          "Write to a file in place of standard output. FILE.html gets a page with figures.")
  @Nullable String file;

  @Mixin FigureFlag figures = new FigureFlag();

  /** Refuses a wrong format or place before any input is read. */
  void check() {
    figures.check();
    if (format != null) {
      OutputFormat.named(format);
    }
    if (file != null && !file.equals("-")) {
      FileExtensions.checkTable(file);
      OutputFile.check(Path.of(file), List.of());
    }
  }

  /** The file of -o, if it is named as a page. */
  Optional<String> page() {
    return Optional.ofNullable(file).filter(name -> name.matches("(?is).*\\.html?"));
  }

  /** The file of -o, unless its ending or a flag shows that it is for a table. */
  Optional<String> pageByDefault() {
    return page()
        .or(
            () ->
                Optional.ofNullable(file)
                    .filter(
                        name ->
                            !isAskedFor()
                                && !name.matches("(?is)-|.*\\.txt")
                                && OutputFormat.of(Path.of(name)) == OutputFormat.TEXT));
  }

  boolean isJson() {
    return format == null
        ? file != null && OutputFormat.of(Path.of(file)) == OutputFormat.JSON
        : OutputFormat.named(format) == OutputFormat.JSON;
  }

  /** Whether a flag asks for a table. */
  boolean isAskedFor() {
    return format != null || table != null;
  }

  /** Writes the table to the file of -o, or to the stream if there is none or it holds a page. */
  void write(Result whole, PrintWriter out) throws IOException {
    Result result = table == null ? whole : whole.only(table);
    if (file != null && !file.equals("-") && page().isEmpty()) {
      result.write(file, format == null ? OutputFormat.of(Path.of(file)).name() : format);
    } else if (Terminal.isAttached()
        && (format == null || OutputFormat.named(format) == OutputFormat.TEXT)) {
      out.print(result);
    } else {
      result.write(out, format == null ? "text" : format);
    }
  }
}
