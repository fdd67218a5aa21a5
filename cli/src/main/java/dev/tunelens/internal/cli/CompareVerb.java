package dev.tunelens.internal.cli;

import dev.tunelens.Result;
import dev.tunelens.Study;
import dev.tunelens.TraceException;
import dev.tunelens.internal.analyses.compare.CompareSpec;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "compare",
    header = "Whether one set of runs beat another, by more than noise.",
    description = {
      "Change is the ratio of the means, less one. The verdict is better, worse, noise, confounded or untested.",
      "Tables: compare, settings, and for event logs stage_changes, query_changes and operator_changes."
    },
    footer = {
      "  tunelens compare sample-traces/spark/recompute/uncached.gz sample-traces/spark/recompute/cached.gz",
      "  tunelens compare main.csv branch.csv -m train_time --fail-if-worse 5%%"
    })
final class CompareVerb extends Verb {
  @Parameters(index = "0", paramLabel = "A", description = "The baseline: a file, a folder or -.")
  String baseline = "";

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "B",
      description = "The candidate. Leave it out if A holds just two configurations.")
  String candidate = "";

  @Option(
      names = "--fail-if-worse",
      paramLabel = "5%",
      order = 10,
      description =
          "Exit with 3 if a metric is worse by more than this, unless that is noise. With --strict, also if that cannot be ruled out.")
  @Nullable String gate;

  @Mixin StudyFlags flags = new StudyFlags();
  @Mixin OutputFlags output = new OutputFlags();

  @Override
  UnusedFlags unusedFlags() {
    return UnusedFlags.WINNER.and("--seed");
  }

  @Override
  public Integer call() throws IOException {
    output.check();
    double tolerance = gate == null ? Double.NaN : Percentage.fraction("--fail-if-worse", gate);
    if (baseline.equals("-") && candidate.equals("-")) {
      throw TraceException.usage(
          "Only one side can come from standard input. Save the other to a file.");
    }
    Study before = flags.read(List.of(baseline));
    Result result =
        candidate.isEmpty()
            ? before.compareTwo(tolerance, flags.metrics())
            : before.compare(flags.read(List.of(candidate)), tolerance, flags.metrics());
    return gated(result, CompareSpec.GATE_FAILED.name(), deliver(result, output));
  }
}
