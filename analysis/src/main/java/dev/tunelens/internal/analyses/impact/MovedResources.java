package dev.tunelens.internal.analyses.impact;

import dev.tunelens.internal.analyses.impact.ImpactSpec.Impacts;
import dev.tunelens.internal.analyses.impact.ImpactSpec.Why;
import dev.tunelens.internal.estimate.Estimates;
import dev.tunelens.internal.estimate.Factor;
import dev.tunelens.internal.findings.CitedTakeaway;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.findings.Verdict;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.Better;
import dev.tunelens.internal.model.runs.ColumnName;
import dev.tunelens.internal.model.runs.Configuration;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.Group;
import dev.tunelens.internal.model.runs.LevelColumn;
import dev.tunelens.internal.model.runs.MetricColumn;
import dev.tunelens.internal.model.runs.NumberText;
import dev.tunelens.internal.model.runs.Partition;
import dev.tunelens.internal.stats.Descriptive;
import dev.tunelens.internal.stats.Noise;
import dev.tunelens.internal.stats.PValues;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The resources that moved with an effect on a time. These are associations, and no proof of a
 * cause.
 */
final class MovedResources {
  private static final Set<String> RESOURCES =
      ColumnName.vocabulary(
          "cpu gpu memory mem heap rss network net gc shuffle spill skew task tasks disk io cache faults bytes");
  private static final Set<String> NOT_TOTALS =
      ColumnName.vocabulary(
          "peak max mean avg median skew util utilization usage percent pct rate per");
  private static final Set<String> TIMES =
      ColumnName.vocabulary("time runtime duration latency elapsed ms us ns");
  private static final Set<String> PHASES = ColumnName.vocabulary("train inference");

  /** The least move that is worth naming, and the least that is shown untested, as logarithms. */
  private static final double LEAST = Math.log(1.1);

  private static final double LEAST_UNTESTED = Math.log(2);

  /** This share of a resource's larger mean is added to it, so that 0 has a logarithm. */
  private static final double FLOOR = 0.01;

  /** A time that moves by less than this share of the effect cannot account for it. */
  private static final double SLIGHT = 0.02;

  /** A drift is judged from so many configurations that were recorded next to each level. */
  private static final int NEIGHBOURS = 4;

  private final Group group;
  private final MetricColumn time;
  private final LevelColumn parameter;
  private final List<Configuration> all;

  /** Configurations at the best and at the worst level, in pairs that agree on all else. */
  private final List<Configuration> best = new ArrayList<>();

  private final List<Configuration> worst = new ArrayList<>();

  private record Move(MetricColumn resource, double size, Verdict verdict) {}

  private record Contrast(double size, double p) {}

  private MovedResources(Group group, Estimates means, Factor factor, int bestRow, int worstRow) {
    this.group = group;
    this.time = means.metric();
    this.parameter = factor.column();
    this.all = means.configurations();
    List<LevelColumn> others =
        group.varied().stream().filter(p -> !factor.parameters().contains(p)).toList();
    Map<List<Integer>, Configuration> atBest = new HashMap<>();
    at(bestRow).forEach(one -> atBest.put(one.codes(others), one));
    for (Configuration one : at(worstRow)) {
      Configuration match = atBest.get(one.codes(others));
      if (match != null) {
        best.add(match);
        worst.add(one);
      }
    }
  }

  private List<Configuration> at(int row) {
    return all.stream().filter(one -> one.code(parameter) == parameter.code(row)).toList();
  }

  /** The resources that moved, the largest move first. */
  static List<ResourceChange> of(Group group, Estimates means, Effect effect) {
    MetricColumn time = means.metric();
    List<MetricColumn> resources =
        group.runs().metrics().stream().filter(one -> isResource(one, time)).toList();
    if (resources.isEmpty() || !isTime(time) || effect.curve().size() < 2) {
      return List.of();
    }
    Comparator<Effect.Response> order = Comparator.comparingDouble(Effect.Response::mean);
    Effect.Response fastest = Collections.min(effect.curve(), order);
    Effect.Response slowest = Collections.max(effect.curve(), order);
    MovedResources moved =
        new MovedResources(group, means, effect.factor(), fastest.row(), slowest.row());
    List<MetricColumn> recorded =
        resources.stream()
            .filter(one -> mean(moved.best, one) + mean(moved.worst, one) > 0)
            .toList();
    return recorded.stream()
        .flatMap(resource -> moved.move(resource, recorded.size()).stream())
        .sorted(
            Comparator.comparing((Move one) -> one.verdict == Verdict.CONFOUNDED)
                .thenComparingDouble(one -> -Math.abs(one.size)))
        .map(
            one ->
                new ResourceChange(
                    effect.factor(),
                    fastest,
                    slowest,
                    moved.means(time),
                    moved.means(one.resource),
                    one.verdict))
        .toList();
  }

