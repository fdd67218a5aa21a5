package dev.tunelens.internal.stats.surrogate;

import dev.tunelens.internal.stats.AddedTerms;
import dev.tunelens.internal.stats.Descriptive;
import dev.tunelens.internal.stats.PValues;
import dev.tunelens.internal.stats.Projection;
import dev.tunelens.internal.stats.Significance;
import dev.tunelens.internal.stats.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.ranking.NaturalRanking;

/**
 * Tests whether what a model learned about a feature holds on points that it never saw.
 *
 * <p>At each held-out point the prediction is split in two by redrawing the feature: the part that
 * depends on the feature's actual value, and the rest. If the feature has no effect, the first part
 * is unrelated to the measured value given the second, whatever the model has made of it.
 */
public final class HeldOutTest {
  private static final int MOST_POINTS = 4000;

  /** A test allows for the trends of so many other features. */
  private static final int MOST_COVARIATES = 6;

  private final Domain domain;
  private final long seed;
  private final int draws;
  private final int tuned;
  private final List<Probe> probes = new ArrayList<>();
  private final double[] measured;
  private final double[] ranks;

  /** The p-value of each feature's trend by itself. */
  private final double[] alone;

  private final double[] predicted;
  private final int[] points;

  /** A parabola for each feature, the most telling first. */
  private final Map<Integer, List<double[]>> trends = new LinkedHashMap<>();

  HeldOutTest(Domain domain, double[] target, Folds folds, Model.Family models, long seed) {
    this.domain = domain;
    this.seed = seed;
    this.tuned = models.shared();
    this.draws = domain.size() < 100 ? 8 : 4;
    SplittableRandom random = new SplittableRandom(seed);
    IntStream.Builder tested = IntStream.builder();
    DoubleStream.Builder predictions = DoubleStream.builder();
    for (int k = 0; k < folds.count(); k++) {
      int[] own = IntStream.of(folds.get(k)).limit(MOST_POINTS / folds.count()).toArray();
      Model model = models.byFold().get(k);
      Probe probe = new Probe(domain, model, domain.donors(own, random));
      probes.add(probe);
      IntStream.of(own).forEach(tested::add);
      // A fold's own mean is high just where its held-out values are low, so it is left out.
      DoubleStream.of(probe.values()).forEach(value -> predictions.add(value - model.mean()));
    }
    this.points = tested.build().toArray();
    this.measured = Vectors.pick(target, points);
    this.ranks = new NaturalRanking().rank(measured);
    this.predicted = predictions.build().toArray();
    List<List<double[]>> parabolas =
        IntStream.range(0, domain.width()).mapToObj(f -> atPoints(domain.terms(f, 2))).toList();
    this.alone =
        parabolas.stream()
            .mapToDouble(
                terms ->
                    new AddedTerms(ranks, Projection.onMean(points.length), terms).p(List.of()))
            .toArray();
    IntStream.of(Vectors.order(alone))
        .limit(MOST_COVARIATES + 1)
        .forEach(f -> trends.put(f, parabolas.get(f)));
  }

  /**
   * What was found of one feature.
   *
   * @param ranks what its main effect adds to each point's rank
   * @param significance for any errors that the points share
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
  public record FeatureTest(double[] ranks, Function<List<double[]>, Significance> significance) {}

  /** Whether the ranks plainly follow a feature, whatever the model made of it. */
  public boolean hasClearTrend(int feature) {
    return alone[feature] < 0.001;
  }

  private List<double[]> atPoints(List<double[]> columns) {
    return columns.stream().map(column -> Vectors.pick(column, points)).toList();
  }

