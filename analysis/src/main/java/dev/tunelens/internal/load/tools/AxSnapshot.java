package dev.tunelens.internal.load.tools;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.io.DamagedFile;
import dev.tunelens.internal.io.JsonText;
import dev.tunelens.internal.io.Source;
import dev.tunelens.internal.load.tables.LoggedRun;
import dev.tunelens.internal.load.tables.StatusWords;
import dev.tunelens.internal.model.runs.Better;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.Role;
import dev.tunelens.internal.model.runs.SearchRange;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The JSON that Ax saves of a client or an experiment: a run for each arm of each trial. */
final class AxSnapshot implements ToolReader {
  @Override
  public String name() {
    return "ax";
  }

  @Override
  public List<Source> mainFiles(ListedFile file) {
    return file.mainIf(file.hasKeys("__type", "Experiment"));
  }

  @Override
  public List<LoggedRun> read(List<Source> files, Consumer<NoteEntry> notes) {
    return ToolReader.each(files, notes, file -> runs(file, notes));
  }

  private static List<LoggedRun> runs(Source file, Consumer<NoteEntry> notes) throws DamagedFile {
    JsonNode root = Documents.json(file);
    JsonNode experiment = root.has("experiment") ? root.path("experiment") : root;
    JsonNode goal = experiment.path("optimization_config");
    Map<List<String>, StepLog> results = results(experiment, file);
    Map<String, SearchRange> ranges = new HashMap<>();
    Set<String> context = new HashSet<>();
    for (JsonNode parameter : experiment.at("/search_space/parameters")) {
      String name = parameter.path("name").asText();
      range(parameter).ifPresent(range -> ranges.put(name, range));
      if (parameter.path("is_fidelity").asBoolean() || parameter.path("is_task").asBoolean()) {
        context.add(name);
      }
    }
    if (!experiment.at("/search_space/parameter_constraints").isEmpty()) {
      notes.accept(
          NoteCode.CONSTRAINTS_UNREAD
              .note(
                  "Constraints between parameters are not read. Check a suggested or untried configuration against them.")
              .at(file.name()));
    }
    List<LoggedRun> runs = new ArrayList<>();
    for (JsonNode trial : Documents.required(experiment, "trials", file)) {
      String status = trial.at("/status/name").asText();
      for (JsonNode arm :
          trial.findValues("arms").stream().flatMap(JsonNode::valueStream).distinct().toList()) {
        String name = arm.path("name").asText();
        LoggedRun run = new LoggedRun(name, file.name(), 0);
        run.study = file.name();
        run.details = run.details.numbered(trial.path("index").asLong()).sampledFrom(ranges);
        run.ended(StatusWords.ofWord(status), status);
        Documents.cells(arm.path("parameters"))
            .forEach(
                (key, value) -> {
                  if (context.contains(key)) {
                    run.ifVarying.put(Field.of(key, Role.CONTEXT), value);
                  } else {
                    run.parameters.put(key, value);
                  }
                });
        results
            .getOrDefault(List.of(trial.path("index").asText(), name), new StepLog())
            .writeTo(run);
        setGoal(run, goal);
        runs.add(run);
      }
    }
    return runs;
  }

  /** The results by trial and arm. They are pandas's JSON of data frames, in strings. */
  private static Map<List<String>, StepLog> results(JsonNode experiment, Source file)
      throws DamagedFile {
    Map<List<String>, StepLog> results = new HashMap<>();
    for (JsonNode data :
        experiment
            .path(experiment.has("data_by_trial") ? "data_by_trial" : "data")
            .findParents("__type")) {
      for (JsonNode stored :
          Stream.concat(data.findValues("df").stream(), data.findValues("full_df").stream())
              .toList()) {
        try (JsonParser json = JsonText.parser(stored.path("value").asText())) {
          JsonNode frame = JsonText.tree(json);
          frame
              .path("mean")
              .forEachEntry(
                  (row, mean) ->
                      results
                          .computeIfAbsent(
                              List.of(
                                  frame.path("trial_index").path(row).asText(),
                                  frame.path("arm_name").path(row).asText()),
                              key -> new StepLog())
                          .add(
                              frame.path("metric_name").path(row).asText(),
                              frame.path("step").path(row).asDouble(),
                              Double.NaN,
                              Documents.number(mean)));
        } catch (IOException e) {
          throw DamagedFile.unreadable(file.name() + ": a trial's data are not valid JSON");
        }
      }
    }
    return results;
  }

  private static void setGoal(LoggedRun run, JsonNode goal) {
    for (JsonNode objective : goal.path("objective").findParents("metric")) {
      String name = objective.at("/metric/name").asText();
      run.objective(
          name,
          objective.path("minimize").asBoolean() ? Better.LOW : Better.HIGH,
          run.metrics.getOrDefault(name, Double.NaN));
    }
    for (JsonNode constraint : goal.path("outcome_constraints")) {
      Double value = run.metrics.get(constraint.at("/metric/name").asText());
      double bound = constraint.path("bound").asDouble();
      if (value != null && !constraint.path("relative").asBoolean()) {
        boolean met =
            constraint.at("/op/name").asText().equals("GEQ") ? value >= bound : value <= bound;
        run.labels.merge(
            Field.FEASIBLE.name(), String.valueOf(met), (before, now) -> met ? before : now);
      }
    }
  }

  private static Optional<SearchRange> range(JsonNode parameter) {
    if (parameter.has("values")) {
      return Optional.of(Documents.choices(parameter.path("values")));
    }
    double low = parameter.path("lower").asDouble();
    double high = parameter.path("upper").asDouble();
    boolean log = parameter.path("log_scale").asBoolean();
    boolean whole = parameter.at("/parameter_type/name").asText().equals("INT");
    return low < high
        ? Optional.of(
            whole
                ? SearchRange.ofIntegers(low, high, log, 1)
                : SearchRange.ofReals(low, high, log, 0))
        : Optional.empty();
  }
}
