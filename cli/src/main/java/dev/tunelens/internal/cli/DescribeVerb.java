package dev.tunelens.internal.cli;

import dev.tunelens.Result;
import dev.tunelens.Study;
import picocli.CommandLine.Command;

@Command(
    name = "describe",
    header = "Which runs were read, how, and what is wrong with them.",
    description = {
      "It is for runs. For a cluster's job log, use jobs.",
      "Tables: describe (a row for each column), groups, inputs."
    },
    footer = {
      "  tunelens describe sample-traces/mllib",
      "  tunelens describe sample-traces/mllib --table groups --strict"
    })
final class DescribeVerb extends TableVerb {
  @Override
  UnusedFlags unusedFlags() {
    return UnusedFlags.STATISTICS.andFigures();
  }

  @Override
  Result answer(Study study, String[] metrics) {
    // Every column is listed. Naming metrics has only set their role.

    return study.describe();
  }
}
