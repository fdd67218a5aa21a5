package dev.tunelens.internal.load.tables;

import dev.tunelens.TraceException;
import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.base.Secrets;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.io.Limits;
import dev.tunelens.internal.io.NumberStyle;
import dev.tunelens.internal.load.rawtable.TextColumn;
import dev.tunelens.internal.model.runs.Better;
import dev.tunelens.internal.model.runs.ColumnName;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.NameClashes;
import dev.tunelens.internal.model.runs.Quoted;
import dev.tunelens.internal.model.runs.Role;
import dev.tunelens.internal.model.runs.RunDetails;
import dev.tunelens.internal.model.runs.RunsBuilder;
import dev.tunelens.internal.model.runs.Status;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Puts a table's cells into the runs, under the roles that they were given. */
final class TableImport {

  private static final Set<Field> OURS = Set.of(Field.REPEAT, Field.BASELINE);
  private static final Set<String> FLAGS = Set.of("true", "false", "0", "1");

  private static final NoteEntry UNREADABLE =
      NoteCode.VALUES_UNREADABLE.note(
          "Values of a metric are not numbers, and count as missing. Fix them to have them counted.");
  private static final NoteEntry UNITLESS =
      NoteCode.UNITS_MIXED.note(
          "Values seem to be in another unit than the rest of their column, and count as missing. Add % or the unit.");

  private static final NoteEntry PLACEHOLDER =
      NoteCode.VALUES_UNREADABLE.note(
          "A cost or an error that is otherwise never negative is -1, and counts as missing.");

  private final ColumnRoles roles;
  private final RunsBuilder runs;

  TableImport(ColumnRoles roles, RunsBuilder runs) {
    this.roles = roles;
    this.runs = runs;
  }

  /** Adds a run for each row, and returns the first one's row. */
  int addRuns() {
    LostRequests.fail(roles);
    int first = runs.size();
    BitSet measured = new BitSet();
    BitSet failed = new BitSet();
    for (TextColumn column : roles.with(Role.METRIC)) {
      for (int i = 0; i < column.count(); i++) {
        String cell = column.cell(i);
        (StatusWords.isFailure(cell) ? failed : measured)
            .set(column.row(i), column.row(i) + (NumberStyle.isMissing(cell) ? 0 : 1));
      }
    }
    boolean unfinished = false;
    IntFunction<RunDetails> details =
        roles.detailed ? row -> RunDetails.NONE : new RowDetails(roles)::of;
    for (int row = 0; row < roles.table.size(); row++) {
      String status = roles.status(row);
      boolean lost = failed.get(row) || (!measured.get(row) && !measured.isEmpty());
      runs.add(
          !status.isEmpty() ? status : lost ? Status.FAILED : Status.FINISHED,
          roles.details.apply(row, details.apply(row)));
      unfinished |= Status.shown(status).equals(Status.UNFINISHED);
    }
    Limits.checkRuns(runs.size(), roles.table.file() + " with the files before it");
    fill((row, run) -> run.accept(first + row));
    if (unfinished) {
      // Pruned, killed and still running are all "unfinished". The tool's own word tells which.
      roles
          .statusColumn()
          .filter(c -> !c.name().equalsIgnoreCase("done"))
          .ifPresent(
              column ->
                  levels(
                      column,
                      runs.admit(Field.REPORTED_STATUS),
                      (row, run) -> run.accept(first + row)));
    }
    return first;
  }

  /** Tells the runs that a row of the table is about. */
  interface Targets {
    void each(int row, IntConsumer run);
  }

  /** Sets the cells of runs that exist. */
  void fill(Targets targets) {
    Set<String> taken = new HashSet<>();
    // If a parameter and a metric share a name, the parameter keeps it.
    List<TextColumn> columns =
        roles.assigned().stream().sorted(Comparator.comparing(c -> roles.field(c).role())).toList();
    List<Runnable> parameters = new ArrayList<>();
    for (TextColumn column : columns) {
      if (column.count() > 0) {
        Field field = admit(roles.field(column), taken);
        if (field.role() == Role.METRIC) {
          numbers(column, field, targets);
        } else if (field.role() == Role.PARAMETER) {
          TextColumn cells =
              roles.typed ? column : BlankCells.withIntegers(column, roles.table.size());
          parameters.add(() -> levels(cells, field, targets));
        } else {
          levels(column, field, targets);
        }
      }
    }
    // Their columns were added above, so each thread changes only its own.
    parameters.parallelStream().forEach(Runnable::run);
  }

