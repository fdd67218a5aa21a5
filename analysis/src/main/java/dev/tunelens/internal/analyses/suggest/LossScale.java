package dev.tunelens.internal.analyses.suggest;

import dev.tunelens.internal.estimate.MetricRange;
import dev.tunelens.internal.model.runs.Configuration;
import dev.tunelens.internal.model.runs.Group;
import dev.tunelens.internal.model.runs.MetricColumn;
import dev.tunelens.internal.stats.Interval;
import java.util.stream.DoubleStream;

/** A metric as the optimiser takes it: less is better, and a cost is its logarithm. */
record LossScale(MetricColumn metric, boolean logarithmic, MetricRange range) {
  static LossScale of(MetricColumn metric, Group group) {
    double[] values = metric.values(group.measured(metric));
    return new LossScale(
        metric,
        metric.field().unit().multiplicative() && DoubleStream.of(values).allMatch(v -> v > 0),
        MetricRange.of(metric.field(), values));
  }

  double loss(double value) {
    return -metric.field().better().merit(logarithmic ? Math.log(value) : value);
  }

  double[] losses(Configuration runs) {
    return DoubleStream.of(runs.values(metric)).map(this::loss).toArray();
  }

  double value(double loss) {
    double scaled = metric.field().better().merit(-loss);
    return range.clamp(logarithmic ? Math.exp(scaled) : scaled);
  }

  Interval values(double one, double other) {
    return new Interval(Math.min(value(one), value(other)), Math.max(value(one), value(other)));
  }
}
