package dev.tunelens.internal.sections;

import dev.tunelens.internal.analyses.stages.StagesSpec.CoreUse;
import dev.tunelens.internal.analyses.stages.StagesSpec.IterationRow;
import dev.tunelens.internal.analyses.stages.StagesSpec.StageRow;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.chart.Chart;
import dev.tunelens.internal.chart.Node;
import dev.tunelens.internal.chart.Palette;
import dev.tunelens.internal.chart.Plot;
import dev.tunelens.internal.findings.Column;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.spark.Stage;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** The figures of one application. Each is absent if the log has nothing for it. */
final class StageCharts {
  private static final int MOST_ON_TIMELINE = 1000;
  private static final int MOST_BARS = 10;

  private StageCharts() {}

  static Optional<Chart> timeline(List<Row> stages) {
    List<Row> rows =
        largest(stages, StageRow.DURATION, MOST_ON_TIMELINE).stream()
            .sorted(Comparator.comparingInt(Row::index))
            .toList();
    Plot plot = new Plot(300);
    for (List<Row> own : Row.group(rows, row -> row.text(StageRow.STATUS)).values()) {
      String status = own.get(0).text(StageRow.STATUS);
      plot.bars(status, own)
          .from(StageRow.START)
          .x(StageRow.DURATION)
          .y(StageRow.ID)
          .width(0.8)
          .colour(colour(status))
          .style("marker.line", new Node().set("color", colour(status)).set("width", 1))
          .hover(row -> List.of(name(row), plot.shown(row, StageRow.DURATION) + ", " + tasks(row)));
    }
    plot.axis("x", "time since the start", Unit.SECONDS).set("rangemode", "tozero");
    Node axis =
        plot.axis("y", "stage (id)", Unit.COUNT)
            .set("autorange", "reversed")
            .set("zeroline", false);
    if (rows.size() < MOST_BARS) {
      axis.set("tickvals", rows.stream().map(row -> row.number(StageRow.ID)).toList());
    }
    return chart(
        plot,
        "Timeline",
        "Each bar is a stage. In the gaps the driver worked alone, or waited."
            + (rows.size() == MOST_ON_TIMELINE ? " The longest 1,000 stages are drawn." : ""),
        rows);
  }

  private static String tasks(Row row) {
    return Words.count((long) row.number(StageRow.TASKS_COMPLETE), "task");
  }

  private static String colour(String status) {
    return status.equals(Stage.COMPLETE)
        ? Palette.BLUE
        : status.equals(Stage.FAILED) ? Palette.RED : Palette.GREY;
  }

  static Optional<Chart> cores(List<Row> rows) {
    Plot plot = new Plot(300);
    for (Column<Double> column : List.of(CoreUse.ALLOCATED, CoreUse.BUSY)) {
      if (rows.stream().anyMatch(row -> row.get(column) != null)) {
        plot.line(column.name(), rows)
            .x(row -> (row.number(CoreUse.START) + row.number(CoreUse.END)) / 2)
            .y(column)
            .style("fill", "tozeroy")
            .style("line.shape", "hvh")
            .colour(column.equals(CoreUse.BUSY) ? Palette.BLUE : Palette.GREY)
            .style("fillcolor", column.equals(CoreUse.BUSY) ? Palette.SKY : Palette.PALE);
      }
    }
    plot.axis("x", "time since the start", Unit.SECONDS).set("rangemode", "tozero");
    plot.axis("y", "cores (count)", Unit.COUNT);
    return chart(
        plot,
        "Idle cores",
        "The grey area is cores that were held and ran no task. A task counts as busy until the driver has its result, so busy can top allocated.",
        rows);
  }

  static Optional<Chart> skew(List<Row> stages) {
    List<Row> rows =
        largest(
            stages.stream().filter(row -> row.number(StageRow.TASKS_COMPLETE) > 1).toList(),
            StageRow.LONGEST_TASK,
            MOST_BARS);
    Plot plot = bars(rows, "task run time", Unit.SECONDS);
    bar(plot, rows, "slowest task", StageRow.LONGEST_TASK, Palette.ORANGE);
    bar(plot, rows, "median task", StageRow.MEDIAN_TASK, Palette.BLUE);
    return chart(
        plot,
        "Skew",
        "The stages with the slowest tasks. A stage ends only when its slowest task does.",
        rows);
  }

