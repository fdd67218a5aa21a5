package dev.tunelens.internal.stats.surrogate;

import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/** A fitted function of binned features. Bins come by feature, and then by point. */
interface Model {
  /** The mean of the values that it was fitted to. */
  double mean();

  Predictions at(byte[][] bins, int points);

  /**
   * A model at some points.
   *
   * @param changes for some features, how the values change when only those get other bins
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
  record Predictions(double[] values, Function<BitSet, Function<byte[][], double[]>> changes) {}

  /**
   * One model for each fold, trained on the others, and the same kind of model on every point.
   *
   * @param shared how many of their settings were tuned on all points, the held-out ones too
   */
  record Family(List<Model> byFold, Supplier<Model> whole, int shared) {}
}
