package dev.tunelens.internal.sections;

import dev.tunelens.internal.analyses.search.SearchSpec;
import dev.tunelens.internal.analyses.search.SearchSpec.BestSoFar;
import dev.tunelens.internal.analyses.search.SearchSpec.Ending;
import dev.tunelens.internal.analyses.search.SearchSpec.LearningCurves;
import dev.tunelens.internal.analyses.search.SearchSpec.Members;
import dev.tunelens.internal.analyses.search.SearchSpec.NextSpace;
import dev.tunelens.internal.analyses.search.SearchSpec.Pruning;
import dev.tunelens.internal.analyses.search.SearchSpec.Searches;
import dev.tunelens.internal.analyses.search.SearchSpec.TunerPairs;
import dev.tunelens.internal.chart.Chart;
import dev.tunelens.internal.chart.Mark;
import dev.tunelens.internal.chart.Palette;
import dev.tunelens.internal.chart.Plot;
import dev.tunelens.internal.findings.Column;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.page.Block;
import dev.tunelens.internal.page.Scope;
import dev.tunelens.internal.page.Section;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How searches went: their progress, their learning curves, and the tuners side by side. */
final class ProgressSection {
  /** Beyond this many trials, those that set no record are thinned evenly. */
  private static final int MOST_POINTS = 2000;

  /** A group with more searches than this shows them only side by side. */
  private static final int MOST_APART = 4;

  private ProgressSection() {}

  static Section of(ReportData data) {
    List<Block> blocks = new ArrayList<>();
    for (Findings findings : data.of(SearchSpec.ANALYSIS)) {
      blocks.addAll(
          ReportData.grids(findings, Searches.TABLE, row -> Scope.ALWAYS, "The searches", true));
      blocks.addAll(
          ReportData.grids(
              findings, TunerPairs.TABLE, row -> Scope.ALWAYS, "Tuners at equal budget", true));
      List<Row> progress = findings.rows(BestSoFar.TABLE);
      for (List<Row> rivals : Row.group(progress, row -> row.text(BestSoFar.TASK)).values()) {
        if (bySearch(rivals).size() > 1) {
          for (Column<? extends Number> budget : List.of(BestSoFar.TRIALS, BestSoFar.SECONDS)) {
            if (rivals.stream().allMatch(row -> row.get(budget) != null)) {
              blocks.add(new Block.Figure(Scope.ALWAYS, tuners(rivals, budget)));
            }
          }
        }
      }
      for (List<Row> rows : apart(progress)) {
        blocks.add(new Block.Figure(data.workloadScope(rows.get(0)), progress(rows)));
      }
      for (List<Row> rows :
          apart(progress.stream().filter(row -> row.get(BestSoFar.HYPERVOLUME) != null).toList())) {
        blocks.add(new Block.Figure(data.workloadScope(rows.get(0)), hypervolume(rows)));
      }
      blocks.addAll(
          ReportData.grids(findings, Members.TABLE, data::workloadScope, "The Pareto front", true));
      for (List<Row> rows : apart(findings.rows(LearningCurves.TABLE))) {
        blocks.add(new Block.Figure(data.workloadScope(rows.get(0)), curves(rows)));
      }
      blocks.addAll(
          ReportData.grids(
              findings, Pruning.TABLE, data::workloadScope, "Pruners, replayed", true));
      blocks.addAll(
          ReportData.grids(
              findings, NextSpace.TABLE, data::workloadScope, "The next search space", true));
    }
    return new Section(
        "How the search went",
        "A search is judged by its best feasible trial so far. The mean over trials shows only how greedy the tuner was.",
        blocks);
  }

  private static Collection<List<Row>> bySearch(List<Row> rows) {
    return Row.group(rows, row -> row.text(Searches.NAME)).values();
  }

  private static List<List<Row>> apart(List<Row> rows) {
    return Row.group(rows, Row::context).values().stream()
        .map(ProgressSection::bySearch)
        .filter(searches -> searches.size() <= MOST_APART)
        .flatMap(Collection::stream)
        .toList();
  }

