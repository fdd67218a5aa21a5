package dev.tunelens.internal.cli;

import dev.tunelens.Result;
import dev.tunelens.Study;
import picocli.CommandLine.Command;

@Command(
    name = "summary",
    header = "The distribution of each metric.",
    description = "Tables: summary (over runs), samples (over per-second samples and tasks).",
    footer = {
      "  tunelens summary sample-traces/mllib -m train_time",
      "  tunelens summary sample-traces/mllib -m train_cpu --by method --table samples"
    })
final class SummaryVerb extends TableVerb {
  @Override
  UnusedFlags unusedFlags() {
    return UnusedFlags.STATISTICS;
  }

  @Override
  Result answer(Study study, String[] metrics) {
    return study.summary(metrics);
  }
}
