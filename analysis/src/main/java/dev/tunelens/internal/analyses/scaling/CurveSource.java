package dev.tunelens.internal.analyses.scaling;

import dev.tunelens.TraceException;
import dev.tunelens.internal.estimate.AnalysisOptions;
import dev.tunelens.internal.model.runs.Better;
import dev.tunelens.internal.model.runs.History;
import dev.tunelens.internal.model.runs.LevelColumn;
import dev.tunelens.internal.model.runs.MetricColumn;
import dev.tunelens.internal.model.runs.Partition;
import dev.tunelens.internal.model.runs.Role;
import dev.tunelens.internal.model.runs.RunColumn;
import dev.tunelens.internal.model.runs.Runs;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds convergence curves in runs: either a curve in each run, or a row for each iteration.
 *
 * @param iteration null when each run holds its curve
 */
record CurveSource(Runs runs, RunNumbers objective, @Nullable RunNumbers iteration) {
  private static final List<Pattern> ITERATION =
      Stream.of("(training|num|n)?iter(ation)?s?", "(global)?steps?", "epochs?|rounds?")
          .map(Pattern::compile)
          .toList();
  private static final List<Pattern> OBJECTIVE =
      Stream.of("objective", ".*(loss|error|suboptimality|gap)", ".*(accuracy|acc|score)")
          .map(Pattern::compile)
          .toList();
  private static final Pattern PER_ITERATION = Pattern.compile(".*(step|iter|epoch|round).*");

  /** How a time relates to the iterations. */
  enum TimeMeaning {
    PER_ITERATION("the time of one iteration"),
    ELAPSED("the time since the run began"),
    WHOLE_RUN("the time of the whole run, spread evenly over its iterations");

    final String meaning;

    TimeMeaning(String meaning) {
      this.meaning = meaning;
    }
  }

  /** One run: its values by iteration, and the rows that they are from. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
  record RawCurve(int[] rows, SortedMap<Double, Double> values) {}

  static CurveSource of(Runs runs, AnalysisOptions options) {
    String history = History.FIELD.name();
    boolean wanted =
        options.objective.isEmpty()
            || options.objective.equals(history)
            || (options.objective.equals("objective")
                && find(runs, OBJECTIVE.subList(0, 1)).isEmpty());
    if (wanted && options.iteration.isEmpty() && runs.findLevels(history).isPresent()) {
      return new CurveSource(
          runs, new RunNumbers("objective", List.of(history), row -> Double.NaN), null);
    }
    List<String> curves = runs.curveNames(runs.allRows());
    Optional<String> curve =
        options.objective.isEmpty()
            ? find(curves, OBJECTIVE)
                .or(() -> curves.stream().filter(only -> curves.size() == 1).findAny())
            : curves.stream().filter(options.objective::equalsIgnoreCase).findFirst();
    if (curve.isPresent() && !curve.get().equals(history)) {
      return new CurveSource(
          runs, new RunNumbers(curve.get(), List.of(curve.get()), row -> Double.NaN), null);
    }
    return new CurveSource(
        runs,
        column(runs, "--objective", options.objective, OBJECTIVE),
        column(runs, "--iteration", options.iteration, ITERATION));
  }

  private static RunNumbers column(Runs runs, String flag, String named, List<Pattern> usual) {
    String name =
        !named.isEmpty()
            ? named
            : find(runs, usual)
                .orElseThrow(
                    () ->
                        TraceException.usage(
                            "The runs have no objective history, and no column is known to be the %s. For a table with a row for each iteration, name it with %s."
                                .formatted(flag.substring(2), flag)));
    return RunNumbers.named(runs, flag, name);
  }

  private static Optional<String> find(Runs runs, List<Pattern> usual) {
    return find(runs.columns().stream().map(RunColumn::name).toList(), usual);
  }

  private static Optional<String> find(List<String> names, List<Pattern> usual) {
    return usual.stream()
        .flatMap(
            pattern ->
                names.stream().filter(name -> pattern.matcher(RunNumbers.bare(name)).matches()))
        .findFirst();
  }

  /** The axes besides the scale that tell a row's place. */
  List<RunNumbers> steps() {
    return iteration == null ? List.of() : List.of(iteration);
  }

  boolean hasValue(int row) {
    return iteration == null
        ? !values(row).isEmpty()
        : iteration.at(row) >= 0 && !Double.isNaN(objective.at(row));
  }

