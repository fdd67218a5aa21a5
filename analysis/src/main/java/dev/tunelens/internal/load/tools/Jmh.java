package dev.tunelens.internal.load.tools;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.io.DamagedFile;
import dev.tunelens.internal.io.Source;
import dev.tunelens.internal.load.rawtable.RawTable;
import dev.tunelens.internal.load.rawtable.TableFile;
import dev.tunelens.internal.load.rawtable.TextColumn;
import dev.tunelens.internal.load.tables.LoggedRun;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.Better;
import dev.tunelens.internal.model.runs.ColumnName;
import dev.tunelens.internal.model.runs.Curve;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.Layer;
import dev.tunelens.internal.model.runs.MetricNames;
import dev.tunelens.internal.model.runs.Role;
import dev.tunelens.internal.model.runs.RunDetails;
import dev.tunelens.internal.model.runs.UnitColumn;
import dev.tunelens.internal.stats.Descriptive;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** JMH's results, as JSON or CSV: a run for each fork of a benchmark, mode and setting. */
final class Jmh implements ToolReader {
  private static final String SCORE = "score";
  private static final String UNIT = "score_unit";
  private static final String BENCHMARK = "benchmark";
  private static final Field MODE = Field.of("mode", Role.CONTEXT);
  private static final Field ERROR = Field.metric("score_error", Unit.NONE, Better.UNKNOWN);
  private static final Pattern PARAMETER = Pattern.compile("(?i)param:\\s*(.+)");

  @Override
  public String name() {
    return "jmh";
  }

  @Override
  public List<Source> mainFiles(ListedFile file) {
    return file.mainIf(
        file.hasKeys(BENCHMARK, "mode", "primaryMetric")
            || file.hasKeys(BENCHMARK, "mode", "jmhVersion")
            || file.hasColumns(BENCHMARK, "mode", "samples", SCORE, "unit"));
  }

  @Override
  public List<LoggedRun> read(List<Source> files, Consumer<NoteEntry> notes) {
    List<LoggedRun> runs =
        BenchmarkExports.read(
            files, notes, file -> BenchmarkExports.isJson(file) ? json(file) : csv(file, notes));
    Map<String, String> units = new HashMap<>();
    for (LoggedRun run : runs) {
      convert(
          run,
          units.computeIfAbsent(
              run.subject.getOrDefault(MODE, ""), mode -> run.labels.getOrDefault(UNIT, "")));
    }
    return Benchmarks.assignRole(runs);
  }

  private static LoggedRun run(
      String benchmark, String mode, String unit, double score, Source file, long line) {
    LoggedRun run = new LoggedRun(benchmark, file.name(), line);
    run.labels.put(Benchmarks.NAME, benchmark);
    run.labels.put(UNIT, unit);
    run.subject.put(MODE, mode);
    Better better =
        mode.equalsIgnoreCase("thrpt") || unit.startsWith("ops/") ? Better.HIGH : Better.LOW;
    run.declared.put(SCORE, Field.metric(SCORE, Unit.NONE, better));
    run.objective(SCORE, better, score);
    return run;
  }

  private static List<LoggedRun> json(Source file) throws DamagedFile {
    JsonNode root = Documents.json(file);
    List<LoggedRun> runs = new ArrayList<>();
    for (JsonNode result :
        root.has(BENCHMARK)
            ? List.of(root)
            : root.isArray() ? root : root.findParents("primaryMetric")) {
      JsonNode forks = Documents.required(result, "primaryMetric", file).path("rawData");
      for (int fork = 0; fork < Math.max(1, forks.size()); fork++) {
        runs.add(fork(result, fork, file, runs.size() + 1L));
      }
    }
    return runs;
  }

  /** Forks are the repeats, as the iterations of one JVM share its luck. */
  private static LoggedRun fork(JsonNode result, int fork, Source file, long place) {
    JsonNode primary = result.path("primaryMetric");
    LoggedRun run =
        run(
            result.path(BENCHMARK).asText(),
            result.path("mode").asText(),
            primary.path("scoreUnit").asText(),
            score(primary, fork),
            file,
            place);
    if (primary.path("rawData").size() > 1) {
      run.details = run.details.named(run.details.name() + "/" + (fork + 1));
    }
    run.measure(ERROR, Documents.number(primary.path("scoreError")));
    result
        .path("params")
        .forEachEntry((name, value) -> run.parameters.put(name, Documents.text(value)));
    for (String key : List.of("threads", "jdkVersion", "vmName")) {
      run.ifVarying.put(Field.parameter(key, Layer.PLATFORM), result.path(key).asText());
    }
    // An IDE's agent has another port in each launch.
    run.ifVarying.put(
        Field.parameter("jvmArgs", Layer.PLATFORM),
        Documents.texts(result.path("jvmArgs")).stream()
            .filter(arg -> !arg.startsWith("-javaagent"))
            .collect(Collectors.joining(" ")));
    result
        .path("secondaryMetrics")
        .properties()
        .forEach(metric -> secondary(run, metric.getKey(), score(metric.getValue(), fork)));
    Curve.Builder iterations = Curve.named(SCORE);
    int step = 0;
    for (JsonNode iteration : primary.path("rawData").path(fork)) {
      iterations.add(++step, Documents.number(iteration));
    }
    run.add(iterations.build());
    return run;
  }

