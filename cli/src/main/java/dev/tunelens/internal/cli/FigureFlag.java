package dev.tunelens.internal.cli;

import static java.util.Objects.requireNonNullElse;

import dev.tunelens.Note;
import dev.tunelens.Report;
import dev.tunelens.TraceException;
import dev.tunelens.internal.page.FigureStyle;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that write a verb's figures as files. */
final class FigureFlag {
  @Option(
      names = "--figures",
      paramLabel = "FOLDER",
      order = 60,
      description = "Write each figure as CSV and, with Chrome or Chromium on the PATH, as SVG.")
  @Nullable String folder;

  @Option(
      names = "--figure-format",
      paramLabel = "NAME",
      order = 61,
      description = "Write the figures for print, with no title or caption: svg, pdf or png.")
  @Nullable String format;

  @Option(
      names = "--figure-size",
      paramLabel = "SIZE",
      order = 62,
      description = "Write them for print at this size, such as 3.3x2.2in or 84x56mm.")
  @Nullable String size;

  /** Refuses a wrong place, format or size before any input is read. */
  void check() {
    if (folder == null && isForPrint()) {
      throw TraceException.usage("--figure-format and --figure-size need --figures FOLDER.");
    }
    FigureStyle.forPrint(requireNonNullElse(format, "svg"), requireNonNullElse(size, ""));
    if (folder != null && Files.exists(Path.of(folder)) && !Files.isDirectory(Path.of(folder))) {
      throw TraceException.input(
          "Cannot write figures to %s: it is not a folder.".formatted(folder));
    }
  }

  private boolean isForPrint() {
    return format != null || size != null;
  }

  /** Writes the figures if they are asked for, and returns the notes with any about that. */
  List<Note> write(Supplier<Report> report, List<Note> notes) {
    if (folder == null) {
      return notes;
    }
    List<Note> own =
        isForPrint()
            ? report
                .get()
                .writeFigures(
                    folder, requireNonNullElse(format, "svg"), requireNonNullElse(size, ""))
            : report.get().writeFigures(folder);
    return Stream.concat(notes.stream(), own.stream()).toList();
  }
}
