package dev.tunelens.internal.tables;

import dev.tunelens.internal.base.Notice;
import dev.tunelens.internal.model.Field;
import dev.tunelens.internal.model.Role;
import dev.tunelens.internal.rawtable.RawTable;
import dev.tunelens.internal.rawtable.TextColumn;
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
    return table.find("Run ID").filter(ids -> ids.cells().allMatch(id -> id.length() == 32));
  }

  @Override
  public Casting cast(RawTable table, Consumer<Notice> notes) {
    Casting casting = new Casting(table, notes);
    table.find("Status").ifPresent(status -> casting.status(status, Outcome::ofWord));
    table.find("Duration").ifPresent(column -> casting.metric(column, column.name()));
    for (String name : List.of("experiment", "experiment_id")) {
      table
          .find(name)
          .filter(
              column ->
                  casting.profile(column).distinct > 1 && casting.with(Role.CONTEXT).isEmpty())
          .ifPresent(column -> casting.put(column, Field.of(column.name(), Role.CONTEXT)));
    }
    casting.labels(
        "Start Time",
        "end_time",
        "Run ID",
        "Name",
        "Run Name",
        "Source Type",
        "Source Name",
        "User",
        "experiment",
        "experiment_id",
        "artifact_uri");
    casting.each(TAG, casting::label);
    Guess guess = new Guess(casting).prefixed();
    Sections.cast(casting);
    guess.rest();
    Headlines.score(casting);
    return casting;
  }
}
