package dev.tunelens.internal.model.runs;

import dev.tunelens.internal.base.Memo;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.stats.Vectors;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Runs that may be compared with each other: by default, those of one context. */
public final class Group {
  private final Runs runs;
  private final int[] rows;
  private final Map<String, String> key;
  private final String label;
  private final Supplier<List<LevelColumn>> varied = Memo.once(() -> varied(rows()));
  private final Supplier<List<Configuration>> finished =
      Memo.once(() -> Configuration.of(Vectors.filter(rows(), runs()::isFinished), varied()));

  private Group(Runs runs, int[] rows, Map<String, String> key, String label) {
    this.runs = runs;
    this.rows = rows;
    this.key = key;
    this.label = label;
  }

  /** One group for each combination of the columns' values. */
  public static List<Group> by(Runs runs, List<LevelColumn> columns) {
    List<LevelColumn> distinguishing = distinguishing(runs, columns);
    List<Group> groups = new ArrayList<>();
    for (int[] rows : Partition.of(runs.allRows(), columns)) {
      Map<String, String> key = new LinkedHashMap<>();
      columns.forEach(column -> key.put(column.name(), column.text(rows[0])));
      String label =
          distinguishing.stream()
              .map(column -> format(column, rows[0]))
              .collect(Collectors.joining(" · "));
      groups.add(
          new Group(
              runs, rows, Collections.unmodifiableMap(key), label.isEmpty() ? "all runs" : label));
    }
    return groups;
  }

  /** The columns worth naming a group by. A workload's name stands for those that it implies. */
  private static List<LevelColumn> distinguishing(Runs runs, List<LevelColumn> columns) {
    int[] all = runs.allRows();
    List<LevelColumn> workload = columns.stream().filter(c -> c.name().equals("workload")).toList();
    List<int[]> workloads = Partition.of(all, workload);
    List<LevelColumn> distinguishing =
        columns.stream()
            .filter(
                c ->
                    workload.contains(c)
                        || c.field().equals(Field.SWEEP)
                        || workloads.stream().anyMatch(c::varies))
            .toList();
    return distinguishing.isEmpty() ? columns : distinguishing;
  }

  private static String format(LevelColumn column, int row) {
    Level level = column.level(row);
    if (level == null) {
      return column.name() + " unset";
    }
    if (column.field().equals(Field.SWEEP)) {
      return level.text() + " sweep";
    }
    boolean clearWithoutName = Double.isNaN(level.number()) && !level.isBoolean();
    return clearWithoutName ? level.text() : column.name() + "=" + level.text();
  }

  /** A group's key less its sweep: what the sweeps of one workload share. */
  public static Map<String, String> workload(Map<String, String> key) {
    Map<String, String> shared = new LinkedHashMap<>(key);
    shared.remove(Field.SWEEP.name());
    return shared;
  }

  /** The name of a group's workload: its label without the sweep. */
  public static String workloadLabel(Map<String, String> key, String label) {
    String sweep = key.get(Field.SWEEP.name()) + " sweep";
    String rest = label.replace(" · " + sweep, "").replace(sweep + " · ", "");
    return rest.equals(sweep) ? "all runs" : rest;
  }

  /** The same group under another label. */
  public Group named(String other) {
    return new Group(runs, rows, key, other);
  }

  /** The same group with only some of its rows. */
  public Group only(int[] some) {
    return new Group(runs, some, key, label);
  }

  /** The same group in other runs, which have none of it. */
  public Group emptyIn(Runs others) {
    return new Group(others, new int[0], key, label);
  }

  public Runs runs() {
    return runs;
  }

  /** The group's rows in {@link #runs}. Do not change them. */
  public int[] rows() {
    return rows;
  }

  /** The grouping columns and their values; empty text for unset. */
  public Map<String, String> key() {
    return key;
  }

  /** A short name that tells this group from the others. */
  public String label() {
    return label;
  }

  /** The finished runs that have a finite value of the metric. */
  public int[] measured(MetricColumn metric) {
    return Vectors.filter(rows, row -> runs.isFinished(row) && Double.isFinite(metric.value(row)));
  }

  /** The configurations of its finished runs. */
  public List<Configuration> finished() {
    return finished.get();
  }

  /** The parameters that differ among its runs. */
  public List<LevelColumn> varied() {
    return varied.get();
  }

  /** The parameters that differ among the rows. */
  public List<LevelColumn> varied(int[] among) {
    return runs.levels(Role.PARAMETER).stream().filter(column -> column.varies(among)).toList();
  }

  /** A note that is about this group, with any particulars after its name. */
  public NoteEntry own(NoteEntry note) {
    return note.about(key).at(note.place().isEmpty() ? label : label + ": " + note.place());
  }
}
