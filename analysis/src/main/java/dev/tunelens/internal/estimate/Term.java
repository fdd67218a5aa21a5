package dev.tunelens.internal.estimate;

import dev.tunelens.internal.stats.Projection;
import dev.tunelens.internal.stats.Vectors;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A random term of the model, with a column over the draws for each of its effects.
 *
 * @param sampled whether its levels stand for others that were not tried, as seeds do
 */
record Term(String name, List<double[]> columns, boolean sampled) {
  /** Beyond so many waves, what is left of a random walk is as good as noise. */
  private static final int MOST_WAVES = 16;

  /** A label whose levels each add something. Centred, so that estimates hold for their mix. */
  static Term block(String name, int[] codes, boolean sampled) {
    return new Term(
        name,
        Vectors.indicators(codes).stream().map(Projection.onMean(codes.length)::residuals).toList(),
        sampled);
  }

  /**
   * A slope and a random walk (Harvey, 1989), the latter as its Karhunen-Loève expansion.
   *
   * @param order each draw's place in time, from 0 to 1
   */
  static List<Term> trend(double[] order) {
    List<double[]> waves =
        IntStream.rangeClosed(1, Math.min(MOST_WAVES, order.length - 1))
            .mapToObj(
                k ->
                    Vectors.map(
                        order, time -> Math.sqrt(2) * Math.cos(k * Math.PI * time) / (k * Math.PI)))
            .toList();
    return List.of(
        new Term("start time", List.of(Vectors.map(order, time -> time - 0.5)), false),
        new Term("start time", waves, false));
  }

  /** Takes 1 for each last report of a stopped run, which lacks the progress of the later steps. */
  static Term stopping(double[] stopped) {
    return new Term("stopping early", List.of(stopped), false);
  }
}
