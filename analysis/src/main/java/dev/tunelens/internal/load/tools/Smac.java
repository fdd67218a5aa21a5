package dev.tunelens.internal.load.tools;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.io.DamagedFile;
import dev.tunelens.internal.io.Source;
import dev.tunelens.internal.load.rawtable.Cells;
import dev.tunelens.internal.load.tables.LoggedRun;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.Better;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.Role;
import dev.tunelens.internal.model.runs.SearchRange;
import dev.tunelens.internal.model.runs.Status;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** SMAC's {@code runhistory.json}, with the search space and the scenario beside it. */
final class Smac implements ToolReader {
  private static final String HISTORY = "runhistory.json";
  private static final String SPACE = "configspace.json";
  private static final String SCENARIO = "scenario.json";
  private static final Pattern PAIRS =
      Pattern.compile("\\s*\\{\\s*\"data\"\\s*:\\s*\\[\\s*\\[\\s*\\[\\s*\\d+\\s*,\\s*(null|\")");

  /** The statuses by their numbers, since SMAC 2 and before it. */
  private static final List<String> STATUSES =
      List.of("RUNNING", "SUCCESS", "CRASHED", "TIMEOUT", "MEMORYOUT");

  private static final List<String> OLD_STATUSES =
      List.of(
          "",
          "SUCCESS",
          "TIMEOUT",
          "CRASHED",
          "ABORT",
          "MEMOUT",
          "CAPPED",
          "DONOTADVANCE",
          "STOP",
          "RUNNING");

  @Override
  public String name() {
    return "smac";
  }

  @Override
  public List<Source> mainFiles(ListedFile file) {
    if (file.name.equals(SPACE) || file.name.equals(SCENARIO)) {
      return Folders.beside(file.source, HISTORY).stream().toList();
    }
    // A validation repeats the incumbents, and is read only when it is named.
    return file.mainIf(
        file.name.equals(HISTORY)
            || ((file.named || !file.name.startsWith("validated_"))
                && (file.hasKeys("stats", "submitted", "finished", "data")
                    || PAIRS.matcher(file.head()).lookingAt())));
  }

  @Override
  public Optional<Path> folder(Source main) {
    return Folders.beside(main, SPACE).flatMap(Folders::of);
  }

  @Override
  public List<LoggedRun> read(List<Source> files, Consumer<NoteEntry> notes) {
    return ToolReader.each(files, notes, file -> trials(file, notes));
  }

  private static List<LoggedRun> trials(Source file, Consumer<NoteEntry> notes) throws DamagedFile {
    JsonNode history = Documents.json(file);
    JsonNode configs = Documents.required(history, "configs", file);
    Map<String, SearchRange> ranges = ranges(optional(file, SPACE, notes));
    JsonNode objectives = optional(file, SCENARIO, notes).path("objectives");
    List<LoggedRun> runs = new ArrayList<>();
    for (JsonNode stored : Documents.required(history, "data", file)) {
      JsonNode row = byName(stored);
      String config = Cells.of(Documents.number(row.path("config_id")));
      if (!configs.has(config)) {
        throw DamagedFile.unreadable(
            "%s: trial %s has no configuration".formatted(file.name(), runs.size() + 1));
      }
      LoggedRun run = new LoggedRun("", file.name(), runs.size() + 1L);
      run.study =
          file.name().endsWith(HISTORY)
              ? Folders.of(file).map(Path::toString).orElse("")
              : file.name();
      double start = row.path("starttime").asDouble();
      run.details =
          run.details
              .numbered(runs.size())
              .sampledFrom(ranges)
              .startedAt(start > 0 ? start : Double.NaN);
      run.parameters.putAll(Documents.cells(configs.path(config)));
      run.labels.put("config_id", config);
      run.labels.put("origin", history.path("config_origins").path(config).asText(""));
      run.ifVarying.put(Field.of("instance", Role.CONTEXT), row.path("instance").asText(""));
      run.ifVarying.put(
          Field.of("budget", Role.CONTEXT), Cells.of(Documents.number(row.path("budget"))));
      run.ifVarying.put(Field.of("seed", Role.REPEAT), row.path("seed").asText(""));
      outcome(run, row, stored.path(0).isArray() ? OLD_STATUSES : STATUSES, objectives);
      runs.add(run);
    }
    return runs;
  }

