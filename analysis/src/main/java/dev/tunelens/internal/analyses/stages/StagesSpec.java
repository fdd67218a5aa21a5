package dev.tunelens.internal.analyses.stages;

import static dev.tunelens.internal.findings.Column.Rank.DETAIL;
import static dev.tunelens.internal.findings.Column.Rank.ESSENTIAL;
import static dev.tunelens.internal.findings.Column.Rank.HIDDEN;
import static dev.tunelens.internal.findings.Column.Rank.KEY;
import static dev.tunelens.internal.findings.Column.Rank.USEFUL;

import dev.tunelens.internal.findings.AnalysisSpec;
import dev.tunelens.internal.findings.Column;
import dev.tunelens.internal.findings.Priority;
import dev.tunelens.internal.findings.TableSpec;
import dev.tunelens.internal.findings.TakeawayCode;
import dev.tunelens.internal.findings.Topic;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.Field;
import java.util.List;

/** The tables and takeaways of {@code stages}. */
public interface StagesSpec {
  AnalysisSpec ANALYSIS =
      new AnalysisSpec(
          "stages",
          StageRow.TABLE,
          AppTotals.TABLE,
          FailureRow.TABLE,
          AppAdvice.TABLE,
          SettingAdvice.TABLE,
          MemoryUse.TABLE,
          OtherSize.TABLE,
          Elasticity.TABLE,
          Caching.TABLE,
          IterationRow.TABLE,
          CoreUse.TABLE);

  TakeawayCode TIME_SPENT = ANALYSIS.takeaway("time-spent", Topic.TIME);
  TakeawayCode FAILED = ANALYSIS.takeaway("application-failures", Topic.BLOCKED);
  TakeawayCode NOTHING_TO_CHANGE = ANALYSIS.takeaway("nothing-to-change", Topic.TIME);
  TakeawayCode MEMORY = ANALYSIS.takeaway("memory-used", Topic.TIME, Priority.DETAIL);
  TakeawayCode WHAT_IF = ANALYSIS.takeaway("what-if", Topic.MACHINES);
  TakeawayCode FUNCTIONS = ANALYSIS.takeaway("stateless-functions", Topic.TIME, Priority.DETAIL);
  List<TakeawayCode> ADVICE = AdviceKind.declare(ANALYSIS);

  /** The columns that every table starts with. */
  interface AppKey {
    TableSpec<?> COLUMNS = new TableSpec<>("application");
    Column<String> APP_ID = COLUMNS.text(Field.APP_ID.name(), ESSENTIAL);
    Column<String> ATTEMPT = COLUMNS.text(Field.ATTEMPT.name(), ESSENTIAL);
  }

  /** Each attempt of each stage. */
  interface StageRow {
    TableSpec<?> TABLE = new TableSpec<>("stages");
    Column<String> APP_ID = TABLE.add(AppKey.APP_ID.ranked(KEY));
    Column<String> ATTEMPT = TABLE.add(AppKey.ATTEMPT.ranked(KEY));
    Column<Long> ID = TABLE.integer("stage_id", Unit.NONE, ESSENTIAL);
    Column<Long> STAGE_ATTEMPT = TABLE.integer("stage_attempt", Unit.NONE, DETAIL);
    Column<Long> TASKS_COMPLETE = TABLE.count("tasks_complete", USEFUL);
    Column<Long> TASKS_FAILED = TABLE.count("tasks_failed", DETAIL);
    Column<Long> TASKS_KILLED = TABLE.count("tasks_killed", DETAIL);
    Column<Double> RUN_TIME = TABLE.seconds("executor_run_time", USEFUL);
    Column<Double> CPU_TIME = TABLE.seconds("executor_cpu_time", DETAIL);
    Column<Double> GC_TIME = TABLE.seconds("gc_time", USEFUL);
    Column<Long> INPUT = TABLE.integer("input_bytes", Unit.BYTES, DETAIL);
    Column<Long> SHUFFLE_READ = TABLE.integer("shuffle_read_bytes", Unit.BYTES, DETAIL);
    Column<Long> SHUFFLE_WRITE = TABLE.integer("shuffle_write_bytes", Unit.BYTES, DETAIL);
    Column<Double> SKEW = TABLE.number("skew", Unit.NONE, ESSENTIAL);
    Column<Double> DURATION = TABLE.seconds("duration", ESSENTIAL);
    Column<String> STATUS = TABLE.text("status", DETAIL);
    Column<Long> JOB_ID = TABLE.integer("job_id", Unit.NONE, DETAIL);
    Column<Double> START = TABLE.seconds("start", DETAIL);
    Column<Double> MEDIAN_TASK = TABLE.seconds("median_task", DETAIL);
    Column<Double> LONGEST_TASK = TABLE.seconds("longest_task", DETAIL);
    Column<Long> OUTPUT = TABLE.integer("output_bytes", Unit.BYTES, DETAIL);
    Column<Long> MEMORY_SPILL = TABLE.integer("memory_spill_bytes", Unit.BYTES, DETAIL);
    Column<Long> DISK_SPILL = TABLE.integer("disk_spill_bytes", Unit.BYTES, DETAIL);
    Column<String> ALGORITHM = TABLE.text("algorithm", DETAIL);
    Column<String> NAME = TABLE.text("name", ESSENTIAL);
    Column<Long> QUERY = TABLE.integer("execution_id", Unit.NONE, USEFUL);
    Column<Double> WAIT = TABLE.seconds("first_task_wait", DETAIL);
    Column<String> OPERATORS = TABLE.text("operators", ESSENTIAL);
  }

