package dev.tunelens;

import dev.tunelens.internal.InputKinds;
import dev.tunelens.internal.analyses.report.Digest;
import dev.tunelens.internal.analyses.report.TablePoints;
import dev.tunelens.internal.base.OutputFile;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.chart.Chart;
import dev.tunelens.internal.chart.Jsplot;
import dev.tunelens.internal.chart.OwnFigure;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.RelativeNames;
import dev.tunelens.internal.findings.write.FileExtensions;
import dev.tunelens.internal.findings.write.UsersTable;
import dev.tunelens.internal.page.Block;
import dev.tunelens.internal.page.FigureFiles;
import dev.tunelens.internal.page.FigureStyle;
import dev.tunelens.internal.page.Page;
import dev.tunelens.internal.sections.Outline;
import dev.tunelens.internal.sections.TableChart;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import tech.tablesaw.api.Table;
import tech.tablesaw.plotly.components.Figure;

/**
 * One HTML file that works offline: takeaways, figures, tables, notes and provenance. It is
 * immutable.
 *
 * <pre>{@code
 * Report.of(Study.read("sample-traces/mllib")).write("report.html");
 * }</pre>
 */
public final class Report {
  private final List<Findings> findings;
  private final List<Chart> figures;

  /** Whether it is the page of one result, and not a survey. */
  private final boolean single;

  private Report(List<Findings> findings, List<Chart> figures, boolean single) {
    this.single = single;
    this.findings = findings;
    this.figures = figures;
  }

  /**
   * Reports every analysis that applies to a study.
   *
   * @param study the runs and choices
   * @param metrics the metrics to analyse; none for the headline ones
   * @return the report
   * @throws TraceException if a metric is unknown
   */
  public static Report of(Study study, String... metrics) {
    return new Report(InputKinds.RUNS.survey(study.input(), List.of(metrics)), List.of(), false);
  }

  /**
   * Reports how a cluster is used and, if the size of its pool is given or shows in the log, what
   * other schedulers would have done.
   *
   * @param log the jobs and choices
   * @param policies the policies to replay; none for all
   * @return the report
   * @throws TraceException if a policy is unknown, or no job has a GPU
   */
  public static Report of(JobLog log, String... policies) {
    return new Report(InputKinds.JOBS.survey(log.input(), List.of(policies)), List.of(), false);
  }

  /**
   * Reports every analysis that applies to inputs of any kind, under the default choices.
   *
   * @param inputs the inputs
   * @return the report
   * @throws TraceException if they cannot be read
   */
  public static Report of(Inputs inputs) {
    return new Report(inputs.survey(), List.of(), false);
  }

  /**
   * Reports these results alone.
   *
   * @param results any results; none for a report of your own figures
   * @return the report
   */
  public static Report of(Result... results) {
    return new Report(
        Stream.of(results).map(Result::findings).toList(), List.of(), results.length == 1);
  }

  /**
   * Adds a figure of your own. Its title and labels are shown as plain text, and its event handlers
   * are left out.
   *
   * @param figure any jsplot figure
   * @return a report that ends with that figure
   */
  public Report add(Figure figure) {
    return new Report(
        findings,
        Stream.concat(figures.stream(), Stream.of(Jsplot.chart(figure))).toList(),
        single);
  }

  /**
   * Adds a result that was made with choices of its own, such as a deadline.
   *
   * @param result any result
   * @return a report that has it in place of any other of the same analysis
   */
  public Report add(Result result) {
    Findings added = result.findings();
    return new Report(
        Stream.concat(
                findings.stream().filter(own -> !own.analysis().equals(added.analysis())),
                Stream.of(added))
            .toList(),
        figures,
        false);
  }

  /**
   * Gives what the page says first: what was read, whatever blocks an answer and the main findings,
   * in at most five findings and 120 words.
   *
   * @return those takeaways, also as the table {@code report}, and all of the report's notes
   */
  public Result answer() {
    return new Result(Digest.answer(findings));
  }

  /**
   * Sums the report up without drawing it.
   *
   * @return its leading takeaways, also as the table {@code report}, and all of its notes
   */
  public Result digest() {
    return new Result(Digest.of(findings));
  }

