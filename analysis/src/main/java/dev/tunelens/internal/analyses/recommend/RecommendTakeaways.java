package dev.tunelens.internal.analyses.recommend;

import static java.util.Objects.requireNonNull;

import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.estimate.AnalysisInput;
import dev.tunelens.internal.estimate.Candidates;
import dev.tunelens.internal.estimate.Confounder;
import dev.tunelens.internal.estimate.Constraints;
import dev.tunelens.internal.estimate.Estimates;
import dev.tunelens.internal.estimate.Goal;
import dev.tunelens.internal.estimate.Requirement;
import dev.tunelens.internal.estimate.Selection;
import dev.tunelens.internal.findings.CitedTakeaway;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.findings.TakeawayCode;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.Configuration;
import dev.tunelens.internal.model.runs.LevelColumn;
import dev.tunelens.internal.model.runs.MetricColumn;
import dev.tunelens.internal.model.runs.NumberText;
import dev.tunelens.internal.model.runs.Runs;
import dev.tunelens.internal.stats.Interval;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What one group's recommendation says. Each rule is silent without support. */
final class RecommendTakeaways {
  private static final int SETTINGS_NAMED = 8;
  private static final int TRIALS_NAMED = 3;

  private final AnalysisInput input;
  private final Runs runs;
  private final Goal goal;
  private final Recommendation recommendation;
  private final Selection selection;
  private final Configuration top;
  private final int first;
  private final boolean ships;
  private final List<Row> rows;
  private final List<CitedTakeaway> takeaways = new ArrayList<>();

  /**
   * Takes the group's rows of the main table.
   *
   * @param ships false for one of several sweeps, as its workload has a choice of its own
   */
  RecommendTakeaways(
      AnalysisInput input, Recommendation recommendation, List<Row> rows, boolean ships) {
    this.input = input;
    this.runs = input.runs();
    this.goal = recommendation.goal();
    this.recommendation = recommendation;
    this.selection = recommendation.selection();
    this.first =
        recommendation.hasWinner() ? recommendation.shipped() : recommendation.ranked().get(0);
    this.top = recommendation.configuration(first);
    this.rows = rows;
    this.ships = ships;
  }

  List<CitedTakeaway> apply() {
    if (!recommendation.hasWinner()) {
      nearest();
    } else if (recommendation.means().size() == 1) {
      alone();
      narrow();
      failures();
    } else {
      winner();
      ties();
      confounded();
      narrow();
      quality();
      failures();
      passedOver();
      front();
      recommendation.untried().ifPresent(this::untried);
    }
    return takeaways;
  }

  private void nearest() {
    List<String> misses =
        recommendation.constraints().bounds().stream()
            .filter(bound -> !bound.holds(top.mean(bound.metric())))
            .map(bound -> value(bound.metric(), top))
            .distinct()
            .toList();
    add(
        RecommendSpec.NEAREST,
        "No configuration meets %s.\nThe nearest is %s, with %s."
            .formatted(
                recommendation.constraints().text(),
                recommendation.describe(top, SETTINGS_NAMED),
                misses.isEmpty() ? value(goal.first(), top) : Words.list(misses, 4)));
  }

  private void alone() {
    add(
        RecommendSpec.NO_CHOICE,
        "There is nothing to choose between.\nOne configuration was measured, with %s.%s%s"
            .formatted(value(goal.first(), top), coverage(), cost()));
  }

  /** Said when most runs could not take part. */
  private String coverage() {
    int all = recommendation.group().rows().length;
    int measured = recommendation.means().runs();
    return 2 * measured < all
        ? " Only " + measured + " of " + Words.count(all, "run") + " finished with a result."
        : "";
  }

  private String cost() {
    return runs.inUnit(Unit.MONEY)
        .filter(money -> !money.equals(goal.first()) && Double.isFinite(top.mean(money)))
        .map(money -> " A run costs " + NumberText.number(top.mean(money), Unit.MONEY) + ".")
        .orElse("");
  }

  private void winner() {
    add(
        RecommendSpec.WINNER,
        (ships ? WinnerWords.shipping(recommendation) : WinnerWords.ofSweep(recommendation))
            + coverage()
            + cost());
  }

