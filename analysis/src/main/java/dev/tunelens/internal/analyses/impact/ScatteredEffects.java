package dev.tunelens.internal.analyses.impact;

import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.base.Parallel;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.estimate.AnalysisInput;
import dev.tunelens.internal.estimate.Confounder;
import dev.tunelens.internal.estimate.Design;
import dev.tunelens.internal.estimate.Estimates;
import dev.tunelens.internal.estimate.Factor;
import dev.tunelens.internal.estimate.ParameterDomain;
import dev.tunelens.internal.estimate.RepeatNotes;
import dev.tunelens.internal.model.runs.Configuration;
import dev.tunelens.internal.model.runs.Group;
import dev.tunelens.internal.model.runs.Runs;
import dev.tunelens.internal.stats.Descriptive;
import dev.tunelens.internal.stats.Noise;
import dev.tunelens.internal.stats.PValues;
import dev.tunelens.internal.stats.Vectors;
import dev.tunelens.internal.stats.surrogate.Dependence;
import dev.tunelens.internal.stats.surrogate.Domain;
import dev.tunelens.internal.stats.surrogate.Fit;
import dev.tunelens.internal.stats.surrogate.HeldOutTest;
import dev.tunelens.internal.stats.surrogate.Scale;
import dev.tunelens.internal.stats.surrogate.Sobol;
import dev.tunelens.internal.stats.surrogate.Surrogate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.ranking.NaNStrategy;
import org.apache.commons.math3.stat.ranking.NaturalRanking;

/** Effects in random, adaptive and hand-made searches, from a surrogate model. */
final class ScatteredEffects {
  /** Interactions are looked for among so many factors, those with the largest total shares. */
  private static final int MOST_PAIRED = 6;

  /** An interaction with a smaller share is not tested. */
  private static final double LEAST_PAIR_SHARE = 0.005;

  private static final int MOST_CHECKED_FOR_DEPENDENCE = 30;
  private static final double CONFOUNDED_BELOW = 0.01;

  private final Runs runs;
  private final Design design;
  private final Estimates means;
  private final double confidence;
  private final long seed;
  private final Confounder confounder;
  private final List<Configuration> points;
  private final double[] values;
  private final List<double[]> errors;
  private final List<Factor> factors;
  private final Domain domain;
  private final List<ResponseCurve> curves;
  private final List<NoteEntry> notes = new ArrayList<>();

  ScatteredEffects(AnalysisInput input, Group group, Design design, Estimates means) {
    this.runs = input.runs();
    this.design = design;
    this.means = means;
    this.confidence = input.confidence();
    this.seed = input.seed(group);
    int[] sample = Fit.sample(means.size(), seed);
    this.points = IntStream.of(sample).mapToObj(means.configurations()::get).toList();
    this.confounder = new Confounder(input.runs(), means.metric(), points);
    this.values = IntStream.of(sample).mapToDouble(means::mean).toArray();
    this.errors = means.sharedErrors().stream().map(error -> Vectors.pick(error, sample)).toList();
    int[] rows = points.stream().mapToInt(configuration -> configuration.rows()[0]).toArray();
    this.factors = design.factors().stream().filter(f -> f.column().varies(rows)).toList();
    this.domain = ParameterDomain.of(factors.stream().map(Factor::column).toList(), rows);
    int[] counts = IntStream.of(sample).map(means::runs).toArray();
    this.curves =
        Parallel.map(
            factorIndexes(),
            f -> new ResponseCurve(factors.get(f), domain, domain.levels(f), counts));
  }

  private String condition(int f) {
    return ParameterDomain.condition(domain, f, parent -> factors.get(parent).column());
  }

  private List<Integer> factorIndexes() {
    return IntStream.range(0, factors.size()).boxed().toList();
  }

