package dev.tunelens.internal.analyses.scaling;

import dev.tunelens.internal.stats.forecast.ModelCurves;
import java.util.List;
import java.util.stream.IntStream;

/** One term of Ernest's model, as fitted to a job. */
record ErnestTerm(ScalingJob job, String name, double coefficient) {
  /** None if there are fewer points than terms. */
  static List<ErnestTerm> of(ScalingJob job) {
    if (job.series().points().size() < ModelCurves.ERNEST_TERMS.size()) {
      return List.of();
    }
    double[] theta = ModelCurves.ernest(job.series().points());
    return IntStream.range(0, theta.length)
        .mapToObj(i -> new ErnestTerm(job, ModelCurves.ERNEST_TERMS.get(i), theta[i]))
        .toList();
  }
}
