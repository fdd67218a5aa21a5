package dev.tunelens.internal.load.tools;

import static java.util.Objects.requireNonNull;

import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.io.JsonText;
import dev.tunelens.internal.io.Source;
import dev.tunelens.internal.load.tables.LoggedRun;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Reads a benchmark harness's files. One launch's JSON and CSV exports would pass for repeats. */
final class BenchmarkExports {
  /** CSV has six decimals. */
  private static final double ROUNDING = 1e-6;

  private BenchmarkExports() {}

  static boolean isJson(Source file) {
    return JsonText.begins(new ListedFile(file, true).head());
  }

  /** The runs of all files, less those of a CSV whose results a JSON file has too. */
  static List<LoggedRun> read(
      List<Source> files, Consumer<NoteEntry> notes, ToolReader.FileRuns reader) {
    Map<Boolean, List<Source>> byJson =
        files.stream().collect(Collectors.partitioningBy(BenchmarkExports::isJson));
    List<LoggedRun> runs = new ArrayList<>();
    List<double[]> known = new ArrayList<>();
    for (boolean json : List.of(true, false)) {
      for (Source file : requireNonNull(byJson.get(json))) {
        List<LoggedRun> own = ToolReader.each(List.of(file), notes, reader);
        double[] means = means(own);
        if (json) {
          known.add(means);
        }
        if (json || means.length == 0 || known.stream().noneMatch(other -> agree(means, other))) {
          runs.addAll(own);
        } else {
          notes.accept(
              NoteCode.RUNS_REPEATED
                  .note("A CSV export is left out, as a JSON export has the same results.")
                  .at(file.name()));
        }
      }
    }
    return runs;
  }

  /** The mean result of each benchmark and setting, in order. */
  private static double[] means(List<LoggedRun> runs) {
    Map<Object, DoubleSummaryStatistics> results = new LinkedHashMap<>();
    for (LoggedRun run : runs) {
      DoubleSummaryStatistics own =
          results.computeIfAbsent(
              List.of(run.details.name(), run.parameters), key -> new DoubleSummaryStatistics());
      run.objectives
          .keySet()
          .forEach(name -> own.accept(run.metrics.getOrDefault(name, Double.NaN)));
    }
    return results.values().stream().mapToDouble(DoubleSummaryStatistics::getAverage).toArray();
  }

  private static boolean agree(double[] some, double[] others) {
    return some.length == others.length
        && IntStream.range(0, some.length).allMatch(i -> Math.abs(some[i] - others[i]) <= ROUNDING);
  }
}
