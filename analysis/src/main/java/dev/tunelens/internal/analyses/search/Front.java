package dev.tunelens.internal.analyses.search;

import static java.util.Objects.requireNonNull;

import dev.tunelens.internal.analyses.search.SearchHistory.Attempt;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.model.runs.MetricColumn;
import dev.tunelens.internal.model.runs.NumberText;
import dev.tunelens.internal.stats.Hypervolume;
import dev.tunelens.internal.stats.Pareto;
import dev.tunelens.internal.stats.Vectors;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * The feasible trials of a search that no other beats in every objective, and the volume that they
 * dominate.
 */
final class Front {
  private final SearchHistory search;
  private final List<MetricColumn> objectives;
  private final double[] reference;
  private final List<Attempt> members;

  /** The hypervolume after each trial. */
  final double[] volumes;

  /** Takes the reference point as losses. */
  Front(SearchHistory search, List<MetricColumn> objectives, double[] reference) {
    this.search = search;
    this.objectives = objectives;
    this.reference = reference;
    Hypervolume volume = new Hypervolume(reference);
    IdentityHashMap<double[], Attempt> owners = new IdentityHashMap<>();
    volumes = new double[search.trials().size()];
    for (int i = 0; i < volumes.length; i++) {
      Attempt trial = search.trials().get(i);
      losses(search, trial, objectives)
          .ifPresent(
              point -> {
                owners.put(point, trial);
                volume.add(point);
              });
      volumes[i] = volume.volume();
    }
    members =
        volume.front().stream()
            .sorted(Arrays::compare)
            .map(point -> requireNonNull(owners.get(point)))
            .toList();
  }

  /** Empty unless the trial is feasible, and has a value of every objective. */
  private static Optional<double[]> losses(
      SearchHistory search, Attempt trial, List<MetricColumn> objectives) {
    return Optional.of(
            objectives.stream()
                .mapToDouble(one -> -one.field().better().merit(search.mean(trial, one)))
                .toArray())
        .filter(
            point ->
                Double.isFinite(trial.loss()) && DoubleStream.of(point).allMatch(Double::isFinite));
  }

  /** From the best in the first objective to the worst. */
  List<Attempt> members() {
    return members;
  }

  List<MetricColumn> objectives() {
    return objectives;
  }

  double volume() {
    return volumes[volumes.length - 1];
  }

  Attempt bestIn(MetricColumn objective) {
    return Collections.max(
        members,
        Comparator.comparingDouble(
            trial -> objective.field().better().merit(search.mean(trial, objective))));
  }

  /**
   * The member with the least sum of losses, each scaled to the front's range; empty if that is an
   * end.
   */
  Optional<Attempt> knee() {
    ToDoubleFunction<Attempt> sum = trial -> 0;
    for (MetricColumn objective : objectives) {
      DoubleSummaryStatistics range =
          members.stream().mapToDouble(trial -> search.mean(trial, objective)).summaryStatistics();
      ToDoubleFunction<Attempt> before = sum;
      double width = Math.max(Double.MIN_NORMAL, range.getMax() - range.getMin());
      sum =
          trial ->
              before.applyAsDouble(trial)
                  - objective
                      .field()
                      .better()
                      .merit((search.mean(trial, objective) - range.getMin()) / width);
    }
    return members.stream()
        .min(Comparator.comparingDouble(sum))
        .filter(trial -> objectives.stream().noneMatch(one -> bestIn(one).equals(trial)));
  }

  /** "accuracy 0.97 and size 120". */
  String describe(Attempt trial) {
    return describe(objectives.stream().mapToDouble(one -> search.mean(trial, one)).toArray());
  }

  String describeReference() {
    return describe(
        IntStream.range(0, reference.length)
            .mapToDouble(d -> objectives.get(d).field().better().merit(-reference[d]))
            .toArray());
  }

  private String describe(double[] values) {
    return Words.list(
        IntStream.range(0, values.length)
            .mapToObj(
                d ->
                    objectives.get(d).name()
                        + " "
                        + NumberText.number(values[d], objectives.get(d).field().unit()))
            .toList(),
        values.length);
  }

  /** The losses of the trials on a search's front. */
  static List<double[]> points(SearchHistory search, List<MetricColumn> objectives) {
    List<double[]> all =
        search.trials().stream()
            .flatMap(trial -> losses(search, trial, objectives).stream())
            .toList();
    boolean[] on =
        Pareto.front(all.stream().map(point -> Vectors.map(point, loss -> -loss)).toList());
    return IntStream.range(0, on.length).filter(i -> on[i]).mapToObj(all::get).toList();
  }
}
