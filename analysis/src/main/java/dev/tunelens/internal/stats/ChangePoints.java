package dev.tunelens.internal.stats;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.special.Erf;
import org.apache.commons.math3.stat.ranking.NaturalRanking;
import org.apache.commons.math3.stat.regression.SimpleRegression;

/**
 * Splits a series into levels and steady trends. A split is placed by energy distance (Matteson and
 * James, 2014) and tested on ranks, so that a single slow run neither makes nor hides one.
 */
public final class ChangePoints {
  /** The fewest points of a level. */
  public static final int SHORTEST = 3;

  /** The chance, over all places, of a split or a trend in a series that has neither. */
  private static final double ALARMS = 0.02;

  private static final double MAD_TO_DEVIATION = 1.4826;

  /** Where a whole shows nothing, halves down to this length are searched for a passing change. */
  private static final int SHORTEST_HALF = 40;

  private static final int MOST_HALVINGS = 3;

  /**
   * The points from {@code from} up to {@code to}, on a line from {@code first} to {@code last}.
   *
   * @param misfit the sum of the absolute residuals
   */
  public record Piece(int from, int to, double first, double last, double misfit) {
    public boolean isTrend() {
      return first != last;
    }

    public int size() {
      return to - from;
    }

    public double at(int position) {
      return isTrend() ? first + (last - first) * (position - from) / (size() - 1) : first;
    }

    /** One point's deviation, if the noise were normal. */
    public double deviation() {
      return Math.sqrt(Math.PI / 2) * misfit / Math.max(1, size() - 1);
    }
  }

  private final double[] y;
  private final double least;

  private ChangePoints(double[] y, double least) {
    this.y = y;
    this.least = least;
  }

  /** The pieces, in order. Changes of less than {@code least} are left out. */
  public static List<Piece> of(double[] y, double least) {
    ChangePoints series = new ChangePoints(y, least);
    List<Piece> pieces = new ArrayList<>(series.split(0, y.length, 0));
    for (int at = 1; at < pieces.size(); at++) {
      Piece before = pieces.get(at - 1);
      Piece after = pieces.get(at);
      if (!before.isTrend() && !after.isTrend() && Math.abs(after.first - before.last) < least) {
        pieces.remove(at);
        pieces.set(at - 1, series.level(before.from, after.to));
        at = Math.max(0, at - 2);
      }
    }
    return pieces;
  }

  private List<Piece> split(int from, int to, int halvings) {
    Piece level = level(from, to);
    if (to - from < 2 * SHORTEST || level.misfit == 0) {
      return List.of(level);
    }
    double[] own = Arrays.copyOfRange(y, from, to);
    double[] ranks = new NaturalRanking().rank(own);
    double alarms = ALARMS / Math.pow(4, halvings);
    int place = strongest(own);
    boolean stepped = ranksDiffer(ranks, place, alarms) || standsApart(own, place, alarms);
    List<Piece> pieces = stepped ? both(from, from + place, to) : List.of(level);
    Piece line = line(from, to);
    if (Math.abs(line.last - line.first) >= least
        && rises(ranks, alarms)
        && score(List.of(line)) < score(pieces)) {
      return List.of(line);
    }
    if (!stepped && to - from >= 2 * SHORTEST_HALF && halvings < MOST_HALVINGS) {
      for (int half = 0; half < 2; half++) {
        int start = from + half * (to - from) / 2;
        List<Piece> found = split(start, start + (to - from) / 2, halvings + 1);
        if (found.size() > 1) {
          return both(from, found.get(1).from, to);
        }
      }
    }
    return pieces;
  }

  private List<Piece> both(int from, int place, int to) {
    return Stream.concat(split(from, place, 0).stream(), split(place, to, 0).stream()).toList();
  }

  /** Schwarz's criterion under Laplace noise. A split's place counts as two parameters. */
  private static double score(List<Piece> pieces) {
    int n = pieces.stream().mapToInt(Piece::size).sum();
    int parameters = pieces.stream().mapToInt(piece -> piece.isTrend() ? 4 : 3).sum();
    return n * Math.log(Noise.ROUNDING + pieces.stream().mapToDouble(Piece::misfit).sum() / n)
        + parameters * Math.log(n) / 2;
  }

  private Piece level(int from, int to) {
    double median = Descriptive.median(Arrays.copyOfRange(y, from, to));
    return piece(from, to, median, median);
  }

