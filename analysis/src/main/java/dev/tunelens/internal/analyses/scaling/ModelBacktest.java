package dev.tunelens.internal.analyses.scaling;

import dev.tunelens.internal.stats.forecast.ScalingModel;
import java.util.List;
import java.util.stream.Stream;

/** How one model of time did on a job's runs that it had not seen. */
record ModelBacktest(ScalingJob job, ScalingModel model) {
  static List<ModelBacktest> of(ScalingJob job) {
    return Stream.of(ScalingModel.values()).map(model -> new ModelBacktest(job, model)).toList();
  }

  double error() {
    return job.forecast().error(model);
  }

  double weight() {
    return job.forecast().weight(model);
  }
}
