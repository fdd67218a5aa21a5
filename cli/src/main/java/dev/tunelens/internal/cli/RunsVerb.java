package dev.tunelens.internal.cli;

import dev.tunelens.Inputs;
import dev.tunelens.Result;
import dev.tunelens.Study;
import picocli.CommandLine.Command;

@Command(
    name = "runs",
    header = "One tidy row for each run.",
    description = "Context, parameters, repeat, status, metrics and labels.",
    footer = {
      "  tunelens runs sample-traces/mllib -o runs.csv",
      "  tunelens runs sample-traces/mllib --where method=KM -m train_time,quality"
    })
final class RunsVerb extends TableVerb {
  @Override
  UnusedFlags unusedFlags() {
    return UnusedFlags.STATISTICS.andFigures();
  }

  /** As JSON this is a saved study, which must hold all that any verb needs. */
  @Override
  Inputs prepare(Inputs listed) {
    return output.isJson() ? listed : listed.totalsOnly();
  }

  @Override
  Result answer(Study study, String[] metrics) {
    return study.runs(metrics);
  }
}
