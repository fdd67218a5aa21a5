package dev.tunelens.internal.stats.surrogate;

/** Finds the split of a node that reduces its squared error most, from histograms over bins. */
final class SplitSearch {
  /** Shrinks the values of small leaves, as if each also held this many points at 0. */
  static final double RIDGE = 1;

  private double[] sums = {};
  private int[] counts = {};
  private final int leastLeaf;

  private double total;
  private int size;
  private double unsplit;
  private double bestGain;
  private long bestBins;

  SplitSearch(int leastLeaf) {
    this.leastLeaf = leastLeaf;
  }

  /** The reduction that the last search found; 0 if no split is allowed. */
  double gain() {
    return bestGain;
  }

  /** The bins that the last search sends right. */
  long rightBins() {
    return bestBins;
  }

  /** Searches one feature in a node of so many points, whose residuals have this sum. */
  void search(Feature feature, Histogram histogram, int size, double total) {
    this.sums = histogram.sums;
    this.counts = histogram.counts;
    this.total = total;
    this.size = size;
    unsplit = total * total / (size + RIDGE);
    bestGain = 0;
    bestBins = 0;
    thresholds(feature.ordered(), 0, 0, 0);
    if (feature.count() > feature.ordered()) {
      categories(feature);
    }
  }

  /** Tries each cut among the ordered bins, with some other bins going along with the low side. */
  private void thresholds(int ordered, long along, double alongSum, int alongCount) {
    double sum = alongSum;
    int count = alongCount;
    int last = -1;
    for (int bin = 0; bin < ordered; bin++) {
      if (counts[bin] > 0) {
        if (last >= 0 && improves(sum, count)) {
          // Cut midway across the bins that this node has no point in.
          bestBins = along | ((1L << ((last + bin + 1) / 2)) - 1);
        }
        sum += sums[bin];
        count += counts[bin];
        last = bin;
      }
    }
  }

  /** The best split of categories is a cut in the order of their means (Fisher, 1958). */
  private void categories(Feature feature) {
    int[] order = new int[feature.count()];
    int present = 0;
    for (int bin = feature.ordered(); bin < feature.count(); bin++) {
      if (counts[bin] > 0) {
        int at = present++;
        for (; at > 0 && mean(order[at - 1]) > mean(bin); at--) {
          order[at] = order[at - 1];
        }
        order[at] = bin;
      }
    }
    long chosen = 0;
    double sum = 0;
    int count = 0;
    for (int i = 0; i < present; i++) {
      chosen |= 1L << order[i];
      sum += sums[order[i]];
      count += counts[order[i]];
      if (improves(sum, count)) {
        bestBins = chosen;
      }
      if (improves(sums[order[i]], counts[order[i]])) {
        bestBins = 1L << order[i];
      }
    }
    thresholds(feature.ordered(), chosen, sum, count);
  }

  private double mean(int bin) {
    return sums[bin] / (counts[bin] + RIDGE);
  }

  /** Whether splitting off these points gains the most so far. If so, the gain is kept. */
  private boolean improves(double sum, int count) {
    if (count < leastLeaf || size - count < leastLeaf) {
      return false;
    }
    double rest = total - sum;
    double gain = sum * sum / (count + RIDGE) + rest * rest / (size - count + RIDGE) - unsplit;
    if (gain > bestGain) {
      bestGain = gain;
      return true;
    }
    return false;
  }
}
