package dev.tunelens.internal.stats;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.math3.special.Erf;

/** Tukey's distribution: the range of k standard normal values over an estimated deviation. */
public final class StudentizedRange {
  private static final double STEP = 0.04;
  private static final int REACH = 200; // ±8 deviations
  private static final int WIDEST = 400; // a range of 16
  private static final double[] NORMAL_CDF =
      IntStream.rangeClosed(-REACH, REACH + WIDEST)
          .mapToDouble(i -> Erf.erfc(-i * STEP / Math.sqrt(2)) / 2)
          .toArray();
  private static final Map<Integer, double[]> RANGE_CDFS = new ConcurrentHashMap<>();
  private static final Map<List<Number>, Double> QUANTILES = new ConcurrentHashMap<>();

  private StudentizedRange() {}

  /** The q with P(Q ≤ q) = p, for k means and df degrees of freedom. */
  public static double quantile(double p, int k, int df) {
    return QUANTILES.computeIfAbsent(List.of(p, k, df), key -> solve(p, k, df));
  }

  private static double solve(double p, int k, int df) {
    if (k == 2) {
      return Math.sqrt(2) * PValues.criticalT(p, df);
    }
    double[] range = RANGE_CDFS.computeIfAbsent(k, StudentizedRange::rangeCdf);
    // Integrate over u = ln(s/σ), whose density is proportional to exp(df·(u − e^(2u)/2)).
    int points = 400;
    double from = -Math.max(16.0 / df, 7 / Math.sqrt(df));
    double to = Math.min(2.5, 5 / Math.sqrt(df));
    double[] s = new double[points];
    double[] weight = new double[points];
    for (int i = 0; i < points; i++) {
      double u = from + (to - from) * i / (points - 1);
      s[i] = Math.exp(u);
      weight[i] = Math.exp(df * (u - (s[i] * s[i] - 1) / 2));
    }
    double wanted = p * DoubleStream.of(weight).sum();
    double low = 1e-3;
    double high = 1e7;
    while (high / low > 1 + 1e-7) {
      double q = Math.sqrt(low * high);
      double below = 0;
      for (int i = 0; i < points; i++) {
        below += weight[i] * interpolate(range, q * s[i] / STEP);
      }
      if (below < wanted) {
        low = q;
      } else {
        high = q;
      }
    }
    return high;
  }

  private static double interpolate(double[] table, double position) {
    if (position >= table.length - 1) {
      return 1;
    }
    int i = (int) position;
    return table[i] + (position - i) * (table[i + 1] - table[i]);
  }

  /** P(range ≤ w) = k ∫ φ(z) (Φ(z + w) − Φ(z))^(k−1) dz, at each multiple w of the step. */
  private static double[] rangeCdf(int k) {
    double[] cdf = new double[WIDEST + 1];
    for (int z = 0; z <= 2 * REACH; z += 4) {
      double x = (z - REACH) * STEP;
      double mass = k * 4 * STEP * Math.exp(-x * x / 2) / Math.sqrt(2 * Math.PI);
      for (int w = 1; w <= WIDEST; w++) {
        cdf[w] += mass * Math.pow(NORMAL_CDF[z + w] - NORMAL_CDF[z], k - 1);
      }
    }
    return cdf;
  }
}
