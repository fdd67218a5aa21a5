package dev.tunelens.internal.stats;

import java.util.List;
import org.apache.commons.math3.linear.Array2DRowRealMatrix;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.DiagonalMatrix;
import org.apache.commons.math3.linear.LUDecomposition;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.RealVector;

/**
 * Wald's test that some columns add nothing to a least-squares fit. Each coefficient has the larger
 * of its usual variance and one that is robust to unequal noise (White, 1980).
 */
public final class AddedTerms {
  private final List<double[]> axes;
  private final double[] coefficients;
  private final double[] variances;
  private final int df;

  public AddedTerms(double[] values, Projection known, List<double[]> columns) {
    double[] rest = known.residuals(values);
    this.axes = known.axes(columns);
    this.df = known.df() - axes.size();
    this.coefficients = along(rest);
    for (int k = 0; k < coefficients.length; k++) {
      Vectors.add(rest, -coefficients[k], axes.get(k));
    }
    double[] squares = Vectors.map(rest, value -> value * value);
    // Without a floor, an exact fit would turn rounding error into effects.
    double usual =
        Math.max(
            Vectors.dot(rest, rest),
            Math.pow(Noise.ROUNDING, 2) * Vectors.dot(values, values) + Double.MIN_NORMAL);
    this.variances =
        axes.stream()
            .mapToDouble(
                axis ->
                    Math.max(
                            usual,
                            rest.length
                                * Vectors.dot(Vectors.map(axis, value -> value * value), squares))
                        / df)
            .toArray();
  }

  private double[] along(double[] values) {
    return axes.stream().mapToDouble(axis -> Vectors.dot(axis, values)).toArray();
  }

  /** The t statistic of a single column; 0 if it adds nothing. */
  public double t() {
    return axes.isEmpty() || df < 1 ? 0 : coefficients[0] / Math.sqrt(variances[0]);
  }

  /** What the columns add at each observation. */
  public double[] fitted(int size) {
    return axes.isEmpty() ? new double[size] : Vectors.combine(axes, coefficients);
  }

  public int df() {
    return df;
  }

  /**
   * The p-value.
   *
   * @param shared further errors of the values: how far one deviation of each moves them
   */
  public double p(List<double[]> shared) {
    if (axes.isEmpty() || df < 1) {
      return 1;
    }
    RealMatrix covariance =
        new Array2DRowRealMatrix(new DiagonalMatrix(variances).getData(), false);
    for (double[] error : shared) {
      RealVector moves = new ArrayRealVector(along(error), false);
      covariance = covariance.add(moves.outerProduct(moves));
    }
    RealVector found = new ArrayRealVector(coefficients);
    double wald = found.dotProduct(new LUDecomposition(covariance, 0).getSolver().solve(found));
    return PValues.ofF(wald / axes.size(), axes.size(), df);
  }
}
