package dev.tunelens.internal.tables;

import dev.tunelens.internal.base.Notice;
import dev.tunelens.internal.base.Refusal;
import dev.tunelens.internal.rawtable.RawTable;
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
  public Casting cast(RawTable table, Consumer<Notice> notes) {
    if (isChart(table)) {
      throw Refusal.input(
          "Cannot read "
              + table.file()
              + ": it is a W&B chart export, with a row for each step, and not a table of runs. In W&B, open the project's runs table and export that as CSV.");
    }
    Casting casting = new Casting(table, notes);
    table.find("State").ifPresent(state -> casting.status(state, Outcome::ofWord));
    table.find("Runtime").ifPresent(column -> casting.metric(column, column.name()));
    casting.labels(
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
    casting.each(INTERNAL, casting::label);
    Guess guess = new Guess(casting).status();
    Sections.cast(casting);
    guess.rest();
    Headlines.score(casting);
    return casting;
  }

  /** A chart's export has each line's band beside it. */
  static boolean isChart(RawTable table) {
    return table.has(CHART_BAND) && table.count("Name", "State") == 0;
  }
}
