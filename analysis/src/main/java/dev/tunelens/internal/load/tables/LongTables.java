package dev.tunelens.internal.load.tables;

import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.load.rawtable.RawTable;
import dev.tunelens.internal.load.rawtable.TextColumn;
import dev.tunelens.internal.model.runs.ColumnName;
import dev.tunelens.internal.model.runs.MetricNames;
import dev.tunelens.internal.model.runs.WordList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Spreads a column of names and the column of values after it into a column for each name. */
final class LongTables {
  private static final int MOST_NAMES = 50;
  private static final WordList NAME = new WordList("long.name");
  private static final WordList VALUE = new WordList("long.value");

  private LongTables() {}

  static RawTable widen(RawTable table, Consumer<NoteEntry> notes) {
    List<TextColumn> columns = table.columns();
    for (int at = 0; at + 1 < columns.size(); at++) {
      TextColumn names = columns.get(at);
      if (names.count() < Math.max(4, table.size())
          || !Character.isLetter(names.cell(0).charAt(0))) {
        continue;
      }
      ValueProfile name = new ValueProfile(names);
      if (name.distinct < 2
          || name.distinct > Math.min(MOST_NAMES, table.size() / 2)
          || names.cells().distinct().limit(MOST_NAMES + 1).count() > MOST_NAMES
          || mostly(name, text -> table.count(text) > 0)) {
        continue;
      }
      ValueProfile value = new ValueProfile(columns.get(at + 1));
      boolean measured =
          columns.stream()
              .filter(column -> column != value.column)
              .map(ValueProfile::new)
              .anyMatch(other -> other.numeric && (other.isFree() || Vocabulary.isMeasured(other)));
      boolean metrics = !measured && value.numeric && namesMetrics(name);
      if (metrics || (measured && namesSettings(name, value))) {
        notes.accept(
            NoteCode.COLUMNS_SPREAD
                .note("Names and values are read as a column for each name.")
                .at(names.name() + " and " + value.column.name()));
        return spread(table, at, metrics);
      }
    }
    return table;
  }

  /** Whether its values say which metric each row holds. A loss function's name does not. */
  static boolean namesMetrics(ValueProfile column) {
    return mayNameMetrics(column.name) && mostly(column, MetricNames::namesResult);
  }

  static boolean mayNameMetrics(ColumnName header) {
    return !Vocabulary.isSetting(header)
        && !header.hasAny(Set.of("loss", "objective", "scoring", "monitor", "eval"));
  }

  private static boolean namesSettings(ValueProfile name, ValueProfile value) {
    boolean plain = VALUE.isWhole(value.name);
    boolean settings = mostly(name, text -> Vocabulary.isSetting(ColumnName.of(text)));
    long pairs =
        IntStream.range(0, name.column.count())
            .mapToObj(row -> List.of(name.column.text(row), value.column.text(row)))
            .distinct()
            .limit(1_000)
            .count();
    // Each setting has a few values of its own.
    boolean nested =
        pairs >= 2L * name.distinct && pairs <= 1.25 * value.distinct && value.hasFewDigits();
    return (plain || !(Vocabulary.isMeasured(value) || Vocabulary.isChosen(value)))
        && (settings || NAME.isWhole(name.name))
        && Stream.of(plain, settings, nested, NAME.isWhole(name.name)).filter(hint -> hint).count()
            >= 2;
  }

  private static boolean mostly(ValueProfile column, Predicate<String> test) {
    Set<String> levels = new HashSet<>(column.values);
    return 2 * levels.stream().filter(test).count() > levels.size();
  }

  /** Rows of metrics that agree in all else are one run; a name that comes again starts another. */
  private static RawTable spread(RawTable table, int at, boolean metrics) {
    List<TextColumn> others = new ArrayList<>(table.columns());
    TextColumn names = others.remove(at);
    TextColumn values = others.remove(at);
    Map<List<String>, Integer> seen = new HashMap<>();
    Map<List<Object>, Map<String, String>> runs = new LinkedHashMap<>();
    Set<Integer> firstRows = new HashSet<>();
    for (int row : IntStream.range(0, table.size()).toArray()) {
      List<String> key = others.stream().map(column -> column.text(row)).toList();
      String file = table.places().get(row).file();
      List<String> named = Stream.concat(key.stream(), Stream.of(file, names.text(row))).toList();
      List<Object> run =
          metrics ? List.of(file, key, seen.merge(named, 1, Integer::sum)) : List.of(row);
      if (!runs.containsKey(run)) {
        firstRows.add(row);
      }
      runs.computeIfAbsent(run, k -> new HashMap<>()).put(names.text(row), values.text(row));
    }
    RawTable kept = new RawTable(others, table.places()).keep(firstRows::contains);
    List<TextColumn> columns = new ArrayList<>(kept.columns());
    for (String name : names.cells().distinct().toList()) {
      TextColumn column = new TextColumn((metrics ? "metrics." : "params.") + name);
      int row = 0;
      for (Map<String, String> run : runs.values()) {
        column.add(row++, run.getOrDefault(name, ""));
      }
      columns.add(at + columns.size() - others.size(), column);
    }
    return new RawTable(columns, kept.places());
  }
}
