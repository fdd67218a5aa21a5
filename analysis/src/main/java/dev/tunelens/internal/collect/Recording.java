package dev.tunelens.internal.collect;

import static java.util.Objects.requireNonNull;

import dev.tunelens.TraceException;
import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.collect.Workload.Application;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.Provenance;
import dev.tunelens.internal.findings.TableBuilder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.ClosedByInterruptException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Carries a sweep through: executes the runs that its journal lacks, and writes the traces. */
public final class Recording {
  private final Sweep sweep;

  /**
   * What the traces hold.
   *
   * @param unfinished the runs that failed, timed out or ran out of memory
   * @param notes what could not be measured
   * @param disturbed the runs that finished though an executor went away
   */
  record Recorded(int finished, int unfinished, List<String> notes, List<PlannedRun> disturbed) {}

  public Recording(Sweep sweep) {
    this.sweep = sweep;
  }

  /** The runs, in the order in which they are executed. */
  public Findings plan() {
    TableBuilder<String> table = new TableBuilder<>(PlanSpec.TABLE, List.of());
    Plan plan = new Plan(sweep);
    plan.runs().forEach(run -> table.add(Map.of(), describe(run)));
    for (FolderPlan folder : plan.open()) {
      for (int repeat = 0; repeat < sweep.repeats(); repeat++) {
        String name = name(folder.workload, folder.strategy.layers(), repeat);
        table.add(Map.of(), name + "chosen from the results so far");
      }
    }
    return new Findings(
        PlanSpec.ANALYSIS,
        List.of(table.build()),
        warnings(),
        List.of(),
        Map.of(),
        new Provenance(List.of(), Map.of(), sweep.seed()));
  }

  /** A run in one line, with the parameters that are not at their baseline. */
  private String describe(PlannedRun run) {
    List<String> changes = new ArrayList<>(Parameter.changes(sweep.platform(), run.platform()));
    changes.addAll(Parameter.changes(run.workload().hyper(), run.hyper()));
    return name(run.workload(), run.layers(), run.repeat())
        + (changes.isEmpty() ? "baseline" : String.join(" ", changes));
  }

  private static String name(Workload workload, SweepStrategy.Layers layers, int repeat) {
    return workload.name() + " " + layers.key() + " repeat " + repeat + ": ";
  }

  /** What in the sweep file is likely to mislead. */
  private List<NoteEntry> warnings() {
    List<String> warnings = new ArrayList<>(SparkSettings.ignored(sweep.platform()));
    List<Parameter> all = new ArrayList<>(sweep.platform());
    sweep.workloads().forEach(workload -> all.addAll(workload.hyper()));
    for (Parameter parameter : all) {
      var unused =
          sweep.platform().contains(parameter)
              ? SweepStrategy.Layers.HYPER
              : SweepStrategy.Layers.PLATFORM;
      if (parameter.varies()
          && sweep.strategies().stream()
              .noneMatch(s -> s.layers() != unused && s.varies(parameter))) {
        warnings.add(
            "%s: no strategy varies %s, so it stays at its baseline. Add a strategy that does."
                .formatted(parameter.place(), parameter.name()));
      }
    }
    return warnings.stream().map(text -> NoteCode.SWEEP_SETTING.note(text)).toList();
  }

  /**
   * Records into the folder, or resumes there. Returns the warnings, and what was not measured.
   *
   * @param spark asked only once there is something to run
   */
  public List<NoteEntry> record(
      Path output, Supplier<SparkInstallation> spark, ProgressNotes progress) {
    Plan plan = new Plan(sweep);
    try (Interruption interruption = new Interruption();
        Journal journal = Journal.open(output, sweep.file(), Fingerprint.of(sweep, plan))) {
      journal.choices().forEach(plan::add);
      try {
        executeMissing(plan, journal, spark, progress);
      } catch (InterruptedException | ClosedByInterruptException e) {
        Thread.interrupted();
        Recorded summary = Traces.write(sweep, plan.runs(), journal, output);
        progress.stopped(summary.finished() + summary.unfinished(), plan.total());
        interruption.passOn();
        throw TraceException.input("The sweep was interrupted. Run it again to resume.", e);
      } catch (TraceException e) {
        // The runs so far are still worth having.
        Traces.write(sweep, plan.runs(), journal, output);
        throw e;
      }
      Recorded summary = Traces.write(sweep, plan.runs(), journal, output);
      progress.ended(summary.finished(), summary.unfinished(), output);
      List<NoteEntry> notes = new ArrayList<>(warnings());
      summary.notes().forEach(text -> notes.add(NoteCode.NOT_MEASURED.note(text)));
      NoteEntry lost =
          NoteCode.RUN_DISTURBED.note(
              "A run finished though an executor was lost or released, so its times may not compare with the others'.");
      summary.disturbed().forEach(run -> notes.add(lost.at(describe(run))));
      return notes;
    } catch (UncheckedIOException e) {
      throw unwritable(output, requireNonNull(e.getCause()));
    } catch (IOException e) {
      throw unwritable(output, e);
    }
  }

  private static TraceException unwritable(Path output, IOException e) {
    return TraceException.input(
        "Cannot record in %s: %s. Check its permissions and free space; the same command then resumes."
            .formatted(output, Words.cause(e)),
        e);
  }

  private void executeMissing(
      Plan plan, Journal journal, Supplier<SparkInstallation> installation, ProgressNotes progress)
      throws IOException, InterruptedException {
    List<PlannedRun> missing = plan.runs().stream().filter(run -> !journal.has(run)).toList();
    int before = plan.runs().size() - missing.size();
    int total = plan.total();
    progress.starting(before, total);
    if (before == total) {
      return;
    }
    SparkInstallation spark = installation.get();
    checkScripts(spark);
    Map<FolderPlan, AdaptiveDesign> designs = new HashMap<>();
    try (Runner runner = new Runner(sweep, spark, journal, progress)) {
      for (Workload workload : sweep.workloads()) {
        if (missing.stream().anyMatch(run -> run.workload().equals(workload))
            || plan.open().stream().anyMatch(folder -> folder.workload.equals(workload))) {
          runner.rehearse(workload);
        }
      }
      long start = System.nanoTime();
      int done = before;
      for (int i = 0; done < total; i++) {
        if (Thread.interrupted()) {
          throw new InterruptedException();
        }
        if (i == plan.runs().size()) {
          FolderPlan folder = plan.open().get(0);
          AdaptiveDesign design =
              designs.computeIfAbsent(folder, own -> new AdaptiveDesign(own, sweep.seed()));
          plan.add(folder, design.next(plan.runs(), journal));
          journal.keep(plan.choices());
        }
        PlannedRun run = plan.runs().get(i);
        if (journal.has(run)) {
          continue;
        }
        RunOutcome outcome = runner.execute(run);
        if (!outcome.succeeded()) {
          Interruption.allowForSignal();
        }
        journal.commit(run, outcome);
        // The runs so far are taken as a fair sample of those to come.
        Duration each = Duration.ofNanos(System.nanoTime() - start).dividedBy(++done - before);
        progress.recorded(describe(run), outcome, done, total, each.multipliedBy(total - done));
      }
    }
  }

  private void checkScripts(SparkInstallation spark) {
    for (Workload workload : sweep.workloads()) {
      if (workload.program() instanceof Application application
          && application.path().matches(".*\\.(py|[rR])")
          && !spark.hasSubmitScript()) {
        throw TraceException.input(
            application.path()
                + " is a script, and the Spark from Maven runs only jars. Set SPARK_HOME to a full Spark.");
      }
    }
  }
}
