package dev.tunelens.internal.cli;

import dev.tunelens.Result;
import dev.tunelens.Study;
import dev.tunelens.internal.base.Refusal;
import picocli.CommandLine.Command;

@Command(
    name = "describe",
    header = "What was read, how, and what is wrong with it.",
    description = "Tables: describe (a row for each column), groups, inputs.",
    footer = {
      "  tunelens describe sample-traces/mllib",
      "  tunelens describe sample-traces/mllib --table groups --strict"
    })
final class DescribeVerb extends TableVerb {
  @Override
  Result answer(Study study, String[] metrics) {
    if (metrics.length > 0) {
      throw Refusal.usage("describe lists every column, and takes no --metric. Try summary.");
    }
    return study.describe();
  }
}
