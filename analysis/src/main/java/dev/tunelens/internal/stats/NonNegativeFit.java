package dev.tunelens.internal.stats;

import static dev.tunelens.internal.stats.Vectors.dot;

import java.util.BitSet;
import org.apache.commons.math3.linear.Array2DRowRealMatrix;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.DecompositionSolver;
import org.apache.commons.math3.linear.QRDecomposition;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.RealVector;

/**
 * Non-negative least squares for a handful of terms. The optimum is the plain least-squares fit on
 * some subset of the terms, so every subset is tried. Unlike an active-set method, this settles
 * ties, which three points and four terms always leave, in favour of the earlier terms.
 */
public final class NonNegativeFit {
  /** A term with less than this share of its length left by the others repeats them. */
  private static final double DEPENDENT = 1e-9;

  private NonNegativeFit() {}

  /** The coefficients, none negative, that bring {@code rows} times them closest to {@code y}. */
  public static double[] solve(double[][] rows, double[] y) {
    int terms = rows[0].length;
    double[] lengths = new double[terms];
    double[][] columns = new Array2DRowRealMatrix(rows, false).transpose().getData();
    for (int term = 0; term < terms; term++) {
      double length = Math.max(Double.MIN_NORMAL, Math.sqrt(dot(columns[term], columns[term])));
      lengths[term] = length;
      columns[term] = Vectors.map(columns[term], value -> value / length);
    }
    double[] best = new double[terms];
    double least = dot(y, y);
    double tie = 1e-18 * least;
    for (int subset = 1; subset < 1 << terms; subset++) {
      double[] coefficients = new double[terms];
      double squares =
          Integer.bitCount(subset) > y.length
              ? Double.POSITIVE_INFINITY
              : fit(columns, y, subset, coefficients);
      if (squares < least - tie) {
        least = squares;
        best = coefficients;
      }
    }
    for (int term = 0; term < terms; term++) {
      best[term] /= lengths[term];
    }
    return best;
  }

  /**
   * Fits on a subset of the terms, given as bits.
   *
   * @return the squared error, or infinity if a term is redundant or a coefficient negative
   */
  private static double fit(double[][] columns, double[] y, int subset, double[] coefficients) {
    int[] terms = BitSet.valueOf(new long[] {subset}).stream().toArray();
    double[][] rows = new double[y.length][terms.length];
    for (int i = 0; i < y.length; i++) {
      for (int j = 0; j < terms.length; j++) {
        rows[i][j] = columns[terms[j]][i];
      }
    }
    RealMatrix design = new Array2DRowRealMatrix(rows, false);
    DecompositionSolver solver = new QRDecomposition(design, DEPENDENT).getSolver();
    if (!solver.isNonSingular()) {
      return Double.POSITIVE_INFINITY;
    }
    RealVector target = new ArrayRealVector(y, false);
    RealVector solution = solver.solve(target);
    for (int j = 0; j < terms.length; j++) {
      coefficients[terms[j]] = solution.getEntry(j);
    }
    return solution.getMinValue() < 0
        ? Double.POSITIVE_INFINITY
        : Math.pow(design.operate(solution).getDistance(target), 2);
  }
}
