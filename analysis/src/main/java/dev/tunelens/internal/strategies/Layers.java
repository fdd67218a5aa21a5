package dev.tunelens.internal.strategies;

import dev.tunelens.internal.findings.Heading;
import dev.tunelens.internal.findings.SheetBuilder;
import dev.tunelens.internal.impact.Design;
import dev.tunelens.internal.model.Group;
import dev.tunelens.internal.model.Layer;
import dev.tunelens.internal.question.Answer;
import dev.tunelens.internal.question.Cells;
import dev.tunelens.internal.stats.Descriptive;
import dev.tunelens.internal.stats.Noise;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Each layer's impact: the median, over the other layer's settings, of the impact of varying it.
 */
final class Layers {
  private Layers() {}

  static SheetBuilder sheet(Answer answer) {
    return answer.sheet(
        "layers",
        Heading.METRIC,
        Heading.text("layer"),
        Heading.fraction("impact"),
        Heading.count("settings"),
        Heading.flag("confounded"),
        Heading.text("basis").ranked(Heading.DETAIL));
  }

  static void add(SheetBuilder sheet, Group group, Contest contest, long seed) {
    Space space = contest.space();
    if (new Design(group).isScattered()) {
      // Lines that a scattered search has by chance are too short to show a layer's range.
      Cells cells = contest.cells();
      boolean confounded = contest.confounder().varies(cells.configurations());
      int settings = Math.min(ModelledLayers.FIXED, cells.size());
      Map<Layer, Double> modelled = ModelledLayers.impacts(group, cells, seed);
      modelled.forEach(
          (layer, impact) ->
              sheet.add(
                  group.key(),
                  cells.metric().name(),
                  layer.label(),
                  impact,
                  settings,
                  confounded,
                  "predicted"));
      if (!modelled.isEmpty()) {
        return;
      }
    }
    for (Layer layer : Layer.values()) {
      List<List<Integer>> lines =
          IntStream.range(0, space.size())
              .boxed()
              .collect(
                  Collectors.groupingBy(
                      i -> space.setting(layer.other(), i), TreeMap::new, Collectors.toList()))
              .values()
              .stream()
              .filter(line -> line.size() > 1)
              .toList();
      double[] impacts =
          lines.stream()
              .mapToDouble(
                  line ->
                      Descriptive.relativeRange(
                          line.stream().mapToDouble(contest.cells()::mean).toArray()))
              .toArray();
      boolean confounded =
          lines.stream()
              .anyMatch(
                  line -> contest.confounder().varies(line.stream().map(space::get).toList()));
      double impact = Descriptive.median(impacts);
      if (!lines.isEmpty()) {
        sheet.add(
            group.key(),
            contest.cells().metric().name(),
            layer.label(),
            impact < Noise.ROUNDING ? 0 : impact,
            lines.size(),
            confounded,
            "measured");
      }
    }
  }
}
