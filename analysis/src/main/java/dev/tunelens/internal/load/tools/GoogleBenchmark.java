package dev.tunelens.internal.load.tools;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.io.DamagedFile;
import dev.tunelens.internal.io.NumberStyle;
import dev.tunelens.internal.io.Source;
import dev.tunelens.internal.load.rawtable.TableFile;
import dev.tunelens.internal.load.tables.LoggedRun;
import dev.tunelens.internal.load.tables.StatusWords;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.Better;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.UnitColumn;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Google Benchmark's JSON or CSV: a run for each repetition. Its aggregates are no runs. */
final class GoogleBenchmark implements ToolReader {
  private static final String REAL_TIME = "real_time";
  private static final Pattern OPTIONS =
      Pattern.compile(
          "/(min_time|min_warmup_time|repeats|iterations):[\\d.]+|/(real|manual|process)_time");
  private static final Pattern AGGREGATE = Pattern.compile("(.+)_(mean|median|stddev|cv|BigO|RMS)");
  private static final Set<String> BOOKKEEPING =
      Set.of(
          "family_index",
          "per_family_instance_index",
          "repetitions",
          "repetition_index",
          "threads",
          "iterations");

  @Override
  public String name() {
    return "google-benchmark";
  }

  @Override
  public List<Source> mainFiles(ListedFile file) {
    return file.mainIf(
        file.hasKeys("context", "benchmarks", "num_cpus")
            || file.hasKeys("benchmarks", REAL_TIME, "cpu_time", "time_unit")
            || file.hasColumns("name", "iterations", REAL_TIME, "cpu_time", "time_unit"));
  }

  @Override
  public List<LoggedRun> read(List<Source> files, Consumer<NoteEntry> notes) {
    return Benchmarks.assignRole(ToolReader.each(files, notes, file -> runs(file, notes)));
  }

  private static List<LoggedRun> runs(Source file, Consumer<NoteEntry> notes) throws DamagedFile {
    List<LoggedRun> runs = new ArrayList<>();
    Set<String> measured = new HashSet<>();
    for (JsonNode result :
        BenchmarkExports.isJson(file)
            ? Documents.required(Documents.json(file), "benchmarks", file)
            : Documents.rows(TableFile.read(file, notes))) {
      String name = result.path("name").asText();
      Matcher suffix = AGGREGATE.matcher(name);
      // In CSV, and before version 1.5, only its name marks an aggregate.
      boolean aggregate =
          suffix.matches()
              ? !result.path("run_type").asText().equals("iteration")
              : result.has("aggregate_name");
      name = result.path("run_name").asText(aggregate && suffix.matches() ? suffix.group(1) : name);
      // A file that holds only aggregates has the mean to stand for the repetitions.
      if (!aggregate
          || (result.path("name").asText().endsWith("_mean") && !measured.contains(name))) {
        measured.add(name);
        runs.add(run(OPTIONS.matcher(name).replaceAll(""), result, file, runs.size() + 1L));
      }
    }
    return runs;
  }

  private static LoggedRun run(String name, JsonNode result, Source file, long place) {
    LoggedRun run = Benchmarks.run(name, file, place);
    double perSecond = Math.rint(UnitColumn.factor("s", result.path("time_unit").asText("ns")));
    result.forEachEntry(
        (key, value) -> {
          if (key.equals(REAL_TIME) || key.equals("cpu_time")) {
            run.measure(
                Field.metric(key, Unit.SECONDS, Better.LOW), Documents.number(value) / perSecond);
          } else if (NumberStyle.isPlain(value.asText()) && !BOOKKEEPING.contains(key)) {
            run.metrics.put(key, value.asDouble());
          }
        });
    if (result.path("error_occurred").asBoolean() || result.path("skipped").asBoolean()) {
      String word = result.path("skipped").asBoolean() ? "skipped" : "error";
      run.ended(StatusWords.ofWord(word), word);
      run.metrics.replaceAll((key, value) -> Double.NaN);
    }
    run.objective(REAL_TIME, Better.LOW, run.metrics.getOrDefault(REAL_TIME, Double.NaN));
    return run;
  }
}
