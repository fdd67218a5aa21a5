package dev.tunelens.internal.surrogate;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** Boosted trees: a mean, and each tree's correction to it. */
record Ensemble(double mean, List<Tree> trees) {
  /** The prediction at each of so many points. */
  double[] predict(byte[][] bins, int points) {
    double[] sums = new double[points];
    Arrays.fill(sums, mean);
    trees.forEach(tree -> tree.addTo(sums, bins));
    return sums;
  }

  /** The part that depends on any of these features. */
  Ensemble on(BitSet features) {
    return new Ensemble(0, trees.stream().filter(tree -> tree.splitsOn(features)).toList());
  }
}
