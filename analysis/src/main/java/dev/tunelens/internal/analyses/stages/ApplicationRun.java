package dev.tunelens.internal.analyses.stages;

import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.Group;
import dev.tunelens.internal.model.runs.Status;
import dev.tunelens.internal.model.spark.Application;
import dev.tunelens.internal.model.spark.TaskTotals;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** An application that is being analysed, with its run's group and row. */
public record ApplicationRun(Group group, int row, Application application) {
  /** The applications of the groups' runs, in the runs' order. */
  public static List<ApplicationRun> of(Map<Integer, Application> byRow, List<Group> groups) {
    List<ApplicationRun> runs = new ArrayList<>();
    for (Group group : groups) {
      for (int row : group.rows()) {
        Application application = byRow.get(row);
        if (application != null) {
          runs.add(new ApplicationRun(group, row, application));
        }
      }
    }
    return runs;
  }

  String status() {
    return group.runs().findLevels(Field.STATUS.name()).map(column -> column.text(row)).orElse("");
  }

  /** Whether the log holds all that happened so far, so that what is absent did not happen. */
  boolean isWhole() {
    return !Set.of(Status.COMPACTED, Status.DAMAGED).contains(status()) && !Double.isNaN(busy());
  }

  /** The core-seconds spent on tasks. */
  double busy() {
    return application.total(TaskTotals::busy);
  }

  /** The share of the core-seconds held in which no task ran; NaN unless the log is whole. */
  double idleShare() {
    return isWhole() ? Math.max(0, 1 - busy() / application.allocated()) : Double.NaN;
  }

  /** Bytes; NaN if the log lacks some tasks. */
  double diskSpill() {
    return application.hasTaskSums() ? application.total(TaskTotals::diskSpill) : Double.NaN;
  }
}
