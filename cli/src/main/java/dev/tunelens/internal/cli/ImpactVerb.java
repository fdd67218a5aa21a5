package dev.tunelens.internal.cli;

import dev.tunelens.Result;
import dev.tunelens.Study;
import picocli.CommandLine.Command;

@Command(
    name = "impact",
    header = "Which parameters matter, and whether that is more than noise.",
    description = {
      "Impact is (largest level mean - smallest) / largest. The verdict is effect, noise, confounded or untested.",
      "Tables: impact, levels, interactions, noise, failures."
    },
    footer = {
      "  tunelens impact sample-traces/mllib --where method=KM -m train_time",
      "  tunelens impact sample-traces/mllib --format csv --table levels"
    })
final class ImpactVerb extends TableVerb {
  @Override
  Result answer(Study study, String[] metrics) {
    return study.impact(metrics);
  }
}
