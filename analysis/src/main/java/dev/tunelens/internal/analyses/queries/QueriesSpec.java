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
import dev.tunelens.internal.findings.TakeawayCode;
import dev.tunelens.internal.findings.Topic;
import dev.tunelens.internal.model.Unit;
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
    TableSpec<?> COLUMNS = new TableSpec<>("query");
    Column<String> APP_ID = COLUMNS.add(AppKey.APP_ID.ranked(KEY));
    Column<String> ATTEMPT = COLUMNS.add(AppKey.ATTEMPT.ranked(KEY));
    Column<Long> ID = COLUMNS.integer("execution_id", Unit.NONE, ESSENTIAL);
  }

  /** Each SQL execution. */
  interface QueryRow {
    TableSpec<?> TABLE = QueryKey.COLUMNS.copy("queries");
    Column<String> STATUS = TABLE.text("status", ESSENTIAL);
    Column<Double> DURATION = TABLE.seconds("duration", ESSENTIAL);
    Column<Long> JOBS = TABLE.count("jobs", USEFUL);
    Column<Long> NESTED_IN = TABLE.integer("nested_in", Unit.NONE, USEFUL);
    Column<Double> START = TABLE.seconds("start", DETAIL);
    Column<Long> STAGES = TABLE.count("stages", DETAIL);
    Column<Long> TASKS = TABLE.count("tasks", USEFUL);
    Column<Double> STAGE_TIME = TABLE.seconds("stage_time", DETAIL);
    Column<Double> RUN_TIME = TABLE.seconds("executor_run_time", DETAIL);
    Column<Double> INPUT = TABLE.number("input_bytes", Unit.BYTES, DETAIL);
    Column<Double> SHUFFLE_WRITE = TABLE.number("shuffle_write_bytes", Unit.BYTES, DETAIL);
    Column<Double> DISK_SPILL = TABLE.number("disk_spill_bytes", Unit.BYTES, DETAIL);
    Column<String> MAIN_OPERATOR = TABLE.text("main_operator", ESSENTIAL);
    Column<String> CALL_SITE = TABLE.text("call_site", USEFUL);
    Column<String> ERROR = TABLE.text("error", DETAIL);
    Column<String> SQL = TABLE.text("sql", ESSENTIAL);
  }

  /** Each metric of each operator. */
  interface OperatorRow {
    TableSpec<?> TABLE = QueryKey.COLUMNS.copy("operators");
    Column<Long> NODE = TABLE.integer("node_id", Unit.NONE, ESSENTIAL);
    Column<String> OPERATOR = TABLE.text("operator", ESSENTIAL);
    Column<String> MEASURE = TABLE.text("measure", ESSENTIAL);
    Column<Double> VALUE = TABLE.measure("value", ESSENTIAL);
    Column<String> UNIT = TABLE.text("unit", HIDDEN);
    Column<Boolean> REPEATED = TABLE.flag("repeated", HIDDEN);
  }

  /** Each operator of each final plan, parent first. */
  interface PlanRow {
    TableSpec<?> TABLE = QueryKey.COLUMNS.copy("plan");
    Column<Long> NODE = TABLE.integer("node_id", Unit.NONE, ESSENTIAL);
    Column<Long> PARENT = TABLE.integer("parent_id", Unit.NONE, ESSENTIAL);
    Column<String> OPERATOR = TABLE.text("operator", ESSENTIAL);
    Column<Long> STAGE = TABLE.integer("stage_id", Unit.NONE, ESSENTIAL);
    Column<Double> STAGE_SHARE = TABLE.fraction("stage_share", USEFUL);
    Column<Double> OWN_TIME = TABLE.seconds("own_time", ESSENTIAL);
    Column<Double> ROWS = TABLE.number("rows", Unit.COUNT, ESSENTIAL);
    Column<String> REUSES = TABLE.text("reuses", DETAIL);
    Column<String> TEXT = TABLE.text("text", ESSENTIAL);
  }

  /** Each attempt of each stage that a query ran. */
  interface QueryStage {
    TableSpec<?> TABLE = QueryKey.COLUMNS.copy("query_stages");
    Column<Long> STAGE = TABLE.integer("stage_id", Unit.NONE, ESSENTIAL);
    Column<Long> STAGE_ATTEMPT = TABLE.integer("stage_attempt", Unit.NONE, DETAIL);
    Column<Double> DURATION = TABLE.seconds("duration", ESSENTIAL);
    Column<Long> TASKS = TABLE.count("tasks", ESSENTIAL);
    Column<Double> RUN_TIME = TABLE.seconds("executor_run_time", USEFUL);
    Column<String> OPERATORS = TABLE.text("operators", ESSENTIAL);
  }
}
