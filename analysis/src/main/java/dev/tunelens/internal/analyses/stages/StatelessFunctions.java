package dev.tunelens.internal.analyses.stages;

import static java.util.Objects.requireNonNull;

import dev.tunelens.TraceException;
import dev.tunelens.internal.model.spark.Application;
import dev.tunelens.internal.model.spark.Stage;
import dev.tunelens.internal.model.spark.TaskTotals;
import java.util.Map;
import java.util.TreeMap;

/**
 * What running each task as a stateless function would take (PyWren: Jonas et al., 2017). There are
 * as many functions as tasks, and shuffled data goes through remote storage.
 *
 * @param startup seconds before a function starts its task
 * @param bandwidth megabytes a second between one function and storage
 */
public record StatelessFunctions(double startup, double bandwidth) {
  public static final double USUAL_STARTUP = 2;
  public static final double USUAL_BANDWIDTH = 40;
  public static final StatelessFunctions USUAL =
      new StatelessFunctions(USUAL_STARTUP, USUAL_BANDWIDTH);

  public StatelessFunctions {
    if (!(startup >= 0 && Double.isFinite(startup))) {
      throw TraceException.usage("The start-up delay must be 0 or more seconds, such as 2.");
    }
    if (!(bandwidth > 0 && Double.isFinite(bandwidth))) {
      throw TraceException.usage("The bandwidth must be a positive number of MB/s, such as 40.");
    }
  }

  /** The driver's time as it was, and the longest chain of stages that waited for each other. */
  double duration(Application application) {
    // By the time at which stages ended: how long the chain up to there would take now.
    TreeMap<Double, Double> chains = new TreeMap<>(Map.of(Double.NEGATIVE_INFINITY, 0.0));
    for (Stage stage : Stage.inOrder(application.stages())) {
      double chain = requireNonNull(chains.floorEntry(stage.start())).getValue() + duration(stage);
      if (chain > requireNonNull(chains.floorEntry(stage.end())).getValue()) {
        chains.tailMap(stage.end()).values().removeIf(later -> later <= chain);
        chains.put(stage.end(), chain);
      }
    }
    return application.duration()
        - Stage.covered(application.stages())
        + requireNonNull(chains.lastEntry()).getValue();
  }

  private double duration(Stage stage) {
    TaskTotals tasks = stage.tasks();
    return startup
        + (Double.isNaN(tasks.longest()) ? stage.duration() : tasks.longest())
        + transfer(tasks.mostShuffled());
  }

  /** The core-seconds that the functions are billed for. */
  double cost(Application application) {
    return application.total(
        tasks ->
            tasks.busy()
                + tasks.count() * startup
                + transfer(tasks.shuffleRead() + tasks.shuffleWrite()));
  }

  private double transfer(long bytes) {
    return bytes / (bandwidth * 1e6);
  }
}
