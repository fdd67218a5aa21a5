package dev.tunelens.internal.analyses.strategies;

import dev.tunelens.internal.analyses.strategies.StrategiesSpec.ByLayer;
import dev.tunelens.internal.analyses.strategies.StrategiesSpec.LayerBasis;
import dev.tunelens.internal.estimate.Design;
import dev.tunelens.internal.estimate.Estimates;
import dev.tunelens.internal.findings.TableBuilder;
import dev.tunelens.internal.model.runs.Group;
import dev.tunelens.internal.model.runs.Layer;
import dev.tunelens.internal.stats.Descriptive;
import dev.tunelens.internal.stats.Noise;
import java.util.List;
import java.util.Map;

/**
 * Each layer's impact: the median, over the other layer's settings, of the impact of varying it.
 */
final class LayerImpact {
  private LayerImpact() {}

  static void add(TableBuilder<?> table, Group group, StrategyComparison comparison, long seed) {
    LayerSpace space = comparison.space();
    Estimates means = comparison.means();
    // Lines that a scattered search has by chance are too short to show a layer's range.
    Map<Layer, Double> modelled =
        new Design(group).isScattered() ? ModelledLayers.impacts(group, means, seed) : Map.of();
    for (Layer layer : Layer.values()) {
      List<List<Integer>> lines = modelled.isEmpty() ? space.lines(layer) : List.of();
      if (modelled.isEmpty() && lines.isEmpty()) {
        continue;
      }
      TableBuilder.RowBuilder row =
          table
              .row(group.key())
              .set(ByLayer.METRIC, means.metric().name())
              .set(ByLayer.LAYER, layer);
      if (modelled.isEmpty()) {
        measured(row, comparison, lines);
      } else {
        row.set(ByLayer.IMPACT, modelled.get(layer))
            .set(ByLayer.SETTINGS, Math.min(ModelledLayers.FIXED, means.size()))
            .set(ByLayer.CONFOUNDED, comparison.confounder().varies(means.configurations()))
            .set(ByLayer.BASIS, LayerBasis.PREDICTED);
      }
    }
  }

  private static void measured(
      TableBuilder.RowBuilder row, StrategyComparison comparison, List<List<Integer>> lines) {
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
    row.set(ByLayer.IMPACT, impact < Noise.ROUNDING ? 0 : impact)
        .set(ByLayer.SETTINGS, lines.size())
        .set(ByLayer.CONFOUNDED, confounded)
        .set(ByLayer.BASIS, LayerBasis.MEASURED);
  }
}