  private void ties() {
    List<Integer> tied = recommendation.tied();
    String metric = goal.first().name();
    boolean repeated = recommendation.means().noise().known();
    if (!tied.isEmpty()) {
      add(
          RecommendSpec.TIED,
          "%s on %s.\n%s%s"
              .formatted(
                  (repeated ? "Noise cannot tell the winner from " : "The winner exactly equals ")
                      + Words.count(tied.size(), "other configuration")
                      + named(tied),
                  metric,
                  tied.contains(recommendation.candidates().baseline())
                      ? "The baseline is among them, so there is no proven reason to change."
                      : recommendation.candidates().baseline() == Candidates.NONE
                          ? "Choose among them on other grounds."
                          : "",
                  luck()));
    }
    if (!repeated && selection.ranked().size() > 1 + tied.size()) {
      add(
          RecommendSpec.UNTESTED,
          "%s, so noise is unknown.\nThe next best has %s. The candidates table lists those to repeat."
              .formatted(
                  recommendation.means().runs() > recommendation.means().size()
                      ? "No repeat is an independent draw"
                      : recommendation.means().isReproposed()
                          ? "The few repeats tell too little"
                          : "No configuration was run twice",
                  value(
                      goal.first(),
                      recommendation.configuration(selection.ranked().get(1 + tied.size())))));
    }
  }

  /** What the winner of a tie is likely to give when it is run again. */
  private String luck() {
    Unit unit = goal.first().field().unit();
    int winner = selection.winner();
    double expected = selection.expected(winner);
    Interval interval = selection.interval(winner);
    List<String> shown = NumberText.inOneUnit(unit, expected, interval.low(), interval.high());
    return !Double.isFinite(interval.high() - interval.low())
            || NumberText.number(expected, unit)
                .equals(NumberText.number(recommendation.means().mean(winner), unit))
        ? ""
        : " Its lead is partly luck: expect about %s (%s to %s)."
            .formatted(shown.get(0), shown.get(1), shown.get(2));
  }

  private void passedOver() {
    recommendation.passedOver().stream()
        .findFirst()
        .ifPresent(
            entry ->
                add(
                    RecommendSpec.UNRELIABLE,
                    "A better configuration cannot be relied on.\nWith %s, the runs that end well are better (%s), but %s failed, were stopped or diverged."
                        .formatted(
                            recommendation.describe(
                                recommendation.configuration(entry), SETTINGS_NAMED),
                            goal.first().name()
                                + " "
                                + NumberText.number(
                                    recommendation.means().measured(entry),
                                    goal.first().field().unit()),
                            recommendation.reliability().losses(entry))));
  }

  private void confounded() {
    String clause = recommendation.confounder(first);
    if (!clause.isEmpty()) {
      add(
          RecommendSpec.CONFOUNDED,
          "The winner's lead is confounded.\nBeside the settings, " + clause + ".");
    }
    if (recommendation.mayMixPrograms()) {
      add(
          RecommendSpec.CONFOUNDED,
          "The winner may not be like for like.\nThese applications share only a default name, and may have run different programs. Give each program its own spark.app.name.");
    }
  }

  /** Says which constraints the choice meets by less than noise. */
  private void narrow() {
    for (Constraints.Bound bound : recommendation.constraints().bounds()) {
      Estimates own = input.means(recommendation.means().configurations(), bound.metric());
      int cell = own.configurations().indexOf(top);
      Interval interval =
          cell < 0 || !own.noise().known()
              ? null
              : Interval.around(
                  own.mean(cell), own.margin(cell, input.confidence()), own.noise().logarithmic());
      if (interval != null && !(bound.holds(interval.low()) && bound.holds(interval.high()))) {
        add(
            RecommendSpec.CONSTRAINT_NARROW,
            "The winner meets %s by less than noise (%s), so another run may not."
                .formatted(bound.requirement().text(), value(bound.metric(), top)));
      }
    }
  }

