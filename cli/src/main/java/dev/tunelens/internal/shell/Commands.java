package dev.tunelens.internal.shell;

import dev.tunelens.JobLog;
import dev.tunelens.Report;
import dev.tunelens.Result;
import dev.tunelens.Study;
import java.nio.file.Path;
import tech.tablesaw.api.Table;
import tech.tablesaw.plotly.api.Histogram;
import tech.tablesaw.plotly.components.Axis;
import tech.tablesaw.plotly.components.Figure;
import tech.tablesaw.plotly.components.Layout;

/** The functions of the shell. */
public final class Commands {
  private Commands() {}

  /** Lists these functions. */
  public static void help() {
    System.out.print(Help.overview());
  }

  /**
   * Lists what can be done with a value or a class, and its columns. A name, as in help("where"),
   * gives that method in full.
   */
  public static void help(Object value) {
    System.out.print(Help.on(value));
  }

  /** Shows a value from within a loop or a method. An expression alone is shown anyway. */
  public static void show(Object value) {
    Session.display().show(value);
  }

  /**
   * Draws y against x, with a colour for each value of a third column if you name one. Repeats give
   * error bars.
   */
  public static Figure plot(Table table, String x, String y, String... colour) {
    Figure figure = Report.figure(table, x, y, colour);
    plot(figure);
    return figure;
  }

  /** Draws two columns of a study's runs. */
  public static Figure plot(Study study, String x, String y, String... colour) {
    return plot(study.runs().table(), x, y, colour);
  }

  /** Draws a histogram of a column. */
  public static Figure plot(Table table, String column) {
    Figure figure = Histogram.create("", table, column);
    figure.setLayout(
        Layout.builder()
            .xAxis(Axis.builder().title(column).build())
            .yAxis(Axis.builder().title("rows").build())
            .build());
    plot(figure);
    return figure;
  }

  /** Shows a jsplot figure. */
  public static Path plot(Figure figure) {
    return Session.display().plot(figure);
  }

  /** Shows the figures and tables of results. */
  public static Path plot(Result... results) {
    return plot(Report.of(results));
  }

  /** Shows the whole report of a study. */
  public static Path plot(Study study) {
    return plot(Report.of(study));
  }

  /** Shows the whole report of a job log. */
  public static Path plot(JobLog jobs) {
    return plot(Report.of(jobs));
  }

  /** Shows a report. */
  public static Path plot(Report report) {
    return Session.display().plot(report);
  }

  /** Saves a figure for print as .pdf, .svg or .png, at a size such as "3.3x2.2in". */
  public static Path save(Figure figure, String file, String size) {
    return Report.save(figure, file, size);
  }

  /** Saves a figure at the size of its layout, or else one column wide. */
  public static Path save(Figure figure, String file) {
    return Report.save(figure, file);
  }

  /** Saves a table as LaTeX (.tex), .csv or .md. */
  public static Path save(Table table, String file) {

    return Result.of(table).write(file);
  }
}
