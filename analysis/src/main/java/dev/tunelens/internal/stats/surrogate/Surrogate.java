package dev.tunelens.internal.stats.surrogate;

import dev.tunelens.internal.stats.Descriptive;
import dev.tunelens.internal.stats.Vectors;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** A fitted model of one metric. */
public final class Surrogate {
  /** The number of measured points that partial dependence averages over. */
  private static final int BACKGROUND = 400;

  private final Domain domain;
  private final Model model;

  private final long seed;

  Surrogate(Domain domain, Model model, long seed) {
    this.domain = domain;
    this.model = model;

    this.seed = seed;
  }

  /** The model at a recombination of the domain's points. */
  public Probe at(int[][] donors) {
    return new Probe(domain, model, donors);
  }

  /** The shares of the model's variance. */
  public Sobol sobol() {
    return new Sobol(domain, this, new SplittableRandom(seed));
  }

  /**
   * Partial dependence: the mean prediction when a feature is put at each level and the others stay
   * as measured. A conditional feature is put only where its condition holds.
   */
  public double[] dependence(int feature, List<int[]> levels) {
    SplittableRandom random = new SplittableRandom(seed + feature);
    int[] points = domain.pool(feature).clone();
    Vectors.shuffle(points, random);
    // Few points are used several times over, so that each meets several values of a level.
    int count =
        points.length < BACKGROUND ? BACKGROUND / points.length * points.length : BACKGROUND;
    int[] background = IntStream.range(0, count).map(i -> points[i % points.length]).toArray();
    Probe probe = at(domain.donors(background, random));
    Probe.Swap swap = probe.swap(feature);
    double mean = Descriptive.mean(probe.values());
    return levels.stream()
        .map(
            level ->
                IntStream.range(0, count)
                    .map(i -> level[(int) ((long) i * level.length / count)])
                    .toArray())
        .mapToDouble(donors -> mean + Descriptive.mean(swap.change(donors)))
        .toArray();
  }
}
