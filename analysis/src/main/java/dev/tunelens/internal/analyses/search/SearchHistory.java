package dev.tunelens.internal.analyses.search;

import dev.tunelens.internal.analyses.search.SearchSpec.Ending;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.Better;
import dev.tunelens.internal.model.runs.Configuration;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.Group;
import dev.tunelens.internal.model.runs.Level;
import dev.tunelens.internal.model.runs.LevelColumn;
import dev.tunelens.internal.model.runs.MetricColumn;
import dev.tunelens.internal.model.runs.NumberText;
import dev.tunelens.internal.model.runs.Role;
import dev.tunelens.internal.model.runs.RunOrder;
import dev.tunelens.internal.model.runs.Runs;
import dev.tunelens.internal.stats.Descriptive;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.correlation.SpearmansCorrelation;

/**
 * The trials of one search, in their order. The folds or planned repeats of a configuration are one
 * trial.
 */
public final class SearchHistory {
  /** With fewer trials, a search shows neither how it was sampled nor where it is going. */
  static final int FEWEST = 20;

  /** A random search goes beyond this in one test out of a hundred. */
  private static final double TREND = 2.33;

  /**
   * One trial.
   *
   * @param number the tool's own, or else its place from 1
   * @param value NaN unless it finished
   * @param loss less is better; infinite unless it finished within the constraints
   * @param spent the seconds of all trials up to and including it
   */
  record Attempt(int row, long number, Ending ending, double value, double loss, double spent) {}

  private final Runs runs;
  private final MetricColumn metric;
  private final List<LevelColumn> varied;
  private final List<Attempt> trials = new ArrayList<>();
  private final RunOrder.Basis basis;
  private final Map<Integer, int[]> finished = new HashMap<>();
  private final int[] rows;

  /** Whether the values are running totals, which cannot be resampled as draws. */
  private final boolean cumulative;

  /** Takes the rows of one search, and whether a trial's finished runs meet the constraints. */
  public SearchHistory(
      Group group, int[] rows, MetricColumn metric, Predicate<Configuration> admitted) {
    this.runs = group.runs();
    this.metric = metric;
    this.rows = rows;
    this.cumulative = false;
    this.varied = group.varied(rows);
    TrialNumbers numbers = new TrialNumbers(runs);
    RunOrder order = numbers.order(rows, varied);
    Optional<MetricColumn> time = time(runs, rows);
    boolean planned =
        runs.findLevels(Field.FOLD.name()).isPresent()
            || runs.levels(Role.REPEAT).stream()
                .anyMatch(
                    repeat ->
                        repeat.distinct(rows) > 1 && 2 * repeat.distinct(rows) <= rows.length);
    Map<List<Object>, List<Integer>> byTrial = new LinkedHashMap<>();
    for (int row : order.rows()) {
      long number = numbers.of(row);
      List<Integer> settings = varied.stream().map(p -> p.code(row)).toList();
      byTrial
          .computeIfAbsent(
              planned ? List.of(settings) : number >= 0 ? List.of(number, settings) : List.of(row),
              key -> new ArrayList<>())
          .add(row);
    }
    double spent = time.isPresent() ? 0 : Double.NaN;
    for (List<Integer> members : byTrial.values()) {
      int[] own = members.stream().mapToInt(row -> row).toArray();
      int[] measured =
          IntStream.of(own)
              .filter(row -> runs.isFinished(row) && Double.isFinite(metric.value(row)))
              .toArray();
      double value = measured.length == 0 ? Double.NaN : Descriptive.mean(metric.values(measured));
      finished.put(own[0], measured);
      boolean counts =
          measured.length > 0
              && IntStream.of(measured).allMatch(runs::isFeasible)
              && admitted.test(Configuration.of(measured, List.of()).get(0));
      if (time.isPresent()) {
        spent += DoubleStream.of(time.get().values(own)).filter(Double::isFinite).sum();
      }
      long number = numbers.of(own[0]);
      trials.add(
          new Attempt(
              own[0],
              number >= 0 ? number : trials.size() + 1,
              measured.length > 0 ? Ending.FINISHED : ending(own[0]),
              value,
              counts ? loss(value) : Double.POSITIVE_INFINITY,
              spent));
    }
    boolean sorted = order.basis() == RunOrder.Basis.LINE && isSorted();
    this.basis = sorted ? RunOrder.Basis.UNKNOWN : order.basis();
  }

