package dev.tunelens.internal.analyses.stages;

import dev.tunelens.TraceException;
import dev.tunelens.internal.analyses.stages.StagesSpec.AppTotals;
import dev.tunelens.internal.analyses.stages.StagesSpec.Caching;
import dev.tunelens.internal.analyses.stages.StagesSpec.CoreUse;
import dev.tunelens.internal.analyses.stages.StagesSpec.Elasticity;
import dev.tunelens.internal.analyses.stages.StagesSpec.IterationRow;
import dev.tunelens.internal.analyses.stages.StagesSpec.MemoryUse;
import dev.tunelens.internal.analyses.stages.StagesSpec.StageRow;
import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.estimate.AnalysisInput;
import dev.tunelens.internal.findings.CitedTakeaway;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.FindingsBuilder;
import dev.tunelens.internal.model.runs.Applications;
import dev.tunelens.internal.model.runs.NumberText;
import dev.tunelens.internal.model.runs.Runs;
import dev.tunelens.internal.model.spark.Application;
import dev.tunelens.internal.model.spark.ExecutorPeaks;
import dev.tunelens.internal.model.spark.RecomputedRdd;
import dev.tunelens.internal.model.spark.Stage;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.DoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/** The stages of each Spark application, with advice. */
public final class Stages {
  private static final int SLOWEST = 3;

  private Stages() {}

  /** Whether any of the runs came from an event log. */
  public static boolean applies(Runs runs) {
    return !Applications.byRow(runs).isEmpty();
  }

  /**
   * Analyses the applications.
   *
   * @param asked the user's figures for stateless functions; null if none were given
   * @param slots the sizes to predict for; may be empty
   */
  public static Findings of(
      AnalysisInput input, @Nullable StatelessFunctions asked, List<Integer> slots) {
    if (slots.stream().anyMatch(count -> count < 1)) {
      throw TraceException.usage(
          "Slots are the tasks that can run at once, and must be 1 or more, such as 2,4.");
    }
    FindingsBuilder builder = new FindingsBuilder(input, List.of());
    List<ApplicationRun> runs = applications(input, builder);
    StatelessFunctions functions = asked == null ? StatelessFunctions.USUAL : asked;
    ApplicationTables tables = new ApplicationTables(input, StagesSpec.ANALYSIS.tables());

    List<CitedTakeaway> predictions = new ArrayList<>();
    for (ApplicationRun run : runs) {
      Application application = run.application();
      addFacts(tables, run);
      if (application.stages().isEmpty()) {
        builder.note(
            NoteCode.NO_STAGES
                .note("An application's log holds no stages.")
                .at(application.label()));
      } else if (run.isWhole()) {
        addEstimates(tables, run, functions);
      }
      WhatIf.add(tables, run, slots, builder).ifPresent(predictions::add);
    }
    Diagnosis diagnosis = new Diagnosis(tables, runs, builder);
    List<CitedTakeaway> takeaways = new ArrayList<>(diagnosis.failures());
    Application first = runs.get(0).application();
    boolean single =
        runs.size() == 1 && runs.get(0).isWhole() && !Stage.inOrder(first.stages()).isEmpty();
    if (single) {
      takeaways.add(tables.citing(StagesSpec.TIME_SPENT, whereTimeWent(first), AppTotals.TABLE, 0));
      takeaways.addAll(predictions);
    }
    takeaways.addAll(diagnosis.advice(AppTotals.TABLE));
    if (single) {
      new MemoryAdvice(new AdviceList(runs.get(0)))
          .use()
          .ifPresent(
              text -> takeaways.add(tables.citing(StagesSpec.MEMORY, text, MemoryUse.TABLE, 0)));
      asFunctions(first, functions, asked != null)
          .ifPresent(
              text ->
                  takeaways.add(tables.citing(StagesSpec.FUNCTIONS, text, Elasticity.TABLE, 0)));
    }
    builder.option("startup", functions.startup());
    builder.option("bandwidth", functions.bandwidth());
    return builder.findings(StagesSpec.ANALYSIS, tables.build(), takeaways);
  }

  private static List<ApplicationRun> applications(AnalysisInput input, FindingsBuilder builder) {
    List<ApplicationRun> runs =
        ApplicationRun.of(Applications.byRow(input.runs()), builder.groups());
    if (runs.isEmpty()) {
      throw TraceException.input(
          "These runs have no stages, which only Spark event logs and sparkMeasure task tables record. Name a log, or a folder of them.");
    }
    if (runs.size() < input.runs().size()) {
      builder.note(
          NoteCode.NO_STAGES
              .note("Runs that did not come from an event log have no stages, and are left out.")
              .at(Words.count(input.runs().size() - runs.size(), "run")));
    }
    return runs;
  }

