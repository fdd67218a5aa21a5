package dev.tunelens.internal.stats;

/** What a search that draws candidates at random, without replacement, can expect to find. */
public final class RandomSearch {
  private RandomSearch() {}

  /**
   * The expected best after k draws. The i-th best of n, from 0, is the best drawn with probability
   * C(n − 1 − i, k − 1) / C(n, k).
   *
   * @param bestFirst the candidates' values, from best to worst
   */
  public static double expectedBest(double[] bestFirst, int k) {
    int n = bestFirst.length;
    double probability = (double) k / n;
    double expected = 0;
    for (int i = 0; i <= n - k; i++) {
      expected += probability * bestFirst[i];
      probability *= (double) (n - i - k) / Math.max(1, n - 1 - i);
    }
    return expected;
  }
}
