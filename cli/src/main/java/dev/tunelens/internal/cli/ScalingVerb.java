package dev.tunelens.internal.cli;

import dev.tunelens.Result;
import dev.tunelens.Sizing;
import dev.tunelens.Study;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "scaling",
    header = "How many machines: predicted times, where more stops paying, and what to run next.",
    description = {
      "Tables: scaling, sizing, backtest, coefficients, curve, suggestions.",
      "With --objective, --iteration or --target it compares convergence curves. Tables: scaling, backtest, convergence."
    },
    footer = {
      "  tunelens scaling sample-traces/generated-scaling/runs.csv --predict 12,16 --deadline 90s",
      "  tunelens scaling sample-traces/generated-scaling/curves.csv --target 0.05"
    })
final class ScalingVerb extends TableVerb {
  @Option(
      names = "--over",
      paramLabel = "COLUMN",
      order = 10,
      description = "The scale. Default: total cores, executors or machines.")
  @Nullable String over;

  @Option(
      names = "--predict",
      split = ",",
      hideParamSyntax = true,
      paramLabel = "M,N",
      order = 11,
      description = "The scales to predict. Default: the measured ones, and twice the largest.")
  double[] predict = {};

  @Option(
      names = "--size",
      paramLabel = "COLUMN",
      order = 12,
      description = "The amount of data, to fit one model across several.")
  @Nullable String size;

  @Option(
      names = "--at-size",
      paramLabel = "N",
      order = 13,
      description = "The amount of data to predict for. Default: the largest measured.")
  @Nullable Double atSize;

  @Option(
      names = "--model",
      paramLabel = "NAME",
      order = 14,
      description =
          "auto (default), ernest, anchored, local, amdahl, power or naive. For curves: auto, hemingway, interpolated or naive.")
  @Nullable String model;

  @Option(
      names = "--deadline",
      paramLabel = "TIME",
      order = 15,
      description =
          "Find the cheapest scale that finishes in time, or the best objective by then: 600, 90s, 10m.")
  @Nullable String deadline;

  @Option(
      names = "--suggest",
      paramLabel = "N",
      order = 16,
      description = "Name the N next runs that are most worth their cost.")
  @Nullable Integer suggest;

  @Option(
      names = "--objective",
      paramLabel = "COLUMN",
      order = 17,
      description =
          "The loss or score of the curves; objective_history for those recorded with the runs.")
  @Nullable String objective;

  @Option(
      names = "--iteration",
      paramLabel = "COLUMN",
      order = 18,
      description = "The column that counts iterations. Default: found by its name.")
  @Nullable String iteration;

  @Option(
      names = "--target",
      paramLabel = "VALUE",
      order = 19,
      description = "Find the algorithm and scale that reach this objective soonest.")
  @Nullable Double target;

  @Override
  UnusedFlags unusedFlags() {
    return UnusedFlags.WINNER.and("--seed");
  }

  @Override
  Result answer(Study study, String[] metrics) {
    Sizing sizing = study.sizing().predict(predict);
    sizing = over == null ? sizing : sizing.over(over);
    sizing = size == null ? sizing : sizing.size(size);
    sizing = atSize == null ? sizing : sizing.atSize(atSize);
    sizing = model == null ? sizing : sizing.model(model);
    sizing = deadline == null ? sizing : sizing.deadline(deadline);
    sizing = suggest == null ? sizing : sizing.suggest(suggest);
    sizing = objective == null ? sizing : sizing.objective(objective);
    sizing = iteration == null ? sizing : sizing.iteration(iteration);
    sizing = target == null ? sizing : sizing.target(target);
    return sizing.scaling(metrics);
  }
}
