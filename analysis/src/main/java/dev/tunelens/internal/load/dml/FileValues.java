package dev.tunelens.internal.load.dml;

import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.io.RowErrors;
import dev.tunelens.internal.io.Source;
import java.util.List;
import java.util.Map;

/** What one file says about each run, and what was wrong with the file. */
record FileValues(Map<RunKey, RunValues> runs, List<NoteEntry> notes) {
  static final FileValues NOTHING = new FileValues(Map.of(), List.of());

  static FileValues of(Map<RunKey, RunValues> runs, RowErrors errors, Source file) {
    return new FileValues(runs, errors.notes(file));
  }
}