  /** The run's own curve, with the last value of each step from 0 on. */
  private SortedMap<Double, Double> values(int row) {
    String name = objective.sources().get(0);
    SortedMap<Double, Double> values = new TreeMap<>();
    if (name.equals(History.FIELD.name())) {
      String label = runs.findLevels(name).orElseThrow().text(row);
      return label.isEmpty() ? values : History.parse(label);
    }
    runs.curve(row, name)
        .ifPresent(
            curve ->
                IntStream.range(0, curve.size())
                    .forEach(i -> values.put(curve.step(i), curve.value(i))));
    return values.tailMap(0.0);
  }

  /** The runs among rows of one algorithm and scale. */
  List<RawCurve> rawCurves(int[] rows) {
    int[] valued = IntStream.of(rows).filter(this::hasValue).toArray();
    if (iteration == null) {
      return IntStream.of(valued)
          .mapToObj(row -> new RawCurve(new int[] {row}, values(row)))
          .toList();
    }
    // The nth row that has an iteration belongs to the nth run, unless a column tells runs apart.
    List<LevelColumn> repeats = runs.levels(Role.REPEAT);
    List<int[]> parts = Partition.of(valued, repeats);
    List<RawCurve> rawCurves = new ArrayList<>();
    for (int[] part :
        parts.size() == valued.length && valued.length > 0 ? List.of(valued) : parts) {
      List<int[]> steps = List.copyOf(iteration.split(part));
      int count = steps.stream().mapToInt(step -> step.length).max().orElse(0);
      for (int run = 0; run < count; run++) {
        int nth = run;
        int[] own =
            steps.stream().filter(step -> step.length > nth).mapToInt(step -> step[nth]).toArray();
        SortedMap<Double, Double> values = new TreeMap<>();
        for (int row : own) {
          values.put(iteration.at(row), objective.at(row));
        }
        rawCurves.add(new RawCurve(own, values));
      }
    }
    return rawCurves;
  }

  /** The direction that the objective's column has, or else the one in which most runs move. */
  Better better(List<RawCurve> rawCurves) {
    Better declared =
        runs.findMetric(objective.name())
            .map(metric -> metric.field().better())
            .orElse(Better.UNKNOWN);
    long rising =
        rawCurves.stream()
            .map(raw -> List.copyOf(raw.values().values()))
            .filter(values -> values.get(values.size() - 1) > values.get(0))
            .count();
    return declared != Better.UNKNOWN
        ? declared
        : 2 * rising > rawCurves.size() ? Better.HIGH : Better.LOW;
  }

  TimeMeaning clock(MetricColumn time, List<RawCurve> rawCurves) {
    if (iteration == null && !runs.curveNames(runs.allRows()).contains(time.name())) {
      return PER_ITERATION.matcher(RunNumbers.bare(time.name())).matches()
          ? TimeMeaning.PER_ITERATION
          : TimeMeaning.WHOLE_RUN;
    }
    long rising = rawCurves.stream().filter(raw -> rises(time, raw.rows())).count();
    return 2 * rising > rawCurves.size() ? TimeMeaning.ELAPSED : TimeMeaning.PER_ITERATION;
  }

  /** The times that rows report: each point where a run has them as a curve. */
  private DoubleStream times(MetricColumn time, int[] rows) {
    return IntStream.of(rows)
        .boxed()
        .flatMapToDouble(
            row ->
                runs.curve(row, time.name())
                    .map(curve -> IntStream.range(0, curve.size()).mapToDouble(curve::value))
                    .orElseGet(() -> DoubleStream.of(time.value(row))));
  }

  private boolean rises(MetricColumn time, int[] rows) {
    double[] times = times(time, rows).filter(Double::isFinite).toArray();
    return times.length > 2
        && times[times.length - 1] > 1.2 * times[0]
        && IntStream.range(1, times.length).allMatch(i -> times[i] >= times[i - 1]);
  }

  /** The positive times of one iteration that rows of one algorithm and scale give. */
  double[] paces(int[] rows, MetricColumn time, TimeMeaning clock) {
    DoubleStream paces =
        clock == TimeMeaning.PER_ITERATION
            ? times(time, rows)
            : rawCurves(rows).stream()
                .mapToDouble(
                    raw -> time.value(raw.rows()[raw.rows().length - 1]) / raw.values().lastKey());
    return paces.filter(pace -> pace > 0 && Double.isFinite(pace)).toArray();
  }
}
