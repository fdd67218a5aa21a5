package dev.tunelens.internal.stages;

import static dev.tunelens.internal.stages.Listing.bytes;
import static dev.tunelens.internal.stages.Listing.coreSeconds;
import static dev.tunelens.internal.stages.Listing.id;
import static dev.tunelens.internal.stages.Listing.seconds;

import dev.tunelens.internal.application.Application;
import dev.tunelens.internal.application.Recomputed;
import dev.tunelens.internal.application.Stage;
import dev.tunelens.internal.application.Tasks;
import dev.tunelens.internal.application.Timeline;
import dev.tunelens.internal.findings.Heading;
import dev.tunelens.internal.findings.Sheet;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.question.Question;
import java.util.List;
import java.util.stream.Stream;

/** The tables of {@code stages}. */
final class StageSheets {
  private static final int USEFUL = Heading.USEFUL;
  private static final int DETAIL = Heading.DETAIL;

  private final Functions functions;
  private final Listing stages;
  private final Listing applications;
  private final Listing advice;
  private final Listing elasticity;
  private final Listing caching;
  private final Listing iterations;
  private final Listing cores;

  StageSheets(Question question, Functions functions) {
    this.functions = functions;
    stages =
        new Listing(
            "stages",
            question,
            id("stage_id"),
            id("stage_attempt").ranked(DETAIL),
            Heading.count("tasks_complete").ranked(USEFUL),
            Heading.count("tasks_failed").ranked(DETAIL),
            Heading.count("tasks_killed").ranked(DETAIL),
            seconds("executor_run_time"),
            seconds("executor_cpu_time").ranked(DETAIL),
            seconds("gc_time").ranked(USEFUL),
            bytes("input_bytes").ranked(DETAIL),
            bytes("shuffle_read_bytes").ranked(DETAIL),
            bytes("shuffle_write_bytes").ranked(DETAIL),
            Heading.number("skew", Unit.NONE),
            seconds("duration"),
            Heading.text("status").ranked(DETAIL),
            id("job_id").ranked(DETAIL),
            seconds("start").ranked(DETAIL),
            seconds("median_task").ranked(DETAIL),
            seconds("longest_task").ranked(DETAIL),
            bytes("output_bytes").ranked(DETAIL),
            bytes("memory_spill_bytes").ranked(DETAIL),
            bytes("disk_spill_bytes").ranked(DETAIL),
            Heading.text("algorithm").ranked(DETAIL),
            Heading.text("name"));
    applications =
        new Listing(
            "applications",
            question,
            Heading.text("status"),
            seconds("duration"),
            seconds("stage_time"),
            Heading.count("stages").ranked(USEFUL),
            Heading.count("stages_skipped").ranked(DETAIL),
            Heading.fraction("idle_share"),
            Heading.fraction("gc_share"),
            bytes("disk_spill_bytes").ranked(USEFUL));
    advice =
        new Listing(
            "advice",
            question,
            Heading.text("kind"),
            Heading.text("subject").ranked(Heading.HIDDEN),
            seconds("gain_seconds"),
            coreSeconds("gain_core_seconds").ranked(USEFUL),
            Heading.text("evidence").ranked(Heading.HIDDEN),
            Heading.text("advice"));
    elasticity =
        new Listing(
            "elasticity",
            question,
            seconds("duration"),
            coreSeconds("core_seconds"),
            coreSeconds("core_seconds_used").ranked(USEFUL),
            seconds("function_duration"),
            coreSeconds("function_core_seconds"));
    caching =
        new Listing(
            "caching",
            question,
            id("rdd_id"),
            Heading.text("name").ranked(USEFUL),
            Heading.count("computed"),
            seconds("gain_seconds"),
            coreSeconds("gain_core_seconds").ranked(DETAIL),
            coreSeconds("gain_core_seconds_high").ranked(DETAIL),
            Heading.number("estimated_bytes", Unit.BYTES).ranked(USEFUL),
            Heading.flag("fits").ranked(USEFUL),
            Heading.text("call_site"));
    iterations =
        new Listing(
            "iterations",
            question,
            Heading.text("algorithm"),
            id("fit"),
            id("iteration"),
            seconds("start"),
            seconds("cluster_time"),
            seconds("driver_time"),
            Heading.text("call_site").ranked(DETAIL));
    cores =
        new Listing(
            "cores",
            question,
            seconds("start"),
            seconds("end"),
            Heading.number("allocated", Unit.COUNT),
            Heading.number("busy", Unit.COUNT));
  }

  /** Adds what the log records, and returns the application's row in {@code applications}. */
  int addFacts(Subject subject) {
    Application application = subject.application();
    for (Stage stage : application.stages()) {
      Tasks tasks = stage.tasks();
      stages.add(
          subject,
          stage.id(),
          stage.attempt(),
          tasks.complete(),
          tasks.failed(),
          tasks.killed(),
          tasks.runTime(),
          tasks.cpuTime(),
          tasks.gcTime(),
          tasks.input(),
          tasks.shuffleRead(),
          tasks.shuffleWrite(),
          tasks.skew(),
          stage.duration(),
          stage.status(),
          stage.job() < 0 ? null : stage.job(),
          stage.start(),
          tasks.median(),
          tasks.longest(),
          tasks.output(),
          tasks.memorySpill(),
          tasks.diskSpill(),
          stage.algorithm(),
          stage.name());
    }
    Timeline timeline = application.timeline();
    for (int i = 0; i < timeline.busy().size(); i++) {
      double start = i * timeline.step();
      double end = Math.min(start + timeline.step(), application.duration());
      cores.add(
          subject,
          start,
          end,
          timeline.allocated().isEmpty() ? null : timeline.allocated().get(i) / (end - start),
          timeline.busy().get(i) / (end - start));
    }
    return applications.add(
        subject,
        subject.status(),
        application.duration(),
        Stage.covered(application.stages()),
        application.stages().size(),
        application.skippedStages(),
        subject.isWhole()
            ? Math.max(0, 1 - application.total(Tasks::busy) / application.allocated())
            : Double.NaN,
        application.gcShare(),
        (long) application.total(Tasks::diskSpill));
  }

  void addEstimates(Subject subject, List<Loop> loops) {
    Application application = subject.application();
    elasticity.add(
        subject,
        application.duration(),
        application.allocated(),
        application.total(Tasks::busy),
        functions.duration(application),
        functions.cost(application));
    for (Recomputed rdd : application.recomputed()) {
      caching.add(
          subject,
          rdd.rdd(),
          rdd.name(),
          rdd.runs(),
          rdd.gain(),
          rdd.saved(),
          rdd.savedAtMost(),
          rdd.bytes(),
          Double.isNaN(rdd.bytes()) ? null : rdd.fits(),
          rdd.site());
    }
    for (int fit = 0; fit < loops.size(); fit++) {
      Loop loop = loops.get(fit);
      for (int i = 0; i < loop.iterations().size(); i++) {
        Loop.Iteration one = loop.iterations().get(i);
        iterations.add(
            subject,
            loop.algorithm(),
            fit + 1,
            i + 1,
            one.start(),
            one.cluster(),
            one.driver(),
            loop.site());
      }
    }
  }

  /** Returns the row in {@code advice}. */
  int add(Subject subject, Advice one) {
    return advice.add(
        subject,
        one.kind(),
        one.subject(),
        one.gain(),
        one.coreGain(),
        one.evidence(),
        one.evidence() + " " + one.remedy());
  }

  List<Sheet> build() {
    return Stream.of(stages, applications, advice, elasticity, caching, iterations, cores)
        .map(Listing::build)
        .toList();
  }
}
