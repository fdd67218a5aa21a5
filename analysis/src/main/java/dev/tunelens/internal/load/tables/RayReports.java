package dev.tunelens.internal.load.tables;

import static dev.tunelens.internal.load.tables.MetricCell.number;

import dev.tunelens.internal.io.Decoding;
import dev.tunelens.internal.io.Source;
import dev.tunelens.internal.load.rawtable.RawTable;
import dev.tunelens.internal.load.rawtable.TextColumn;
import dev.tunelens.internal.model.runs.Curve;
import dev.tunelens.internal.model.runs.Role;
import dev.tunelens.internal.model.runs.RunDetails;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Each Ray Tune trial's curves, number and start, from all of its reports. */
final class RayReports {
  private static final String STEP = "training_iteration";
  private static final String ELAPSED = "time_total_s";

  /** The default searcher counts its trials: dbd34_00017. Others name them at random. */
  private static final Pattern COUNTED = Pattern.compile("\\w+_(\\d{5,9})");

  private final Map<String, List<Integer>> byTrial = new HashMap<>();
  private final TextColumn steps;
  private final TextColumn elapsed;
  private final TextColumn timestamps;
  private final List<TextColumn> metrics;

  private RayReports(RawTable reports, ColumnRoles roles) {
    TextColumn ids = column(reports, "trial_id");
    for (int i = 0; i < ids.count(); i++) {
      byTrial.computeIfAbsent(ids.cell(i), id -> new ArrayList<>()).add(ids.row(i));
    }
    this.steps = column(reports, STEP);
    this.elapsed = column(reports, ELAPSED);
    this.timestamps = column(reports, "timestamp");
    List<String> measured = roles.with(Role.METRIC).stream().map(TextColumn::name).toList();
    this.metrics =
        reports.columns().stream()
            .filter(c -> ids.count() > byTrial.size() && measured.contains(c.name()))
            .filter(c -> !Set.of(STEP, ELAPSED).contains(c.name()))
            .toList();
  }

  /** Whether it is the {@code result.json} in a trial's folder. */
  static boolean isTrialFile(Source file) {
    Path path = file.path().orElse(null);
    if (path == null
        || !path.endsWith("result.json")
        || !Files.exists(path.resolveSibling("params.json"))) {
      return false;
    }
    try {
      return Files.exists(path.resolveSibling("progress.csv"))
          || Files.exists(path.resolveSibling("error.txt"))
          || Decoding.text(file.head()).contains('"' + STEP + '"');
    } catch (IOException e) {
      return false;
    }
  }

  /** A crash leaves error.txt beside the reports. A trial that is done was retried after it. */
  static IntPredicate crashed(RawTable lastReports) {
    TextColumn done = column(lastReports, "done");
    return row -> {
      String file = lastReports.places().get(row).file();
      return file.endsWith("result.json")
          && !done.text(row).equalsIgnoreCase("true")
          && Files.exists(Path.of(file).resolveSibling("error.txt"));
    };
  }

  /** Amends the rows of a table that has one of the reports for each trial. */
  static BiFunction<Integer, RunDetails, RunDetails> details(RawTable reports, ColumnRoles roles) {
    RayReports all = new RayReports(reports, roles);
    TextColumn ids = column(roles.table, "trial_id");
    return (row, found) -> all.amend(ids.text(row), found);
  }

  private RunDetails amend(String trial, RunDetails found) {
    List<Integer> rows = byTrial.get(trial);
    if (rows == null) {
      return found;
    }
    // A report's timestamp is in whole seconds.
    double start = Math.rint(number(timestamps, rows.get(0)) - number(elapsed, rows.get(0)));
    RunDetails details =
        found
            .named(trial)
            .startedAt(Double.isFinite(start) ? start : found.start())
            .withCurves(metrics.stream().map(metric -> curve(metric, rows)).toList());
    Matcher counted = COUNTED.matcher(trial);
    return counted.matches() ? details.numbered(Long.parseLong(counted.group(1))) : details;
  }

  private Curve curve(TextColumn metric, List<Integer> rows) {
    Curve.Builder curve = Curve.named(metric.name());
    for (int i = 0; i < rows.size(); i++) {
      int row = rows.get(i);
      double step = number(steps, row);
      if (!metric.text(row).isEmpty()) {
        curve.add(Double.isFinite(step) ? step : i + 1, number(elapsed, row), number(metric, row));
      }
    }
    return curve.build();
  }

  private static TextColumn column(RawTable table, String name) {
    return table.find(name).orElse(new TextColumn(name));
  }
}
