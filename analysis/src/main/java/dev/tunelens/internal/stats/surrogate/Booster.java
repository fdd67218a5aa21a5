package dev.tunelens.internal.stats.surrogate;

import dev.tunelens.internal.stats.Descriptive;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Stochastic gradient boosting under squared error (Friedman, 2002), a few trees at a time. */
final class Booster {
  private static final double RATE = 0.1;
  private static final double SUBSAMPLE = 0.7;
  private static final int MOST_POINTS_PER_TREE = 2500;

  /**
   * Of more features than this, a tree tries about this many at random, plus those that proved
   * useful.
   */
  private static final int MOST_FEATURES_PER_TREE = 48;

  /**
   * A feature's splits count in part until it has explained this many residual variances. That
   * keeps features without effect out of the model, where they would take variance shares.
   */
  private static final double PROOF = 30;

  private static final double UNPROVEN_WEIGHT = 0.25;

  /** Fewer points than this are counted sooner than two histograms are subtracted. */
  private static final int FEWEST_SUBTRACTED = 150;

  private final Domain domain;
  private final byte[][] bins;
  private final double[] target;
  private final int[] training;
  private final int depth;
  private final SplittableRandom random;
  private final SplitSearch search;
  private final double mean;
  private final double[] fitted;

  /** In the order of {@link #training}. */
  private final double[] residuals;

  /** By inner node, and then by place in {@link #candidates}. */
  private final Histogram[][] histograms;

  private final double[] explained;
  private final List<Tree> trees = new ArrayList<>();

  private int[] features = {};
  private long[] rightBins = {};
  private double[] leaves = {};
  private int[] candidates = {};
  private double variance;

  Booster(Domain domain, double[] target, int[] training, int depth, long seed) {
    this.domain = domain;
    this.bins = domain.measured();
    this.target = target;
    this.training = training.clone();
    this.depth = depth;
    this.random = new SplittableRandom(seed);
    this.search = new SplitSearch(Math.max(2, Math.min(5, training.length / 25)));
    this.mean = Descriptive.mean(IntStream.of(training).mapToDouble(p -> target[p]).toArray());
    this.fitted = new double[target.length];
    this.residuals = new double[training.length];
    this.histograms = new Histogram[(1 << depth) - 1][0];
    this.explained = new double[domain.width()];
    Arrays.fill(fitted, mean);
  }

  /** Adds a tree. */
  void grow() {
    int size = Math.min(MOST_POINTS_PER_TREE, (int) Math.ceil(SUBSAMPLE * training.length));
    double squares = 0;
    for (int i = 0; i < size; i++) {
      swap(i, i + random.nextInt(training.length - i));
      int point = training[i];
      residuals[i] = target[point] - fitted[point];
      squares += residuals[i] * residuals[i];
    }
    variance = squares / size;
    features = new int[(1 << depth) - 1];
    rightBins = new long[features.length];
    leaves = new double[features.length + 1];
    candidates = candidates();
    if (histograms[0].length < candidates.length) {
      Arrays.setAll(
          histograms,
          node ->
              Stream.generate(Histogram::new).limit(candidates.length).toArray(Histogram[]::new));
    }
    count(0, 0, size);
    split(0, 0, size);
    Tree tree = new Tree(depth, features, rightBins, leaves);
    tree.addTo(fitted, bins);
    trees.add(tree);
  }

  private int[] candidates() {
    int width = domain.width();
    int[] chosen = new int[width];
    int count = 0;
    for (int f = 0; f < width; f++) {
      if (width <= MOST_FEATURES_PER_TREE
          || explained[f] > PROOF * variance
          || random.nextInt(width) < MOST_FEATURES_PER_TREE) {
        chosen[count++] = f;
      }
    }
    return Arrays.copyOf(chosen, count);
  }

  /** Grows the subtree of a node that holds these places in {@link #training}. */
  private void split(int node, int from, int to) {
    double sum = 0;
    for (int i = from; i < to; i++) {
      sum += residuals[i];
    }
    if (node >= features.length) {
      leaves[node - features.length] = RATE * sum / (to - from + SplitSearch.RIDGE);
      return;
    }
    if (to - from > 3) {
      choose(node, to - from, sum);
    }
    int middle = partition(bins[features[node]], rightBins[node], from, to);
    int left = 2 * node + 1;
    if (left < features.length) {
      countChildren(node, from, middle, to);
    }
    split(left, from, middle);
    split(left + 1, middle, to);
  }

  private void choose(int node, int size, double sum) {
    double best = 0;
    double gain = 0;
    for (int i = 0; i < candidates.length; i++) {
      int f = candidates[i];
      search.search(domain.feature(f), histograms[node][i], size, sum);
      double proven = explained[f] / (explained[f] + PROOF * variance);
      double score = search.gain() * (UNPROVEN_WEIGHT + (1 - UNPROVEN_WEIGHT) * proven);
      if (score > best) {
        best = score;
        gain = search.gain();
        features[node] = f;
        rightBins[node] = search.rightBins();
      }
    }
    // A step of this rate takes this part of the gain off the squared error.
    explained[features[node]] += gain * RATE * (2 - RATE);
  }

  /** Moves the points that go left to the front, and returns where the others start. */
  private int partition(byte[] own, long right, int from, int to) {
    int middle = from;
    for (int i = from; i < to; i++) {
      // A branch here would be mispredicted half of the time.
      int goesLeft = (int) (~right >>> own[training[i]]) & 1;
      swap(i, i + goesLeft * (middle - i));
      middle += goesLeft;
    }
    return middle;
  }

  /** A large child's histograms are its parent's less its sibling's, as in LightGBM. */
  private void countChildren(int node, int from, int middle, int to) {
    int left = 2 * node + 1;
    int[] ends = {from, middle, to};
    int small = middle - from <= to - middle ? 0 : 1;
    int large = 1 - small;
    count(left + small, ends[small], ends[small + 1]);
    if (ends[large + 1] - ends[large] < FEWEST_SUBTRACTED) {
      count(left + large, ends[large], ends[large + 1]);
      return;
    }
    for (int i = 0; i < candidates.length; i++) {
      histograms[left + large][i].subtract(histograms[node][i], histograms[left + small][i]);
    }
  }

  private void count(int node, int from, int to) {
    for (int i = 0; i < candidates.length; i++) {
      histograms[node][i].fill(bins[candidates[i]], training, residuals, from, to);
    }
  }

  private void swap(int i, int j) {
    int point = training[i];
    training[i] = training[j];
    training[j] = point;
    double residual = residuals[i];
    residuals[i] = residuals[j];
    residuals[j] = residual;
  }

  /** The sum of squared errors at these points, with all trees so far. */
  double error(int[] points) {
    double squares = 0;
    for (int point : points) {
      squares += (target[point] - fitted[point]) * (target[point] - fitted[point]);
    }
    return squares;
  }

  /** The model of the first so many trees. */
  Ensemble ensemble(int rounds) {
    return new Ensemble(mean, List.copyOf(trees.subList(0, rounds)));
  }
}
