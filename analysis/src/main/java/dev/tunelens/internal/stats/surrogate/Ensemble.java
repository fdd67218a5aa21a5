package dev.tunelens.internal.stats.surrogate;

import dev.tunelens.internal.base.Memo;
import dev.tunelens.internal.stats.Vectors;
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
  public Predictions at(byte[][] bins, int points) {
    return new Predictions(masks.get().predict(bins, points), free -> changes(bins, points, free));
  }

  /** Evaluates only the trees that the free features reach. */
  private Function<byte[][], double[]> changes(byte[][] bins, int points, BitSet free) {
    Function<byte[][], double[]> part =
        new LeafMasks(0, trees.stream().filter(tree -> tree.splitsOn(free)).toList())
            .predictor(bins, points, free);
    double[] before = part.apply(bins);
    return changed -> {
      double[] change = part.apply(changed);
      Vectors.add(change, -1, before);
      return change;
    };
  }
}
