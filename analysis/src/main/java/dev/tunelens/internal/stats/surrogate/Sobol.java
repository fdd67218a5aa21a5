package dev.tunelens.internal.stats.surrogate;

import dev.tunelens.internal.stats.Descriptive;
import dev.tunelens.internal.stats.Vectors;
import java.util.Arrays;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.DoubleStream;
import org.apache.commons.math3.random.SobolSequenceGenerator;

/**
 * Shares of a model's variance, from two independent samples A and B of its inputs: the first-order
 * estimator of Saltelli et al. (2010), and Jansen's for the total.
 */
public final class Sobol {
  /** Beyond this, a few thousand points of the sequence are less even than random ones. */
  private static final int MOST_DIMENSIONS = 64;

  private final int[][] second;
  private final Probe first;
  private final double[] centred;
  private final double variance;
  private final Map<Integer, double[]> changes = new ConcurrentHashMap<>();

  /** What a feature explains alone, and with all its interactions. */
  public record Shares(double firstOrder, double total) {}

  Sobol(Domain domain, Surrogate model, SplittableRandom random) {
    // The estimators' own error need only be small beside the model's, and wide tables cost memory.
    int count =
        Math.max(1024, Math.min(Math.min(8192, 8 * domain.size()), 2_000_000 / domain.width()));
    int[][] both = draw(domain, Integer.highestOneBit(count), random);
    this.first = model.at(Arrays.copyOfRange(both, 0, domain.width()));
    this.second = Arrays.copyOfRange(both, domain.width(), both.length);
    double[] values = model.at(second).values();
    double mean = Descriptive.mean(values);
    this.centred = DoubleStream.of(values).map(value -> value - mean).toArray();
    this.variance = (Descriptive.variance(values) + Descriptive.variance(first.values())) / 2;
  }

  /** Donors for A and then B, from a randomly shifted Sobol sequence for as long as it lasts. */
  private static int[][] draw(Domain domain, int count, SplittableRandom random) {
    int[][] donors = new int[2 * domain.width()][count];
    double[] shifts = random.doubles(donors.length).toArray();
    SobolSequenceGenerator sequence =
        new SobolSequenceGenerator(Math.min(donors.length, MOST_DIMENSIONS));
    for (int i = 0; i < count; i++) {
      double[] point = sequence.nextVector();
      for (int d = 0; d < donors.length; d++) {
        double u = d < point.length ? (point[d] + shifts[d]) % 1 : random.nextDouble();
        int[] pool = domain.pool(d % domain.width());
        donors[d][i] = pool[(int) (u * pool.length)];
      }
    }
    return donors;
  }

  /** NaN for a model that is constant. */
  public Shares of(int feature) {
    double[] change = change(feature);
    double total = Math.min(1, meanProduct(change, change) / 2 / variance);
    return new Shares(Math.max(0, Math.min(total, meanProduct(centred, change) / variance)), total);
  }

  /** What two features explain together beyond what each does alone. */
  public double ofPair(int a, int b) {
    double[] both = first.swap(a, b).change(second[a], second[b]);
    double[] onlyA = change(a);
    double[] onlyB = change(b);
    Arrays.setAll(both, i -> both[i] - onlyA[i] - onlyB[i]);
    // The first bound also counts interactions with a third feature, but has less sampling error.
    return Math.max(
        0, Math.min(meanProduct(both, both) / 4, meanProduct(centred, both)) / variance);
  }

  private double[] change(int feature) {
    return changes.computeIfAbsent(feature, f -> first.swap(f).change(second[f]));
  }

  private static double meanProduct(double[] a, double[] b) {
    return Vectors.dot(a, b) / a.length;
  }
}
