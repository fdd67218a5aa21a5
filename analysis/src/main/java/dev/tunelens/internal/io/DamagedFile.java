package dev.tunelens.internal.io;

import dev.tunelens.TraceException;
import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.base.Words;
import java.io.IOException;

/** A file is of the expected format, but broken. Its loader names it in a note and goes on. */
public final class DamagedFile extends Exception {

  public static final String LFS_REMEDY =
      "Run 'git lfs install' and 'git lfs pull' in the clone, or check out a newer commit.";

  private final NoteCode code;
  private final String place;

  /** Takes the note's code and message, and the file with any particulars. */
  public DamagedFile(NoteCode code, String message, String place) {
    super(message);
    this.code = code;
    this.place = place;
  }

  /** Takes the file and the cause, as "path: cause". */
  public static DamagedFile unreadable(String place) {
    return new DamagedFile(
        NoteCode.FILE_SKIPPED,
        "A file could not be read, and was skipped. Restore it from its source.",
        place);
  }

  public static DamagedFile unreadable(Source source, IOException failure) {
    return unreadable(source.name() + ": " + Words.cause(failure));
  }

  /** Whatever stopped the reading of one file, so that it does not stop the other files. */
  public static DamagedFile of(String file, RuntimeException failure) {
    if (failure instanceof TraceException) {
      return new DamagedFile(
          NoteCode.FILE_SKIPPED,
          "All or part of a file was skipped.",
          String.valueOf(failure.getMessage()));
    }
    // Any other message could quote the file, which may hold secrets.
    return unreadable(
        file
            + ": "
            + (failure instanceof DamagedRow
                ? failure.getMessage()
                : "it holds something unexpected (" + failure.getClass().getSimpleName() + ")"));
  }

  /** As {@link #of}, but throws the failure if it is the user's flag, or there is no other file. */
  public static DamagedFile among(boolean otherFiles, Source file, RuntimeException failure) {
    if (!otherFiles || (failure instanceof TraceException refusal && refusal.isUsageError())) {
      throw failure;
    }
    return of(file.name(), failure);
  }

  public static DamagedFile lfsPointer(Source source) {
    return new DamagedFile(
        NoteCode.LFS_POINTER,
        "A file is a Git LFS pointer, not the data. " + LFS_REMEDY,
        source.name());
  }

  public NoteEntry note() {
    return code.note(String.valueOf(getMessage())).at(place);
  }
}
