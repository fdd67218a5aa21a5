package dev.tunelens.internal.load.tools;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.io.Source;
import dev.tunelens.internal.load.rawtable.Cells;
import dev.tunelens.internal.load.rawtable.RawTable;
import dev.tunelens.internal.load.rawtable.TableFile;
import dev.tunelens.internal.load.rawtable.TextColumn;
import dev.tunelens.internal.load.tables.LoggedRun;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.Better;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.Role;
import dev.tunelens.internal.model.runs.Status;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** hyperfine's exports. Each timing in the JSON is a run, so that noise can be told from effect. */
final class Hyperfine implements ToolReader {
  private static final String COMMAND = "command";
  private static final String LINE = "command_line";
  private static final String PARAMETER = "parameter_";
  private static final String WALL_CLOCK = "time_wall_clock";
  private static final Map<String, Double> SECONDS =
      Map.of("ns", 1e-9, "us", 1e-6, "µs", 1e-6, "ms", 1e-3, "min", 60.0, "h", 3600.0);
  private static final List<String> SUMMARY =
      List.of("mean", "stddev", "median", "user", "system", "min", "max");
  private static final Field TIME = Field.metric("time", Unit.SECONDS, Better.LOW);
  private static final Field MEMORY = Field.metric("memory_usage_byte", Unit.BYTES, Better.LOW);

  @Override
  public String name() {
    return "hyperfine";
  }

  @Override
  public List<Source> mainFiles(ListedFile file) {
    return file.mainIf(
        file.hasKeys("results", COMMAND, "mean", "stddev")
            || file.hasKeys("results", COMMAND, WALL_CLOCK)
            || file.hasColumns(COMMAND, "mean", "stddev", "user", "system")
            || file.hasColumns(COMMAND, WALL_CLOCK + "_mean"));
  }

  @Override
  public List<LoggedRun> read(List<Source> files, Consumer<NoteEntry> notes) {
    return BenchmarkExports.read(
        files,
        notes,
        file -> {
          List<JsonNode> results =
              BenchmarkExports.isJson(file)
                  ? Documents.required(Documents.json(file), "results", file).valueStream().toList()
                  : rows(TableFile.read(file, notes));
          List<String> templates = templates(results);
          List<LoggedRun> runs = new ArrayList<>();
          for (int i = 0; i < results.size(); i++) {
            JsonNode result = results.get(i);
            int timings = result.path("times").size() + result.path("measurements").size();
            for (int timing = 0; timing < Math.max(1, timings); timing++) {
              LoggedRun run =
                  new LoggedRun(result.path(COMMAND).asText(), file.name(), runs.size() + 1L);
              run.parameters.putAll(parameters(result));
              run.labels.put(LINE, result.path(COMMAND).asText());
              if (timings == 0) {
                addSummary(run, result);
              } else {
                addTiming(run, result, timing);
              }
              run.subject.put(Field.of(COMMAND, Role.PARAMETER), templates.get(i));

              runs.add(run);
            }
          }
          dropRunningMaximum(runs, notes);
          return runs;
        });
  }

  /** hyperfine 1.19 and 1.20 report the most memory that any command so far has used. */
  private static void dropRunningMaximum(List<LoggedRun> runs, Consumer<NoteEntry> notes) {
    boolean inherited = false;
    for (int i = 1; i < runs.size(); i++) {
      double before = runs.get(i - 1).metrics.getOrDefault(MEMORY.name(), Double.NaN);
      double now = runs.get(i).metrics.getOrDefault(MEMORY.name(), Double.NaN);
      if (!(now >= before)) {
        return;
      }
      inherited |= now == before && "1".equals(runs.get(i).ifVarying.get(Field.REPEAT));
    }
    if (inherited) {
      runs.forEach(run -> run.metrics.remove(MEMORY.name()));
      notes.accept(
          NoteCode.MEMORY_CUMULATIVE
              .note(
                  "Memory is left out, as hyperfine 1.19 and 1.20 report the maximum of all commands so far. To compare memory, time each command in a call of its own.")
              .at(runs.get(0).details.file()));
    }
  }

  private static void addSummary(LoggedRun run, JsonNode result) {
    run.objectives.put("mean", Better.LOW);
    // Since hyperfine 2 a statistic is named after its metric, and CSV has a unit of the user's
    // choice.
    double scale = SECONDS.getOrDefault(result.path(WALL_CLOCK + "_unit").asText(), 1.0);
    for (String name : SUMMARY) {
      JsonNode value =
          result.has("summary")
              ? result.path("summary").path(WALL_CLOCK).path(name)
              : result.path(result.has(name) ? name : WALL_CLOCK + "_" + name);
      Better better = name.equals("stddev") ? Better.UNKNOWN : Better.LOW;
      run.measure(Field.metric(name, Unit.SECONDS, better), scale * Documents.number(value));
    }
  }

