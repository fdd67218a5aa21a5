package dev.tunelens.internal.stats;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.DoubleStream;

/**
 * Finds the few values that a linear model cannot explain, by the generalized extreme Studentized
 * deviate test (Rosner, 1983): the farthest are set aside one by one, and the last that is too far
 * decides how many are outliers. So several cannot hide each other.
 */
public final class Outliers {
  /** More than this part of the values are the noise itself. */
  private static final double MOST_SHARE = 0.15;

  /** Each takes a pass over the values. */
  private static final int MOST = 50;

  /** The chance that normal noise gives any outlier. */
  private static final double LEVEL = 0.01;

  /** Real noise has longer tails than normal noise, so nothing nearer counts, in deviations. */
  private static final double NEAREST = 6;

  /** However well the others agree, an outlier is off by this fraction. */
  public static final double LEAST_GAP = 0.15;

  private Outliers() {}

  /**
   * The indexes of the outliers. Of two that only disagree with each other, the one farther from
   * the median of all is meant.
   *
   * @param step the step to which the values are known
   */
  public static BitSet among(double[] values, Projection model, boolean logarithmic, double step) {
    double[] residuals = model.residuals(values);
    double[] free = model.freedom();
    double median = Descriptive.median(values);
    int testable = (int) DoubleStream.of(free).filter(share -> share > Noise.ROUNDING).count();
    int most = Math.min(Math.min(MOST, model.df() - 1), Math.max(1, (int) (MOST_SHARE * testable)));
    List<double[]> removed = new ArrayList<>();
    BitSet suspects = new BitSet();
    BitSet found = new BitSet();
    while (removed.size() < most) {
      int worst = -1;
      double largest = 0;
      for (int i = 0; i < values.length; i++) {
        double squared = free[i] > Noise.ROUNDING ? residuals[i] * residuals[i] / free[i] : 0;
        boolean tied = worst >= 0 && Math.abs(squared - largest) <= Noise.ROUNDING * largest;
        if (tied
            ? Math.abs(values[i] - median) > Math.abs(values[worst] - median)
            : squared > largest) {
          worst = i;
          largest = squared;
        }
      }
      double gap = worst < 0 ? 0 : residuals[worst] / free[worst];
      if (worst < 0
          || Math.abs(logarithmic ? Math.expm1(gap) : gap / (values[worst] - gap)) < LEAST_GAP) {
        break;
      }
      // Setting a value aside is fitting it a coefficient of its own.
      double[] own = new double[values.length];
      own[worst] = 1 / Math.sqrt(free[worst]);
      double[] axis = model.residuals(own);
      removed.forEach(earlier -> Vectors.add(axis, -Vectors.dot(earlier, axis), earlier));
      Vectors.add(residuals, -Vectors.dot(axis, residuals), axis);
      Arrays.setAll(free, i -> free[i] - axis[i] * axis[i]);
      removed.add(axis);
      suspects.set(worst);
      int df = model.df() - removed.size();
      double f = largest / Math.max(Vectors.dot(residuals, residuals) / df, step * step);
      if (f > NEAREST * NEAREST && PValues.ofF(f, 1, df) < LEVEL / testable) {
        found.or(suspects);
      }
    }
    return found;
  }
}
