package dev.tunelens.internal.stats.surrogate;

import dev.tunelens.internal.stats.Vectors;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** A parameter as the trees see it: at most 64 bins, so that a set of bins fits in a long. */
public final class Feature {
  private static final int MOST_BINS = 64;

  /**
   * Numbers that recur, with no more distinct values than this, keep each one as a level of their
   * curve.
   */
  private static final int FEW_VALUES = 12;

  /** Texts beyond the commonest so many share one bin. */
  private static final int MOST_CATEGORIES = 30;

  private final int[] codes;
  private final byte[] bins;
  private final int ordered;
  private final int count;
  private final int[] inOrder;

  /**
   * Bins a parameter's values: numbers by quantile, and then texts and "unset".
   *
   * @param codes each point's index into {@code levels}, or -1 where the parameter is unset
   * @param levels the parameter's distinct values: numbers in ascending order, and NaN for each
   *     text
   */
  public Feature(int[] codes, double[] levels) {
    this.codes = codes;
    // Index 0 is for unset.
    int[] uses = new int[levels.length + 1];
    IntStream.of(codes).forEach(code -> uses[code + 1]++);
    IntPredicate numeric = i -> i > 0 && !Double.isNaN(levels[i - 1]);
    int[] numbers =
        IntStream.range(0, uses.length).filter(i -> uses[i] > 0 && numeric.test(i)).toArray();
    List<Integer> texts =
        IntStream.range(0, uses.length)
            .filter(i -> uses[i] > 0 && !numeric.test(i))
            .boxed()
            .sorted(Comparator.comparingInt(i -> i == 0 ? Integer.MIN_VALUE : -uses[i]))
            .toList();
    int categories = Math.min(texts.size(), MOST_CATEGORIES + 1);
    int[] binOf = new int[uses.length];
    int[] cut = cut(IntStream.of(numbers).map(i -> uses[i]).toArray(), MOST_BINS - categories);
    for (int i = 0; i < numbers.length; i++) {
      binOf[numbers[i]] = cut[i];
    }
    this.ordered = numbers.length == 0 ? 0 : cut[numbers.length - 1] + 1;
    for (int i = 0; i < texts.size(); i++) {
      binOf[texts.get(i)] = ordered + Math.min(i, MOST_CATEGORIES);
    }
    this.count = ordered + categories;
    this.bins = new byte[codes.length];
    long[] sortable = new long[codes.length];
    for (int point = 0; point < codes.length; point++) {
      bins[point] = (byte) binOf[codes[point] + 1];
      sortable[point] = ((codes[point] + 1L) << 32) | point;
    }
    Arrays.sort(sortable);
    this.inOrder = Arrays.stream(sortable).mapToInt(packed -> (int) packed).toArray();
  }

  /** Puts consecutive items into at most so many parts of about equal weight. */
  private static int[] cut(int[] weights, int most) {
    int[] part = new int[weights.length];
    double left = IntStream.of(weights).sum();
    double filled = 0;
    for (int i = 1; i < weights.length; i++) {
      filled += weights[i - 1];
      int open = most - part[i - 1];
      boolean full = filled + weights[i] / 2.0 > left / open || weights.length - i < open;
      part[i] = part[i - 1];
      if (open > 1 && full) {
        part[i]++;
        left -= filled;
        filled = 0;
      }
    }
    return part;
  }

  /** The bin of each point. Do not change them. */
  byte[] bins() {
    return bins;
  }

  /** The number of bins. */
  int count() {
    return count;
  }

  /** The number of leading bins that hold numbers, in ascending order. */
  int ordered() {
    return ordered;
  }

  /** The point's index into the levels, or -1 if it is unset. */
  int code(int point) {
    return codes[point];
  }

  boolean isSet(int point) {
    return codes[point] >= 0;
  }

  /** The points by ascending value, unset first. Do not change them. */
  int[] inOrder() {
    return inOrder;
  }

  /** Splits points, given by ascending value, into levels: at most so many ranges of numbers. */
  List<int[]> levels(int[] points, int ranges) {
    int[] uses = new int[count];
    IntStream.of(points).forEach(point -> uses[bins[point]]++);
    boolean discrete = ordered <= Math.min(FEW_VALUES, points.length / 2);
    int[] cut = cut(Arrays.copyOf(uses, ordered), discrete ? FEW_VALUES : ranges);
    int[] levelOf = new int[count];
    Arrays.setAll(levelOf, bin -> bin < ordered ? cut[bin] : bin);
    return IntStream.of(levelOf)
        .distinct()
        .mapToObj(level -> Vectors.filter(points, p -> levelOf[bins[p]] == level))
        .filter(level -> level.length > 0)
        .toList();
  }
}
