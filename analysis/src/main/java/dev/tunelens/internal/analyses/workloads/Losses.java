package dev.tunelens.internal.analyses.workloads;

import dev.tunelens.internal.model.runs.Better;
import dev.tunelens.internal.stats.Descriptive;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * What each shared configuration loses on one workload against that workload's own pick. Where
 * there are repeats, picks are made on all but one and scored on that one, in turn.
 */
final class Losses {
  private static final int MOST_TURNS = 5;

  /**
   * By configuration, from all repeats. One that was not run counts as the worst, and one that
   * failed as worse still.
   */
  final double[] overall;

  private final Set<Integer> failed;
  private final List<double[]> choosing = new ArrayList<>();
  private final List<double[]> scoring = new ArrayList<>();

  /** Takes each configuration's repeats, and whether a loss is a ratio or a difference. */
  Losses(List<double[]> values, Set<Integer> failed, Better better, boolean ratio) {
    this.failed = failed;
    double[] means = values.stream().mapToDouble(Descriptive::mean).toArray();
    overall = against(means, best(means, better), better, ratio);
    int turns =
        Math.min(
            MOST_TURNS,
            (int) Descriptive.median(values.stream().mapToDouble(own -> own.length).toArray()));
    for (int turn = 0; turn < Math.max(1, turns); turn++) {
      double[] seen = part(values, turn, turns, false);
      int pick = best(seen, better);
      choosing.add(against(seen, pick, better, ratio));
      scoring.add(against(part(values, turn, turns, true), pick, better, ratio));
    }
  }

  /** The means of one turn's repeats, or of the others. Too few to split serve as both. */
  private static double[] part(List<double[]> values, int turn, int turns, boolean heldOut) {
    return values.stream()
        .mapToDouble(
            own ->
                turns < 2 || own.length < turns
                    ? Descriptive.mean(own)
                    : IntStream.range(0, own.length)
                        .filter(i -> (i % turns == turn) == heldOut)
                        .mapToDouble(i -> own[i])
                        .average()
                        .orElseThrow())
        .toArray();
  }

  private static int best(double[] values, Better better) {
    return IntStream.range(0, values.length)
        .filter(i -> !Double.isNaN(values[i]))
        .boxed()
        .max(Comparator.comparingDouble(i -> better.merit(values[i])))
        .orElseThrow();
  }

  private double[] against(double[] values, int pick, Better better, boolean ratio) {
    double[] losses =
        DoubleStream.of(values)
            .map(
                value ->
                    !ratio
                        ? better.merit(values[pick]) - better.merit(value)
                        : better.merit(1 - value / values[pick]))
            .toArray();
    double worst = DoubleStream.of(losses).filter(Double::isFinite).max().orElseThrow();
    double failure = worst + (ratio ? 1 : Math.max(worst, Math.abs(values[pick])));
    return IntStream.range(0, losses.length)
        .mapToDouble(
            at -> failed.contains(at) ? failure : Double.isNaN(losses[at]) ? worst : losses[at])
        .toArray();
  }

  int winner() {
    return best(overall, Better.LOW);
  }

  /** The loss after trying these configurations and keeping the one that seemed best. */
  double after(List<Integer> tried) {
    return IntStream.range(0, choosing.size())
        .mapToDouble(
            turn ->
                scoring
                    .get(turn)[
                    Collections.min(
                        tried, Comparator.comparingDouble(at -> choosing.get(turn)[at]))])
        .average()
        .orElseThrow();
  }

  boolean fails(int configuration) {
    return failed.contains(configuration);
  }
}
