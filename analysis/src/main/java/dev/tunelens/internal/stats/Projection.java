package dev.tunelens.internal.stats;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.linear.SingularValueDecomposition;

/** Least squares on a mean for each group and on further columns, which may be collinear. */
public final class Projection {
  /** A direction with less than this share of the columns' variation is rounding error. */
  private static final double NEGLIGIBLE = 1e-10;

  private final int[] group;
  private final int[] sizes;

  /** Orthonormal, and orthogonal to the groups. */
  private final List<double[]> basis;

  private Projection(int[] group, int[] sizes, List<double[]> basis) {
    this.group = group;
    this.sizes = sizes;
    this.basis = basis;
  }

  /** Takes each observation's group, from 0 and with none left empty. */
  public static Projection onGroups(int[] group) {
    int[] sizes = new int[IntStream.of(group).max().orElse(-1) + 1];
    IntStream.of(group).forEach(own -> sizes[own]++);
    return new Projection(group, sizes, List.of());
  }

  /** With one mean for all of so many observations. */
  public static Projection onMean(int size) {
    return onGroups(new int[size]);
  }

  public Projection plus(List<double[]> columns) {
    return new Projection(
        group, sizes, Stream.concat(basis.stream(), axes(columns).stream()).toList());
  }

  /** Whether the fit leaves nothing of a column. */
  public boolean spans(double[] column) {
    return squares(column) <= NEGLIGIBLE * Vectors.dot(column, column);
  }

  /** An orthonormal basis of what these columns add to the fit. */
  List<double[]> axes(List<double[]> columns) {
    List<double[]> fresh = new ArrayList<>();
    for (double[] column : columns) {
      double[] rest = residuals(column);
      double squares = Vectors.dot(rest, rest);
      if (squares > NEGLIGIBLE * Vectors.dot(column, column)) {
        fresh.add(Vectors.map(rest, value -> value / Math.sqrt(squares)));
      }
    }
    if (fresh.size() < 2) {
      return fresh;
    }
    SingularValueDecomposition parts = new SingularValueDecomposition(Vectors.gram(fresh));
    double[] sizes = parts.getSingularValues();
    return IntStream.range(0, sizes.length)
        .filter(k -> sizes[k] > NEGLIGIBLE * sizes.length)
        .mapToObj(
            k ->
                Vectors.combine(
                    fresh,
                    parts.getU().getColumnVector(k).mapDivide(Math.sqrt(sizes[k])).toArray()))
        .toList();
  }

  /** The degrees of freedom that the fit leaves. */
  public int df() {
    return group.length - sizes.length - basis.size();
  }

  public double[] residuals(double[] values) {
    double[] sums = new double[sizes.length];
    for (int i = 0; i < values.length; i++) {
      sums[group[i]] += values[i];
    }
    double[] rest = new double[values.length];
    for (int i = 0; i < rest.length; i++) {
      rest[i] = values[i] - sums[group[i]] / sizes[group[i]];
    }
    for (double[] axis : basis) {
      Vectors.add(rest, -Vectors.dot(axis, rest), axis);
    }
    return rest;
  }

  /** The sum of the squared residuals. */
  public double squares(double[] values) {
    double[] rest = residuals(values);
    return Vectors.dot(rest, rest);
  }

  /** The share of each observation's variance that stays in its residual: one less its leverage. */
  double[] freedom() {
    double[] free = Vectors.gather(group, own -> 1 - 1.0 / sizes[own]);
    basis.forEach(axis -> Arrays.setAll(free, i -> free[i] - axis[i] * axis[i]));
    return free;
  }
}
