package dev.tunelens.internal.io;

import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.base.Words;
import java.util.ArrayList;
import java.util.List;

/** Accounts for what could not be read in one file, or one stretch of it. */
public final class RowErrors {
  private long lines;
  private long badRows;
  private long firstBadLine;
  private String firstCause = "";
  private long cutLine;
  private String cutCause = "";

  /** The number of the line being read, counted from the stretch's start. */
  public long line() {
    return lines;
  }

  public void reach(long line) {
    lines = line;
  }

  public void skip(String cause) {
    if (badRows++ == 0) {
      firstBadLine = lines;
      firstCause = cause;
    }
  }

  public void cut(String cause) {
    cutLine = lines;
    cutCause = cause;
  }

  /** Adds the stretch that follows this one. */
  void append(RowErrors next) {
    if (badRows == 0) {
      firstBadLine = lines + next.firstBadLine;
      firstCause = next.firstCause;
    }
    if (next.isCut()) {
      cutLine = lines + next.cutLine;
      cutCause = next.cutCause;
    }
    badRows += next.badRows;
    lines += next.lines;
  }

  /** Whether the file ends before its data does. */
  public boolean isCut() {
    return !cutCause.isEmpty();
  }

  public List<NoteEntry> notes(Source source) {
    List<NoteEntry> notes = new ArrayList<>();
    if (badRows > 0) {
      String others = badRows > 1 ? ", and " + Words.count(badRows - 1, "more row") : "";
      notes.add(
          NoteCode.ROWS_SKIPPED
              .note("Rows that could not be read were skipped. Fix them to have them counted.")
              .at(source.name() + ", line " + firstBadLine + ": " + firstCause + others));
    }
    if (isCut()) {
      notes.add(
          NoteCode.FILE_CUT
              .note("A file is cut short, so its last rows are lost. Copy it again.")
              .at(source.name() + ", line " + cutLine + ": " + cutCause));
    }
    return notes;
  }
}
