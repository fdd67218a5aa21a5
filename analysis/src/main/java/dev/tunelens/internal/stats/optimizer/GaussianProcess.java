package dev.tunelens.internal.stats.optimizer;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Gaussian-process regression with a constant mean (Rasmussen and Williams, 2006, algorithm 2.1).
 * The Cholesky factor grows by a row for each point, so a point can be added at any time. The
 * factor is written out here because commons-math3 can neither extend one nor solve half of it.
 */
public final class GaussianProcess {
  private final Kernel kernel;
  private final List<double[]> points = new ArrayList<>();
  private final List<double[]> factor = new ArrayList<>();
  private final double level;

  /** L⁻¹(y − level). */
  private double[] whitened;

  /** A normal distribution. */
  record Belief(double mean, double variance) {}

  /** Takes each point's features and value, and the value's variance beyond the nugget. */
  public GaussianProcess(Kernel kernel, double[][] x, double[] y, double[] noise) {
    this.kernel = kernel;
    for (int i = 0; i < x.length; i++) {
      extend(x[i], kernel.nugget() + noise[i]);
    }
    double[] ones = new double[y.length];
    Arrays.fill(ones, 1);
    solve(ones);
    whitened = solve(y.clone());
    // Generalised least squares: a cluster of trials around the best counts about as one.
    level = dot(ones, whitened, y.length) / (dot(ones, ones, y.length) + 1 / kernel.signal());
    for (int i = 0; i < y.length; i++) {
      whitened[i] -= level * ones[i];
    }
  }

  /** The constant mean. */
  public double level() {
    return level;
  }

  Kernel kernel() {
    return kernel;
  }

  private double[] extend(double[] x, double noise) {
    int n = points.size();
    double[] row = Arrays.copyOf(solve(covariances(x, n)), n + 1);
    row[n] = Math.sqrt(Math.max(0, kernel.signal() - dot(row, row, n)) + noise);
    points.add(x);
    factor.add(row);
    return row;
  }

  /** Takes a value at one more point. */
  void add(double[] x, double y, double noise) {
    int n = points.size();
    double[] row = extend(x, noise);
    whitened = Arrays.copyOf(whitened, n + 1);
    whitened[n] = (y - level - dot(row, whitened, n)) / row[n];
  }

  /** The smooth function at a point, without nugget or noise. */
  Belief at(double[] x) {
    return at(x, points.size());
  }

  /** The same, from only the first so many points. */
  Belief at(double[] x, int known) {
    double[] v = solve(covariances(x, known));
    return new Belief(
        level + dot(v, whitened, v.length),
        Math.max(1e-12 * kernel.signal(), kernel.signal() - dot(v, v, v.length)));
  }

  private double[] covariances(double[] x, int count) {
    double[] k = new double[count];
    for (int i = 0; i < k.length; i++) {
      k[i] = kernel.covariance(x, points.get(i));
    }
    return k;
  }

  /** Replaces b with L⁻¹b. */
  private double[] solve(double[] b) {
    for (int i = 0; i < b.length; i++) {
      double[] row = factor.get(i);
      b[i] = (b[i] - dot(row, b, i)) / row[i];
    }
    return b;
  }

  /** Four sums at once run about three times as fast as one. */
  private static double dot(double[] a, double[] b, int length) {
    double first = 0;
    double second = 0;
    double third = 0;
    double fourth = 0;
    int i = 0;
    for (; i + 3 < length; i += 4) {
      first += a[i] * b[i];
      second += a[i + 1] * b[i + 1];
      third += a[i + 2] * b[i + 2];
      fourth += a[i + 3] * b[i + 3];
    }
    for (; i < length; i++) {
      first += a[i] * b[i];
    }
    return first + second + third + fourth;
  }

  /** The logarithm of the marginal likelihood, less its constant. */
  double logLikelihood() {
    double sum = -dot(whitened, whitened, whitened.length) / 2;
    for (int i = 0; i < whitened.length; i++) {
      sum -= Math.log(factor.get(i)[i]);
    }
    return sum;
  }

  /** K⁻¹(y − level). */
  public double[] weights() {
    double[] alpha = whitened.clone();
    for (int i = alpha.length - 1; i >= 0; i--) {
      double[] row = factor.get(i);
      alpha[i] /= row[i];
      for (int j = 0; j < i; j++) {
        alpha[j] -= alpha[i] * row[j];
      }
    }
    return alpha;
  }

  /** The lower triangle of K⁻¹. */
  double[][] precision() {
    int n = points.size();
    double[][] inverse = new double[n][];
    double[][] precision = new double[n][];
    for (int i = 0; i < n; i++) {
      double[] row = factor.get(i);
      double[] own = new double[i + 1];
      own[i] = 1 / row[i];
      for (int k = 0; k < i; k++) {
        addMultiple(own, -row[k] / row[i], inverse[k], k + 1);
      }
      inverse[i] = own;
      precision[i] = new double[i + 1];
      for (int k = 0; k <= i; k++) {
        addMultiple(precision[k], own[k], own, k + 1);
      }
    }
    return precision;
  }

  private static void addMultiple(double[] sum, double times, double[] term, int length) {
    for (int i = 0; i < length; i++) {
      sum[i] += times * term[i];
    }
  }

  /** The gradient of {@link #logLikelihood} by the kernel's parameters (equation 5.9). */
  double[] gradient() {
    double[] alpha = weights();
    double[][] precision = precision();
    double[] gradient = new double[kernel.size()];
    int width = gradient.length - 2;
    for (int i = 0; i < alpha.length; i++) {
      double[] a = points.get(i);
      for (int j = 0; j < i; j++) {
        double[] b = points.get(j);
        double r = kernel.distance(a, b);
        double weight = (alpha[i] * alpha[j] - precision[i][j]) * kernel.signal() * Math.exp(-r);
        gradient[width] += weight * (1 + r + r * r / 3);
        double slope = weight * (1 + r) / 3;
        for (int f = 0; f < width; f++) {
          gradient[f] += slope * kernel.part(a, b, f);
        }
      }
      double own = (alpha[i] * alpha[i] - precision[i][i]) / 2;
      gradient[width] += own * kernel.signal();
      gradient[width + 1] += own * kernel.nugget();
    }
    return gradient;
  }
}