  /**
   * Gives the page's figures, in its order. A layout that you set on one overlays its own, so
   * {@code figure.setLayout(Layout.builder().title("Mine").build())} changes only the title. A size
   * of 700 by 450 is jsplot's default, and counts as not set.
   *
   * @return jsplot figures, which {@link #add(Figure)} takes
   */
  public List<Figure> figures() {
    return page().sections().stream()
        .flatMap(section -> section.blocks().stream())
        .<Figure>flatMap(
            block ->
                block instanceof Block.Figure drawn
                    ? Stream.of(new OwnFigure(drawn.chart()))
                    : Stream.empty())
        .toList();
  }

  /**
   * Writes the page, whole or not at all.
   *
   * @param file where to write; never one of the inputs
   * @return the file
   * @throws TraceException if the file cannot be written, or its ending names another format
   */
  public Path write(String file) {

    FileExtensions.checkPage(file);
    return OutputFile.write(Path.of(file), inputs(), page()::write);
  }

  /**
   * Writes each figure's data as CSV and the figure as SVG. The SVG takes a Chrome or Chromium on
   * the PATH.
   *
   * @param folder where to write; it is created if need be
   * @return a note if only the CSV could be written, and else nothing
   * @throws TraceException if the folder cannot be written
   */
  public List<Note> writeFigures(String folder) {
    return Note.of(FigureFiles.write(page(), Path.of(folder), FigureStyle.STANDALONE, inputs()));
  }

  /**
   * Writes each figure for print, with no caption drawn in, and its data as CSV.
   *
   * @param folder where to write; it is created if need be
   * @param format {@code pdf}, {@code svg} or {@code png}
   * @param size such as {@code 3.3x2.2in}; empty for one column of a paper, or two for a wide
   *     figure
   * @return a note if there are no figures, and else nothing
   * @throws TraceException if there is no Chrome or Chromium on the PATH, or the folder cannot be
   *     written
   */
  public List<Note> writeFigures(String folder, String format, String size) {
    return Note.of(
        FigureFiles.write(page(), Path.of(folder), FigureStyle.forPrint(format, size), inputs()));
  }

  /**
   * Saves a figure for print as .pdf, .svg or .png, at a size such as "3.3x2.2in". It keeps your
   * title and fonts, and has no caption.
   *
   * @param figure yours or ours
   * @param file its ending gives the format; a PNG has 300 dots to the inch
   * @param size width x height, in {@code in}, {@code cm}, {@code mm}, {@code pt} or {@code px}
   * @return the file
   * @throws TraceException if there is no Chrome or Chromium on the PATH, or the file cannot be
   *     written
   */
  public static Path save(Figure figure, String file, String size) {
    return FigureFiles.write(
        Jsplot.chart(figure),
        Path.of(file),
        FigureStyle.forPrint(file.substring(file.lastIndexOf('.') + 1), size));
  }

  /**
   * Saves a figure for print at the size of its layout, or else one column of a paper wide.
   *
   * @param figure yours or ours
   * @param file a name that ends in {@code .pdf}, {@code .svg} or {@code .png}
   * @return the file
   * @throws TraceException if there is no Chrome or Chromium on the PATH, or the file cannot be
   *     written
   */
  public static Path save(Figure figure, String file) {
    return save(figure, file, "");
  }

  /**
   * Draws y against x: bars for categories, a line for ordered values, and else points. Repeats of
   * an x give a mean with its 95% interval.
   *
   * @param table any table
   * @param x a column of numbers, dates or categories
   * @param y a column of numbers
   * @param colour a column whose values each get a colour, if any
   * @return the figure
   * @throws TraceException if a column is unknown, or y holds no numbers
   */
  public static Figure figure(Table table, String x, String y, String... colour) {
    return new OwnFigure(
        TableChart.of(TablePoints.of(UsersTable.of(table), x, y, List.of(colour))));
  }

  private Page page() {
    return Outline.page(RelativeNames.in(findings), figures, single);
  }

  private List<Path> inputs() {
    return findings.stream().flatMap(f -> f.provenance().files().stream()).distinct().toList();
  }

  /** Returns a line that says how to see the report. */
  @Override
  public String toString() {
    return "A report of %s and %s. Call write(\"report.html\") to save it."
        .formatted(
            Words.count(findings.size(), "result"), Words.count(figures.size(), "added figure"));
  }
}
