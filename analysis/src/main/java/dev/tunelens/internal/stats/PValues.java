package dev.tunelens.internal.stats;

import dev.tunelens.internal.base.Memo;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.math3.distribution.HypergeometricDistribution;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.special.Beta;
import org.apache.commons.math3.special.Erf;

/** Tail probabilities and critical values. */
public final class PValues {
  /** Each takes a root search, and a study asks for the same few again and again. */
  private static final Memo<List<Double>, Double> CRITICAL_T =
      new Memo<>(
          key ->
              new TDistribution(null, key.get(1))
                  .inverseCumulativeProbability((1 + key.get(0)) / 2));

  private PValues() {}

  /** P(F ≥ f), computed from the upper tail so that small values keep their digits. */
  public static double ofF(double f, double numeratorDf, double denominatorDf) {
    if (f <= 0 || f == Double.POSITIVE_INFINITY) {
      return f <= 0 ? 1 : 0;
    }
    return Beta.regularizedBeta(
        denominatorDf / (denominatorDf + numeratorDf * f), denominatorDf / 2, numeratorDf / 2);
  }

  /** The value that |t| stays below with this confidence. */
  public static double criticalT(double confidence, double df) {
    return CRITICAL_T.of(List.of(confidence, df));
  }

  /** Fisher's exact test, one-sided: the chance that these cases hold so many of all the hits. */
  public static double fisher(int hits, int cases, int allHits, int allCases) {
    return new HypergeometricDistribution(null, allCases, allHits, cases)
        .upperCumulativeProbability(hits);
  }

  /** Benjamini-Hochberg adjusted p-values. NaN is no test, and stays NaN. */
  public static double[] benjaminiHochberg(double[] ps) {
    List<Integer> order =
        IntStream.range(0, ps.length)
            .filter(i -> !Double.isNaN(ps[i]))
            .boxed()
            .sorted(Comparator.comparingDouble(i -> ps[i]))
            .toList();
    double[] adjusted = ps.clone();
    double least = 1;
    for (int rank = order.size(); rank >= 1; rank--) {
      int i = order.get(rank - 1);
      least = Math.min(least, ps[i] * order.size() / rank);
      adjusted[i] = least;
    }
    return adjusted;
  }

  /** The |z| that has this two-sided p-value. */
  public static double normalScore(double p) {
    return Math.sqrt(2) * Erf.erfcInv(Math.max(p, 1e-15));
  }
}
