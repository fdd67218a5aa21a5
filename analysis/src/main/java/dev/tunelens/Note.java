package dev.tunelens;

import dev.tunelens.internal.base.FoldedNotice;
import dev.tunelens.internal.base.Notice;
import dev.tunelens.internal.write.Terminal;
import java.util.List;

/** Something to know about the input or the answer. Notes that repeat are folded into one. */
public final class Note {
  private final FoldedNotice notice;

  private Note(FoldedNotice notice) {
    this.notice = notice;
  }

  static List<Note> of(List<Notice> notices) {
    return FoldedNotice.fold(notices).stream().map(Note::new).toList();
  }

  /**
   * Names the kind of note. Codes are stable, and messages are not.
   *
   * @return a code such as {@code time-recovered}
   */
  public String code() {
    return notice.code();
  }

  /**
   * Tells how serious the note is. Damaged or skipped input is a warning.
   *
   * @return {@code info} or {@code warning}
   */
  public String severity() {
    return notice.severity();
  }

  /**
   * Says what happened.
   *
   * @return the message, with how often it applies and the first places
   */
  public String message() {
    return notice.text();
  }

  /**
   * Says where it happened.
   *
   * @return every file, line or group that the note applies to
   */
  public List<String> places() {
    return notice.places();
  }

  /** Returns the severity and the message. */
  @Override
  public String toString() {
    return severity() + ": " + Terminal.printable(message());
  }
}
