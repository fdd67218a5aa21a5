package dev.tunelens.internal.stats;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.ranking.NaturalRanking;

/** Columns that let a least-squares fit follow a variable. */
public final class Regressors {
  private Regressors() {}

  /** A column for each distinct code but the first, which is 1 where that code is. */
  public static List<double[]> indicators(int[] codes) {
    return IntStream.of(codes)
        .distinct()
        .skip(1)
        .mapToObj(level -> Vectors.gather(codes, c -> c == level ? 1 : 0))
        .toList();
  }

  /** A line through positions from 0 to 1 that may bend between this many equal pieces. */
  public static List<double[]> pieces(double[] positions, int count) {
    return IntStream.range(0, count)
        .mapToObj(k -> Vectors.map(positions, x -> Math.max(0, x - (double) k / count)))
        .toList();
  }

  /** The values' ranks, from 0 to 1. Equal values share one. */
  public static double[] positions(double[] values) {
    return Vectors.map(
        new NaturalRanking().rank(values), rank -> (rank - 1) / Math.max(1, values.length - 1));
  }

  /** The position after which the values' mean differs most from that up to it. */
  public static double changePoint(double[] positions, double[] values) {
    int n = values.length;
    int[] order = Vectors.order(positions);
    double mean = Descriptive.mean(values);
    double sum = 0;
    double most = 0;
    double best = 1;
    for (int k = 1; k < n; k++) {
      sum += values[order[k - 1]] - mean;
      double gain = sum * sum / k / (n - k);
      if (gain > most && positions[order[k]] > positions[order[k - 1]]) {
        most = gain;
        best = positions[order[k - 1]];
      }
    }
    return best;
  }
}
