package dev.tunelens.internal.load.dml;

import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.io.DamagedFile;
import dev.tunelens.internal.io.DamagedRow;
import dev.tunelens.internal.io.DelimitedReader;
import dev.tunelens.internal.io.Layout;
import dev.tunelens.internal.io.Line;
import dev.tunelens.internal.io.Source;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.Status;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Reads applicative.csv: one row a run, with times in milliseconds, row counts and scores. */
final class ApplicativeFile {
  private static final List<String> NOT_SCORES =
      RunKey.columnsAnd(
          "dataset",
          "family",
          "fitTime",
          "transformTime",
          "trainCount",
          "testCount",
          "features",
          "status",
          "error",
          "cores",
          "quality");
  private static final List<String> RELEASE_SCORES =
      List.of(
          "accuracy",
          "r2",
          "silhouette",
          "f1",
          "weightedPrecision",
          "weightedRecall",
          "rmse",
          "mse",
          "mae");

  private static final Set<String> SUCCESS =
      Set.of("ok", "success", "succeeded", "complete", "completed", "done");

  private final Layout layout;
  private final int[] key;
  private final Map<String, Integer> columns = new HashMap<>();
  private final Map<Integer, Field> scores = new LinkedHashMap<>();
  private final Map<RunKey, RunValues> runs = new HashMap<>();

  private ApplicativeFile(Layout layout) {
    this.layout = layout;
    this.key = RunKey.positions(layout);
    RELEASE_SCORES.stream()
        .filter(name -> column(name) >= 0)
        .forEach(name -> scores.put(column(name), DmlMetrics.score(name)));
    Set<Integer> taken = NOT_SCORES.stream().map(this::column).collect(Collectors.toSet());
    for (int i = 0; i < layout.names().size(); i++) {
      if (!taken.contains(i) && !layout.names().get(i).isEmpty()) {
        scores.putIfAbsent(i, DmlMetrics.score(layout.names().get(i)));
      }
    }
  }

  static FileValues read(Source file) throws DamagedFile {
    Layout layout = Layout.of(file, RunKey.columnsAnd("fitTime"));
    ApplicativeFile reader = new ApplicativeFile(layout);
    return FileValues.of(reader.runs, DelimitedReader.read(file, layout, reader::row), file);
  }

  private int column(String name) {
    return columns.computeIfAbsent(name, layout::column);
  }

  private void row(Line line) {
    RunKey run = RunKey.of(line, key);
    RunValues readings = new RunValues();
    double inference = amount(line, "transformTime") / 1000;
    double tested = amount(line, "testCount");
    readings.values.put(DmlMetrics.TRAIN_TIME, amount(line, "fitTime") / 1000);
    readings.values.put(DmlMetrics.INFERENCE_TIME, inference);
    readings.values.put(DmlMetrics.THROUGHPUT, inference > 0 ? tested / inference : Double.NaN);
    readings.values.put(DmlMetrics.QUALITY, quality(line));
    readings.values.put(DmlMetrics.TRAIN_COUNT, amount(line, "trainCount"));
    readings.values.put(DmlMetrics.TEST_COUNT, tested);
    readings.values.put(DmlMetrics.FEATURES, amount(line, "features"));
    scores.forEach((at, field) -> readings.scores.put(field, score(line, at, field)));
    readings.cores = amount(line, "cores");
    readings.dataset = line.text(column("dataset"));
    readings.error = line.text(column("error"));
    String status = line.text(column("status")).toLowerCase(Locale.ROOT);
    readings.status = status.isEmpty() || SUCCESS.contains(status) ? Status.FINISHED : status;
    readings.statusRecorded = !status.isEmpty();
    if (runs.putIfAbsent(run, readings) != null) {
      throw new DamagedRow("an earlier row has the same algorithm, platformId and runId");
    }
  }

  private double amount(Line line, String name) {
    double value = line.number(column(name));
    if (value < 0 || Double.isInfinite(value)) {
      throw new DamagedRow(
          name + " " + Words.quote(line.text(column(name))) + " is not a possible amount");
    }
    return value;
  }

  /** A column that the layout does not know may hold remarks, which do not spoil the run. */
  private static double score(Line line, int column, Field field) {
    try {
      return line.number(column);
    } catch (DamagedRow e) {
      if (RELEASE_SCORES.contains(field.name())) {
        throw e;
      }
      return Double.NaN;
    }
  }

  private double quality(Line line) {
    return DmlMetrics.qualitySources(line.text(column("family")))
        .mapToDouble(name -> line.number(column(name)))
        .filter(value -> !Double.isNaN(value))
        .findFirst()
        .orElse(Double.NaN);
  }
}
