package dev.tunelens.internal.joblogs;

import dev.tunelens.internal.text.Damage;
import dev.tunelens.internal.text.Source;

/** A loader of one kind of file in a job log. Its format's quirks end with it. */
interface JobFormat {
  /** The name for {@code --from}. */
  String name();

  /** Whether the file, which starts with this text, is surely of this format, sound or broken. */
  boolean recognizes(Source file, String head);

  /** Adds what the file holds, and a notice for whatever it does not add. */
  void read(Source file, JobsBuilder jobs) throws Damage;
}
