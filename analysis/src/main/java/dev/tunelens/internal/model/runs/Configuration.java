package dev.tunelens.internal.model.runs;

import dev.tunelens.internal.stats.Descriptive;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** One set of parameter values, as the runs that share it: its repeats. */
public final class Configuration {
  private final int[] rows;

  private Configuration(int[] rows) {
    this.rows = rows;
  }

  /** Pools the rows that agree on the parameters, whatever their ids. */
  public static List<Configuration> of(int[] rows, List<LevelColumn> parameters) {
    return Partition.of(rows, parameters).stream().map(Configuration::new).toList();
  }

  /** Its rows. Do not change them. */
  public int[] rows() {
    return rows;
  }

  /** The same configuration with only some repeats, chosen by their position. */
  public Configuration repeats(IntPredicate wanted) {
    int[] kept = new int[rows.length];
    int count = 0;
    for (int i = 0; i < rows.length; i++) {
      if (wanted.test(i)) {
        kept[count++] = rows[i];
      }
    }
    return new Configuration(Arrays.copyOf(kept, count));
  }

  public int code(LevelColumn parameter) {
    return parameter.code(rows[0]);
  }

  public List<Integer> codes(List<LevelColumn> parameters) {
    Integer[] codes = new Integer[parameters.size()];
    Arrays.setAll(codes, i -> code(parameters.get(i)));
    return List.of(codes);
  }

  public boolean agrees(Configuration other, List<LevelColumn> parameters) {
    return parameters.stream().allMatch(parameter -> code(parameter) == other.code(parameter));
  }

  /** The metric's finite values. */
  public double[] values(MetricColumn metric) {
    double[] values = new double[rows.length];
    int count = 0;
    for (int row : rows) {
      values[count] = metric.value(row);
      count += Double.isFinite(values[count]) ? 1 : 0;
    }
    return count == values.length ? values : Arrays.copyOf(values, count);
  }

  /** The mean of the metric's finite values, or NaN. */
  public double mean(MetricColumn metric) {
    return Descriptive.mean(values(metric));
  }

  /** "maxIter=10, spark.executor.cores=4". A layer with nothing set is named as such. */
  public String format(List<LevelColumn> parameters) {
    List<String> parts = new ArrayList<>();
    for (Layer layer : Layer.values()) {
      List<LevelColumn> own = parameters.stream().filter(p -> p.field().layer() == layer).toList();
      List<LevelColumn> set = own.stream().filter(p -> !p.isMissing(rows[0])).toList();
      set.forEach(parameter -> parts.add(parameter.name() + "=" + parameter.text(rows[0])));
      if (set.isEmpty() && !own.isEmpty()) {
        parts.add(layer.label() + " settings unset");
      }
    }
    return String.join(", ", parts);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Configuration same && Arrays.equals(rows, same.rows);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(rows);
  }
}
