package dev.tunelens.internal.cli;

import dev.tunelens.Inputs;
import dev.tunelens.Result;
import dev.tunelens.Study;
import dev.tunelens.internal.analyses.history.HistorySpec;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "history",
    header = "When it got slower or faster, and what changed there.",
    description = {
      "Runs are ordered by start time, else by commit, build or the order of the inputs. A change is a step or a steady trend of 3%% or more.",
      "Tables: history, timeline, gate."
    },
    footer = {
      "  tunelens history sample-traces/nightly",
      "  tunelens history results/*.json --fail-if-worse 10%%"
    })
final class HistoryVerb extends TableVerb {
  @Option(
      names = "--fail-if-worse",
      paramLabel = "10%",
      order = 48,
      description =
          "Exit with 3 if the latest runs are worse by more than this, at once or little by little.")
  @Nullable String gate;

  @Override
  UnusedFlags unusedFlags() {
    return UnusedFlags.WINNER.and("--seed");
  }

  /** A step in event logs is traced to its stage and query. */
  @Override
  Inputs prepare(Inputs listed) {
    return listed;
  }

  private double tolerance() {
    return gate == null ? Double.NaN : Percentage.fraction("--fail-if-worse", gate);
  }

  @Override
  Result answer(Study study, String[] metrics) {
    return study.history(tolerance(), metrics);
  }

  @Override
  public Integer call() throws IOException {
    output.check();
    double tolerance = tolerance();
    Result result = read().history(tolerance, flags.metrics());
    return gated(result, HistorySpec.GATE_FAILED.name(), deliver(result, output));
  }
}
