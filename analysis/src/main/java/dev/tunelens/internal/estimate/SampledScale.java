package dev.tunelens.internal.estimate;

import dev.tunelens.internal.model.runs.Group;
import dev.tunelens.internal.model.runs.Level;
import dev.tunelens.internal.model.runs.LevelColumn;
import dev.tunelens.internal.model.runs.RunOrder;
import dev.tunelens.internal.model.runs.SearchRange;
import java.util.DoubleSummaryStatistics;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Whether a parameter was sampled on a logarithmic scale. */
public final class SampledScale {
  /** A tuner's first trials are random, so they show the scale that it samples on. */
  public static final int RANDOM_TRIALS = 20;

  private SampledScale() {}

  /** As the tuner recorded it, or else as the group's values show. */
  public static boolean isLog(Group group, LevelColumn parameter) {
    DoubleSummaryStatistics span = numbers(parameter, group.rows()).summaryStatistics();
    if (span.getMin() <= 0 || span.getMin() >= span.getMax()) {
      return false;
    }
    Optional<SearchRange> declared = group.runs().range(parameter, group.rows());
    if (declared.isPresent() && !declared.get().isCategorical()) {
      return declared.get().log();
    }
    RunOrder order = RunOrder.of(group.runs(), group.rows());
    // A file may be sorted by score, and a grid goes through its values in turn.
    boolean drawnInOrder =
        order.basis().compareTo(RunOrder.Basis.LINE) < 0
            && numbers(parameter, order.rows()).limit(RANDOM_TRIALS).distinct().count()
                > RANDOM_TRIALS / 2;
    DoubleStream values = numbers(parameter, order.rows());
    return isLogUniform(
        (drawnInOrder ? values.limit(RANDOM_TRIALS) : values).toArray(),
        span.getMin(),
        span.getMax());
  }

  private static DoubleStream numbers(LevelColumn parameter, int[] rows) {
    return IntStream.of(rows)
        .mapToObj(parameter::level)
        .filter(Objects::nonNull)
        .mapToDouble(Level::number)
        .filter(Double::isFinite);
  }

  /**
   * Whether the values are several times as likely under a log-uniform distribution as a uniform
   * one.
   */
  public static boolean isLogUniform(double[] values, double low, double high) {
    return low > 0
        && high >= 8 * low
        && DoubleStream.of(values)
                .map(value -> Math.log((high - low) / (value * Math.log(high / low))))
                .sum()
            > 1.5;
  }
}
