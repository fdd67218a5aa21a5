package dev.tunelens.internal.cli;

import dev.tunelens.Result;
import dev.tunelens.Study;
import dev.tunelens.TraceException;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.findings.write.Emit;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "recommend",
    header = "What to ship: the best configuration under your constraints.",
    description = {
      "The first metric picks the winner; with several, the Pareto front is listed too. Repeats are averaged first.",
      "Tables: recommend, candidates, settings, ablation, ship, ship_settings."
    },
    footer = {
      "  tunelens recommend sample-traces/optuna/trials.csv -m train_time --require 'accuracy>=0.9'",
      "  tunelens recommend runs.csv -m cost --price-per-core-hour 0.05",
      "  tunelens recommend runs.csv -m train_time --emit spark-defaults"
    })
final class RecommendVerb extends TableVerb {
  @Option(
      names = "--emit",
      paramLabel = "STYLE",
      order = 49,
      description = "Write only the winner's settings: spark-defaults, spark-submit or json.")
  @Nullable String emit;

  @Override
  Result answer(Study study, String[] metrics) {
    Result result = study.recommend(metrics);
    if ("ablation".equals(output.table) && result.table("ablation").isEmpty()) {
      throw TraceException.input(
          "An ablation needs a baseline that finished and is not the winner. Name one with --baseline PARAMETER=VALUE, or by a label, as in --baseline number=0.");
    }
    return result;
  }

  @Override
  public Integer call() throws IOException {
    if (emit == null) {
      return super.call();
    }
    Emit style = Emit.named(emit);
    Result result = emit(emit, "the winner");
    List<String> others =
        result.table("ship_settings").stream()
            .filter(row -> Objects.equals(row.getBoolean("varied"), true))
            .map(row -> row.getString("parameter"))
            .filter(name -> !name.startsWith("spark."))
            .toList();
    if (style == Emit.SPARK_SUBMIT && !others.isEmpty()) {
      tell("Not Spark's, so set these in the job: " + Words.list(others, 8) + ".");
    }
    List<String> withheld =
        result.table("ship_settings").stream()
            .filter(row -> Objects.equals(row.getBoolean("withheld"), true))
            .map(row -> row.getString("parameter"))
            .toList();
    if (!withheld.isEmpty()) {
      warn("Withheld, so set these yourself: " + Words.list(withheld, 8) + ".");
    }
    return finish(result.notes());
  }
}
