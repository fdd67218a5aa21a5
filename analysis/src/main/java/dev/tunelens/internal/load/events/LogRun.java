package dev.tunelens.internal.load.events;

import dev.tunelens.internal.model.spark.Application;
import dev.tunelens.internal.stats.Sketch;
import java.io.Serializable;
import java.util.Map;

/**
 * All that is kept of one log. Nothing in it is private.
 *
 * @param file where it was read
 * @param name the application's name, with dates and ids folded
 * @param start milliseconds since 1970; 0 if unknown
 * @param events how many were used, to tell the fuller of two copies
 * @param peakHeap the most heap that an executor was seen to use; NaN if never logged
 */
record LogRun(
    String file,
    String name,
    String status,
    String version,
    long start,
    long events,
    AppSettings settings,
    Application application,
    double failedJobs,
    double inputSize,
    double peakHeap,
    Sketch taskTimes)
    implements Serializable {
  LogRun withPlatform(Map<String, String> platform) {
    return new LogRun(
        file,
        name,
        status,
        version,
        start,
        events,
        new AppSettings(
            settings.listed(), platform, settings.hyper(), settings.scores(), settings.withheld()),
        application.withSettings(platform),
        failedJobs,
        inputSize,
        peakHeap,
        taskTimes);
  }
}
