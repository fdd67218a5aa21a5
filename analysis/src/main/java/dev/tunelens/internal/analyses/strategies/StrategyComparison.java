package dev.tunelens.internal.analyses.strategies;

import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.estimate.Candidates;
import dev.tunelens.internal.estimate.Confounder;
import dev.tunelens.internal.estimate.Estimates;
import dev.tunelens.internal.estimate.QualityFloor;
import dev.tunelens.internal.estimate.Selection;
import dev.tunelens.internal.model.runs.Better;
import dev.tunelens.internal.model.runs.Configuration;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.Group;
import dev.tunelens.internal.model.runs.MetricColumn;
import dev.tunelens.internal.model.runs.Runs;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** The strategies of one group, compared on one metric. */
final class StrategyComparison {
  private final Candidates candidates;
  private final Estimates means;
  private final LayerSpace space;
  private final Selection all;
  private final Confounder confounder;

  /** Each cell's place in the one order that winners are chosen by, as a merit. */
  private final double[] standing;

  /** The candidates must have a baseline. */
  StrategyComparison(Candidates candidates) {
    Group group = candidates.group();
    this.candidates = candidates;
    this.means = candidates.estimates();
    this.space = new LayerSpace(means.configurations(), candidates.baseline(), group.varied());
    this.all = candidates.selection();
    this.confounder = new Confounder(group.runs(), means.metric(), means.configurations());
    this.standing = new double[means.size()];
    Arrays.fill(standing, Double.NaN);
    IntStream.range(0, all.ranked().size())
        .forEach(rank -> standing[all.ranked().get(rank)] = -rank);
  }

  Candidates candidates() {
    return candidates;
  }

  LayerSpace space() {
    return space;
  }

  Estimates means() {
    return means;
  }

  Field metric() {
    return means.metric().field();
  }

  Better better() {
    return metric().better();
  }

  Confounder confounder() {
    return confounder;
  }

  LayerSpace.Search search(Strategy strategy) {
    return space.search(strategy, standing);
  }

  /** The configuration's estimate, signed so that more is better; NaN if it cannot win. */
  double merit(int cell) {
    return canWin(cell, space.get(cell)) ? better().merit(means.mean(cell)) : Double.NaN;
  }

  /** The merit of each configuration, judged on the runs that {@code view} shows of it. */
  double[] merit(IntFunction<Configuration> view) {
    double[] merits = new double[space.size()];
    Arrays.setAll(
        merits,
        cell ->
            canWin(cell, view.apply(cell))
                ? better().merit(means.mean(cell, view.apply(cell)))
                : Double.NaN);
    return merits;
  }

  private boolean canWin(int cell, Configuration seen) {
    return cell == space.baseline()
        ? candidates.isEligible(cell)
        : candidates.constraints().admit(seen) && !candidates.reliability().unreliable(cell);
  }

  /** What a reader must know about the floor on quality. */
  List<NoteEntry> notes() {
    Runs runs = candidates.group().runs();
    Optional<MetricColumn> quality = runs.quality();
    Optional<QualityFloor> floor = candidates.constraints().floor();
    if (!candidates.goal().guarded() || quality.isEmpty()) {
      return List.of();
    }
    if (floor.isEmpty()) {
      return List.of(
          NoteCode.QUALITY_UNCHECKED.note(
              "A group has no scores, so its winners may have given up quality."));
    }
    if (floor.get().fromBest()) {
      return List.of(
          NoteCode.QUALITY_FROM_BEST.note(
              "A baseline has no score, so a winner must be within 1% of its group's best quality."));
    }
    Confounder testSet = new Confounder(runs, quality.get(), means.configurations());
    return space.strategies().stream()
            .map(this::search)
            .anyMatch(
                s ->
                    s.winner() != Candidates.NONE
                        && testSet.varies(
                            List.of(space.get(space.baseline()), space.get(s.winner()))))
        ? List.of(
            NoteCode.QUALITY_CONFOUNDED.note(
                "Some winners were scored on another test set than the baseline, so it is not certain that they kept its quality."))
        : List.of();
  }

  double improvement(double mean, double reference) {
    return all.improvement(mean, reference);
  }

  /** The seconds that all repeats of these configurations took; NaN if no time is recorded. */
  double seconds(List<Integer> tried) {
    double[] each =
        candidates.group().runs().time().stream()
            .flatMapToDouble(
                time ->
                    tried.stream().flatMapToDouble(i -> DoubleStream.of(space.get(i).values(time))))
            .toArray();
    return each.length == 0 ? Double.NaN : DoubleStream.of(each).sum();
  }
}
