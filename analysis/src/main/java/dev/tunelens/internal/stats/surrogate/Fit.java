package dev.tunelens.internal.stats.surrogate;

import dev.tunelens.internal.base.Parallel;
import dev.tunelens.internal.stats.Vectors;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.ranking.NaturalRanking;

/**
 * A metric modelled over configurations, twice.
 *
 * @param ofRanks the model of the values' ranks, which no outlier can sway; it gives the verdicts
 * @param ofValues the model of the values on {@code scale}; it gives the sizes
 */
public record Fit(CrossFit ofRanks, CrossFit ofValues, Scale scale) {
  /** With fewer configurations than this, nothing can be held out. */
  public static final int FEWEST = 10;

  /** Further configurations add time and no accuracy. */
  public static final int MOST = 20_000;

  /** A scale will do if it gives this part of the R² that the ranks do. */
  private static final double ENOUGH = 0.7;

  /** The indexes of the cells to model, ascending: all, or a random {@link #MOST} of them. */
  public static int[] sample(int cells, long seed) {
    int[] all = IntStream.range(0, cells).toArray();
    Vectors.shuffle(all, new SplittableRandom(seed));
    return IntStream.of(all).limit(MOST).sorted().toArray();
  }

  /** Fits one value for each of the domain's points. */
  public static Fit of(Domain domain, double[] values, long seed) {

    Supplier<CrossFit> plain = Parallel.start(() -> CrossFit.of(domain, values, seed));
    CrossFit ranks = CrossFit.of(domain, new NaturalRanking().rank(values), seed);
    Fit best = new Fit(ranks, plain.get(), Scale.PLAIN);
    for (Scale scale : Scale.fallbacks(values)) {
      if (best.ofValues.explained() < ENOUGH * ranks.explained()) {
        CrossFit rescaled =
            CrossFit.of(domain, DoubleStream.of(values).map(scale::to).toArray(), seed);
        best =
            rescaled.explained() > best.ofValues.explained()
                ? new Fit(ranks, rescaled, scale)
                : best;
      }
    }
    return best;
  }

  /** Whether the trees beat the mean on held-out configurations. */
  public boolean hasSignal() {
    return ofRanks.explained() > 0 && ofValues.explained() > 0;
  }
}
