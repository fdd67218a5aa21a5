package dev.tunelens.internal.stats;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The volume that a set of points dominates up to a reference point, where less is better in every
 * coordinate.
 */
public final class Hypervolume {
  /** The reference lies this share of the points' range beyond the worst of them. */
  private static final double MARGIN = 0.1;

  private final double[] reference;
  private final List<double[]> front = new ArrayList<>();
  private double volume;

  public Hypervolume(double[] reference) {
    this.reference = reference.clone();
  }

  /** A point a little beyond the worst of these, of which there must be some. */
  public static double[] beyond(List<double[]> points) {
    return IntStream.range(0, points.get(0).length)
        .mapToDouble(
            d -> {
              DoubleSummaryStatistics range =
                  points.stream().mapToDouble(point -> point[d]).summaryStatistics();
              double width = range.getMax() - range.getMin();
              return range.getMax()
                  + MARGIN
                      * (width > 0 ? width : Math.max(Noise.ROUNDING, Math.abs(range.getMax())));
            })
        .toArray();
  }

  public double volume() {
    return volume;
  }

  /** The points that no other dominates. Of equal ones, the first. */
  public List<double[]> front() {
    return List.copyOf(front);
  }

  public void add(double[] point) {
    if (front.stream().noneMatch(other -> covers(other, point))) {
      volume += gain(point);
      front.removeIf(other -> covers(point, other));
      front.add(point);
    }
  }

  /** What the point would add: its box, less what the front covers of it. */
  public double gain(double[] point) {
    double box = 1;
    for (int d = 0; d < point.length; d++) {
      box *= Math.max(0, reference[d] - point[d]);
    }
    List<double[]> inside = new ArrayList<>();
    for (double[] other : front) {
      if (box == 0 || covers(other, point)) {
        return 0;
      }
      double[] corner = new double[point.length];
      Arrays.setAll(corner, d -> Math.min(reference[d], Math.max(point[d], other[d])));
      inside.add(corner);
    }
    return Math.max(0, box - sliced(inside, point.length - 1));
  }

  /** The volume in the coordinates up to the last, slice by slice along that one. */
  private double sliced(List<double[]> points, int last) {
    List<double[]> sorted = new ArrayList<>(points);
    sorted.sort(Comparator.comparingDouble(point -> point[last]));
    List<double[]> below = new ArrayList<>();
    double sum = 0;
    double area = 0;
    for (int i = 0; i < sorted.size(); i++) {
      double[] point = sorted.get(i);
      if (last == 1) {
        area = Math.max(area, reference[0] - point[0]);
      } else if (below.stream().noneMatch(other -> covers(other, point, last))) {
        below.add(point);
        area = sliced(below, last - 1);
      }
      sum +=
          area
              * ((i + 1 < sorted.size() ? sorted.get(i + 1)[last] : reference[last]) - point[last]);
    }
    return sum;
  }

  private static boolean covers(double[] a, double[] b) {
    return covers(a, b, a.length);
  }

  private static boolean covers(double[] a, double[] b, int coordinates) {
    for (int d = 0; d < coordinates; d++) {
      if (a[d] > b[d]) {
        return false;
      }
    }
    return true;
  }
}