  /** hyperfine 1 has a list for each quantity, and hyperfine 2 an object for each timing. */
  private static void addTiming(LoggedRun run, JsonNode result, int timing) {
    run.ifVarying.put(Field.REPEAT, Integer.toString(timing + 1));
    run.objectives.put(TIME.name(), Better.LOW);
    JsonNode measurement = result.path("measurements").path(timing);
    JsonNode code =
        measurement.isObject()
            ? measurement.path("exit_code")
            : result.path("exit_codes").path(timing);
    for (Map.Entry<String, JsonNode> quantity : measurement.properties()) {
      Unit unit = Unit.named(quantity.getValue().path("unit").asText() + "s");
      Field field =
          quantity.getKey().equals(WALL_CLOCK)
              ? TIME
              : Field.metric(quantity.getKey(), unit, Better.LOW);
      if (quantity.getValue().isObject()) {
        run.measure(field, Documents.number(quantity.getValue().path("value")));
      }
    }
    if (!measurement.isObject()) {
      run.measure(TIME, Documents.number(result.path("times").path(timing)));
      run.measure(MEMORY, Documents.number(result.path(MEMORY.name()).path(timing)));
      // These are known for the command only. As metrics they would seem free of noise.
      Stream.of("user", "system")
          .forEach(
              name ->
                  run.labels.put("mean_" + name, Cells.of(Documents.number(result.path(name)))));
    }
    run.metrics.putIfAbsent(TIME.name(), Double.NaN);
    // The code is null where a signal ended the command.
    if (code.isNull() || code.asInt() != 0) {
      run.ended(Status.FAILED, Status.FAILED);
      run.labels.put("exit_code", code.asText(""));
    }
  }

  /** Early versions have one parameter, without a name. Since hyperfine 2 a value is an object. */
  private static Map<String, String> parameters(JsonNode result) {
    Map<String, String> values = new LinkedHashMap<>();
    if (result.hasNonNull("parameter")) {
      values.put("value", result.path("parameter").asText());
    }
    for (Map.Entry<String, JsonNode> parameter : result.path("parameters").properties()) {
      JsonNode value = parameter.getValue();
      values.put(
          parameter.getKey(), Documents.text(value.has("value") ? value.path("value") : value));
    }
    return values;
  }

  private static List<JsonNode> rows(RawTable table) {
    List<JsonNode> results = new ArrayList<>();
    for (int row = 0; row < table.size(); row++) {
      ObjectNode result = JsonNodeFactory.instance.objectNode();
      ObjectNode parameters = result.putObject("parameters");
      for (TextColumn column : table.columns()) {
        String name = column.name().toLowerCase(Locale.ROOT).replace(' ', '_');
        if (name.startsWith(PARAMETER)) {
          parameters.put(column.name().substring(PARAMETER.length()), column.text(row));
        } else {
          result.put(name, column.text(row));
        }
      }
      results.add(result);
    }
    return results;
  }

  /**
   * Each result's command before its parameters were put in. Every command is run once under each
   * setting, so the n-th results of all settings are of one command.
   */
  private static List<String> templates(List<JsonNode> results) {
    Map<Map<String, String>, Integer> seen = new HashMap<>();
    Map<Integer, Map<String, Integer>> guesses = new HashMap<>();
    List<Map<String, Integer>> own = new ArrayList<>();
    for (JsonNode result : results) {
      String template = result.path("name").asText(result.path(COMMAND).asText());
      for (Map.Entry<String, String> parameter : parameters(result).entrySet()) {
        if (!parameter.getValue().isEmpty()) {
          template = template.replace(parameter.getValue(), "{" + parameter.getKey() + "}");
        }
      }
      Map<String, Integer> votes =
          guesses.computeIfAbsent(
              seen.merge(parameters(result), 1, Integer::sum), n -> new LinkedHashMap<>());
      votes.merge(template, 1, Integer::sum);
      own.add(votes);
    }
    // A value may also occur in a command by chance, so the most common form is taken.
    return own.stream()
        .map(votes -> Collections.max(votes.entrySet(), Map.Entry.comparingByValue()).getKey())
        .toList();
  }
}
