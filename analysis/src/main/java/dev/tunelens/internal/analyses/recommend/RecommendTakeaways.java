package dev.tunelens.internal.analyses.recommend;

import static java.util.Objects.requireNonNull;

import dev.tunelens.internal.analyses.question.Confounder;
import dev.tunelens.internal.analyses.question.Question;
import dev.tunelens.internal.analyses.question.Requirement;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.findings.CitedTakeaway;
import dev.tunelens.internal.findings.NumberText;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.findings.TakeawayCode;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.Configuration;
import dev.tunelens.internal.model.runs.LevelColumn;
import dev.tunelens.internal.model.runs.MetricColumn;
import dev.tunelens.internal.model.runs.Runs;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What one group's recommendation says. Each rule is silent without support. */
final class RecommendTakeaways {
  private static final int SETTINGS_NAMED = 8;
  private static final int TRIALS_NAMED = 3;

  private final Question question;
  private final Runs runs;
  private final Goal goal;
  private final Recommendation recommendation;
  private final Shortlist shortlist;
  private final Configuration top;
  private final Shortlist.Candidate first;
  private final boolean ships;
  private final List<Row> rows;
  private final List<CitedTakeaway> takeaways = new ArrayList<>();

  /**
   * Takes the group's rows of the main table.
   *
   * @param ships false for one of several sweeps, as its workload has a choice of its own
   */
  RecommendTakeaways(
      Question question, Recommendation recommendation, List<Row> rows, boolean ships) {
    this.question = question;
    this.runs = question.runs();
    this.goal = recommendation.goal();
    this.recommendation = recommendation;
    this.shortlist = recommendation.shortlist();
    this.first = shortlist.ranked().get(0);
    this.top = first.configuration();
    this.rows = rows;
    this.ships = ships;
  }

