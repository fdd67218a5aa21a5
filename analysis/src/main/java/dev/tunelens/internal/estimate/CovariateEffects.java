package dev.tunelens.internal.estimate;

import dev.tunelens.internal.stats.Descriptive;
import dev.tunelens.internal.stats.MixedModel;
import dev.tunelens.internal.stats.ModeratedVariance;
import dev.tunelens.internal.stats.Noise;
import dev.tunelens.internal.stats.Projection;
import dev.tunelens.internal.stats.Vectors;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What the blocks and the trend add to each draw. Repeats show it, and so do the differences among
 * configurations, as far as their parameters' main effects do not explain them.
 *
 * @param names none if they change no configuration's mean, as a block does that all have alike
 * @param errors independent errors of each configuration's shift
 * @param noise of one run, without them
 * @param seeds the variance that the luck of the seeds adds to every mean
 * @param spentBetween the degrees of freedom that they take from the configurations
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
record CovariateEffects(
    List<String> names,
    double[] shifts,
    List<double[]> errors,
    Noise noise,
    ModeratedVariance seeds,
    int spentBetween) {
  /** Machines drift by about this fraction over a study. It is the scale of the trend's prior. */
  private static final double USUAL_DRIFT = 0.2;

  /** No real drift is a straight line, so this part of the slope counts as a further error. */
  private static final double MISFIT = 0.1;

  static CovariateEffects none(Sample sample, Repeats repeats) {
    return new CovariateEffects(
        List.of(),
        new double[sample.values.length],
        List.of(),
        repeats.noise,
        ModeratedVariance.UNKNOWN,
        0);
  }

  static CovariateEffects fit(Sample sample, Covariates covariates, Repeats repeats) {
    List<double[]> columns = covariates.columns();
    // Repeats that agree exactly were not touched by what differed among them.
    if (columns.isEmpty()
        || repeats.noise.identical()
        || Descriptive.relativeRange(sample.raw) < Noise.ROUNDING) {
      return none(sample, repeats);
    }
    List<double[]> byCell = columns.stream().map(repeats::means).toList();
    boolean balanced =
        byCell.stream()
            .allMatch(column -> Descriptive.variance(column) < Noise.ROUNDING * Noise.ROUNDING);
    boolean between = !balanced && covariates.scope == Covariates.Scope.ALL;
    List<List<double[]>> factors = between ? covariates.factorColumns() : List.of();
    List<List<double[]>> terms =
        Stream.concat(covariates.terms.stream().map(Term::columns), factors.stream()).toList();
    int[] termOf =
        IntStream.range(0, terms.size())
            .flatMap(t -> terms.get(t).stream().mapToInt(column -> t))
            .toArray();
    List<MixedModel.Stratum> strata = new ArrayList<>();
    int[] draws = repeats.kept.stream().flatMapToInt(IntStream::of).toArray();
    int[] cellOf = sample.cellOfDraw();
    if (repeats.noise.known()) {
      strata.add(
          stratum(
              sample.values,
              columns,
              draws,
              termOf.length,
              Projection.onGroups(IntStream.of(draws).map(draw -> cellOf[draw]).toArray()),
              0));
    }
    if (between) {
      int[] cells =
          IntStream.range(0, repeats.kept.size())
              .filter(cell -> !repeats.oddCells().get(cell))
              .toArray();
      List<double[]> all =
          Stream.concat(byCell.stream(), factors.stream().flatMap(List::stream)).toList();
      strata.add(
          stratum(
              repeats.means(sample.values),
              all,
              cells,
              termOf.length,
              Projection.onMean(cells.length),
              strata.isEmpty() ? 0 : (double) repeats.kept.size() / draws.length));
    }
    double largest = strata.stream().mapToDouble(MixedModel.Stratum::squares).max().orElse(0);
    // Beyond that the squares leave the range of a double.
    if (!(largest > 1e-200 && largest < 1e200)) {
      return none(sample, repeats);
    }
    double size = sample.logarithmic ? 1 : Descriptive.mean(Vectors.map(sample.raw, Math::abs));
    MixedModel model = new MixedModel(strata, termOf, covariates.timed ? USUAL_DRIFT * size : 0);
    double[] effects = model.effects(columns.size());
    List<double[]> errors = new ArrayList<>();
    if (!balanced) {
      model.errors(columns.size()).forEach(error -> errors.add(Vectors.combine(byCell, error)));
      if (covariates.timed) {
        errors.add(Vectors.map(byCell.get(0), time -> time * MISFIT * effects[0]));
      }
    }
    Noise noise = repeats.noise;
    return new CovariateEffects(
        balanced ? List.of() : covariates.terms.stream().map(Term::name).distinct().toList(),
        Vectors.combine(columns, effects),
        errors,
        noise.known()
            ? new Noise(
                noise.logarithmic(),
                model.noise(0),
                (int) Math.max(1, Math.round(noise.df() - model.spent(0))),
                false)
            : noise,
        seeds(covariates.terms, model),
        (int) Math.round(model.spentOn(columns.size())));
  }

  private static MixedModel.Stratum stratum(
      double[] values,
      List<double[]> columns,
      int[] some,
      int size,
      Projection fixed,
      double leastRatio) {
    return MixedModel.Stratum.of(
        Vectors.pick(values, some),
        columns.stream().map(column -> Vectors.pick(column, some)).toList(),
        size,
        fixed,
        leastRatio);
  }

  private static ModeratedVariance seeds(List<Term> terms, MixedModel model) {
    int[] sampled = IntStream.range(0, terms.size()).filter(t -> terms.get(t).sampled()).toArray();
    return new ModeratedVariance(
        IntStream.of(sampled)
            .mapToDouble(t -> model.variance(t) / terms.get(t).columns().size())
            .sum(),
        IntStream.of(sampled).map(t -> terms.get(t).columns().size() - 1).min().orElse(0));
  }
}
