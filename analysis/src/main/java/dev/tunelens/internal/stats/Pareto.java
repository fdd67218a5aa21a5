package dev.tunelens.internal.stats;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The points that no other point beats. */
public final class Pareto {
  private Pareto() {}

  /** Whether each point is on the front, where more is better in every coordinate. */
  public static boolean[] front(List<double[]> points) {
    boolean[] onFront = new boolean[points.size()];
    List<double[]> front = new ArrayList<>();
    // In descending lexical order a point can be beaten only by one before it.
    List<Integer> order =
        IntStream.range(0, onFront.length)
            .boxed()
            .sorted((a, b) -> Arrays.compare(points.get(b), points.get(a)))
            .toList();
    for (int i : order) {
      double[] point = points.get(i);
      onFront[i] = front.stream().noneMatch(other -> beats(other, point));
      if (onFront[i]) {
        front.add(point);
      }
    }
    return onFront;
  }

  private static boolean beats(double[] a, double[] b) {
    boolean better = false;
    for (int i = 0; i < a.length; i++) {
      double rounding = Noise.ROUNDING * Math.abs(b[i]);
      if (a[i] < b[i] - rounding) {
        return false;
      }
      better |= a[i] > b[i] + rounding;
    }
    return better;
  }
}