  Ranking rank() {
    notes.addAll(means.notesOnMeans());
    List<Integer> ranked =
        factorIndexes().stream().filter(f -> curves.get(f).levels().size() > 1).toList();
    Set<Factor> shown = ranked.stream().map(factors::get).collect(Collectors.toSet());
    design.factors().stream()
        .filter(factor -> !shown.contains(factor))
        .forEach(f -> notes.add(DesignedEffects.UNMEASURED.at(f.name() + " for " + metric())));
    if (points.size() < Fit.FEWEST || ranked.isEmpty()) {
      List<Effect> effects =
          ranked.stream().map(f -> direct(f, curves.get(f).untested(values))).toList();
      return new Ranking(effects, List.of(), Double.NaN, notes);
    }
    if (Descriptive.relativeRange(values) < Noise.ROUNDING) {
      List<Effect> effects = ranked.stream().map(f -> curves.get(f).flat(values[0])).toList();
      return new Ranking(effects, List.of(), Double.NaN, notes);
    }
    return modelled(ranked);
  }

  private Ranking modelled(List<Integer> ranked) {
    Fit fit = Fit.of(domain, values, means.noise().logarithmic(), seed);
    Supplier<HeldOutTest> started = Parallel.start(fit::test);
    Surrogate model = fit.refit();
    boolean positive = DoubleStream.of(values).allMatch(value -> value >= 0);
    Sobol sobol = model.sobol();
    ResponseCurve.Errors left =
        new ResponseCurve.Errors(values, fit.residuals(), errors, means.noise().logarithmic());
    HeldOutTest test = started.get();
    List<double[]> shared = errors.stream().map(error -> onScale(error, fit.scale())).toList();
    List<Effect> effects =
        Parallel.map(
            ranked,
            f -> {
              ResponseCurve curve = curves.get(f);
              Effect effect =
                  curve.modelled(
                      model.dependence(f, curve.levels()), left, fit, positive, confidence);
              if (!fit.hasSignal()) {
                return direct(f, effect.tested(Effect.Test.of(1), ""));
              }
              Sobol.Shares shares = sobol.of(f);
              // A test needs runs to hold out, and a clear trend or a larger share than noise
              // earns.
              boolean testable =
                  (test.hasClearTrend(f)
                          || shares.total()
                              > domain.terms(f).size() * (1 - fit.explained()) / points.size())
                      && domain.pool(f).length >= Fit.FEWEST;
              effect =
                  effect.withShares(shares.firstOrder(), shares.total()).onlyWhen(condition(f));
              if (!testable) {
                return effect.tested(Effect.Test.of(1), "");
              }
              HeldOutTest.FeatureTest found = test.ofFeature(f);
              if (shares.total() < SurrogateTakeaways.NOTABLE_SHARE) {
                // Beside a cliff the model has hardly learned its shape, which the ranks still
                // show.
                effect =
                    effect.standingBy(
                        curve.split(found.ranks()).stream()
                            .mapToDouble(Descriptive::mean)
                            .toArray());
              }
              return effect.tested(Effect.Test.of(found.significance(), shared), confound(curve));
            });
    List<Integer> order =
        IntStream.range(0, effects.size())
            .boxed()
            .sorted(Comparator.comparingDouble(i -> -effects.get(i).totalShare()))
            .toList();
    double[] adjusted =
        PValues.benjaminiHochberg(effects.stream().mapToDouble(Effect::p).toArray());
    List<Integer> active =
        order.stream()
            .filter(i -> fit.hasSignal() && adjusted[i] <= Impact.FALSE_DISCOVERIES)
            .limit(MOST_PAIRED)
            .map(ranked::get)
            .toList();
    noteModel(fit);
    if (!active.isEmpty()) {
      noteDependence(order.stream().limit(MOST_CHECKED_FOR_DEPENDENCE).map(ranked::get).toList());
    }
    return new Ranking(effects, interactions(active, test, sobol), fit.explained(), notes);
  }

  /** An error of the values, on the model's scale. */
  private double[] onScale(double[] error, Scale scale) {
    return scale.logarithmic() == means.noise().logarithmic()
        ? error
        : IntStream.range(0, error.length).mapToDouble(i -> error[i] / values[i]).toArray();
  }

