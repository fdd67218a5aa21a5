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
import dev.tunelens.internal.findings.TableSpec.Getter;
import dev.tunelens.internal.findings.TakeawayCode;
import dev.tunelens.internal.findings.Topic;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.spark.FailureCause;
import dev.tunelens.internal.model.spark.Stage;
import dev.tunelens.internal.model.spark.TaskTotals;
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
    TableSpec<ApplicationRun> COLUMNS = new TableSpec<>("application");
    Column<String> APP_ID = COLUMNS.text(Field.APP_ID.name(), ESSENTIAL, r -> r.application().id());
    Column<String> ATTEMPT =
        COLUMNS.text(Field.ATTEMPT.name(), ESSENTIAL, r -> r.application().attempt());

    /** A table whose rows are each about a part of one application. */
    private static <S> TableSpec<S> table(String name, Getter<S, ApplicationRun> run) {
      return new TableSpec<S>(name).withAll(COLUMNS, run);
    }
  }

  /** Each attempt of each stage. */
  interface StageRow {
    TableSpec<StageAttempt> TABLE = new TableSpec<>("stages");
    Column<String> APP_ID = TABLE.add(AppKey.APP_ID.ranked(KEY), s -> s.run().application().id());
    Column<String> ATTEMPT =
        TABLE.add(AppKey.ATTEMPT.ranked(KEY), s -> s.run().application().attempt());
    Column<Long> ID = TABLE.integer("stage_id", Unit.NONE, ESSENTIAL, s -> s.stage().id());
    Column<Long> STAGE_ATTEMPT =
        TABLE.integer("stage_attempt", Unit.NONE, DETAIL, s -> s.stage().attempt());
    Column<Long> TASKS_COMPLETE =
        TABLE.count("tasks_complete", USEFUL, s -> s.sum(TaskTotals::complete));
    Column<Long> TASKS_FAILED = TABLE.count("tasks_failed", DETAIL, s -> s.sum(TaskTotals::failed));
    Column<Long> TASKS_KILLED = TABLE.count("tasks_killed", DETAIL, s -> s.sum(TaskTotals::killed));
    Column<Double> RUN_TIME = TABLE.seconds("executor_run_time", USEFUL, s -> s.tasks().runTime());
    Column<Double> CPU_TIME = TABLE.seconds("executor_cpu_time", DETAIL, s -> s.tasks().cpuTime());
    Column<Double> GC_TIME = TABLE.seconds("gc_time", USEFUL, s -> s.tasks().gcTime());
    Column<Long> INPUT =
        TABLE.integer("input_bytes", Unit.BYTES, DETAIL, s -> s.sum(TaskTotals::input));
    Column<Long> SHUFFLE_READ =
        TABLE.integer(
            "shuffle_read_bytes", Unit.BYTES, DETAIL, s -> s.sum(TaskTotals::shuffleRead));
    Column<Long> SHUFFLE_WRITE =
        TABLE.integer(
            "shuffle_write_bytes", Unit.BYTES, DETAIL, s -> s.sum(TaskTotals::shuffleWrite));
    Column<Double> SKEW = TABLE.number("skew", Unit.NONE, ESSENTIAL, s -> s.tasks().skew());
    Column<Double> DURATION = TABLE.seconds("duration", ESSENTIAL, s -> s.stage().duration());
    Column<String> STATUS = TABLE.text("status", DETAIL, s -> s.stage().status());
    Column<Long> JOB_ID = TABLE.integer("job_id", Unit.NONE, DETAIL, StageAttempt::job);
    Column<Double> START = TABLE.seconds("start", DETAIL, s -> s.stage().start());
    Column<Double> MEDIAN_TASK = TABLE.seconds("median_task", DETAIL, s -> s.tasks().median());
    Column<Double> LONGEST_TASK = TABLE.seconds("longest_task", DETAIL, s -> s.tasks().longest());
    Column<Long> OUTPUT =
        TABLE.integer("output_bytes", Unit.BYTES, DETAIL, s -> s.sum(TaskTotals::output));
    Column<Long> MEMORY_SPILL =
        TABLE.integer(
            "memory_spill_bytes", Unit.BYTES, DETAIL, s -> s.sum(TaskTotals::memorySpill));
    Column<Long> DISK_SPILL =
        TABLE.integer("disk_spill_bytes", Unit.BYTES, DETAIL, s -> s.sum(TaskTotals::diskSpill));
    Column<String> ALGORITHM = TABLE.text("algorithm", DETAIL, s -> s.stage().algorithm());
    Column<String> NAME = TABLE.text("name", ESSENTIAL, s -> s.stage().name());
    Column<Long> QUERY = TABLE.integer("execution_id", Unit.NONE, USEFUL, StageAttempt::query);
    Column<Double> WAIT = TABLE.seconds("first_task_wait", DETAIL, StageAttempt::firstTaskWait);
    Column<String> OPERATORS = TABLE.text("operators", ESSENTIAL, StageAttempt::operators);
  }

  /** Each application. */
  interface AppTotals {
    TableSpec<ApplicationRun> TABLE = AppKey.COLUMNS.copy("applications");
    Column<String> STATUS = TABLE.text("status", ESSENTIAL, ApplicationRun::status);
    Column<Double> DURATION = TABLE.seconds("duration", ESSENTIAL, r -> r.application().duration());
    Column<Double> STAGE_TIME =
        TABLE.seconds("stage_time", ESSENTIAL, r -> Stage.covered(r.application().stages()));
    Column<Long> STAGES = TABLE.count("stages", USEFUL, r -> r.application().stages().size());
    Column<Long> STAGES_SKIPPED =
        TABLE.count("stages_skipped", DETAIL, r -> r.application().skippedStages());
    Column<Double> IDLE_SHARE = TABLE.fraction("idle_share", ESSENTIAL, ApplicationRun::idleShare);
    Column<Double> GC_SHARE = TABLE.fraction("gc_share", ESSENTIAL, r -> r.application().gcShare());
    Column<Long> DISK_SPILL =
        TABLE.integer("disk_spill_bytes", Unit.BYTES, USEFUL, ApplicationRun::diskSpill);
  }

  /** What is worth trying. */
  interface AppAdvice {
    TableSpec<ApplicationAdvice> TABLE = AppKey.table("advice", ApplicationAdvice::run);
    Column<AdviceKind> KIND = TABLE.text("kind", ESSENTIAL, a -> a.advice().kind());
    Column<String> SUBJECT = TABLE.text("subject", HIDDEN, a -> a.advice().subject());
    Column<Double> GAIN = TABLE.seconds("gain_seconds", ESSENTIAL, a -> a.advice().gain());
    Column<Double> CORE_GAIN =
        TABLE.number("gain_core_seconds", Unit.CORE_SECONDS, USEFUL, a -> a.advice().coreGain());
    Column<String> EVIDENCE = TABLE.text("evidence", HIDDEN, a -> a.advice().evidence());
    Column<String> ADVICE = TABLE.text("advice", ESSENTIAL, a -> a.advice().text());
    Column<String> SETTING = TABLE.text("setting", HIDDEN, a -> a.advice().mainSetting());
    Column<String> VALUE = TABLE.text("value", HIDDEN, a -> a.advice().mainValue());
  }

  /** Each setting that the advice names. */
  interface SettingAdvice {
    TableSpec<SettingChange> TABLE = AppKey.table("settings", SettingChange::run);
    Column<String> SETTING = TABLE.text("setting", ESSENTIAL, SettingChange::key);
    Column<String> PRESENT = TABLE.text("present", ESSENTIAL, SettingChange::present);
    Column<String> VALUE = TABLE.text("value", ESSENTIAL, SettingChange::value);
    Column<AdviceKind> KIND = TABLE.text("kind", USEFUL, SettingChange::kind);
  }

  /** Each cause of failures. */
  interface FailureRow {
    TableSpec<ApplicationFailure> TABLE = AppKey.table("failures", ApplicationFailure::run);
    Column<String> KIND = TABLE.text("kind", ESSENTIAL, ApplicationFailure::kind);
    Column<String> CAUSE = TABLE.text("cause", ESSENTIAL, ApplicationFailure::description);
    Column<Long> TASKS = TABLE.count("tasks", ESSENTIAL, f -> f.count(FailureCause::tasks));
    Column<Long> EXECUTORS =
        TABLE.count("executors", ESSENTIAL, f -> f.count(FailureCause::executors));
    Column<Double> LOST =
        TABLE.number(
            "lost_core_seconds", Unit.CORE_SECONDS, ESSENTIAL, ApplicationFailure::lostCoreSeconds);
    Column<Long> JOBS = TABLE.count("jobs", USEFUL, f -> f.count(FailureCause::jobs));
  }

  /** Each executor's configured heap, and its peaks. */
  interface MemoryUse {
    TableSpec<ExecutorMemory> TABLE = AppKey.table("memory", ExecutorMemory::run);
    Column<String> EXECUTOR = TABLE.text("executor", ESSENTIAL, m -> m.peaks().id());
    Column<Double> HEAP =
        TABLE.number("heap", Unit.BYTES, ESSENTIAL, ExecutorMemory::configuredHeap);
    Column<Double> PEAK_HEAP =
        TABLE.number("peak_heap", Unit.BYTES, ESSENTIAL, m -> m.peaks().heap());
    Column<Double> EXECUTION =
        TABLE.number("peak_execution", Unit.BYTES, ESSENTIAL, m -> m.peaks().execution());
    Column<Double> STORAGE =
        TABLE.number("peak_storage", Unit.BYTES, ESSENTIAL, m -> m.peaks().storage());
    Column<Double> RSS = TABLE.number("peak_rss", Unit.BYTES, USEFUL, m -> m.peaks().rss());
    Column<Double> UNIFIED =
        TABLE.number("peak_unified", Unit.BYTES, DETAIL, m -> m.peaks().unified());
    Column<Double> NON_HEAP =
        TABLE.number("peak_non_heap", Unit.BYTES, DETAIL, m -> m.peaks().nonHeap());
    Column<Double> OFF_HEAP_EXECUTION =
        TABLE.number(
            "peak_off_heap_execution", Unit.BYTES, DETAIL, m -> m.peaks().offHeapExecution());
    Column<Double> OFF_HEAP_STORAGE =
        TABLE.number("peak_off_heap_storage", Unit.BYTES, DETAIL, m -> m.peaks().offHeapStorage());
    Column<Double> JVM_RSS =
        TABLE.number("peak_jvm_rss", Unit.BYTES, DETAIL, m -> m.peaks().jvmRss());
    Column<Double> PYTHON_RSS =
        TABLE.number("peak_python_rss", Unit.BYTES, DETAIL, m -> m.peaks().pythonRss());
    Column<Double> OTHER_RSS =
        TABLE.number("peak_other_rss", Unit.BYTES, DETAIL, m -> m.peaks().otherRss());
  }

  /** What the same tasks would take on another number of slots. */
  interface OtherSize {
    TableSpec<WhatIf> TABLE = AppKey.table("what_if", WhatIf::run);
    Column<Long> SLOTS = TABLE.count("slots", ESSENTIAL, WhatIf::slots);
    Column<Double> STAGE_TIME =
        TABLE.seconds("stage_time", ESSENTIAL, w -> w.prediction().stageTime());
    Column<Double> DURATION = TABLE.seconds("duration", ESSENTIAL, w -> w.prediction().duration());
    Column<Double> CORE_SECONDS =
        TABLE.number(
            "core_seconds", Unit.CORE_SECONDS, ESSENTIAL, w -> w.prediction().coreSeconds());
    Column<Double> OWN_ERROR = TABLE.fraction("own_error", ESSENTIAL, WhatIf::ownError);
  }

  /** What the same tasks would take as stateless functions. */
  interface Elasticity {
    TableSpec<FunctionEstimate> TABLE = AppKey.table("elasticity", FunctionEstimate::run);
    Column<Double> DURATION =
        TABLE.seconds("duration", ESSENTIAL, e -> e.run().application().duration());
    Column<Double> HELD =
        TABLE.number(
            "core_seconds", Unit.CORE_SECONDS, ESSENTIAL, e -> e.run().application().allocated());
    Column<Double> USED =
        TABLE.number("core_seconds_used", Unit.CORE_SECONDS, USEFUL, e -> e.run().busy());
    Column<Double> FUNCTION_DURATION =
        TABLE.seconds("function_duration", ESSENTIAL, FunctionEstimate::duration);
    Column<Double> FUNCTION_COST =
        TABLE.number("function_core_seconds", Unit.CORE_SECONDS, ESSENTIAL, FunctionEstimate::cost);
  }

  /** RDDs that were computed more than once. */
  interface Caching {
    TableSpec<CachingCandidate> TABLE = AppKey.table("caching", CachingCandidate::run);
    Column<Long> RDD_ID = TABLE.integer("rdd_id", Unit.NONE, ESSENTIAL, c -> c.rdd().rdd());
    Column<String> NAME = TABLE.text("name", USEFUL, c -> c.rdd().name());
    Column<Long> COMPUTED = TABLE.count("computed", ESSENTIAL, c -> c.rdd().runs());
    Column<Double> GAIN = TABLE.seconds("gain_seconds", ESSENTIAL, c -> c.rdd().gain());
    Column<Double> CORE_GAIN =
        TABLE.number("gain_core_seconds", Unit.CORE_SECONDS, DETAIL, c -> c.rdd().saved());
    Column<Double> CORE_GAIN_HIGH =
        TABLE.number(
            "gain_core_seconds_high", Unit.CORE_SECONDS, DETAIL, c -> c.rdd().savedAtMost());
    Column<Double> BYTES =
        TABLE.number("estimated_bytes", Unit.BYTES, USEFUL, c -> c.rdd().bytes());
    Column<Boolean> FITS = TABLE.flag("fits", USEFUL, CachingCandidate::fits);
    Column<String> CALL_SITE = TABLE.text("call_site", ESSENTIAL, c -> c.rdd().site());
  }

  /** Each iteration of each MLlib fit. */
  interface IterationRow {
    TableSpec<NumberedIteration> TABLE = AppKey.table("iterations", NumberedIteration::run);
    Column<String> ALGORITHM = TABLE.text("algorithm", ESSENTIAL, i -> i.loop().algorithm());
    Column<Long> FIT = TABLE.integer("fit", Unit.NONE, ESSENTIAL, i -> i.fit() + 1);
    Column<Long> ITERATION = TABLE.integer("iteration", Unit.NONE, ESSENTIAL, i -> i.index() + 1);
    Column<Double> START = TABLE.seconds("start", ESSENTIAL, i -> i.times().start());
    Column<Double> CLUSTER_TIME =
        TABLE.seconds("cluster_time", ESSENTIAL, i -> i.times().cluster());
    Column<Double> DRIVER_TIME = TABLE.seconds("driver_time", ESSENTIAL, i -> i.times().driver());
    Column<String> CALL_SITE = TABLE.text("call_site", DETAIL, i -> i.loop().site());
  }

  /** The mean number of cores in each step of time. */
  interface CoreUse {
    TableSpec<CoreStep> TABLE = AppKey.table("cores", CoreStep::run);
    Column<Double> START = TABLE.seconds("start", ESSENTIAL, CoreStep::start);
    Column<Double> END = TABLE.seconds("end", ESSENTIAL, CoreStep::end);
    Column<Double> ALLOCATED =
        TABLE.number("allocated", Unit.COUNT, ESSENTIAL, CoreStep::allocated);
    Column<Double> BUSY = TABLE.number("busy", Unit.COUNT, ESSENTIAL, CoreStep::busy);
  }
}
