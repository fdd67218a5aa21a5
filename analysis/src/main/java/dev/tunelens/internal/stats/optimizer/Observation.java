package dev.tunelens.internal.stats.optimizer;

import dev.tunelens.internal.stats.Descriptive;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** One point that was tried, with all its runs. With no runs at all, it is still being tried. */
public final class Observation {
  final double[] point;
  final double[] losses;
  final double[] excesses;
  final int lost;

  /** The losses of further objectives, by objective and run. */
  final List<double[]> further;

  /**
   * Takes what the runs gave.
   *
   * @param losses the objective of each run that finished; less is better
   * @param excesses for each constraint, by how much the runs' mean exceeds its limit: 0 or less
   *     meets it, and NaN is not known
   * @param lost how many runs failed or were pruned
   */
  public Observation(double[] point, double[] losses, double[] excesses, int lost) {
    this(point, losses, excesses, lost, List.of());
  }

  /** The same under several objectives. */
  public Observation(
      double[] point, double[] losses, double[] excesses, int lost, List<double[]> further) {
    this.further = further;
    this.point = point;
    this.losses = losses;
    this.excesses = excesses;
    this.lost = lost;
  }

  /**
   * Counts as lost the runs beyond a gap a hundred times as wide as all the losses below it: they
   * diverged or were given a penalty, and no smooth function reaches them.
   */
  static List<Observation> losingDiverged(List<Observation> all) {
    double[] sorted =
        all.stream()
            .flatMapToDouble(one -> DoubleStream.of(one.losses))
            .sorted()
            .distinct()
            .toArray();
    for (int i = Math.max(Acquisition.FEWEST - 1, sorted.length / 2); i + 1 < sorted.length; i++) {
      double last = sorted[i];
      if (sorted[i + 1] - last > 100 * Math.max(last - sorted[0], Math.abs(last))) {
        return all.stream().map(one -> one.losingAbove(last)).toList();
      }
    }
    return all;
  }

  private Observation losingAbove(double limit) {
    double[] kept = DoubleStream.of(losses).filter(loss -> loss <= limit).toArray();
    return new Observation(point, kept, excesses, lost + losses.length - kept.length, further);
  }

  boolean measured() {
    return losses.length > 0;
  }

  boolean pending() {
    return !measured() && lost == 0;
  }

  /** Whether it was measured, and is known to meet every constraint. */
  public boolean feasible() {
    for (double excess : excesses) {
      if (!(excess <= 0)) {
        return false;
      }
    }
    return measured();
  }

  /** The mean loss of each objective; NaN where it has none. */
  double[] means() {
    return Stream.concat(Stream.of(losses), further.stream())
        .mapToDouble(Descriptive::mean)
        .toArray();
  }
}
