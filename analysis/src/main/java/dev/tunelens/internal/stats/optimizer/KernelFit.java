package dev.tunelens.internal.stats.optimizer;

import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * The most probable kernel for standardised values, under log-normal priors.
 *
 * @param logPosterior up to a constant
 */
public record KernelFit(Kernel kernel, double logPosterior) {
  private static final int MOST_ITERATIONS = 30;

  /** The centre and deviation of each parameter's prior. */
  private static double[][] prior(int width) {
    double[][] prior = new double[width + 2][];
    // Points lie further apart in more dimensions (Hvarfner et al., 2024).
    Arrays.fill(prior, new double[] {Math.log(0.35 * Math.sqrt(width)), 1.2});
    prior[width] = new double[] {0, 1.5};
    prior[width + 1] = new double[] {-5.5, 3.5};
    return prior;
  }

  static KernelFit of(int positions, double[][] x, double[] y, double[] noise) {
    return of(positions, x, y, noise, feature -> false, MOST_ITERATIONS);
  }

  /**
   * Climbs by Rprop (Igel and Hüsken, 2000), which needs no line search.
   *
   * @param telling the features that start at a short length scale, as from a long one a wave
   *     passes for noise
   */
  public static KernelFit of(
      int positions,
      double[][] x,
      double[] y,
      double[] noise,
      IntPredicate telling,
      int iterations) {
    double[][] prior = prior(x[0].length);
    double[] parameters = Arrays.stream(prior).mapToDouble(own -> own[0]).toArray();
    IntStream.range(0, positions).filter(telling).forEach(f -> parameters[f] = Math.log(0.3));
    // With little nugget at the start, noise would be fitted by short length scales.
    parameters[parameters.length - 1] = -3;
    double[] steps = new double[parameters.length];
    Arrays.fill(steps, 0.3);
    double[] previous = new double[parameters.length];
    KernelFit best = new KernelFit(new Kernel(positions, parameters), Double.NEGATIVE_INFINITY);
    for (int i = 0; i < iterations && Arrays.stream(steps).anyMatch(step -> step > 0.03); i++) {
      Kernel kernel = new Kernel(positions, parameters);
      GaussianProcess process = new GaussianProcess(kernel, x, y, noise);
      double posterior = process.logLikelihood();
      double[] gradient = process.gradient();
      for (int p = 0; p < parameters.length; p++) {
        double z = (parameters[p] - prior[p][0]) / prior[p][1];
        posterior -= z * z / 2;
        double slope = gradient[p] - z / prior[p][1];
        boolean turned = slope * previous[p] < 0;
        steps[p] = turned ? steps[p] / 2 : Math.min(1, steps[p] * (previous[p] == 0 ? 1 : 1.3));
        previous[p] = turned ? 0 : slope;
        parameters[p] += Math.signum(previous[p]) * steps[p];
        parameters[p] = Math.max(-20, Math.min(10, parameters[p]));
      }
      best = posterior > best.logPosterior ? new KernelFit(kernel, posterior) : best;
    }
    return best;
  }
}
