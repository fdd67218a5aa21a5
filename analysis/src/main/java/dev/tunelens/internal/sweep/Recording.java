package dev.tunelens.internal.sweep;

import dev.tunelens.internal.base.Refusal;
import dev.tunelens.internal.sweep.Workload.Application;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Carries a sweep through: executes the runs that its journal lacks, and writes the traces. */
public final class Recording {
  /**
   * Ctrl-C reaches Spark and this process together. A run that failed may only have heard it first,
   * so wait this long before blaming the run.
   */
  private static final long SIGNAL_MILLIS = 500;

  private final Sweep sweep;
  private final List<Run> runs;

  /**
   * What the traces hold.
   *
   * @param unfinished the runs that failed, timed out or ran out of memory
   * @param notes what could not be measured
   */
  public record Summary(int finished, int unfinished, List<String> notes) {}

  public Recording(Sweep sweep) {
    this.sweep = sweep;
    runs = Plan.runs(sweep);
  }

  /** The runs, in the order in which they are executed. */
  public List<Run> runs() {
    return runs;
  }

  public List<String> warnings() {
    List<String> warnings = new ArrayList<>(SparkSettings.ignored(sweep.platform()));
    List<Parameter> all = new ArrayList<>(sweep.platform());
    sweep.workloads().forEach(workload -> all.addAll(workload.hyper()));
    for (Parameter parameter : all) {
      var unused = sweep.platform().contains(parameter) ? Strategy.Layers.HYPER : Strategy.Layers.PLATFORM;
      if (parameter.varies()
          && sweep.strategies().stream().noneMatch(s -> s.layers() != unused && s.varies(parameter))) {
        warnings.add(
            parameter.place() + ": no strategy varies " + parameter.name()
                + ", so it stays at its baseline. Add a strategy that does.");
      }
    }
    return warnings;
  }

  /**
   * Records into the folder, or resumes there.
   *
   * @param spark asked only once there is something to run
   */
  public Summary record(Path output, Supplier<SparkInstallation> spark, Progress progress) {
    warnings().forEach(progress::warn);
    try (Interruption interruption = new Interruption();
        Journal journal = Journal.open(output, Fingerprint.of(sweep, runs))) {
      try {
        executeMissing(journal, spark, progress);
      } catch (InterruptedException | java.nio.channels.ClosedByInterruptException e) {
        Thread.interrupted();
        Summary summary = Traces.write(sweep, runs, journal, output);
        progress.stopped(summary.finished() + summary.unfinished(), runs.size());
        interruption.passOn();
        throw Refusal.input("the sweep was interrupted. Run it again to resume.", e);
      }
      return Traces.write(sweep, runs, journal, output);
    } catch (IOException | UncheckedIOException e) {
      throw Refusal.input(
          "cannot record in " + output + " (" + e + "). Check its permissions and free space; the same command then resumes.",
          e);
    }
  }

  private void executeMissing(Journal journal, Supplier<SparkInstallation> installation, Progress progress)
      throws IOException, InterruptedException {
    List<Run> missing = runs.stream().filter(run -> !journal.has(run)).toList();
    int done = runs.size() - missing.size();
    progress.starting(done, runs.size());
    if (missing.isEmpty()) {
      return;
    }
    SparkInstallation spark = installation.get();
    checkScripts(spark);
    try (Runner runner = new Runner(sweep, spark, journal, progress)) {
      for (Workload workload : sweep.workloads()) {
        for (Run run : missing) {
          if (run.workload().equals(workload)) {
            runner.rehearse(run);
            break;
          }
        }
      }
      long start = System.nanoTime();
      for (int i = 0; i < missing.size(); i++) {
        Outcome outcome = runner.execute(missing.get(i));
        if (!outcome.succeeded()) {
          Thread.sleep(SIGNAL_MILLIS);
        }
        journal.commit(missing.get(i), outcome);
        // The order is random, so the runs so far are a fair sample of those to come.
        Duration each = Duration.ofNanos(System.nanoTime() - start).dividedBy(i + 1);
        progress.recorded(missing.get(i), outcome, ++done, runs.size(), each.multipliedBy(runs.size() - done));
      }
    }
  }

  private void checkScripts(SparkInstallation spark) {
    for (Workload workload : sweep.workloads()) {
      if (workload.program() instanceof Application application
          && application.path().matches(".*\\.(py|[rR])")
          && !spark.hasSubmitScript()) {
        throw Refusal.input(
            application.path() + " is a script, and the Spark from Maven runs only jars. Set SPARK_HOME to a full Spark.");
      }
    }
  }
}