  /**
   * A fork's mean. A score that is no mean of the iterations, such as a count, goes to the first.
   */
  private static double score(JsonNode metric, int fork) {
    double score = Documents.number(metric.path(SCORE));
    double[] forks =
        metric
            .path("rawData")
            .valueStream()
            .mapToDouble(
                own -> Descriptive.mean(own.valueStream().mapToDouble(Documents::number).toArray()))
            .toArray();
    boolean averaged =
        forks.length > 1
            && fork < forks.length
            && Descriptive.relativeRange(new double[] {score, Descriptive.mean(forks)}) < 0.01;
    return averaged ? forks[fork] : fork == 0 ? score : Double.NaN;
  }

  private static List<LoggedRun> csv(Source file, Consumer<NoteEntry> notes) throws DamagedFile {
    RawTable table = TableFile.read(file, notes);
    List<LoggedRun> runs = new ArrayList<>();
    for (int row = 0; row < table.size(); row++) {
      Map<String, String> cells = new HashMap<>();
      Map<String, String> parameters = new LinkedHashMap<>();
      for (TextColumn column : table.columns()) {
        Matcher parameter = PARAMETER.matcher(column.name());
        if (!parameter.matches()) {
          cells.put(ColumnName.of(column.name()).joined().replaceAll("\\d", ""), column.text(row));
        } else if (!column.text(row).isEmpty()) {
          parameters.put(parameter.group(1), column.text(row));
        }
      }
      String name = cells.getOrDefault(BENCHMARK, "");
      double score = number(cells.getOrDefault(SCORE, ""));
      // A profiler's rows follow their benchmark's, as BENCHMARK:METRIC.
      LoggedRun previous = runs.isEmpty() ? null : runs.get(runs.size() - 1);
      if (previous != null && name.startsWith(previous.details.name() + ":")) {
        secondary(previous, name.substring(previous.details.name().length() + 1), score);
        continue;
      }
      LoggedRun run =
          run(
              name,
              cells.getOrDefault("mode", ""),
              cells.getOrDefault("unit", ""),
              score,
              file,
              table.places().get(row).line());
      run.measure(ERROR, number(cells.getOrDefault("scoreerror", "")));
      run.parameters.putAll(parameters);
      run.ifVarying.put(
          Field.parameter("threads", Layer.PLATFORM), cells.getOrDefault("threads", ""));
      runs.add(run);
    }
    return runs;
  }

  /** JMH writes the locale's decimal mark, and no grouping. */
  private static double number(String cell) {
    return Documents.number(cell.replace(',', '.'));
  }

  /** Before JMH 1.37, a middle dot comes before a profiler's metric. */
  private static void secondary(LoggedRun run, String name, double value) {
    String plain = name.substring(name.lastIndexOf('·') + 1);
    if (!run.metrics.containsKey(plain)) {
      run.measure(MetricNames.field(plain).withUnit(Unit.NONE), value);
    }
  }

  /** Brings a score to the unit that the first of its mode has. */
  private static void convert(LoggedRun run, String wanted) {
    String unit = run.labels.getOrDefault(UNIT, "");
    double factor = UnitColumn.factor(unit, wanted);
    if (Double.isNaN(factor) && !unit.equals(wanted)) {
      run.subject.merge(MODE, unit, (mode, own) -> mode + " " + own);
    } else if (!unit.equals(wanted)) {
      run.labels.put(UNIT, wanted);
      Stream.of(SCORE, ERROR.name())
          .forEach(name -> run.metrics.computeIfPresent(name, (key, value) -> value * factor));
      List<Curve> scaled = new ArrayList<>();
      for (Curve curve : run.details.curves()) {
        Curve.Builder points = Curve.named(SCORE);
        IntStream.range(0, curve.size())
            .forEach(i -> points.add(curve.step(i), curve.value(i) * factor));
        scaled.add(points.build());
      }
      run.details =
          RunDetails.NONE
              .named(run.details.name())
              .readAt(run.details.file(), run.details.line())
              .withCurves(scaled);
    }
  }
}
