package dev.tunelens.internal.shell;

import dev.tunelens.JobLog;
import dev.tunelens.Report;
import dev.tunelens.Result;
import dev.tunelens.Study;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.correlation.SpearmansCorrelation;
import org.apache.commons.math3.stat.regression.SimpleRegression;
import tech.tablesaw.api.DoubleColumn;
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
   * 95% intervals.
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

  /**
   * Gives Pearson's and Spearman's correlations and the least-squares line of y on x, for each
   * value of any further columns. Rows that lack x or y are left out.
   */
  public static Table correlate(Table table, String x, String y, String... by) {
    Table whole = table.where(table.column(x).isNotMissing().and(table.column(y).isNotMissing()));
    Table all = whole.selectColumns(by).emptyCopy();
    Stream.of("rows", "pearson", "spearman", "slope", "intercept", "p_value")
        .map(DoubleColumn::create)
        .forEach(all::addColumns);
    for (Table part : by.length == 0 ? List.of(whole) : whole.splitOn(by).asTableList()) {
      double[] across = part.numberColumn(x).asDoubleArray();
      double[] up = part.numberColumn(y).asDoubleArray();
      SimpleRegression line = new SimpleRegression();
      IntStream.range(0, up.length).forEach(i -> line.addData(across[i], up[i]));
      double[] values = {
        up.length,
        line.getR(),
        up.length < 2 ? Double.NaN : new SpearmansCorrelation().correlation(across, up),
        line.getSlope(),
        line.getIntercept(),
        line.getSignificance()
      };
      IntStream.range(0, by.length)
          .forEach(at -> all.column(at).appendObj(part.column(by[at]).get(0)));
      IntStream.range(0, values.length)
          .forEach(at -> all.doubleColumn(by.length + at).append(values[at]));
    }
    return all;
  }
}
