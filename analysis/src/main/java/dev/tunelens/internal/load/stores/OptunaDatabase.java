package dev.tunelens.internal.load.stores;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import dev.tunelens.internal.io.DamagedRow;
import dev.tunelens.internal.io.Database;
import dev.tunelens.internal.io.JsonText;
import dev.tunelens.internal.io.Limits;
import dev.tunelens.internal.model.runs.Curve;
import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads Optuna's tables. Their columns tell their age, so no version need be known. */
final class OptunaDatabase {
  static final Set<String> TABLES = Set.of("studies", "trials", "trial_params");

  private final Database database;
  private final String store;
  private final Map<Long, OptunaStudy> studies = new LinkedHashMap<>();
  private final Map<Long, OptunaTrial> trials = new HashMap<>();
  private @Nullable OptunaTrial reporting;
  private Curve.Builder reports = Curve.named("");

  private interface TrialRow {
    void accept(OptunaTrial trial, ResultSet row) throws SQLException;
  }

  private OptunaDatabase(Database database, String store) {
    this.database = database;
    this.store = store;
  }

  /** The studies. It throws {@link DamagedRow} for a row that Optuna cannot have written. */
  static List<OptunaStudy> read(Database database, String store) throws SQLException {
    OptunaDatabase reader = new OptunaDatabase(database, store);
    reader.readStudies();
    reader.readTrials();
    reader.readParameters();
    reader.readAttributes();
    // Before 2.4 a trial's result was in its own row, and trial_values held its curve.
    if (database.columns("trial_values").contains("step")) {
      reader.readCurves("trial_values", "value");
    } else {
      reader.readValues();
      reader.readCurves("trial_intermediate_values", "intermediate_value");
    }
    return List.copyOf(reader.studies.values());
  }

  private void readStudies() throws SQLException {
    boolean apart = database.tables().contains("study_directions");
    database.each(
        apart
            ? "SELECT s.study_id, study_name, direction FROM studies s LEFT JOIN study_directions d ON d.study_id = s.study_id ORDER BY s.study_id, objective"
            : "SELECT study_id, study_name, "
                + orNull("studies", "direction")
                + " FROM studies ORDER BY study_id",
        row -> {
          String name = Database.text(row, 2);
          studies
              .computeIfAbsent(row.getLong(1), id -> new OptunaStudy(name, store))
              .directions
              .add(OptunaStudy.direction(Database.text(row, 3)));
        });
    if (database.tables().contains("study_system_attributes")) {
      database.each(
          "SELECT study_id, \"key\", value_json FROM study_system_attributes WHERE \"key\" LIKE '%study:%'",
          row -> {
            OptunaStudy study = studies.get(row.getLong(1));
            if (study != null) {
              study.setSystemAttribute(Database.text(row, 2), json(Database.text(row, 3)));
            }
          });
    }
  }

  private void readTrials() throws SQLException {
    database.each(
        "SELECT trial_id, study_id, state, datetime_start, datetime_complete, %s, %s FROM trials ORDER BY trial_id"
            .formatted(orNull("trials", "number"), orNull("trials", "value")),
        row -> {
          // SQLite does not enforce the keys, so a deleted study may have left its trials behind.
          OptunaStudy study = studies.get(row.getLong(2));
          if (study != null) {
            double number = Database.number(row, 6);
            OptunaTrial trial =
                new OptunaTrial(
                    number >= 0 ? (long) number : study.trials.size(), Database.text(row, 3));
            trial.start = Database.text(row, 4);
            trial.end = Database.text(row, 5);
            trial.setValue(0, Database.number(row, 7));
            study.trials.add(trial);
            trials.put(row.getLong(1), trial);
            Limits.checkRuns(trials.size(), store);
          }
        });
  }

  private void readParameters() throws SQLException {
    Map<String, OptunaDistribution> distributions = new HashMap<>();
    Map<String, String> names = new HashMap<>();
    eachOfTrial(
        "trial_params",
        "param_name, distribution_json, param_value",
        "ORDER BY param_id",
        (trial, row) ->
            trial.setParameter(
                names.computeIfAbsent(Database.text(row, 2), name -> name),
                distributions.computeIfAbsent(
                    Database.text(row, 3), text -> OptunaDistribution.of(json(text))),
                Database.number(row, 4)));
  }

  private void readAttributes() throws SQLException {
    eachOfTrial(
        "trial_user_attributes",
        "\"key\", value_json",
        "ORDER BY trial_user_attribute_id",
        (trial, row) -> trial.attributes.put(Database.text(row, 2), json(Database.text(row, 3))));
    eachOfTrial(
        "trial_system_attributes",
        "\"key\", value_json",
        "WHERE \"key\" LIKE '" + OptunaTrial.CONSTRAINTS + "%'",
        (trial, row) ->
            trial.setSystemAttribute(Database.text(row, 2), json(Database.text(row, 3))));
  }

  private void readValues() throws SQLException {
    eachOfTrial(
        "trial_values",
        "objective, value, " + orNull("trial_values", "value_type"),
        "WHERE objective BETWEEN 0 AND " + Limits.COLUMNS,
        (trial, row) -> trial.setValue(row.getInt(2), value(row)));
  }

  private void readCurves(String table, String value) throws SQLException {
    eachOfTrial(
        table,
        "step, " + value + ", " + orNull(table, value + "_type"),
        "ORDER BY trial_id, step",
        (trial, row) -> {
          if (!trial.equals(reporting)) {
            closeCurve();
            reporting = trial;
          }
          reports.add(row.getDouble(2), value(row));
        });
    closeCurve();
  }

  private void closeCurve() {
    if (reporting != null) {
      reporting.curve = reports.build();
      reports = Curve.named("");
    }
  }

  /** The third column. Since 3.0 an infinite one is NULL, with its sign in the fourth. */
  private static double value(ResultSet row) throws SQLException {
    double value = Database.number(row, 3);
    return !Double.isNaN(value)
        ? value
        : switch (Database.text(row, 4)) {
          case "INF_POS" -> Double.POSITIVE_INFINITY;
          case "INF_NEG" -> Double.NEGATIVE_INFINITY;
          default -> Double.NaN;
        };
  }

  /** Reads the rows of a table, if there is one, with these columns after the trial's id. */
  private void eachOfTrial(String table, String columns, String clause, TrialRow reader)
      throws SQLException {
    if (database.tables().contains(table)) {
      database.each(
          "SELECT trial_id, " + columns + " FROM " + table + " " + clause,
          row -> {
            OptunaTrial trial = trials.get(row.getLong(1));
            if (trial != null) {
              reader.accept(trial, row);
            }
          });
    }
  }

  private String orNull(String table, String column) throws SQLException {
    return database.columns(table).contains(column) ? column : "NULL";
  }

  static JsonNode json(String text) {
    try (JsonParser parser = JsonText.parser(text)) {
      return JsonText.tree(parser);
    } catch (IOException e) {
      throw new DamagedRow("an attribute or a distribution is not valid JSON");
    }
  }
}
