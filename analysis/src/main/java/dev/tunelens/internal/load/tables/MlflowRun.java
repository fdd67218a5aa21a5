package dev.tunelens.internal.load.tables;

import static java.util.Objects.requireNonNull;

import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.load.rawtable.Cells;
import dev.tunelens.internal.load.rawtable.RawTable;
import dev.tunelens.internal.load.rawtable.RecordTable;
import dev.tunelens.internal.load.rawtable.TextColumn;
import dev.tunelens.internal.model.runs.Curve;
import dev.tunelens.internal.model.runs.Level;
import dev.tunelens.internal.model.runs.Quoted;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One run of either of MLflow's stores. Since MLflow 3, a metric may belong to a data set, and to a
 * logged model with parameters of its own.
 */
final class MlflowRun {
  static final NoteEntry DELETED =
      NoteCode.RUNS_DELETED.note("Runs that were deleted in MLflow are left out.");

  private static final String ID = "Run ID";
  private static final String START = "Start Time";
  private static final Map<String, String> STATUSES =
      Map.of("1", "RUNNING", "2", "SCHEDULED", "3", "FINISHED", "4", "FAILED", "5", "KILLED");

  /** Its cells in MLflow's export, apart from the metrics. */
  final Map<String, String> cells = new LinkedHashMap<>();

  private final String file;
  private final double start;
  private final Map<Metric, Series> own = new LinkedHashMap<>();

  private final Map<Model, Map<Metric, Series>> models = new LinkedHashMap<>();

  /** Models that differ only in the numbers in their names are checkpoints of one training. */
  record Model(String name, Map<String, String> parameters) {
    Model {
      name = name.replaceAll("[-_ ]?\\d+", "");
    }
  }

  private record Metric(String name, String dataset) {}

  /** The points of one metric. */
  final class Series {
    private Curve.@Nullable Builder points = Curve.named("");
    private @Nullable Curve curve;
    private double step = Double.NEGATIVE_INFINITY;
    private double millis;
    private double value = Double.NaN;

    /** MLflow shows the value of the highest step, then of the latest time, then the greatest. */
    void add(double atStep, double atMillis, double logged) {
      requireNonNull(points).add(atStep, (atMillis - start) / 1000, logged);
      if (atStep > step
          || (atStep == step
              && (atMillis > millis || (atMillis == millis && !(value >= logged))))) {
        step = atStep;
        millis = atMillis;
        value = logged;
      }
    }

    /** The curve, after which no point may be added. */
    Curve close() {
      if (points != null) {
        curve = points.build();
        points = null;
      }
      return requireNonNull(curve);
    }
  }

  /** Takes the fields that MLflow keeps of a run. */
  MlflowRun(String file, String experiment, Map<String, String> meta) {
    String began = meta.getOrDefault("start_time", "");
    String end = meta.getOrDefault("end_time", "");
    boolean started = began.matches("\\d{1,15}");
    boolean ended =
        started && end.matches("\\d{1,15}") && Long.parseLong(end) >= Long.parseLong(began);
    this.file = file;
    this.start = Level.literal(began).number();
    cells.put(START, started ? Instant.ofEpochMilli(Long.parseLong(began)).toString() : "");
    cells.put("Duration", ended ? Long.parseLong(end) - Long.parseLong(began) + "ms" : "");
    cells.put(ID, meta.getOrDefault("run_id", meta.getOrDefault("run_uuid", "")));
    cells.put("Name", meta.getOrDefault("run_name", meta.getOrDefault("name", "")));
    cells.put("User", meta.getOrDefault("user_id", ""));
    String status = meta.getOrDefault("status", "");
    cells.put("Status", STATUSES.getOrDefault(status, status));
    cells.put("experiment", experiment);
  }

  /** MLflow stores every value as a string, so only its spaces are known to be meant. */
  static String cell(String value) {
    String bare = value.strip();
    return bare.length() == value.length() || value.endsWith("\n") ? bare : Quoted.of(value);
  }

