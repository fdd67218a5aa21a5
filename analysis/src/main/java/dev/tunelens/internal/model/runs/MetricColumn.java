package dev.tunelens.internal.model.runs;

import dev.tunelens.internal.stats.Sketch;
import dev.tunelens.internal.stats.Vectors;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tech.tablesaw.api.DoubleColumn;

/** A Tablesaw column of measurements, which is never changed. Missing is NaN. */
public final class MetricColumn implements RunColumn {
  private final Field field;
  private final transient DoubleColumn values;
  private final Map<Integer, Double> resolutions;
  private final Map<Integer, Sketch> sketches;

  /** By row, the direction in which that run's study optimises this. Empty if all runs agree. */
  private final Map<Integer, Better> objectives;

  /**
   * Takes the values, and by row the step to which a value is known and the sketch of the samples
   * behind it, where there are any.
   */
  public MetricColumn(
      Field field,
      double[] values,
      Map<Integer, Double> resolutions,
      Map<Integer, Sketch> sketches) {
    this(field, DoubleColumn.create(field.name(), values), resolutions, sketches, Map.of());
  }

  MetricColumn(
      Field field,
      DoubleColumn values,
      Map<Integer, Double> resolutions,
      Map<Integer, Sketch> sketches,
      Map<Integer, Better> objectives) {
    this.objectives = objectives;
    this.field = field;

    this.values = values;
    this.resolutions = resolutions;
    this.sketches = sketches;
  }

  @Override
  public Field field() {
    return field;
  }

  public double value(int row) {
    return values.getDouble(row);
  }

  public double[] values(int[] rows) {
    return Vectors.gather(rows, this::value);
  }

  /** The step to which the row's value is known; 0 when it is exact. */
  public double resolution(int row) {
    return resolutions.getOrDefault(row, 0.0);
  }

  public @Nullable Sketch sketch(int row) {
    return sketches.get(row);
  }

  public MetricColumn withField(Field other) {
    return new MetricColumn(other, values, resolutions, sketches, objectives);
  }

  /** The same values, better in this direction in every study, and analysed by default. */
  MetricColumn directed(Better better) {
    return new MetricColumn(
        field.withBetter(better).asHeadline(), values, resolutions, sketches, Map.of());
  }

  /** The direction that the row's study declares, where studies differ in their objectives. */
  public @Nullable Better objective(int row) {
    return objectives.get(row);
  }

  boolean isObjectiveIn(int[] rows) {
    return !objectives.isEmpty() && IntStream.of(rows).anyMatch(objectives::containsKey);
  }

  /** See {@link Runs#among}. */
  MetricColumn among(int[] rows) {
    if (objectives.isEmpty()) {
      return this;
    }
    List<Better> declared =
        IntStream.of(rows).mapToObj(objectives::get).filter(Objects::nonNull).distinct().toList();
    return withField(
        declared.isEmpty()
            ? field.withHeadline(false)
            : field
                .withBetter(declared.size() == 1 ? declared.get(0) : Better.UNKNOWN)
                .asHeadline());
  }

  @Override
  public boolean isMissing(int row) {
    return Double.isNaN(value(row));
  }

  @Override
  public MetricColumn select(int[] rows) {
    return new MetricColumn(
        field,
        DoubleColumn.create(name(), values(rows)),
        select(resolutions, rows),
        select(sketches, rows),
        select(objectives, rows));
  }

  private static <T> Map<Integer, T> select(Map<Integer, T> byRow, int[] rows) {
    Map<Integer, T> kept = new HashMap<>();
    for (int i = 0; i < rows.length && !byRow.isEmpty(); i++) {
      T value = byRow.get(rows[i]);
      if (value != null) {
        kept.put(i, value);
      }
    }
    return kept;
  }

  /** The same column, with each of so many rows' values multiplied by its factor. */
  MetricColumn scaled(int size, IntToDoubleFunction factor) {
    Map<Integer, Double> steps = new HashMap<>(resolutions);
    steps.replaceAll((row, step) -> step * factor.applyAsDouble(row));
    double[] scaled =
        IntStream.range(0, size)
            .mapToDouble(row -> value(row) * factor.applyAsDouble(row))
            .toArray();
    return new MetricColumn(
        field, DoubleColumn.create(name(), scaled), steps, sketches, objectives);
  }

  /** Whether the tool declares it better high in some runs and better low in others. */
  boolean isOptimisedBothWays() {
    return objectives.containsValue(Better.LOW) && objectives.containsValue(Better.HIGH);
  }

  /** Spark sends runs between machines, and Tablesaw's columns are not serializable. */
  private Object writeReplace() {
    return new Sent(field, values.asDoubleArray(), resolutions, sketches, objectives);
  }

  @SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
  private record Sent(
      Field field,
      double[] values,
      Map<Integer, Double> resolutions,
      Map<Integer, Sketch> sketches,
      Map<Integer, Better> objectives)
      implements Serializable {
    private Object readResolve() {
      return new MetricColumn(
          field, DoubleColumn.create(field.name(), values), resolutions, sketches, objectives);
    }
  }
}
