package dev.tunelens.internal.analyses.impact;

import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.estimate.Confounder;
import dev.tunelens.internal.estimate.Design;
import dev.tunelens.internal.estimate.DesignType;
import dev.tunelens.internal.estimate.Estimates;
import dev.tunelens.internal.estimate.Factor;
import dev.tunelens.internal.model.runs.Runs;
import dev.tunelens.internal.stats.Descriptive;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Effects in one-factor sweeps and grids, where levels can be compared directly. */
final class DesignedEffects {
  /** The largest table of two factors' levels that is tested for an interaction. */
  private static final int MOST_COMBINATIONS = 400;

  static final NoteEntry UNMEASURED =
      NoteCode.PARAMETER_UNMEASURED.note(
          "A parameter is not ranked, because too few of its levels have comparable runs.");

  private DesignedEffects() {}

  static Ranking rank(Runs runs, Design design, Estimates means, double confidence) {
    List<NoteEntry> notes = new ArrayList<>(means.notes());
    String metric = means.metric().name();
    Map<Factor, Comparison> comparisons = new LinkedHashMap<>();
    for (Factor factor : design.factors()) {
      Comparison.of(design, means, List.of(factor))
          .ifPresentOrElse(
              comparison -> comparisons.put(factor, comparison),
              () -> notes.add(UNMEASURED.at(factor.name() + " for " + metric)));
    }
    boolean grid = design.type() == DesignType.GRID;
    // One-factor lines never cross, so their variances are all there is, and they add.
    double alone = comparisons.values().stream().mapToDouble(Comparison::variance).sum();
    // Level means stand for the whole grid, which can vary more than the cells that were run.
    double total =
        grid
            ? Math.max(
                alone,
                Descriptive.variance(
                    IntStream.range(0, means.size()).mapToDouble(means::mean).toArray()))
            : alone;
    Confounder confounder = new Confounder(runs, means.metric(), means.configurations());
    List<Effect> effects = new ArrayList<>();
    comparisons.forEach(
        (factor, comparison) -> {
          double share = Math.min(1, comparison.variance() / total);
          double withInteractions =
              grid ? Math.min(1, Math.max(share, comparison.totalVariance() / total)) : Double.NaN;
          effects.add(
              comparison
                  .effect(factor, confounder, confidence)
                  .withShares(share, withInteractions));
        });
    if (!means.noise().known() && effects.stream().anyMatch(effect -> !Double.isNaN(effect.p()))) {
      notes.add(
          NoteCode.NOISE_FROM_RESIDUAL
              .note(
                  "A grid has no repeats, so its interactions stand in for noise. That can hide small effects; repeat some runs to find them.")
              .at(metric));
    }
    if (!grid && design.factors().size() > 1) {
      notes.add(
          NoteCode.INTERACTIONS_UNKNOWN.note(
              "A one-factor sweep says nothing about interactions; its shares assume that there are none."));
    }
    return new Ranking(
        effects,
        grid ? interactions(design, means, comparisons, total) : List.of(),
        means.explained(),
        notes);
  }

  private static List<Ranking.Interaction> interactions(
      Design design, Estimates means, Map<Factor, Comparison> singles, double total) {
    List<Ranking.Interaction> interactions = new ArrayList<>();
    List<Factor> factors = List.copyOf(singles.keySet());
    List<Comparison> alone = List.copyOf(singles.values());
    for (int i = 0; i < factors.size(); i++) {
      for (int j = i + 1; j < factors.size(); j++) {
        int combinations = alone.get(i).levels() * alone.get(j).levels();
        Optional<Comparison> pair =
            combinations > MOST_COMBINATIONS
                ? Optional.empty()
                : Comparison.of(design, means, List.of(factors.get(i), factors.get(j)));
        if (pair.isPresent() && pair.get().levels() == combinations) {
          double beyond = pair.get().variance() - alone.get(i).variance() - alone.get(j).variance();
          interactions.add(
              new Ranking.Interaction(
                  factors.get(i),
                  factors.get(j),
                  Math.max(0, beyond / total),
                  pair.get().pIndependent(alone.get(j).levels())));
        }
      }
    }
    return interactions;
  }
}
