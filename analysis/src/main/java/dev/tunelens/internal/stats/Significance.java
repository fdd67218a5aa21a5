package dev.tunelens.internal.stats;

/**
 * The p-values of "this parameter has no effect". NaN is no test.
 *
 * @param main that its levels are equal on average
 * @param anywhere that they are equal in each setting of the others, where it may help in one and
 *     hurt in another
 */
public record Significance(double main, double anywhere) {
  /** The part of the level that goes to the main effect. */
  private static final double MAIN_WEIGHT = 0.8;

  public static final Significance UNTESTED = of(Double.NaN);

  public static Significance of(double main) {
    return new Significance(main, Double.NaN);
  }

  /** Both tests as one, by Bonferroni's weights. */
  public double p() {
    return Double.isNaN(anywhere)
        ? main
        : Math.min(1, Math.min(main / MAIN_WEIGHT, anywhere / (1 - MAIN_WEIGHT)));
  }
}
