package dev.tunelens.internal.analyses.impact;

import static java.util.Objects.requireNonNull;

import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.estimate.Factor;
import dev.tunelens.internal.model.runs.Level;
import dev.tunelens.internal.model.runs.Partition;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.distribution.HypergeometricDistribution;
import org.apache.commons.math3.util.CombinatoricsUtils;
import org.jspecify.annotations.Nullable;

/**
 * The one condition on a factor that best separates failed runs from the others.
 *
 * @param threshold the cut, for a condition on a number; else NaN
 * @param codes those of the levels that meet the condition
 * @param inside the runs that meet the condition
 * @param choices how many conditions of its kind there were to pick it from
 */
record FailureRule(
    Factor factor,
    String condition,
    double threshold,
    Set<Integer> codes,
    FailureCount inside,
    FailureCount outside,
    double choices) {
  /** Up to this many values, a cut is named by the value beside it. */
  private static final int FEW_VALUES = 12;

  /** A number of runs, and how many of them failed. */
  record FailureCount(int runs, int failed) {
    static final FailureCount NONE = new FailureCount(0, 0);

    FailureCount plus(FailureCount other) {
      return new FailureCount(runs + other.runs, failed + other.failed);
    }

    FailureCount less(FailureCount other) {
      return new FailureCount(runs - other.runs, failed - other.failed);
    }

    double rate() {
      return (double) failed / runs;
    }

    /** The correlation (φ) between failing and being among these runs, of all. */
    double phi(FailureCount all) {
      FailureCount rest = all.less(this);
      double spread = all.rate() * (1 - all.rate());
      return (rate() - rest.rate()) * Math.sqrt((double) runs * rest.runs / spread) / all.runs;
    }
  }

  /** One value of the factor: a run that has it, and all that do. */
  private record Value(int row, @Nullable Level level, FailureCount count) {
    double number() {
      return level == null ? Double.NaN : level.number();
    }
  }

  /** Empty when no value of the factor fails more often than the others. */
  static Optional<FailureRule> find(Factor factor, int[] rows, IntPredicate failed) {
    List<Value> values = new ArrayList<>();
    for (int[] part : Partition.of(rows, List.of(factor.column()))) {
      FailureCount count =
          new FailureCount(part.length, (int) IntStream.of(part).filter(failed).count());
      values.add(new Value(part[0], factor.column().level(part[0]), count));
    }
    FailureCount all = sum(values);
    List<Value> numbers = values.stream().filter(v -> !Double.isNaN(v.number())).toList();
    List<Value> descending = new ArrayList<>(numbers);
    Collections.reverse(descending);
    List<Value> byRate =
        values.stream()
            .filter(v -> numbers.size() <= FEW_VALUES || Double.isNaN(v.number()))
            .sorted(Comparator.comparingDouble(v -> -v.count().rate()))
            .toList();
    return Stream.of(
            cut(factor, descending, all, true),
            cut(factor, numbers, all, false),
            set(factor, byRate, all))
        .flatMap(Optional::stream)
        .reduce((a, b) -> b.p(1) < a.p(1) || (b.p(1) == a.p(1) && b.share() > a.share()) ? b : a);
  }

  /** How many leading values to take, of at most so many; 0 if none helps. */
  private static int bestPrefix(List<Value> values, int most, FailureCount all) {
    int best = 0;
    double highest = 1e-12;
    FailureCount inside = FailureCount.NONE;
    for (int k = 1; k <= most; k++) {
      inside = inside.plus(values.get(k - 1).count());
      if (inside.phi(all) > highest) {
        highest = inside.phi(all);
        best = k;
      }
    }
    return best;
  }

  private static Set<Integer> codes(Factor factor, List<Value> values) {
    return values.stream().map(v -> factor.column().code(v.row())).collect(Collectors.toSet());
  }

  private static FailureCount sum(List<Value> values) {
    return values.stream().map(Value::count).reduce(FailureCount.NONE, FailureCount::plus);
  }

  private static Optional<FailureRule> cut(
      Factor factor, List<Value> numbers, FailureCount all, boolean above) {
    int k = bestPrefix(numbers, numbers.size() - 1, all);
    if (k == 0) {
      return Optional.empty();
    }
    Value last = numbers.get(k - 1);
    boolean named =
        numbers.size() <= FEW_VALUES
            || factor.parameters().size() > 1
            || Double.isNaN(Level.literal(requireNonNull(last.level()).text()).number());
    BigDecimal between = named ? null : roundest(numbers.get(k).number(), last.number());
    String condition =
        between == null
            ? (k == 1 && numbers.size() == 2 ? " is " : above ? " >= " : " <= ")
                + factor.format(last.row())
            : (above ? " > " : " < ") + Level.format(between);
    // Neighbouring cuts are nearly the same test, so their effective number grows with the log.
    double choices = 2 * Math.min(numbers.size() - 1, 3 * Math.log(numbers.size()));
    FailureCount inside = sum(numbers.subList(0, k));
    return Optional.of(
        new FailureRule(
            factor,
            factor.name() + condition,
            between == null ? last.number() : between.doubleValue(),
            codes(factor, numbers.subList(0, k)),
            inside,
            all.less(inside),
            choices));
  }

  /** The number with the fewest digits from the last safe value up to, but short of, the next. */
  private static @Nullable BigDecimal roundest(double safe, double failing) {
    for (int digits = 1; digits <= 17 && Double.isFinite(safe + failing); digits++) {
      BigDecimal rounded = BigDecimal.valueOf((safe + failing) / 2).round(new MathContext(digits));
      double value = rounded.doubleValue();
      if (value != failing
          && value >= Math.min(safe, failing)
          && value <= Math.max(safe, failing)) {
        return rounded;
      }
    }
    return null;
  }

  private static Optional<FailureRule> set(Factor factor, List<Value> byRate, FailureCount all) {
    int k = bestPrefix(byRate, byRate.size(), all);
    if (k == 0) {
      return Optional.empty();
    }
    List<Value> chosen = byRate.subList(0, k);
    // "is not a" is shorter than a list of all the others.
    List<Value> rest = byRate.subList(k, byRate.size());
    boolean negated = k > 2 && rest.size() < k && sum(byRate).equals(all);
    List<String> names =
        (negated ? rest : chosen)
            .stream().map(v -> v.level() == null ? "unset" : factor.format(v.row())).toList();
    double choices =
        Math.max(
            2,
            Math.exp(CombinatoricsUtils.binomialCoefficientLog(byRate.size(), k))
                * (byRate.size() - 1));
    return Optional.of(
        new FailureRule(
            factor,
            factor.name() + (negated ? " is not " : " is ") + Words.either(names, 4),
            Double.NaN,
            codes(factor, chosen),
            sum(chosen),
            all.less(sum(chosen)),
            choices));
  }

  /** The share of the variance of failing that the condition explains. */
  double share() {
    return Math.pow(inside.phi(inside.plus(outside)), 2);
  }

  /**
   * Fisher's exact test, corrected for the choice among conditions.
   *
   * @param repeats how many runs count as one observation
   */
  double p(double repeats) {
    int hit = (int) Math.round(inside.failed() / repeats);
    int drawn = hit + (int) Math.round((inside.runs() - inside.failed()) / repeats);
    int failed = hit + (int) Math.round(outside.failed() / repeats);
    int all =
        drawn + failed - hit + (int) Math.round((outside.runs() - outside.failed()) / repeats);
    if (hit == 0 || Double.isInfinite(choices)) {
      return 1;
    }
    HypergeometricDistribution chance = new HypergeometricDistribution(null, all, failed, drawn);
    double tail = 0;
    double term = 1;
    // The terms only fall from here on, so a negligible one ends the sum.
    for (int k = hit; k <= Math.min(drawn, failed) && term > tail * 1e-12; k++) {
      term = chance.probability(k);
      tail += term;
    }
    return Math.min(1, tail * choices);
  }
}
