package dev.tunelens.internal.analyses.queries;

import static dev.tunelens.internal.findings.Column.Rank.DETAIL;
import static dev.tunelens.internal.findings.Column.Rank.ESSENTIAL;
import static dev.tunelens.internal.findings.Column.Rank.HIDDEN;
import static dev.tunelens.internal.findings.Column.Rank.KEY;
import static dev.tunelens.internal.findings.Column.Rank.USEFUL;

import dev.tunelens.internal.analyses.stages.AdviceKind;
import dev.tunelens.internal.analyses.stages.StagesSpec;
import dev.tunelens.internal.analyses.stages.StagesSpec.AppAdvice;
import dev.tunelens.internal.analyses.stages.StagesSpec.AppKey;
import dev.tunelens.internal.analyses.stages.StagesSpec.FailureRow;
import dev.tunelens.internal.analyses.stages.StagesSpec.SettingAdvice;
import dev.tunelens.internal.findings.AnalysisSpec;
import dev.tunelens.internal.findings.Column;
import dev.tunelens.internal.findings.TableSpec;
import dev.tunelens.internal.findings.TableSpec.Getter;
import dev.tunelens.internal.findings.TakeawayCode;
import dev.tunelens.internal.findings.Topic;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.spark.TaskTotals;
import java.util.List;

/** The tables and takeaways of {@code queries}. */
public interface QueriesSpec {
  AnalysisSpec ANALYSIS =
      new AnalysisSpec(
          "queries",
          QueryRow.TABLE,
          OperatorRow.TABLE,
          PlanRow.TABLE,
          QueryStage.TABLE,
          FailureRow.TABLE,
          AppAdvice.TABLE,
          SettingAdvice.TABLE);

  TakeawayCode FAILED = ANALYSIS.takeaway("queries-failed", Topic.FAILURES);
  TakeawayCode SLOWEST = ANALYSIS.takeaway("slowest-query", Topic.TIME);
  TakeawayCode TIME_SPENT = ANALYSIS.takeaway("query-time", Topic.TIME);
  TakeawayCode FAILURES = ANALYSIS.takeaway(StagesSpec.FAILED.name(), StagesSpec.FAILED.topic());
  TakeawayCode NOTHING_TO_CHANGE =
      ANALYSIS.takeaway(StagesSpec.NOTHING_TO_CHANGE.name(), StagesSpec.NOTHING_TO_CHANGE.topic());
  List<TakeawayCode> ADVICE = AdviceKind.declare(ANALYSIS);

  /** The columns that every table of its own starts with. */
  interface QueryKey {
    TableSpec<SqlExecution> COLUMNS = new TableSpec<>("query");
    Column<String> APP_ID = COLUMNS.add(AppKey.APP_ID.ranked(KEY), e -> e.run().application().id());
    Column<String> ATTEMPT =
        COLUMNS.add(AppKey.ATTEMPT.ranked(KEY), e -> e.run().application().attempt());
    Column<Long> ID = COLUMNS.integer("execution_id", Unit.NONE, ESSENTIAL, e -> e.query().id());

    /** A table whose rows are each about a part of one execution. */
    private static <S> TableSpec<S> table(String name, Getter<S, SqlExecution> execution) {
      return new TableSpec<S>(name).withAll(COLUMNS, execution);
    }
  }

