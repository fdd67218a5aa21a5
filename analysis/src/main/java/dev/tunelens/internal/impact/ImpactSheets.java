package dev.tunelens.internal.impact;

import static dev.tunelens.internal.findings.Heading.DETAIL;
import static dev.tunelens.internal.findings.Heading.USEFUL;
import static dev.tunelens.internal.findings.Heading.count;
import static dev.tunelens.internal.findings.Heading.fraction;
import static dev.tunelens.internal.findings.Heading.measure;
import static dev.tunelens.internal.findings.Heading.text;

import dev.tunelens.internal.findings.Heading;
import dev.tunelens.internal.findings.Sheet;
import dev.tunelens.internal.findings.SheetBuilder;
import dev.tunelens.internal.model.Better;
import dev.tunelens.internal.model.Field;
import dev.tunelens.internal.model.Group;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.question.Answer;
import dev.tunelens.internal.question.Cells;
import dev.tunelens.internal.question.Verdict;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tables of the impact analysis. */
final class ImpactSheets {
  private static final Heading P_ADJUSTED =
      Heading.number("p_adjusted", Unit.PROBABILITY).ranked(DETAIL);

  private final SheetBuilder impact;
  private final SheetBuilder levels;
  private final SheetBuilder interactions;
  private final SheetBuilder noise;

  ImpactSheets(Answer answer) {
    impact =
        answer.sheet(
            "impact",
            Heading.METRIC,
            text("parameter"),
            text("layer").ranked(DETAIL),
            text("design").ranked(DETAIL),
            count("runs").ranked(DETAIL),
            fraction("impact"),
            fraction("impact_low"),
            fraction("impact_high"),
            text("class").ranked(DETAIL),
            fraction("share").ranked(USEFUL),
            fraction("total_share").ranked(DETAIL),
            text("best_level").ranked(USEFUL),
            P_ADJUSTED,
            text("verdict"),
            fraction("explained").ranked(DETAIL),
            text("reason").ranked(DETAIL));
    levels =
        answer.sheet(
            "levels",
            Heading.METRIC,
            text("parameter"),
            text("level"),
            Heading.number("position", Unit.NONE).ranked(Heading.HIDDEN),
            count("runs"),
            measure("mean"),
            measure("mean_low"),
            measure("mean_high"),
            Heading.UNIT);
    interactions =
        answer.sheet(
            "interactions",
            Heading.METRIC,
            text("parameter"),
            text("other"),
            fraction("share"),
            P_ADJUSTED,
            text("verdict"));
    noise =
        answer.sheet(
            "noise",
            text("metric"),
            text("design"),
            count("runs"),
            count("configurations"),
            fraction("noise"),
            fraction("batch_noise"),
            count("noise_df"),
            fraction("explained"));
  }

  void effect(
      Group group,
      Field metric,
      Design design,
      Effect effect,
      double adjustedP,
      Verdict verdict,
      double explained) {
    Factor factor = effect.factor();
    impact.add(
        group.key(),
        metric.name(),
        factor.name(),
        factor.layer(),
        design.name(),
        effect.runs(),
        effect.impact(),
        effect.interval().low(),
        effect.interval().high(),
        ImpactClass.of(effect.impact(), metric),
        effect.share(),
        effect.totalShare(),
        bestLevel(effect, metric, verdict),
        adjustedP,
        verdict.label(),
        explained,
        reason(effect, verdict));
    for (Effect.Response at : effect.curve()) {
      levels.add(
          group.key(),
          metric.name(),
          factor.name(),
          at.level(),
          at.position(),
          at.runs(),
          at.mean(),
          at.interval().low(),
          at.interval().high(),
          metric.unit().label());
    }
  }

  private static String reason(Effect effect, Verdict verdict) {
    return Stream.of(
            verdict == Verdict.CONFOUNDED ? effect.confound() : "",
            effect.condition().isEmpty() ? "" : "set only when " + effect.condition())
        .filter(part -> !part.isEmpty())
        .collect(Collectors.joining("; "));
  }

  /** The luckiest level of a parameter that makes no difference is not advice. */
  private static @Nullable String bestLevel(Effect effect, Field metric, Verdict verdict) {
    if (verdict == Verdict.NOISE || metric.better() == Better.UNKNOWN || effect.impact() == 0) {
      return null;
    }
    return effect.curve().stream()
        .max(Comparator.comparingDouble(at -> metric.better().merit(at.mean())))
        .orElseThrow()
        .level();
  }

  void interaction(
      Group group, Field metric, Ranking.Interaction pair, double adjustedP, Verdict verdict) {
    interactions.add(
        group.key(),
        metric.name(),
        pair.first().name(),
        pair.second().name(),
        pair.share(),
        adjustedP,
        verdict.label());
  }

  void noise(Group group, Design design, Cells cells, double explained) {
    double batch = cells.relativeBatchNoise();
    noise.add(
        group.key(),
        cells.metric().name(),
        design.name(),
        cells.runs(),
        cells.size(),
        cells.relativeNoise(),
        batch > 0 ? batch : Double.NaN,
        cells.noise().df(),
        explained);
  }

  List<Sheet> build() {
    return Stream.of(impact, levels, interactions, noise).map(SheetBuilder::build).toList();
  }
}
