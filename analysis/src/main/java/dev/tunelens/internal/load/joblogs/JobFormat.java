package dev.tunelens.internal.load.joblogs;

import dev.tunelens.internal.io.DamagedFile;
import dev.tunelens.internal.io.Source;

/** A loader of one kind of file in a job log. Its format's quirks end with it. */
interface JobFormat {
  /** The name for {@code --from}. */
  String name();

  /** Whether the file, which starts with this text, is surely of this format, sound or broken. */
  boolean recognizes(Source file, String head);

  /** Adds what the file holds, and a note for whatever it does not add. */
  void read(Source file, JobsBuilder jobs) throws DamagedFile;
}
