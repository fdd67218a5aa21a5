package dev.tunelens.internal.analyses.interconnect;

import dev.tunelens.internal.model.interconnect.CollectiveTest.Timing;
import dev.tunelens.internal.stats.NonNegativeFit;
import java.util.List;
import java.util.stream.Stream;

/**
 * The model time = α + β·size of a collective.
 *
 * @param error the largest relative error
 */
record AlphaBetaFit(double alpha, double beta, double error) {
  /** Fits α, β ≥ 0 for the least squared relative error. All is NaN without two sizes above 0. */
  static AlphaBetaFit of(List<Timing> all) {
    List<Timing> timings = all.stream().filter(timing -> timing.size() > 0).toList();
    if (timings.stream().mapToLong(Timing::size).distinct().count() < 2) {
      return new AlphaBetaFit(Double.NaN, Double.NaN, Double.NaN);
    }
    double[][] terms =
        timings.stream()
            .map(t -> new double[] {1 / t.time(), t.size() / t.time()})
            .toArray(double[][]::new);
    double[] fit = NonNegativeFit.solve(terms, timings.stream().mapToDouble(t -> 1).toArray());
    double error =
        Stream.of(terms)
            .mapToDouble(t -> Math.abs(fit[0] * t[0] + fit[1] * t[1] - 1))
            .max()
            .orElseThrow();
    return new AlphaBetaFit(fit[0], fit[1], error);
  }

  double bandwidth() {
    return 1 / beta;
  }

  /** The size of message that reaches half the bandwidth. */
  double halfSize() {
    return alpha / beta;
  }
}