  /**
   * Tests a feature's main effect, given the trends of the others and what the model makes of them,
   * and then whatever more the model learned about it. Both go by ranks, which no wild run can
   * sway.
   */
  public FeatureTest ofFeature(int feature) {
    Decomposition split =
        split(
            feature,
            (probe, random) -> {
              Probe.Swap swap = probe.swap(feature);
              return () -> mean(i -> swap.change(redraw(feature, probe, i, random)), -1);
            });
    List<double[]> covariates = new ArrayList<>(List.of(new NaturalRanking().rank(split.rest)));
    trends.forEach(
        (other, terms) -> {
          if (other != feature && 3 * (covariates.size() + terms.size()) <= points.length) {
            covariates.addAll(terms);
          }
        });
    Projection known = Projection.onMean(points.length).plus(covariates);
    List<double[]> terms = atPoints(domain.terms(feature));
    AddedTerms main = new AddedTerms(ranks, known, terms);
    double beyond = p(ranks, known.plus(terms), split.tested);
    double perUnit = Math.sqrt(Descriptive.squares(ranks) / Descriptive.squares(measured));
    double[] ofPoints = new double[domain.size()];
    double[] fitted = main.fitted(points.length);
    IntStream.range(0, points.length).forEach(i -> ofPoints[points[i]] = fitted[i]);
    return new FeatureTest(
        ofPoints,
        shared ->
            new Significance(
                main.p(
                    atPoints(shared).stream()
                        .map(error -> Vectors.map(error, move -> move * perUnit))
                        .toList()),
                beyond));
  }

  /** The p-value of "these two features act independently". */
  public double ofPair(int a, int b) {
    Decomposition split =
        split(
            (a + 1L) * domain.width() + b,
            (probe, random) -> {
              Probe.Swap onlyA = probe.swap(a);
              Probe.Swap onlyB = probe.swap(b);
              Probe.Swap both = probe.swap(a, b);
              return () ->
                  mean(
                      i -> {
                        int[] forA = redraw(a, probe, i, random);
                        int[] forB = redraw(b, probe, random.nextInt(draws), random);
                        double[] beyond = both.change(forA, forB);
                        double[] byA = onlyA.change(forA);
                        double[] byB = onlyB.change(forB);
                        Arrays.setAll(beyond, p -> beyond[p] - byA[p] - byB[p]);
                        return beyond;
                      },
                      1);
            });
    // Ranks would turn effects that add up into interactions.
    return p(measured, Projection.onMean(points.length).plus(List.of(split.rest)), split.tested);
  }

  /** Estimates the part of a fold's predictions that is under test, afresh at each call. */
  private interface PartEstimator {
    Supplier<double[]> of(Probe probe, SplittableRandom random);
  }

  /** The held-out predictions, in two parts. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
  private record Decomposition(double[] tested, double[] rest) {}

  private Decomposition split(long salt, PartEstimator part) {
    SplittableRandom random = new SplittableRandom(seed * 31 + salt);
    double[] tested = new double[measured.length];
    double[] rest = new double[measured.length];
    int at = 0;
    for (Probe probe : probes) {
      // Two estimates, because the error of one would show in both parts and relate them.
      Supplier<double[]> estimate = part.of(probe, random);
      double[] one = estimate.get();
      double[] other = estimate.get();
      for (int i = 0; i < one.length; i++, at++) {
        tested[at] = one[i];
        rest[at] = predicted[at] - other[i];
      }
    }
    return new Decomposition(tested, rest);
  }

  private double p(double[] values, Projection known, double[] tested) {
    AddedTerms slope = new AddedTerms(values, known, List.of(tested));
    // Each pair of points meets twice, once on either side of a fold, which doubles the variance.
    double p = slope.t() > 0 ? PValues.ofF(slope.t() * slope.t() / 2, 1, slope.df()) / 2 : 1;
    // Each setting that saw the held-out points was another chance to fit their noise.
    return Math.min(1, p * tuned);
  }

  /** Donors from one of {@link #draws} equal slices of the feature's values. */
  private int[] redraw(int feature, Probe probe, int slice, SplittableRandom random) {
    int[] pool = domain.pool(feature);
    int[] donors = new int[probe.values().length];
    Arrays.setAll(donors, i -> pool[(int) ((slice + random.nextDouble()) / draws * pool.length)]);
    return donors;
  }

  private double[] mean(IntFunction<double[]> draw, double sign) {
    double[] sum = draw.apply(0);
    for (int i = 1; i < draws; i++) {
      double[] next = draw.apply(i);
      Arrays.setAll(sum, p -> sum[p] + next[p]);
    }
    Arrays.setAll(sum, p -> sign * sum[p] / draws);
    return sum;
  }
}
