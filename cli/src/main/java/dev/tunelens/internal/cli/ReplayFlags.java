package dev.tunelens.internal.cli;

import dev.tunelens.JobLog;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say how jobs are replayed. */
final class ReplayFlags {
  @Option(
      names = "--policy",
      split = ",",
      hideParamSyntax = true,
      paramLabel = "A,B",
      order = 11,
      description = "The policies to replay: fifo, sjf, backfill, las, themis. Default: all.")
  List<String> policies = new ArrayList<>();

  @Option(
      names = "--fairness",
      paramLabel = "F",
      order = 12,
      description = "Under themis, only the worst-off 1 - F of the jobs bid. Default: 0.8.")
  @Nullable Double fairness;

  @Option(
      names = "--lease",
      paramLabel = "TIME",
      order = 13,
      converter = Seconds.class,
      description =
          "How often las and themis share out all GPUs anew: seconds, or 10m or 1h. Default: 10m.")
  @Nullable Double lease;

  String[] policies() {
    return StudyFlags.names(policies);
  }

  JobLog apply(JobLog log) {
    JobLog chosen = fairness == null ? log : log.fairness(fairness);
    return lease == null ? chosen : chosen.lease(Duration.ofMillis(Math.round(lease * 1000)));
  }
}
