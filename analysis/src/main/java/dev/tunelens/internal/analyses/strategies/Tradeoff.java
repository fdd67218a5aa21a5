package dev.tunelens.internal.analyses.strategies;

import dev.tunelens.internal.estimate.Confounder;
import dev.tunelens.internal.model.runs.Better;
import dev.tunelens.internal.model.runs.Configuration;
import dev.tunelens.internal.model.runs.Group;
import dev.tunelens.internal.model.runs.MetricColumn;
import dev.tunelens.internal.model.runs.Runs;
import dev.tunelens.internal.stats.Pareto;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A configuration's quality against its time.
 *
 * @param pareto whether it is on the Pareto front of the two
 * @param confounded whether it was scored on another test set than the baseline
 */
record Tradeoff(
    LayerSpace space,
    int cell,
    MetricColumn time,
    MetricColumn quality,
    boolean pareto,
    boolean confounded) {
  Configuration configuration() {
    return space.get(cell);
  }

  /** One for each configuration that has both values. */
  static List<Tradeoff> of(Group group, LayerSpace space) {
    Runs runs = group.runs();
    if (runs.time().isEmpty() || runs.quality().isEmpty()) {
      return List.of();
    }
    MetricColumn time = runs.time().get();
    MetricColumn quality = runs.quality().get();
    List<Integer> measured =
        IntStream.range(0, space.size())
            .filter(i -> Double.isFinite(space.get(i).mean(time) + space.get(i).mean(quality)))
            .boxed()
            .toList();
    List<Configuration> points = measured.stream().map(space::get).toList();
    Better better = quality.field().better();
    List<double[]> merits =
        points.stream()
            .map(c -> new double[] {-c.mean(time), better.merit(c.mean(quality))})
            .toList();
    boolean[] front = Pareto.front(merits);
    Confounder testSet = new Confounder(runs, quality, points);

    List<Tradeoff> all = new ArrayList<>();
    for (int i = 0; i < points.size(); i++) {
      boolean confounded = testSet.varies(List.of(space.get(space.baseline()), points.get(i)));
      all.add(new Tradeoff(space, measured.get(i), time, quality, front[i], confounded));
    }
    return all;
  }
}
