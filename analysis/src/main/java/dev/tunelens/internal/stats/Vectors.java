package dev.tunelens.internal.stats;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.Array2DRowRealMatrix;
import org.apache.commons.math3.linear.RealMatrix;

/** Operations on plain arrays that several methods share. */
public final class Vectors {
  private Vectors() {}

  /** The dot product. Commons Math's is four times slower on short arrays until fully compiled. */
  public static double dot(double[] a, double[] b) {
    double sum = 0;
    for (int i = 0; i < a.length; i++) {
      sum += a[i] * b[i];
    }
    return sum;
  }

  /** Puts the values in random order. Commons Math's shuffle takes no SplittableRandom. */
  public static void shuffle(int[] values, SplittableRandom random) {
    for (int i = values.length - 1; i > 0; i--) {
      int other = random.nextInt(i + 1);
      int kept = values[i];
      values[i] = values[other];
      values[other] = kept;
    }
  }

  /** The values at some indexes. */
  public static double[] pick(double[] values, int[] indexes) {
    double[] picked = new double[indexes.length];
    for (int i = 0; i < picked.length; i++) {
      picked[i] = values[indexes[i]];
    }
    return picked;
  }

  /** The indexes of the values, from the smallest value to the largest. */
  public static int[] order(double[] values) {
    return IntStream.range(0, values.length)
        .boxed()
        .sorted(Comparator.comparingDouble(i -> values[i]))
        .mapToInt(i -> i)
        .toArray();
  }

  /**
   * The indexes that pass a test. On short arrays, a stream costs ten times what this and {@code
   * map} do.
   */
  public static int[] filter(int[] indexes, IntPredicate test) {
    int[] kept = new int[indexes.length];
    int count = 0;
    for (int index : indexes) {
      if (test.test(index)) {
        kept[count++] = index;
      }
    }
    return count == kept.length ? kept : Arrays.copyOf(kept, count);
  }

  /** A value for each index. */
  public static double[] gather(int[] indexes, IntToDoubleFunction value) {
    double[] picked = new double[indexes.length];
    for (int i = 0; i < picked.length; i++) {
      picked[i] = value.applyAsDouble(indexes[i]);
    }
    return picked;
  }

  public static double[] map(double[] values, DoubleUnaryOperator function) {
    double[] mapped = new double[values.length];
    for (int i = 0; i < mapped.length; i++) {
      mapped[i] = function.applyAsDouble(values[i]);
    }
    return mapped;
  }

  /** Adds a multiple of one vector to another, in place. */
  public static void add(double[] sum, double factor, double[] term) {
    for (int i = 0; i < sum.length; i++) {
      sum[i] += factor * term[i];
    }
  }

  /** The weighted sum of one or more vectors. */
  public static double[] combine(List<double[]> vectors, double[] weights) {
    double[] sum = new double[vectors.get(0).length];
    for (int k = 0; k < weights.length; k++) {
      add(sum, weights[k], vectors.get(k));
    }
    return sum;
  }

  /** The products of each vector with each. */
  public static RealMatrix gram(List<double[]> vectors) {
    double[][] products = new double[vectors.size()][vectors.size()];
    for (int a = 0; a < products.length; a++) {
      for (int b = 0; b <= a; b++) {
        products[a][b] = dot(vectors.get(a), vectors.get(b));
        products[b][a] = products[a][b];
      }
    }
    return new Array2DRowRealMatrix(products, false);
  }

  /** For each code, a column that is 1 where it occurs. */
  public static List<double[]> indicators(int[] codes) {
    return IntStream.of(codes)
        .distinct()
        .mapToObj(code -> gather(codes, own -> own == code ? 1 : 0))
        .toList();
  }
}
