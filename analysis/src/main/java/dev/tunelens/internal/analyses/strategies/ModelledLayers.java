package dev.tunelens.internal.analyses.strategies;

import dev.tunelens.internal.estimate.Estimates;
import dev.tunelens.internal.estimate.ParameterDomain;
import dev.tunelens.internal.model.runs.Group;
import dev.tunelens.internal.model.runs.Layer;
import dev.tunelens.internal.model.runs.LevelColumn;
import dev.tunelens.internal.stats.Descriptive;
import dev.tunelens.internal.stats.Vectors;
import dev.tunelens.internal.stats.surrogate.Domain;
import dev.tunelens.internal.stats.surrogate.Fit;
import dev.tunelens.internal.stats.surrogate.Surrogate;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Each layer's impact according to a surrogate, where no runs vary one layer alone. */
final class ModelledLayers {
  /** A surrogate with a lower R² is no ground for a figure. */
  private static final double LEAST_EXPLAINED = 0.3;

  /** How many of the other layer's settings are tried, and of the layer's own at each. */
  static final int FIXED = 25;

  private static final int VARIED = 200;

  private ModelledLayers() {}

  /** Empty when there are too few configurations, or the surrogate explains too little. */
  static Map<Layer, Double> impacts(Group group, Estimates means, long seed) {
    if (means.size() < Fit.FEWEST) {
      return Map.of();
    }
    int[] sample = Fit.sample(means.size(), seed);
    int[] rows = IntStream.of(sample).map(c -> means.configurations().get(c).rows()[0]).toArray();
    List<LevelColumn> varied = group.varied(rows);
    Domain domain = ParameterDomain.of(varied, rows);
    Fit fit =
        Fit.of(
            domain,
            IntStream.of(sample).mapToDouble(means::mean).toArray(),
            means.noise().logarithmic(),
            seed);
    if (fit.explained() < LEAST_EXPLAINED) {
      return Map.of();
    }
    Surrogate model = fit.refit();
    SplittableRandom random = new SplittableRandom(seed);
    int[] points = IntStream.range(0, rows.length).toArray();
    Vectors.shuffle(points, random);
    int[][] settings = domain.donors(IntStream.of(points).limit(VARIED).toArray(), random);
    Map<Layer, Double> impacts = new LinkedHashMap<>();
    for (Layer layer : Layer.values()) {
      double[] each = new double[Math.min(FIXED, rows.length)];
      for (int i = 0; i < each.length; i++) {
        int[][] donors = settings.clone();
        for (int f = 0; f < donors.length; f++) {
          if (varied.get(f).field().layer() != layer) {
            donors[f] = new int[settings[f].length];
            Arrays.fill(donors[f], settings[f][i]);
          }
        }
        each[i] =
            Descriptive.relativeRange(
                DoubleStream.of(model.at(donors).values()).map(fit::possible).toArray());
      }
      impacts.put(layer, Descriptive.median(each));
    }
    return impacts;
  }
}
