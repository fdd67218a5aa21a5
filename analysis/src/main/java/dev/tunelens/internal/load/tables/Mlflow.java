package dev.tunelens.internal.load.tables;

import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.load.rawtable.RawTable;
import dev.tunelens.internal.load.rawtable.TextColumn;
import dev.tunelens.internal.model.runs.Role;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** MLflow's CSV export, {@code search_runs()}, and the table that {@link MlflowStore} makes. */
final class Mlflow implements Dialect {
  private static final Pattern PREFIXED = Pattern.compile("(?s)(params|metrics)\\..+");
  private static final Pattern TAG = Pattern.compile("(?s)((?:tags\\.)?mlflow\\..+)");

  @Override
  public String name() {
    return "mlflow";
  }

  @Override
  public boolean recognizes(RawTable table) {
    return table.count("Source Type", "Source Name") > 0
        || table.count("Run ID", "Start Time", "Duration", "Status", "User") == 5
        || (table.has(PREFIXED) && table.count("run_id", "experiment_id") == 2);
  }

  @Override
  public Optional<TextColumn> identity(RawTable table) {
    return table.find("Run ID").filter(ids -> ids.cells().allMatch(id -> id.length() >= 32));
  }

  @Override
  public ColumnRoles assignRoles(RawTable table, Consumer<NoteEntry> notes) {
    return roles(
        MlflowParents.withoutSummaries(table, all -> roles(all, note -> {}), notes), notes);
  }

  private static ColumnRoles roles(RawTable table, Consumer<NoteEntry> notes) {
    ColumnRoles roles = new ColumnRoles(table, notes);
    table.find("Status").ifPresent(status -> roles.status(status, StatusWords::ofWord));
    table.find("Duration").ifPresent(column -> roles.metric(column, column.name()));
    for (String name : List.of("experiment", "experiment_id")) {
      table
          .find(name)
          .filter(
              column -> roles.profile(column).distinct > 1 && roles.with(Role.CONTEXT).isEmpty())
          .ifPresent(roles::context);
    }
    roles.labels(
        "Start Time",
        "end_time",
        "Run ID",
        "Name",
        "Run Name",
        "Parent Run ID",
        "Source Type",
        "Source Name",
        "User",
        "experiment",
        "experiment_id",
        "artifact_uri");
    roles.each(TAG, roles::label);
    new RoleInference(roles).prefixed().asTrackerExport();
    return roles;
  }
}
