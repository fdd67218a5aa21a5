package dev.tunelens.internal.stats.optimizer;

/**
 * The Matérn 5/2 covariance, with a length scale for each feature.
 *
 * <p>Its parameters are logarithms: of each length scale, then of the signal's variance, then of
 * the nugget, which is the variance that no smooth function explains.
 */
public final class Kernel {
  /** The least nugget, as a share of the signal, that keeps a covariance matrix factorable. */
  private static final double JITTER = 1e-10;

  private final int positions;
  private final double[] weights;
  private final double signal;
  private final double nugget;

  /** The first so many features are positions, and the others categories. */
  Kernel(int positions, double[] parameters) {
    this.positions = positions;
    this.weights = new double[parameters.length - 2];
    for (int f = 0; f < weights.length; f++) {
      weights[f] = 5 * Math.exp(-2 * parameters[f]);
    }
    this.signal = Math.exp(parameters[weights.length]);
    this.nugget = Math.exp(parameters[weights.length + 1]) + JITTER * signal;
  }

  /** The number of parameters. */
  int size() {
    return weights.length + 2;
  }

  double signal() {
    return signal;
  }

  double nugget() {
    return nugget;
  }

  /** One feature's part of the square of {@link #distance}. */
  public double part(double[] a, double[] b, int f) {
    double gap = a[f] - b[f];
    return f < positions ? weights[f] * gap * gap : gap == 0 ? 0 : weights[f];
  }

  /** The distance in length scales, times √5. */
  double distance(double[] a, double[] b) {
    double sum = 0;
    for (int f = 0; f < positions; f++) {
      double gap = a[f] - b[f];
      sum += weights[f] * gap * gap;
    }
    for (int f = positions; f < weights.length; f++) {
      sum += a[f] == b[f] ? 0 : weights[f];
    }
    return Math.sqrt(sum);
  }

  double covariance(double[] a, double[] b) {
    return covarianceAt(distance(a, b));
  }

  /** Takes a {@link #distance}. */
  public double covarianceAt(double r) {
    return signal * (1 + r + r * r / 3) * Math.exp(-r);
  }
}
