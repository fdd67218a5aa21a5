package dev.tunelens.internal.cli;

import dev.tunelens.Result;
import dev.tunelens.Study;
import dev.tunelens.TraceException;
import dev.tunelens.internal.analyses.stages.StatelessFunctions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "stages",
    header = "Where a Spark application's time went, and what to set.",
    description =
        "A row for each stage in Spark event logs, after what failed and advice on partitions, joins, skew, memory, executors and caching.",
    footer = {
      "  tunelens stages sample-traces/spark/recompute/uncached.gz --slots 4,8",
      "  tunelens stages sample-traces/spark/event-logs --table applications"
    })
final class StagesVerb extends AdviceVerb {
  @Option(
      names = "--slots",
      split = ",",
      hideParamSyntax = true,
      paramLabel = "2,4",
      order = 9,
      description = "Predict the time if so many tasks could run at once.")
  List<Integer> slots = new ArrayList<>();

  @Option(
      names = "--startup",
      paramLabel = "TIME",
      converter = Seconds.class,
      order = 10,
      description = "A stateless function's start-up delay, for elasticity. Default: 2s.")
  @Nullable Double startup;

  @Option(
      names = "--bandwidth",
      paramLabel = "N",
      order = 11,
      description = "One function's bandwidth to storage, in MB/s. Default: 40.")
  @Nullable Double bandwidth;

  @Override
  UnusedFlags unusedFlags() {
    return UnusedFlags.METRICS;
  }

  @Override
  public Integer call() throws IOException {
    if (flags.metrics().length > 0) {
      throw TraceException.usage("stages shows all that it measures, and takes no --metric.");
    }
    return super.call();
  }

  @Override
  Result answer(Study study, String[] metrics) {
    return startup == null && bandwidth == null
        ? study.stages(slots)
        : study.stages(
            startup == null ? StatelessFunctions.USUAL_STARTUP : startup,
            bandwidth == null ? StatelessFunctions.USUAL_BANDWIDTH : bandwidth,
            slots);
  }
}
