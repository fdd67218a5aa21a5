package dev.tunelens.internal.analyses.latency;

import dev.tunelens.internal.model.requests.RequestGroup;
import dev.tunelens.internal.model.requests.Requests;
import dev.tunelens.internal.stats.tail.Empirical;
import org.jspecify.annotations.Nullable;

/** The latencies or the times to first token of one label, or of a whole log. */
record LabelTimes(String logName, Requests log, RequestGroup group, Empirical times) {
  long requests() {
    return group.failed() + times.size();
  }

  /** A histogram does not count failures. */
  @Nullable Long failed() {
    return log.binned() ? null : group.failed();
  }

  double low(double p) {
    return Latency.low(log, times, p);
  }

  double max() {
    return times.at(times.size());
  }

  double tailRatio() {
    return times.percentile(0.99) / times.percentile(0.5);
  }

  /** Known only for a whole log. */
  double correlation() {
    return group.equals(log.all()) ? log.correlation() : Double.NaN;
  }
}
