package dev.tunelens.internal.model;

import dev.tunelens.internal.base.Notice;
import dev.tunelens.internal.stats.Sketch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.DoubleStream;

/** Collects runs from loaders. Columns appear as they are first set; empty ones are dropped. */
public final class RunsBuilder {
  /** Columns of result tables, which a user's column would otherwise collide with. */
  private static final Set<String> RESERVED =
      Set.of(
          "repeat",
          "status",
          "baseline",
          "metric",
          "unit",
          "parameter",
          "rank",
          "basis",
          "tied",
          "verdict");

  private final Map<String, Cells> columns = new LinkedHashMap<>();
  private final Map<Field, Field> usersFields = new HashMap<>();
  private final List<Notice> notices = new ArrayList<>();
  private final List<Origin> origins = new ArrayList<>();
  private int size;

  /** Fixes the order of columns ahead of their values. */
  public void declare(List<Field> fields) {
    fields.forEach(this::cells);
  }

  /**
   * The field to use for a column that the user named. It is renamed, with a note, if the name is
   * one of ours, has another role already, or differs from another only by case.
   */
  public Field admit(Field wanted) {
    Field known = usersFields.get(wanted);
    if (known != null) {
      return known;
    }
    Field field = wanted;
    for (int n = 2; clashes(field); n++) {
      field = wanted.named(wanted.name() + "_" + n);
    }
    if (!field.equals(wanted)) {
      note(
          Notice.info("column-renamed", "A column was renamed because its name is taken.")
              .at(wanted.name() + " is now " + field.name()));
    }
    usersFields.put(wanted, field);
    return cells(field).field;
  }

  private boolean clashes(Field field) {
    String name = field.name().toLowerCase(Locale.ROOT);
    Cells other = columns.get(name);
    return RESERVED.contains(name)
        || (other != null
            && (other.field.role() != field.role() || !other.field.name().equals(field.name())));
  }

  /** Starts a run, and returns its row. */
  public int add(String status) {
    int row = size++;
    set(row, Field.STATUS, status);
    return row;
  }

  /** Sets a column that is not a metric. Empty text leaves it unset. */
  public void set(int row, Field field, String text) {
    if (!text.isEmpty()) {
      Cells cells = cells(field);
      cells.put(row, cells.code(text));
    }
  }

  /** Sets a metric. NaN leaves it missing. */
  public void set(int row, Field metric, double value) {
    if (!Double.isNaN(value)) {
      cells(metric).put(row, value);
    }
  }

  /** Records that a metric's value is known only to within this step. */
  public void setResolution(int row, Field metric, double step) {
    if (Double.isFinite(step)) {
      cells(metric).resolutions.put(row, step);
    }
  }

  /** Keeps the distribution of the samples that a metric's value sums up. */
  public void setSketch(int row, Field metric, Sketch sketch) {
    cells(metric).sketches.put(row, sketch);
  }

  public void note(Notice notice) {
    notices.add(notice);
  }

  public void origin(Origin origin) {
    origins.add(origin);
  }

  public int size() {
    return size;
  }

  public Runs build() {
    List<Column> built =
        columns.values().stream().filter(c -> c.values.length > 0).map(c -> c.build(size)).toList();
    return new Runs(size, built, notices, origins);
  }

  private Cells cells(Field field) {
    return columns.computeIfAbsent(field.name().toLowerCase(Locale.ROOT), name -> new Cells(field));
  }

  /** A growing column. Levels are held as their codes. */
  private static final class Cells {
    final Field field;
    final List<Level> levels = new ArrayList<>();
    final Map<String, Integer> byText = new HashMap<>();
    final Map<String, Integer> byKey = new HashMap<>();
    final Map<Integer, Double> resolutions = new HashMap<>();
    final Map<Integer, Sketch> sketches = new HashMap<>();
    double[] values = {};

    Cells(Field field) {
      this.field = field;
    }

    int code(String text) {
      return byText.computeIfAbsent(text, this::intern);
    }

    private int intern(String text) {
      Level level =
          field.role() == Role.PARAMETER ? Level.setting(field.name(), text) : Level.literal(text);
      int code = byKey.computeIfAbsent(level.key(), key -> levels.size());
      if (code == levels.size()) {
        levels.add(level);
      }
      return code;
    }

    void put(int row, double value) {
      if (row >= values.length) {
        values = resized(row + 1 + row / 2);
      }
      values[row] = value;
    }

    private double[] resized(int length) {
      double[] copy = Arrays.copyOf(values, length);
      Arrays.fill(copy, Math.min(values.length, length), length, Double.NaN);
      return copy;
    }

    Column build(int size) {
      double[] all = resized(size);
      if (field.role() == Role.METRIC) {
        return new MetricColumn(field, all, resolutions, sketches);
      }
      int[] codes =
          DoubleStream.of(all)
              .mapToInt(v -> Double.isNaN(v) ? LevelColumn.UNSET : (int) v)
              .toArray();
      return new LevelColumn(field, levels, codes);
    }
  }
}
