package dev.tunelens.internal.model.runs;

import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.base.Words;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Tells the user which roles and directions are guesses, and which of those are in doubt. */
public final class GuessedRoles {

  private GuessedRoles() {}

  /** Warns that a column could as well have another role, which the flag gives. */
  public static NoteEntry unsureRole(Field field, Role other, String otherFlag) {
    String role = field.role() == Role.CONTEXT ? "context" : "a " + field.role().label();
    String reason =
        switch (other) {
          case METRIC -> "was measured";
          case CONTEXT -> "describes the input";
          default -> "was chosen";
        };
    return NoteCode.ROLE_UNSURE
        .note(
            "A column's role is a close call, and the answer may depend on it. Any flag that names the column settles it.")
        .at("%s is taken for %s; if it %s, add %s".formatted(field.name(), role, reason, otherFlag))
        .naming(field.name());
  }

  /** The notes, less the doubts about these columns' roles. */
  static List<NoteEntry> without(List<NoteEntry> notes, Collection<? extends RunColumn> columns) {
    return notes.stream()
        .filter(
            note ->
                !NoteCode.ROLE_UNSURE.marks(note)
                    || columns.stream().noneMatch(c -> note.columns().contains(c.name())))
        .toList();
  }

  /** States which way is better for those of the metrics that have a direction. */
  public static Optional<NoteEntry> directions(List<MetricColumn> metrics) {
    List<String> phrases =
        metrics.stream()
            .filter(metric -> metric.field().better() != Better.UNKNOWN)
            .map(metric -> metric.field().better().label() + "er " + metric.name())
            .toList();
    NoteEntry note =
        NoteCode.DIRECTION_ASSUMED.note(
            "Which way is better can be set with --minimize or --maximize.");
    return phrases.isEmpty()
        ? Optional.empty()
        : Optional.of(note.at("taken as better: " + Words.list(phrases, 8)));
  }

  /** Lists the guesses. It is read off the columns, so it is never stale. */
  static Optional<NoteEntry> note(List<RunColumn> columns) {
    Map<String, List<String>> byRole = new LinkedHashMap<>();
    for (RunColumn column : columns) {
      Field field = column.field();
      if (field.guessed()) {
        String role = field.layer() == Layer.PLATFORM ? "platform parameter" : field.role().label();
        byRole.computeIfAbsent(role, key -> new ArrayList<>()).add(field.name());
      }
    }
    if (byRole.isEmpty()) {
      return Optional.empty();
    }
    List<String> parts = new ArrayList<>();
    byRole.forEach(
        (role, names) ->
            parts.add(role + (names.size() > 1 ? "s: " : ": ") + Words.list(names, 6)));
    return Optional.of(
        NoteCode.ROLES_GUESSED
            .note(
                "Roles were guessed. Correct them with --param, --platform-param, -m, --by or --ignore.")
            .at(String.join("; ", parts)));
  }
}