  /** Each SQL execution. */
  interface QueryRow {
    TableSpec<SqlExecution> TABLE = QueryKey.COLUMNS.copy("queries");
    Column<String> STATUS = TABLE.text("status", ESSENTIAL, e -> e.query().status());
    Column<Double> DURATION = TABLE.seconds("duration", ESSENTIAL, e -> e.query().duration());
    Column<Long> JOBS = TABLE.count("jobs", USEFUL, e -> e.query().jobs());
    Column<Long> NESTED_IN = TABLE.integer("nested_in", Unit.NONE, USEFUL, SqlExecution::nestedIn);
    Column<Double> START = TABLE.seconds("start", DETAIL, e -> e.query().start());
    Column<Long> STAGES = TABLE.count("stages", DETAIL, e -> e.stages().size());
    Column<Long> TASKS = TABLE.count("tasks", USEFUL, e -> e.total(TaskTotals::count));
    Column<Double> STAGE_TIME = TABLE.seconds("stage_time", DETAIL, SqlExecution::stageTime);
    Column<Double> RUN_TIME =
        TABLE.seconds("executor_run_time", DETAIL, e -> e.total(TaskTotals::runTime));
    Column<Double> INPUT =
        TABLE.number("input_bytes", Unit.BYTES, DETAIL, e -> e.total(TaskTotals::input));
    Column<Double> SHUFFLE_WRITE =
        TABLE.number(
            "shuffle_write_bytes", Unit.BYTES, DETAIL, e -> e.total(TaskTotals::shuffleWrite));
    Column<Double> DISK_SPILL =
        TABLE.number("disk_spill_bytes", Unit.BYTES, DETAIL, e -> e.total(TaskTotals::diskSpill));
    Column<String> MAIN_OPERATOR =
        TABLE.text("main_operator", ESSENTIAL, SqlExecution::mainOperator);
    Column<String> CALL_SITE = TABLE.text("call_site", USEFUL, e -> e.query().site());
    Column<String> ERROR = TABLE.text("error", DETAIL, e -> e.query().error());
    Column<String> SQL = TABLE.text("sql", ESSENTIAL, e -> e.query().description());
  }

  /** Each metric of each operator. */
  interface OperatorRow {
    TableSpec<OperatorMetric> TABLE = QueryKey.table("operators", m -> m.node().execution());
    Column<Long> NODE = TABLE.integer("node_id", Unit.NONE, ESSENTIAL, m -> m.node().id());
    Column<String> OPERATOR = TABLE.text("operator", ESSENTIAL, m -> m.node().operator().name());
    Column<String> MEASURE = TABLE.text("measure", ESSENTIAL, m -> m.reading().name());
    Column<Double> VALUE = TABLE.measure("value", ESSENTIAL, m -> m.reading().value());
    Column<String> UNIT = TABLE.text("unit", HIDDEN, m -> m.reading().unit());
    Column<Boolean> REPEATED = TABLE.flag("repeated", HIDDEN, m -> m.node().operator().repeated());
  }

  /** Each operator of each final plan, parent first. */
  interface PlanRow {
    TableSpec<OperatorNode> TABLE = QueryKey.table("plan", OperatorNode::execution);
    Column<Long> NODE = TABLE.integer("node_id", Unit.NONE, ESSENTIAL, OperatorNode::id);
    Column<Long> PARENT =
        TABLE.integer("parent_id", Unit.NONE, ESSENTIAL, n -> n.parent() < 0 ? null : n.parent());
    Column<String> OPERATOR = TABLE.text("operator", ESSENTIAL, n -> n.operator().name());
    Column<Long> STAGE =
        TABLE.integer("stage_id", Unit.NONE, ESSENTIAL, n -> n.stage() < 0 ? null : n.stage());
    Column<Double> STAGE_SHARE = TABLE.fraction("stage_share", USEFUL, OperatorNode::stageShare);
    Column<Double> OWN_TIME = TABLE.seconds("own_time", ESSENTIAL, n -> n.operator().ownTime());
    Column<Double> ROWS = TABLE.number("rows", Unit.COUNT, ESSENTIAL, n -> n.operator().rows());
    Column<String> REUSES = TABLE.text("reuses", DETAIL, n -> String.join(",", n.reuses()));
    Column<String> TEXT = TABLE.text("text", ESSENTIAL, n -> n.operator().text());
  }

  /** Each attempt of each stage that a query ran. */
  interface QueryStage {
    TableSpec<ExecutionStage> TABLE = QueryKey.table("query_stages", ExecutionStage::execution);
    Column<Long> STAGE = TABLE.integer("stage_id", Unit.NONE, ESSENTIAL, s -> s.stage().id());
    Column<Long> STAGE_ATTEMPT =
        TABLE.integer("stage_attempt", Unit.NONE, DETAIL, s -> s.stage().attempt());
    Column<Double> DURATION = TABLE.seconds("duration", ESSENTIAL, s -> s.stage().duration());
    Column<Long> TASKS = TABLE.count("tasks", ESSENTIAL, s -> s.attempt().sum(TaskTotals::count));
    Column<Double> RUN_TIME =
        TABLE.seconds("executor_run_time", USEFUL, s -> s.stage().tasks().runTime());
    Column<String> OPERATORS = TABLE.text("operators", ESSENTIAL, s -> s.attempt().operators());
  }
}
