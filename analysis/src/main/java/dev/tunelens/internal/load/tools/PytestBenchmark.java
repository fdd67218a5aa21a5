package dev.tunelens.internal.load.tools;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.io.DamagedFile;
import dev.tunelens.internal.io.Source;
import dev.tunelens.internal.load.tables.LoggedRun;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.Better;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.commons.lang3.StringUtils;

/**
 * pytest-benchmark's JSON: a run for each test. Its rounds share one process, so are no repeats.
 */
final class PytestBenchmark implements ToolReader {
  @Override
  public String name() {
    return "pytest-benchmark";
  }

  @Override
  public List<Source> mainFiles(ListedFile file) {
    return file.mainIf(
        file.hasKeys("machine_info", "benchmarks")
            || file.hasKeys("machine_info", "python_implementation"));
  }

  @Override
  public List<LoggedRun> read(List<Source> files, Consumer<NoteEntry> notes) {
    return Benchmarks.assignRole(ToolReader.each(files, notes, PytestBenchmark::runs));
  }

  private static List<LoggedRun> runs(Source file) throws DamagedFile {
    JsonNode root = Documents.json(file);
    JsonNode results = Documents.required(root, "benchmarks", file);
    boolean namesakes =
        results.valueStream().map(result -> result.path("name")).distinct().count()
            < results.size();
    List<LoggedRun> runs = new ArrayList<>();
    for (JsonNode result : results) {
      String name = result.path(namesakes ? "fullname" : "name").asText();
      LoggedRun run = new LoggedRun(name, file.name(), runs.size() + 1L);
      run.labels.put(Benchmarks.NAME, StringUtils.substringBefore(name, "["));
      run.labels.put("commit", root.at("/commit_info/id").asText(""));
      run.ifVarying.put(Field.of("group", Role.CONTEXT), result.path("group").asText(""));
      // An object is written as its repr, which may hold an address. The test's id names it better.
      Documents.cells(result.path("params"))
          .forEach(
              (key, value) ->
                  Benchmarks.set(
                      run, key, value.startsWith("UNSERIALIZABLE[") ? id(result) : value));
      JsonNode stats = Documents.required(result, "stats", file);
      for (String key : List.of("mean", "median", "min", "max", "stddev")) {
        run.measure(
            Field.metric(key, Unit.SECONDS, key.equals("stddev") ? Better.UNKNOWN : Better.LOW),
            Documents.number(stats.path(key)));
      }
      run.objectives.put("mean", Better.LOW);
      runs.add(run);
    }
    return runs;
  }

  /** The id of a test's case, less the values of its plain parameters. */
  private static String id(JsonNode result) {
    List<String> parts = new ArrayList<>(List.of(result.path("param").asText().split("-", -1)));
    result.path("params").forEach(value -> parts.remove(value.asText()));
    return String.join("-", parts);
  }
}
