package dev.tunelens.internal.estimate;

import static java.util.Objects.requireNonNull;

import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.Configuration;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.MetricColumn;
import dev.tunelens.internal.model.runs.NumberText;
import dev.tunelens.internal.model.runs.Runs;
import dev.tunelens.internal.stats.Descriptive;
import dev.tunelens.internal.stats.Noise;
import dev.tunelens.internal.stats.StudentizedRange;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A metric that bears on the one being analysed, and that a fair comparison keeps fixed. */
public final class Confounder {
  /** Bytes read vary this much with how a file is split, and with a day's rows more or less. */
  private static final double TRIVIAL_BYTES = 0.02;

  private final @Nullable MetricColumn column;
  private final Map<Configuration, Double> means = new HashMap<>();
  private final double deviation;
  private final int df;

  public Confounder(Runs runs, MetricColumn metric, List<Configuration> configurations) {
    MetricColumn found =
        Optional.ofNullable(metric.field().confounder()).flatMap(runs::findMetric).orElse(null);
    List<double[]> values =
        found == null ? List.of() : configurations.stream().map(c -> c.values(found)).toList();
    for (int i = 0; i < values.size(); i++) {
      means.put(configurations.get(i), Descriptive.mean(values.get(i)));
    }
    Noise noise = Noise.pooled(values, false);
    this.column = found;
    this.deviation = noise.known() ? Math.sqrt(noise.variance()) : 0;
    this.df = noise.df();
  }

  /** The relative difference below which a confounder in this unit counts as unchanged. */
  public static double trivial(Unit unit) {
    return unit == Unit.BYTES ? TRIVIAL_BYTES : Noise.ROUNDING;
  }

  /** Whether it differs among these configurations by more than it does among repeats. */
  public boolean varies(Collection<Configuration> among) {
    double[] values = values(among);
    if (column == null
        || values.length < 2
        || Descriptive.relativeRange(values) < trivial(column.field().unit())) {
      return false;
    }
    int fewest = among.stream().mapToInt(c -> c.rows().length).min().orElse(1);
    double byChance =
        deviation == 0
            ? 0
            : StudentizedRange.quantile(0.999, values.length, df) * deviation / Math.sqrt(fewest);
    double[] ends = Descriptive.quantiles(values, 0, 1);
    return ends[1] - ends[0] > byChance;
  }

  /** "the test set changed too (test_count from 112 to 141)". */
  public String explain(Collection<Configuration> among) {
    Field field = requireNonNull(column).field();
    double[] ends = Descriptive.quantiles(values(among), 0, 1);
    String what = field.name().equals("test_count") ? "the test set" : "the input";
    return "%s changed too (%s from %s to %s)"
        .formatted(
            what,
            field.name(),
            NumberText.number(ends[0], field.unit()),
            NumberText.number(ends[1], field.unit()));
  }

  /** Its mean in a configuration; NaN where it was not recorded. */
  public double mean(Configuration configuration) {
    return means.getOrDefault(configuration, Double.NaN);
  }

  private double[] values(Collection<Configuration> among) {
    return among.stream().mapToDouble(this::mean).filter(Double::isFinite).toArray();
  }
}
