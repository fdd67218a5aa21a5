package dev.tunelens.internal.analyses.stages;

import dev.tunelens.internal.analyses.stages.StagesSpec.AppAdvice;
import dev.tunelens.internal.analyses.stages.StagesSpec.FailureRow;
import dev.tunelens.internal.analyses.stages.StagesSpec.SettingAdvice;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.findings.CitedTakeaway;
import dev.tunelens.internal.findings.FindingsBuilder;
import dev.tunelens.internal.findings.TableSpec;
import dev.tunelens.internal.model.runs.Status;
import dev.tunelens.internal.model.spark.Application;
import dev.tunelens.internal.model.spark.Detail;
import dev.tunelens.internal.model.spark.FailureCause;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The failures of applications and the advice on them, as {@code stages} and {@code queries} give
 * them.
 */
public final class Diagnosis {

  private static final int MOST_TAKEAWAYS = 8;
  private static final int MOST_FAILURES = 3;

  private static final List<String> ROOT_FIRST =
      List.of(
          FailureCause.OUT_OF_MEMORY,
          FailureCause.EXECUTOR_LOST,
          FailureCause.EXCEPTION,
          FailureCause.FETCH_FAILED,
          FailureCause.JOB_FAILED);

  private final ApplicationTables tables;
  private final boolean several;
  private final List<CitedTakeaway> failures = new ArrayList<>();
  private final List<ApplicationAdvice> advised = new ArrayList<>();
  private boolean examined;

  /** Fills the tables {@code failures}, {@code advice} and {@code settings}. */
  public Diagnosis(ApplicationTables tables, List<ApplicationRun> runs, FindingsBuilder builder) {
    this.tables = tables;
    this.several = runs.size() > 1;

    for (ApplicationRun run : runs) {
      if (run.isWhole() && !run.application().stages().isEmpty()) {
        // Without its queries and tasks, most diagnoses had nothing to go by.
        examined |= run.status().equals(Status.FINISHED) && run.application().detail().recorded();
        Set<String> set = new HashSet<>();
        AdviceRules.on(run, !run.status().equals(Status.FAILED))
            .forEach(advice -> add(run, advice, set));
      }
      addFailures(run);
    }
  }

  private void addFailures(ApplicationRun run) {
    Application application = run.application();
    List<FailureCause> causes = application.detail().failures();
    int from = tables.size(FailureRow.TABLE);
    double cpus = causes.isEmpty() ? 1 : new TaskReplay(application).cpus();
    for (FailureCause cause : causes) {
      tables.add(FailureRow.TABLE, run, new ApplicationFailure(run, cause, cpus));
    }
    boolean failed = run.status().equals(Status.FAILED);
    if (failed && causes.isEmpty()) {
      tables.add(FailureRow.TABLE, run, new ApplicationFailure(run, null, cpus));
    }
    if (failed || !causes.isEmpty()) {
      long jobs = causes.stream().mapToLong(FailureCause::jobs).sum();
      // A driver may catch a job's failure and go on.
      String headline =
          failed && jobs > 0 && !application.detail().exitedWithError()
              ? (jobs == 1 ? "One job" : Words.count(jobs, "job"))
                  + " failed"
                  + (several ? " in " + application.label() : "")
              : (several ? application.label() : "The application")
                  + (failed ? " failed" : " had failures");
      CitedTakeaway takeaway =
          tables.citing(
              StagesSpec.FAILED,
              headline + ".\n" + losses(application, cpus) + " " + remedy(run),
              FailureRow.TABLE,
              from);
      failures.add(failed ? 0 : failures.size(), takeaway);
    }
  }

  /** The cause that the others most likely follow from. */
  private static FailureCause root(List<FailureCause> causes) {
    return Collections.min(causes, Comparator.comparingInt(one -> ROOT_FIRST.indexOf(one.kind())));
  }

  private String remedy(ApplicationRun run) {
    Detail detail = run.application().detail();
    if (detail.failures().isEmpty()) {
      return (detail.recorded() ? "No job or task did, so see" : "See") + " the driver's own log.";
    }
    FailureCause root = root(detail.failures());
    boolean sized =
        advised.stream()
            .anyMatch(
                one -> one.run().row() == run.row() && one.advice().kind() == AdviceKind.HEAP);
    return switch (root.kind()) {
      case FailureCause.OUT_OF_MEMORY ->
          sized
              ? "The advice table says what to set."
              : root.cause().equals(FailureCause.OVER_CONTAINER_LIMIT)
                  ? "Raise spark.executor.memoryOverhead."
                  : "Give the tasks more memory, or use more partitions.";
      case FailureCause.EXECUTOR_LOST -> "See the cluster manager's log for why the executor went.";
      case FailureCause.FETCH_FAILED -> "Check the executors that held that data, and the network.";
      default -> "See the driver's log for the stack trace.";
    };
  }

