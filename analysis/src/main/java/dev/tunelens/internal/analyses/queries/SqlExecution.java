package dev.tunelens.internal.analyses.queries;

import dev.tunelens.internal.analyses.stages.ApplicationRun;
import dev.tunelens.internal.model.spark.Detail;
import dev.tunelens.internal.model.spark.Operator;
import dev.tunelens.internal.model.spark.Query;
import dev.tunelens.internal.model.spark.Stage;
import dev.tunelens.internal.model.spark.TaskTotals;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One SQL execution of an application, with the stages that it ran. */
record SqlExecution(ApplicationRun run, Query query, List<Stage> stages) {
  static List<SqlExecution> of(ApplicationRun run) {
    Detail detail = run.application().detail();
    Map<Long, List<Stage>> stages =
        run.application().stages().stream()
            .collect(Collectors.groupingBy(stage -> detail.of(stage).query()));
    return detail.queries().stream()
        .map(query -> new SqlExecution(run, query, stages.getOrDefault(query.id(), List.of())))
        .toList();
  }

  @Nullable Long nestedIn() {
    return query.isNested() ? query.root() : null;
  }

  /** Seconds, to the log's millisecond. */
  double stageTime() {
    return Math.rint(Stage.covered(stages) * 1e3) / 1e3;
  }

  /** A sum over the stages; NaN if the log lacks some of their tasks. */
  double total(ToDoubleFunction<TaskTotals> figure) {
    return stages.stream()
        .map(Stage::tasks)
        .mapToDouble(tasks -> tasks.hasSums() ? figure.applyAsDouble(tasks) : Double.NaN)
        .sum();
  }

  Optional<Stage> slowestStage() {
    return Stage.inOrder(stages).stream().max(Comparator.comparingDouble(Stage::duration));
  }

  /** That of the slowest stage, or else the plan's first that is no wrapper. */
  String mainOperator() {
    return slowestStage()
        .map(stage -> run.application().detail().of(stage).mainOperator())
        .filter(name -> !name.isEmpty())
        .or(
            () ->
                query.plan().stream()
                    .filter(one -> !one.isWrapper())
                    .map(Operator::name)
                    .findFirst())
        .orElse("");
  }
}
