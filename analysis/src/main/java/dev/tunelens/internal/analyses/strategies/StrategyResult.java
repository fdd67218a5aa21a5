package dev.tunelens.internal.analyses.strategies;

import dev.tunelens.internal.estimate.Candidates;
import dev.tunelens.internal.estimate.Selection;
import dev.tunelens.internal.findings.Verdict;
import dev.tunelens.internal.stats.Interval;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What a strategy's search found.
 *
 * @param gain its winner's over the baseline; empty if it has no winner
 */
record StrategyResult(
    StrategyComparison comparison,
    Strategy strategy,
    LayerSpace.Search search,
    Optional<Selection.Gain> gain,
    double heldOutGain) {
  static StrategyResult of(StrategyComparison comparison, Strategy strategy, HeldOut heldOut) {
    LayerSpace.Search search = comparison.search(strategy);
    Selection selection = comparison.candidates().selection();
    Optional<Selection.Gain> gain =
        search.winner() == Candidates.NONE
            ? Optional.empty()
            : Optional.of(selection.gain(search.winner(), comparison.space().baseline()));
    return new StrategyResult(
        comparison, strategy, search, gain, heldOut.gain(strategy, Strategy.BASELINE));
  }

  int winner() {
    return search.winner();
  }

  boolean hasWinner() {
    return winner() != Candidates.NONE;
  }

  private boolean keepsBaseline() {
    return winner() == comparison.space().baseline();
  }

  boolean isEligible() {
    return hasWinner() && comparison.candidates().isEligible(winner());
  }

  int configurations() {
    return search.tried().size();
  }

  double seconds() {
    return comparison.seconds(search.tried());
  }

  double best() {
    return hasWinner() ? comparison.means().measured(winner()) : Double.NaN;
  }

  double estimate() {
    return hasWinner() ? comparison.means().mean(winner()) : Double.NaN;
  }

  double measuredGain() {
    return gain.map(Selection.Gain::value).orElse(Double.NaN);
  }

  double correctedGain() {
    return gain.filter(Selection.Gain::isTested).map(Selection.Gain::expected).orElse(Double.NaN);
  }

  Interval gainInterval() {
    return keepsBaseline()
        ? Interval.NONE
        : gain.map(Selection.Gain::interval).orElse(Interval.NONE);
  }

  /** Null without a winner, and where only the baseline was tried. */
  @Nullable Verdict verdict() {
    if (keepsBaseline()) {
      return configurations() > 1 ? Verdict.NOISE : null;
    }
    return gain.map(Verdict::on).orElse(null);
  }

  String configuration() {
    if (!hasWinner()) {
      return "none meets the constraint";
    }
    return comparison
        .candidates()
        .lender()
        .filter(sweep -> keepsBaseline())
        .map(sweep -> "the baseline of " + sweep.label())
        .orElseGet(() -> comparison.space().format(winner()));
  }

  String constraint() {
    return comparison.candidates().constraints().bounds().stream()
        .map(bound -> bound.requirement().text())
        .collect(Collectors.joining(", "));
  }
}
