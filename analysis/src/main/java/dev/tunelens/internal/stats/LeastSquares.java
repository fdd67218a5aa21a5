package dev.tunelens.internal.stats;

import static dev.tunelens.internal.stats.Vectors.dot;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A least-squares fit on a constant and some columns, which can be extended without being changed,
 * so that rival models share their work. Columns should be of the order of 1; redundant ones are
 * skipped.
 */
public final class LeastSquares {
  /** A column with less than this length left follows from the others. */
  private static final double REDUNDANT = 1e-6;

  /** This part of the total sum of squares is rounding error, which no column can explain. */
  private static final double EXACT = 1e-14;

  private final List<double[]> basis;
  private final double[] residuals;
  private final double floor;
  private final Slopes last;

  /**
   * What the columns that were added last contribute, given all before them.
   *
   * @param directions combinations of those columns, whose estimates are independent and have the
   *     variance of one value
   * @param estimates the coefficient of each combination
   */
  public record Slopes(List<double[]> directions, List<Double> estimates) {
    /** How much the fit at these values of the columns hangs on each estimate. */
    public double[] loadings(double[] point) {
      double[] loadings = new double[directions.size()];
      Arrays.setAll(loadings, k -> dot(directions.get(k), point));
      return loadings;
    }

    /** The columns' part in the fit, at these values of them. */
    public double at(double[] point) {
      return dot(loadings(point), estimates.stream().mapToDouble(e -> e).toArray());
    }
  }

  private LeastSquares(List<double[]> basis, double[] residuals, double floor, Slopes last) {
    this.basis = basis;
    this.residuals = residuals;
    this.floor = floor;
    this.last = last;
  }

  /** The fit of a constant. */
  public static LeastSquares of(double[] values) {
    double[] constant = new double[values.length];
    Arrays.fill(constant, 1);
    return throughOrigin(values).plus(List.of(constant));
  }

  /** The fit of nothing, not even a constant. */
  static LeastSquares throughOrigin(double[] values) {
    double floor = Math.max(Double.MIN_NORMAL, EXACT * Descriptive.squares(values));
    return new LeastSquares(List.of(), values, floor, new Slopes(List.of(), List.of()));
  }

  /** The fit with these columns too. */
  public LeastSquares plus(List<double[]> columns) {
    List<double[]> wider = new ArrayList<>(basis);
    double[] left = residuals.clone();
    Slopes slopes = new Slopes(new ArrayList<>(), new ArrayList<>());
    for (int c = 0; c < columns.size(); c++) {
      double[] fresh = columns.get(c).clone();
      double[] direction = new double[columns.size()];
      direction[c] = 1;
      for (int b = 0; b < wider.size(); b++) {
        double along = dot(wider.get(b), fresh);
        subtract(fresh, along, wider.get(b));
        if (b >= basis.size()) {
          subtract(direction, along, slopes.directions.get(b - basis.size()));
        }
      }
      double length = Math.sqrt(dot(fresh, fresh));
      if (length > REDUNDANT) {
        Arrays.setAll(fresh, i -> fresh[i] / length);
        Arrays.setAll(direction, i -> direction[i] / length);
        double estimate = dot(fresh, left);
        subtract(left, estimate, fresh);
        wider.add(fresh);
        slopes.directions.add(direction);
        slopes.estimates.add(estimate);
      }
    }
    return new LeastSquares(wider, left, floor, slopes);
  }

  private static void subtract(double[] from, double times, double[] vector) {
    for (int i = 0; i < from.length; i++) {
      from[i] -= times * vector[i];
    }
  }

  /** The number of coefficients, with the constant. */
  public int rank() {
    return basis.size();
  }

  /** The residual sum of squares, which is above 0. */
  public double squares() {
    return dot(residuals, residuals) + floor;
  }

  /** Do not change them. */
  public double[] residuals() {
    return residuals;
  }

  /** What the same columns leave of other values. */
  double[] residualsOf(double[] values) {
    double[] left = values.clone();
    basis.forEach(vector -> subtract(left, dot(vector, left), vector));
    return left;
  }

  public Slopes last() {
    return last;
  }
}
