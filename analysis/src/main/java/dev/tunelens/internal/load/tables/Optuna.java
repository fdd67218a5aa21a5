package dev.tunelens.internal.load.tables;

import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.load.rawtable.RawTable;
import dev.tunelens.internal.load.rawtable.TextColumn;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.Better;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.Level;
import dev.tunelens.internal.model.runs.MetricNames;
import dev.tunelens.internal.model.runs.Role;
import dev.tunelens.internal.model.runs.Status;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Optuna's {@code study.trials_dataframe()}, or its trials as JSON. */
final class Optuna implements Dialect {
  private static final Pattern PARAMETER = Pattern.compile("(?is)params[_. ](.+)");
  private static final Pattern OBJECTIVE = Pattern.compile("(?is)(value|values[_ ]\\d+)");
  private static final Pattern NAMED_OBJECTIVE = Pattern.compile("(?is)values?[_. ](.+)");
  private static final Pattern ATTRIBUTE = Pattern.compile("(?is)user[_ ]attrs[_. ](.+)");
  private static final Pattern INTERNAL =
      Pattern.compile(
          "(?is)((?:system[_ ]attrs|distributions|intermediate[_ ]values)(?:[_. ].+)?)");

  private static final Pattern CONSTRAINTS =
      Pattern.compile("(?is)system[_ ]attrs[_. ]constraints(:.*)?");

  /** The column that stands in for the constraints' values. */
  private static final String FEASIBLE = "system_attrs_feasible";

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
  public ColumnRoles assignRoles(RawTable exported, Consumer<NoteEntry> notes) {
    RawTable table = restored(exported, notes);
    ColumnRoles roles = new ColumnRoles(table, notes);
    table.columns().stream()
        .filter(column -> column.name().equals(FEASIBLE))
        .forEach(column -> roles.put(column, Field.FEASIBLE));
    // A pruned trial's value comes from an early step, so it counts as unfinished.
    table.find("state").ifPresent(state -> roles.status(state, StatusWords::ofWord));
    roles.each(PARAMETER, roles::parameter);
    BiConsumer<TextColumn, String> objective =
        (column, name) -> {
          Field field = MetricNames.field(name).asHeadline();
          roles.put(column, field.better() == Better.UNKNOWN ? field.asQuality() : field);
        };
    roles.each(OBJECTIVE, objective);
    roles.each(NAMED_OBJECTIVE, objective);
    List<TextColumn> objectives = roles.with(Role.METRIC);
    roles.each(ATTRIBUTE, roles::metric);
    objectives.forEach(column -> inferDirection(roles, column));
    roles.each(INTERNAL, (column, name) -> roles.drop(column));
    table.find("duration").filter(roles::isOpen).ifPresent(column -> duration(roles, column));
    roles.labels("number", "datetime_start", "datetime_complete");
    new RoleInference(roles).remaining();
    if (objectives.isEmpty()) {
      HeadlineMetrics.score(roles);
    }
    return roles;
  }

  /** The table with None where it was chosen, and with whether each trial met the constraints. */
  private static RawTable restored(RawTable table, Consumer<NoteEntry> notes) {
    List<TextColumn> parameters =
        table.columns().stream().filter(c -> PARAMETER.matcher(c.name()).matches()).toList();
    Optional<TextColumn> state = table.find("state");
    IntPredicate finished =
        row ->
            state.isEmpty()
                || StatusWords.ofWord(stateName(state.get().text(row))).equals(Status.FINISHED);
    List<TextColumn> columns = new ArrayList<>();
    for (TextColumn column : table.columns()) {
      TextColumn own = state.equals(Optional.of(column)) ? column.map(Optuna::stateName) : column;
      if (parameters.contains(column)) {
        own = BlankCells.withNone(column, parameters, table, finished);
        if (own.count() > column.count()) {
          notes.accept(
              NoteCode.BLANK_AS_NONE
                  .note(
                      "A choice is blank in finished trials, and no other parameter explains why, so that is read as None.")
                  .at(column.name()));
        }
      }
      columns.add(own);
    }
    List<TextColumn> constraints =
        columns.stream()
            .filter(c -> CONSTRAINTS.matcher(c.name()).matches() && c.count() > 0)
            .toList();
    if (!constraints.isEmpty()) {
      columns.add(feasible(constraints, table.size(), finished));
    }
    return new RawTable(columns, table.places());
  }

  /**
   * A trial is feasible if no constraint is above 0. One that recorded none is infeasible up to
   * Optuna 4, which has one column for all, and feasible since.
   */
  private static TextColumn feasible(
      List<TextColumn> constraints, int rows, IntPredicate finished) {
    boolean named = constraints.stream().allMatch(column -> column.name().contains(":"));
    TextColumn feasible = new TextColumn(FEASIBLE);
    for (int row = 0; row < rows; row++) {
      int at = row;
      String cell =
          constraints.stream().map(c -> c.text(at)).collect(Collectors.joining(" ")).strip();
      boolean met =
          (named || !cell.isEmpty())
              && Stream.of(cell.replaceAll("np\\.\\w+|array", "").split("[\\s,()\\[\\]]+", -1))
                  .filter(value -> !value.isEmpty())
                  .allMatch(value -> value.equals("-inf") || Level.literal(value).number() <= 0);
      feasible.add(row, cell.isEmpty() && !finished.test(row) ? "" : String.valueOf(met));
    }
    return feasible;
  }

  /** Some JSON has TrialState's numbers for its names. */
  private static String stateName(String state) {
    return state.matches("[0-4]")
        ? List.of("RUNNING", "COMPLETE", "PRUNED", "FAIL", "WAITING").get(Integer.parseInt(state))
        : state;
  }

  /** pandas writes a duration to JSON as whole milliseconds. */
  private static void duration(ColumnRoles roles, TextColumn column) {
    ValueProfile profile = roles.profile(column);
    roles.metric(column, column.name());
    if (profile.unit == Unit.NONE && profile.isWhole()) {
      roles.change(column, field -> field.withUnit(Unit.NONE));
    }
  }

  /** An objective that is also logged under a telling name is better the way that name is. */
  private static void inferDirection(ColumnRoles roles, TextColumn objective) {
    for (TextColumn other : roles.with(Role.METRIC)) {
      Field twin = roles.field(other);
      if (roles.field(objective).better() == Better.UNKNOWN
          && twin.better() != Better.UNKNOWN
          && roles.profile(objective).distinct > 1
          && roles.profile(objective).values.equals(roles.profile(other).values)) {
        roles.change(objective, field -> field.withBetter(twin.better()));
        roles.note(
            NoteCode.DIRECTION_INFERRED
                .note("An objective equals another metric, and is taken to be better the same way.")
                .at(objective.name() + " is " + twin.name()));
      }
    }
  }
}