  /** Where the model has nothing to say, repeated configurations that differ in one factor may. */
  private Effect direct(int f, Effect otherwise) {
    Factor factor = factors.get(f);
    boolean small = means.size() <= Design.MOST_LEVELS;
    return (small && means.noise().known()
            ? Comparison.whereSet(design, means, factor)
            : Optional.<Comparison>empty())
        .map(comparison -> comparison.effect(factor, confounder, confidence))
        .orElse(otherwise)
        .onlyWhen(condition(f));
  }

  private List<Ranking.Interaction> interactions(
      List<Integer> active, HeldOutTest test, Sobol sobol) {
    List<int[]> pairs = new ArrayList<>();
    for (int i = 0; i < active.size(); i++) {
      for (int other : active.subList(i + 1, active.size())) {
        if (!domain.nested(active.get(i), other)) {
          pairs.add(new int[] {active.get(i), other});
        }
      }
    }
    return Parallel.map(
        pairs,
        pair -> {
          double share = sobol.ofPair(pair[0], pair[1]);
          double p = share < LEAST_PAIR_SHARE ? 1 : test.ofPair(pair[0], pair[1]);
          return new Ranking.Interaction(factors.get(pair[0]), factors.get(pair[1]), share, p);
        });
  }

  /**
   * A confounder that varies at random only adds noise. This asks whether it follows the levels.
   */
  private String confound(ResponseCurve curve) {
    if (!confounder.varies(points)) {
      return "";
    }
    double[] known = points.stream().mapToDouble(confounder::mean).toArray();
    double[] ranks = new NaturalRanking(NaNStrategy.FIXED).rank(known);
    List<double[]> levels =
        curve.split(ranks).stream()
            .map(level -> DoubleStream.of(level).filter(Double::isFinite).toArray())
            .filter(level -> level.length > 0)
            .toList();
    double[] all = levels.stream().flatMapToDouble(DoubleStream::of).toArray();
    double within = levels.stream().mapToDouble(Descriptive::squares).sum();
    int between = levels.size() - 1;
    int df = all.length - levels.size();
    double f = (Descriptive.squares(all) - within) / between / (within / df);
    return between > 0 && df > 0 && PValues.ofF(f, between, df) < CONFOUNDED_BELOW
        ? confounder.explain(points)
        : "";
  }

  private void noteModel(Fit fit) {
    if (points.size() < means.size()) {
      notes.add(
          NoteCode.CONFIGURATIONS_SAMPLED
              .note(
                  "A surrogate is fitted to a random sample of the configurations, since more would not change it.")
              .at(Words.number(points.size()) + " of " + Words.number(means.size())));
    }
    if (fit.scale().logarithmic() && !means.noise().logarithmic()) {
      notes.add(
          NoteCode.METRIC_LOGARITHMIC
              .note(
                  "A few runs dwarf the rest, so the logarithm of a metric is modelled: shares are of its variance, and means are geometric.")
              .at(farOut()));
    } else if (fit.scale().isClipped()) {
      notes.add(
          NoteCode.OUTLIERS_CLIPPED
              .note(
                  "A few runs dwarf the rest, so the surrogate takes them to be three interquartile ranges out.")
              .at(farOut()));
    }
  }

  /** Names the runs that dwarf the rest, the farthest first. */
  private String farOut() {
    Scale fences = Scale.clipped(values, means.noise().logarithmic());
    int[] rows =
        IntStream.range(0, values.length)
            .filter(i -> fences.clips(values[i]))
            .boxed()
            .sorted(
                Comparator.comparingDouble(
                    i -> -Math.abs(values[i] - fences.from(fences.to(values[i])))))
            .mapToInt(i -> points.get(i).rows()[0])
            .toArray();
    return RepeatNotes.name(runs, means.metric(), rows);
  }

  private void noteDependence(List<Integer> among) {
    List<String> pair =
        Dependence.strongest(domain, among).stream().map(f -> factors.get(f).name()).toList();
    if (!pair.isEmpty()) {
      notes.add(
          NoteCode.PARAMETERS_DEPENDENT
              .note(
                  "Some parameters were not sampled independently, as happens in an adaptive search, so one may get credit for another's effect.")
              .at(Words.list(pair, 2)));
    }
  }

  private String metric() {
    return means.metric().name();
  }
}
