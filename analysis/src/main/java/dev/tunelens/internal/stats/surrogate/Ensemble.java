package dev.tunelens.internal.stats.surrogate;

import dev.tunelens.internal.base.Memo;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/** Boosted trees: a mean, and each tree's correction to it. */
final class Ensemble implements Model {
  private final double mean;
  private final List<Tree> trees;
  private final Supplier<LeafMasks> masks;

  Ensemble(double mean, List<Tree> trees) {
    this.mean = mean;
    this.trees = trees;
    this.masks = Memo.once(() -> new LeafMasks(mean, trees));
  }

  @Override
  public double mean() {
    return mean;
  }

  @Override
  public double[] predict(byte[][] bins, int points) {
    return masks.get().predict(bins, points);
  }

  /** Evaluates only the trees that the free features reach. */
  @Override
  public Function<byte[][], double[]> part(byte[][] bins, int points, BitSet free) {
    return new LeafMasks(0, trees.stream().filter(tree -> tree.splitsOn(free)).toList())
        .predictor(bins, points, free);
  }
}