  private ResourceChange.Means means(MetricColumn metric) {
    return new ResourceChange.Means(metric.field(), mean(best, metric), mean(worst, metric));
  }

  /** A time in another unit than seconds has none. */
  private static boolean isTime(MetricColumn metric) {
    return metric.field().unit() == Unit.SECONDS
        || (metric.field().unit() == Unit.NONE
            && metric.field().better() == Better.LOW
            && ColumnName.of(metric.name()).hasAny(TIMES));
  }

  /** It is named as one, and is not of another phase than the time. */
  private static boolean isResource(MetricColumn metric, MetricColumn time) {
    ColumnName name = ColumnName.of(metric.name());
    ColumnName timed = ColumnName.of(time.name());
    return !metric.name().equals(time.name())
        && name.hasAny(RESOURCES)
        && !(name.startsWithAny(PHASES)
            && timed.startsWithAny(PHASES)
            && !name.words().get(0).equals(timed.words().get(0)));
  }

  /** NaN unless every configuration has a value. */
  private static double mean(List<Configuration> some, MetricColumn metric) {
    return some.stream().mapToDouble(one -> one.mean(metric)).average().orElse(Double.NaN);
  }

  private Optional<Move> move(MetricColumn resource, int tests) {
    boolean timed = resource.field().unit() == Unit.SECONDS;
    if (timed
        && time.field().unit() == Unit.SECONDS
        && Math.abs(mean(worst, resource) - mean(best, resource))
            < SLIGHT * (mean(worst, time) - mean(best, time))) {
      return Optional.empty();
    }
    double floor = FLOOR * Math.max(mean(best, resource), mean(worst, resource));
    IntToDoubleFunction amount = row -> Math.log(resource.value(row) + floor);
    Contrast moved = contrast(amount);
    if (timed
        || (resource.field().unit() != Unit.FRACTION
            && !ColumnName.of(resource.name()).hasAny(NOT_TOTALS))) {
      // A total that merely grows with the time says nothing, so its rate must move the same way.
      Contrast rate = contrast(row -> amount.applyAsDouble(row) - Math.log(time.value(row)));
      moved =
          new Contrast(
              moved.size * rate.size <= 0
                  ? 0
                  : Math.abs(rate.size) < Math.abs(moved.size) ? rate.size : moved.size,
              Math.max(moved.p, rate.p));
    }
    if (Double.isNaN(moved.p)) {
      return Math.abs(moved.size) >= LEAST_UNTESTED
          ? Optional.of(new Move(resource, moved.size, Verdict.UNTESTED))
          : Optional.empty();
    }
    if (Math.abs(moved.size) < LEAST || moved.p * tests > Impact.FALSE_DISCOVERIES) {
      return Optional.empty();
    }
    return Optional.of(
        new Move(resource, moved.size, drifts(amount) ? Verdict.CONFOUNDED : Verdict.EFFECT));
  }

  private static double[] values(Configuration configuration, IntToDoubleFunction value) {
    return IntStream.of(configuration.rows()).mapToDouble(value).filter(Double::isFinite).toArray();
  }

