package dev.tunelens.internal.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tunelens.Report;
import dev.tunelens.TraceException;
import dev.tunelens.internal.base.OutputFile;
import dev.tunelens.internal.page.Block;
import dev.tunelens.internal.page.NotebookPage;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tech.tablesaw.api.Table;
import tech.tablesaw.plotly.components.Figure;

/** Runs a script, and writes it as a page with all that it showed and printed. */
public final class Notebook implements Display {
  private static final int MOST_FIGURES = 12;

  private final NotebookPage page;
  private final Path file;
  private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
  private @Nullable Object drawn;

  private Notebook(String title, Path file) {
    this.page = new NotebookPage(title);
    this.file = file;
  }

  /** The page is written even if a snippet fails, and then ends in that failure. */
  public static void write(Script script, String startup, Path file, List<Path> inputs) {
    Notebook notebook = new Notebook(script.fileName(), file);
    PrintStream out = System.out;
    System.setOut(new PrintStream(notebook.printed, true, UTF_8));
    try {
      script.run(startup, notebook);
      notebook.flush();
    } catch (TraceException failure) {
      notebook.flush();
      notebook.page.text(
          Block.Listing.Kind.ERROR,
          String.valueOf(failure.getMessage()).replace(script.name(), script.fileName()));
      throw failure;
    } finally {
      System.setOut(out);
      OutputFile.write(file, inputs, notebook.page::write);
    }
  }

  private void flush() {
    if (printed.size() > 0) {
      page.text(Block.Listing.Kind.OUTPUT, printed.toString(UTF_8));
      printed.reset();
    }
  }

  @Override
  public void prose(String line) {
    flush();
    page.prose(line);
  }

  @Override
  public void code(String line) {
    flush();
    drawn = null;
    page.text(Block.Listing.Kind.CODE, line);
  }

  @Override
  public void show(Object value) {
    result(value, String.valueOf(value));
  }

  @Override
  public void result(@Nullable Object value, String spelled) {
    flush();
    if (value instanceof Table table) {
      page.table(table);
    } else if (value instanceof Figure figure) {
      // plot() has drawn the figure that it returns.
      if (!figure.equals(drawn)) {
        plot(figure);
      }
    } else if (!file.equals(value)) {
      page.text(Block.Listing.Kind.OUTPUT, spelled);
    }
  }

  @Override
  public Path plot(Figure figure) {
    flush();
    drawn = figure;
    page.figure(figure);
    return file;
  }

  @Override
  public Path plot(Report report) {
    List<Figure> figures = report.figures();
    figures.stream().limit(MOST_FIGURES).forEach(this::plot);
    if (figures.isEmpty() || figures.size() > MOST_FIGURES) {
      show(
          figures.isEmpty()
              ? "It has no figures."
              : "These are the first %s of %s figures.".formatted(MOST_FIGURES, figures.size()));
    }
    return file;
  }
}
