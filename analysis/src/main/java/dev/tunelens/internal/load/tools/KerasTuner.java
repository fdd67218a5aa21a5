package dev.tunelens.internal.load.tools;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.io.DamagedFile;
import dev.tunelens.internal.io.Source;
import dev.tunelens.internal.load.tables.LoggedRun;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.Better;
import dev.tunelens.internal.model.runs.Curve;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.MetricNames;
import dev.tunelens.internal.model.runs.Role;
import dev.tunelens.internal.model.runs.SearchRange;
import dev.tunelens.internal.model.runs.Status;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** A Keras Tuner project: {@code oracle.json} beside a folder for each trial. */
final class KerasTuner implements ToolReader {
  private static final String ORACLE = "oracle.json";
  private static final String TRIAL = "trial.json";
  private static final String SCORE = "score";
  private static final Field BUDGET = Field.of("tuner/epochs", Role.CONTEXT);

  @Override
  public String name() {
    return "keras-tuner";
  }

  @Override
  public List<Source> mainFiles(ListedFile file) {
    if (file.name.equals(ORACLE)) {
      List<Source> trials =
          Folders.of(file.source).stream()
              .flatMap(project -> Folders.below(project).stream())
              .filter(trial -> trial.path().filter(path -> path.endsWith(TRIAL)).isPresent())
              .toList();
      return trials.isEmpty() ? file.mainIf(file.hasKeys("ongoing_trials")) : trials;
    }
    return file.mainIf(file.hasKeys("trial_id", "hyperparameters", "space", "class_name"));
  }

  private static Optional<Path> project(Source trial) {
    return Folders.of(trial)
        .map(folder -> Folders.name(folder).startsWith("trial_") ? Folders.parent(folder) : folder);
  }

  @Override
  public Optional<Path> folder(Source main) {
    return project(main).filter(project -> main.name().endsWith(TRIAL));
  }

  @Override
  public List<LoggedRun> read(List<Source> files, Consumer<NoteEntry> notes) {
    List<LoggedRun> trials = ToolReader.each(files, notes, file -> List.of(trial(file)));
    trials.stream()
        .collect(Collectors.groupingBy(run -> run.study))
        .values()
        .forEach(KerasTuner::nameObjective);
    trials.sort(
        Comparator.<LoggedRun, String>comparing(run -> run.study)
            .thenComparingLong(run -> run.details.number()));
    return trials;
  }

  private static LoggedRun trial(Source file) throws DamagedFile {
    if (file.name().endsWith(ORACLE)) {
      throw DamagedFile.unreadable(
          file.name() + ": the trial folders that belong beside it are missing");
    }
    JsonNode trial = Documents.json(file);
    JsonNode hyperparameters = Documents.required(trial, "hyperparameters", file);
    String id = trial.path("trial_id").asText();
    LoggedRun run = new LoggedRun(id, file.name(), 0);
    run.study = project(file).map(Path::toString).orElse("");
    run.details = run.details.sampledFrom(ranges(hyperparameters.path("space")));
    // Early versions name trials by a hash of 32 digits.
    if (id.matches("\\d{1,9}")) {
      run.details = run.details.numbered(Long.parseLong(id));
    }
    run.labels.put("trial_id", id);
    Documents.cells(hyperparameters.path("values"))
        .forEach(
            (name, value) -> {
              if (name.equals(BUDGET.name())) {
                run.ifVarying.put(BUDGET, value);
              } else {
                (name.startsWith("tuner/") ? run.labels : run.parameters).put(name, value);
              }
            });
    double score = Documents.number(trial.path(SCORE));
    String status = trial.path("status").asText();
    run.ended(
        switch (status) {
          case "COMPLETED" -> Status.FINISHED;
          case "FAILED", "INVALID" -> Status.FAILED;
          case "RUNNING", "IDLE" -> Status.RUNNING;
          case "STOPPED" -> Status.PRUNED;
          default -> Status.UNFINISHED;
        },
        status);
    double bestStep = Documents.number(trial.path("best_step"));
    trial
        .at("/metrics/metrics")
        .properties()
        .forEach(metric -> observe(run, metric.getKey(), metric.getValue(), bestStep));
    run.metrics.putIfAbsent(SCORE, score);
    return run;
  }

  /** A metric's value is that of the objective's best step, averaged over executions. */
  private static void observe(LoggedRun run, String name, JsonNode history, double bestStep) {
    Curve.Builder points = Curve.named(name);
    for (JsonNode observation : history.path("observations")) {
      JsonNode values = observation.path("value");
      points.add(
          observation.path("step").asDouble(),
          values
              .valueStream()
              .mapToDouble(Documents::number)
              .average()
              .orElse(Documents.number(values)));
    }
    Curve curve = points.build();
    if (curve.size() > 0) {
      int best = curve.pointAt(bestStep);
      Better better = history.path("direction").asText().equals("max") ? Better.HIGH : Better.LOW;
      run.objectives.put(name, better);
      // Min is also the placeholder for any metric that the tool does not know.
      run.measure(
          better == Better.HIGH
              ? MetricNames.field(name).withBetter(better)
              : MetricNames.field(name),
          curve.value(best >= 0 ? best : curve.size() - 1));
      run.add(curve);
    }
  }

  /** The objective's name is not stored. It is the metric that most often equals the score. */
  private static void nameObjective(List<LoggedRun> trials) {
    Map<Field, Integer> matches = new LinkedHashMap<>();
    for (LoggedRun run : trials) {
      double score = run.metrics.getOrDefault(SCORE, Double.NaN);
      run.metrics.forEach(
          (name, value) -> {
            if (run.declared.containsKey(name)
                && Math.abs(value - score) <= 1e-6 * Math.abs(score)) {
              matches.merge(
                  run.declared.get(name).withBetter(requireNonNull(run.objectives.get(name))),
                  1,
                  Integer::sum);
            }
          });
    }
    Field objective =
        matches.entrySet().stream()
            .max(
                Map.Entry.<Field, Integer>comparingByValue()
                    .thenComparing(match -> match.getKey().name().startsWith("val_")))
            .map(Map.Entry::getKey)
            .orElse(Field.metric(SCORE, Unit.NONE, Better.UNKNOWN));
    for (LoggedRun run : trials) {
      Double score = run.declared.containsKey(SCORE) ? null : run.metrics.remove(SCORE);
      double value =
          score == null || score.isNaN()
              ? run.metrics.getOrDefault(objective.name(), Double.NaN)
              : score;
      run.objectives.clear();
      run.declared.remove(objective.name());
      run.objective(objective.name(), objective.better(), value);
    }
  }

  private static Map<String, SearchRange> ranges(JsonNode space) {
    Map<String, SearchRange> ranges = new HashMap<>();
    for (JsonNode entry : space) {
      JsonNode config = entry.path("config");
      double low = config.path("min_value").asDouble();
      double high = config.path("max_value").asDouble();
      String sampling = config.path("sampling").asText();
      boolean log = sampling.equals("log");
      // On a logarithmic scale the step is a factor.
      double step = sampling.endsWith("log") ? 0 : config.path("step").asDouble();
      SearchRange range =
          switch (entry.path("class_name").asText()) {
            case "Int" -> SearchRange.ofIntegers(low, high, log, step);
            case "Float" -> SearchRange.ofReals(low, high, log, step);
            case "Choice" -> Documents.choices(config.path("values"));
            case "Boolean" -> SearchRange.ofChoices(List.of("false", "true"));
            default -> null;
          };
      if (range != null) {
        ranges.put(config.path("name").asText(), range);
      }
    }
    return ranges;
  }
}
