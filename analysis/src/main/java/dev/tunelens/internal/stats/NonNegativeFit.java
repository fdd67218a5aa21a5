package dev.tunelens.internal.stats;

import static dev.tunelens.internal.stats.Vectors.dot;

import java.util.BitSet;
import java.util.stream.Stream;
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
    double[] best = new double[terms];
    double least = dot(y, y);
    double tie = 1e-18 * least;
    for (int subset = 1; subset < 1 << terms; subset++) {
      double[] coefficients = new double[terms];
      double squares = fit(rows, y, subset, coefficients);
      if (squares < least - tie) {
        least = squares;
        best = coefficients;
      }
    }
    return best;
  }

  /**
   * Fits on a subset of the terms, given as bits.
   *
   * @return the squared error, or infinity if a term is redundant or a coefficient negative
   */
  private static double fit(double[][] rows, double[] y, int subset, double[] coefficients) {
    int[] terms = BitSet.valueOf(new long[] {subset}).stream().toArray();
    if (terms.length > y.length) {
      return Double.POSITIVE_INFINITY;
    }
    RealMatrix design = new Array2DRowRealMatrix(y.length, terms.length);
    double[] lengths = new double[terms.length];
    for (int j = 0; j < terms.length; j++) {
      int term = terms[j];
      double[] column = Stream.of(rows).mapToDouble(row -> row[term]).toArray();
      double length = Math.max(Double.MIN_NORMAL, Math.sqrt(dot(column, column)));
      lengths[j] = length;
      design.setColumn(j, Vectors.map(column, value -> value / length));
    }
    DecompositionSolver solver = new QRDecomposition(design, DEPENDENT).getSolver();
    if (!solver.isNonSingular()) {
      return Double.POSITIVE_INFINITY;
    }
    RealVector target = new ArrayRealVector(y, false);
    RealVector solution = solver.solve(target);
    for (int j = 0; j < terms.length; j++) {
      coefficients[terms[j]] = solution.getEntry(j) / lengths[j];
    }
    return solution.getMinValue() < 0
        ? Double.POSITIVE_INFINITY
        : Math.pow(design.operate(solution).getDistance(target), 2);
  }
}
