package dev.tunelens.internal.cli;

import static java.util.Objects.requireNonNull;

import dev.tunelens.Note;
import dev.tunelens.Result;
import dev.tunelens.Study;
import dev.tunelens.TraceException;
import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.collect.ProgressNotes;
import dev.tunelens.internal.findings.write.Terminal;
import dev.tunelens.internal.model.runs.Status;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "collect",
    header = "Runs a sweep on Spark and records it.",
    description = {
      "Uses the spark-submit of SPARK_HOME if that is set, and otherwise a local Spark from Maven.",
      "After an interruption, the same command resumes. docs/reference/collect.md describes the sweep file."
    },
    footer = {
      "  tunelens collect sample-traces/quick.yaml --dry-run",
      "  tunelens collect sample-traces/quick.yaml -o my-traces"
    })
final class CollectVerb extends Verb {
  /** What a shell reports for a program that Ctrl-C ended. */
  private static final int INTERRUPTED = 130;

  @Parameters(paramLabel = "SWEEP", description = "The sweep file, in YAML.")
  @Nullable Path file;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FOLDER",
      order = 1,
      description = "Where to write the traces: a new folder, or this sweep's own to resume.")
  @Nullable Path folder;

  @Option(
      names = "--dry-run",
      order = 2,
      description = "Check the sweep file and list its runs, without Spark.")
  boolean dryRun;

  @Override
  public Integer call() {
    if (folder == null && !dryRun) {
      throw TraceException.usage(
          "Name a folder for the traces with -o, or list the runs with --dry-run.");
    }
    Result plan = Study.plan(requireNonNull(file));
    List<String> runs = plan.table().stringColumn(0).asList();
    int code = finish(plan.notes());
    if (dryRun) {
      runs.forEach(run -> out().println(Terminal.printable(run)));
      out().flush();
      tell(Words.count(runs.size(), "run") + ", in this order, and their warm-ups.");
    }
    // Hours of recording should not precede a verdict that is known now.
    return dryRun || code != Main.DONE
        ? Math.max(code, finish(List.of()))
        : record(file, requireNonNull(folder));
  }

  private int record(Path sweep, Path output) {
    hideProgress();
    if (!verbose) {
      showProgress(ProgressDisplay::ofRuns);
    }
    Study study;
    try {
      study = Study.collect(sweep, output, this::progress);
    } catch (TraceException e) {
      if (Thread.currentThread().isInterrupted()) {
        return INTERRUPTED;
      }
      throw e;
    }
    int code =
        finish(
            study.notes().stream()
                .filter(
                    note ->
                        NoteCode.NOT_MEASURED.is(note.code())
                            || NoteCode.RUN_DISTURBED.is(note.code()))
                .toList());
    List<String> statuses = study.runs().table().stringColumn("status").asList();
    if (!statuses.contains(Status.FINISHED)) {
      throw TraceException.input("No run finished. " + ProgressNotes.whereErrorsAre(output));
    }
    tell("Recorded " + Words.count(statuses.size(), "run") + ". Next: tunelens impact " + output);
    return strict && !statuses.stream().allMatch(Status.FINISHED::equals) ? Main.GATE_FAILED : code;
  }

  /** On a terminal, a bar takes the place of the line for each run, unless asked to be verbose. */
  private void progress(Note note) {
    if (note.severity().equals("warning")) {
      warn(note.message());
    } else if (verbose || !showProgress(ProgressDisplay::ofRuns)) {
      tell(note.message());
    }
  }
}
