package dev.tunelens.internal.analyses.impact;

import dev.tunelens.internal.analyses.impact.ImpactSpec.Impacts;
import dev.tunelens.internal.analyses.impact.ImpactSpec.Interactions;
import dev.tunelens.internal.analyses.impact.ImpactSpec.Levels;
import dev.tunelens.internal.analyses.impact.ImpactSpec.RunNoise;
import dev.tunelens.internal.estimate.Design;
import dev.tunelens.internal.estimate.Estimates;
import dev.tunelens.internal.estimate.Factor;
import dev.tunelens.internal.estimate.SampledScale;
import dev.tunelens.internal.findings.FindingsBuilder;
import dev.tunelens.internal.findings.ResultTable;
import dev.tunelens.internal.findings.TableBuilder;
import dev.tunelens.internal.findings.Verdict;
import dev.tunelens.internal.model.runs.Better;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.Group;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Fills the tables of the impact analysis. */
final class ImpactTables {

  private final TableBuilder<?> impact;
  private final TableBuilder<?> levels;

  /** By group and parameter, as it is the same for every metric. */
  private final Map<List<Object>, Boolean> logScales = new HashMap<>();

  private final TableBuilder<?> interactions;
  private final TableBuilder<?> noise;

  ImpactTables(FindingsBuilder builder) {
    impact = builder.table(Impacts.TABLE);
    levels = builder.table(Levels.TABLE);
    interactions = builder.table(Interactions.TABLE);
    noise = builder.table(RunNoise.TABLE);
  }

  void effect(
      Group group,
      Field metric,
      Design design,
      Effect effect,
      double adjustedP,
      Verdict verdict,
      double explained,
      List<FailureRule> failing) {
    Factor factor = effect.factor();
    impact
        .row(group.key())
        .set(Impacts.METRIC, metric.name())
        .set(Impacts.PARAMETER, factor.name())
        .set(Impacts.LAYER, factor.layer())
        .set(Impacts.DESIGN, design.type())
        .set(Impacts.RUNS, effect.runs())
        .set(Impacts.IMPACT, effect.impact())
        .set(Impacts.IMPACT_LOW, effect.interval().low())
        .set(Impacts.IMPACT_HIGH, effect.interval().high())
        .set(Impacts.CLASS, ImpactClass.of(effect.impact(), metric))
        .set(Impacts.SHARE, effect.share())
        .set(Impacts.TOTAL_SHARE, effect.totalShare())
        .set(Impacts.BEST_LEVEL, bestLevel(group, effect, metric, verdict, failing))
        .set(Impacts.P_ADJUSTED, adjustedP)
        .set(Impacts.VERDICT, verdict)
        .set(Impacts.EXPLAINED, explained)
        .set(Impacts.REASON, reason(effect, verdict))
        .set(Impacts.CONDITION, effect.condition());
    boolean logScale =
        logScales.computeIfAbsent(
            List.of(group, factor.column()), key -> SampledScale.isLog(group, factor.column()));
    for (Effect.Response at : effect.curve()) {
      levels
          .row(group.key())
          .set(Levels.METRIC, metric.name())
          .set(Levels.PARAMETER, factor.name())
          .set(Levels.LEVEL, at.level())
          .set(Levels.POSITION, at.position())
          .set(Levels.LOG_SCALE, logScale)
          .set(Levels.RUNS, at.runs())
          .set(Levels.MEAN, at.mean())
          .set(Levels.MEAN_LOW, at.interval().low())
          .set(Levels.MEAN_HIGH, at.interval().high())
          .set(Levels.UNIT, metric.unit());
    }
  }

  private static String reason(Effect effect, Verdict verdict) {
    return Stream.of(
            verdict == Verdict.CONFOUNDED || verdict == Verdict.UNTESTED ? effect.confound() : "",
            verdict == Verdict.EFFECT && effect.interval().low() == 0
                ? "shown only in combination with other parameters"
                : "",
            effect.condition().isEmpty() ? "" : "set only when " + effect.condition())
        .filter(part -> !part.isEmpty())
        .collect(Collectors.joining("; "));
  }

  /**
   * The luckiest level of a parameter that makes no difference is not advice, nor is one that fails
   * or breaks the tool's constraints.
   */
  private static @Nullable String bestLevel(
      Group group, Effect effect, Field metric, Verdict verdict, List<FailureRule> failing) {
    if (verdict == Verdict.NOISE
        || metric.better() == Better.UNKNOWN
        || effect.impact() == 0
        || (verdict == Verdict.EFFECT && effect.interval().low() == 0)) {
      return null;
    }
    Factor factor = effect.factor();
    BitSet feasible = new BitSet();
    IntStream.of(group.rows())
        .filter(group.runs()::isFeasible)
        .forEach(row -> feasible.set(factor.column().code(row) + 1));
    return effect.curve().stream()
        .filter(at -> feasible.get(factor.column().code(at.row()) + 1))
        .filter(at -> failureRate(failing, factor, at) <= 0.5)
        .max(Comparator.comparingDouble(at -> metric.better().merit(at.standing())))
        // Where the best fails now and then, the next best is not the best for that.
        .filter(at -> failureRate(failing, factor, at) == 0)
        .map(Effect.Response::level)
        .orElse(null);
  }

  /** 0 unless the level fails beyond chance. */
  private static double failureRate(List<FailureRule> failing, Factor factor, Effect.Response at) {
    return failing.stream()
        .filter(
            rule ->
                rule.factor().equals(factor)
                    && rule.codes().contains(factor.column().code(at.row())))
        .mapToDouble(rule -> rule.inside().rate())
        .max()
        .orElse(0);
  }

  void interaction(
      Group group, Field metric, Ranking.Interaction pair, double adjustedP, Verdict verdict) {
    interactions
        .row(group.key())
        .set(Interactions.METRIC, metric.name())
        .set(Interactions.PARAMETER, pair.first().name())
        .set(Interactions.OTHER, pair.second().name())
        .set(Interactions.SHARE, pair.share())
        .set(Interactions.P_ADJUSTED, adjustedP)
        .set(Interactions.VERDICT, verdict);
  }

  void noise(Group group, Design design, Estimates means, double explained) {
    double batch = means.relativeBatchNoise();
    noise
        .row(group.key())
        .set(RunNoise.METRIC, means.metric().name())
        .set(RunNoise.DESIGN, design.type())
        .set(RunNoise.RUNS, means.runs())
        .set(RunNoise.CONFIGURATIONS, means.size())
        .set(RunNoise.NOISE, means.relativeNoise())
        .set(RunNoise.BATCH_NOISE, batch > 0 ? batch : Double.NaN)
        .set(RunNoise.NOISE_DF, means.noise().df())
        .set(RunNoise.EXPLAINED, explained);
  }

  List<ResultTable> build() {
    return Stream.of(impact, levels, interactions, noise).map(TableBuilder::build).toList();
  }
}
