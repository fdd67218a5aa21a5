package dev.tunelens.internal.load.tools;

import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.io.DamagedFile;
import dev.tunelens.internal.io.Source;
import dev.tunelens.internal.load.tables.LoggedRun;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Reads what one tool writes. {@link ToolFiles} finds its files, and imports its runs. */
interface ToolReader {
  /** The name for {@code --from}. */
  String name();

  /**
   * The main files that this file is or stands for, be they sound or broken; none if it is not this
   * tool's. This is asked of every file in a folder, so it must be quick.
   */
  List<Source> mainFiles(ListedFile file);

  /** The folder whose other files are the tool's too, and so are not read as anything else. */
  default Optional<Path> folder(Source main) {
    return Optional.empty();
  }

  /** The runs in these main files, with a note for what cannot be read. */
  List<LoggedRun> read(List<Source> files, Consumer<NoteEntry> notes);

  /** Reads one main file. */
  interface FileRuns {
    List<LoggedRun> of(Source file) throws DamagedFile;
  }

  /** Reads each file on its own, so that a broken one costs only itself. */
  static List<LoggedRun> each(List<Source> files, Consumer<NoteEntry> notes, FileRuns reader) {
    List<LoggedRun> runs = new ArrayList<>();
    for (Source file : files) {
      try {
        runs.addAll(reader.of(file));
      } catch (DamagedFile e) {
        notes.accept(e.note());
      }
    }
    return runs;
  }
}
