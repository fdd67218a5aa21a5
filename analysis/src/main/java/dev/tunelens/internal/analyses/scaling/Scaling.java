package dev.tunelens.internal.analyses.scaling;

import dev.tunelens.TraceException;
import dev.tunelens.internal.analyses.scaling.ScalingSpec.Predicted;
import dev.tunelens.internal.analyses.scaling.ScalingSpec.Sizes;
import dev.tunelens.internal.analyses.scaling.ScalingSpec.Terms;
import dev.tunelens.internal.analyses.scaling.ScalingSpec.TimeErrors;
import dev.tunelens.internal.base.NearMatches;
import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.estimate.AnalysisInput;
import dev.tunelens.internal.estimate.AnalysisOptions;
import dev.tunelens.internal.findings.Column;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.FindingsBuilder;
import dev.tunelens.internal.findings.ResultTable;
import dev.tunelens.internal.findings.TableBuilder;
import dev.tunelens.internal.findings.TableSpec;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.Group;
import dev.tunelens.internal.model.runs.Level;
import dev.tunelens.internal.model.runs.LevelColumn;
import dev.tunelens.internal.model.runs.MetricColumn;
import dev.tunelens.internal.model.runs.Runs;
import dev.tunelens.internal.stats.forecast.Forecast;
import dev.tunelens.internal.stats.forecast.ModelCurves;
import dev.tunelens.internal.stats.forecast.Point;
import dev.tunelens.internal.stats.forecast.ScaleAndSize;
import dev.tunelens.internal.stats.forecast.ScalingModel;
import dev.tunelens.internal.stats.forecast.Series;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How a job's time depends on the size of its cluster, and which size to choose. */
public final class Scaling {
  /** Two scales give a shape, and the third tests it. */
  private static final int LEAST_SCALES = 3;

  private final AnalysisOptions options;
  private final RunNumbers scale;
  private final RunNumbers size;
  private final ScalingModel model;
  private final AnalysisInput input;
  private final FindingsBuilder builder;
  private final Suggestions suggestions;
  private final List<ScalingJob> jobs = new ArrayList<>();
  private long mostScales;

  private Scaling(
      AnalysisInput asked,
      List<MetricColumn> metrics,
      RunNumbers scale,
      RunNumbers size,
      boolean onlyFittable) {
    this.options = asked.options();
    requireModel(options, Stream.of(ScalingModel.values()).map(ScalingModel::label).toList());
    this.scale = scale;
    this.size = size;
    this.model = ScalingModel.valueOf(options.model.toUpperCase(Locale.ROOT));
    AnalysisInput whole = ScalingSettings.without(asked, scale, List.of(size), metrics);
    this.input = ScalingSettings.oneJobPerGroup(whole, List.of(scale, size));
    this.builder =
        new FindingsBuilder(
            input,
            JobNames.of(whole, input).stream()
                .filter(job -> !onlyFittable || scale.distinct(job.rows()) >= LEAST_SCALES)
                .toList(),
            metrics);
    this.suggestions = new Suggestions(builder);
  }

  /** Whether some column counts cores or machines, and some job ran at enough of its values. */
  public static boolean applies(AnalysisInput input) {
    return RunNumbers.guess(input.runs())
        .filter(
            axis ->
                input.groups().stream()
                    .anyMatch(group -> axis.distinct(group.rows()) >= LEAST_SCALES))
        .filter(
            axis ->
                ScalingSettings.oneJobPerGroup(input, List.of(axis)).groups().stream()
                    .anyMatch(job -> axis.distinct(job.rows()) >= LEAST_SCALES))
        .isPresent();
  }

