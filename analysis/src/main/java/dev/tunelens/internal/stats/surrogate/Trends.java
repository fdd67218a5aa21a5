package dev.tunelens.internal.stats.surrogate;

import dev.tunelens.internal.stats.Descriptive;
import dev.tunelens.internal.stats.Regression;
import dev.tunelens.internal.stats.Vectors;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Tests a feature for a plain trend: a parabola in its rank, and a mean for each of its texts. In a
 * small search that finds what trees need more points to learn.
 */
final class Trends {
  /** Each test allows for the trends of so many other features, the strongest. */
  private static final int MOST_COVARIATES = 6;

  private static final int POINTS_PER_COVARIATE = 10;

  private final Domain domain;
  private final int[] points;
  private final double[] measured;
  private final List<Integer> strongest;

  /** Takes some points, and the value measured at each. */
  Trends(Domain domain, int[] points, double[] measured) {
    this.domain = domain;
    this.points = points;
    this.measured = measured;
    double[] alone =
        IntStream.range(0, domain.width())
            .mapToDouble(f -> new Regression(measured).test(terms(f)).p())
            .toArray();
    this.strongest =
        IntStream.range(0, alone.length)
            .boxed()
            .sorted(Comparator.comparingDouble(f -> alone[f]))
            .toList();
  }

  /** The p-value of "no trend", given what a model that never saw the points makes of the rest. */
  double p(int feature, double[] rest) {
    Regression fit = new Regression(measured);
    fit.add(List.of(rest));
    strongest.stream()
        .filter(f -> f != feature)
        .limit(Math.min(MOST_COVARIATES, points.length / POINTS_PER_COVARIATE))
        .forEach(f -> fit.add(terms(f)));
    return fit.test(terms(feature)).p();
  }

  /** Each is centred where the feature is set and 0 elsewhere, so it says nothing of a parent. */
  private List<double[]> terms(int f) {
    Feature feature = domain.feature(f);
    byte[] bins = feature.bins();
    List<IntToDoubleFunction> ofBin = new ArrayList<>();
    if (feature.ordered() > 1) {
      ofBin.add(bin -> bin < feature.ordered() ? bin : 0);
      ofBin.add(bin -> bin < feature.ordered() ? bin * bin : 0);
    }
    IntStream.range(feature.ordered(), feature.count())
        .forEach(own -> ofBin.add(bin -> bin == own ? 1 : 0));
    int[] active =
        IntStream.range(0, points.length).filter(i -> domain.applies(f, points[i])).toArray();
    List<double[]> terms = new ArrayList<>();
    for (IntToDoubleFunction term : ofBin) {
      double[] values = Vectors.gather(active, i -> term.applyAsDouble(bins[points[i]]));
      double mean = Descriptive.mean(values);
      double[] column = new double[points.length];
      for (int i = 0; i < active.length; i++) {
        column[active[i]] = values[i] - mean;
      }
      terms.add(column);
    }
    return terms;
  }
}
