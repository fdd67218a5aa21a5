package dev.tunelens.internal.io;

import dev.tunelens.TraceException;
import dev.tunelens.internal.base.Words;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.stream.Stream;

/** How much input is read. Beyond these, it is refused. */
public final class Limits {
  public static final int RUNS = 1_000_000;
  public static final int COLUMNS = 10_000;

  /** Runs times columns. Columns are dense, so an empty cell counts too. */
  public static final long CELLS = 100_000_000;

  public static final int CELL_BYTES = 1 << 20;
  public static final int JSON_DEPTH = 200;

  private Limits() {}

  public static void checkRuns(long runs, String place) {
    if (runs > RUNS) {
      throw beyond(place, "more than " + Words.count(RUNS, "run"), "Split it, or take a sample.");
    }
  }

  public static void checkColumns(int columns, String place) {
    if (columns > COLUMNS) {
      throw tooWide(place);
    }
  }

  public static void checkCells(long runs, int columns, String place) {
    if (runs * columns > CELLS) {
      throw beyond(
          place,
          "more than " + Words.count(CELLS, "cell") + " (runs times columns, empty ones too)",
          "Read fewer runs at once, or export only the columns that you need.");
    }
  }

  public static boolean isTooLong(String cell) {
    // A character takes at most three bytes.
    return cell.length() > CELL_BYTES / 3
        && cell.getBytes(StandardCharsets.UTF_8).length > CELL_BYTES;
  }

  static TraceException tooWide(String place) {
    return beyond(
        place, "more than " + Words.count(COLUMNS, "column"), "Export only those that you need.");
  }

  public static TraceException tooLong(String place) {
    return beyond(
        place,
        "a cell of more than 1 MB",
        "Remove that column, or look for a quote that is never closed.");
  }

  static TraceException lineTooLong(String place) {
    return beyond(place, "a line of more than 1 MB", "Remove that line, or its free text.");
  }

  static TraceException tooDeep(String place) {
    return beyond(place, "JSON nested more than " + JSON_DEPTH + " deep", "Flatten it.");
  }

  /** Refuses the input if the failure is one of FastCSV's own limits, which lie beyond ours. */
  static void check(RuntimeException failure, String place) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      String message = String.valueOf(cause.getMessage()).toLowerCase(Locale.ROOT);
      if (message.contains("max")
          && Stream.of("exceed", "insufficient", "surpassed").anyMatch(message::contains)) {
        throw message.contains("fields") ? tooWide(place) : tooLong(place);
      }
    }
  }

  private static TraceException beyond(String place, String what, String remedy) {
    return TraceException.input(
        "Cannot read " + place + ": it has " + what + ", which is the limit. " + remedy);
  }
}
