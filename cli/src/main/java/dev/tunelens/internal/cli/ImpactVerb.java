package dev.tunelens.internal.cli;

import dev.tunelens.Result;
import dev.tunelens.Study;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "impact",
    header = "Which parameters matter, and whether that is more than noise.",
    description = {
      "Impact is (largest level mean - smallest) / largest. The verdict is effect, noise, confounded or untested.",
      "Tables: impact, levels, interactions, noise, failures, why."
    },
    footer = {
      "  tunelens impact sample-traces/mllib --where method=KM -m train_time",
      "  tunelens impact sample-traces/mllib --format csv --table levels"
    })
final class ImpactVerb extends TableVerb {
  @Option(
      names = "--top",
      paramLabel = "SHARE",
      order = 48,
      description =
          "Rank by what separates the best configurations, such as 10%% of them, from the good ones.")
  @Nullable String top;

  @Override
  UnusedFlags unusedFlags() {
    return UnusedFlags.WINNER;
  }

  @Override
  Result answer(Study study, String[] metrics) {
    return top == null
        ? study.impact(metrics)
        : study.impactNearTop(Percentage.fraction("--top", top), metrics);
  }
}
