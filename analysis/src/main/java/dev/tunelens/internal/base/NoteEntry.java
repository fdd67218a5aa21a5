package dev.tunelens.internal.base;

import java.io.Serializable;
import java.util.List;
import java.util.Map;

/**
 * One reason why an answer is weaker than it looks, or one thing worth knowing about the input.
 *
 * @param code names the kind of note; programs rely on it
 * @param message a sentence without the parts that vary, so that repeats can be folded
 * @param place where it applies (a file and line, a group), with any particulars; may be empty
 * @param context the runs that it is about; empty for all of them
 * @param columns the columns that it is about, where a later step needs them
 */
public record NoteEntry(
    String code,
    Kind kind,
    String message,
    String place,
    Map<String, String> context,
    List<String> columns)
    implements Serializable {
  /** Both of the latter are warnings to the user, and fail {@code --strict}. */
  public enum Kind {
    INFO,
    /** Every run and value was read, but perhaps not as it was meant. */
    DOUBT,
    /** From a loader, it says that input was damaged or skipped, and so fails a gate. */
    WARNING
  }

  public boolean warning() {
    return kind != Kind.INFO;
  }

  public NoteEntry at(String where) {
    return new NoteEntry(code, kind, message, Secrets.hide(where), context, columns);
  }

  public NoteEntry about(Map<String, String> runs) {
    return new NoteEntry(code, kind, message, place, runs, columns);
  }

  public NoteEntry naming(String... names) {
    return new NoteEntry(code, kind, message, place, context, List.of(names));
  }
}