  String id() {
    return requireNonNull(cells.get(ID));
  }

  /** A metric of the run itself. The data set may be empty. */
  Series series(String name, String dataset) {
    return own.computeIfAbsent(new Metric(name, dataset), key -> new Series());
  }

  /** A metric of a logged model. */
  Series series(Model model, String name, String dataset) {
    return models
        .computeIfAbsent(model, key -> new LinkedHashMap<>())
        .computeIfAbsent(new Metric(name, dataset), key -> new Series());
  }

  /** The table that MLflow would export, from the earliest run, with a row for each model. */
  static RawTable table(Collection<MlflowRun> runs) {
    Map<String, Set<String>> datasets = new HashMap<>();
    runs.stream()
        .flatMap(run -> Stream.concat(Stream.of(run.own), run.models.values().stream()))
        .flatMap(metrics -> metrics.keySet().stream())
        .filter(metric -> !metric.dataset.isEmpty())
        .forEach(
            metric ->
                datasets.computeIfAbsent(metric.name, key -> new HashSet<>()).add(metric.dataset));
    Function<Metric, String> naming =
        metric ->
            metric.dataset.isEmpty() || requireNonNull(datasets.get(metric.name)).size() == 1
                ? metric.name
                : metric.dataset + "/" + metric.name;
    RecordTable table = new RecordTable();
    runs.stream()
        .sorted(Comparator.comparing(run -> run.cells.getOrDefault(START, "")))
        .forEach(run -> run.addRows(table, naming));
    RawTable all = table.build();
    // Parameters and metrics come by name, after the standard columns.
    Comparator<TextColumn> order =
        Comparator.comparing(c -> c.name().contains(".") ? c.name() : "");
    return new RawTable(all.columns().stream().sorted(order).toList(), all.places());
  }

  private void addRows(RecordTable table, Function<Metric, String> naming) {
    // MLflow copies a model's metrics to its run, where models and data sets are mixed.
    Set<String> mixed =
        models.values().stream()
            .flatMap(metrics -> metrics.keySet().stream())
            .filter(metric -> models.size() > 1 || !naming.apply(metric).equals(metric.name))
            .map(Metric::name)
            .collect(Collectors.toSet());
    Map<Metric, Series> unlinked = new LinkedHashMap<>(own);
    unlinked
        .entrySet()
        .removeIf(metric -> !mixed.contains(metric.getKey().name) || isOfModel(metric.getValue()));
    own.keySet().removeIf(metric -> mixed.contains(metric.name));
    if (models.isEmpty() || (models.size() > 1 && !unlinked.isEmpty())) {
      models.put(new Model("", Map.of()), unlinked);
    } else {
      own.putAll(unlinked);
    }
    boolean byName =
        models.keySet().stream().map(Model::parameters).distinct().count() < models.size();
    int number = 0;
    for (Map.Entry<Model, Map<Metric, Series>> model : models.entrySet()) {
      Map<String, String> row = new LinkedHashMap<>(cells);
      model.getKey().parameters.forEach((name, value) -> row.put("params." + name, value));
      if (byName) {
        row.put("params.logged_model", model.getKey().name);
      }
      if (models.size() > 1) {
        row.put(ID, id() + "/" + ++number);
        row.remove("Duration");
      }
      Map<String, Series> metrics = new LinkedHashMap<>();
      Stream.of(model.getValue(), own)
          .forEach(
              some -> some.forEach((metric, series) -> metrics.put(naming.apply(metric), series)));
      List<Curve> curves = new ArrayList<>();
      metrics.forEach(
          (name, series) -> {
            curves.add(series.close().renamed(name));
            row.put("metrics." + name, Double.isNaN(series.value) ? "nan" : Cells.of(series.value));
          });
      table.add(row, new RawTable.Place(file, 0, curves));
    }
  }

  private boolean isOfModel(Series series) {
    return models.values().stream()
        .flatMap(metrics -> metrics.values().stream())
        .anyMatch(other -> Double.compare(other.value, series.value) == 0);
  }
}
