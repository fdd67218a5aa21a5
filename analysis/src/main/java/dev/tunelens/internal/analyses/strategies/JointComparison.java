package dev.tunelens.internal.analyses.strategies;

import static java.util.Objects.requireNonNull;

import dev.tunelens.internal.estimate.Selection;
import dev.tunelens.internal.model.runs.Field;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Joint tuning against the better single layer.
 *
 * @param gainHigh the most that any configuration which only joint tuning reaches may gain
 */
record JointComparison(
    StrategyResult joint,
    StrategyResult layer,
    Selection.Gain gain,
    double gainHigh,
    double heldOutGain) {
  /** Empty unless every strategy applies and a single layer has a winner. */
  static Optional<JointComparison> of(Map<Strategy, StrategyResult> results, HeldOut heldOut) {
    if (results.size() < Strategy.values().length) {
      return Optional.empty();
    }
    StrategyResult joint = requireNonNull(results.get(Strategy.JOINT));
    List<Integer> ranked = joint.comparison().candidates().selection().ranked();
    return Stream.of(Strategy.HYPER, Strategy.PLATFORM)
        .map(strategy -> requireNonNull(results.get(strategy)))
        .filter(StrategyResult::hasWinner)
        .min(Comparator.comparingInt(layer -> ranked.indexOf(layer.winner())))
        .map(layer -> of(joint, layer, heldOut));
  }

  private static JointComparison of(StrategyResult joint, StrategyResult layer, HeldOut heldOut) {
    StrategyComparison comparison = layer.comparison();

    Selection all = comparison.candidates().selection();
    int bestOf =
        (int) layer.search().tried().stream().filter(comparison.candidates()::isEligible).count();
    Selection.Gain gain = all.gain(joint.winner(), layer.winner(), bestOf);
    // Whichever won, any configuration that only joint tuning reaches may truly be the best.
    double most =
        all.rivals().stream()
            .filter(cell -> comparison.space().reach(cell) == Strategy.JOINT)
            .mapToDouble(cell -> all.gain(cell, layer.winner(), bestOf).interval().high())
            .reduce(gain.isTested() ? 0 : Double.NaN, Math::max);
    return new JointComparison(
        joint, layer, gain, most, heldOut.gain(Strategy.JOINT, layer.strategy()));
  }

  Field metric() {
    return joint.comparison().metric();
  }

  double gainLow() {
    return joint.winner() == layer.winner() && gain.isTested() ? 0 : gain.interval().low();
  }
}