  static Optional<Chart> time(List<Row> stages) {
    List<Row> rows = largest(stages, StageRow.RUN_TIME, MOST_BARS);
    Plot plot = bars(rows, "time, summed over tasks", Unit.SECONDS);
    bar(plot, rows, "run time", StageRow.RUN_TIME, Palette.SKY);
    bar(plot, rows, "garbage collection", StageRow.GC_TIME, Palette.RED);
    return chart(
        plot,
        "Garbage collection",
        "The stages with the most task time, and how much of it went to GC.",
        rows);
  }

  static Optional<Chart> spill(List<Row> stages) {
    List<Row> rows = largest(stages, StageRow.DISK_SPILL, MOST_BARS);
    Plot plot = bars(rows, "spilled", Unit.BYTES);
    bar(plot, rows, "size in memory", StageRow.MEMORY_SPILL, Palette.SKY);
    bar(plot, rows, "size on disk", StageRow.DISK_SPILL, Palette.RED);
    return chart(plot, "Spill", "The stages that wrote most to disk for lack of memory.", rows);
  }

  static Optional<Chart> iterations(List<Row> all) {
    List<Row> rows = all.stream().limit(MOST_ON_TIMELINE).toList();
    Plot plot = new Plot(300);
    for (Column<Double> time : List.of(IterationRow.CLUSTER_TIME, IterationRow.DRIVER_TIME)) {
      boolean driver = time.equals(IterationRow.DRIVER_TIME);
      String part = driver ? "driver" : "cluster";
      plot.columns(part, rows)
          .y(time)
          .colour(driver ? Palette.ORANGE : Palette.BLUE)
          .x(row -> rows.indexOf(row) + 1)
          .hover(
              row ->
                  List.of(
                      row.text(IterationRow.ALGORITHM)
                          + ", iteration "
                          + row.text(IterationRow.ITERATION),
                      part + ": " + plot.shown(row, time)));
    }
    plot.layout().set("barmode", "stack");
    plot.axis("x", "iteration (count)", Unit.COUNT).set("dtick", 1 + rows.size() / MOST_BARS);
    plot.axis("y", "time", Unit.SECONDS);
    return chart(
        plot,
        "Driver against cluster time",
        "Each iteration of "
            + Words.list(
                rows.stream().map(row -> row.text(IterationRow.ALGORITHM)).distinct().toList(), 3)
            + ". More executors shorten only the cluster's part.",
        rows);
  }

  private static List<Row> largest(List<Row> rows, Column<? extends Number> column, int most) {
    return rows.stream()
        .filter(row -> row.number(column) > 0)
        .sorted(Comparator.comparingDouble(row -> -row.number(column)))
        .limit(most)
        .toList();
  }

  private static Plot bars(List<Row> rows, String title, Unit unit) {
    Plot plot = new Plot(110 + 22 * rows.size());
    plot.axis("x", title, unit);
    plot.categories("y", rows.stream().map(StageCharts::shortName).toList());
    return plot;
  }

  private static void bar(
      Plot plot, List<Row> rows, String name, Column<? extends Number> column, String colour) {
    plot.bars(name, rows)
        .x(column)
        .colour(colour)
        .y(rows::indexOf)
        .hover(row -> List.of(name(row), name + ": " + plot.shown(row, column)));
  }

  private static String shortName(Row row) {
    String call = row.text(StageRow.NAME).replaceFirst(" at .*", "");
    return "stage " + row.text(StageRow.ID) + " " + call.replaceFirst("^(.{12}).{2,}", "$1…");
  }

  private static String name(Row row) {
    return "Stage " + row.text(StageRow.ID) + ": " + row.text(StageRow.NAME);
  }

  private static Optional<Chart> chart(Plot plot, String title, String caption, List<Row> rows) {
    return rows.isEmpty()
        ? Optional.empty()
        : Optional.of(
            plot.chart(title + ": " + StageSection.application(rows.get(0)), caption, rows));
  }
}
