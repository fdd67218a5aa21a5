package dev.tunelens.internal.model.saved;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.Applications;
import dev.tunelens.internal.model.runs.Better;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.Layer;
import dev.tunelens.internal.model.runs.Level;
import dev.tunelens.internal.model.runs.LevelColumn;
import dev.tunelens.internal.model.runs.MetricColumn;
import dev.tunelens.internal.model.runs.Role;
import dev.tunelens.internal.model.runs.Runs;
import dev.tunelens.internal.model.runs.RunsBuilder;
import dev.tunelens.internal.model.spark.Application;
import dev.tunelens.internal.stats.Sketch;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a saved study holds beyond the rows of its table. Every key here is stored in users' files:
 * add keys if need be, but never rename one or change its meaning.
 */
public final class StudyRecord {
  /** The latest version. It is raised only for a change that an earlier release would misread. */
  public static final int VERSION = 2;

  private StudyRecord() {}

  /** A column's attributes. Flags that are false are left out. */
  public static Map<String, Object> attributes(Field field) {
    Map<String, Object> attributes = new LinkedHashMap<>();
    attributes.put("role", field.role().label());
    Optional.ofNullable(field.layer()).ifPresent(layer -> attributes.put("layer", layer.label()));
    Optional.ofNullable(field.better().label())
        .ifPresent(better -> attributes.put("better", better));
    if (field.quality()) {
      attributes.put("quality", true);
    }
    if (field.headline()) {
      attributes.put("headline", true);
    }
    Optional.ofNullable(field.confounder())
        .ifPresent(metric -> attributes.put("confounder", metric));
    if (field.guessed()) {
      attributes.put("guessed", true);
    }
    return attributes;
  }

  /** The field that a column's entry describes. */
  public static Field field(JsonNode column) throws Malformed {
    String name = column.path("name").asText();
    Role role = named(Role.values(), Role::label, column.path("role"));
    if (name.isEmpty() || role == null) {
      throw new Malformed("a column lacks its name or a known role");
    }
    Layer layer = named(Layer.values(), Layer::label, column.path("layer"));
    return new Field(
        name,
        role,
        role == Role.PARAMETER ? Objects.requireNonNullElse(layer, Layer.HYPER) : null,
        Unit.named(column.path("unit").asText()),
        better(column.path("better")),
        column.path("quality").asBoolean(),
        column.path("headline").asBoolean(),
        column.path("confounder").textValue(),
        column.path("guessed").asBoolean());
  }

  private static Better better(JsonNode text) {
    return Objects.requireNonNullElse(
        named(Better.values(), b -> String.valueOf(b.label()), text), Better.UNKNOWN);
  }

  private static <T> @Nullable T named(T[] values, Function<T, String> label, JsonNode text) {
    return Stream.of(values)
        .filter(value -> label.apply(value).equals(text.asText()))
        .findFirst()
        .orElse(null);
  }

  /** The table's {@code saved} entry. Its cells are made as they are written. */
  public static Map<String, Object> of(Runs runs, List<MetricColumn> metrics) {
    Map<String, Object> saved = new LinkedHashMap<>();
    saved.put("version", VERSION);
    saved.put("notes", runs.notes().stream().map(StudyRecord::note).toList());
    Iterable<Map<String, Object>> cells =
        () -> metrics.stream().flatMap(metric -> cells(metric, runs.size())).iterator();
    saved.put("cells", cells);
    saved.putAll(DetailsRecord.of(runs));
    List<Map<String, String>> written = written(runs);
    if (!written.isEmpty()) {
      saved.put("written", written);
    }
    Collection<Application> applications = Applications.byRow(runs).values();
    if (!applications.isEmpty()) {
      Iterable<Map<String, Object>> stored =
          () -> applications.stream().map(ApplicationRecord::of).iterator();
      saved.put("applications", stored);
    }
    return Map.of("saved", saved);
  }

  /** The values of parameters that were written otherwise than the table has them, as 1.0 is. */
  private static List<Map<String, String>> written(Runs runs) {
    List<Map<String, String>> all = new ArrayList<>();
    for (LevelColumn column : runs.levels(Role.PARAMETER)) {
      for (Level level : column.levels()) {
        if (!level.written().equals(level.text())) {
          all.add(
              new TreeMap<>(
                  Map.of("column", column.name(), "value", level.text(), "as", level.written())));
        }
      }
    }
    return all;
  }

