package dev.tunelens.internal.analyses.workloads;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** The configurations to try first on a new workload, chosen greedily (Wistuba et al., 2015). */
final class Portfolio {
  private static final int MOST = 5;

  /** Up to this many workloads are each left out alone. */
  private static final int MOST_FOLDS = 25;

  private Portfolio() {}

  /** Each next one most lowers the mean of the workloads' best losses so far, while any does. */
  static List<Integer> of(List<Losses> workloads) {
    List<Integer> chosen = new ArrayList<>();
    double[] best = new double[workloads.size()];
    Arrays.fill(best, Double.POSITIVE_INFINITY);
    while (chosen.size() < MOST) {
      double[] totals = new double[workloads.get(0).overall.length];
      for (int w = 0; w < best.length; w++) {
        double[] losses = workloads.get(w).overall;
        for (int at = 0; at < totals.length; at++) {
          totals[at] += Math.min(best[w], losses[at]);
        }
      }
      int next =
          IntStream.range(0, totals.length)
              .boxed()
              .min(Comparator.comparingDouble(at -> totals[at]))
              .orElseThrow();
      if (IntStream.range(0, best.length)
          .noneMatch(w -> workloads.get(w).overall[next] < best[w])) {
        break;
      }
      chosen.add(next);
      Arrays.setAll(best, w -> Math.min(best[w], workloads.get(w).overall[next]));
    }
    return chosen;
  }

  /**
   * For each size from 1, every workload's loss with a portfolio that was chosen without it. A
   * workload that ran on several clusters is left out as a whole, and has their mean.
   */
  static List<double[]> heldOut(List<List<Losses>> workloads, int size) {
    int folds = Math.min(MOST_FOLDS, workloads.size());
    List<List<Integer>> without =
        IntStream.range(0, folds)
            .mapToObj(
                fold ->
                    of(
                        IntStream.range(0, workloads.size())
                            .filter(w -> w % folds != fold)
                            .mapToObj(workloads::get)
                            .flatMap(List::stream)
                            .toList()))
            .toList();
    return IntStream.rangeClosed(1, size)
        .mapToObj(
            k ->
                IntStream.range(0, workloads.size())
                    .mapToDouble(
                        w ->
                            meanLoss(
                                workloads.get(w),
                                without.get(w % folds).stream().limit(k).toList()))
                    .toArray())
        .toList();
  }

  private static double meanLoss(List<Losses> clusters, List<Integer> tried) {
    return clusters.stream().mapToDouble(one -> one.after(tried)).average().orElseThrow();
  }
}
