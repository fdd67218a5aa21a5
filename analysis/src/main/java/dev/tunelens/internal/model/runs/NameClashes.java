package dev.tunelens.internal.model.runs;

import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.NoteEntry;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * What a column is called when its name is taken: the first free one of name_2, name_3 and so on. A
 * user's column is never renamed without a note.
 */
public final class NameClashes {
  private NameClashes() {}

  /** The name for a user's column. */
  public static String rename(String wanted, Predicate<String> taken, Consumer<NoteEntry> notes) {
    String name = free(wanted, taken);
    if (!name.equals(wanted)) {
      notes.accept(
          NoteCode.COLUMN_RENAMED
              .note("A column was renamed because its name is taken.")
              .at(wanted + " is now " + name)
              .naming(wanted, name));
    }
    return name;
  }

  /** The name that a user's column had in the input, going by the notes of {@link #rename}. */
  public static String original(String name, List<NoteEntry> notes) {
    return notes.stream()
        .filter(note -> NoteCode.COLUMN_RENAMED.marks(note) && note.columns().indexOf(name) == 1)
        .map(note -> note.columns().get(0))
        .findFirst()
        .orElse(name);
  }

  /** The name for a column that we add to the runs. */
  public static String free(String wanted, Predicate<String> taken) {
    String name = wanted;
    for (int n = 2; taken.test(name); n++) {
      name = wanted + "_" + n;
    }
    return name;
  }

  /**
   * The exception, for a table that lists settings under their own names: the user's column keeps
   * its name, and ours ends in an underscore.
   */
  public static String besideSettings(String ours, Runs runs) {
    return runs.has(ours) ? besideSettings(ours + "_", runs) : ours;
  }
}
