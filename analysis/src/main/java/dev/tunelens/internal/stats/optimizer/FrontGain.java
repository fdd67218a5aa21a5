package dev.tunelens.internal.stats.optimizer;

import dev.tunelens.internal.stats.Hypervolume;
import dev.tunelens.internal.stats.optimizer.GaussianProcess.Belief;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What a trial is worth under several objectives: how far its optimistic prediction enlarges the
 * front.
 */
final class FrontGain {
  /**
   * A prediction is hoped to be better by so many deviations. More sends a short search to the
   * corners.
   */
  private static final double OPTIMISM = 0.3;

  /** The logarithm of a worth that is below that of any gain. */
  private static final double NO_GAIN = -700;

  private final List<OutcomeModel> models;
  private final Hypervolume volume;
  private final double[] widths;

  /** Takes a model of each objective, and the feasible trials' losses. */
  FrontGain(List<OutcomeModel> models, List<double[]> losses) {
    this.models = models;
    double[] worst = Hypervolume.beyond(losses);
    Hypervolume all = new Hypervolume(worst);
    losses.forEach(all::add);
    // The front's own ends give the reference, so that trials far behind it do not pull it about.
    double[] reference = all.front().size() > 2 ? Hypervolume.beyond(all.front()) : worst;
    volume = new Hypervolume(reference);
    all.front().forEach(volume::add);
    widths =
        IntStream.range(0, reference.length)
            .mapToDouble(
                d ->
                    reference[d] - losses.stream().mapToDouble(loss -> loss[d]).min().orElseThrow())
            .toArray();
  }

  boolean holds(double[] losses) {
    return volume.front().stream().anyMatch(point -> Arrays.equals(point, losses));
  }

  private double[] predicted(double[] x, double optimism) {
    double[] losses = new double[models.size()];
    for (int d = 0; d < losses.length; d++) {
      Belief belief = models.get(d).at(x);
      losses[d] = models.get(d).value(belief.mean() - optimism * Math.sqrt(belief.variance()));
    }
    return losses;
  }

  /** Whether the point is predicted to join the front. */
  boolean promises(double[] x) {
    return volume.gain(predicted(x, 0)) > 0;
  }

  /** Where it gains nothing, a point is worth more the nearer it is to the front. */
  double logWorth(double[] x) {
    double[] hoped = predicted(x, OPTIMISM);
    double gain = volume.gain(hoped);
    return gain > 0
        ? Math.log(gain)
        : NO_GAIN
            - volume.front().stream()
                .mapToDouble(
                    point ->
                        IntStream.range(0, point.length)
                            .mapToDouble(d -> (hoped[d] - point[d]) / widths[d])
                            .min()
                            .orElseThrow())
                .map(Math::abs)
                .min()
                .orElseThrow();
  }

  /** Pretends that a trial returned what was predicted. The first model is told by its owner. */
  void assumeTried(double[] x, boolean feasible) {
    if (feasible) {
      volume.add(predicted(x, 0));
    }
    models.stream().skip(1).forEach(model -> model.assume(x, model.at(x).mean()));
  }
}
