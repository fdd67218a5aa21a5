package dev.tunelens.internal.load.tables;

import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.load.rawtable.RawTable;
import dev.tunelens.internal.load.rawtable.RecordTable;
import dev.tunelens.internal.load.rawtable.TextColumn;
import dev.tunelens.internal.model.runs.ColumnName;
import dev.tunelens.internal.model.runs.Curve;
import dev.tunelens.internal.model.runs.MetricNames;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Turns a table that has a column for each run, and a row for each metric or setting. */
final class TransposedTables {
  private static final Pattern PAIR =
      Pattern.compile("\\s*(\\p{L}[^:=]*?)\\s*[:=]\\s*(\\S.*?)\\s*");
  private static final int MOST_NAMES = 200;

  private TransposedTables() {}

  /** The table with a row for each run; the same one if it has that already. */
  static RawTable turn(RawTable table, Consumer<NoteEntry> notes) {
    if (!isTransposed(table)) {
      return table;
    }
    TextColumn names = table.columns().get(0);
    List<TextColumn> runs = table.columns().subList(1, table.columns().size());
    boolean paired = runs.stream().noneMatch(run -> settings(run.name()).isEmpty());
    RecordTable turned = new RecordTable();
    for (TextColumn run : runs) {
      Map<String, String> cells =
          new LinkedHashMap<>(paired ? settings(run.name()) : Map.of("configuration", run.name()));
      List<Curve> curves = new ArrayList<>();
      for (int row = 0; row < table.size(); row++) {
        String name = names.text(row);
        List<String> steps = isMetric(name) ? steps(run.text(row)) : List.of();
        cells.put(name, steps.isEmpty() ? run.text(row) : steps.get(steps.size() - 1));
        if (!steps.isEmpty()) {
          Curve.Builder curve = Curve.named(name);
          for (int step = 0; step < steps.size(); step++) {
            curve.add(step + 1, MetricCell.number(steps.get(step)));
          }
          curves.add(curve.build());
        }
      }
      turned.add(cells, new RawTable.Place(table.file(), 0, curves));
    }
    notes.accept(
        NoteCode.TABLE_TRANSPOSED
            .note(
                "The first column names metrics, so each other column is read as a run. A list of values is a curve, judged by its last.")
            .at(table.file()));
    return turned.build();
  }

  /** Whether the first column reads as a header, and the header does not. */
  private static boolean isTransposed(RawTable table) {
    List<TextColumn> columns = table.columns();
    if (columns.size() < 3 || table.size() < 2 || table.size() > MOST_NAMES) {
      return false;
    }
    ValueProfile first = new ValueProfile(columns.get(0));
    // Losses and scorers are also tried as settings.
    if (first.distinct < table.size() || !LongTables.mayNameMetrics(first.name)) {
      return false;
    }
    long metrics = first.values.stream().filter(TransposedTables::isMetric).count();
    long settings =
        first.values.stream()
            .filter(name -> !isMetric(name) && Vocabulary.isSetting(ColumnName.of(name)))
            .count();
    return metrics > 0
        && 2 * (metrics + settings) > table.size()
        && columns.stream().skip(1).noneMatch(TransposedTables::namesResult);
  }

  private static boolean isMetric(String name) {
    return MetricNames.namesResult(name);
  }

  /** Whether a header says what was measured, or which statistic of it. */
  private static boolean namesResult(TextColumn column) {
    ValueProfile profile = new ValueProfile(column);
    return settings(column.name()).isEmpty()
        && (Vocabulary.isMeasured(profile)
            || MetricNames.isSpread(profile.name)
            || Vocabulary.evidence(profile) > 0);
  }

  /** The settings in "lr: 0.1, depth=3"; none unless that is all it holds. */
  private static Map<String, String> settings(String header) {
    Map<String, String> settings = new LinkedHashMap<>();
    for (String part : header.split("[,;]", -1)) {
      Matcher pair = PAIR.matcher(part);
      if (!pair.matches()) {
        return Map.of();
      }
      settings.put("params." + pair.group(1), pair.group(2));
    }
    return settings;
  }

  /** The numbers in "[0.9, 0.5]"; none if the cell is anything else. */
  private static List<String> steps(String cell) {
    if (!cell.startsWith("[") || !cell.endsWith("]")) {
      return List.of();
    }
    List<String> steps =
        Stream.of(cell.substring(1, cell.length() - 1).split(",", -1)).map(String::strip).toList();
    return steps.stream().allMatch(step -> MetricCell.of(step) != null) ? steps : List.of();
  }
}
