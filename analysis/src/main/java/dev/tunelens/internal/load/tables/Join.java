package dev.tunelens.internal.load.tables;

import static java.util.Objects.requireNonNull;

import dev.tunelens.TraceException;
import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.io.DamagedFile;
import dev.tunelens.internal.load.input.Input;
import dev.tunelens.internal.load.rawtable.RawTable;
import dev.tunelens.internal.load.rawtable.TableFile;
import dev.tunelens.internal.load.rawtable.TextColumn;
import dev.tunelens.internal.model.runs.ColumnName;
import dev.tunelens.internal.model.runs.Level;
import dev.tunelens.internal.model.runs.LevelColumn;
import dev.tunelens.internal.model.runs.Role;
import dev.tunelens.internal.model.runs.RunColumn;
import dev.tunelens.internal.model.runs.Runs;
import dev.tunelens.internal.model.runs.RunsBuilder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Predicate;

/** Adds the columns of a side table to the runs that its rows are about. */
public final class Join {
  private static final String SPARK_KEY = "appid";

  private final Runs runs;
  private final Input input;
  private final List<NoteEntry> notes = new ArrayList<>();

  private Join(Runs runs, Input input) {
    this.runs = runs;
    this.input = input;
  }

  /** Joins on {@code app_id}, or on the ids that both sides have, or on all that they share. */
  public static Runs of(Runs runs, String file) {
    return new Join(runs, Input.of(file)).joined();
  }

  private Runs joined() {
    RawTable side = read();
    Map<TextColumn, LevelColumn> keys = keys(side);
    List<List<Integer>> matches = match(side, keys);

    ColumnRoles roles = new ColumnRoles(side, notes::add);
    keys.keySet().forEach(roles::drop);
    new RoleInference(roles).prefixed().remaining();
    // The runs have their own repeats, and the side table its scores.
    if (!runs.levels(Role.REPEAT).isEmpty()) {
      roles.with(Role.REPEAT).forEach(column -> roles.label(column, column.name()));
    }
    if (runs.quality().isEmpty()
        && roles.with(Role.METRIC).stream().anyMatch(c -> roles.field(c).quality())) {
      HeadlineMetrics.score(roles);
    }
    HeadlineMetrics.checkTimes(roles);
    if (roles.assigned().isEmpty()) {
      throw refusal("it has no column beyond its key, " + names(keys) + ".");
    }

    RunsBuilder added = RunsBuilder.beside(runs);
    new TableImport(roles, added).fill((row, run) -> matches.get(row).forEach(run::accept));
    notes.forEach(added::note);
    added.origin(input.origin("join", input.files().subList(0, 1), List.of()));
    return runs.plus(added.build());
  }

  private RawTable read() {
    if (input.isFolder()) {
      throw refusal("it is a folder. Name one CSV, TSV or JSON table.");
    }
    try {
      return TableFile.read(input.files().get(0), notes::add);
    } catch (DamagedFile e) {
      throw TraceException.input("Cannot join " + e.note().place() + ".", e);
    }
  }

  private Map<TextColumn, LevelColumn> keys(RawTable side) {
    Map<TextColumn, LevelColumn> shared = new LinkedHashMap<>();
    for (RunColumn column : runs.columns()) {
      if (column instanceof LevelColumn levels && column.field().role() != Role.STATUS) {
        side.find(column.name()).ifPresent(own -> shared.putIfAbsent(own, levels));
      }
    }
    if (shared.isEmpty()) {
      List<String> ours =
          runs.columns().stream()
              .filter(c -> c.field().role() == Role.LABEL)
              .map(RunColumn::name)
              .toList();
      throw refusal(
          "it shares no column with the runs. Give it a key, such as a parameter"
              + (ours.isEmpty() ? "." : " or one of " + Words.list(ours, 6) + "."));
    }
    Set<String> narrowing = Set.of(SPARK_KEY, "attempt");
    boolean spark =
        shared.keySet().stream().anyMatch(c -> ColumnName.of(c.name()).joined().equals(SPARK_KEY));
    Predicate<TextColumn> id =
        column -> {
          ColumnName name = ColumnName.of(column.name());
          return spark ? name.isAny(narrowing) : isId(name, requireNonNull(shared.get(column)));
        };
    if (shared.keySet().stream().anyMatch(id)) {
      shared.keySet().removeIf(id.negate());
    }
    return shared;
  }

  private boolean isId(ColumnName name, LevelColumn column) {
    return column.field().role() == Role.LABEL
        && column.levels().size() == runs.size()
        && (name.endsWithAny(Set.of("id", "number", "name")) || Vocabulary.isRunNumber(name));
  }

  /** The runs that each row of the side table is about. */
  private List<List<Integer>> match(RawTable side, Map<TextColumn, LevelColumn> keys) {
    Map<List<String>, Integer> rows = new HashMap<>();
    List<List<Integer>> matches = new ArrayList<>();
    for (int row = 0; row < side.size(); row++) {
      int at = row;
      matches.add(new ArrayList<>());
      Integer earlier = rows.putIfAbsent(key(keys, (own, column) -> own.text(at)), row);
      if (earlier != null
          && side.columns().stream().anyMatch(c -> !c.text(at).equals(c.text(earlier)))) {
        throw TraceException.input(
            "Cannot join %s: an earlier row has the same %s and other values. Keep one row for each."
                .formatted(side.places().get(row), names(keys)));
      }
    }
    int unmatched = 0;
    for (int run = 0; run < runs.size(); run++) {
      int at = run;
      Integer row = rows.get(key(keys, (own, column) -> column.text(at)));
      if (row == null) {
        unmatched++;
      } else {
        matches.get(row).add(run);
      }
    }
    if (unmatched == runs.size()) {
      throw refusal(
          "no row has the " + names(keys) + " of any run. Compare it with the output of runs.");
    }
    if (unmatched > 0) {
      notes.add(
          NoteCode.JOIN_INCOMPLETE
              .note("Runs have no row in the joined table, so its columns are unset for them.")
              .at(input.name() + ", by " + names(keys) + ": " + Words.count(unmatched, "run")));
    }
    long unused = rows.values().stream().filter(row -> matches.get(row).isEmpty()).count();
    notes.add(
        NoteCode.TABLE_JOINED
            .note("A table was joined to the runs.")
            .at(
                input.name()
                    + ", by "
                    + names(keys)
                    + (unused == 0 ? "" : ": no run for " + Words.count(unused, "row"))));
    return matches;
  }

  private static List<String> key(
      Map<TextColumn, LevelColumn> keys, BiFunction<TextColumn, LevelColumn, String> cell) {
    List<String> key = new ArrayList<>();
    keys.forEach(
        (own, column) -> key.add(Level.setting(column.name(), cell.apply(own, column)).key()));
    return key;
  }

  private static String names(Map<TextColumn, LevelColumn> keys) {
    return Words.list(keys.values().stream().map(RunColumn::name).toList(), 6);
  }

  private TraceException refusal(String why) {
    return TraceException.input("Cannot join " + input.name() + ": " + why);
  }
}
