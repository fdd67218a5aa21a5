package dev.tunelens.internal.load.input;

import dev.tunelens.internal.model.runs.LevelColumn;
import dev.tunelens.internal.model.runs.MetricColumn;
import dev.tunelens.internal.model.runs.RunColumn;
import dev.tunelens.internal.model.runs.Runs;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.util.ArithmeticUtils;

/**
 * Finds rows that one file holds again, equal in every column. Single rows can tie, so it takes a
 * pattern: every row is there twice or more, or a stretch of rows comes again in its order.
 */
final class DoubledRows {
  private static final int SHORTEST = 3;

  /** How seldom ties may line up into a stretch that counts. */
  private static final double CHANCE = 0.001;

  private DoubledRows() {}

  /** Takes a file's rows in order, and returns those that repeat earlier ones. */
  static List<Integer> among(Runs runs, List<Integer> rows) {
    if (!hasTies(runs, rows)) {
      return List.of();
    }
    Map<List<Double>, List<Integer>> alike = new HashMap<>();
    // For each place, the last one before it with an equal row.
    int[] twin = new int[rows.size()];
    for (int at = 0; at < twin.length; at++) {
      int row = rows.get(at);
      List<Integer> own =
          alike.computeIfAbsent(
              runs.columns().stream().map(column -> cell(column, row)).toList(),
              cells -> new ArrayList<>());
      twin[at] = own.isEmpty() ? -1 : own.get(own.size() - 1);
      own.add(at);
    }
    int times = alike.values().stream().mapToInt(List::size).reduce(0, ArithmeticUtils::gcd);
    Stream<Integer> again =
        times > 1 && alike.size() >= SHORTEST
            ? alike.values().stream().flatMap(own -> own.stream().skip(own.size() / times))
            : stretches(twin).stream();
    return again.sorted().map(rows::get).toList();
  }

  /** A quick test that most files fail. */
  private static boolean hasTies(Runs runs, List<Integer> rows) {
    long[] hashes = new long[rows.size()];
    for (RunColumn column : runs.columns()) {
      for (int at = 0; at < hashes.length; at++) {
        hashes[at] = hashes[at] * 1_000_003 + Double.hashCode(cell(column, rows.get(at)));
      }
    }
    Arrays.sort(hashes);
    return IntStream.range(1, hashes.length).anyMatch(at -> hashes[at] == hashes[at - 1]);
  }

  private static double cell(RunColumn column, int row) {
    return column instanceof LevelColumn levels
        ? levels.code(row)
        : ((MetricColumn) column).value(row);
  }

  private static List<Integer> stretches(int[] twin) {
    List<List<Integer>> stretches = new ArrayList<>();
    for (int from = 0, to = 1; to <= twin.length; to++) {
      if (to == twin.length || twin[to - 1] < 0 || twin[to] != twin[to - 1] + 1) {
        if (to - from >= SHORTEST && from - twin[from] >= SHORTEST) {
          stretches.add(IntStream.range(from, to).boxed().toList());
        }
        from = to;
      }
    }
    int inside = stretches.stream().mapToInt(List::size).sum();
    double ties = IntStream.of(twin).filter(earlier -> earlier >= 0).count() - (double) inside;
    // A tie takes two rows.
    double rate = Math.min(1, 2 * ties / (twin.length - inside));
    return stretches.stream()
        .filter(stretch -> twin.length * Math.pow(rate, stretch.size()) < CHANCE)
        .flatMap(List::stream)
        .toList();
  }
}