  /** Each application. */
  interface AppTotals {
    TableSpec<?> TABLE = AppKey.COLUMNS.copy("applications");
    Column<String> STATUS = TABLE.text("status", ESSENTIAL);
    Column<Double> DURATION = TABLE.seconds("duration", ESSENTIAL);
    Column<Double> STAGE_TIME = TABLE.seconds("stage_time", ESSENTIAL);
    Column<Long> STAGES = TABLE.count("stages", USEFUL);
    Column<Long> STAGES_SKIPPED = TABLE.count("stages_skipped", DETAIL);
    Column<Double> IDLE_SHARE = TABLE.fraction("idle_share", ESSENTIAL);
    Column<Double> GC_SHARE = TABLE.fraction("gc_share", ESSENTIAL);
    Column<Long> DISK_SPILL = TABLE.integer("disk_spill_bytes", Unit.BYTES, USEFUL);
  }

  /** What is worth trying. */
  interface AppAdvice {
    TableSpec<?> TABLE = AppKey.COLUMNS.copy("advice");
    Column<AdviceKind> KIND = TABLE.text("kind", ESSENTIAL);
    Column<String> SUBJECT = TABLE.text("subject", HIDDEN);
    Column<Double> GAIN = TABLE.seconds("gain_seconds", ESSENTIAL);
    Column<Double> CORE_GAIN = TABLE.number("gain_core_seconds", Unit.CORE_SECONDS, USEFUL);
    Column<String> EVIDENCE = TABLE.text("evidence", HIDDEN);
    Column<String> ADVICE = TABLE.text("advice", ESSENTIAL);
    Column<String> SETTING = TABLE.text("setting", HIDDEN);
    Column<String> VALUE = TABLE.text("value", HIDDEN);
  }

  /** Each setting that the advice names. */
  interface SettingAdvice {
    TableSpec<?> TABLE = AppKey.COLUMNS.copy("settings");
    Column<String> SETTING = TABLE.text("setting", ESSENTIAL);
    Column<String> PRESENT = TABLE.text("present", ESSENTIAL);
    Column<String> VALUE = TABLE.text("value", ESSENTIAL);
    Column<AdviceKind> KIND = TABLE.text("kind", USEFUL);
  }

  /** Each cause of failures. */
  interface FailureRow {
    TableSpec<?> TABLE = AppKey.COLUMNS.copy("failures");
    Column<String> KIND = TABLE.text("kind", ESSENTIAL);
    Column<String> CAUSE = TABLE.text("cause", ESSENTIAL);
    Column<Long> TASKS = TABLE.count("tasks", ESSENTIAL);
    Column<Long> EXECUTORS = TABLE.count("executors", ESSENTIAL);
    Column<Double> LOST = TABLE.number("lost_core_seconds", Unit.CORE_SECONDS, ESSENTIAL);
    Column<Long> JOBS = TABLE.count("jobs", USEFUL);
  }

  /** Each executor's configured heap, and its peaks. */
  interface MemoryUse {
    TableSpec<?> TABLE = AppKey.COLUMNS.copy("memory");
    Column<String> EXECUTOR = TABLE.text("executor", ESSENTIAL);
    Column<Double> HEAP = TABLE.number("heap", Unit.BYTES, ESSENTIAL);
    Column<Double> PEAK_HEAP = TABLE.number("peak_heap", Unit.BYTES, ESSENTIAL);
    Column<Double> EXECUTION = TABLE.number("peak_execution", Unit.BYTES, ESSENTIAL);
    Column<Double> STORAGE = TABLE.number("peak_storage", Unit.BYTES, ESSENTIAL);
    Column<Double> RSS = TABLE.number("peak_rss", Unit.BYTES, USEFUL);
    Column<Double> UNIFIED = TABLE.number("peak_unified", Unit.BYTES, DETAIL);
    Column<Double> NON_HEAP = TABLE.number("peak_non_heap", Unit.BYTES, DETAIL);
    Column<Double> OFF_HEAP_EXECUTION = TABLE.number("peak_off_heap_execution", Unit.BYTES, DETAIL);
    Column<Double> OFF_HEAP_STORAGE = TABLE.number("peak_off_heap_storage", Unit.BYTES, DETAIL);
    Column<Double> JVM_RSS = TABLE.number("peak_jvm_rss", Unit.BYTES, DETAIL);
    Column<Double> PYTHON_RSS = TABLE.number("peak_python_rss", Unit.BYTES, DETAIL);
    Column<Double> OTHER_RSS = TABLE.number("peak_other_rss", Unit.BYTES, DETAIL);
  }

