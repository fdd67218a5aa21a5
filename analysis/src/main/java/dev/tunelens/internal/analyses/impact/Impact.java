package dev.tunelens.internal.analyses.impact;

import dev.tunelens.TraceException;
import dev.tunelens.internal.analyses.impact.ImpactSpec.FailureRates;
import dev.tunelens.internal.analyses.impact.ImpactSpec.Impacts;
import dev.tunelens.internal.analyses.impact.ImpactSpec.Interactions;
import dev.tunelens.internal.analyses.impact.ImpactSpec.Levels;
import dev.tunelens.internal.analyses.impact.ImpactSpec.RunNoise;
import dev.tunelens.internal.analyses.impact.ImpactSpec.Why;
import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.base.Parallel;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.estimate.AnalysisInput;
import dev.tunelens.internal.estimate.Design;
import dev.tunelens.internal.estimate.Estimates;
import dev.tunelens.internal.estimate.Factor;
import dev.tunelens.internal.estimate.SampledScale;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.FindingsBuilder;
import dev.tunelens.internal.findings.ResultTable;
import dev.tunelens.internal.findings.TableBuilder;
import dev.tunelens.internal.findings.Verdict;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.Group;
import dev.tunelens.internal.model.runs.LevelColumn;
import dev.tunelens.internal.model.runs.MetricColumn;
import dev.tunelens.internal.stats.PValues;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Ranks the parameters of each group by their impact on each metric. */
public final class Impact {
  /** The false discovery rate over the parameters of one group and metric. */
  static final double FALSE_DISCOVERIES = 0.05;

  /** Timeouts are a second test of one parameter, and get this part of its level. */
  private static final double TIMEOUT_WEIGHT = 0.2;

  private static final NoteEntry NOTHING_VARIES =
      NoteCode.NOTHING_VARIES.note("No parameter varies in a group, so there is nothing to rank.");

  private final AnalysisInput input;
  private final FindingsBuilder builder;
  private final TableBuilder<ParameterImpact> impacts;
  private final TableBuilder<LevelResponse> levels;
  private final TableBuilder<TestedInteraction> interactions;
  private final TableBuilder<RankedMetric> noise;
  private final TableBuilder<TestedFailureRule> failures;
  private final TableBuilder<ResourceChange> why;
  private final boolean asMeasured;

  /** By group and parameter, as it is the same for every metric. */
  private final Map<List<Object>, Boolean> logScales = new HashMap<>();

  private Impact(AnalysisInput input, List<MetricColumn> metrics, boolean asMeasured) {
    this.input = input;
    this.asMeasured = asMeasured;
    this.builder = new FindingsBuilder(input, metrics);
    this.impacts = builder.table(Impacts.TABLE);
    this.levels = builder.table(Levels.TABLE);
    this.interactions = builder.table(Interactions.TABLE);
    this.noise = builder.table(RunNoise.TABLE);
    this.failures = builder.table(FailureRates.TABLE);
    this.why = builder.table(Why.TABLE);
  }

  /** Analyses the named metrics, or the headline ones. */
  public static Findings of(AnalysisInput input, List<String> names) {
    return of(input, names, false);
  }

  /** The same from every finished run's value as it stands, which is how the paper computes. */
  public static Findings asMeasured(AnalysisInput input, List<String> names) {
    return of(input, names, true);
  }

