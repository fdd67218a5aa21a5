package dev.tunelens.internal.tables;

import dev.tunelens.internal.base.Notice;
import dev.tunelens.internal.model.Better;
import dev.tunelens.internal.model.Field;
import dev.tunelens.internal.model.MetricNames;
import dev.tunelens.internal.model.Role;
import dev.tunelens.internal.model.Status;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.rawtable.RawTable;
import dev.tunelens.internal.rawtable.TextColumn;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Optuna's {@code study.trials_dataframe()}, or its trials as JSON. */
final class Optuna implements Dialect {
  private static final Pattern PARAMETER = Pattern.compile("(?is)params[_. ](.+)");
  private static final Pattern OBJECTIVE = Pattern.compile("(?is)(value|values[_ ]\\d+)");
  private static final Pattern NAMED_OBJECTIVE = Pattern.compile("(?is)values?[_. ](.+)");
  private static final Pattern ATTRIBUTE = Pattern.compile("(?is)user[_ ]attrs[_. ](.+)");
  private static final Pattern INTERNAL =
      Pattern.compile(
          "(?is)((?:system[_ ]attrs|distributions|intermediate[_ ]values)(?:[_. ].+)?)");

  @Override
  public String name() {
    return "optuna";
  }

  @Override
  public boolean recognizes(RawTable table) {
    return table.has(PARAMETER)
        && (table.has(OBJECTIVE)
            || table.has(NAMED_OBJECTIVE)
            || table.count("number", "state") == 2);
  }

  @Override
  public Casting cast(RawTable table, Consumer<Notice> notes) {
    Casting casting = new Casting(table, notes);
    // A pruned trial's value comes from an early step, so it counts as unfinished.
    table.find("state").ifPresent(state -> casting.status(state, Optuna::status));
    casting.each(PARAMETER, casting::parameter);
    BiConsumer<TextColumn, String> objective =
        (column, name) -> {
          Field field = MetricNames.field(name).asHeadline();
          casting.put(column, field.better() == Better.UNKNOWN ? field.asQuality() : field);
        };
    casting.each(OBJECTIVE, objective);
    casting.each(NAMED_OBJECTIVE, objective);
    List<TextColumn> objectives = casting.with(Role.METRIC);
    casting.each(ATTRIBUTE, casting::metric);
    objectives.forEach(column -> directByTwin(casting, column));
    casting.each(INTERNAL, (column, name) -> casting.drop(column));
    table.find("duration").filter(casting::isOpen).ifPresent(column -> duration(casting, column));
    casting.labels("number", "datetime_start", "datetime_complete");
    new Guess(casting).rest();
    if (objectives.isEmpty()) {
      Headlines.score(casting);
    }
    return casting;
  }

  /** TrialState's numbers stand for its names in some JSON. */
  private static String status(String state) {
    return switch (state) {
      case "1" -> Status.FINISHED;
      case "3" -> Status.FAILED;
      case "0", "2", "4" -> Status.UNFINISHED;
      default -> Outcome.ofWord(state);
    };
  }

  /** pandas writes a duration to JSON as whole milliseconds. */
  private static void duration(Casting casting, TextColumn column) {
    Profile profile = casting.profile(column);
    casting.metric(column, column.name());
    if (!profile.durations && profile.isWhole()) {
      casting.change(column, field -> field.withUnit(Unit.NONE));
    }
  }

  /** An objective that is also logged under a telling name is better the way that name is. */
  private static void directByTwin(Casting casting, TextColumn objective) {
    for (TextColumn other : casting.with(Role.METRIC)) {
      Field twin = casting.field(other);
      if (casting.field(objective).better() == Better.UNKNOWN
          && twin.better() != Better.UNKNOWN
          && casting.profile(objective).distinct > 1
          && casting.profile(objective).values.equals(casting.profile(other).values)) {
        casting.change(objective, field -> field.withBetter(twin.better()));
        casting.note(
            Notice.info(
                    "direction-inferred",
                    "An objective equals another metric, and is taken to be better the same way.")
                .at(objective.name() + " is " + twin.name()));
      }
    }
  }
}
