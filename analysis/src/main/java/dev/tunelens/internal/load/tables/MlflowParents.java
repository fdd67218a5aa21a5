package dev.tunelens.internal.load.tables;

import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.load.rawtable.RawTable;
import dev.tunelens.internal.load.rawtable.TextColumn;
import dev.tunelens.internal.model.runs.Level;
import dev.tunelens.internal.model.runs.Role;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;

/** A search's parent run often logs its best child's result, and would pass for a repeat of it. */
final class MlflowParents {
  private final List<TextColumn> parameters;
  private final List<TextColumn> metrics;

  private MlflowParents(ColumnRoles roles) {
    parameters = roles.with(Role.PARAMETER);
    metrics = roles.with(Role.METRIC).stream().filter(c -> !c.name().equals("Duration")).toList();
  }

  /** The table without the parents that only sum up their children. */
  static RawTable withoutSummaries(
      RawTable table, Function<RawTable, ColumnRoles> roles, Consumer<NoteEntry> notes) {
    TextColumn ids = table.find("Run ID").orElse(null);
    TextColumn parents =
        table.find("tags.mlflow.parentRunId", "mlflow.parentRunId", "Parent Run ID").orElse(null);
    if (ids == null || parents == null) {
      return table;
    }
    Map<String, Integer> rows = new HashMap<>();
    for (int i = 0; i < ids.count(); i++) {
      rows.put(ids.cell(i), ids.row(i));
    }
    MlflowParents runs = new MlflowParents(roles.apply(table));
    Set<Integer> summaries = new HashSet<>();
    for (int i = 0; i < parents.count(); i++) {
      Integer parent = rows.get(parents.cell(i));
      int child = parents.row(i);
      if (parent != null
          && parent != child
          && runs.sumsUp(parent, child)
          && summaries.add(parent)) {
        notes.accept(
            NoteCode.PARENT_SKIPPED
                .note(
                    "Parent runs that only repeat or sum up their children's results are left out.")
                .at(table.places().get(parent).toString()));
      }
    }
    return table.keep(row -> !summaries.contains(row));
  }

  /** A parent that holds the settings, with a child for each fold, is a run in its own right. */
  private boolean sumsUp(int parent, int child) {
    List<TextColumn> settings = filled(parameters, parent);
    List<TextColumn> shared = filled(settings, child);
    List<TextColumn> results = filled(filled(metrics, parent), child);
    // Settings of the search itself, such as n_trials, do not vary as a configuration's do.
    boolean ofSearch =
        shared.isEmpty() && settings.stream().allMatch(c -> c.cells().distinct().count() == 1);
    if (results.isEmpty()) {
      // It has no result like those of its children, only such as best_loss.
      return ofSearch && !filled(parameters, child).isEmpty() && !filled(metrics, child).isEmpty();
    }
    if (!shared.stream().allMatch(c -> isSame(c, parent, child))) {
      return false;
    }
    boolean copied = results.stream().anyMatch(c -> isSame(c, parent, child));
    if (!shared.isEmpty()) {
      return copied || shared.size() == settings.size();
    }
    return copied && ofSearch;
  }

  private static List<TextColumn> filled(List<TextColumn> columns, int row) {
    return columns.stream().filter(column -> !column.text(row).isEmpty()).toList();
  }

  private static boolean isSame(TextColumn column, int one, int other) {
    return Level.setting("", column.text(one))
        .key()
        .equals(Level.setting("", column.text(other)).key());
  }
}
