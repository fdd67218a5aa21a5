package dev.tunelens.internal.page;

import dev.tunelens.TraceException;
import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.base.OutputFile;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.chart.Chart;
import dev.tunelens.internal.findings.write.CsvOutput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;

/** Writes a page's figures as files: each one's data as CSV, and the figure itself. */
public final class FigureFiles {
  private FigureFiles() {}

  /** Returns what could not be written. */
  public static List<NoteEntry> write(
      Page page, Path folder, FigureStyle style, List<Path> inputs) {
    try {
      Files.createDirectories(folder);
    } catch (IOException e) {
      throw TraceException.input(
          "Cannot write figures to %s: %s."
              .formatted(folder, Files.exists(folder) ? "it is not a folder" : Words.cause(e)),
          e);
    }
    List<NamedFigure> figures = NamedFigure.of(page);
    for (NamedFigure figure : figures) {
      OutputFile.write(
          folder.resolve(figure.name() + ".csv"),
          inputs,
          out -> CsvOutput.write(figure.chart().data(), out));
    }
    try {
      Iterator<byte[]> drawings = FigureExport.draw(figures, style).iterator();
      for (NamedFigure figure : figures) {
        OutputFile.writeBytes(
            folder.resolve(figure.name() + "." + style.format()), inputs, drawings.next());
      }
      return figures.isEmpty()
          ? List.of(NoteCode.NO_FIGURES.note("This result has no figures, so none were written."))
          : List.of();
    } catch (IOException e) {
      if (style.print()) {
        throw undrawn(e);
      }
      return List.of(
          NoteCode.SVG_SKIPPED
              .note(
                  "The figures were written as CSV only, since SVG takes Chrome or Chromium on the PATH.")
              .at(String.valueOf(e.getMessage())));
    }
  }

  /** Writes one figure. */
  public static Path write(Chart chart, Path file, FigureStyle style) {
    OutputFile.check(file, List.of());
    try {
      NamedFigure figure = new NamedFigure(new Block.Figure(Scope.ALWAYS, chart), "", "");
      return OutputFile.writeBytes(
          file, List.of(), FigureExport.draw(List.of(figure), style).get(0));
    } catch (IOException e) {
      throw undrawn(e);
    }
  }

  private static TraceException undrawn(IOException e) {
    return TraceException.input(
        "Cannot draw figures: that takes Chrome or Chromium on the PATH, and "
            + e.getMessage()
            + ".",
        e);
  }
}
