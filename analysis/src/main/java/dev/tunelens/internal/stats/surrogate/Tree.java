package dev.tunelens.internal.stats.surrogate;

import java.util.BitSet;

/**
 * A regression tree, stored complete and in heap order so that a walk takes no branches. A node
 * that does not split sends everything to its left.
 */
final class Tree {
  private final int depth;
  private final int[] features;
  private final long[] rightBins;
  private final double[] leaves;

  /** Takes each inner node's feature and the set of bins that go right, and the leaves' values. */
  Tree(int depth, int[] features, long[] rightBins, double[] leaves) {
    this.depth = depth;
    this.features = features;
    this.rightBins = rightBins;
    this.leaves = leaves;
  }

  /** Adds the tree's value at each point to its sum. {@code bins} is by feature, then point. */
  void addTo(double[] sums, byte[][] bins) {
    // A level at a time: one point's steps wait for each other, but those of many points overlap.
    byte[] nodes = new byte[sums.length];
    for (int level = 0; level < depth; level++) {
      descend(nodes, bins);
    }
    for (int point = 0; point < sums.length; point++) {
      sums[point] += leaves[nodes[point] - features.length];
    }
  }

  private void descend(byte[] nodes, byte[][] bins) {
    long[] right = rightBins;
    int[] feature = features;
    for (int point = 0; point < nodes.length; point++) {
      int node = nodes[point];
      nodes[point] = (byte) (2 * node + 1 + ((right[node] >>> bins[feature[node]][point]) & 1));
    }
  }

  /**
   * Receives a split: its feature, and as bit sets the bins that go right and the leaves on its
   * left.
   */
  interface SplitVisitor {
    void visit(int feature, long rightBins, long leftLeaves);
  }

  void forEachSplit(SplitVisitor visitor) {
    for (int level = 0, node = 0; level < depth; level++) {
      int span = leaves.length >> level;
      for (int first = 0; first < leaves.length; first += span, node++) {
        if (rightBins[node] != 0) {
          visitor.visit(features[node], rightBins[node], ((1L << (span / 2)) - 1) << first);
        }
      }
    }
  }

  void copyLeaves(double[] into, int at) {
    System.arraycopy(leaves, 0, into, at, leaves.length);
  }

  boolean splitsOn(BitSet some) {
    for (int node = 0; node < features.length; node++) {
      if (rightBins[node] != 0 && some.get(features[node])) {
        return true;
      }
    }
    return false;
  }
}