  /** Its slope is the median of those between points half the piece apart. */
  private Piece line(int from, int to) {
    int half = (to - from + 1) / 2;
    double slope =
        Descriptive.median(
            IntStream.range(from, to - half)
                .mapToDouble(i -> (y[i + half] - y[i]) / half)
                .toArray());
    double first =
        Descriptive.median(
            IntStream.range(from, to).mapToDouble(i -> y[i] - slope * (i - from)).toArray());
    return piece(from, to, first, first + slope * (to - from - 1));
  }

  private Piece piece(int from, int to, double first, double last) {
    Piece shape = new Piece(from, to, first, last, 0);
    return new Piece(
        from,
        to,
        first,
        last,
        IntStream.range(from, to).mapToDouble(i -> Math.abs(y[i] - shape.at(i))).sum());
  }

  /** The split with the largest energy distance between its sides. */
  private static int strongest(double[] raw) {
    int n = raw.length;
    // The extremes are pulled in, as a far outlier beside a step would draw the split to it.
    double[] sorted = raw.clone();
    Arrays.sort(sorted);
    double[] values =
        Vectors.map(
            raw, value -> Math.max(sorted[SHORTEST - 1], Math.min(sorted[n - SHORTEST], value)));
    double[] left = spreads(values, sorted);
    double[] reversed = IntStream.range(0, n).mapToDouble(i -> values[n - 1 - i]).toArray();

    double[] right = spreads(reversed, sorted);
    int best = SHORTEST;
    double most = Double.NEGATIVE_INFINITY;
    for (int k = SHORTEST; k <= n - SHORTEST; k++) {
      double m = n - k;
      double energy =
          k
              * m
              / n
              * ((left[n] - left[k] - right[n - k]) / (k * m)
                  - left[k] / (k * (k - 1.0))
                  - right[n - k] / (m * (m - 1)));
      if (energy > most) {
        most = energy;
        best = k;
      }
    }
    return best;
  }

  /**
   * For each length, the sum of the distances between all pairs of the first values, by Fenwick
   * trees.
   */
  private static double[] spreads(double[] values, double[] sorted) {
    int n = values.length;
    double[] spreads = new double[n + 1];
    double[] sums = new double[n + 1];
    int[] counts = new int[n + 1];
    double total = 0;
    for (int i = 0; i < n; i++) {
      int rank = Arrays.binarySearch(sorted, values[i]) + 1;
      double below = 0;
      int fewer = 0;
      for (int at = rank; at > 0; at -= at & -at) {
        below += sums[at];
        fewer += counts[at];
      }
      spreads[i + 1] = spreads[i] + values[i] * (2 * fewer - i) + total - 2 * below;
      total += values[i];
      for (int at = rank; at <= n; at += at & -at) {
        sums[at] += values[i];
        counts[at]++;
      }
    }
    return spreads;
  }

  /** Wilcoxon's test. Neighbouring places are nearly one test, so about 3 ln n count as apart. */
  private static boolean ranksDiffer(double[] ranks, int k, double alarms) {
    double n = ranks.length;
    double shift = Arrays.stream(ranks, 0, k).sum() - k * (n + 1) / 2;
    double z = Math.abs(shift) / Math.sqrt(Descriptive.variance(ranks) * k * (n - k) / n);
    return Erf.erfc(z / Math.sqrt(2)) * 3 * Math.log(n) <= alarms;
  }

  /** Ranks cannot show a short level, however far off it is. Its nearest point can. */
  private static boolean standsApart(double[] values, int k, double alarms) {
    double[] before = Arrays.copyOfRange(values, 0, k);
    double[] after = Arrays.copyOfRange(values, k, values.length);
    double[] few = before.length < after.length ? before : after;
    double[] many = before.length < after.length ? after : before;
    double centre = Descriptive.median(many);
    double sign = Math.signum(Descriptive.median(few) - centre);
    double nearest = DoubleStream.of(few).map(value -> sign * (value - centre)).min().orElseThrow();
    double deviation =
        MAD_TO_DEVIATION * Descriptive.median(Vectors.map(many, value -> Math.abs(value - centre)));
    double asFar =
        (1.0 + DoubleStream.of(many).filter(value -> sign * (value - centre) >= nearest).count())
            / (many.length + 1);
    return nearest > 5 * deviation && Math.pow(asFar, few.length) <= alarms;
  }

  /** Spearman's test against the order. */
  private static boolean rises(double[] ranks, double alarms) {
    SimpleRegression line = new SimpleRegression();
    IntStream.range(0, ranks.length).forEach(i -> line.addData(i, ranks[i]));
    return line.getSignificance() <= alarms / 2;
  }
}