  /** The same search, judged by the hypervolume after each trial. */
  SearchHistory(SearchHistory search, double[] volumes) {
    runs = search.runs;
    metric = search.metric.withField(Field.metric("hypervolume", Unit.NONE, Better.HIGH));
    varied = search.varied;
    basis = search.basis;
    rows = search.rows;
    cumulative = true;
    for (int i = 0; i < volumes.length; i++) {
      Attempt own = search.trials.get(i);
      trials.add(
          new Attempt(
              own.row,
              own.number,
              own.ending,
              volumes[i],
              volumes[i] > 0 ? -volumes[i] : Double.POSITIVE_INFINITY,
              own.spent));
    }
  }

  int[] rows() {
    return rows;
  }

  /** A trial's value of another metric; NaN unless it finished. */
  double mean(Attempt trial, MetricColumn other) {
    return Descriptive.mean(other.values(finished.getOrDefault(trial.row, new int[0])));
  }

  /** What a trial cost: a time that every finished one has, the tool's own clock first. */
  private static Optional<MetricColumn> time(Runs runs, int[] rows) {
    return Stream.of(runs.findMetric("duration"), runs.findMetric("time_total_s"), runs.time())
        .flatMap(Optional::stream)
        .filter(time -> time.field().unit() == Unit.SECONDS)
        .filter(time -> !IntStream.of(rows).allMatch(time::isMissing))
        .filter(time -> IntStream.of(rows).filter(runs::isFinished).noneMatch(time::isMissing))
        .findFirst();
  }

  private Ending ending(int row) {
    if (runs.isFailed(row, metric)) {
      return Ending.FAILED;
    }
    return runs.isPruned(row) ? Ending.PRUNED : Ending.UNFINISHED;
  }

  /** Whether someone sorted the file, by the metric or by a sampled parameter. */
  private boolean isSorted() {
    return isMonotone(trials.stream().mapToDouble(Attempt::value))
        || varied.stream().anyMatch(p -> levels(p) > trials.size() / 2 && isMonotone(codes(p)));
  }

  private DoubleStream codes(LevelColumn parameter) {
    return trials.stream().mapToDouble(trial -> parameter.code(trial.row));
  }

  private long levels(LevelColumn parameter) {
    return codes(parameter).distinct().count();
  }

  private static boolean isMonotone(DoubleStream values) {
    double[] all = values.filter(Double::isFinite).toArray();
    return all.length > 5
        && IntStream.range(1, all.length)
                .mapToDouble(i -> Math.signum(all[i] - all[i - 1]))
                .filter(sign -> sign != 0)
                .distinct()
                .count()
            == 1;
  }

  /** Whether every combination of the values was tried, in a search over lists of them. */
  boolean isExhaustive() {
    int tried = Configuration.of(trials.stream().mapToInt(Attempt::row).toArray(), varied).size();
    double combinations = varied.stream().mapToDouble(this::levels).reduce(1, (a, b) -> a * b);
    return tried >= combinations && varied.stream().allMatch(p -> levels(p) <= trials.size() / 2);
  }

  /** Whether the trials go through lists of values in turn, so that early ones are no sample. */
  public boolean isSweep() {
    int n = trials.size();
    return varied.stream().allMatch(p -> levels(p) <= n / 2)
        && varied.stream()
            .anyMatch(
                p -> {
                  double[] own = codes(p).toArray();
                  long changes = IntStream.range(1, n).filter(i -> own[i] != own[i - 1]).count();
                  return changes < levels(p);
                });
  }