  private static String losses(Application application, double cpus) {
    List<FailureCause> causes = application.detail().failures();
    if (causes.isEmpty()) {
      return "";
    }
    long executors =
        causes.stream()
            .filter(
                one ->
                    one.kind().equals(FailureCause.EXECUTOR_LOST)
                        || Set.of(FailureCause.HEAP_EXHAUSTED, FailureCause.OVER_CONTAINER_LIMIT)
                            .contains(one.cause()))
            .mapToLong(FailureCause::executors)
            .sum();
    long tasks = causes.stream().mapToLong(FailureCause::tasks).sum();
    double work = cpus * causes.stream().mapToDouble(FailureCause::lostSeconds).sum();
    String lost =
        executors + tasks == 0
            ? ""
            : " It lost %s%s, with %s of work."
                .formatted(
                    executors > 0 ? Words.count(executors, "executor") + " and " : "",
                    Words.count(tasks, "task"),
                    ExecutorAdvice.coreSeconds(work));
    List<String> each = causes.stream().limit(MOST_FAILURES + 1).map(Diagnosis::describe).toList();
    return "%s %s: %s%s."
        .formatted(
            lost,
            causes.size() == 1 ? "The cause" : "The causes",
            String.join("; ", each),
            causes.size() > each.size() ? "; and more in the table failures" : "");
  }

  private static String describe(FailureCause one) {
    String tasks = Words.count(one.tasks(), "task");
    return switch (one.kind()) {
      case FailureCause.JOB_FAILED ->
          "%s failed (%s)".formatted(Words.count(one.jobs(), "job"), one.cause());
      case FailureCause.OUT_OF_MEMORY ->
          "%s ran out of memory (%s)"
              .formatted(one.tasks() > 0 ? tasks : "an executor", one.cause());
      case FailureCause.EXECUTOR_LOST ->
          "%s went with a lost executor (%s)".formatted(tasks, one.cause());
      case FailureCause.FETCH_FAILED -> tasks + " could not fetch shuffle data";
      default -> tasks + " threw " + one.cause();
    };
  }

  private void add(ApplicationRun run, Advice advice, Set<String> set) {
    ApplicationAdvice one = new ApplicationAdvice(run, advice, tables.size(AppAdvice.TABLE));
    advised.add(one);
    tables.add(AppAdvice.TABLE, run, one);
    advice
        .settings()
        .forEach(
            (key, value) -> {
              if (set.add(key)) {
                tables.add(
                    SettingAdvice.TABLE, run, new SettingChange(run, key, value, advice.kind()));
              }
            });
  }

  /** What failed; among many applications, in the first few. */
  public List<CitedTakeaway> failures() {
    return failures.stream().limit(MOST_FAILURES).toList();
  }

  /**
   * The advice; among many applications, the one of each kind that has most to gain. If there is
   * none, a takeaway says so, and cites the first row of the table given.
   */
  public List<CitedTakeaway> advice(TableSpec<?> examinedIn) {
    if (advised.isEmpty() && examined && tables.size(examinedIn) > 0) {
      String text =
          "Nothing is worth changing.\nNo diagnosis would save half a second and 5% of the stages' time.";
      return List.of(
          CitedTakeaway.of(StagesSpec.NOTHING_TO_CHANGE, text, "", examinedIn.name(), List.of(0)));
    }
    Map<Object, List<ApplicationAdvice>> alike = new LinkedHashMap<>();
    for (ApplicationAdvice one : advised) {
      alike
          .computeIfAbsent(several ? one.advice().kind() : one.row(), absent -> new ArrayList<>())
          .add(one);
    }
    List<CitedTakeaway> takeaways = new ArrayList<>();
    for (List<ApplicationAdvice> own : alike.values().stream().limit(MOST_TAKEAWAYS).toList()) {
      ApplicationAdvice best =
          Collections.max(own, Comparator.comparingDouble(ApplicationAdvice::gain));
      long others = own.stream().map(one -> one.run().row()).distinct().count() - 1;
      String text =
          best.advice().kind().headline()
              + Stream.of(best.advice().subject(), several ? best.run().application().label() : "")
                  .filter(part -> !part.isEmpty())
                  .reduce((subject, application) -> subject + " of " + application)
                  .map(where -> ": " + where)
                  .orElse("")
              + ".\n"
              + best.advice().text()
              + (others > 0
                  ? " Similar advice for %s is in the advice table."
                      .formatted(Words.count(others, "more application"))
                  : "");
      takeaways.add(
          CitedTakeaway.of(
              best.advice().kind().code(), text, "", AppAdvice.TABLE.name(), List.of(best.row())));
    }
    return takeaways;
  }
}