  /** What the same tasks would take on another number of slots. */
  interface OtherSize {
    TableSpec<?> TABLE = AppKey.COLUMNS.copy("what_if");
    Column<Long> SLOTS = TABLE.count("slots", ESSENTIAL);
    Column<Double> STAGE_TIME = TABLE.seconds("stage_time", ESSENTIAL);
    Column<Double> DURATION = TABLE.seconds("duration", ESSENTIAL);
    Column<Double> CORE_SECONDS = TABLE.number("core_seconds", Unit.CORE_SECONDS, ESSENTIAL);
    Column<Double> OWN_ERROR = TABLE.fraction("own_error", ESSENTIAL);
  }

  /** What the same tasks would take as stateless functions. */
  interface Elasticity {
    TableSpec<?> TABLE = AppKey.COLUMNS.copy("elasticity");
    Column<Double> DURATION = TABLE.seconds("duration", ESSENTIAL);
    Column<Double> HELD = TABLE.number("core_seconds", Unit.CORE_SECONDS, ESSENTIAL);
    Column<Double> USED = TABLE.number("core_seconds_used", Unit.CORE_SECONDS, USEFUL);
    Column<Double> FUNCTION_DURATION = TABLE.seconds("function_duration", ESSENTIAL);
    Column<Double> FUNCTION_COST =
        TABLE.number("function_core_seconds", Unit.CORE_SECONDS, ESSENTIAL);
  }

  /** RDDs that were computed more than once. */
  interface Caching {
    TableSpec<?> TABLE = AppKey.COLUMNS.copy("caching");
    Column<Long> RDD_ID = TABLE.integer("rdd_id", Unit.NONE, ESSENTIAL);
    Column<String> NAME = TABLE.text("name", USEFUL);
    Column<Long> COMPUTED = TABLE.count("computed", ESSENTIAL);
    Column<Double> GAIN = TABLE.seconds("gain_seconds", ESSENTIAL);
    Column<Double> CORE_GAIN = TABLE.number("gain_core_seconds", Unit.CORE_SECONDS, DETAIL);
    Column<Double> CORE_GAIN_HIGH =
        TABLE.number("gain_core_seconds_high", Unit.CORE_SECONDS, DETAIL);
    Column<Double> BYTES = TABLE.number("estimated_bytes", Unit.BYTES, USEFUL);
    Column<Boolean> FITS = TABLE.flag("fits", USEFUL);
    Column<String> CALL_SITE = TABLE.text("call_site", ESSENTIAL);
  }

  /** Each iteration of each MLlib fit. */
  interface IterationRow {
    TableSpec<?> TABLE = AppKey.COLUMNS.copy("iterations");
    Column<String> ALGORITHM = TABLE.text("algorithm", ESSENTIAL);
    Column<Long> FIT = TABLE.integer("fit", Unit.NONE, ESSENTIAL);
    Column<Long> ITERATION = TABLE.integer("iteration", Unit.NONE, ESSENTIAL);
    Column<Double> START = TABLE.seconds("start", ESSENTIAL);
    Column<Double> CLUSTER_TIME = TABLE.seconds("cluster_time", ESSENTIAL);
    Column<Double> DRIVER_TIME = TABLE.seconds("driver_time", ESSENTIAL);
    Column<String> CALL_SITE = TABLE.text("call_site", DETAIL);
  }

  /** The mean number of cores in each step of time. */
  interface CoreUse {
    TableSpec<?> TABLE = AppKey.COLUMNS.copy("cores");
    Column<Double> START = TABLE.seconds("start", ESSENTIAL);
    Column<Double> END = TABLE.seconds("end", ESSENTIAL);
    Column<Double> ALLOCATED = TABLE.number("allocated", Unit.COUNT, ESSENTIAL);
    Column<Double> BUSY = TABLE.number("busy", Unit.COUNT, ESSENTIAL);
  }
}
