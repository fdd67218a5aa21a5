package dev.tunelens.internal.analyses.impact;

import dev.tunelens.internal.estimate.Factor;
import dev.tunelens.internal.findings.Verdict;
import dev.tunelens.internal.model.runs.Better;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.Group;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A parameter's effect on a metric, with its verdict.
 *
 * @param failing the conditions under which runs fail beyond chance
 */
record ParameterImpact(
    RankedMetric ranked,
    Effect effect,
    double adjustedP,
    Verdict verdict,
    List<FailureRule> failing) {
  Field metric() {
    return ranked.metric().field();
  }

  String reason() {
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
  @Nullable String bestLevel() {
    if (verdict == Verdict.NOISE
        || metric().better() == Better.UNKNOWN
        || effect.impact() == 0
        || (verdict == Verdict.EFFECT && effect.interval().low() == 0)) {
      return null;
    }
    Group group = ranked.group();
    Factor factor = effect.factor();
    BitSet feasible = new BitSet();
    IntStream.of(group.rows())
        .filter(group.runs()::isFeasible)
        .forEach(row -> feasible.set(factor.column().code(row) + 1));
    return effect.curve().stream()
        .filter(at -> feasible.get(factor.column().code(at.row()) + 1))
        .filter(at -> failureRate(at) <= 0.5)
        .max(Comparator.comparingDouble(at -> metric().better().merit(at.standing())))
        // Where the best fails now and then, the next best is not the best for that.
        .filter(at -> failureRate(at) == 0)
        .map(Effect.Response::level)
        .orElse(null);
  }

  /** 0 unless the level fails beyond chance. */
  private double failureRate(Effect.Response at) {
    Factor factor = effect.factor();
    return failing.stream()
        .filter(
            rule ->
                rule.factor().equals(factor)
                    && rule.codes().contains(factor.column().code(at.row())))
        .mapToDouble(rule -> rule.inside().rate())
        .max()
        .orElse(0);
  }
}