  private static void outcome(
      LoggedRun run, JsonNode row, List<String> statuses, JsonNode objectives) {
    JsonNode stored = row.path("status");
    int code = stored.asInt(-1);
    String word =
        code >= 0 && code < statuses.size()
            ? statuses.get(code)
            : stored.path("__enum__").asText(stored.asText()).replace("StatusType.", "");
    String status =
        switch (word) {
          case "SUCCESS", "DONOTADVANCE" -> Status.FINISHED;
          case "RUNNING", "CAPPED", "STOP" -> Status.UNFINISHED;
          default -> Status.FAILED;
        };
    run.ended(status, word);
    JsonNode cost = row.path("cost");
    for (int i = 0; i < Math.max(1, cost.size()); i++) {
      String name =
          Math.max(cost.size(), objectives.size()) > 1
              ? objectives.path(i).asText("cost_" + i)
              : "cost";
      // The cost of any other trial is a placeholder or a penalty.
      double value =
          status.equals(Status.FINISHED)
              ? Documents.number(cost.isArray() ? cost.path(i) : cost)
              : Double.NaN;
      if (!Double.isNaN(value) || cost.size() > 1 || name.equals("cost")) {
        run.objective(name, Better.LOW, value);
      }
      if (name.equals("cost")) {
        run.declared.put(name, Field.metric(name, Unit.NONE, Better.LOW).asQuality());
      }
    }
    for (String time : List.of("time", "cpu_time")) {
      if (row.path(time).asDouble() > 0) {
        run.metrics.putIfAbsent(time, row.path(time).asDouble());
      }
    }
  }

  /** A row is a pair of key and value lists (1.x), one flat list (early 2.x), or an object. */
  private static JsonNode byName(JsonNode row) {
    ObjectNode named = JsonNodeFactory.instance.objectNode();
    if (row.path(0).isArray()) {
      name(row.path(0), named, "config_id instance seed budget");
      name(row.path(1), named, "cost time status starttime");
    } else {
      String times = row.size() > 10 ? "time cpu_time" : "time";
      name(row, named, "config_id instance seed budget cost " + times + " status starttime");
    }
    return row.isObject() ? row : named;
  }

  private static void name(JsonNode values, ObjectNode named, String names) {
    String[] keys = names.split(" ", -1);
    for (int i = 0; i < Math.min(keys.length, values.size()); i++) {
      named.set(keys[i], values.path(i));
    }
  }

  private static JsonNode optional(Source history, String name, Consumer<NoteEntry> notes) {
    Optional<Source> file = Folders.beside(history, name);
    try {
      if (file.isPresent()) {
        return Documents.json(file.get());
      }
    } catch (DamagedFile e) {
      notes.accept(e.note());
    }
    return JsonNodeFactory.instance.objectNode();
  }

  private static Map<String, SearchRange> ranges(JsonNode space) {
    Map<String, SearchRange> ranges = new HashMap<>();
    for (JsonNode entry : space.path("hyperparameters")) {
      String name = entry.path("name").asText();
      JsonNode choices = entry.path(entry.has("choices") ? "choices" : "sequence");
      if (!choices.isEmpty()) {
        ranges.put(name, Documents.choices(choices));
      } else if (entry.path("lower").isNumber() && entry.path("upper").isNumber()) {
        double low = entry.path("lower").asDouble();
        double high = entry.path("upper").asDouble();
        boolean log = entry.path("log").asBoolean();
        double step = entry.path("q").asDouble();
        ranges.put(
            name,
            entry.path("type").asText().endsWith("int")
                ? SearchRange.ofIntegers(low, high, log, step)
                : SearchRange.ofReals(low, high, log, step));
      }
    }
    return ranges;
  }
}
