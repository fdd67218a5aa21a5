package dev.tunelens.internal.estimate;

import dev.tunelens.internal.model.runs.Configuration;
import dev.tunelens.internal.model.runs.Group;
import dev.tunelens.internal.model.runs.LevelColumn;
import dev.tunelens.internal.model.runs.MetricColumn;
import dev.tunelens.internal.model.runs.Runs;
import dev.tunelens.internal.stats.PValues;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Counts the runs that a configuration lost: those that failed, were stopped, or diverged. A mean
 * of the others would favour settings that are fast whenever they do not crash.
 */
public final class Reliability {
  private static final double LEVEL = 0.05;

  /** Where nothing else ever fails, losing this share of the runs, and two or more, is enough. */
  private static final double TELLING_SHARE = 0.25;

  private final List<Configuration> configurations;
  private final int[] lost;
  private final int[] ended;
  private final String[] reasons;

  Reliability(Runs runs, Group group, Estimates means) {
    this.configurations = means.configurations();
    this.lost = new int[means.size()];
    this.ended = new int[means.size()];
    this.reasons = new String[means.size()];
    Arrays.fill(reasons, "");
    List<LevelColumn> varied = group.varied();
    count(runs, group, means, varied);
    int allLost = IntStream.of(lost).sum();
    int allEnded = IntStream.of(ended).sum();
    for (int cell = 0; cell < lost.length; cell++) {
      boolean alone = lost[cell] == allLost && lost[cell] >= TELLING_SHARE * ended[cell];
      if (lost[cell] > 1
          && lost.length > 1
          && (alone || PValues.fisher(lost[cell], ended[cell], allLost, allEnded) < LEVEL)) {
        reasons[cell] = "%s of its %s runs".formatted(lost[cell], ended[cell]);
      }
    }
    if (allLost > 1) {
      varied.forEach(parameter -> blameLevels(parameter, varied.size(), allLost, allEnded));
    }
  }

  private void count(Runs runs, Group group, Estimates means, List<LevelColumn> varied) {
    MetricColumn metric = means.metric();
    Set<Integer> outliers = IntStream.of(means.outliers()).boxed().collect(Collectors.toSet());
    if (outliers.isEmpty() && group.measured(metric).length == group.rows().length) {
      Arrays.setAll(ended, means::runs);
      return;
    }
    Map<List<Integer>, Integer> cells = new HashMap<>();
    IntStream.range(0, lost.length)
        .forEach(c -> cells.putIfAbsent(configurations.get(c).codes(varied), c));
    for (int row : group.rows()) {
      Integer cell = cells.get(varied.stream().map(p -> p.code(row)).toList());
      if (cell != null) {
        double value = metric.value(row);
        // A score is missing because training diverged, but a time because nobody measured it.
        boolean gone =
            runs.isFailed(row)
                || runs.isPruned(row)
                || (runs.isFailed(row, metric)
                    && (metric.field().quality() || !Double.isNaN(value)))
                || (outliers.contains(row)
                    && metric.field().better().merit(value - means.mean(cell)) < 0);
        lost[cell] += gone ? 1 : 0;
        ended[cell] += gone || runs.isFinished(row) ? 1 : 0;
      }
    }
  }

  /** A few clean runs do not clear a configuration whose like fail now and then. */
  private void blameLevels(LevelColumn parameter, int parameters, int allLost, int allEnded) {
    Map<Integer, List<Integer>> levels =
        IntStream.range(0, lost.length)
            .boxed()
            .collect(Collectors.groupingBy(cell -> configurations.get(cell).code(parameter)));
    for (List<Integer> cells : levels.values()) {
      int ownLost = cells.stream().mapToInt(cell -> lost[cell]).sum();
      int ownEnded = cells.stream().mapToInt(cell -> ended[cell]).sum();
      long losers = cells.stream().filter(cell -> lost[cell] > 0).count();
      if (2 * losers > cells.size()
          && PValues.fisher(ownLost, ownEnded, allLost, allEnded)
              < LEVEL / levels.size() / parameters) {
        for (int cell : cells) {
          int restLost = ownLost - lost[cell];
          boolean cleared =
              cells.size() > 1
                  && PValues.fisher(restLost, ownEnded - ended[cell], ownLost, ownEnded) < LEVEL;
          if (reasons[cell].isEmpty() && !cleared) {
            reasons[cell] =
                "%s of the %s runs with its %s".formatted(ownLost, ownEnded, parameter.name());
          }
        }
      }
    }
  }

  public int lost(int cell) {
    return lost[cell];
  }

  /** Whether it loses more runs than the others do. */
  public boolean unreliable(int cell) {
    return !reasons[cell].isEmpty();
  }

  /** What an unreliable one lost: "9 of its 20 runs". */
  public String losses(int cell) {
    return reasons[cell];
  }
}