  private Field admit(Field wanted, Set<String> taken) {
    Field field = wanted.named(NameClashes.rename(wanted.name(), taken::contains, runs::note));
    taken.add(field.name());
    return OURS.contains(field) && !runs.isTaken(field) ? field : runs.admit(field);
  }

  private void levels(TextColumn column, Field field, Targets targets) {
    boolean flags =
        field.equals(Field.BASELINE) || (field.role() == Role.PARAMETER && isFlags(column));
    boolean versions =
        field.role() == Role.PARAMETER && Vocabulary.isVersion(ColumnName.of(field.name()));
    for (int i = 0; i < column.count(); i++) {
      String cell = field.role() == Role.PARAMETER && !flags ? column.typed(i) : column.cell(i);
      cell = versions && cell.contains(".") && NumberStyle.isPlain(cell) ? Quoted.of(cell) : cell;
      // None is a setting like any other. The other words for "nothing" say that there is no
      // record.
      boolean none = cell.equalsIgnoreCase("none") && field.role() == Role.PARAMETER;
      if (none || !NumberStyle.isMissing(cell)) {
        String text =
            flags && !none
                ? String.valueOf(cell.equals("1") || cell.equalsIgnoreCase("true"))
                : cell;
        targets.each(column.row(i), run -> runs.set(run, field, text));
      }
    }
    runs.releaseLookups(field);
  }

  /** Whether a switch is written as true and false, in some rows perhaps as 1 and 0. */
  private static boolean isFlags(TextColumn column) {
    return IntStream.range(0, column.count())
            .allMatch(i -> FLAGS.contains(column.typed(i).toLowerCase(Locale.ROOT)))
        && column.cells().anyMatch(cell -> cell.length() > 1);
  }

  private void numbers(TextColumn column, Field field, Targets targets) {
    MixedUnits units = new MixedUnits(column, field);
    // Scripts write -1 for a time or a loss that they could not measure, and it would win.
    boolean marksMissing =
        field.guessed()
            && field.better() == Better.LOW
            && column
                .cells()
                .noneMatch(cell -> cell.startsWith("-") && MetricCell.number(cell) != -1);
    Map<NoteEntry, List<Integer>> doubts = new LinkedHashMap<>();
    for (int i = 0; i < column.count(); i++) {
      String cell = column.cell(i);
      MetricCell number = MetricCell.of(cell);
      NoteEntry doubt = null;
      if (number != null && units.lacksUnit(cell, number.value())) {
        doubt = UNITLESS;
      } else if (number != null && marksMissing && number.value() == -1) {
        doubt = PLACEHOLDER;
      } else if (number != null) {
        targets.each(
            column.row(i),
            run -> {
              runs.set(run, field, number.value());
              if (number.step() > 0) {
                runs.setResolution(run, field, number.step());
              }
            });
      } else if (NumberStyle.UNSURE.isAmbiguous(cell)) {
        throw TraceException.input(
            "Cannot read "
                + place(column, i)
                + " is ambiguous, as its comma may mark decimals or thousands. Write numbers with a decimal point and no grouping.");
      } else if (!StatusWords.isFailure(cell)) {
        doubt = UNREADABLE;
      }
      if (doubt != null) {
        doubts.computeIfAbsent(doubt, kind -> new ArrayList<>()).add(i);
      }
    }
    doubts.forEach(
        (doubt, cells) ->
            runs.note(
                doubt.at(
                    place(column, cells.get(0))
                        + (cells.size() > 1 ? ", and " + (cells.size() - 1) + " more" : ""))));
  }

  private String place(TextColumn column, int cell) {
    return roles.table.places().get(column.row(cell))
        + ": "
        + column.name()
        + " "
        + Words.quote(Secrets.hide(column.name(), column.cell(cell)));
  }
}
