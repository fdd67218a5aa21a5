package dev.tunelens.internal.findings;

import dev.tunelens.TraceException;
import dev.tunelens.internal.base.Labelled;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.model.runs.NumberText;
import java.util.Collection;

/**
 * The rules that the gates of {@code compare} and {@code latency} share. A gate passes only what it
 * checked.
 *
 * @param tolerance the fraction by which a result may get worse
 */
public record Gate(double tolerance) {
  /**
   * Beyond the tolerance, this is over three deviations of a difference of two runs at 5% noise.
   */
  private static final double LARGE = 0.25;

  /** Whether a check passes. */
  public enum Status implements Labelled {
    PASSED,
    FAILED
  }

  /** Why a check passes or fails, from the mildest to the gravest. */
  public enum Reason implements Labelled {
    WITHIN,
    UNDECIDED,
    UNREAD,
    RUNS_LOST,
    PART_WORSE,
    UNTESTED,
    WORSE,
    UNEXPLAINED,
    MISSING
  }

  /**
   * What one check found.
   *
   * @param detail particulars for a sentence; may be empty
   */
  public record Finding(Reason reason, boolean fails, String detail) {
    public static final Finding WITHIN = new Finding(Reason.WITHIN, false, "");
    public static final Finding UNDECIDED = new Finding(Reason.UNDECIDED, false, "");

    public static Finding failing(Reason reason, String detail) {
      return new Finding(reason, true, detail);
    }

    public Status status() {
      return fails ? Status.FAILED : Status.PASSED;
    }

    /** The graver of the two. */
    public Finding or(Finding other) {
      boolean graver = other.fails == fails ? other.reason.compareTo(reason) > 0 : other.fails;
      return graver ? other : this;
    }
  }

  public Gate {
    if (!(tolerance >= 0 && Double.isFinite(tolerance))) {
      throw TraceException.usage("The tolerance of a gate must be 0 or more, such as 5%.");
    }
  }

  /**
   * For a loss that noise can neither prove nor rule out: a large one fails. Among many checks,
   * noise alone gives larger ones, so the bar rises, as far as a doubling.
   *
   * @param loss as a fraction: 1 for twice the time, or for half the throughput
   */
  public Finding undecided(double loss, int checks) {
    return new Finding(
        Reason.UNDECIDED, loss > tolerance + Math.min(1, LARGE * Math.sqrt(checks)), "");
  }

  /** Fails if the loaders lost a part of the input, as any loss could hide there. */
  public static Finding ofInput(Collection<NoteEntry> notes) {
    return notes.stream()
        .filter(note -> note.kind() == NoteEntry.Kind.WARNING)
        .findFirst()
        .map(
            note ->
                Finding.failing(
                    Reason.UNREAD,
                    "a part of the input could not be read"
                        + (note.place().isEmpty() ? "" : " (" + note.place() + ")")))
        .orElse(Finding.WITHIN);
  }

  /** The tolerance as a percentage. */
  public String label() {
    return NumberText.digits(100 * tolerance, 6) + "%";
  }
}
