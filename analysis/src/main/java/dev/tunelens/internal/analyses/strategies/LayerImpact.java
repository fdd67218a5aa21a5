package dev.tunelens.internal.analyses.strategies;

import dev.tunelens.internal.analyses.strategies.StrategiesSpec.LayerBasis;
import dev.tunelens.internal.estimate.Design;
import dev.tunelens.internal.estimate.Estimates;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.Group;
import dev.tunelens.internal.model.runs.Layer;
import dev.tunelens.internal.stats.Descriptive;
import dev.tunelens.internal.stats.Noise;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A layer's impact: the median, over the other layer's settings, of the impact of varying it.
 *
 * @param settings how many of the other layer's settings the median is over
 */
record LayerImpact(
    Field metric, Layer layer, double impact, int settings, boolean confounded, LayerBasis basis) {
  static List<LayerImpact> of(Group group, StrategyComparison comparison, long seed) {
    // Lines that a scattered search has by chance are too short to show a layer's range.
    Map<Layer, Double> modelled =
        new Design(group).isScattered()
            ? ModelledLayers.impacts(group, comparison.means(), seed)
            : Map.of();
    if (modelled.isEmpty()) {
      return Stream.of(Layer.values())
          .flatMap(layer -> measured(comparison, layer).stream())
          .toList();
    }
    return modelled.entrySet().stream()
        .map(entry -> predicted(comparison, entry.getKey(), entry.getValue()))
        .toList();
  }

  private static LayerImpact predicted(StrategyComparison comparison, Layer layer, double impact) {
    Estimates means = comparison.means();
    return new LayerImpact(
        comparison.metric(),
        layer,
        impact,
        Math.min(ModelledLayers.FIXED, means.size()),
        comparison.confounder().varies(means.configurations()),
        LayerBasis.PREDICTED);
  }

  /** Empty if no runs vary this layer alone. */
  private static Optional<LayerImpact> measured(StrategyComparison comparison, Layer layer) {
    List<List<Integer>> lines = comparison.space().lines(layer);
    if (lines.isEmpty()) {
      return Optional.empty();
    }
    double[] impacts =
        lines.stream()
            .map(line -> line.stream().mapToDouble(comparison.means()::mean).toArray())
            .mapToDouble(Descriptive::relativeRange)
            .toArray();
    boolean confounded =
        lines.stream()
            .map(line -> line.stream().map(comparison.space()::get).toList())
            .anyMatch(comparison.confounder()::varies);
    double impact = Descriptive.median(impacts);

    return Optional.of(
        new LayerImpact(
            comparison.metric(),
            layer,
            impact < Noise.ROUNDING ? 0 : impact,
            lines.size(),
            confounded,
            LayerBasis.MEASURED));
  }
}
