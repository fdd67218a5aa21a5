package dev.tunelens.internal.analyses.scaling;

import dev.tunelens.TraceException;
import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.estimate.AnalysisInput;
import dev.tunelens.internal.estimate.AnalysisOptions;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.FindingsBuilder;
import dev.tunelens.internal.model.runs.Better;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.Group;
import dev.tunelens.internal.model.runs.LevelColumn;
import dev.tunelens.internal.model.runs.MetricColumn;
import dev.tunelens.internal.model.runs.Partition;
import dev.tunelens.internal.model.runs.Role;
import dev.tunelens.internal.model.runs.RunColumn;
import dev.tunelens.internal.model.runs.Runs;
import dev.tunelens.internal.stats.Descriptive;
import dev.tunelens.internal.stats.convergence.ConvergenceCurve;
import dev.tunelens.internal.stats.convergence.IterationModel;
import dev.tunelens.internal.stats.forecast.Forecast;
import dev.tunelens.internal.stats.forecast.Point;
import dev.tunelens.internal.stats.forecast.ScaleAndSize;
import dev.tunelens.internal.stats.forecast.ScalingModel;
import dev.tunelens.internal.stats.forecast.Series;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Which algorithm and scale reach an objective soonest, and which get furthest by a deadline. */
final class Convergence {
  /** Columns that name algorithms, whatever role the loader gave them. */
  private static final Pattern ALGORITHM = Pattern.compile("algo(rithm)?|optimi[sz]er|solver");

  private final AnalysisOptions options;
  private final RunNumbers scale;
  private final CurveSource source;
  private final MetricColumn time;
  private final AnalysisInput input;
  private final List<LevelColumn> settings;
  private final FindingsBuilder builder;

  private Convergence(AnalysisInput asked, List<String> names, RunNumbers scale) {
    this.options = asked.options();
    this.scale = scale;
    this.source = CurveSource.of(asked.runs(), options);
    List<RunNumbers> used =
        Stream.concat(Stream.of(source.objective()), source.steps().stream()).toList();
    List<MetricColumn> times =
        TimeMetrics.chosen(
            asked.runs(), names, Stream.concat(used.stream(), Stream.of(scale)).toList());
    if (times.size() > 1) {
      throw TraceException.usage(
          "With curves, -m names one metric: the time. The objective goes to --objective.");
    }
    this.time = times.get(0);
    this.input = withAlgorithmsAsParameters(ScalingSettings.without(asked, scale, used, times));
    this.settings = input.runs().levels(Role.PARAMETER);
    this.builder = new FindingsBuilder(input, times);
  }

  static Findings of(AnalysisInput input, List<String> names, RunNumbers scale) {
    AnalysisOptions options = input.options();
    Scaling.requireModel(
        options,
        Stream.concat(
                Stream.of("auto"),
                Stream.of(IterationModel.Approach.values()).map(IterationModel.Approach::label))
            .toList());
    if (!options.size.isEmpty() || !Double.isNaN(options.atSize) || options.suggest > 0) {
      throw TraceException.usage(
          "--size, --at-size and --suggest are about whole runs. Leave them out when asking about curves.");
    }
    return new Convergence(input, names, scale).findings();
  }

  private static AnalysisInput withAlgorithmsAsParameters(AnalysisInput input) {
    Runs runs = input.runs();
    // The traces' label of that name only repeats parameters that are there already.
    boolean ofTraces = runs.findLevels(Field.SWEEP.name()).isPresent();
    List<RunColumn> columns =
        runs.columns().stream()
            .map(
                column ->
                    !ofTraces
                            && column instanceof LevelColumn levels
                            && ALGORITHM.matcher(RunNumbers.bare(column.name())).matches()
                        ? levels.withField(Field.of(column.name(), Role.PARAMETER))
                        : column)
            .toList();
    return new AnalysisInput(runs.with(columns), input.options());
  }

  private Findings findings() {
    builder.accountFor(List.of());
    ConvergenceComparison comparison =
        new ConvergenceComparison(
            builder, source.objective().name(), time.field().unit(), options.predict);
    boolean any = false;
    for (Group group : builder.groups()) {
      any |= run(group, comparison);
    }
    if (!any) {
      throw TraceException.input(
          "No finished run has a curve of %s with 2 or more iterations, a value of %s and a time in %s. See what was read with describe."
              .formatted(source.objective().name(), scale.name(), time.name()));
    }

    return builder.findings(
        ScalingSpec.ANALYSIS, comparison.build(), found -> ConvergenceTakeaways.of(found, scale));
  }

