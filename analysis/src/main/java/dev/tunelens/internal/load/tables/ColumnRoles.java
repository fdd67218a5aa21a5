package dev.tunelens.internal.load.tables;

import static java.util.Objects.requireNonNull;

import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.io.NumberStyle;
import dev.tunelens.internal.load.rawtable.RawTable;
import dev.tunelens.internal.load.rawtable.TextColumn;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.Better;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.MetricNames;
import dev.tunelens.internal.model.runs.ParameterNames;
import dev.tunelens.internal.model.runs.Role;
import dev.tunelens.internal.model.runs.RunDetails;
import dev.tunelens.internal.model.runs.Status;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The roles that a format has given to a table's columns, and how its runs ended. */
final class ColumnRoles {
  final RawTable table;
  private final Map<TextColumn, Field> fields = new HashMap<>();
  private final Map<TextColumn, ValueProfile> profiles = new HashMap<>();
  private final Set<TextColumn> dropped = new HashSet<>();
  private final Consumer<NoteEntry> notes;
  private IntFunction<String> statuses = row -> "";
  private @Nullable TextColumn statusColumn;
  private @Nullable RowSample sample;

  /** For a column whose role is a close call, the other role. */
  private final Map<TextColumn, Role> doubts = new HashMap<>();

  /** Amends the details that {@link RowDetails} finds for a row, where the format knows better. */
  BiFunction<Integer, RunDetails, RunDetails> details = (row, found) -> found;

  /** Whether {@link #details} knows everything, so that nothing need be looked for. */
  boolean detailed;

  /** Whether the format tells 4 from 4.0 even in a column that has blanks. */
  boolean typed;

  ColumnRoles(RawTable table, Consumer<NoteEntry> notes) {
    this.table = table;
    this.notes = notes;
  }

  void note(NoteEntry note) {
    notes.accept(note);
  }

  ValueProfile profile(TextColumn column) {
    return profiles.computeIfAbsent(column, ValueProfile::new);
  }

  RowSample sample() {
    if (sample == null) {
      sample = new RowSample(table);
    }
    return sample;
  }

  void doubt(TextColumn column, Role other) {
    doubts.put(column, other);
  }

  void settle(TextColumn column) {
    doubts.remove(column);
  }

  /** The role that the column could as well have. */
  Optional<Role> otherRole(TextColumn column) {
    return Optional.ofNullable(doubts.get(column)).filter(role -> role != field(column).role());
  }

  /** The same roles, for a table with the same columns and other rows. */
  ColumnRoles movedTo(RawTable other) {
    ColumnRoles moved = new ColumnRoles(other, notes);
    for (int at = 0; at < other.columns().size(); at++) {
      TextColumn from = table.columns().get(at);
      TextColumn to = other.columns().get(at);
      if (fields.containsKey(from)) {
        moved.put(to, field(from));
        otherRole(from).ifPresent(role -> moved.doubt(to, role));
      }
    }
    new RoleInference(moved).status();
    return moved;
  }

  void put(TextColumn column, Field field) {
    fields.put(column, field);
  }

  void parameter(TextColumn column, String name) {
    put(column, Field.parameter(name, ParameterNames.layer(name)));
  }

  /** A metric if the column holds numbers, and otherwise a label. */
  void metric(TextColumn column, String name) {
    ValueProfile profile = profile(column);
    Field field = MetricNames.field(name);
    if (profile.numeric || profile.values.isEmpty()) {
      put(column, profile.unit != Unit.NONE ? Field.metric(name, profile.unit, Better.LOW) : field);
    } else {
      label(column, name);
    }
  }

  void label(TextColumn column, String name) {
    put(column, Field.of(name, Role.LABEL));
  }

  void context(TextColumn column) {
    put(column, Field.of(column.name(), Role.CONTEXT));
  }

  /** Makes labels of those of the named columns that are present and have no role yet. */
  void labels(String... names) {
    for (String name : names) {
      table.find(name).filter(this::isOpen).ifPresent(column -> label(column, column.name()));
    }
  }

  /** Gives a role to each open column whose name matches, under the name in the pattern's group. */
  void each(Pattern name, BiConsumer<TextColumn, String> role) {
    for (TextColumn column : open()) {
      Matcher parts = name.matcher(column.name());
      if (parts.matches()) {
        role.accept(column, parts.group(1));
      }
    }
  }

  /** Leaves out a column that only restates others. */
  void drop(TextColumn column) {
    fields.remove(column);
    dropped.add(column);
  }

  /** Takes each run's status from a column. */
  void status(TextColumn column, UnaryOperator<String> reading) {
    Map<String, String> known = new HashMap<>();
    statusColumn = column;
    drop(column);
    statuses =
        row ->
            known.computeIfAbsent(
                column.text(row),
                cell -> NumberStyle.isMissing(cell) ? "" : readStatus(cell, reading, row));
  }

  private String readStatus(String cell, UnaryOperator<String> reading, int row) {
    String status = reading.apply(cell);
    if (!status.isEmpty()) {
      return status;
    }
    note(
        NoteCode.STATUS_UNKNOWN
            .note(
                "A status is not known, so its runs count as unfinished. To count every run as finished, use --ignore status.")
            .at(table.places().get(row) + ": " + Words.quote(cell)));
    return Status.UNFINISHED;
  }

  /** Tells pruned runs from running ones, in a table that we wrote. */
  void refineStatus(TextColumn reported) {
    IntFunction<String> stated = statuses;
    statuses =
        row ->
            stated.apply(row).equals(Status.UNFINISHED)
                ? StatusWords.ofUnfinished(reported.text(row))
                : stated.apply(row);
  }

  /** Counts these rows as failed, whatever their column says. */
  void fail(IntPredicate failed) {
    IntFunction<String> stated = statuses;
    statuses = row -> failed.test(row) ? Status.FAILED : stated.apply(row);
  }

  /** The row's status; empty if the table does not say. */
  String status(int row) {
    return statuses.apply(row);
  }

  Optional<TextColumn> statusColumn() {
    return Optional.ofNullable(statusColumn);
  }

  boolean isOpen(TextColumn column) {
    return !fields.containsKey(column) && !dropped.contains(column);
  }

  /** The columns that have no role yet. */
  List<TextColumn> open() {
    return table.columns().stream().filter(this::isOpen).toList();
  }

  /** The columns that have a role, in the table's order. */
  List<TextColumn> assigned() {
    return table.columns().stream().filter(fields::containsKey).toList();
  }

  List<TextColumn> with(Role role) {
    return assigned().stream().filter(column -> field(column).role() == role).toList();
  }

  Field field(TextColumn column) {
    return requireNonNull(fields.get(column));
  }

  void change(TextColumn column, UnaryOperator<Field> change) {
    put(column, change.apply(field(column)));
  }
}
