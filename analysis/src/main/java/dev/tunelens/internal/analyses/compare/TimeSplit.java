package dev.tunelens.internal.analyses.compare;

import static java.util.Objects.requireNonNull;

import dev.tunelens.internal.model.spark.Application;
import dev.tunelens.internal.model.spark.Detail;
import dev.tunelens.internal.model.spark.Query;
import dev.tunelens.internal.model.spark.Stage;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/**
 * Gives each instant of an application to one thing, so that the parts sum to its duration: to the
 * stages that ran, or else to those that waited for an executor, or else to the innermost open
 * queries, whose driver was at work. Those that overlap share evenly.
 */
final class TimeSplit {
  /** What an interval is. A later kind takes the time from an earlier one. */
  private enum Use {
    QUERY,
    NESTED_QUERY,
    WAITING,
    RUNNING
  }

  private static final int USES = Use.values().length;

  private final Application application;

  /** By instant: the change in how many intervals of each kind are open. */
  private final TreeMap<Double, int[]> steps = new TreeMap<>();

  /**
   * By instant: what an interval of each kind would have been given, had it been open all along.
   */
  private final Map<Double, double[]> given = new HashMap<>();

  TimeSplit(Application application) {
    this.application = application;
    for (Stage stage : Stage.inOrder(application.stages())) {
      open(Use.WAITING, stage.start(), runsFrom(stage));
      open(Use.RUNNING, runsFrom(stage), stage.end());
    }
    application.detail().queries().forEach(query -> open(use(query), query.start(), query.end()));
    double[] sums = new double[USES];
    int[] open = new int[USES];
    double last = 0;
    for (Map.Entry<Double, int[]> step : steps.entrySet()) {
      int top = USES - 1;
      while (top > 0 && open[top] == 0) {
        top--;
      }
      sums[top] += open[top] > 0 ? (step.getKey() - last) / open[top] : 0;
      given.put(step.getKey(), sums.clone());
      Arrays.setAll(open, use -> open[use] + step.getValue()[use]);
      last = step.getKey();
    }
  }

  private static Use use(Query query) {
    return query.isNested() ? Use.NESTED_QUERY : Use.QUERY;
  }

  private double runsFrom(Stage stage) {
    Detail detail = application.detail();
    double launch = detail.of(stage).firstLaunch();
    boolean waited =
        !detail.cores().isEmpty()
            && detail.at(stage.start()).cores() == 0
            && launch > stage.start();
    return waited ? Math.min(launch, stage.end()) : stage.start();
  }

  @SuppressWarnings("EnumOrdinal") // The order is the precedence.
  private void open(Use use, double from, double to) {
    if (to > from) {
      steps.computeIfAbsent(from, absent -> new int[USES])[use.ordinal()]++;
      steps.computeIfAbsent(to, absent -> new int[USES])[use.ordinal()]--;
    }
  }

  @SuppressWarnings("EnumOrdinal")
  private double seconds(Use use, double from, double to) {
    return to > from
        ? requireNonNull(given.get(to))[use.ordinal()]
            - requireNonNull(given.get(from))[use.ordinal()]
        : 0;
  }

  double running(Stage stage) {
    return seconds(Use.RUNNING, runsFrom(stage), stage.end());
  }

  double waiting(Stage stage) {
    return seconds(Use.WAITING, stage.start(), runsFrom(stage));
  }

  double driver(Query query) {
    return seconds(use(query), query.start(), query.end());
  }
}
