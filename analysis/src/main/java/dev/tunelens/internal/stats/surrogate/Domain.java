package dev.tunelens.internal.stats.surrogate;

import dev.tunelens.internal.stats.Descriptive;
import dev.tunelens.internal.stats.Vectors;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * The configurations that were measured, as points, and the ways to recombine them.
 *
 * <p>A recombination is a table of donors: for each feature and new point, the measured point that
 * lends its value. So values follow their observed distribution, on whatever scale they were
 * sampled. A conditional feature always has a donor, but stays unset unless its parent's donor had
 * it set, which keeps donors independent and every recombination a legal configuration.
 */
public final class Domain {
  /** The most levels that a curve over a continuous parameter has. */
  private static final int MOST_RANGES = 20;

  private static final int MOST_DEGREE = 8;

  private final int[] rows;
  private final List<Feature> features;
  private final int[] parents;
  private final int[][] pools;
  private final byte[] unsetBins;

  /** Takes the features, and the row that each of their points stands for. */
  public Domain(List<Feature> features, int[] rows) {
    this.rows = rows;
    this.features = features;
    this.parents = Conditions.parents(features, rows.length);
    this.pools = new int[width()][];
    this.unsetBins = new byte[width()];
    for (int f = 0; f < width(); f++) {
      Feature feature = features.get(f);
      boolean conditional = parents[f] != Conditions.NONE;
      pools[f] =
          IntStream.of(feature.inOrder()).filter(p -> !conditional || feature.isSet(p)).toArray();
      unsetBins[f] = feature.bins()[feature.inOrder()[0]];
    }
  }

  /** The number of points. */
  public int size() {
    return rows.length;
  }

  /** The number of features. */
  public int width() {
    return features.size();
  }

  /** The run that a point stands for. */
  public int row(int point) {
    return rows[point];
  }

  Feature feature(int f) {
    return features.get(f);
  }

  /** The feature that decides whether this one is set; negative if there is none. */
  public int parent(int f) {
    return parents[f];
  }

  /**
   * The distinct codes of feature {@code f}, ascending, at the points where {@code other} is set.
   */
  public int[] codesWhereSet(int f, int other) {
    Feature feature = features.get(f);
    return IntStream.of(feature.inOrder())
        .filter(features.get(other)::isSet)
        .map(feature::code)
        .distinct()
        .toArray();
  }

  /** Whether one feature decides if the other is set, directly or not. */
  public boolean nested(int a, int b) {
    return descends(a, b) || descends(b, a);
  }

  private boolean descends(int child, int ancestor) {
    int parent = parents[child];
    return parent != Conditions.NONE && (parent == ancestor || descends(parent, ancestor));
  }

  /** The points that can lend a feature's value, by ascending value. Do not change them. */
  public int[] pool(int f) {
    return pools[f];
  }

  /** A feature's pool as the levels of a curve, each by ascending value. */
  public List<int[]> levels(int f) {
    return levels(f, Math.max(3, Math.min(MOST_RANGES, (int) Math.sqrt(pools[f].length))));
  }

  List<int[]> levels(int f, int ranges) {
    return features.get(f).levels(pools[f], ranges);
  }

  /**
   * Columns for a feature's main effect: a mean for each text and for each of a few numbers, or
   * else a polynomial in the numbers' order, whose degree grows with the points.
   */
  public List<double[]> terms(int f) {
    int ordered = features.get(f).ordered();
    int points = pools[f].length;
    return terms(
        f,
        ordered <= Math.min(MOST_DEGREE, Math.sqrt(points)) + 1
            ? MOST_DEGREE
            : (int) Math.max(2, Math.min(MOST_DEGREE, Math.rint(Math.cbrt(points) - 1))));
  }

  /** Each is centred where the feature is set and 0 elsewhere, so it says nothing of a parent. */
  public List<double[]> terms(int f, int degree) {
    Feature feature = features.get(f);
    int ordered = feature.ordered();
    int[] all = IntStream.range(0, feature.count()).toArray();
    List<double[]> byBin = new ArrayList<>();
    // Chebyshev's polynomials.
    IntStream.rangeClosed(1, Math.min(degree, ordered - 1))
        .forEach(
            k ->
                byBin.add(
                    Vectors.gather(
                        all,
                        bin ->
                            bin < ordered
                                ? Math.cos(k * Math.acos(2.0 * bin / (ordered - 1) - 1))
                                : 0)));
    IntStream.range(Math.max(1, ordered), all.length)
        .forEach(own -> byBin.add(Vectors.gather(all, bin -> bin == own ? 1 : 0)));
    List<double[]> terms = new ArrayList<>();
    for (double[] values : byBin) {
      double mean =
          Descriptive.mean(Vectors.gather(pools[f], point -> values[feature.bins()[point]]));
      double[] column = new double[size()];
      for (int point : pools[f]) {
        column[point] = values[feature.bins()[point]] - mean;
      }
      terms.add(column);
    }
    return terms;
  }

  /** The bins of the measured points, by feature. */
  byte[][] measured() {
    return features.stream().map(Feature::bins).toArray(byte[][]::new);
  }

  /**
   * Donors that reproduce these points. Where a conditional feature is unset, any donor will do.
   */
  public int[][] donors(int[] points, SplittableRandom random) {
    int[][] donors = new int[width()][];
    for (int f = 0; f < width(); f++) {
      int[] pool = pools[f];
      Feature feature = features.get(f);
      donors[f] =
          parents[f] == Conditions.NONE
              ? points
              : IntStream.of(points)
                  .map(point -> feature.isSet(point) ? point : pool[random.nextInt(pool.length)])
                  .toArray();
    }
    return donors;
  }

  /** Whether a feature is set in one point of a recombination. */
  public boolean isActive(int[][] donors, int f, int i) {
    int parent = parents[f];
    return parent == Conditions.NONE
        || (features.get(f).isSet(donors[parent][i]) && isActive(donors, parent, i));
  }

  /** The bins of one feature in a recombination. */
  byte[] bins(int[][] donors, int f) {
    byte[] source = features.get(f).bins();
    byte[] bins = new byte[donors[f].length];
    for (int i = 0; i < bins.length; i++) {
      bins[i] = isActive(donors, f, i) ? source[donors[f][i]] : unsetBins[f];
    }
    return bins;
  }

  /** The features whose bins may change when these get other donors. */
  BitSet reach(int... changed) {
    BitSet reach = new BitSet();
    for (int f = 0; f < width(); f++) {
      for (int source : changed) {
        if (f == source || descends(f, source)) {
          reach.set(f);
        }
      }
    }
    return reach;
  }
}