  private boolean run(Group group, ConvergenceComparison comparison) {
    int[] finished = IntStream.of(group.rows()).filter(input.runs()::isFinished).toArray();
    int[] rows = ScalingSettings.placed(finished, List.of(scale));
    if (rows.length < finished.length) {
      builder.note(group, Scaling.unplaced(finished.length - rows.length));
    }
    List<LevelColumn> algorithmSettings = algorithmSettings(rows);
    List<int[]> algorithms = Partition.of(rows, algorithmSettings);
    List<CurveSource.RawCurve> rawCurves =
        algorithms.stream()
            .flatMap(own -> scale.split(own).stream())
            .flatMap(atScale -> source.rawCurves(atScale).stream())
            .toList();
    double sign = source.better(rawCurves) == Better.HIGH ? -1 : 1;
    CurveSource.TimeMeaning clock = source.clock(time, rawCurves);
    List<ConvergenceModel> models = new ArrayList<>();
    for (int[] own : algorithms) {
      String name =
          algorithmSettings.stream()
              .filter(c -> !c.isMissing(own[0]))
              .map(c -> c.name() + "=" + c.text(own[0]))
              .collect(Collectors.joining(", "));
      fit(group, name, own, sign, clock).ifPresent(models::add);
    }
    if (models.isEmpty()) {
      return false;
    }
    if (models.size() == 1) {
      models.set(0, models.get(0).unnamed());
    }
    builder.note(
        NoteCode.CURVES_READ.note(
            "%s is taken as %s, and %s%s as better."
                .formatted(
                    time.name(),
                    clock.meaning,
                    sign > 0 ? "lower " : "higher ",
                    source.objective().name())));
    double deadline = Scaling.deadline(options, time);
    comparison.add(
        group,
        models,
        sign,
        Double.isNaN(options.target) ? commonLevel(models) : sign * options.target,
        !Double.isNaN(options.target) || Double.isNaN(deadline),
        deadline);
    return true;
  }

  /** The settings that tell algorithms apart. One that changes along a curve is a schedule. */
  private List<LevelColumn> algorithmSettings(int[] rows) {
    List<RunNumbers> axes = Stream.concat(Stream.of(scale), source.steps().stream()).toList();
    Set<LevelColumn> found =
        new HashSet<>(ScalingSettings.independent(List.of(rows), axes, settings));
    // Algorithms that were run at different scales share no cell, and are still not one.
    settings.stream()
        .filter(
            c ->
                ALGORITHM.matcher(RunNumbers.bare(c.name())).matches()
                    && rows.length > 0
                    && c.varies(rows))
        .forEach(found::add);
    return settings.stream().filter(found::contains).toList();
  }

  /** A level that all curves reach or, of many, all but a tenth, which may have diverged. */
  private static double commonLevel(List<ConvergenceModel> models) {
    List<ConvergenceCurve> curves =
        models.stream().flatMap(one -> one.progress().curves().stream()).toList();
    return Descriptive.quantiles(
        curves.stream().mapToDouble(ConvergenceCurve::best).toArray(), curves.size() > 8 ? 0.9 : 1)[
        0];
  }

  private Optional<ConvergenceModel> fit(
      Group group, String name, int[] rows, double sign, CurveSource.TimeMeaning clock) {
    List<ConvergenceCurve> curves = new ArrayList<>();
    List<Point> paces = new ArrayList<>();
    int unusable = 0;
    int gaps = 0;
    for (int[] atScale : scale.split(rows)) {
      double at = scale.at(atScale[0]);
      double[] times = source.paces(atScale, time, clock);
      if (times.length > 0) {
        paces.add(new Point(new ScaleAndSize(at, 1), times));
      }
      unusable +=
          (int)
              IntStream.of(atScale)
                  .filter(
                      row ->
                          !source.hasValue(row)
                              && (clock != CurveSource.TimeMeaning.PER_ITERATION
                                  || time.isMissing(row)))
                  .count();
      boolean rowsLack =
          !source.steps().isEmpty() && !IntStream.of(atScale).allMatch(source::hasValue);
      for (CurveSource.RawCurve raw : source.rawCurves(atScale)) {
        SortedMap<Double, Double> values = new TreeMap<>(raw.values());
        gaps += values.values().removeIf(value -> !Double.isFinite(value)) || rowsLack ? 1 : 0;
        values.replaceAll((iteration, value) -> sign * value);
        if (values.size() > 1) {
          curves.add(new ConvergenceCurve(at, values));
        } else {
          unusable += raw.rows().length;
        }
      }
    }
    String prefix = name.isEmpty() ? "" : name + ", ";
    if (gaps > 0) {
      builder.note(
          group,
          NoteCode.CURVE_NOT_FINITE
              .note(
                  "Some curves have values that are missing or not finite, as when training diverges. Only their finite values are used.")
              .at(prefix + "up to " + Words.count(gaps, "curve")));
    }
    boolean lost = curves.isEmpty() || paces.isEmpty();
    if (lost || unusable > 0) {
      builder.note(
          group,
          NoteCode.CURVE_MISSING
              .note("Runs that lack a curve or a time are left out.")
              .at(prefix + Words.count(lost ? rows.length : unusable, "run")));
    }
    if (lost) {
      return Optional.empty();
    }
    Series series = new Series(paces);
    return Optional.of(
        new ConvergenceModel(
            name,
            new IterationModel(curves),
            series,
            paces.size() > 1 ? new Forecast(series, ScalingModel.AUTO, input.confidence()) : null,
            options.model.equals("auto")
                ? null
                : IterationModel.Approach.valueOf(options.model.toUpperCase(Locale.ROOT)),
            input.confidence()));
  }
}