  /**
   * Student's test of the pairs' mean difference, against the larger of their own noise and the
   * group's.
   */
  private Contrast contrast(IntToDoubleFunction value) {
    double size = 0;
    double weight = 0;
    for (int i = 0; i < best.size(); i++) {
      double[] before = values(best.get(i), value);
      double[] after = values(worst.get(i), value);
      size += (Descriptive.mean(after) - Descriptive.mean(before)) / best.size();
      weight += (1.0 / before.length + 1.0 / after.length) / best.size() / best.size();
    }
    Noise own =
        Noise.pooled(
            Stream.concat(best.stream(), worst.stream()).map(one -> values(one, value)).toList(),
            false);
    Noise whole =
        Noise.pooled(
            all.stream()
                .map(one -> values(one, value))
                .filter(repeats -> repeats.length > 0)
                .toList(),
            false);
    if (!whole.known() || !Double.isFinite(size)) {
      return new Contrast(size, Double.NaN);
    }
    double variance =
        Math.max(Noise.ROUNDING, Math.max(whole.variance(), own.known() ? own.variance() : 0));
    return new Contrast(size, PValues.ofF(size * size / (variance * weight), 1, whole.df()));
  }

  /** Gives the leading finding its reason. */
  static List<CitedTakeaway> explain(List<CitedTakeaway> takeaways, Findings findings) {
    Map<List<Object>, List<Row>> reasons =
        Row.group(
            findings.rows(Why.TABLE).stream().filter(Verdict.EFFECT::of).toList(),
            row -> List.of(row.context(), row.metric(), row.text(Why.PARAMETER)));
    List<CitedTakeaway> all = new ArrayList<>();
    for (CitedTakeaway one : takeaways) {
      List<Row> cited =
          one.code().equals(ImpactSpec.DOMINANT)
              ? one.rows().stream().map(findings.main()::row).toList()
              : List.of();
      // A summary over many workloads has no one reason.
      boolean oneWorkload =
          cited.stream().map(row -> Group.workload(row.context())).distinct().count() == 1;
      boolean oneSweep = cited.stream().map(Row::context).distinct().count() == 1;
      Optional<Row> reason =
          cited.stream()
              .limit(!oneWorkload ? 0 : oneSweep ? 1 : cited.size())
              .map(
                  row ->
                      reasons.get(
                          List.<Object>of(
                              row.context(), row.metric(), row.text(Impacts.PARAMETER))))
              .filter(Objects::nonNull)
              .map(rows -> rows.get(0))
              .findFirst();
      all.add(reason.map(row -> one.adding(inWords(row, oneSweep))).orElse(one));
    }
    return all;
  }

  private static String inWords(Row row, boolean oneSweep) {
    return "%s %s=%s in place of %s, %s is %s times as long, and %s %s."
        .formatted(
            oneSweep ? "With" : "In the " + row.context().get(Field.SWEEP.name()) + " sweep, with",
            row.text(Why.PARAMETER),
            row.text(Why.WORST_LEVEL),
            row.text(Why.BEST_LEVEL),
            row.metric(),
            NumberText.digits(row.number(Why.TIME_RATIO), 3),
            row.text(Why.RESOURCE),
            row.number(Why.RATIO) > 1
                ? NumberText.digits(row.number(Why.RATIO), 2) + " times as high"
                : "goes from " + row.shown(Why.AT_BEST) + " to " + row.shown(Why.AT_WORST));
  }

  /**
   * Whether a single configuration's move also shows in most of those that were recorded next to
   * it, though they have the usual level.
   */
  private boolean drifts(IntToDoubleFunction value) {
    List<Configuration> usual =
        at(
            Collections.max(
                Partition.of(group.rows(), List.of(parameter)),
                Comparator.comparingInt(rows -> rows.length))[0]);
    boolean fromBest = usual.contains(best.get(0));
    if (best.size() > 1
        || usual.size() <= 2 * NEIGHBOURS
        || !(fromBest || usual.contains(worst.get(0)))) {
      return false;
    }
    Configuration base = (fromBest ? best : worst).get(0);
    Configuration odd = (fromBest ? worst : best).get(0);
    ToDoubleFunction<Configuration> shift =
        one -> Descriptive.mean(values(one, value)) - Descriptive.mean(values(base, value));
    return usual.stream()
            .filter(one -> !one.equals(base))
            .sorted(Comparator.comparingInt(one -> Math.abs(one.rows()[0] - odd.rows()[0])))
            .limit(NEIGHBOURS)
            .filter(one -> shift.applyAsDouble(one) / shift.applyAsDouble(odd) >= 0.5)
            .count()
        > NEIGHBOURS / 2;
  }
}
