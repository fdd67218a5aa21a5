package dev.tunelens.internal.stats.surrogate;

import java.util.Arrays;
import java.util.BitSet;
import java.util.function.Function;

/** A model's values at some points, and how they change when a few features get other donors. */
public final class Probe {
  private final Domain domain;

  private final int[][] donors;
  private final byte[][] bins;
  private final Model.Predictions predictions;

  Probe(Domain domain, Model model, int[][] donors) {
    this.domain = domain;

    this.donors = donors;
    this.bins = new byte[domain.width()][];
    Arrays.setAll(bins, f -> domain.bins(donors, f));
    this.predictions = model.at(bins, donors[0].length);
  }

  /** The predictions. Do not change them. */
  public double[] values() {
    return predictions.values();
  }

  /** Prepares to change these features. */
  public Swap swap(int... features) {
    return new Swap(features);
  }

  /** The model with all other features held. */
  public final class Swap {
    private final int[] features;
    private final BitSet reach;
    private final Function<byte[][], double[]> part;

    private Swap(int[] features) {
      this.features = features;
      this.reach = domain.reach(features);
      this.part = predictions.changes().apply(reach);
    }

    /** The change at each point when the features take these donors, one array for each. */
    public double[] change(int[]... others) {
      int[][] mixed = donors.clone();
      for (int i = 0; i < features.length; i++) {
        mixed[features[i]] = others[i];
      }
      byte[][] changed = bins.clone();
      reach.stream().forEach(f -> changed[f] = domain.bins(mixed, f));
      return part.apply(changed);
    }
  }
}
