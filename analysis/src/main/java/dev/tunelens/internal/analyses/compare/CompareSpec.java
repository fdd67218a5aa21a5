package dev.tunelens.internal.analyses.compare;

import static dev.tunelens.internal.findings.Column.Rank.DETAIL;
import static dev.tunelens.internal.findings.Column.Rank.ESSENTIAL;
import static dev.tunelens.internal.findings.Column.Rank.HIDDEN;
import static dev.tunelens.internal.findings.Column.Rank.USEFUL;

import dev.tunelens.internal.base.Labelled;
import dev.tunelens.internal.findings.AnalysisSpec;
import dev.tunelens.internal.findings.Column;
import dev.tunelens.internal.findings.Gate;
import dev.tunelens.internal.findings.TableSpec;
import dev.tunelens.internal.findings.TakeawayCode;
import dev.tunelens.internal.findings.Topic;
import dev.tunelens.internal.model.Unit;

/** The tables and takeaways of {@code compare}. */
public interface CompareSpec {
  AnalysisSpec ANALYSIS =
      new AnalysisSpec(
          "compare",
          Changes.TABLE,
          SettingDiff.TABLE,
          StageDiff.TABLE,
          QueryDiff.TABLE,
          OperatorDiff.TABLE);

  TakeawayCode GATE_PASSED = ANALYSIS.takeaway("gate-passed", Topic.CHANGED);
  TakeawayCode GATE_FAILED = ANALYSIS.takeaway("gate-failed", Topic.CHANGED);
  TakeawayCode BETTER = ANALYSIS.takeaway("better", Topic.CHANGED);
  TakeawayCode WORSE = ANALYSIS.takeaway("worse", Topic.CHANGED);
  TakeawayCode NOISE = ANALYSIS.takeaway("noise", Topic.CHANGED);
  TakeawayCode UNTESTED = ANALYSIS.takeaway("untested", Topic.CHANGED);
  TakeawayCode CONFOUNDED = ANALYSIS.takeaway("confounded", Topic.CHANGED);
  TakeawayCode SEARCHES = ANALYSIS.takeaway("two-searches", Topic.CHANGED);
  TakeawayCode CHANGES = ANALYSIS.takeaway("changes", Topic.CHANGED);
  TakeawayCode SETTINGS_DIFFER = ANALYSIS.takeaway("settings-differ", Topic.CHANGED);
  TakeawayCode STAGES_DIFFER = ANALYSIS.takeaway("stages-differ", Topic.CHANGED);
  TakeawayCode QUERY_DIFFERS = ANALYSIS.takeaway("query-differs", Topic.CHANGED);

  /** How the candidate did on a metric. */
  enum ChangeVerdict implements Labelled {
    BETTER,
    WORSE,
    NOISE,
    UNTESTED,
    CONFOUNDED
  }

  /** A metric's mean on each side. */
  interface Changes {
    TableSpec<MetricChange> TABLE = new TableSpec<>("compare");
    Column<String> METRIC = TABLE.text("metric", ESSENTIAL, c -> c.pair().field().name());
    Column<Double> BASELINE = TABLE.measure("baseline", ESSENTIAL, c -> c.measured().before());
    Column<Double> CANDIDATE = TABLE.measure("candidate", ESSENTIAL, c -> c.measured().after());
    Column<Double> CHANGE = TABLE.fraction("change", ESSENTIAL, c -> c.change().relative());
    Column<Double> CHANGE_LOW = TABLE.fraction("change_low", ESSENTIAL, c -> c.interval().low());
    Column<Double> CHANGE_HIGH = TABLE.fraction("change_high", ESSENTIAL, c -> c.interval().high());
    Column<ChangeVerdict> VERDICT = TABLE.text("verdict", ESSENTIAL, MetricChange::verdict);
    Column<Gate.Status> GATE = TABLE.text("gate", ESSENTIAL, MetricChange::gateStatus);
    Column<Long> BASELINE_RUNS = TABLE.count("baseline_runs", DETAIL, c -> c.pair().runsBefore());
    Column<Long> CANDIDATE_RUNS = TABLE.count("candidate_runs", DETAIL, c -> c.pair().runsAfter());
    Column<String> BETTER = TABLE.text("better", HIDDEN, c -> c.pair().field().better().label());
    Column<Unit> UNIT = TABLE.add(Column.UNIT, c -> c.pair().field().unit());
    Column<Gate.Reason> GATE_REASON = TABLE.text("gate_reason", USEFUL, MetricChange::gateReason);
    Column<String> REASON = TABLE.text("reason", HIDDEN, MetricChange::reason);
  }

