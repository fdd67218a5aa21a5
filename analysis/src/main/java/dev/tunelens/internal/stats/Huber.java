package dev.tunelens.internal.stats;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;

/** Huber's robust regression, by drawing far values toward the fit and fitting again. */
public final class Huber {
  /** Residuals count up to this many deviations, which is the usual choice. */
  private static final double BEND = 1.5;

  /** Normal noise gives one residual in 16,000 beyond this many deviations. */
  private static final double FAR = 4;

  private static final double MEDIAN_OF_NORMAL = 0.6745;
  private static final int ROUNDS = 30;

  /** A round that moves nothing by more than this many deviations is the last. */
  private static final double SETTLED = 1e-4;

  private final double[] residuals;
  private final double deviation;

  private Huber(double[] residuals, double deviation) {
    this.residuals = residuals;
    this.deviation = deviation;
  }

  /** Fits the values on the columns of a model. */
  public static Huber of(double[] values, LeastSquares model) {
    int n = values.length;
    double[] drawn = values.clone();
    double[] residuals = new double[n];
    double deviation = 0;
    for (int round = 0; round < ROUNDS; round++) {
      double[] left = model.residualsOf(drawn);
      Arrays.setAll(residuals, i -> values[i] - drawn[i] + left[i]);
      double before = deviation;
      deviation =
          Descriptive.median(Vectors.map(residuals, Math::abs))
              / MEDIAN_OF_NORMAL
              * Math.sqrt((double) n / (n - model.rank()));
      double reach = BEND * deviation;
      double moved = Math.abs(deviation - before);
      for (int i = 0; i < n; i++) {
        double next = values[i] - residuals[i] + Math.max(-reach, Math.min(reach, residuals[i]));
        moved = Math.max(moved, Math.abs(next - drawn[i]));
        drawn[i] = next;
      }
      if (moved <= SETTLED * deviation) {
        break;
      }
    }
    return new Huber(residuals, deviation);
  }

  /** The values less the columns' part, fitted to differences between the values of each cell. */
  public static double[] withinCells(double[] values, List<int[]> cells, List<double[]> columns) {
    List<int[]> pairs = new ArrayList<>();
    for (int[] cell : cells) {
      for (int i = 0; i < (cell.length > 2 ? cell.length : cell.length - 1); i++) {
        pairs.add(new int[] {cell[i], cell[(i + 1) % cell.length]});
      }
    }
    UnaryOperator<double[]> differences =
        column -> pairs.stream().mapToDouble(pair -> column[pair[0]] - column[pair[1]]).toArray();
    double[] gaps = differences.apply(values);
    List<double[]> causes = columns.stream().map(differences).toList();
    LeastSquares model = LeastSquares.throughOrigin(gaps).plus(causes);
    if (model.rank() == 0 || 2 * model.rank() > gaps.length) {
      return values;
    }
    Huber fit = of(gaps, model);
    Arrays.setAll(gaps, i -> gaps[i] - fit.residuals[i]);
    LeastSquares.Slopes slopes = LeastSquares.throughOrigin(gaps).plus(causes).last();
    double[] left = new double[values.length];
    double[] point = new double[columns.size()];
    for (int i = 0; i < left.length; i++) {
      for (int k = 0; k < point.length; k++) {
        point[k] = columns.get(k)[i];
      }
      left[i] = values[i] - slopes.at(point);
    }
    return left;
  }

  public double residual(int i) {
    return residuals[i];
  }

  /** Whether a residual, or a difference of two, is too large for noise. */
  public boolean isFar(double residual) {
    return Math.abs(residual) > FAR * deviation;
  }
}
