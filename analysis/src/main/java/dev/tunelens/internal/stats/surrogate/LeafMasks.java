package dev.tunelens.internal.stats.surrogate;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Trees laid out to be evaluated many times (QuickScorer; Lucchese et al., 2015).
 *
 * <p>A node that sends a point right rules out the leaves on its left, and the point's leaf is the
 * first that no node rules out. So one OR for each feature serves all nodes of four trees at once.
 */
final class LeafMasks {
  /** The leaves of the deepest tree that fits. */
  private static final int LEAVES = 16;

  private static final int TREES_PER_WORD = Long.SIZE / LEAVES;

  private final double mean;
  private final int words;
  private final int[] features;

  /** By position in {@link #features}; then each bin's words in turn. */
  private final long[][] ruledOut;

  private final double[] values;

  LeafMasks(double mean, List<Tree> trees) {
    this.mean = mean;
    this.words = (trees.size() + TREES_PER_WORD - 1) / TREES_PER_WORD;
    this.values = new double[words * Long.SIZE];
    Map<Integer, long[]> byFeature = new TreeMap<>();
    for (int t = 0; t < trees.size(); t++) {
      Tree tree = trees.get(t);
      int word = t / TREES_PER_WORD;
      int shift = t % TREES_PER_WORD * LEAVES;
      tree.copyLeaves(values, t * LEAVES);
      tree.forEachSplit(
          (feature, rightBins, leftLeaves) -> {
            long[] table = byFeature.computeIfAbsent(feature, f -> new long[Long.SIZE * words]);
            for (long bins = rightBins; bins != 0; bins &= bins - 1) {
              table[Long.numberOfTrailingZeros(bins) * words + word] |= leftLeaves << shift;
            }
          });
    }
    this.features = byFeature.keySet().stream().mapToInt(f -> f).toArray();
    this.ruledOut = byFeature.values().toArray(long[][]::new);
  }

  /** The prediction at each of so many points. {@code bins} is by feature, then point. */
  double[] predict(byte[][] bins, int points) {
    double[] sums = new double[points];
    int[] all = positions(f -> true);
    long[] out = new long[words];
    for (int point = 0; point < points; point++) {
      Arrays.fill(out, 0);
      ruleOut(out, all, bins, point);
      sums[point] = mean + sum(out);
    }
    return sums;
  }

  /** As {@link #predict}, for many bins that differ from these only in the free features. */
  Function<byte[][], double[]> predictor(byte[][] bins, int points, BitSet free) {
    int[] held = positions(f -> !free.get(f));
    int[] changing = positions(free::get);
    long[][] always = new long[points][];
    for (int point = 0; point < points; point++) {
      always[point] = new long[words];
      ruleOut(always[point], held, bins, point);
    }
    return changed -> {
      double[] sums = new double[points];
      long[] out = new long[words];
      for (int point = 0; point < points; point++) {
        System.arraycopy(always[point], 0, out, 0, words);
        ruleOut(out, changing, changed, point);
        sums[point] = mean + sum(out);
      }
      return sums;
    };
  }

  private int[] positions(IntPredicate wanted) {
    return IntStream.range(0, features.length).filter(i -> wanted.test(features[i])).toArray();
  }

  private void ruleOut(long[] out, int[] positions, byte[][] bins, int point) {
    for (int i : positions) {
      merge(out, ruledOut[i], bins[features[i]][point] * words);
    }
  }

  private static void merge(long[] into, long[] more, int from) {
    for (int word = 0; word < into.length; word++) {
      into[word] |= more[from + word];
    }
  }

  /** No node rules out a tree's last leaf, so each search ends within its tree. */
  private double sum(long[] out) {
    double sum = 0;
    for (int word = 0; word < out.length; word++) {
      long open = ~out[word];
      int at = word * Long.SIZE;
      sum +=
          (values[at + Long.numberOfTrailingZeros(open)]
                  + values[at + LEAVES + Long.numberOfTrailingZeros(open >>> LEAVES)])
              + (values[at + 2 * LEAVES + Long.numberOfTrailingZeros(open >>> (2 * LEAVES))]
                  + values[at + 3 * LEAVES + Long.numberOfTrailingZeros(open >>> (3 * LEAVES))]);
    }
    return sum;
  }
}