  List<CitedTakeaway> apply() {
    if (shortlist.winner().isEmpty()) {
      nearest();
    } else if (shortlist.means().size() == 1) {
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
        shortlist.constraints().bounds().stream()
            .filter(bound -> !bound.holds(top.mean(bound.metric())))
            .map(bound -> value(bound.metric(), top))
            .distinct()
            .toList();
    add(
        RecommendSpec.NEAREST,
        "No configuration meets %s. The nearest is %s, with %s."
            .formatted(
                shortlist.constraints().text(),
                recommendation.describe(top, SETTINGS_NAMED),
                misses.isEmpty() ? value(goal.first(), top) : Words.list(misses, 4)));
  }

  private void alone() {
    add(
        RecommendSpec.NO_CHOICE,
        "There is nothing to choose between: one configuration was measured, with %s.%s%s"
            .formatted(value(goal.first(), top), coverage(), cost()));
  }

  /** Said when most runs could not take part. */
  private String coverage() {
    int all = recommendation.group().rows().length;
    int measured = shortlist.means().runs();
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
    Constraints constraints = shortlist.constraints();
    String chosen = recommendation.describe(top, SETTINGS_NAMED);
    String opening;
    if (!ships) {
      opening = "The best of this sweep is " + chosen;
    } else if (recommendation.baseline().equals(Optional.of(top))) {
      opening = "Keep the baseline";
    } else if (allTied()) {
      opening = "No configuration is measurably better, though the first is " + chosen;
    } else {
      opening = (recommendation.proven(first) ? "Ship " : "The winner is ") + chosen;
    }
    String among =
        constraints.text().isEmpty()
            ? " measured"
            : (constraints.hasTunersOwn() ? " that meet " : " with ")
                + constraints.text()
                + constraints.origin();
    int passed = shortlist.passedOver().size();
    String text =
        "%s: it has the best %s (%s) of the %s%s%s. %s%s%s"
            .formatted(
                opening,
                goal.first().name(),
                recommendation.figures(first),
                Words.count(shortlist.ranked().size(), "configuration"),
                among,
                passed == 0 ? "" : ", but for " + passed + " that cannot be relied on",
                recommendation.namesRuns(first),
                coverage(),
                cost());
    String brief =
        ships
            ? WinnerBrief.shipping(recommendation, first)
            : WinnerBrief.ofSweep(recommendation, first);
    takeaways.add(citing(RecommendSpec.WINNER, text).briefly(brief + coverage()));
  }

  private boolean allTied() {
    return shortlist.ranked().size() > 1
        && shortlist.tied().size() == shortlist.ranked().size() - 1;
  }

  private void ties() {
    List<Configuration> tied = shortlist.tied();
    String metric = goal.first().name();
    boolean repeated = shortlist.means().noise().known();
    if (!tied.isEmpty()) {
      add(
          RecommendSpec.TIED,
          (repeated
                  ? "Noise cannot tell the winner's " + metric + " from that of "
                  : "The winner has exactly the same " + metric + " as ")
              + Words.count(tied.size(), "other configuration")
              + named(tied)
              + (recommendation.baseline().filter(tied::contains).isPresent()
                  ? ", the baseline included, so there is no proven reason to change."
                  : ", so choose among the tied ones on other grounds.")
              + luck());
    }
    if (!repeated && shortlist.ranked().size() > 1 + tied.size()) {
      add(
          RecommendSpec.UNTESTED,
          (shortlist.means().runs() > shortlist.means().size()
                  ? "No repeat is an independent draw"
                  : "No configuration was run twice")
              + ", so noise is unknown and the winner's lead over the next ("
              + value(goal.first(), shortlist.ranked().get(1 + tied.size()).configuration())
              + ") may be luck. Repeat the first few of the candidates table to find out.");
    }
  }

  /** What the winner of a tie is likely to give when it is run again. */
  private String luck() {
    Unit unit = goal.first().field().unit();
    double expected = shortlist.curse().expected(first.cell());
    List<String> shown =
        NumberText.inOneUnit(unit, expected, first.interval().low(), first.interval().high());
    return !Double.isFinite(first.interval().high() - first.interval().low())
            || NumberText.number(expected, unit)
                .equals(NumberText.number(shortlist.means().mean(first.cell()), unit))
        ? ""
        : " Its lead is partly luck: expect about %s (%s to %s)."
            .formatted(shown.get(0), shown.get(1), shown.get(2));
  }

  private void passedOver() {
    shortlist.passedOver().stream()
        .findFirst()
        .ifPresent(
            entry ->
                add(
                    RecommendSpec.UNRELIABLE,
                    "With %s, the runs that end well are better (%s), but %s failed, were stopped or diverged."
                        .formatted(
                            recommendation.describe(entry.configuration(), SETTINGS_NAMED),
                            goal.first().name()
                                + " "
                                + NumberText.number(
                                    shortlist.means().mean(entry.cell()),
                                    goal.first().field().unit()),
                            shortlist.reliability().losses(entry.cell()))));
  }

  private void confounded() {
    String clause = recommendation.confounder(first);
    if (!clause.isEmpty()) {
      add(RecommendSpec.CONFOUNDED, "The winner's lead is confounded: " + clause + ".");
    }
    if (recommendation.mayMixPrograms()) {
      add(
          RecommendSpec.CONFOUNDED,
          "The winner may not be like for like: these applications share only a default name, and may have run different programs.");
    }
  }

  private void narrow() {
    for (Constraints.Bound bound : shortlist.narrowlyMet(question)) {
      add(
          RecommendSpec.CONSTRAINT_NARROW,
          "The winner meets %s by less than noise (%s), so another run may not."
              .formatted(bound.requirement().text(), value(bound.metric(), top)));
    }
  }

  private void quality() {
    MetricColumn quality = runs.quality().orElse(null);
    if (quality == null) {
      return;
    }
    List<Configuration> all = shortlist.means().configurations();
    double best = Goal.best(quality, all);
    if (goal.guarded() && shortlist.constraints().bounds().isEmpty() && Double.isFinite(best)) {
      Requirement near = Requirement.withinOnePercent(quality, best);
      if (!near.holds(top.mean(quality), Double.NaN)) {
        add(
            RecommendSpec.QUALITY_GIVEN_UP,
            "No constraint guards quality: the winner has %s, where the best is %s. To keep it, add --require %s."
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
            "The winner's %s is not like for like: %s."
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
          "Of the winner's %s, %s failed or gave no finite %s, which its mean does not show."
              .formatted(Words.count(own.length, "run"), failed, goal.first().name()));
    } else if (shortlist.reliability().lost(first.cell()) > 0) {
      add(
          RecommendSpec.WINNER_FAILS,
          "Of the winner's %s, %s were stopped early or are far worse than the rest, which its mean does not show."
              .formatted(
                  Words.count(own.length, "run"), shortlist.reliability().lost(first.cell())));
    }
  }

  private void front() {
    List<Configuration> others =
        shortlist.ranked().stream()
            .skip(1)
            .filter(Shortlist.Candidate::pareto)
            .map(Shortlist.Candidate::configuration)
            .toList();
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
            "Worth a run, but never measured: %s is predicted to give %s %s (%s to %s)."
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
    return CitedTakeaway.citing(code, text, rows.subList(0, shortlist.listed().size()));
  }

  /** " (trial 35)", where the configurations are numbered trials. */
  private String named(List<Configuration> configurations) {
    List<String> trials = recommendation.trials(configurations);
    return trials.isEmpty() ? "" : " (" + Words.list(trials, TRIALS_NAMED) + ")";
  }
}
