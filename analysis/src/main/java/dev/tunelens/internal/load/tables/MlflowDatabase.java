package dev.tunelens.internal.load.tables;

import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.io.Database;
import dev.tunelens.internal.io.Limits;
import dev.tunelens.internal.load.rawtable.RawTable;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** MLflow's database, as the table that MLflow would export, with each run's curves. */
public final class MlflowDatabase {
  public static final Set<String> TABLES =
      Set.of("experiments", "runs", "params", "metrics", "tags");

  private final Database database;
  private final Map<String, MlflowRun> runs = new LinkedHashMap<>();

  /** The series of the last row of metrics. */
  private MlflowRun.@Nullable Series open;

  private MlflowDatabase(Database database) {
    this.database = database;
  }

  public static RawTable read(Database database, String name, Consumer<NoteEntry> notes)
      throws SQLException {
    MlflowDatabase reader = new MlflowDatabase(database);
    reader.readRuns(name, notes);
    reader.readTexts("params", "");
    // MLflow's own tags are bookkeeping, but for these two.
    reader.readTexts(
        "tags",
        " WHERE \"key\" NOT LIKE 'mlflow.%' OR \"key\" IN ('mlflow.parentRunId', 'mlflow.runName')");
    reader.readMetrics();
    if (database.tables().contains("logged_model_metrics")) {
      reader.readModels();
    }
    return MlflowRun.table(reader.runs.values());
  }

  private void readRuns(String name, Consumer<NoteEntry> notes) throws SQLException {
    List<String> fields =
        List.of(
            "run_uuid", "name", "user_id", "status", "start_time", "end_time", "lifecycle_stage");
    database.each(
        "SELECT e.name, e.lifecycle_stage, r."
            + String.join(", r.", fields)
            + " FROM runs r LEFT JOIN experiments e ON e.experiment_id = r.experiment_id ORDER BY r.start_time, r.run_uuid",
        row -> {
          Map<String, String> meta = new HashMap<>();
          for (int i = 0; i < fields.size(); i++) {
            meta.put(fields.get(i), Database.text(row, i + 3));
          }
          String id = Database.text(row, 3);
          if (Database.text(row, 2).equals("deleted")
              || "deleted".equals(meta.get("lifecycle_stage"))) {
            notes.accept(MlflowRun.DELETED.at(name + ": run " + id));
          } else {
            runs.put(id, new MlflowRun(name, Database.text(row, 1), meta));
            Limits.checkRuns(runs.size(), name);
          }
        });
  }

  private void readTexts(String table, String clause) throws SQLException {
    database.each(
        "SELECT run_uuid, \"key\", value FROM " + table + clause,
        row -> {
          MlflowRun run = runs.get(Database.text(row, 1));
          if (run != null) {
            String column = table + "." + Database.text(row, 2);
            run.cells.put(
                column.equals("tags.mlflow.runName") ? "Name" : column,
                MlflowRun.cell(Database.text(row, 3)));
          }
        });
  }

  @SuppressWarnings("ReferenceEquality") // A series is one object.
  private void readMetrics() throws SQLException {
    Set<String> columns = database.columns("metrics");
    database.each(
        "SELECT run_uuid, \"key\", %s AS step, \"timestamp\", value, %s AS is_nan FROM metrics ORDER BY 1, 2, 3, 4, 5"
            .formatted(
                columns.contains("step") ? "step" : "0",
                columns.contains("is_nan") ? "is_nan" : "0"),
        row -> {
          MlflowRun run = runs.get(Database.text(row, 1));
          if (run != null) {
            MlflowRun.Series series = run.series(Database.text(row, 2), "");
            if (open != null && open != series) {
              open.close();
            }
            open = series;
            // NaN is stored as 0 with a flag, and infinity as the largest double.
            double value = row.getBoolean(6) ? Double.NaN : Database.number(row, 5);
            series.add(
                row.getDouble(3),
                Database.number(row, 4),
                Math.abs(value) == Double.MAX_VALUE ? value * 2 : value);
          }
        });
  }

  private void readModels() throws SQLException {
    Map<String, Map<String, String>> parameters = new HashMap<>();
    database.each(
        "SELECT model_id, param_key, param_value FROM logged_model_params",
        row ->
            parameters
                .computeIfAbsent(Database.text(row, 1), id -> new TreeMap<>())
                .put(Database.text(row, 2), MlflowRun.cell(Database.text(row, 3))));
    database.each(
        "SELECT run_id, model_id, metric_name, dataset_name, metric_step, metric_timestamp_ms, metric_value, name FROM logged_model_metrics JOIN logged_models USING (model_id) ORDER BY 6, 2, 3, 5",
        row -> {
          MlflowRun run = runs.get(Database.text(row, 1));
          if (run != null) {
            run.series(
                    new MlflowRun.Model(
                        Database.text(row, 8),
                        parameters.getOrDefault(Database.text(row, 2), Map.of())),
                    Database.text(row, 3),
                    Database.text(row, 4))
                .add(row.getDouble(5), Database.number(row, 6), Database.number(row, 7));
          }
        });
  }
}