  private static String titled(String title, Row row) {
    String name = row.text(Searches.NAME);
    return name.equals("all runs") ? title : title + ": " + name;
  }

  /** The trials of one search that beat all before them. */
  private static List<Row> records(List<Row> rows) {
    return IntStream.range(0, rows.size())
        .filter(i -> rows.get(i).get(BestSoFar.BEST) != null)
        .filter(
            i ->
                i == 0
                    || rows.get(i).number(BestSoFar.BEST) != rows.get(i - 1).number(BestSoFar.BEST))
        .mapToObj(rows::get)
        .toList();
  }

  /** Draws the best so far as steps to the last trial, and returns the rows that it drew. */
  private static List<Row> steps(
      Plot plot, String name, int style, List<Row> rows, Column<? extends Number> against) {
    List<Row> records = records(rows);
    List<Row> drawn =
        Stream.concat(records.stream(), Stream.of(rows.get(rows.size() - 1))).distinct().toList();
    String symbol = List.of("circle", "square", "diamond").get(style % 3);
    plot.line(name, drawn)
        .x(against)
        .y(BestSoFar.BEST)
        .steps()
        .colour(Palette.series(style))
        .dots(row -> records.contains(row) ? symbol : "", 7)
        .hover(row -> hover(plot, row));
    return drawn;
  }

  private static List<String> hover(Plot plot, Row row) {
    return List.of(
        titled("trial " + row.shown(BestSoFar.TRIAL), row),
        row.get(BestSoFar.VALUE) == null
            ? row.text(BestSoFar.STATUS)
            : row.metric() + " " + plot.shown(row, BestSoFar.VALUE),
        row.get(BestSoFar.BEST) == null ? "" : "best so far " + plot.shown(row, BestSoFar.BEST));
  }

  private static Chart progress(List<Row> all) {
    int stride = 1 + all.size() / MOST_POINTS;
    List<Row> rows = all.stream().filter(row -> row.index() % stride == 0).toList();
    Row first = all.get(0);
    Plot plot = new Plot(320);
    Row.group(rows, ProgressSection::outcome)
        .forEach(
            (outcome, own) -> {
              Mark points =
                  plot.points(outcome, own).x(BestSoFar.TRIALS).hover(row -> hover(plot, row));
              if (own.get(0).get(BestSoFar.VALUE) != null) {
                points
                    .y(BestSoFar.VALUE)
                    .colour(Palette.GREY)
                    .dots(outcome.equals("infeasible") ? "circle-open" : "circle", 6);
              } else {
                boolean pruned = own.get(0).is(BestSoFar.STATUS, Ending.PRUNED);
                points
                    .y(row -> 0)
                    .on("x", "y2")
                    .colour(pruned ? Palette.ORANGE : Palette.RED)
                    .dots(pruned ? "x" : "triangle-down", 6);
              }
            });
    List<Row> drawn =
        Stream.concat(rows.stream(), steps(plot, "best so far", 0, all, BestSoFar.TRIALS).stream())
            .distinct()
            .sorted(Comparator.comparingInt(Row::index))
            .toList();
    boolean strip = rows.stream().anyMatch(row -> row.get(BestSoFar.VALUE) == null);
    plot.axis("x", "trials so far", Unit.COUNT).set("anchor", strip ? "y2" : "y");
    plot.axis("y", first.metric(), first.unit(), ReportData.column(drawn, BestSoFar.VALUE))
        .set("domain", List.of(strip ? 0.1 : 0, 1));
    if (strip) {
      plot.categories("y2", List.of("")).set("domain", List.of(0, 0.07));
    }
    return plot.chart(
        titled("Progress", first),
        "Each point is a trial."
            + (strip ? " Those with no result are in the strip below." : "")
            + (stride > 1 ? " One in " + stride + " is drawn, and every record." : ""),
        drawn);
  }

  private static String outcome(Row row) {
    boolean infeasible = row.get(BestSoFar.VALUE) != null && row.is(BestSoFar.FEASIBLE, false);
    return infeasible ? "infeasible" : row.text(BestSoFar.STATUS);
  }