  private void quality() {
    MetricColumn quality = runs.quality().orElse(null);
    if (quality == null) {
      return;
    }
    List<Configuration> all = recommendation.means().configurations();
    double best = Goal.best(quality, all);
    if (goal.guarded()
        && recommendation.constraints().bounds().isEmpty()
        && Double.isFinite(best)) {
      Requirement near = Requirement.withinOnePercent(quality, best);
      if (!near.holds(top.mean(quality), Double.NaN)) {
        add(
            RecommendSpec.QUALITY_GIVEN_UP,
            "No constraint guards quality.\nThe winner has %s, where the best is %s. To keep it, add --require %s."
                .formatted(
                    value(quality, top),
                    NumberText.number(best, quality.field().unit()),
                    Words.shellWord(near.text())));
      }
    }
    List<Configuration> compared =
        recommendation.baseline().map(baseline -> List.of(baseline, top)).orElse(all);
    for (MetricColumn metric : Stream.of(goal.first(), quality).distinct().toList()) {
      Confounder confounder = new Confounder(runs, metric, all);
      if (confounder.varies(compared)) {
        add(
            RecommendSpec.CONFOUNDED,
            "The winner's %s is not like for like.\nBeside the settings, %s."
                .formatted(metric.name(), confounder.explain(compared)));
      }
    }
  }

  private void failures() {
    List<LevelColumn> varied = recommendation.varied();
    int[] own =
        IntStream.of(recommendation.group().rows())
            .filter(row -> varied.stream().allMatch(p -> p.code(row) == top.code(p)))
            .toArray();
    long failed = IntStream.of(own).filter(row -> runs.isFailed(row, goal.first())).count();
    if (failed > 0) {
      add(
          RecommendSpec.WINNER_FAILS,
          "The winner sometimes fails.\nOf its %s, %s failed or gave no finite %s, which its mean does not show."
              .formatted(Words.count(own.length, "run"), failed, goal.first().name()));
    } else if (recommendation.reliability().lost(first) > 0) {
      add(
          RecommendSpec.WINNER_FAILS,
          "The winner is unsteady.\nOf its %s, %s stopped early or came out far worse than the rest, which its mean does not show."
              .formatted(Words.count(own.length, "run"), recommendation.reliability().lost(first)));
    }
  }

  private void front() {
    List<Integer> others =
        recommendation.front().stream().filter(cell -> cell != selection.winner()).toList();
    List<String> rest = goal.objectives().stream().skip(1).map(MetricColumn::name).toList();
    if (!others.isEmpty() && !rest.isEmpty()) {
      add(
          RecommendSpec.TRADEOFF,
          "The Pareto front has %s, giving up some %s for better %s."
              .formatted(
                  Words.count(others.size(), "more configuration") + named(others),
                  goal.first().name(),
                  Words.either(rest, 4)));
    }
  }

  private void untried(UntriedCandidate untried) {
    Unit unit = goal.first().field().unit();
    takeaways.add(
        CitedTakeaway.citing(
            RecommendSpec.WORTH_TRYING,
            "Worth a run, but never measured: %s.\nIt is predicted to give %s %s (%s to %s)."
                .formatted(
                    recommendation.describe(untried, SETTINGS_NAMED),
                    goal.first().name(),
                    NumberText.number(requireNonNull(untried.expected().get(goal.first())), unit),
                    NumberText.number(untried.interval().low(), unit),
                    NumberText.number(untried.interval().high(), unit)),
            rows.subList(rows.size() - 1, rows.size())));
  }

  private static String value(MetricColumn metric, Configuration configuration) {
    double mean = configuration.mean(metric);
    return Double.isNaN(mean)
        ? "no " + metric.name()
        : metric.name() + " " + NumberText.number(mean, metric.field().unit());
  }

  private void add(TakeawayCode code, String text) {
    takeaways.add(citing(code, text));
  }

  private CitedTakeaway citing(TakeawayCode code, String text) {
    return CitedTakeaway.citing(
        code, text, rows.subList(0, rows.size() - (recommendation.untried().isPresent() ? 1 : 0)));
  }

  /** " (trial 35)", where the configurations are numbered trials. */
  private String named(List<Integer> cells) {
    List<String> trials = recommendation.trials(cells);
    return trials.isEmpty() ? "" : " (" + Words.list(trials, TRIALS_NAMED) + ")";
  }
}
