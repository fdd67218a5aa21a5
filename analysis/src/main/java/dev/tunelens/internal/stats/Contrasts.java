package dev.tunelens.internal.stats;

import java.util.ArrayList;
import java.util.List;
import org.apache.commons.math3.linear.Array2DRowRealMatrix;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.CholeskyDecomposition;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.RealVector;

/** Tests and intervals for the differences among estimated means. */
public final class Contrasts {
  private final double[] means;
  private final double[][] covariance;
  private final int df;

  /** Takes the means, their covariance, and the degrees of freedom behind that. */
  public Contrasts(double[] means, double[][] covariance, int df) {
    this.means = means;
    this.covariance = covariance;
    this.df = df;
  }

  /** The F test that all means are equal. */
  public double pEqual() {
    double[][] contrasts = new double[means.length - 1][means.length];
    for (int i = 1; i < means.length; i++) {
      contrasts[i - 1][0] = -1;
      contrasts[i - 1][i] = 1;
    }
    return pZero(contrasts);
  }

  /** The F test that means laid out as a table with this many columns are row + column. */
  public double pAdditive(int columns) {
    List<double[]> contrasts = new ArrayList<>();
    for (int i = columns; i < means.length; i++) {
      if (i % columns != 0) {
        double[] contrast = new double[means.length];
        contrast[0] = 1;
        contrast[i] = 1;
        contrast[i % columns] = -1;
        contrast[i - i % columns] = -1;
        contrasts.add(contrast);
      }
    }
    return pZero(contrasts.toArray(double[][]::new));
  }

  /** Wald's test that these independent contrasts are all zero. */
  private double pZero(double[][] rows) {
    RealMatrix contrasts = new Array2DRowRealMatrix(rows, false);
    RealVector values = new ArrayRealVector(contrasts.operate(means), false);
    RealMatrix spread =
        contrasts
            .multiply(new Array2DRowRealMatrix(covariance, false))
            .multiply(contrasts.transpose());
    RealMatrix symmetric = spread.add(spread.transpose()).scalarMultiply(0.5);
    double wald =
        values.dotProduct(new CholeskyDecomposition(symmetric, 1e-9, 0).getSolver().solve(values));
    return PValues.ofF(wald / rows.length, rows.length, df);
  }

  /**
   * Bounds on the largest true mean less the smallest, from Tukey-Kramer intervals that hold for
   * all pairs at once. The lower bound reaches 0 when no pair can be told apart.
   */
  public Interval range(double confidence) {
    double critical = StudentizedRange.quantile(confidence, means.length, df) / Math.sqrt(2);
    double low = 0;
    double high = 0;
    for (int i = 0; i < means.length; i++) {
      for (int j = 0; j < i; j++) {
        double variance = covariance[i][i] + covariance[j][j] - 2 * covariance[i][j];
        double margin = critical * Math.sqrt(Math.max(0, variance));
        low = Math.max(low, Math.abs(means[i] - means[j]) - margin);
        high = Math.max(high, Math.abs(means[i] - means[j]) + margin);
      }
    }
    return new Interval(low, high);
  }

  /** Half the width of one mean's own interval. */
  public double margin(int i, double confidence) {
    return StudentizedRange.quantile(confidence, 2, df) * Math.sqrt(covariance[i][i] / 2);
  }
}