  private static Chart tuners(List<Row> all, Column<? extends Number> budget) {
    Plot plot = new Plot(320);
    List<Row> drawn = new ArrayList<>();
    int index = 0;
    for (List<Row> tuner : Row.group(all, row -> row.text(BestSoFar.TUNER)).values()) {
      String name = tuner.get(0).text(BestSoFar.TUNER);
      for (List<Row> rows : bySearch(tuner)) {
        drawn.addAll(steps(plot, name, index, rows, budget));
      }
      index++;
    }
    boolean trials = budget.equals(BestSoFar.TRIALS);
    Row first = all.get(0);
    plot.axis("x", trials ? "trials so far" : "time in trials", budget.unit());
    plot.axis(
        "y", "best " + first.metric(), first.unit(), ReportData.column(drawn, BestSoFar.BEST));
    return plot.chart(
        trials ? "Tuners against trials" : "Tuners against time",
        "Each line is a search, and each point a trial that beat all before it."
            + (trials ? "" : " The time of pruned and failed trials counts."),
        drawn);
  }

  private static Chart curves(List<Row> rows) {
    Plot plot = new Plot(320);
    Map<String, List<Row>> kinds =
        Row.group(
            rows.stream()
                .sorted(Comparator.comparing(r -> r.is(LearningCurves.BEST, true)))
                .toList(),
            row -> row.is(LearningCurves.BEST, true) ? "best" : row.text(LearningCurves.STATUS));
    kinds.forEach(
        (kind, own) -> {
          boolean pruned = own.get(0).is(LearningCurves.STATUS, Ending.PRUNED);
          boolean best = own.get(0).is(LearningCurves.BEST, true);
          boolean whole = own.get(0).is(LearningCurves.STATUS, Ending.FINISHED);
          String colour =
              best ? Palette.BLUE : pruned ? Palette.ORANGE : whole ? Palette.GREY : Palette.RED;
          for (List<Row> points : Row.group(own, row -> row.text(LearningCurves.TRIAL)).values()) {
            Row last = points.get(points.size() - 1);
            String end = pruned ? "x" : "triangle-down";
            plot.line(kind, points)
                .colour(colour)
                .width(best ? 3 : 1)
                .dots(row -> !whole && row.equals(last) ? end : "", 8)
                .x(LearningCurves.STEP)
                .y(LearningCurves.VALUE)
                .hover(row -> curveHover(plot, row));
          }
        });
    Row first = rows.get(0);
    plot.axis("x", "step", Unit.NONE);
    plot.axis("y", first.metric(), first.unit(), ReportData.column(rows, LearningCurves.VALUE));
    return plot.chart(
        titled("Learning curves", first),
        "Each line is a trial, of at most 150 that are spread over the search."
            + (kinds.containsKey(Ending.PRUNED.label())
                ? " A cross marks where it was pruned."
                : ""),
        rows);
  }

  private static List<String> curveHover(Plot plot, Row row) {
    return List.of(
        "trial " + row.shown(LearningCurves.TRIAL) + ", " + row.text(LearningCurves.STATUS),
        plot.shown(row, LearningCurves.VALUE) + " at step " + row.shown(LearningCurves.STEP));
  }

  private static Chart hypervolume(List<Row> rows) {
    Plot plot = new Plot(320);
    plot.line("", rows)
        .x(BestSoFar.TRIALS)
        .y(BestSoFar.HYPERVOLUME)
        .steps()
        .hover(
            row ->
                List.of(
                    "trial " + row.shown(BestSoFar.TRIAL),
                    "hypervolume " + row.shown(BestSoFar.HYPERVOLUME)));
    plot.axis("x", "trials so far", Unit.COUNT);
    plot.axis("y", "hypervolume", Unit.NONE);
    return plot.chart(
        titled("The front's growth", rows.get(0)),
        "The volume that the feasible trials so far dominate.",
        rows);
  }
}
