package dev.tunelens.internal.load.tables;

import dev.tunelens.internal.load.rawtable.RawTable;
import dev.tunelens.internal.load.rawtable.TextColumn;
import dev.tunelens.internal.stats.Vectors;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.ranking.NaturalRanking;

/** The same rows of every column, for judging how columns relate. A small table is taken whole. */
final class RowSample {
  private static final int MOST_ROWS = 5_000;
  private static final int MOST_CELLS = 500_000;

  private final int[] rows;
  private final Map<TextColumn, double[]> numbers = new HashMap<>();

  RowSample(RawTable table) {
    int most = Math.min(MOST_ROWS, MOST_CELLS / Math.max(1, table.columns().size()));
    // Every n-th row would keep step with the loops of a grid.
    this.rows =
        table.size() <= most
            ? IntStream.range(0, table.size()).toArray()
            : new Random(0).ints(most, 0, table.size()).distinct().sorted().toArray();
  }

  int size() {
    return rows.length;
  }

  /** A code for each row, from 0, which is the same where the text is. */
  int[] codes(TextColumn column) {
    Map<String, Integer> codes = new HashMap<>();
    return IntStream.of(rows)
        .map(row -> codes.computeIfAbsent(column.text(row), text -> codes.size()))
        .toArray();
  }

  /** Codes for the combinations of two columns' codes. */
  static int[] combined(int[] a, int[] b) {
    Map<Long, Integer> codes = new HashMap<>();
    return IntStream.range(0, a.length)
        .map(i -> codes.computeIfAbsent((long) a[i] * a.length + b[i], pair -> codes.size()))
        .toArray();
  }

  static int levels(int[] codes) {
    return IntStream.of(codes).max().orElse(-1) + 1;
  }

  /** Whether every level has about as many rows as any other. */
  static boolean isBalanced(int[] codes) {
    int[] counts = new int[levels(codes)];
    IntStream.of(codes).forEach(code -> counts[code]++);
    Arrays.sort(counts);
    return counts[counts.length - 1] <= 1.25 * counts[0];
  }

  /** NaN where a cell holds no number. */
  double[] numbers(TextColumn column) {
    return numbers.computeIfAbsent(
        column,
        c -> IntStream.of(rows).mapToDouble(row -> MetricCell.number(c.text(row))).toArray());
  }

  /** Whether a column's numbers differ among the levels beyond doubt, by Kruskal and Wallis's H. */
  boolean dependsOn(TextColumn column, int[] codes) {
    double[] values = numbers(column);
    int[] known = IntStream.range(0, size()).filter(i -> Double.isFinite(values[i])).toArray();
    int levels = levels(codes);
    if (levels < 2 || known.length < 2 * levels) {
      return false;
    }
    double[] ranks = new NaturalRanking().rank(Vectors.pick(values, known));
    double[] sums = new double[levels];
    int[] counts = new int[levels];
    double total = 0;
    for (int i = 0; i < known.length; i++) {
      double centred = ranks[i] - (known.length + 1) / 2.0;
      sums[codes[known[i]]] += centred;
      counts[codes[known[i]]]++;
      total += centred * centred;
    }
    double between =
        IntStream.range(0, levels)
            .mapToDouble(l -> sums[l] * sums[l] / Math.max(1, counts[l]))
            .sum();
    // Four standard deviations above the mean of a chi-squared variable: p is below 0.01.
    return (known.length - 1) * between / total > levels - 1 + 4 * Math.sqrt(2.0 * (levels - 1));
  }
}
