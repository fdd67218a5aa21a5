package dev.tunelens.internal.analyses.stages;

import dev.tunelens.internal.analyses.stages.StagesSpec.AppTotals;
import dev.tunelens.internal.analyses.stages.StagesSpec.Caching;
import dev.tunelens.internal.analyses.stages.StagesSpec.CoreUse;
import dev.tunelens.internal.analyses.stages.StagesSpec.Elasticity;
import dev.tunelens.internal.analyses.stages.StagesSpec.IterationRow;
import dev.tunelens.internal.analyses.stages.StagesSpec.MemoryUse;
import dev.tunelens.internal.analyses.stages.StagesSpec.StageRow;
import dev.tunelens.internal.findings.TableBuilder.RowBuilder;
import dev.tunelens.internal.findings.TableSpec;
import dev.tunelens.internal.model.spark.Application;
import dev.tunelens.internal.model.spark.CoreTimeline;
import dev.tunelens.internal.model.spark.ExecutorPeaks;
import dev.tunelens.internal.model.spark.RecomputedRdd;
import dev.tunelens.internal.model.spark.Stage;
import dev.tunelens.internal.model.spark.StageDetail;
import dev.tunelens.internal.model.spark.TaskTotals;
import java.util.List;

/** Fills the tables of {@code stages}. */
final class StageTables {
  private final StatelessFunctions functions;
  private final ApplicationTables tables;

  StageTables(ApplicationTables tables, StatelessFunctions functions) {
    this.tables = tables;
    this.functions = functions;
  }

  private RowBuilder row(TableSpec<?> spec, ApplicationRun run) {
    return tables.row(spec, run);
  }

  /** Adds what the log records. */
  void addFacts(ApplicationRun run) {
    Application application = run.application();
    for (Stage stage : application.stages()) {
      TaskTotals tasks = stage.tasks();
      StageDetail detail = application.detail().of(stage);
      row(StageRow.TABLE, run)
          .set(StageRow.ID, stage.id())
          .set(StageRow.STAGE_ATTEMPT, stage.attempt())
          .set(StageRow.TASKS_COMPLETE, tasks.known(tasks.complete()))
          .set(StageRow.TASKS_FAILED, tasks.known(tasks.failed()))
          .set(StageRow.TASKS_KILLED, tasks.known(tasks.killed()))
          .set(StageRow.RUN_TIME, tasks.runTime())
          .set(StageRow.CPU_TIME, tasks.cpuTime())
          .set(StageRow.GC_TIME, tasks.gcTime())
          .set(StageRow.INPUT, tasks.known(tasks.input()))
          .set(StageRow.SHUFFLE_READ, tasks.known(tasks.shuffleRead()))
          .set(StageRow.SHUFFLE_WRITE, tasks.known(tasks.shuffleWrite()))
          .set(StageRow.SKEW, tasks.skew())
          .set(StageRow.DURATION, stage.duration())
          .set(StageRow.STATUS, stage.status())
          .set(StageRow.JOB_ID, stage.job() < 0 ? null : Long.valueOf(stage.job()))
          .set(StageRow.START, stage.start())
          .set(StageRow.MEDIAN_TASK, tasks.median())
          .set(StageRow.LONGEST_TASK, tasks.longest())
          .set(StageRow.OUTPUT, tasks.known(tasks.output()))
          .set(StageRow.MEMORY_SPILL, tasks.known(tasks.memorySpill()))
          .set(StageRow.DISK_SPILL, tasks.known(tasks.diskSpill()))
          .set(StageRow.ALGORITHM, stage.algorithm())
          .set(StageRow.NAME, stage.name())
          .set(StageRow.QUERY, detail.query() < 0 ? null : Long.valueOf(detail.query()))
          .set(StageRow.OPERATORS, String.join(", ", detail.operators()))
          .set(StageRow.WAIT, Math.rint((detail.firstLaunch() - stage.start()) * 1e3) / 1e3);
    }
    CoreTimeline timeline = application.timeline();
    for (int i = 0; i < timeline.busy().size(); i++) {
      double start = i * timeline.step();
      double end = Math.min(start + timeline.step(), application.duration());
      double held = timeline.allocated().isEmpty() ? Double.NaN : timeline.allocated().get(i);
      row(CoreUse.TABLE, run)
          .set(CoreUse.START, start)
          .set(CoreUse.END, end)
          .set(CoreUse.ALLOCATED, held / (end - start))
          .set(CoreUse.BUSY, timeline.busy().get(i) / (end - start));
    }
    double idle = 1 - application.total(TaskTotals::busy) / application.allocated();
    row(AppTotals.TABLE, run)
        .set(AppTotals.STATUS, run.status())
        .set(AppTotals.DURATION, application.duration())
        .set(AppTotals.STAGE_TIME, Stage.covered(application.stages()))
        .set(AppTotals.STAGES, application.stages().size())
        .set(AppTotals.STAGES_SKIPPED, application.skippedStages())
        .set(AppTotals.IDLE_SHARE, run.isWhole() ? Math.max(0, idle) : Double.NaN)
        .set(AppTotals.GC_SHARE, application.gcShare())
        .set(
            AppTotals.DISK_SPILL,
            application.hasTaskSums()
                ? Long.valueOf((long) application.total(TaskTotals::diskSpill))
                : null);
    application.detail().executors().forEach(peaks -> addMemory(run, peaks));
  }

