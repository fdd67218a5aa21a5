package dev.tunelens.internal.cli;

import dev.tunelens.Result;
import dev.tunelens.Study;
import dev.tunelens.internal.analyses.suggest.Suggest;
import dev.tunelens.internal.collect.SuggestStyle;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "suggest",
    header = "What to run next, and what to expect of it.",
    description = {
      "Each run explores, refines the best so far, or repeats it to settle a tie. With several metrics in -m, or a study of several objectives, the runs enlarge their Pareto front.",
      "Tables: suggest, settings, ranges, predictions."
    },
    footer = {
      "  tunelens suggest sample-traces/optuna/trials.csv --count 3",
      "  tunelens suggest sample-traces/optuna/trials.csv -m train_time --require 'accuracy>=0.95'",
      "  tunelens suggest optuna.db --emit optuna -o next.py"
    })
final class SuggestVerb extends TableVerb {
  @Option(
      names = "--count",
      paramLabel = "N",
      order = 48,
      description = "How many runs to suggest, up to 100. Default: 5.")
  int count = Suggest.USUAL_COUNT;

  @Option(
      names = "--emit",
      paramLabel = "STYLE",
      order = 49,
      description =
          "Write only the runs: json, optuna (Python that enqueues them) or sweep (a file for collect).")
  @Nullable String emit;

  @Override
  Result answer(Study study, String[] metrics) {
    return study.suggest(count, metrics);
  }

  @Override
  public Integer call() throws IOException {
    Suggest.checkCount(count);
    if (emit == null) {
      return super.call();
    }
    return finish(emit(SuggestStyle.named(emit).label(), "the runs").notes());
  }
}
