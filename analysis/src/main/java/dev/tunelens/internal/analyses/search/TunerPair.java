package dev.tunelens.internal.analyses.search;

import dev.tunelens.internal.analyses.search.SearchHistory.Attempt;
import dev.tunelens.internal.analyses.search.SearchSpec.Evidence;
import dev.tunelens.internal.analyses.search.SearchSpec.TunerVerdict;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.stats.Descriptive;
import dev.tunelens.internal.stats.Interval;
import java.util.List;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/**
 * Two tuners after as many trials.
 *
 * @param gap bounds on the first's mean best loss less the other's; NaN if it cannot be tested
 */
record TunerPair(Side one, Side other, Interval gap) {
  /** One tuner's searches, up to a budget. */
  record Side(List<NamedSearch> searches, int budget) {
    String name() {
      return searches.size() == 1 ? searches.get(0).name() : searches.get(0).tuner();
    }

    /** Each search's least loss. */
    double[] bests() {
      return searches.stream()
          .mapToDouble(
              one -> DoubleStream.of(one.history().losses()).limit(budget).min().orElseThrow())
          .toArray();
    }

    double seconds() {
      return searches.stream()
          .map(one -> one.history().trials().get(budget - 1))
          .mapToDouble(Attempt::spent)
          .average()
          .orElseThrow();
    }

    boolean isRandom() {
      return searches.stream().allMatch(one -> one.history().isRandom());
    }
  }

  Field metric() {
    return one.searches.get(0).metric();
  }

  private double value(double loss) {
    return one.searches.get(0).history().loss(loss);
  }

  double best() {
    return value(Descriptive.mean(one.bests()));
  }

  double otherBest() {
    return value(Descriptive.mean(other.bests()));
  }

  double low() {
    return Math.min(value(gap.low()), value(gap.high()));
  }

  double high() {
    return Math.max(value(gap.low()), value(gap.high()));
  }

  TunerVerdict verdict() {
    if (Double.isNaN(gap.low())) {
      return TunerVerdict.UNTESTED;
    }
    return gap.high() < 0
        ? TunerVerdict.BETTER
        : gap.low() > 0 ? TunerVerdict.WORSE : TunerVerdict.NOISE;
  }

  @Nullable Evidence basis() {
    if (Double.isNaN(gap.low())) {
      return null;
    }
    return haveSeeds(one, other) ? Evidence.SEEDS : Evidence.RESAMPLED;
  }

  /** Whether both tuners searched several times. */
  static boolean haveSeeds(Side one, Side other) {
    return one.searches.size() > 1 && other.searches.size() > 1;
  }
}