  /** A parameter that the sides set differently. */
  interface SettingDiff {
    TableSpec<GroupPair.Setting> TABLE = new TableSpec<>("settings");
    Column<String> PARAMETER = TABLE.text("parameter", ESSENTIAL, GroupPair.Setting::parameter);
    Column<String> BASELINE = TABLE.text("baseline", ESSENTIAL, GroupPair.Setting::before);
    Column<String> CANDIDATE = TABLE.text("candidate", ESSENTIAL, GroupPair.Setting::after);
  }

  /** The columns of any part of the duration. */
  interface PartDiff {
    TableSpec<PartChange> COLUMNS = new TableSpec<>("part");
    Column<Double> BASELINE = COLUMNS.seconds("baseline", ESSENTIAL, p -> p.before().seconds());
    Column<Double> CANDIDATE = COLUMNS.seconds("candidate", ESSENTIAL, p -> p.after().seconds());
    Column<Double> DIFFERENCE = COLUMNS.seconds("difference", ESSENTIAL, PartChange::difference);
    Column<Double> BASELINE_STAGES =
        COLUMNS.number("baseline_stages", Unit.COUNT, DETAIL, p -> p.before().stages());
    Column<Double> CANDIDATE_STAGES =
        COLUMNS.number("candidate_stages", Unit.COUNT, DETAIL, p -> p.after().stages());
    Column<Double> BASELINE_TASKS =
        COLUMNS.number("baseline_tasks", Unit.COUNT, DETAIL, p -> p.before().tasks());
    Column<Double> CANDIDATE_TASKS =
        COLUMNS.number("candidate_tasks", Unit.COUNT, DETAIL, p -> p.after().tasks());
    Column<Double> BASELINE_INPUT =
        COLUMNS.number("baseline_input_bytes", Unit.BYTES, DETAIL, p -> p.before().input());
    Column<Double> CANDIDATE_INPUT =
        COLUMNS.number("candidate_input_bytes", Unit.BYTES, DETAIL, p -> p.after().input());
    Column<String> CHANGES = COLUMNS.text("changes", ESSENTIAL, PartChange::changes);
  }

  /** A call site's part of the duration on each side. */
  interface StageDiff {
    Column<String> STAGE = Column.of("stage", Column.Type.TEXT, Unit.NONE, ESSENTIAL);
    TableSpec<PartChange> TABLE =
        new TableSpec<PartChange>("stage_changes")
            .with(STAGE, PartChange::name)
            .withAll(PartDiff.COLUMNS, p -> p);
  }

  /** A query's part. */
  interface QueryDiff {
    Column<String> QUERY = Column.of("query", Column.Type.TEXT, Unit.NONE, ESSENTIAL);
    Column<Long> BASELINE_ID =
        Column.of("baseline_execution_id", Column.Type.INTEGER, Unit.NONE, DETAIL);
    Column<Long> CANDIDATE_ID =
        Column.of("candidate_execution_id", Column.Type.INTEGER, Unit.NONE, DETAIL);
    TableSpec<PartChange> TABLE =
        new TableSpec<PartChange>("query_changes")
            .with(QUERY, p -> p.query().label())
            .with(BASELINE_ID, p -> p.query().baselineId())
            .with(CANDIDATE_ID, p -> p.query().candidateId())
            .withAll(PartDiff.COLUMNS, p -> p);
  }

  /** The part of a query's stages that have one main operator. */
  interface OperatorDiff {
    Column<String> OPERATOR = Column.of("operator", Column.Type.TEXT, Unit.NONE, ESSENTIAL);
    TableSpec<PartChange> TABLE =
        new TableSpec<PartChange>("operator_changes")
            .with(QueryDiff.QUERY, p -> p.query().label())
            .with(OPERATOR, PartChange::name)
            .withAll(PartDiff.COLUMNS, p -> p);
  }
}
