package dev.tunelens.internal.analyses.stages;

import dev.tunelens.internal.model.spark.Application;
import java.util.Map;
import java.util.stream.DoubleStream;

/**
 * One thing worth trying on an application.
 *
 * @param subject the RDD, stage or algorithm that it is about
 * @param gain the estimated seconds off the duration; NaN if it saves none, or none that can be
 *     told
 * @param coreGain the estimated core-seconds saved; NaN likewise
 * @param settings what to set, the main key first; none where only the program can change it
 */
record Advice(
    AdviceKind kind,
    String subject,
    double gain,
    double coreGain,
    String evidence,
    String remedy,
    Map<String, String> settings) {
  /** The larger of its gains, as a share of what the application took. */
  double weight(Application application) {
    return DoubleStream.of(gain / application.duration(), coreGain / application.allocated())
        .filter(Double::isFinite)
        .max()
        .orElse(0);
  }

  String text() {
    return evidence + " " + remedy;
  }

  /** Empty if there is no setting. */
  String mainSetting() {
    return settings.keySet().stream().findFirst().orElse("");
  }

  String mainValue() {
    return settings.values().stream().findFirst().orElse("");
  }
}
