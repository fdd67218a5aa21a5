package dev.tunelens.internal.load.samples;

import dev.tunelens.TraceException;
import dev.tunelens.internal.base.FoldedNote;
import dev.tunelens.internal.base.NearMatches;
import dev.tunelens.internal.io.DamagedFile;
import dev.tunelens.internal.io.NumberStyle;
import dev.tunelens.internal.load.dml.SweepSamples;
import dev.tunelens.internal.load.events.TaskRows;
import dev.tunelens.internal.load.rawtable.TextColumn;
import dev.tunelens.internal.model.runs.Applications;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.LevelColumn;
import dev.tunelens.internal.model.runs.NameClashes;
import dev.tunelens.internal.model.runs.Role;
import dev.tunelens.internal.model.runs.Runs;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import tech.tablesaw.api.DoubleColumn;
import tech.tablesaw.api.IntColumn;
import tech.tablesaw.api.StringColumn;
import tech.tablesaw.api.Table;
import tech.tablesaw.columns.Column;

/** Reads the samples or the tasks of some runs from their files, into one Tablesaw table. */
public final class SampleRows {
  private static final List<String> KINDS = List.of("cpu", "memory", "network", "tasks");

  private final Map<String, TextColumn> columns = new LinkedHashMap<>();

  /** The run of each row. */
  private final IntColumn owners = IntColumn.create("row");

  private SampleRows() {}

  public static Table of(Runs runs, String kind) {
    if (!KINDS.contains(kind)) {
      throw NearMatches.unknown("kind of sample", kind, KINDS);
    }
    Set<Integer> applications = Applications.byRow(runs).keySet();
    Map<String, Map<String, Integer>> sweeps = new LinkedHashMap<>();
    SampleRows rows = new SampleRows();
    try {
      for (int row = 0; row < runs.size(); row++) {
        int run = row;
        if (applications.contains(row) && kind.equals("tasks")) {
          TaskRows.read(runs.details(row).file(), cells -> rows.add(run, cells));
        } else if (runs.findLevels(Field.SWEEP.name()).isPresent()
            && runs.details(row).line() == 0
            && !applications.contains(row)) {
          sweeps
              .computeIfAbsent(runs.details(row).file(), folder -> new LinkedHashMap<>())
              .put(runs.id(row), row);
        }
      }
      sweeps.remove("");
      for (Map.Entry<String, Map<String, Integer>> sweep : sweeps.entrySet()) {
        SweepSamples.read(sweep.getKey(), kind, sweep.getValue(), rows::add);
      }
    } catch (DamagedFile e) {
      throw TraceException.input(FoldedNote.reason(List.of(e.note())).strip(), e);
    }
    if (rows.owners.isEmpty()) {
      throw TraceException.input(
          "These runs have no samples of "
              + kind
              + ". Sweep folders have cpu, memory, network and tasks, and Spark's event logs have tasks.");
    }
    return rows.table(runs, kind);
  }

  private void add(int run, Map<String, String> cells) {
    cells.forEach(
        (name, cell) -> columns.computeIfAbsent(name, TextColumn::new).add(owners.size(), cell));
    owners.append(run);
  }

  /**
   * The runs' context and ids come first, in place of any column of the files that repeats them.
   */
  private Table table(Runs runs, String kind) {
    Table table = Table.create(kind);
    for (LevelColumn context : runs.levels(Role.CONTEXT)) {
      table.addColumns(texts(context.name(), at -> context.text(owners.getInt(at))));
      columns.remove(context.name());
    }
    List<Column<?>> rest =
        new ArrayList<>(List.of(texts("run", at -> runs.id(owners.getInt(at))), owners));
    columns.values().forEach(column -> rest.add(typed(column)));
    for (Column<?> column : rest) {
      table.addColumns(column.setName(NameClashes.free(column.name(), table::containsColumn)));
    }
    return table;
  }

  private StringColumn texts(String name, IntFunction<String> text) {
    return StringColumn.create(name, IntStream.range(0, owners.size()).mapToObj(text));
  }

  /** Numbers are all doubles, so that a column's type does not depend on the runs selected. */
  private Column<?> typed(TextColumn column) {
    double[] numbers = new double[owners.size()];
    Arrays.fill(numbers, Double.NaN);
    try {
      for (int i = 0; i < column.count(); i++) {
        numbers[column.row(i)] = NumberStyle.UNSURE.parse(column.cell(i));
      }
      return DoubleColumn.create(column.name(), numbers);
    } catch (NumberFormatException e) {
      return texts(column.name(), column::text);
    }
  }
}
