package dev.tunelens.internal.collect;

import dev.tunelens.TraceException;
import dev.tunelens.internal.collect.Workload.Application;
import dev.tunelens.internal.collect.Workload.Fit;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Executes runs on Spark. Built-in methods share a warm worker JVM, with a new SparkSession for
 * each run. An application gets a {@code spark-submit} of its own every time.
 */
final class Runner implements AutoCloseable {
  /** A worker's warm-up also pays for starting the JVM and loading Spark. */
  private static final Duration COLD_START = Duration.ofMinutes(2);

  private final Sweep sweep;
  private final SparkInstallation spark;
  private final Journal journal;
  private final ProgressNotes progress;

  private @Nullable Driver worker;
  private Map<String, String> workerSettings = Map.of();
  private final Set<Workload> warm = new HashSet<>();

  /** Workloads whose baseline does not survive a warm-up. Trying again would only cost time. */
  private final Set<Workload> unwarmable = new HashSet<>();

  Runner(Sweep sweep, SparkInstallation spark, Journal journal, ProgressNotes progress) {
    this.sweep = sweep;
    this.spark = spark;
    this.journal = journal;
    this.progress = progress;
  }

  /** Tries a built-in method's baseline, so that a wrong master or column is not recorded. */
  void rehearse(Workload workload) throws IOException, InterruptedException {
    if (!(workload.program() instanceof Fit)) {
      return;
    }
    RunOutcome failure = warmUp(workload, Parameter.baseline(sweep.platform()));
    if (failure != null
        && failure.leavesJvmSound()
        && (worker == null || failure.error().startsWith(RunFolder.UNPREPARED))) {
      throw TraceException.input(
          workload.name()
              + " cannot start: "
              + failure.error().replace(RunFolder.UNPREPARED, "").replaceFirst("\\.$", "")
              + ". Spark's log is "
              + journal.workerLog()
              + ".");
    }
  }

  /** Leaves the run's measurements in the journal's draft folder. */
  RunOutcome execute(PlannedRun run) throws IOException, InterruptedException {
    // The baseline, but in the JVM that this run needs.
    Map<String, String> platform = Parameter.baseline(sweep.platform());
    if (run.workload().program() instanceof Fit
        && !SparkSettings.atLaunch(run.platform()).equals(SparkSettings.atLaunch(platform))) {
      for (String key : SparkSettings.atLaunch(run.platform()).keySet()) {
        platform.put(key, run.platform().getOrDefault(key, ""));
      }
    }
    warmUp(run.workload(), platform);
    return attempt(run, sweep.timeout(), sweep.eventLogs());
  }

  /** Returns the outcome of a warm-up that did not finish. */
  private @Nullable RunOutcome warmUp(Workload workload, Map<String, String> platform)
      throws IOException, InterruptedException {
    boolean builtIn = workload.program() instanceof Fit;
    if (builtIn && !SparkSettings.atLaunch(platform).equals(workerSettings)) {
      close();
    }
    if (warm.contains(workload) || unwarmable.contains(workload)) {
      return null;
    }
    PlannedRun baseline =
        new PlannedRun(
            -1,
            workload,
            SweepStrategy.Layers.HYPER,
            0,
            platform,
            "",
            Parameter.baseline(workload.hyper()),
            0);
    for (int i = 0; i < sweep.warmups(); i++) {
      progress.warmingUp(workload);
      RunOutcome outcome =
          attempt(baseline, builtIn ? sweep.timeout().plus(COLD_START) : sweep.timeout(), false);
      if (!outcome.succeeded()) {
        Interruption.allowForSignal();
        if (platform.equals(Parameter.baseline(sweep.platform()))) {
          unwarmable.add(workload);
        }
        return outcome;
      }
    }
    warm.add(workload);
    return null;
  }

  private RunOutcome attempt(PlannedRun run, Duration limit, boolean eventLogs)
      throws IOException, InterruptedException {
    RunFolder folder = journal.newDraft();
    if (eventLogs) {
      Files.createDirectory(folder.eventLogs());
    }
    Map<String, String> settings = Submission.settings(run, folder, eventLogs);
    long started = System.currentTimeMillis();
    try {
      return run.workload().program() instanceof Fit fit
          ? fit(
              run,
              new FitRequest(
                  folder.path().toString(),
                  fit.method(),
                  fit.data(),
                  sweep.seed(),
                  run.repeat(),
                  settings,
                  run.hyper()),
              folder,
              limit)
          : submit(run, (Application) run.workload().program(), settings, folder, limit);
    } catch (SparkInstallation.Rejected e) {
      return RunOutcome.failed(started, String.valueOf(e.getMessage()));
    }
  }

  private RunOutcome fit(PlannedRun run, FitRequest request, RunFolder folder, Duration limit)
      throws IOException, InterruptedException {
    long started = System.currentTimeMillis();
    Driver driver = worker;
    if (driver == null || !driver.isAlive()) {
      close();
      workerSettings = SparkSettings.atLaunch(run.platform());
      ProcessBuilder submit =
          spark.submit(
              Submission.worker(workerSettings, spark),
              Submission.isLocal(run.platform()),
              journal.sparkLock());
      driver = new Driver(submit.directory(sweep.folder().toFile()), journal.workerLog());
      worker = driver;
    }
    driver.send(request.line());
    RunOutcome outcome;
    if (!driver.await(() -> Files.exists(folder.ending()), limit)) {
      outcome = RunOutcome.timedOut(started, limit.toSeconds());
    } else {
      String error =
          Files.exists(folder.ending()) ? Files.readString(folder.ending()) : driver.lastWords();
      outcome = error.isEmpty() ? RunOutcome.finished(started) : RunOutcome.failed(started, error);
    }
    if (!outcome.leavesJvmSound() || !driver.isAlive()) {
      close();
    }
    return outcome;
  }

  private RunOutcome submit(
      PlannedRun run,
      Application application,
      Map<String, String> settings,
      RunFolder folder,
      Duration limit)
      throws IOException, InterruptedException {
    List<String> words = Submission.application(application, run.hyper(), settings, spark);
    // A lock of its own, because an idle worker may be holding the other.
    ProcessBuilder submit =
        spark.submit(words, Submission.isLocal(run.platform()), journal.applicationLock());
    submit.environment().put("TUNELENS_SCORES", folder.scores().toString());
    long started = System.currentTimeMillis();
    try (Driver driver = new Driver(submit.directory(sweep.folder().toFile()), folder.log())) {
      if (!driver.await(() -> false, limit)) {
        return RunOutcome.timedOut(started, limit.toSeconds());
      }
      if (driver.exitCode() != 0) {
        return RunOutcome.failed(started, driver.lastWords());
      }
    }
    try {
      // Read only to check it, while the run can still be recorded as failed.
      Scores.read(folder.scores());
      return RunOutcome.finished(started);
    } catch (IOException e) {
      return RunOutcome.failed(started, String.valueOf(e.getMessage()));
    }
  }

  /** Ends the worker, and with it the warmth of the built-in methods. */
  @Override
  public void close() {
    if (worker != null) {
      worker.close();
      worker = null;
    }
    warm.removeIf(workload -> workload.program() instanceof Fit);
  }
}
