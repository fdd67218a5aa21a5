package dev.tunelens.internal.estimate;

import dev.tunelens.internal.model.runs.Group;
import dev.tunelens.internal.model.runs.MetricColumn;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The least quality that a winner may have, where the user gave no constraint: within 1% of the
 * baseline's. All sweeps of a workload share it, so that their winners can be compared.
 *
 * @param origin where it comes from, as "1% short of the baseline"
 * @param fromBest whether no baseline has a score, so that the best quality stands in
 */
public record QualityFloor(Constraints.Bound bound, String origin, boolean fromBest) {
  /**
   * Takes the baseline of the workload's largest sweep, or else the best quality, if that will do.
   */
  static Optional<QualityFloor> of(AnalysisInput input, Group group, boolean orBest) {
    MetricColumn quality = input.runs().quality().orElse(null);
    if (quality == null) {
      return Optional.empty();
    }
    List<Group> sweeps = input.sweepsBeside(group);
    Optional<BaselineSearch.Baseline> scored =
        sweeps.stream()
            .sorted(Comparator.comparingInt(sweep -> -sweep.rows().length))
            .flatMap(sweep -> BaselineSearch.own(input, sweep).stream())
            .filter(baseline -> Double.isFinite(baseline.configuration().mean(quality)))
            .findFirst();
    if (scored.isPresent()) {
      // One diverged run of the baseline must not lower the floor.
      Estimates estimates = input.means(scored.get().sweep().finished(), quality);

      String where = sweeps.size() > 1 ? " of " + scored.get().sweep().label() : "";
      return Optional.of(
          new QualityFloor(
              bound(quality, estimates.measured(estimates.cellOf(scored.get().configuration()))),
              "1% short of the baseline" + where,
              false));
    }
    double best =
        Goal.best(
            quality,
            sweeps.stream()
                .flatMap(sweep -> sweep.finished().stream())
                .filter(c -> IntStream.of(c.rows()).allMatch(input.runs()::isFeasible))
                .toList());
    return orBest && Double.isFinite(best)
        ? Optional.of(
            new QualityFloor(
                bound(quality, best), "1% short of the best, as no baseline has a score", true))
        : Optional.empty();
  }

  private static Constraints.Bound bound(MetricColumn quality, double reference) {
    return new Constraints.Bound(
        Requirement.withinOnePercent(quality, reference), quality, reference);
  }
}
