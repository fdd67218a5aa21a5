package dev.tunelens.internal.stats;

import static dev.tunelens.internal.stats.Vectors.dot;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;

/** Least squares on a constant and some columns, by Gram-Schmidt. Redundant columns are skipped. */
public final class Regression {
  /** A column with less than this part of its length left is taken to follow from the others. */
  private static final double REDUNDANT = 1e-7;

  private final List<double[]> basis = new ArrayList<>();
  private final double[] residuals;

  public Regression(double[] values) {
    this.residuals = values.clone();
    double[] constant = new double[values.length];
    Arrays.fill(constant, 1);
    add(List.of(constant));
  }

  /** Takes these columns' part out of the values, and returns the coefficients of what was new. */
  public double[] add(List<double[]> columns) {
    DoubleStream.Builder coefficients = DoubleStream.builder();
    for (double[] column : columns) {
      double[] fresh = column.clone();
      basis.forEach(known -> remove(known, fresh));
      double length = Math.sqrt(dot(fresh, fresh));
      if (length > REDUNDANT * Math.sqrt(dot(column, column))) {
        Arrays.setAll(fresh, i -> fresh[i] / length);
        basis.add(fresh);
        coefficients.add(remove(fresh, residuals));
      }
    }
    return coefficients.build().toArray();
  }

  /**
   * Adds the columns, and tests that they explain nothing further: the smaller of the usual F and
   * one that is robust to unequal variances.
   */
  public Test test(List<double[]> columns) {
    double[] coefficients = add(columns);
    int terms = coefficients.length;
    int df = residuals.length - basis.size();
    if (terms == 0 || df < 1) {
      return new Test(0, 1, 1, false);
    }
    double usual = 0;
    double robust = 0;
    for (int k = 0; k < terms; k++) {
      double[] column = basis.get(basis.size() - terms + k);
      double spread = 0;
      for (int i = 0; i < column.length; i++) {
        spread += column[i] * column[i] * residuals[i] * residuals[i];
      }
      double explained = coefficients[k] * coefficients[k];
      usual += explained / (dot(residuals, residuals) / df);
      robust += explained / (spread * residuals.length / df);
    }
    double f = Math.min(usual, robust) / terms;
    return new Test(Double.isNaN(f) ? 0 : f, terms, df, coefficients[0] > 0);
  }

  /**
   * An F statistic.
   *
   * @param rising whether the first column's coefficient is positive
   */
  public record Test(double f, int terms, int df, boolean rising) {
    public double p() {
      return Tails.ofF(f, terms, df);
    }
  }

  private static double remove(double[] unit, double[] from) {
    double along = dot(unit, from);
    for (int i = 0; i < from.length; i++) {
      from[i] -= along * unit[i];
    }
    return along;
  }
}