  private static Findings of(AnalysisInput input, List<String> names, boolean asMeasured) {
    input.checkUnpooled();
    List<MetricColumn> metrics = input.metrics(names);
    Impact impact = new Impact(input, metrics, asMeasured);
    List<RankedMetric> all =
        Parallel.map(impact.builder.groups(), group -> impact.rank(group, names)).stream()
            .flatMap(List::stream)
            .toList();
    if (all.isEmpty()) {
      String wanted =
          metrics.isEmpty()
              ? "any metric"
              : Words.list(metrics.stream().map(MetricColumn::name).toList(), 5);
      boolean measured =
          impact.builder.groups().stream()
              .anyMatch(group -> metrics.stream().anyMatch(m -> group.measured(m).length > 0));
      throw TraceException.input(
          measured
              ? "The runs that have a value of "
                  + wanted
                  + " record no settings to rank. Choose another metric with -m."
              : "No finished run has a value of " + wanted + ". See what was read with describe.");
    }
    BitSet censored = new BitSet();
    all.forEach(ranked -> censored.or(ranked.evidence().censored()));
    impact.builder.accountFor(metrics, censored::get);
    all.forEach(impact::record);
    List<ResultTable> built = impact.tables();
    Findings findings = impact.builder.findings(ImpactSpec.ANALYSIS, built, List.of());
    return impact.builder.findings(
        ImpactSpec.ANALYSIS,
        built,
        MovedResources.explain(ImpactTakeaways.of(input, findings), findings));
  }

  private List<ResultTable> tables() {
    return Stream.of(impacts, levels, interactions, noise, failures, why)
        .map(TableBuilder::build)
        .toList();
  }

  private List<RankedMetric> rank(Group group, List<String> names) {
    List<MetricColumn> metrics = input.about(group).metrics(names);
    Design design = Design.withinBudget(group, metrics);
    List<RankedMetric> ranked = new ArrayList<>();
    for (MetricColumn metric : metrics) {
      Evidence evidence =
          asMeasured
              ? Evidence.asMeasured(group, design, metric)
              : Evidence.of(input, group, design, metric);
      if (evidence.means().size() > 0) {
        Ranking ranking = rank(group, design, evidence.means());
        ranked.add(
            new RankedMetric(group, metric, evidence, withConfounders(ranking, evidence.means())));
      }
    }
    return ranked;
  }

  private Ranking rank(Group group, Design design, Estimates means) {
    return switch (design.type()) {
      case CONSTANT -> new Ranking(List.of(), List.of(), Double.NaN, List.of(NOTHING_VARIES));
      case SCATTERED -> new ScatteredEffects(input, group, design, means).rank();
      case ONE_FACTOR, GRID ->
          DesignedEffects.rank(input.runs(), design, means, input.confidence());
    };
  }

  private void record(RankedMetric ranked) {
    Group group = ranked.group();
    Ranking ranking = ranked.ranking();
    Field metric = ranked.metric().field();
    Stream.of(ranked.design().notes(), ranked.evidence().notes(), ranking.notes())
        .flatMap(List::stream)
        .map(group::own)
        .forEach(builder::note);
    List<TestedFailureRule> rules = Failures.rules(group, ranked.design(), ranked.metric());
    rules.forEach(rule -> failures.add(group.key(), rule));
    List<FailureRule> failing =
        rules.stream()
            .filter(rule -> rule.verdict() == Verdict.EFFECT)
            .map(TestedFailureRule::rule)
            .toList();
    noise.add(group.key(), ranked);

    List<Effect> effects =
        ranking.effects().stream()
            .map(effect -> withTimeouts(effect, ranked.evidence(), failing))
            .sorted(Comparator.comparingDouble(effect -> -effect.impact()))
            .toList();
    double[] adjusted =
        PValues.benjaminiHochberg(effects.stream().mapToDouble(Effect::p).toArray());
    double[] ifCertain =
        PValues.benjaminiHochberg(
            effects.stream().mapToDouble(e -> e.test().ifCertain()).toArray());
    boolean signal = DoubleStream.of(adjusted).anyMatch(p -> verdict(p, "") != Verdict.NOISE);
    // A factor that acts only through an interaction has no impact, yet ranks above noise.
    boolean realFirst = ranked.design().isScattered();
    Comparator<Integer> order =
        Comparator.comparing(i -> realFirst && adjusted[i] > FALSE_DISCOVERIES);
    for (int i : IntStream.range(0, effects.size()).boxed().sorted(order).toList()) {
      Effect effect = signal ? effects.get(i) : effects.get(i).withShares(Double.NaN, Double.NaN);
      Verdict verdict = verdict(adjusted[i], effect.confound());
      effect = effect.agreeing(verdict != Verdict.NOISE, input.confidence());
      if (verdict == Verdict.NOISE && ifCertain[i] <= FALSE_DISCOVERIES) {
        verdict = Verdict.CONFOUNDED;
        effect = effect.tested(effect.test(), Estimates.couldExplain(ranked.means().adjustedFor()));
      }
      if (!asMeasured && (verdict == Verdict.EFFECT || verdict == Verdict.UNTESTED)) {
        MovedResources.of(group, ranked.means(), effect)
            .forEach(change -> why.add(group.key(), change));
      }
      impacts.add(group.key(), new ParameterImpact(ranked, effect, adjusted[i], verdict, failing));
      addLevels(group, metric, effect);
    }

    List<Ranking.Interaction> pairs =
        ranking.interactions().stream()
            .sorted(Comparator.comparingDouble(pair -> -pair.share()))
            .toList();
    double[] pairsAdjusted =
        PValues.benjaminiHochberg(pairs.stream().mapToDouble(Ranking.Interaction::p).toArray());
    for (int i = 0; signal && i < pairs.size(); i++) {
      Ranking.Interaction pair = pairs.get(i);
      String confound =
          effects.stream()
              .filter(e -> List.of(pair.first(), pair.second()).contains(e.factor()))
              .map(Effect::confound)
              .collect(Collectors.joining());
      Verdict verdict = verdict(pairsAdjusted[i], confound);
      interactions.add(group.key(), new TestedInteraction(metric, pair, pairsAdjusted[i], verdict));
    }
  }