  /** A note as its loader made it. Those at the top of the file are folded, and lack their runs. */
  private static Map<String, Object> note(NoteEntry note) {
    Map<String, Object> stored = new LinkedHashMap<>();
    stored.put("code", note.code());
    stored.put("severity", note.warning() ? "warning" : "info");
    if (note.kind() == NoteEntry.Kind.DOUBT) {
      stored.put("doubt", true);
    }
    stored.put("message", note.message());
    stored.put("place", note.place());
    stored.put("context", new TreeMap<>(note.context()));
    if (!note.columns().isEmpty()) {
      stored.put("columns", note.columns());
    }
    return stored;
  }

  /** Studies of release 0.2.0 name a note's columns only in its place. */
  private static List<String> columns(JsonNode note) {
    if (note.has("columns")) {
      return note.path("columns").valueStream().map(JsonNode::asText).toList();
    }
    return note.path("code").asText().matches("column-renamed|role-unsure")
        ? List.of(note.path("place").asText().split(" is now | is taken .*", 0))
        : List.of();
  }

  public static NoteEntry readNote(JsonNode note) {
    Map<String, String> context = new LinkedHashMap<>();
    note.path("context")
        .properties()
        .forEach(entry -> context.put(entry.getKey(), entry.getValue().asText()));
    return new NoteEntry(
        note.path("code").asText(),
        note.path("doubt").asBoolean()
            ? NoteEntry.Kind.DOUBT
            : note.path("severity").asText().equals("warning")
                ? NoteEntry.Kind.WARNING
                : NoteEntry.Kind.INFO,
        note.path("message").asText(),
        note.path("place").asText(),
        context,
        columns(note));
  }

  private static Stream<Map<String, Object>> cells(MetricColumn metric, int size) {
    return IntStream.range(0, size)
        .filter(
            row ->
                Double.isInfinite(metric.value(row))
                    || metric.resolution(row) != 0
                    || metric.objective(row) != null
                    || metric.sketch(row) != null)
        .mapToObj(row -> cell(metric, row));
  }

  private static Map<String, Object> cell(MetricColumn metric, int row) {
    Map<String, Object> cell = new LinkedHashMap<>();
    cell.put("row", row);
    cell.put("column", metric.name());
    if (Double.isInfinite(metric.value(row))) {
      cell.put("infinite", metric.value(row) > 0 ? 1 : -1);
    }
    if (metric.resolution(row) != 0) {
      cell.put("resolution", metric.resolution(row));
    }
    Optional.ofNullable(metric.objective(row)).ifPresent(way -> cell.put("objective", way.label()));
    Sketch sketch = metric.sketch(row);
    if (sketch != null && sketch.count() > 0) {
      double[] ends = sketch.quantiles(0, 1);
      Map<String, Object> stored = new LinkedHashMap<>();
      stored.put("sum", sketch.sum());
      stored.put("min", ends[0]);
      stored.put("max", ends[1]);
      stored.put("buckets", List.copyOf(sketch.buckets().keySet()));
      stored.put("counts", List.copyOf(sketch.buckets().values()));
      cell.put("sketch", stored);
    }
    return cell;
  }

  /** Restores what {@link #cell} wrote. */
  public static void restore(JsonNode cell, int row, Field metric, RunsBuilder runs)
      throws Malformed {
    if (cell.has("infinite")) {
      runs.set(row, metric, cell.path("infinite").asInt() * Double.POSITIVE_INFINITY);
    }
    if (cell.has("resolution")) {
      runs.setResolution(row, metric, cell.path("resolution").asDouble());
    }
    if (cell.has("objective")) {
      runs.setObjective(row, metric, better(cell.path("objective")));
    }
    JsonNode stored = cell.path("sketch");
    if (stored.isObject()) {
      Map<Integer, Long> buckets = new TreeMap<>();
      for (int i = 0; i < stored.path("buckets").size(); i++) {
        buckets.put(
            stored.path("buckets").path(i).asInt(-1), stored.path("counts").path(i).asLong());
      }
      Sketch sketch =
          Sketch.of(
                  buckets,
                  stored.path("sum").asDouble(Double.NaN),
                  stored.path("min").asDouble(),
                  stored.path("max").asDouble())
              .orElseThrow(() -> new Malformed("a sketch has buckets that cannot be"));
      runs.setSketch(row, metric, sketch);
    }
  }

  /** The file is valid JSON, but not as a study is written. */
  public static final class Malformed extends IOException {
    public Malformed(String cause) {
      super(cause);
    }
  }
}