  /**
   * For a report: the jobs that can be fitted, on those of the metrics that are times, or else on
   * the main time.
   */
  public static Findings ofTimes(AnalysisInput input, List<String> names) {
    List<String> times =
        names.stream().filter(name -> TimeMetrics.isTime(input.runs().metric(name))).toList();
    if (times.isEmpty() && !names.isEmpty()) {
      throw TraceException.usage("None of the chosen metrics is a time.");
    }
    Findings found = of(input, times, true);
    // A report shows the jobs of one workload together, where their own takeaways would blur.
    boolean split =
        !input.grouping().isEmpty() && found.main().context().size() > input.grouping().size();
    return split ? found.saying(found.overall()) : found;
  }

  public static Findings of(AnalysisInput input, List<String> names) {
    return of(input, names, false);
  }

  private static Findings of(AnalysisInput asked, List<String> names, boolean onlyFittable) {
    Runs runs = asked.runs();
    RunNumbers scale = RunNumbers.scale(runs, asked.options().over);
    AnalysisInput input = asked.with(copy -> copy.over = scale.name());
    AnalysisOptions options = input.options();
    if (isAboutCurves(options)) {
      return Convergence.of(input, names, scale);
    }
    if (options.size.isEmpty() && !Double.isNaN(options.atSize)) {
      throw TraceException.usage(
          "--at-size needs --size, the column that holds the amount of data.");
    }
    RunNumbers size =
        options.size.isEmpty() ? RunNumbers.ONE : RunNumbers.named(runs, "--size", options.size);
    if (size.name().equals(scale.name())) {
      throw TraceException.usage(
          "--size and --over both name " + scale.name() + ". --size is the amount of data.");
    }
    List<MetricColumn> metrics = TimeMetrics.chosen(runs, names, List.of(scale, size));
    return new Scaling(input, metrics, scale, size, onlyFittable).findings(metrics);
  }

  private static boolean isAboutCurves(AnalysisOptions options) {
    return !options.objective.isEmpty()
        || !options.iteration.isEmpty()
        || !Double.isNaN(options.target);
  }

  static void requireModel(AnalysisOptions options, List<String> known) {
    if (!known.contains(options.model)) {
      throw NearMatches.unknown(
          isAboutCurves(options) ? "model of convergence" : "model of time", options.model, known);
    }
  }

  /** The deadline in the metric's unit; NaN if there is none. */
  static double deadline(AnalysisOptions options, MetricColumn metric) {
    Level read = Level.setting("time", options.deadline);
    if (read.key().endsWith(" seconds") && metric.field().unit() != Unit.SECONDS) {
      throw TraceException.usage(
          metric.name()
              + " is not known to be in seconds. Give --deadline as a bare number in its unit.");
    }
    return read.number();
  }

  private Findings findings(List<MetricColumn> metrics) {
    builder.accountFor(metrics);
    for (Group group : builder.groups()) {
      metrics.forEach(metric -> fit(group, metric));
    }
    if (jobs.isEmpty() && (options.suggest == 0 || mostScales == 0)) {
      throw TraceException.input(tooFew());
    }
    for (ScalingJob job : jobs) {
      job.doubts(scale.name()).forEach(note -> builder.note(job.group(), note));
    }
    List<ResultTable> built =
        List.of(
            predictions(Predicted.TABLE, ScalingJob::shown),
            fill(builder.table(Sizes.TABLE), job -> List.of(JobSizing.of(job))),
            fill(builder.table(TimeErrors.TABLE), ModelBacktest::of),
            fill(builder.table(Terms.TABLE), ErnestTerm::of),
            predictions(Predicted.CURVE, ScalingJob::considered),
            suggestions.build());
    return builder.findings(
        ScalingSpec.ANALYSIS, built, found -> new ScalingTakeaways(found, scale, size).of(jobs));
  }

  private ResultTable predictions(
      TableSpec<ScalePrediction> spec, Function<ScalingJob, List<Double>> scales) {
    Column.Rank rank = options.size.isEmpty() ? Column.Rank.HIDDEN : Column.Rank.DETAIL;
    return fill(
        builder.table(spec).change(Predicted.SIZE.ranked(rank)),
        job -> ScalePrediction.of(job, scales.apply(job)));
  }

