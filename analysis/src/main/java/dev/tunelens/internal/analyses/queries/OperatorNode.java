package dev.tunelens.internal.analyses.queries;

import dev.tunelens.internal.model.spark.Operator;
import dev.tunelens.internal.model.spark.TaskTotals;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * An operator's place in the final plan of a SQL execution.
 *
 * @param parent its parent's id; −1 if it has none
 * @param stage the id of the stage that it ran in; −1 if unknown
 * @param stageShare that stage's share of the execution's task run time
 * @param reuses the ids of its inputs that have another parent
 */
record OperatorNode(
    SqlExecution execution, int id, int parent, int stage, double stageShare, List<String> reuses) {
  Operator operator() {
    return execution.query().plan().get(id);
  }

  /** The whole plan, parent first. */
  static List<OperatorNode> of(SqlExecution execution) {
    List<Operator> plan = execution.query().plan();
    Map<Integer, Double> runTimes = new HashMap<>();
    execution
        .stages()
        .forEach(stage -> runTimes.merge(stage.id(), stage.tasks().runTime(), Double::sum));
    double whole = execution.total(TaskTotals::runTime);
    int[] parents = new int[plan.size()];
    Arrays.fill(parents, -1);
    List<List<String>> reuses = new ArrayList<>();
    for (int id = 0; id < plan.size(); id++) {
      reuses.add(new ArrayList<>(0));
    }
    // Ids go parent first, so a child's own parent is the last one before it that lists it.
    for (int id = plan.size() - 1; id >= 0; id--) {
      for (int input : plan.get(id).inputs()) {
        if (input > id && parents[input] < 0) {
          parents[input] = id;
        } else {
          reuses.get(id).add(Integer.toString(input));
        }
      }
    }
    List<OperatorNode> nodes = new ArrayList<>();
    int[] stageOf = new int[plan.size()];
    for (int id = 0; id < plan.size(); id++) {
      Operator operator = plan.get(id);
      // One that counts nothing runs in its parent's stage. An exchange has the stage that writes
      // it.
      int inherited =
          parents[id] < 0 || operator.isShuffle() || operator.name().contains("Broadcast")
              ? -1
              : stageOf[parents[id]];
      stageOf[id] =
          operator.stages().stream()
              .limit(operator.isShuffle() ? 1 : Long.MAX_VALUE)
              .max(Comparator.comparingDouble(stage -> runTimes.getOrDefault(stage, 0.0)))
              .orElse(inherited);
      double share = runTimes.getOrDefault(stageOf[id], Double.NaN) / whole;
      nodes.add(new OperatorNode(execution, id, parents[id], stageOf[id], share, reuses.get(id)));
    }
    return nodes;
  }
}
