package dev.tunelens.internal.load.tables;

import dev.tunelens.TraceException;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.load.rawtable.RawTable;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** The runs table that Weights &amp; Biases exports. */
final class WeightsAndBiases implements Dialect {
  private static final Pattern CHART_BAND = Pattern.compile("(?is).+__(MIN|MAX)");
  private static final Pattern INTERNAL =
      Pattern.compile("(?s)(_wandb.*|_timestamp|_step|_runtime)");

  @Override
  public String name() {
    return "wandb";
  }

  @Override
  public boolean recognizes(RawTable table) {
    long standard =
        table.count("Name", "State", "Notes", "User", "Tags", "Created", "Runtime", "Sweep");
    return isChart(table)
        || standard >= 4
        || (standard == 3 && table.count("Name", "Created") == 2);
  }

  @Override
  public ColumnRoles assignRoles(RawTable table, Consumer<NoteEntry> notes) {
    if (isChart(table)) {
      throw TraceException.input(
          "Cannot read "
              + table.file()
              + ": it is a W&B chart export, with a row for each step, and not a table of runs. In W&B, open the project's runs table and export that as CSV.");
    }
    ColumnRoles roles = new ColumnRoles(table, notes);
    table.find("State").ifPresent(state -> roles.status(state, StatusWords::ofWord));
    table.find("Runtime").ifPresent(column -> roles.metric(column, column.name()));
    roles.labels(
        "Name",
        "ID",
        "Notes",
        "User",
        "Tags",
        "Created",
        "Updated",
        "End Time",
        "Sweep",
        "Group",
        "Job Type",
        "Hostname",
        "Description",
        "Commit",
        "GitHub");
    roles.each(INTERNAL, roles::label);
    new RoleInference(roles).status().asTrackerExport();
    return roles;
  }

  /** A chart's export has each line's band beside it. */
  static boolean isChart(RawTable table) {
    return table.has(CHART_BAND) && table.count("Name", "State") == 0;
  }
}