  private void addLevels(Group group, Field metric, Effect effect) {
    Factor factor = effect.factor();
    boolean logScale =
        logScales.computeIfAbsent(
            List.of(group, factor.column()), key -> SampledScale.isLog(group, factor.column()));
    for (Effect.Response response : effect.curve()) {
      levels.add(group.key(), new LevelResponse(metric, factor, response, logScale));
    }
  }

  private static Ranking withConfounders(Ranking ranking, Estimates means) {
    List<Effect> effects = new ArrayList<>();
    for (Effect effect : ranking.effects()) {
      if (Double.isNaN(effect.p())) {
        effects.add(
            effect.tested(effect.test(), means.sharesSeeds() ? "the repeats share one seed" : ""));
      } else if (effect.confound().isEmpty()) {
        effects.add(effect.tested(effect.test(), means.confounder(effect.factor().column())));
      } else {
        effects.add(effect);
      }
    }
    return new Ranking(effects, ranking.interactions(), ranking.explained(), ranking.notes());
  }

  /** A setting at which runs time out is slower, however fast the others are. */
  private static Effect withTimeouts(Effect effect, Evidence evidence, List<FailureRule> failing) {
    LevelColumn column = effect.factor().column();
    Estimates means = evidence.means();
    if (effect.p() <= FALSE_DISCOVERIES
        || means.metric().field().unit() != Unit.SECONDS
        || !means.adjustedFor().isEmpty()) {
      return effect;
    }
    return failing.stream()
        .filter(rule -> rule.factor().equals(effect.factor()))
        .filter(
            rule ->
                2
                        * evidence.censored().stream()
                            .filter(row -> rule.codes().contains(column.code(row)))
                            .count()
                    > rule.inside().failed())
        .findFirst()
        .map(
            rule ->
                effect.tested(
                    Effect.Test.of(Math.min(1, rule.p(1) / TIMEOUT_WEIGHT)),
                    means.confounder(column)))
        .orElse(effect);
  }

  private static Verdict verdict(double adjustedP, String confound) {
    if (Double.isNaN(adjustedP)) {
      return Verdict.UNTESTED;
    }
    if (adjustedP > FALSE_DISCOVERIES) {
      return Verdict.NOISE;
    }
    return confound.isEmpty() ? Verdict.EFFECT : Verdict.CONFOUNDED;
  }
}
