package dev.tunelens.internal.analyses.strategies;

import dev.tunelens.internal.estimate.Estimates;
import dev.tunelens.internal.model.runs.Configuration;
import dev.tunelens.internal.model.runs.LevelColumn;
import dev.tunelens.internal.stats.optimizer.Dimension;
import dev.tunelens.internal.stats.optimizer.SearchSpace;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A group's configurations as a look-up table that tuners can be run on. */
final class RecordedGrid {
  /** With fewer configurations, no tuner can save much. */
  private static final int FEWEST = 8;

  final StrategyComparison comparison;
  final SearchSpace space;

  /** Each configuration's index into each parameter's values. */
  final double[][] points;

  private final double combinations;

  RecordedGrid(StrategyComparison comparison, List<LevelColumn> varied) {
    this.comparison = comparison;
    List<Configuration> all = comparison.means().configurations();
    points = new double[all.size()][varied.size()];
    List<Dimension> dimensions = new ArrayList<>();
    double product = 1;
    for (LevelColumn parameter : varied) {
      // Numbers come first among a column's levels, and unset goes last.
      List<Integer> codes =
          all.stream()
              .map(c -> c.code(parameter))
              .distinct()
              .sorted(Integer::compareUnsigned)
              .toList();
      int numbers =
          (int)
              codes.stream()
                  .filter(
                      code ->
                          code != LevelColumn.UNSET
                              && !Double.isNaN(parameter.levels().get(code).number()))
                  .count();
      for (int i = 0; i < points.length; i++) {
        points[i][dimensions.size()] =
            Collections.binarySearch(codes, all.get(i).code(parameter), Integer::compareUnsigned);
      }
      dimensions.add(new Dimension.Listed(numbers, codes.size() - numbers));
      product *= Math.max(1, codes.stream().filter(code -> code != LevelColumn.UNSET).count());
    }
    space = new SearchSpace(dimensions, Map.of());
    combinations = product;
  }

  int size() {
    return points.length;
  }

  /** Whether enough combinations were run for a tuner to find what it asks for. */
  boolean isGrid() {
    return size() >= FEWEST && size() >= combinations / 3;
  }

  /** Whether picks can be scored on other runs than they were chosen by, against a baseline. */
  boolean isScorable() {
    int baseline = comparison.space().baseline();
    Estimates means = comparison.means();
    return !Double.isNaN(comparison.merit(baseline))
        && means.runs(baseline) > 1
        && IntStream.range(0, size()).filter(i -> means.runs(i) > 1).count() > size() / 2;
  }

  /** The configurations that differ from one in no other parameter than this. */
  List<Integer> line(int from, int parameter) {
    return IntStream.range(0, size())
        .filter(
            i ->
                IntStream.range(0, points[i].length)
                    .allMatch(p -> p == parameter || points[i][p] == points[from][p]))
        .boxed()
        .toList();
  }
}
