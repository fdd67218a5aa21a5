package dev.tunelens.internal.stats.surrogate;

import dev.tunelens.internal.base.Parallel;
import dev.tunelens.internal.stats.Descriptive;
import dev.tunelens.internal.stats.Noise;
import dev.tunelens.internal.stats.Projection;
import dev.tunelens.internal.stats.Vectors;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * A metric modelled over configurations: by a Gaussian process, or by boosted trees where that
 * would be slow. Shares, intervals and tests all come from this one model.
 */
public final class Fit {
  /** With fewer configurations than this, nothing can be held out. */
  public static final int FEWEST = 10;

  /** Further configurations add time and no accuracy. */
  public static final int MOST = 20_000;

  /**
   * A Gaussian process costs the cube of the configurations, and trees catch up with it by here.
   */
  private static final int MOST_KRIGED = 300;

  /** It has a length scale to fit for each parameter, where trees ignore the idle ones. */
  private static final int WIDEST_KRIGED = 30;

  /**
   * The R² of a logarithm and of clipped values counts this much, against the metric's own scale.
   */
  private static final double OF_LOGARITHM = 0.9;

  private static final double OF_CLIPPED = 0.7;

  private final Domain domain;
  private final Scale scale;
  private final double[] target;
  private final double[] ends;
  private final long seed;
  private final Folds folds;
  private final Model.Family models;
  private final double[] residuals;

  /** The indexes of the cells to model, ascending: all, or a random {@link #MOST} of them. */
  public static int[] sample(int cells, long seed) {
    int[] all = IntStream.range(0, cells).toArray();
    Vectors.shuffle(all, new SplittableRandom(seed));
    return IntStream.of(all).limit(MOST).sorted().toArray();
  }

  /** Fits one value for each of the domain's points, or its logarithm. */
  public static Fit of(Domain domain, double[] values, boolean logarithmic, long seed) {
    List<Fit> fits =
        Parallel.map(
            Scale.candidates(values, logarithmic), scale -> new Fit(domain, values, scale, seed));
    return Collections.max(
        fits,
        Comparator.comparingDouble(
            fit ->
                fit.explained()
                    * (fit.scale.isClipped()
                        ? OF_CLIPPED
                        : fit.scale.logarithmic() == logarithmic ? 1 : OF_LOGARITHM)));
  }

  private Fit(Domain domain, double[] values, Scale scale, long seed) {
    this.domain = domain;
    this.scale = scale;
    this.target = Vectors.map(values, scale::to);
    this.ends = Descriptive.quantiles(target, 0, 1);
    this.seed = seed;
    this.folds = new Folds(values.length, seed);
    this.models =
        domain.size() <= MOST_KRIGED && domain.width() <= WIDEST_KRIGED
            ? Kriging.fit(domain, target, folds)
            : Boosting.fit(domain, target, folds, seed);
    this.residuals = target.clone();
    SplittableRandom random = new SplittableRandom(seed);
    for (int k = 0; k < folds.count(); k++) {
      int[] fold = folds.get(k);
      double[] predicted =
          new Probe(domain, models.byFold().get(k), domain.donors(fold, random)).values();
      for (int i = 0; i < fold.length; i++) {
        residuals[fold[i]] -= predicted[i];
      }
    }
  }

  /** A prediction as a value of the metric. A model can overshoot, where no measured value did. */
  public double possible(double predicted) {
    return scale.from(Math.max(ends[0], Math.min(ends[1], predicted)));
  }

  public Scale scale() {
    return scale;
  }

  /** The cross-validated R²; 0 when the model does not beat the mean. */
  public double explained() {
    double share = 1 - Vectors.dot(residuals, residuals) / Descriptive.squares(target);
    return share > 0 && Descriptive.relativeRange(target) >= Noise.ROUNDING ? share : 0;
  }

  public boolean hasSignal() {
    return explained() > 0;
  }

  /** What each point's value has beyond the prediction of a model that never saw it. */
  public double[] residuals() {
    return hasSignal() ? residuals : Projection.onMean(target.length).residuals(target);
  }

  /** The model of every point; just their mean if there is no signal. */
  public Surrogate refit() {
    return new Surrogate(
        domain,
        hasSignal() ? models.whole().get() : new Ensemble(Descriptive.mean(target), List.of()),
        seed);
  }

  /** The tests of what the model learned. */
  public HeldOutTest test() {
    return new HeldOutTest(domain, target, folds, models, seed);
  }
}
