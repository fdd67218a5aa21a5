package dev.tunelens.internal.analyses.recommend;

import dev.tunelens.internal.analyses.recommend.RecommendSpec.RowBasis;
import dev.tunelens.internal.estimate.Estimates;
import dev.tunelens.internal.model.runs.Configuration;
import dev.tunelens.internal.model.runs.LevelColumn;
import dev.tunelens.internal.model.runs.MetricColumn;
import dev.tunelens.internal.stats.Interval;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A configuration in a group's ranking. Null is for what only a measured one has. */
sealed interface ListedConfiguration {
  Recommendation found();

  RowBasis basis();

  /** A run that has its value of a parameter; negative for unset. */
  int sourceRow(LevelColumn parameter);

  double value(MetricColumn metric);

  /** Of the first objective. */
  double estimate();

  /** Of the first objective. */
  Interval interval();

  long runs();

  String description();

  default @Nullable Integer rank() {
    return null;
  }

  default @Nullable Boolean tied() {
    return null;
  }

  default @Nullable Boolean pareto() {
    return null;
  }

  default @Nullable Boolean eligible() {
    return null;
  }

  default @Nullable Long lostRuns() {
    return null;
  }

  default @Nullable String runIds() {
    return null;
  }

  /**
   * One that was run.
   *
   * @param place from 1, among the eligible ones or else the nearest
   */
  record Measured(Recommendation found, int cell, int place, boolean onFront)
      implements ListedConfiguration {
    Configuration configuration() {
      return found.configuration(cell);
    }

    /** Whether it is the winner, as good in some way, or among the nearest where none won. */
    boolean isRecommended() {
      return !found.hasWinner() || place == 1 || onFront || found.selection().isTied(cell);
    }

    @Override
    public RowBasis basis() {
      return RowBasis.MEASURED;
    }

    @Override
    public int sourceRow(LevelColumn parameter) {
      return configuration().rows()[0];
    }

    @Override
    public double value(MetricColumn metric) {
      Estimates means = found.means();
      return metric.name().equals(means.metric().name())
          ? means.measured(cell)
          : configuration().mean(metric);
    }

    @Override
    public double estimate() {
      return found.means().mean(cell);
    }

    @Override
    public Interval interval() {
      return found.selection().interval(cell);
    }

    @Override
    public long runs() {
      return found.means().runs(cell);
    }

    @Override
    public String description() {
      return found.describe(configuration(), Recommendation.SETTINGS_IN_CELL);
    }

    @Override
    public @Nullable Integer rank() {
      return found.hasWinner() ? place : null;
    }

    @Override
    public @Nullable Boolean tied() {
      boolean tied = found.selection().isTied(cell);
      boolean judged = found.hasWinner() && (tied || found.means().noise().known());
      return judged ? tied : null;
    }

    @Override
    public Boolean pareto() {
      return onFront;
    }

    @Override
    public Boolean eligible() {
      return found.hasWinner();
    }

    @Override
    public Long lostRuns() {
      return (long) found.reliability().lost(cell);
    }

    @Override
    public String runIds() {
      return String.join(", ", found.ids(cell));
    }
  }

  /** One that a surrogate expects to beat the winner. */
  record Predicted(Recommendation found, UntriedCandidate untried) implements ListedConfiguration {
    @Override
    public RowBasis basis() {
      return RowBasis.PREDICTED;
    }

    @Override
    public int sourceRow(LevelColumn parameter) {
      int anyRun = found.configuration(found.selection().winner()).rows()[0];
      return untried.sourceRows().getOrDefault(parameter, anyRun);
    }

    @Override
    public double value(MetricColumn metric) {
      return untried.expected().entrySet().stream()
          .filter(entry -> entry.getKey().name().equals(metric.name()))
          .mapToDouble(Map.Entry::getValue)
          .findFirst()
          .orElse(Double.NaN);
    }

    @Override
    public double estimate() {
      return value(found.goal().first());
    }

    @Override
    public Interval interval() {
      return untried.interval();
    }

    @Override
    public long runs() {
      return 0;
    }

    @Override
    public String description() {
      return found.describe(untried, Recommendation.SETTINGS_IN_CELL);
    }
  }
}
