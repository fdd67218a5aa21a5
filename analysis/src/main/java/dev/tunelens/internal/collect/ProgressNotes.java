package dev.tunelens.internal.collect;

import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.base.Progress;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.NumberText;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.Consumer;

/** Tells how a recording goes, with a note for each run: a sweep lasts hours, often unattended. */
public record ProgressNotes(Consumer<NoteEntry> listener) {
  /** The recording begins, with this many of its runs already in the journal. */
  void starting(int done, int total) {
    Progress.RECORDING.set(done, total);
    if (done > 0) {
      tell("Resuming: " + done + " of " + Words.count(total, "run") + " already recorded.");
    }
  }

  void warmingUp(Workload workload) {
    tell("Warming up " + workload.name() + "...");
  }

  /** A run is safely in the journal. */
  void recorded(String run, RunOutcome outcome, int done, int total, Duration remaining) {
    Progress.RECORDING.set(done, total);
    String left = NumberText.number((double) Math.max(1, remaining.toSeconds()), Unit.SECONDS);
    String line =
        "[" + done + "/" + total + (done == total ? "" : ", " + left + " left") + "] " + run;
    if (outcome.succeeded()) {
      tell(line);
    } else {
      warn(line + ": " + outcome.status() + ": " + outcome.error());
    }
  }

  /** The recording was interrupted, and the traces hold the runs so far. */
  void stopped(int done, int total) {
    warn(
        "Stopped with %s of %s recorded. The same command resumes."
            .formatted(done, Words.count(total, "run")));
  }

  /** Every run has been made. */
  void ended(int finished, int unfinished, Path output) {
    if (finished > 0 && unfinished > 0) {
      warn(Words.count(unfinished, "run") + " did not finish. " + whereErrorsAre(output));
    }
  }

  public static String whereErrorsAre(Path output) {
    return "The errors are in each applicative.csv, and Spark's logs in "
        + output.resolve(".collect")
        + ".";
  }

  private void tell(String message) {
    listener.accept(NoteCode.SWEEP_PROGRESS.note(message));
  }

  private void warn(String message) {
    listener.accept(NoteCode.SWEEP_INCOMPLETE.note(message));
  }
}
