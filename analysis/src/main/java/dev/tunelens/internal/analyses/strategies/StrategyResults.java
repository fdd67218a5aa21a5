package dev.tunelens.internal.analyses.strategies;

import dev.tunelens.internal.analyses.strategies.StrategiesSpec.Gains;
import dev.tunelens.internal.analyses.strategies.StrategiesSpec.JointGain;
import dev.tunelens.internal.estimate.Candidates;
import dev.tunelens.internal.estimate.Estimates;
import dev.tunelens.internal.estimate.Selection;
import dev.tunelens.internal.findings.FindingsBuilder;
import dev.tunelens.internal.findings.ResultTable;
import dev.tunelens.internal.findings.TableBuilder;
import dev.tunelens.internal.findings.Verdict;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.Group;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Each strategy's result, and joint tuning against the better single layer. */
final class StrategyResults {

  private final TableBuilder<?> strategies;
  private final TableBuilder<?> joint;

  StrategyResults(FindingsBuilder builder) {
    strategies = builder.table(Gains.TABLE);
    joint = builder.table(JointGain.TABLE);
  }

  void add(Group group, StrategyComparison comparison) {
    LayerSpace space = comparison.space();
    Candidates candidates = comparison.candidates();
    Selection selection = candidates.selection();
    Field metric = comparison.means().metric().field();
    HeldOut heldOut = new HeldOut(comparison);
    String constraint =
        candidates.constraints().bounds().stream()
            .map(bound -> bound.requirement().text())
            .collect(Collectors.joining(", "));
    for (Strategy strategy : space.strategies()) {
      LayerSpace.Search search = comparison.search(strategy);
      int winner = search.winner();
      TableBuilder.RowBuilder row =
          strategies
              .row(group.key())
              .set(Gains.METRIC, metric.name())
              .set(Gains.STRATEGY, strategy)
              .set(Gains.CONFIGURATIONS, search.tried().size())
              .set(Gains.HELD_OUT_GAIN, heldOut.gain(strategy, Strategy.BASELINE))
              .set(Gains.SEARCH_SECONDS, comparison.seconds(search.tried()))
              .set(Gains.CONFIGURATION, configuration(comparison, winner))
              .set(Gains.CONSTRAINT, constraint)
              .set(Gains.ELIGIBLE, winner != Candidates.NONE && candidates.isEligible(winner))
              .set(Gains.UNIT, metric.unit());
      if (winner != Candidates.NONE) {
        Selection.Gain gain = selection.gain(winner, space.baseline());
        row.set(Gains.BEST, comparison.means().measured(winner))
            .set(Gains.ESTIMATE, comparison.means().mean(winner))
            .set(Gains.GAIN, gain.value())
            .set(Gains.CORRECTED_GAIN, gain.isTested() ? gain.expected() : Double.NaN);
        if (winner != space.baseline()) {
          row.set(Gains.GAIN_LOW, gain.interval().low())
              .set(Gains.GAIN_HIGH, gain.interval().high())
              .set(Gains.VERDICT, Verdict.on(gain));
        } else if (search.tried().size() > 1) {
          row.set(Gains.VERDICT, Verdict.NOISE);
        }
      }
    }
    if (space.strategies().containsAll(List.of(Strategy.values()))) {
      compareJoint(group, comparison, heldOut);
    }
  }

  private static String configuration(StrategyComparison comparison, int winner) {
    return winner == Candidates.NONE
        ? "none meets the constraint"
        : comparison
            .candidates()
            .lender()
            .filter(sweep -> winner == comparison.space().baseline())
            .map(sweep -> "the baseline of " + sweep.label())
            .orElseGet(() -> comparison.space().format(winner));
  }

  private void compareJoint(Group group, StrategyComparison comparison, HeldOut heldOut) {
    Estimates means = comparison.means();
    Selection all = comparison.candidates().selection();
    LayerSpace.Search both = comparison.search(Strategy.JOINT);
    Optional<Strategy> better =
        Stream.of(Strategy.HYPER, Strategy.PLATFORM)
            .filter(strategy -> comparison.search(strategy).winner() != Candidates.NONE)
            .min(
                Comparator.comparingInt(
                    strategy -> all.ranked().indexOf(comparison.search(strategy).winner())));
    if (better.isEmpty()) {
      return;
    }
    LayerSpace.Search single = comparison.search(better.get());
    int bestOf = (int) single.tried().stream().filter(comparison.candidates()::isEligible).count();
    Selection.Gain gain = all.gain(both.winner(), single.winner(), bestOf);
    boolean same = both.winner() == single.winner();
    // Whichever won, any configuration that only joint tuning reaches may truly be the best.
    double most =
        all.rivals().stream()
            .filter(cell -> comparison.space().reach(cell) == Strategy.JOINT)
            .mapToDouble(cell -> all.gain(cell, single.winner(), bestOf).interval().high())
            .reduce(gain.isTested() ? 0 : Double.NaN, Math::max);
    joint
        .row(group.key())
        .set(JointGain.METRIC, means.metric().name())
        .set(JointGain.LAYER, better.get())
        .set(JointGain.LAYER_BEST, means.measured(single.winner()))
        .set(JointGain.BEST, means.measured(both.winner()))
        .set(JointGain.GAIN, gain.value())
        .set(JointGain.GAIN_LOW, same && gain.isTested() ? 0 : gain.interval().low())
        .set(JointGain.GAIN_HIGH, most)
        .set(JointGain.HELD_OUT_GAIN, heldOut.gain(Strategy.JOINT, better.get()))
        .set(JointGain.VERDICT, Verdict.on(gain))
        .set(JointGain.LAYER_CONFIGURATIONS, single.tried().size())
        .set(JointGain.CONFIGURATIONS, both.tried().size())
        .set(JointGain.LAYER_SEARCH_SECONDS, comparison.seconds(single.tried()))
        .set(JointGain.SEARCH_SECONDS, comparison.seconds(both.tried()))
        .set(JointGain.UNIT, means.metric().field().unit());
  }

  List<ResultTable> build() {
    return List.of(strategies.build(), joint.build());
  }
}
