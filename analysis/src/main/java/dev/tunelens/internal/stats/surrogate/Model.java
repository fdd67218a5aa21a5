package dev.tunelens.internal.stats.surrogate;

import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/** A fitted function of binned features. Bins come by feature, and then by point. */
interface Model {
  /** The mean of the values that it was fitted to. */
  double mean();

  double[] predict(byte[][] bins, int points);

  /**
   * For many bins that differ from these only in the free features: predictions, less a constant.
   */
  Function<byte[][], double[]> part(byte[][] bins, int points, BitSet free);

  /**
   * One model for each fold, trained on the others, and the same kind of model on every point.
   *
   * @param shared how many of their settings were tuned on all points, the held-out ones too
   */
  record Family(List<Model> byFold, Supplier<Model> whole, int shared) {}
}
