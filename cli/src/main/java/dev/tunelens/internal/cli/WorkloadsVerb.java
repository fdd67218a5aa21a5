package dev.tunelens.internal.cli;

import dev.tunelens.Result;
import dev.tunelens.Study;
import dev.tunelens.internal.collect.SuggestStyle;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "workloads",
    header = "What carries over between workloads, and what to try first on a new one.",
    description = {
      "A loss is the excess over a workload's own winner, on workloads and repeats that the choice did not see.",
      "Tables: workloads, portfolio, transfer, similar, kinship, impact, settings, ranges."
    },
    footer = {
      "  tunelens workloads sample-traces/mllib",
      "  tunelens workloads sample-traces/mllib --where sweep=platform --emit sweep"
    })
final class WorkloadsVerb extends TableVerb {
  @Option(
      names = "--emit",
      paramLabel = "STYLE",
      order = 49,
      description =
          "Write only the portfolio: json, optuna (Python that enqueues it) or sweep (a file for collect).")
  @Nullable String emit;

  @Override
  UnusedFlags unusedFlags() {
    return UnusedFlags.NONE.and("--require");
  }

  @Override
  Result answer(Study study, String[] metrics) {
    return study.workloads(metrics);
  }

  @Override
  public Integer call() throws IOException {
    return emit == null
        ? super.call()
        : finish(emit(SuggestStyle.named(emit).label(), "the portfolio").notes());
  }
}
