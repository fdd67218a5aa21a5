package dev.tunelens.internal.stats;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntToDoubleFunction;

/**
 * Finds the few repeats that lie far from the others of their cell, by a forward search: the noise
 * is estimated without the farthest values, which are then taken back until one does not fit. So
 * several outliers cannot hide each other.
 */
public final class Outliers {
  /** More than this part of the values are the noise itself, and no outliers. */
  public static final double MOST = 0.15;

  /** The chance that normal noise gives any outlier. */
  private static final double LEVEL = 0.01;

  /** Real noise has longer tails than normal noise, so nothing nearer counts, in deviations. */
  private static final double NEAREST = 6;

  /** However well the other repeats agree, an outlier is off by at least this fraction. */
  public static final double LEAST_GAP = 0.15;

  private static final Comparator<Suspect> FARTHEST_FIRST =
      (a, b) -> Double.compare(b.distance, a.distance);

  private record Suspect(int index, int cell, double distance) {}

  private Outliers() {}

  /** Whether one of {@code among} residuals is too large for noise, in standard errors. */
  public static boolean isFar(double t, int df, int among) {
    return df > 0 && Math.abs(t) > NEAREST && Tails.ofF(t * t, 1, df) < LEVEL / among;
  }

  /**
   * The indexes of the outliers. Of two repeats that disagree, the one farther from {@code
   * expected} is meant.
   *
   * @param cells the indexes of each cell's values
   * @param expected for a cell, what the other cells suggest of its value
   * @param step for a cell, the step to which its values are known
   */
  public static BitSet among(
      double[] values, List<int[]> cells, IntToDoubleFunction expected, IntToDoubleFunction step) {
    List<Suspect> suspects = new ArrayList<>();
    int repeated = 0;
    for (int c = 0; c < cells.size(); c++) {
      int[] own = cells.get(c);
      repeated += own.length > 1 ? own.length : 0;
      if (own.length == 2) {
        suspects.add(new Suspect(own[1], c, Math.abs(values[own[0]] - values[own[1]])));
      } else if (own.length > 2) {
        double median = Descriptive.median(Vectors.pick(values, own));
        List<Suspect> each = new ArrayList<>();
        for (int i : own) {
          each.add(new Suspect(i, c, Math.abs(values[i] - median)));
        }
        each.sort(FARTHEST_FIRST);
        suspects.addAll(each.subList(0, (own.length + 1) / 3));
      }
    }
    suspects.sort(FARTHEST_FIRST);
    int count = Math.min(suspects.size(), Math.max(1, (int) (MOST * repeated)));
    BitSet out = new BitSet();
    suspects.subList(0, count).forEach(suspect -> out.set(suspect.index));
    int[] n = new int[cells.size()];
    double[] mean = new double[n.length];
    double[] squares = new double[n.length];
    double pooled = 0;
    int df = 0;
    for (int c = 0; c < n.length && count > 0; c++) {
      double[] kept = Vectors.pick(values, Vectors.filter(cells.get(c), i -> !out.get(i)));
      n[c] = kept.length;
      mean[c] = Descriptive.mean(kept);
      squares[c] = Descriptive.squares(kept);
      pooled += squares[c];
      df += n[c] - 1;
    }
    for (int s = count - 1; s >= 0; s--) {
      Suspect suspect = suspects.get(s);
      int c = suspect.cell;
      double gap = values[suspect.index] - mean[c];
      // A cell that is noisier than the rest is held to its own spread.
      double variance = Math.max(pooled / df, n[c] > 1 ? squares[c] / (n[c] - 1) : 0);
      double deviation = Math.max(Math.sqrt(variance), step.applyAsDouble(c));
      boolean far =
          deviation <= Noise.ROUNDING * Math.abs(mean[c])
              ? Math.abs(gap) > LEAST_GAP * Math.abs(mean[c])
              : isFar(gap / deviation / Math.sqrt(1 + 1.0 / n[c]), df, repeated);
      if (!far) {
        out.clear(suspect.index);
        double added = gap * gap * n[c] / (n[c] + 1);
        mean[c] += gap / ++n[c];
        squares[c] += added;
        pooled += added;
        df++;
      } else if (n[c] == 2
          && Math.abs(values[suspect.index] - expected.applyAsDouble(c)) < Math.abs(gap) / 10) {
        // It is the other two that are odd. Two against one does not settle that, so all stay.
        out.clear(suspect.index);
      } else if (cells.get(c).length == 2) {
        int other = cells.get(c)[0];
        double centre = expected.applyAsDouble(c);
        if (Math.abs(values[other] - centre) > Math.abs(values[suspect.index] - centre)) {
          out.clear(suspect.index);
          out.set(other);
        }
      }
    }
    return out;
  }
}