  /** Adds what the log records. */
  private static void addFacts(ApplicationTables tables, ApplicationRun run) {
    Application application = run.application();
    tables.add(AppTotals.TABLE, run, run);
    for (Stage stage : application.stages()) {
      tables.add(StageRow.TABLE, run, new StageAttempt(run, stage));
    }
    for (int step = 0; step < application.timeline().busy().size(); step++) {
      tables.add(CoreUse.TABLE, run, new CoreStep(run, step));
    }
    for (ExecutorPeaks peaks : application.detail().executors()) {
      tables.add(MemoryUse.TABLE, run, new ExecutorMemory(run, peaks));
    }
  }

  private static void addEstimates(
      ApplicationTables tables, ApplicationRun run, StatelessFunctions functions) {
    tables.add(Elasticity.TABLE, run, new FunctionEstimate(run, functions));
    for (RecomputedRdd rdd : run.application().recomputed()) {
      tables.add(Caching.TABLE, run, new CachingCandidate(run, rdd));
    }
    List<FitIterations> loops = FitIterations.of(run.application());
    for (int fit = 0; fit < loops.size(); fit++) {
      FitIterations loop = loops.get(fit);
      for (int i = 0; i < loop.iterations().size(); i++) {
        tables.add(IterationRow.TABLE, run, new NumberedIteration(run, loop, fit, i));
      }
    }
  }

  private static String whereTimeWent(Application application) {
    List<Stage> stages = Stage.inOrder(application.stages());
    List<Stage> slowest =
        stages.stream()
            .sorted(Comparator.comparingDouble(stage -> -stage.duration()))
            .limit(SLOWEST)
            .toList();
    Stage top = slowest.get(0);
    double covered = Stage.covered(stages);
    DoubleFunction<String> time =
        NumberText.durations(
            DoubleStream.concat(
                    DoubleStream.of(covered, application.duration()),
                    slowest.stream().mapToDouble(Stage::duration))
                .toArray());
    String text =
        "%s\nStages ran for %s of the application's %s. The longest: %s."
            .formatted(
                covered < application.duration() / 2
                    ? "Most of the time passes outside stages."
                    : "Stage " + top.id() + " is the slowest.",
                time.apply(covered),
                time.apply(application.duration()),
                slowest.stream()
                    .map(stage -> application.label(stage) + ", " + time.apply(stage.duration()))
                    .collect(Collectors.joining("; ")));
    double warmUp = application.detail().of(top).warmUp();
    if (warmUp >= 1 && warmUp >= top.duration() / 4) {
      text +=
          " Of stage %s, %s went to warming up: new executors' first tasks took that much longer than the rest, which no setting changes."
              .formatted(top.id(), time.apply(warmUp));
    }
    // A loop's stages are each short. Those of queries are told apart by their operators.
    List<Stage> loop =
        stages.stream()
            .filter(stage -> !stage.name().isEmpty() && application.detail().of(stage).query() < 0)
            .collect(Collectors.groupingBy(Stage::name, TreeMap::new, Collectors.toList()))
            .values()
            .stream()
            .max(Comparator.comparingDouble(Stage::covered))
            .orElse(List.of());
    return loop.size() > SLOWEST && Stage.covered(loop) > top.duration()
        ? text
            + " Together, %s of %s took %s."
                .formatted(
                    Words.count(loop.size(), "stage"),
                    loop.get(0).name(),
                    time.apply(Stage.covered(loop)))
        : text;
  }

  /** Unasked, only if functions would save half of the core-seconds and be no slower. */
  private static Optional<String> asFunctions(
      Application application, StatelessFunctions functions, boolean asked) {
    double cost = functions.cost(application);
    double duration = functions.duration(application);
    boolean pays =
        cost <= application.allocated() / 2
            && application.allocated() - cost >= 60
            && duration <= application.duration();
    DoubleFunction<String> time = NumberText.durations(duration, application.duration());
    return (asked || pays) && application.allocated() > 0
        ? Optional.of(
            "As stateless functions the tasks would take an estimated %s and %s, against %s and %s."
                .formatted(
                    time.apply(duration),
                    ExecutorAdvice.coreSeconds(cost),
                    time.apply(application.duration()),
                    ExecutorAdvice.coreSeconds(application.allocated())))
        : Optional.empty();
  }
}
