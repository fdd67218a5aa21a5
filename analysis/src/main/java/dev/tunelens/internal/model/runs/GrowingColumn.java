package dev.tunelens.internal.model.runs;

import dev.tunelens.internal.stats.Sketch;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import tech.tablesaw.api.DoubleColumn;

/** The Tablesaw column that a loader is filling: with measurements, or with the codes of levels. */
final class GrowingColumn {
  final Field field;
  final Map<Integer, Double> resolutions = new HashMap<>();
  final Map<Integer, Sketch> sketches = new HashMap<>();
  final Map<Integer, Better> objectives = new HashMap<>();
  private final List<Level> levels = new ArrayList<>();
  private Map<String, Integer> byText = new HashMap<>();
  private Map<String, Integer> byKey = new HashMap<>();
  private final DoubleColumn values;

  GrowingColumn(Field field) {
    this.field = field;
    this.values = DoubleColumn.create(field.name());
  }

  boolean isEmpty() {
    return values.isEmpty();
  }

  void put(int row, String text) {
    Integer code = byText.get(text);
    put(row, code != null ? code : byText.computeIfAbsent(text, this::intern));
  }

  private int intern(String text) {
    for (int code = byKey.size(); code < levels.size(); code++) {
      byKey.put(typedKey(levels.get(code)), code);
    }
    Level level =
        field.role() == Role.PARAMETER ? Level.setting(field.name(), text) : Level.literal(text);
    int code = byKey.computeIfAbsent(typedKey(level), key -> levels.size());
    if (code == levels.size()) {
      levels.add(level);
    }
    return code;
  }

  private static String typedKey(Level level) {
    return level.isWholeReal()
        ? level.written()
        : isString(level) ? '"' + level.key() : level.key();
  }

  private static boolean isString(Level level) {
    return Double.isNaN(level.number()) && level.written().startsWith("\"");
  }

  void put(int row, double value) {
    fill(row + 1);
    values.set(row, value);
  }

  private void fill(int size) {
    while (values.size() < size) {
      values.appendMissing();
    }
  }

  /** Frees the look-up tables, which outweigh the values of a continuous parameter. */
  void releaseLookups() {
    byText = new HashMap<>();
    byKey = new HashMap<>();
  }

  RunColumn build(int size) {
    fill(size);
    if (field.role() == Role.METRIC) {
      MetricColumn metric = new MetricColumn(field, values, resolutions, sketches, objectives);
      boolean agreed = objectives.size() == size && Set.copyOf(objectives.values()).size() == 1;
      return agreed
          ? metric.directed(objectives.values().iterator().next())
          : metric.among(IntStream.range(0, size).toArray());
    }
    List<Level> shown = new ArrayList<>(levels);
    if (levels.stream().anyMatch(GrowingColumn::isString)) {
      // The string "None" is shown in quotes where the column has None too.
      Set<String> others =
          levels.stream()
              .filter(level -> !isString(level))
              .map(Level::key)
              .collect(Collectors.toSet());
      shown.replaceAll(
          level ->
              isString(level) && others.contains(level.key())
                  ? Level.literal(level.written())
                  : level);
    }
    int[] pooled = poolWholeNumbers(shown);
    int[] codes =
        DoubleStream.of(values.asDoubleArray())
            .mapToInt(v -> Double.isNaN(v) ? LevelColumn.UNSET : pooled[(int) v])
            .toArray();
    return new LevelColumn(field, shown, codes);
  }

  /**
   * Gives 4.0 the code of 4. But 1 counts and 1.0 is a fraction, as in scikit-learn's max_features,
   * if the column has both and writes no larger number that way.
   */
  private int[] poolWholeNumbers(List<Level> all) {
    int[] codes = IntStream.range(0, all.size()).toArray();
    int[] reals = IntStream.of(codes).filter(code -> all.get(code).isWholeReal()).toArray();
    if (reals.length == 0) {
      return codes;
    }
    Map<String, Integer> byType = new HashMap<>();
    IntStream.of(codes).forEach(code -> byType.put(typedKey(all.get(code)), code));
    boolean onPurpose =
        field.layer() == Layer.HYPER
            && IntStream.of(reals).allMatch(code -> Math.abs(all.get(code).number()) <= 1);
    for (int code : reals) {
      Level real = all.get(code);
      Integer whole = byType.get(real.key());
      if (whole != null && onPurpose && real.number() == 1) {
        all.set(code, Level.literal(real.written()));
      } else if (whole != null) {
        codes[code] = whole;
      }
    }
    return codes;
  }
}
