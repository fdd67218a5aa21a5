package dev.tunelens.internal.analyses.question;

import dev.tunelens.internal.model.runs.ColumnName;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.History;
import dev.tunelens.internal.model.runs.LevelColumn;
import dev.tunelens.internal.model.runs.MetricColumn;
import dev.tunelens.internal.model.runs.Role;
import dev.tunelens.internal.model.runs.RunOrder;
import dev.tunelens.internal.model.runs.Runs;
import dev.tunelens.internal.stats.Descriptive;
import dev.tunelens.internal.stats.Regressors;
import dev.tunelens.internal.stats.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.correlation.PearsonsCorrelation;
import org.jspecify.annotations.Nullable;

/**
 * Something other than a parameter that differs among runs, and may bear on their results.
 *
 * @param shapes the ways in which it may do so, simplest first
 * @param label its column; null for time and for early stops
 */
public record Covariate(String name, Kind kind, List<Shape> shapes, @Nullable LevelColumn label) {
  /** A label with more levels than this is an id. */
  private static final int MOST_LEVELS = 100;

  /** Levels squared times runs, which is what a fit costs, stays below this. */
  private static final double MOST_WORK = 2e8;

  /** A drift is a line, or bends between so many pieces, each of at least four runs. */
  private static final int[] PIECES = {1, 2, 4, 8};

  /** The search for a step's place costs as much as this many coefficients. */
  private static final int STEP_SEARCH = 2;

  /**
   * Labels that loaders derive from settings or outcomes, or that have a treatment of their own.
   */
  private static final Set<String> DERIVED =
      Set.of(
          Field.BASELINE.name(),
          Field.BATCH.name(),
          Field.FEASIBLE.name(),
          Field.SETTINGS_RECORDED.name(),
          Field.ATTEMPT.name(),
          History.FIELD.name(),
          "reported_status",
          "train_time_source",
          "error");

  /** Labels that say where or when a run was made, even if each has one configuration. */
  private static final Set<String> CIRCUMSTANCES =
      ColumnName.vocabulary(
          """
          host hostname node nodeip ip machine server worker instance gpu cpu device zone region rack
          partition queue day date week version commit sha revision build image driver kernel os
          """);

  /** Labels that people fill with a description of the settings. */
  private static final Set<String> DESCRIPTIONS =
      ColumnName.vocabulary(
          "name runname note notes comment comments description tag tags label config params");

  /** What sort of thing it is. */
  enum Kind {
    /** Seeds and folds: drawn at random, and shared on purpose. */
    BLOCK,
    /** The number of a repeat, which matters if the first one warms a cache. */
    REPEAT,
    /** Being stopped early, where a run's value is its last report. */
    STOPPED,
    LABEL,
    START_TIME,
    TRIAL_NUMBER
  }

  /**
   * Columns with a value for each run.
   *
   * @param searched the coefficients that choosing this shape is worth, beyond its columns
   */
  record Shape(List<double[]> columns, int searched) {}

  boolean isTime() {
    return kind == Kind.START_TIME || kind == Kind.TRIAL_NUMBER;
  }

  /** The labels that vary among the rows and recur, such as a host, a file or a version. */
  public static List<LevelColumn> labels(Runs runs, int[] rows) {
    return runs.levels(Role.LABEL).stream()
        .filter(c -> !DERIVED.contains(c.name()) && !isBlock(c) && recurs(c, rows))
        .toList();
  }

  private static boolean isBlock(LevelColumn column) {
    return Draws.isSeed(column) || Draws.isFold(column);
  }

  private static boolean recurs(LevelColumn column, int[] rows) {
    int levels = column.distinct(rows);
    return levels > 1
        && levels <= Math.min(MOST_LEVELS, rows.length / 2)
        && (double) levels * levels * rows.length <= MOST_WORK;
  }

  /** All but time that may bear on these draws. */
  static List<Covariate> besideTime(Runs runs, MetricColumn metric, Observations data) {
    int[] rows = data.rows();
    List<Covariate> all = new ArrayList<>();
    // Where repeats are numbered by their folds, only the fold pairs them, unless it is ignored.
    boolean folds = runs.notes().stream().anyMatch(note -> note.code().equals("folds-as-repeats"));
    for (Role role : List.of(Role.REPEAT, Role.LABEL)) {
      runs.levels(role).stream()
          .filter(c -> ((role == Role.REPEAT && !folds) || isBlock(c)) && recurs(c, rows))
          .forEach(c -> all.add(of(c, isBlock(c) ? Kind.BLOCK : Kind.REPEAT, rows)));
    }
    Censoring.lastReports(runs, metric, rows)
        .map(column -> List.of(new Shape(List.of(column), 0)))
        .ifPresent(shapes -> all.add(new Covariate("stopping early", Kind.STOPPED, shapes, null)));
    labels(runs, rows).stream()
        .filter(c -> !describesSettings(c, runs, data))
        .forEach(c -> all.add(of(c, Kind.LABEL, rows)));
    return all;
  }

