package dev.tunelens.internal.sections;

import dev.tunelens.internal.analyses.strategies.StrategiesSpec.Budgets;
import dev.tunelens.internal.analyses.strategies.StrategiesSpec.Replayed;
import dev.tunelens.internal.analyses.strategies.StrategiesSpec.Tradeoffs;
import dev.tunelens.internal.analyses.strategies.Strategy;
import dev.tunelens.internal.analyses.strategies.Tuner;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.chart.Chart;
import dev.tunelens.internal.chart.Palette;
import dev.tunelens.internal.chart.Plot;
import dev.tunelens.internal.findings.Column;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.model.Unit;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;

/** What a search can find, and what it costs. */
final class SearchCharts {
  /** Beyond this many points, those off the front are thinned evenly. */
  private static final int MOST_POINTS = 3000;

  private SearchCharts() {}

  static Chart tradeoff(Findings findings, List<Row> all) {
    int step = 1 + all.size() / MOST_POINTS;
    List<Row> rows =
        all.stream()
            .filter(
                row ->
                    row.index() % step == 0
                        || row.is(Tradeoffs.PARETO, true)
                        || row.is(Tradeoffs.STRATEGY, Strategy.BASELINE))
            .toList();
    String time = rows.get(0).text(Tradeoffs.TIME_METRIC);
    String score = rows.get(0).text(Tradeoffs.SCORE_METRIC);
    Predicate<Row> confounded = row -> row.is(Tradeoffs.CONFOUNDED, true);
    Plot plot = new Plot(340);
    List<Row> front =
        rows.stream()
            .filter(row -> row.is(Tradeoffs.PARETO, true))
            .sorted(Comparator.comparingDouble(row -> row.number(Tradeoffs.TIME)))
            .toList();
    plot.line("Pareto front", front)
        .x(Tradeoffs.TIME)
        .y(Tradeoffs.SCORE)
        .style("hoverinfo", "skip")
        .steps()
        .colour(Palette.GREY)
        .width(1.5);
    for (Strategy strategy :
        List.of(Strategy.JOINT, Strategy.PLATFORM, Strategy.HYPER, Strategy.BASELINE)) {
      List<Row> own =
          rows.stream()
              .filter(row -> row.is(Tradeoffs.STRATEGY, strategy))
              .sorted(Comparator.comparing(confounded::test))
              .toList();
      if (!own.isEmpty()) {
        String name = strategy.label();
        String symbol = Palette.symbol(name);
        plot.points(strategy == Strategy.JOINT ? "joint only" : name, own)
            .x(Tradeoffs.TIME)
            .y(Tradeoffs.SCORE)
            .dots(
                row -> symbol + (confounded.test(row) ? "-open" : ""),
                strategy == Strategy.BASELINE ? 14 : 8)
            .colour(Palette.strategy(name))
            .style("marker.opacity", 0.85)
            .hover(row -> tradeoffHover(plot, row));
      }
    }
    plot.axis("x", time, Unit.SECONDS, ReportData.column(rows, Tradeoffs.TIME));
    plot.axis("y", score + " (score)", Unit.NONE);

    return plot.chart(
        ReportData.titled("Quality against time", findings, rows.get(0)),
        "Each point is a configuration's mean, marked by the strategy that reaches it."
            + (rows.stream().anyMatch(confounded)
                ? " Hollow points were scored on another test set than the baseline, so their quality is not comparable."
                : "")
            + (step > 1 ? " One in " + step + " of the points off the front is drawn." : ""),
        rows);
  }

  private static List<String> tradeoffHover(Plot plot, Row row) {
    String score = row.text(Tradeoffs.SCORE_METRIC) + " " + plot.shown(row, Tradeoffs.SCORE);
    return List.of(
        row.text(Tradeoffs.CONFIGURATION), plot.shown(row, Tradeoffs.TIME) + ", " + score);
  }

  /** Against the trials, or the seconds of search. */
  static Chart budget(Findings findings, List<Row> rows, Column<? extends Number> against) {
    boolean trials = against.equals(Budgets.TRIALS);
    Plot plot = new Plot(300);
    Row.group(rows, row -> row.text(Budgets.STRATEGY))
        .forEach(
            (strategy, own) ->
                plot.line(strategy, own)
                    .x(against)
                    .y(Budgets.EXPECTED_BEST)
                    .dots(Palette.symbol(strategy), 6)
                    .colour(Palette.strategy(strategy))
                    .hover(row -> budgetHover(plot, row)));
    plot.axis(
        "x",
        trials ? "trials (count)" : "training spent",
        against.unit(),
        rows.stream().mapToDouble(row -> row.number(against)));
    plot.axis("y", "best " + rows.get(0).metric(), rows.get(0).unit());
    return plot.chart(
        ReportData.titled(
            trials ? "Best so far, by trials" : "Best so far, by time spent",
            findings,
            rows.get(0)),
        "What a random search within each strategy's reach can expect, keeping the baseline until it finds better.",
        rows);
  }

  static Chart tuners(Findings findings, List<Row> rows) {
    Plot plot = new Plot(340);
    for (Tuner tuner : Tuner.values()) {
      List<Row> own = rows.stream().filter(row -> row.is(Replayed.TUNER, tuner)).toList();
      String colour =
          switch (tuner) {
            case RANDOM -> Palette.GREY;
            case ONE_AT_A_TIME -> Palette.ORANGE;
            case BAYESIAN -> Palette.INK;
            case HYPER_THEN_PLATFORM, PLATFORM_THEN_HYPER -> Palette.strategy(tuner.label());
          };
      if (!own.isEmpty()) {
        plot.line(tuner.label(), own)
            .x(Replayed.COST_SHARE)
            .y(Replayed.EXPECTED_BEST)
            .dots(tuner == Tuner.BAYESIAN ? "diamond" : "circle", 6)
            .colour(colour)
            .hover(row -> tunerHover(plot, row));
      }
    }
    plot.axis("x", "spent, of the grid's cost", Unit.FRACTION);
    plot.axis("y", "best " + rows.get(0).metric(), rows.get(0).unit());
    return plot.chart(
        ReportData.titled("Tuners against budget", findings, rows.get(0)),
        "Each tuner is replayed on the recorded grid. It sees one repeat of each trial, and its pick is scored on the others. The grid's cost counts all its repeats.",
        rows);
  }

  private static List<String> tunerHover(Plot plot, Row row) {
    String trials = Words.count((long) row.number(Replayed.TRIALS), "trial");
    return List.of(
        row.text(Replayed.TUNER) + ", " + trials + ": " + plot.shown(row, Replayed.EXPECTED_BEST),
        plot.shown(row, Replayed.LOW) + " to " + plot.shown(row, Replayed.HIGH));
  }

  private static List<String> budgetHover(Plot plot, Row row) {
    String trials = Words.count((long) row.number(Budgets.TRIALS), "trial");
    return List.of(
        row.text(Budgets.STRATEGY) + ", " + trials + ": " + plot.shown(row, Budgets.EXPECTED_BEST));
  }
}
