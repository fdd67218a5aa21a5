package dev.tunelens.internal.analyses.queries;

import dev.tunelens.internal.analyses.queries.QueriesSpec.OperatorRow;
import dev.tunelens.internal.analyses.queries.QueriesSpec.PlanRow;
import dev.tunelens.internal.analyses.queries.QueriesSpec.QueryKey;
import dev.tunelens.internal.analyses.queries.QueriesSpec.QueryRow;
import dev.tunelens.internal.analyses.queries.QueriesSpec.QueryStage;
import dev.tunelens.internal.analyses.stages.ApplicationRun;
import dev.tunelens.internal.analyses.stages.ApplicationTables;
import dev.tunelens.internal.findings.TableBuilder.RowBuilder;
import dev.tunelens.internal.findings.TableSpec;
import dev.tunelens.internal.model.spark.Operator;
import dev.tunelens.internal.model.spark.Query;
import dev.tunelens.internal.model.spark.Stage;
import dev.tunelens.internal.model.spark.TaskTotals;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;

/** Fills the tables of {@code queries} for one execution. */
record QueryTables(ApplicationTables tables, ApplicationRun run, Query query, List<Stage> stages) {
  void add() {
    addQuery();
    addPlan();
    for (Stage stage : stages) {
      row(QueryStage.TABLE)
          .set(QueryStage.STAGE, stage.id())
          .set(QueryStage.STAGE_ATTEMPT, stage.attempt())
          .set(QueryStage.DURATION, stage.duration())
          .set(QueryStage.TASKS, stage.tasks().known(stage.tasks().count()))
          .set(QueryStage.RUN_TIME, stage.tasks().runTime())
          .set(
              QueryStage.OPERATORS,
              String.join(", ", run.application().detail().of(stage).operators()));
    }
  }

  private RowBuilder row(TableSpec<?> spec) {
    return tables.row(spec, run).set(QueryKey.ID, query.id());
  }

  private double total(ToDoubleFunction<TaskTotals> figure) {
    return stages.stream()
        .map(Stage::tasks)
        .mapToDouble(tasks -> tasks.hasSums() ? figure.applyAsDouble(tasks) : Double.NaN)
        .sum();
  }

  Optional<Stage> slowestStage() {
    return Stage.inOrder(stages).stream().max(Comparator.comparingDouble(Stage::duration));
  }

  private void addQuery() {
    double tasks = total(TaskTotals::count);
    String main =
        slowestStage()
            .map(stage -> run.application().detail().of(stage).mainOperator())
            .filter(name -> !name.isEmpty())
            .or(
                () ->
                    query.plan().stream()
                        .filter(one -> !one.isWrapper())
                        .map(Operator::name)
                        .findFirst())
            .orElse("");
    row(QueryRow.TABLE)
        .set(QueryRow.STATUS, query.status())
        .set(QueryRow.DURATION, query.duration())
        .set(QueryRow.JOBS, query.jobs())
        .set(QueryRow.NESTED_IN, query.isNested() ? Long.valueOf(query.root()) : null)
        .set(QueryRow.START, query.start())
        .set(QueryRow.STAGES, stages.size())
        .set(QueryRow.TASKS, Double.isNaN(tasks) ? null : Long.valueOf((long) tasks))
        .set(QueryRow.STAGE_TIME, Math.rint(Stage.covered(stages) * 1e3) / 1e3)
        .set(QueryRow.RUN_TIME, total(TaskTotals::runTime))
        .set(QueryRow.INPUT, total(TaskTotals::input))
        .set(QueryRow.SHUFFLE_WRITE, total(TaskTotals::shuffleWrite))
        .set(QueryRow.DISK_SPILL, total(TaskTotals::diskSpill))
        .set(QueryRow.MAIN_OPERATOR, main)
        .set(QueryRow.CALL_SITE, query.site())
        .set(QueryRow.ERROR, query.error())
        .set(QueryRow.SQL, query.description());
  }

  private void addPlan() {
    List<Operator> plan = query.plan();
    Map<Integer, Double> runTimes = new HashMap<>();
    stages.forEach(stage -> runTimes.merge(stage.id(), stage.tasks().runTime(), Double::sum));
    double whole = total(TaskTotals::runTime);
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
      row(PlanRow.TABLE)
          .set(PlanRow.NODE, id)
          .set(PlanRow.PARENT, parents[id] < 0 ? null : Long.valueOf(parents[id]))
          .set(PlanRow.OPERATOR, operator.name())
          .set(PlanRow.STAGE, stageOf[id] < 0 ? null : Long.valueOf(stageOf[id]))
          .set(PlanRow.STAGE_SHARE, runTimes.getOrDefault(stageOf[id], Double.NaN) / whole)
          .set(PlanRow.OWN_TIME, operator.ownTime())
          .set(PlanRow.ROWS, operator.rows())
          .set(PlanRow.REUSES, String.join(",", reuses.get(id)))
          .set(PlanRow.TEXT, operator.text());
      for (Operator.Reading reading : operator.metrics()) {
        row(OperatorRow.TABLE)
            .set(OperatorRow.NODE, id)
            .set(OperatorRow.OPERATOR, operator.name())
            .set(OperatorRow.MEASURE, reading.name())
            .set(OperatorRow.VALUE, reading.value())
            .set(OperatorRow.UNIT, reading.unit())
            .set(OperatorRow.REPEATED, operator.repeated());
      }
    }
  }
}
