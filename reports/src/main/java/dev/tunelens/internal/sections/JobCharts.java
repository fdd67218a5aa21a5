package dev.tunelens.internal.sections;

import dev.tunelens.internal.analyses.cluster.JobColumns;
import dev.tunelens.internal.analyses.cluster.JobOptions;
import dev.tunelens.internal.analyses.jobs.OptionalFact;
import dev.tunelens.internal.base.FoldedNote;
import dev.tunelens.internal.base.Labelled;
import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.chart.Chart;
import dev.tunelens.internal.chart.Palette;
import dev.tunelens.internal.chart.Plot;
import dev.tunelens.internal.findings.AnalysisSpec;
import dev.tunelens.internal.findings.Column;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.findings.TableSpec;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.NumberText;
import dev.tunelens.internal.page.Block;
import dev.tunelens.internal.page.Scope;
import dev.tunelens.internal.page.Section;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The kinds of figure that the sections on a job log are made of. */
final class JobCharts {
  private static final int MOST_BARS = 20;
  private static final List<String> DASHES = List.of("solid", "dash", "dot", "dashdot", "longdash");

  /** A column that is drawn, and its name in the legend. */
  record NamedColumn(Column<? extends Number> column, String name) {}

  /**
   * A table of quantiles with a line for each value of a key. The values' order fixes the styles.
   */
  record QuantileLines(
      TableSpec<?> table, Column<?> key, List<Labelled> values, UnaryOperator<String> name) {}

  private final Scope scope;
  private final Findings findings;
  private final Map<String, String> group;
  private final List<Block> blocks;

  private JobCharts(Scope scope, Findings findings, Map<String, String> group, List<Block> blocks) {
    this.scope = scope;
    this.findings = findings;
    this.group = group;
    this.blocks = blocks;
  }

  /** A section that is drawn for each group in the findings of an analysis. */
  static Section section(
      String title, ReportData data, AnalysisSpec analysis, Consumer<JobCharts> content) {
    List<Block> blocks = new ArrayList<>();
    for (Findings findings : data.of(analysis)) {
      Collection<Map<String, String>> groups =
          findings.labels().isEmpty() ? List.of(Map.of()) : findings.labels().keySet();
      for (Map<String, String> key : groups) {
        content.accept(new JobCharts(new Scope(data.workload(key), ""), findings, key, blocks));
      }
    }
    return new Section(title, "", blocks);
  }

  /** This group's rows of a table, and any that speak for the whole cluster. */
  List<Row> rows(TableSpec<?> table) {
    return findings.rows(table).stream()
        .filter(row -> row.context().isEmpty() || row.context().equals(group))
        .toList();
  }

  /** Shows the notes that have a code, under a title. */
  void notes(String title, NoteCode code) {
    List<FoldedNote> own =
        findings.foldedNotes().stream().filter(note -> code.is(note.code())).toList();
    blocks.add(new Block.Title(scope, title));
    blocks.add(new Block.Notes(scope, own));
  }

  /** Repeats, above the figures that they weaken, the notes that few jobs record these facts. */
  void caveats(OptionalFact... facts) {
    List<NoteEntry> own =
        findings.notes().stream()
            .filter(note -> Stream.of(facts).anyMatch(fact -> fact.isNotedBy(note, group)))
            .toList();
    if (!own.isEmpty()) {
      blocks.add(new Block.Notes(scope, FoldedNote.fold(own)));
    }
  }

  void table(String title, TableSpec<?> table, boolean open) {
    if (!rows(table).isEmpty()) {
      blocks.add(new Block.Grid(scope, title, findings, rows(table), open));
    }
  }

  private static List<Row> having(List<Row> rows, Column<?> column) {
    return rows.stream().filter(row -> row.get(column) != null).toList();
  }

  /** For each row, a bar of each series. */
  void bars(
      String title,
      String caption,
      List<Row> all,
      Function<Row, String> label,
      String axis,
      NamedColumn... series) {
    Column<?> first = series[0].column();
    List<Row> known = having(all, first);
    List<Row> rows = known.stream().limit(MOST_BARS).toList();
    if (rows.size() < 2) {
      return;
    }
    Plot plot = new Plot(130 + rows.size() * (12 + 14 * series.length));
    for (int i = 0; i < series.length; i++) {
      NamedColumn one = series[i];
      plot.bars(series.length > 1 ? one.name() : "", rows)
          .x(one.column())
          .y(rows::indexOf)
          .colour(Palette.series(i))
          .labels(row -> plot.shown(row, one.column()))
          .hover(
              row ->
                  List.of(
                      label.apply(row),
                      one.name() + ": " + plot.shown(row, one.column()),
                      row.table().has(JobColumns.JOBS)
                          ? Words.count((long) row.number(JobColumns.JOBS), "job")
                          : ""));
    }
    plot.layout().set("barmode", "group");
    plot.categories("y", rows.stream().map(label).toList());
    plot.axis("x", axis, first.unit());
    figure(
        plot.chart(
            title,
            caption + (rows.size() < known.size() ? " The first " + MOST_BARS + " are drawn." : ""),
            known));
  }

  /** Times are drawn in minutes: an axis of kiloseconds means little. */
  private static String titled(String axis, Column<?> column) {
    return column.unit() == Unit.SECONDS ? axis + " (min)" : axis;
  }

  /** Cumulative distributions from the table of quantiles, a line for each size or policy. */
  void distributions(
      String title, String caption, QuantileLines lines, Column<Double> column, String axis) {
    List<Row> rows = having(rows(lines.table()), column);
    if (rows.stream().noneMatch(row -> row.number(column) > 0)) {
      return;
    }
    // A logarithmic axis has no zero, so times under a second are drawn at a second.
    ToDoubleFunction<Row> x =
        row ->
            column.unit() == Unit.SECONDS
                ? Math.max(1, row.number(column)) / 60
                : row.number(column);
    Plot plot = new Plot(320);
    List<String> labels = lines.values().stream().map(Labelled::label).toList();
    Row.group(rows, row -> row.text(lines.key()))
        .forEach(
            (value, own) -> {
              int style = Math.max(0, labels.indexOf(value));
              String name = lines.name().apply(value);
              plot.line(name, own)
                  .x(x)
                  .y(JobColumns.QUANTILE)
                  .colour(Palette.series(style))
                  .dash(DASHES.get(style))
                  .hover(
                      row ->
                          List.of(
                              name,
                              NumberText.percent(row.number(JobColumns.QUANTILE))
                                  + " of jobs: at most "
                                  + (column.unit() == Unit.SECONDS
                                      ? NumberText.digits(row.number(column) / 60, 3) + " min"
                                      : row.shown(column))));
            });
    if (column.unit() == Unit.FRACTION) {
      plot.axis("x", axis, Unit.FRACTION).set("range", List.of(0, 1));
    } else {
      plot.axis("x", titled(axis, column), Unit.NONE, rows.stream().mapToDouble(x))
          .set("exponentformat", "none");
    }
    plot.axis("y", "jobs at or below", Unit.FRACTION).set("range", List.of(0, 1.02));
    figure(plot.chart(title, caption, rows));
  }

  void figure(Chart chart) {
    blocks.add(new Block.Figure(scope, chart));
  }

  /** The definition of rho that was used. */
  String rho() {
    return findings.options() instanceof JobOptions chosen
        ? "rho (by " + chosen.rho.label() + ")"
        : "rho";
  }
}
