package dev.tunelens.internal.stats.surrogate;

import java.util.Arrays;

/**
 * The points of one node of a tree, by the bins of one feature: their count and their residuals'
 * sum.
 */
final class Histogram {
  final double[] sums = new double[Long.SIZE];
  final int[] counts = new int[Long.SIZE];

  /**
   * Counts the points from {@code from} up to {@code to}. Their residuals are in the same order.
   */
  void fill(byte[] bins, int[] points, double[] residuals, int from, int to) {
    double[] sums = this.sums;
    int[] counts = this.counts;
    Arrays.fill(sums, 0);
    Arrays.fill(counts, 0);
    for (int i = from; i < to; i++) {
      int bin = bins[points[i]];
      sums[bin] += residuals[i];
      counts[bin]++;
    }
  }

  /** Becomes what is left of a node without one of its children. */
  void subtract(Histogram parent, Histogram sibling) {
    for (int bin = 0; bin < Long.SIZE; bin++) {
      sums[bin] = parent.sums[bin] - sibling.sums[bin];
      counts[bin] = parent.counts[bin] - sibling.counts[bin];
    }
  }
}
