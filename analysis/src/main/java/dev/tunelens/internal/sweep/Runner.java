package dev.tunelens.internal.sweep;

import dev.tunelens.internal.base.Refusal;
import dev.tunelens.internal.sweep.Workload.Application;
import dev.tunelens.internal.sweep.Workload.Fit;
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
  private final Progress progress;

  private @Nullable Driver worker;
  private Map<String, String> workerSettings = Map.of();
  private final Set<Workload> warm = new HashSet<>();

  /** Workloads whose baseline does not survive a warm-up. Trying again would only cost time. */
  private final Set<Workload> unwarmable = new HashSet<>();

  Runner(Sweep sweep, SparkInstallation spark, Journal journal, Progress progress) {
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
    Outcome failure = warmUp(workload, Parameter.baseline(sweep.platform()));
    if (failure != null
        && failure.leavesJvmSound()
        && (worker == null || failure.error().startsWith(RunFolder.UNPREPARED))) {
      throw Refusal.input(
          workload.name()
              + " cannot start: "
              + failure.error().replace(RunFolder.UNPREPARED, "").replaceFirst("\\.$", "")
              + ". Spark's log is "
              + journal.workerLog()
              + ".");
    }
  }

  /** Leaves the run's measurements in the journal's draft folder. */
  Outcome execute(Run run) throws IOException, InterruptedException {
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
  private @Nullable Outcome warmUp(Workload workload, Map<String, String> platform)
      throws IOException, InterruptedException {
    boolean builtIn = workload.program() instanceof Fit;
    if (builtIn && !SparkSettings.atLaunch(platform).equals(workerSettings)) {
      close();
    }
    if (warm.contains(workload) || unwarmable.contains(workload)) {
      return null;
    }
    Run baseline =
        new Run(
            -1,
            workload,
            Strategy.Layers.HYPER,
            0,
            platform,
            "",
            Parameter.baseline(workload.hyper()),
            0);
    for (int i = 0; i < sweep.warmups(); i++) {
      progress.warmingUp(workload);
      Outcome outcome =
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

  private Outcome attempt(Run run, Duration limit, boolean eventLogs)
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
              new Request(
                  folder.path().toString(),
                  fit.method(),
                  fit.data(),
                  sweep.seed(),
                  settings,
                  run.hyper()),
              folder,
              limit)
          : submit(run, (Application) run.workload().program(), settings, folder, limit);
    } catch (SparkInstallation.Rejected e) {
      return Outcome.failed(started, String.valueOf(e.getMessage()));
    }
  }

  private Outcome fit(Run run, Request request, RunFolder folder, Duration limit)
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
    Outcome outcome;
    if (!driver.await(() -> Files.exists(folder.ending()), limit)) {
      outcome = Outcome.timedOut(started, limit.toSeconds());
    } else {
      String error =
          Files.exists(folder.ending()) ? Files.readString(folder.ending()) : driver.lastWords();
      outcome = error.isEmpty() ? Outcome.finished(started) : Outcome.failed(started, error);
    }
    if (!outcome.leavesJvmSound() || !driver.isAlive()) {
      close();
    }
    return outcome;
  }

  private Outcome submit(
      Run run,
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
        return Outcome.timedOut(started, limit.toSeconds());
      }
      if (driver.exitCode() != 0) {
        return Outcome.failed(started, driver.lastWords());
      }
    }
    try {
      // Read only to check it, while the run can still be recorded as failed.
      Scores.read(folder.scores());
      return Outcome.finished(started);
    } catch (IOException e) {
      return Outcome.failed(started, String.valueOf(e.getMessage()));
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
