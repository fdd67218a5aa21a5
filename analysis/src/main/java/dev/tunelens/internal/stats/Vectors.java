package dev.tunelens.internal.stats;

import java.util.Arrays;
import java.util.Comparator;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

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
}