  private <S> ResultTable fill(TableBuilder<S> table, Function<ScalingJob, List<S>> sources) {
    for (ScalingJob job : jobs) {
      sources.apply(job).forEach(source -> table.add(job.group().key(), source));
    }
    return table.build();
  }

  private int needed() {
    return model == ScalingModel.ERNEST && options.size.isEmpty()
        ? ModelCurves.ERNEST_TERMS.size()
        : LEAST_SCALES;
  }

  private String tooFew() {
    boolean split = builder.groups().size() > 1;
    List<String> by = input.grouping().stream().map(LevelColumn::name).toList();
    return "A scaling model needs timed runs at "
        + needed()
        + " or more distinct values of "
        + scale.name()
        + (split ? ", and no group has more than " : ", and there are runs at ")
        + mostScales
        + ". "
        + (split
            ? "The groups are by " + Words.list(by, 8) + "; choose others with --by, or run"
            : "Run")
        + " more sizes"
        + (mostScales > 0 ? " (--suggest " + (needed() - mostScales) + " names some)." : ".");
  }

  private void fit(Group group, MetricColumn metric) {
    List<RunNumbers> axes = List.of(scale, size);
    int[] measured = group.measured(metric);
    int[] rows =
        IntStream.of(ScalingSettings.placed(measured, axes))
            .filter(row -> metric.value(row) > 0)
            .toArray();
    if (rows.length < measured.length) {
      builder.note(group, unplaced(measured.length - rows.length));
    }
    if (rows.length == 0) {
      return;
    }
    Series series = series(rows, scale, size, metric::value);
    double amount =
        Double.isNaN(options.atSize) ? series.sizes()[series.sizes().length - 1] : options.atSize;
    mostScales = Math.max(mostScales, series.scales().length);
    if (options.suggest > 0) {
      suggestions.add(group, metric, series, amount, options);
    }
    if (series.scales().length < needed()) {
      builder.note(
          group,
          NoteCode.SCALES_TOO_FEW
              .note(
                  "A group is left out, since a model needs runs at "
                      + needed()
                      + " or more distinct scales.")
              .at(
                  Words.count(rows.length, "run")
                      + " at "
                      + Words.count(series.scales().length, "scale")));
      return;
    }
    if (series.sizes().length == 1 && amount != series.sizes()[0]) {
      builder.note(
          group,
          NoteCode.SIZE_UNTESTED.note(
              "All runs had one size of data, so its effect is assumed and not measured: only the part of the time that divides among machines grows with it."));
    }
    ScalingSettings.doubts(group, rows, axes).forEach(builder::note);
    jobs.add(
        new ScalingJob(
            group,
            metric,
            new Forecast(relevant(series, amount), model, input.confidence()),
            amount,
            !options.size.isEmpty(),
            deadline(options, metric),
            options.predict));
  }

  /** Runs on other sizes of data add nothing where the size asked about covers every scale. */
  private Series relevant(Series series, double amount) {
    Series own = series.where(point -> point.size() == amount);
    return model != ScalingModel.ERNEST && own.scales().length == series.scales().length
        ? own
        : series;
  }

  static NoteEntry unplaced(int runs) {
    return NoteCode.SCALE_MISSING
        .note("Runs whose scale, size or time is unset or not above 0 are left out.")
        .at(Words.count(runs, "run"));
  }

  static Series series(int[] rows, RunNumbers scale, RunNumbers size, IntToDoubleFunction time) {
    List<Point> points = new ArrayList<>();
    for (int[] atScale : scale.split(rows)) {
      for (int[] repeats : size.split(atScale)) {
        points.add(
            new Point(
                new ScaleAndSize(scale.at(repeats[0]), size.at(repeats[0])),
                IntStream.of(repeats).mapToDouble(time).toArray()));
      }
    }
    return new Series(points);
  }
}
