package dev.tunelens.internal.load.tables;

import dev.tunelens.internal.model.runs.ColumnName;
import dev.tunelens.internal.model.runs.Status;
import dev.tunelens.internal.model.runs.WordLists;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/** The words with which tools and people say how a run ended. */
public final class StatusWords {
  private static final Set<String> FINISHED = WordLists.of("status.finished");
  private static final Set<String> FAILED = WordLists.of("status.failed");
  private static final Set<String> PRUNED = WordLists.of("status.pruned");
  private static final Set<String> RUNNING = WordLists.of("status.running");
  private static final Set<String> UNFINISHED = WordLists.of("status.unfinished");
  private static final Set<String> YES = WordLists.of("status.yes");
  private static final Set<String> NO = WordLists.of("status.no");
  private static final Set<String> WORD_COLUMNS = WordLists.of("status.word-columns");
  private static final Set<String> SUCCESS_COLUMNS = WordLists.of("status.success-columns");
  private static final Set<String> FAILURE_COLUMNS = WordLists.of("status.failure-columns");
  private static final Set<String> CODE_COLUMNS = WordLists.of("status.code-columns");

  private StatusWords() {}

  /** Whether a metric's cell says that the run failed. */
  static boolean isFailure(String cell) {
    return !cell.isEmpty() && Character.isLetter(cell.charAt(0)) && FAILED.contains(word(cell));
  }

  /** The status that a word stands for; empty if it is not known. */
  public static String ofWord(String cell) {
    String word = word(cell);
    if (FINISHED.contains(word)) {
      return Status.FINISHED;
    }
    if (FAILED.contains(word) || ColumnName.of(cell).startsWithAny(FAILED)) {
      return Status.FAILED;
    }
    if (PRUNED.contains(word)) {
      return Status.PRUNED;
    }
    return RUNNING.contains(word)
        ? Status.RUNNING
        : UNFINISHED.contains(word) ? Status.UNFINISHED : "";
  }

  /** The status of a run that we stored as unfinished, beside its tool's own word. */
  public static String ofUnfinished(String reported) {
    String status = ofWord(reported);
    return Status.shown(status).equals(Status.UNFINISHED) ? status : Status.UNFINISHED;
  }

  /**
   * How to read the column as a status, if it is one. The reading is empty for what it cannot tell.
   */
  static Optional<UnaryOperator<String>> reading(ValueProfile column) {
    if (column.values.isEmpty()) {
      return Optional.empty();
    }
    boolean flags =
        column.values.stream().allMatch(v -> YES.contains(word(v)) || NO.contains(word(v)));
    if (column.name.isAny(CODE_COLUMNS) && column.numeric) {
      return Optional.of(cell -> cell.matches("0(\\.0)?") ? Status.FINISHED : Status.FAILED);
    }
    // Under "status", 0 means success to some and failure to others.
    if (flags
        && (column.name.isAny(SUCCESS_COLUMNS) || (column.name.has("status") && !column.numeric))) {
      return Optional.of(cell -> YES.contains(word(cell)) ? Status.FINISHED : Status.FAILED);
    }
    if (flags && column.name.isAny(FAILURE_COLUMNS)) {
      return Optional.of(cell -> YES.contains(word(cell)) ? Status.FAILED : Status.FINISHED);
    }
    boolean words =
        column.name.isAny(WORD_COLUMNS)
            && !column.numeric
            && column.values.stream().anyMatch(v -> !ofWord(v).isEmpty());
    return words ? Optional.of(StatusWords::ofWord) : Optional.empty();
  }

  private static String word(String cell) {
    return ColumnName.of(cell).joined().replaceFirst("^trial(state|status)", "");
  }
}
