package dev.tunelens.internal.stats;

import java.util.List;
import org.apache.commons.math3.special.Gamma;

/**
 * A variance that borrows from its peers as far as they resemble each other (Smyth, 2004). Three
 * repeats say little alone, yet pooling would make the noisiest benchmark fail on noise.
 *
 * @param df 0 when nothing is known
 */
public record ModeratedVariance(double variance, double df) {
  public static final ModeratedVariance UNKNOWN = new ModeratedVariance(0, 0);

  /** About one standard error of the logarithms' variance, in units of its value over √n. */
  private static final double DOUBT = 1.5;

  /** Moves each estimate toward a prior that is fitted to the moments of their logarithms. */
  public static List<ModeratedVariance> of(List<ModeratedVariance> own) {
    List<ModeratedVariance> telling = own.stream().filter(v -> v.df > 0 && v.variance > 0).toList();
    if (telling.isEmpty()) {
      return own;
    }
    ModeratedVariance prior = telling.size() == 1 ? telling.get(0) : prior(telling);
    return own.stream()
        .map(v -> v.df == 0 ? prior : telling.size() == 1 ? v : v.pooledWith(prior))
        .toList();
  }

  private static ModeratedVariance prior(List<ModeratedVariance> all) {
    double[] logs = all.stream().mapToDouble(v -> Math.log(v.variance) - bias(v.df)).toArray();
    double byChance = all.stream().mapToDouble(v -> Gamma.trigamma(v.df / 2)).average().orElse(0);
    double excess = Descriptive.squares(logs) / (logs.length - 1) - byChance;
    double peers = all.stream().mapToDouble(v -> v.df).sum() * (all.size() - 1) / all.size();
    // A few estimates can agree by luck, so the prior gets the weight of a wider one.
    double doubt = DOUBT * byChance / Math.sqrt(all.size());
    return new ModeratedVariance(
        Math.exp(Descriptive.mean(logs) + bias(priorDf(excess, peers))),
        priorDf(Math.max(0, excess) + doubt, peers));
  }

  /** The degrees of freedom at which the logarithms of true variances vary this much. */
  private static double priorDf(double spread, double most) {
    double df = Math.max(1, Math.floor(most));
    while (df > 1 && Gamma.trigamma(df / 2) < spread) {
      df = Math.floor(df * 0.9);
    }
    return df;
  }

  /** The expected logarithm of an estimate with these degrees of freedom, where the truth is 1. */
  private static double bias(double df) {
    return Gamma.digamma(df / 2) - Math.log(df / 2);
  }

  private ModeratedVariance pooledWith(ModeratedVariance other) {
    return new ModeratedVariance(
        (df * variance + other.df * other.variance) / (df + other.df), df + other.df);
  }
}
