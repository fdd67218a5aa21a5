package dev.tunelens.internal.analyses.strategies;

import dev.tunelens.internal.analyses.strategies.StrategiesSpec.Tradeoffs;
import dev.tunelens.internal.estimate.Confounder;
import dev.tunelens.internal.findings.TableBuilder;
import dev.tunelens.internal.model.runs.Better;
import dev.tunelens.internal.model.runs.Configuration;
import dev.tunelens.internal.model.runs.Group;
import dev.tunelens.internal.model.runs.MetricColumn;
import dev.tunelens.internal.model.runs.Runs;
import dev.tunelens.internal.stats.Pareto;
import java.util.List;
import java.util.stream.IntStream;

/** Every configuration's quality against its time, and the Pareto front among them. */
final class Tradeoff {
  private Tradeoff() {}

  static void add(TableBuilder<?> table, Group group, LayerSpace space) {
    Runs runs = group.runs();
    if (runs.time().isEmpty() || runs.quality().isEmpty()) {
      return;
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

    for (int i = 0; i < points.size(); i++) {
      Configuration point = points.get(i);
      table
          .row(group.key())
          .standsFor(runs, point.rows())
          .set(Tradeoffs.STRATEGY, space.reach(measured.get(i)))
          .set(Tradeoffs.RUNS, point.rows().length)
          .set(Tradeoffs.TIME, point.mean(time))
          .set(Tradeoffs.SCORE, point.mean(quality))
          .set(Tradeoffs.PARETO, front[i])
          .set(Tradeoffs.CONFOUNDED, testSet.varies(List.of(space.get(space.baseline()), point)))
          .set(Tradeoffs.TIME_METRIC, time.name())
          .set(Tradeoffs.SCORE_METRIC, quality.name())
          .set(Tradeoffs.CONFIGURATION, space.format(measured.get(i)));
    }
  }
}
