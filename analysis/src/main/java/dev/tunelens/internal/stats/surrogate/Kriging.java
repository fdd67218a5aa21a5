package dev.tunelens.internal.stats.surrogate;

import dev.tunelens.internal.base.Parallel;
import dev.tunelens.internal.stats.AddedTerms;
import dev.tunelens.internal.stats.Descriptive;
import dev.tunelens.internal.stats.Projection;
import dev.tunelens.internal.stats.Vectors;
import dev.tunelens.internal.stats.optimizer.GaussianProcess;
import dev.tunelens.internal.stats.optimizer.Kernel;
import dev.tunelens.internal.stats.optimizer.KernelFit;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The mean of a Gaussian process over binned features. A number has the position of its bin, and a
 * text, or "unset", is a category. One feature can have both.
 */
final class Kriging implements Model {
  /** The kernel is fitted to so many points, as each step of that costs their cube. */
  private static final int MOST_TUNED = 128;

  /** Shares need the length scales less exactly than suggestions do. */
  private static final int ITERATIONS = 15;

  private final Kernel kernel;
  private final double mean;
  private final double level;
  private final double[] weights;

  /** By feature and bin, its part of the squared distance to each training point. */
  private final double[][][] parts;

  static Model.Family fit(Domain domain, double[] target, Folds folds) {
    Encoding encoding = new Encoding(domain);
    int[] all = IntStream.range(0, target.length).toArray();
    double mean = Descriptive.mean(target);
    double deviation = Math.max(Double.MIN_NORMAL, Math.sqrt(Descriptive.variance(target)));
    int[] some = folds.first(MOST_TUNED);
    Kernel kernel =
        KernelFit.of(
                encoding.positions,
                encoding.points(some),
                Vectors.gather(some, point -> (target[point] - mean) / deviation),
                new double[some.length],
                axis ->
                    new AddedTerms(
                                target,
                                Projection.onMean(all.length),
                                domain.terms(encoding.owners[axis]))
                            .p(List.of())
                        < 0.05,
                ITERATIONS)
            .kernel();
    return new Model.Family(
        Parallel.map(
            IntStream.range(0, folds.count()).boxed().toList(),
            k -> new Kriging(encoding, kernel, target, folds.others(k))),
        () -> new Kriging(encoding, kernel, target, all),
        domain.width());
  }

  /** The kernel's coordinates: the positions of the features that have numbers, then categories. */
  private static final class Encoding {
    final Domain domain;
    final int positions;
    final int[] owners;

    Encoding(Domain domain) {
      this.domain = domain;
      int[] all = IntStream.range(0, domain.width()).toArray();
      int[] numeric = Vectors.filter(all, f -> domain.feature(f).ordered() > 1);
      this.positions = numeric.length;
      this.owners =
          IntStream.concat(
                  IntStream.of(numeric),
                  IntStream.of(all)
                      .filter(f -> domain.feature(f).count() > domain.feature(f).ordered()))
              .toArray();
    }

    double coordinate(int axis, int bin) {
      int ordered = domain.feature(owners[axis]).ordered();
      if (axis < positions) {
        return bin < ordered ? bin / (ordered - 1.0) : 0.5;
      }
      return bin < ordered ? -1 : bin;
    }

    double[][] points(int[] some) {
      double[][] points = new double[some.length][owners.length];
      for (int i = 0; i < some.length; i++) {
        int point = some[i];
        Arrays.setAll(
            points[i], axis -> coordinate(axis, domain.feature(owners[axis]).bins()[point]));
      }
      return points;
    }
  }

  private Kriging(Encoding encoding, Kernel kernel, double[] target, int[] training) {
    double[][] points = encoding.points(training);
    double centre = Descriptive.mean(Vectors.pick(target, training));
    // The mean is linear in the values, so they need not be in the kernel's unit.
    GaussianProcess process =
        new GaussianProcess(
            kernel,
            points,
            Vectors.gather(training, p -> target[p] - centre),
            new double[training.length]);
    this.kernel = kernel;
    this.mean = centre;
    this.level = centre + process.level();
    this.weights = process.weights();
    this.parts = new double[encoding.domain.width()][][];
    Arrays.setAll(parts, f -> new double[encoding.domain.feature(f).count()][training.length]);
    double[] at = new double[encoding.owners.length];
    for (int axis = 0; axis < at.length; axis++) {
      double[][] own = parts[encoding.owners[axis]];
      for (int bin = 0; bin < own.length; bin++) {
        at[axis] = encoding.coordinate(axis, bin);
        for (int i = 0; i < points.length; i++) {
          own[bin][i] += kernel.part(at, points[i], axis);
        }
      }
    }
  }

  @Override
  public double mean() {
    return mean;
  }

  @Override
  public Predictions at(byte[][] bins, int points) {
    double[][] squares = new double[points][weights.length];
    double[] values = new double[points];
    for (int point = 0; point < points; point++) {
      for (int f = 0; f < parts.length; f++) {
        Vectors.add(squares[point], 1, parts[f][bins[f][point]]);
      }
      values[point] = value(squares[point]);
    }
    return new Predictions(
        values,
        free ->
            changed ->
                IntStream.range(0, points)
                    .mapToDouble(
                        point -> {
                          double[] moved = squares[point].clone();
                          boolean same = true;
                          for (int f = free.nextSetBit(0); f >= 0; f = free.nextSetBit(f + 1)) {
                            same &= changed[f][point] == bins[f][point];
                            Vectors.add(moved, -1, parts[f][bins[f][point]]);
                            Vectors.add(moved, 1, parts[f][changed[f][point]]);
                          }
                          return same ? 0 : value(moved) - values[point];
                        })
                    .toArray());
  }

  private double value(double[] squares) {
    double sum = level;
    for (int i = 0; i < squares.length; i++) {
      sum += weights[i] * kernel.covarianceAt(Math.sqrt(Math.abs(squares[i])));
    }
    return sum;
  }
}