  /** Whether a label only puts the settings into words, as a run's name or its file's may. */
  private static boolean describesSettings(LevelColumn label, Runs runs, Observations data) {
    ColumnName name = ColumnName.of(label.name());
    int[] rows = data.rows();
    if (name.hasAny(CIRCUMSTANCES)
        || data.cells().stream()
            .anyMatch(draws -> label.varies(IntStream.of(draws).map(i -> rows[i]).toArray()))) {
      return false;
    }
    int[] each = data.cells().stream().mapToInt(draws -> rows[draws[0]]).toArray();
    return name.hasAny(DESCRIPTIONS)
        || label.distinct(each) == each.length
        || runs.levels(Role.PARAMETER).stream()
            .anyMatch(parameter -> parameter.varies(each) && spells(label, parameter, each));
  }

  private static boolean spells(LevelColumn label, LevelColumn parameter, int[] rows) {
    return IntStream.of(rows)
            .anyMatch(
                row -> parameter.name().length() > 1 && label.text(row).contains(parameter.name()))
        || IntStream.of(rows)
            .allMatch(
                row -> !parameter.isMissing(row) && label.text(row).contains(parameter.text(row)));
  }

  private static Covariate of(LevelColumn column, Kind kind, int[] rows) {
    Shape levels =
        new Shape(Regressors.indicators(IntStream.of(rows).map(column::code).toArray()), 0);
    return new Covariate(column.name(), kind, List.of(levels), column);
  }

  /** The order of a file's lines is not used, as files are often sorted. */
  static Optional<Covariate> time(Runs runs, int[] rows, double[] values) {
    double[] times = Vectors.gather(rows, row -> runs.details(row).start());
    boolean clocked =
        DoubleStream.of(times).allMatch(Double::isFinite)
            && DoubleStream.of(times).anyMatch(time -> time != times[0]);
    if (!clocked) {
      if (runs.details(rows[0]).number() < 0
          || RunOrder.of(runs, rows).basis() != RunOrder.Basis.TRIAL_NUMBER) {
        return Optional.empty();
      }
      Arrays.setAll(times, i -> (double) runs.details(rows[i]).number());
    }
    double[] positions = Regressors.positions(times);
    double[] ranks = Regressors.positions(values);
    if (!clocked && Math.abs(new PearsonsCorrelation().correlation(positions, ranks)) > 0.999) {
      return Optional.empty(); // The rows were numbered after they were sorted by this metric.
    }
    List<Shape> shapes = new ArrayList<>();
    IntStream.of(PIECES)
        .filter(count -> count == 1 || 4 * count <= rows.length)
        .forEach(count -> shapes.add(new Shape(Regressors.pieces(positions, count), 0)));
    double[] ends = Descriptive.quantiles(times, 0, 1);
    double[] elapsed = Vectors.map(times, t -> (t - ends[0]) / (ends[1] - ends[0]));
    shapes.add(new Shape(List.of(elapsed), 1));
    shapes.add(step(positions, Regressors.changePoint(positions, values)));
    return Optional.of(
        new Covariate(
            clocked ? "start time" : "trial number",
            clocked ? Kind.START_TIME : Kind.TRIAL_NUMBER,
            shapes,
            null));
  }

  private static Shape step(double[] positions, double cut) {
    double[] after = Vectors.map(positions, x -> x > cut ? 1 : 0);
    return new Shape(List.of(after), STEP_SEARCH);
  }

  /** For time, the same with a step where these residuals of some runs suggest one. */
  Covariate withStep(int[] some, double[] residuals) {
    if (!isTime()) {
      return this;
    }
    double[] positions = shapes.get(0).columns().get(0);
    double cut = Regressors.changePoint(Vectors.pick(positions, some), residuals);
    List<Shape> more = new ArrayList<>(shapes);
    more.add(step(positions, cut));
    return new Covariate(name, kind, more, null);
  }
}
