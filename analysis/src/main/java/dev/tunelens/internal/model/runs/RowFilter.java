package dev.tunelens.internal.model.runs;

import dev.tunelens.TraceException;
import dev.tunelens.internal.base.NearMatches;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Narrows runs to those with given values in a column. */
public final class RowFilter {
  private RowFilter() {}

  /** The runs whose column holds any of the values, compared by meaning. */
  public static Runs where(Runs runs, String name, List<String> values) {
    if (!(runs.column(name) instanceof LevelColumn column)) {
      throw TraceException.usage(
          name
              + " is a metric, so select by a range of it, with < or >. To constrain its mean, use --require.");
    }
    Set<Integer> codes = new HashSet<>();
    for (String value : values) {
      int code = column.find(value).orElseThrow(() -> noMatch(column, value));
      if (IntStream.range(0, runs.size()).noneMatch(row -> column.code(row) == code)) {
        throw noMatch(column, value);
      }
      codes.add(code);
    }
    int[] rows =
        IntStream.range(0, runs.size()).filter(row -> codes.contains(column.code(row))).toArray();
    return keep(runs, column, rows);
  }

  /** These runs, less the notes about values of the column that none of them has. */
  public static Runs keep(Runs runs, RunColumn column, int[] rows) {
    Set<String> kept =
        column instanceof LevelColumn levels
            ? IntStream.of(rows).mapToObj(levels::text).collect(Collectors.toSet())
            : Set.of();
    return runs.select(
        rows,
        note ->
            !note.context().containsKey(column.name())
                || kept.contains(note.context().get(column.name())));
  }

  public static TraceException noMatch(LevelColumn column, String value) {
    List<String> present = column.levels().stream().map(Level::text).toList();
    return TraceException.input(
        "No run has " + column.name() + "=" + value + ". " + NearMatches.hint(value, present));
  }
}