  private void addMemory(ApplicationRun run, ExecutorPeaks peaks) {
    row(MemoryUse.TABLE, run)
        .set(MemoryUse.EXECUTOR, peaks.id())
        .set(MemoryUse.HEAP, new SettingsInForce(run).heap(peaks.isDriver()))
        .set(MemoryUse.PEAK_HEAP, peaks.heap())
        .set(MemoryUse.EXECUTION, peaks.execution())
        .set(MemoryUse.STORAGE, peaks.storage())
        .set(MemoryUse.RSS, peaks.rss())
        .set(MemoryUse.UNIFIED, peaks.unified())
        .set(MemoryUse.NON_HEAP, peaks.nonHeap())
        .set(MemoryUse.OFF_HEAP_EXECUTION, peaks.offHeapExecution())
        .set(MemoryUse.OFF_HEAP_STORAGE, peaks.offHeapStorage())
        .set(MemoryUse.JVM_RSS, peaks.jvmRss())
        .set(MemoryUse.PYTHON_RSS, peaks.pythonRss())
        .set(MemoryUse.OTHER_RSS, peaks.otherRss());
  }

  void addEstimates(ApplicationRun run, List<FitIterations> loops) {
    Application application = run.application();
    row(Elasticity.TABLE, run)
        .set(Elasticity.DURATION, application.duration())
        .set(Elasticity.HELD, application.allocated())
        .set(Elasticity.USED, application.total(TaskTotals::busy))
        .set(Elasticity.FUNCTION_DURATION, functions.duration(application))
        .set(Elasticity.FUNCTION_COST, functions.cost(application));
    for (RecomputedRdd rdd : application.recomputed()) {
      row(Caching.TABLE, run)
          .set(Caching.RDD_ID, rdd.rdd())
          .set(Caching.NAME, rdd.name())
          .set(Caching.COMPUTED, rdd.runs())
          .set(Caching.GAIN, rdd.gain())
          .set(Caching.CORE_GAIN, rdd.saved())
          .set(Caching.CORE_GAIN_HIGH, rdd.savedAtMost())
          .set(Caching.BYTES, rdd.bytes())
          .set(Caching.FITS, Double.isNaN(rdd.bytes()) ? null : rdd.fits())
          .set(Caching.CALL_SITE, rdd.site());
    }
    for (int fit = 0; fit < loops.size(); fit++) {
      FitIterations loop = loops.get(fit);
      for (int i = 0; i < loop.iterations().size(); i++) {
        FitIterations.Iteration one = loop.iterations().get(i);
        row(IterationRow.TABLE, run)
            .set(IterationRow.ALGORITHM, loop.algorithm())
            .set(IterationRow.FIT, fit + 1)
            .set(IterationRow.ITERATION, i + 1)
            .set(IterationRow.START, one.start())
            .set(IterationRow.CLUSTER_TIME, one.cluster())
            .set(IterationRow.DRIVER_TIME, one.driver())
            .set(IterationRow.CALL_SITE, loop.site());
      }
    }
  }
}