  /**
   * Whether later trials are better than earlier ones, or nearer to the best trial, beyond chance.
   * In a random search every order of the trials is as likely as any other.
   */
  public boolean isAdaptive() {
    Optional<Attempt> best = best();
    if (!isOrdered() || best.isEmpty() || trials.size() < FEWEST / 2) {
      return false;
    }
    double[] distances = new double[trials.size()];
    for (LevelColumn parameter : varied) {
      Level centre = parameter.level(best.get().row);
      for (int i = 0; i < distances.length; i++) {
        Level own = parameter.level(trials.get(i).row);
        int apart = Math.abs(parameter.code(trials.get(i).row) - parameter.code(best.get().row));
        boolean numbers =
            centre != null && own != null && !Double.isNaN(centre.number() + own.number());
        distances[i] += numbers ? (double) apart / parameter.levels().size() : Math.min(0.5, apart);
      }
    }
    return falls(distances) || falls(trials.stream().mapToDouble(Attempt::loss).toArray());
  }

  private static boolean falls(double[] values) {
    int n = values.length;
    // A tuner has mostly settled by half-way.
    double[] time = IntStream.range(0, n).mapToDouble(i -> Math.min(i, n / 2)).toArray();
    return new SpearmansCorrelation().correlation(time, values) * Math.sqrt(n - 1) < -TREND;
  }

  /** Whether the trials are enough to tell, and look like independent draws. */
  boolean isRandom() {
    return !cumulative && isOrdered() && trials.size() >= FEWEST && !isSweep() && !isAdaptive();
  }

  /** Whether a tuner made the trials: it numbered them, or they follow from one another. */
  public boolean isFromTuner() {
    return trials.size() >= FEWEST / 2
        && !varied.isEmpty()
        && !isSweep()
        && (trials.stream().allMatch(trial -> runs.details(trial.row).number() >= 0)
            || isAdaptive());
  }

  boolean isOrdered() {
    return basis != RunOrder.Basis.UNKNOWN;
  }

  RunOrder.Basis basis() {
    return basis;
  }

  Runs runs() {
    return runs;
  }

  MetricColumn metric() {
    return metric;
  }

  List<LevelColumn> varied() {
    return varied;
  }

  List<Attempt> trials() {
    return trials;
  }

  long count(Ending ending) {
    return trials.stream().filter(trial -> trial.ending == ending).count();
  }

  /** A value as a loss, or a loss as a value. */
  double loss(double value) {
    return -metric.field().better().merit(value);
  }

  /** Of the trials that have ended. */
  double[] losses() {
    return ended().stream().mapToDouble(Attempt::loss).toArray();
  }

  /** The trials, less those at the end that are still going or waiting. */
  List<Attempt> ended() {
    int count = trials.size();
    while (count > 0 && trials.get(count - 1).ending == Ending.UNFINISHED) {
      count--;
    }
    return trials.subList(0, count);
  }

  /** The first trial that reached the best feasible value. */
  Optional<Attempt> best() {
    return best(trials.stream());
  }

  static Optional<Attempt> best(Stream<Attempt> among) {
    return among
        .filter(trial -> Double.isFinite(trial.loss))
        .reduce((lead, next) -> next.loss < lead.loss ? next : lead);
  }

  /** The best feasible value; NaN if there is none. */
  public double bestValue() {
    return best().map(Attempt::value).orElse(Double.NaN);
  }

  /** "0.968 at trial 22 of 60". */
  public String describeBest() {
    return best()
        .map(
            best ->
                NumberText.number(best.value, metric.field().unit())
                    + (isOrdered() ? " at trial " + best.number + " of " : " among ")
                    + Words.number(trials.size()))
        .orElse("no feasible result");
  }
}
