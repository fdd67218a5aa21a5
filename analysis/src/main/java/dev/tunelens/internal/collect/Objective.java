package dev.tunelens.internal.collect;

import dev.tunelens.TraceException;
import dev.tunelens.internal.estimate.Requirement;
import dev.tunelens.internal.model.runs.Better;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What an adaptive design is after.
 *
 * @param metrics one to improve, or several whose Pareto front to enlarge
 * @param requirements constraints, as {@code --require} takes them
 * @param place the file and line of the strategy
 */
public record Objective(Map<String, Better> metrics, List<String> requirements, String place) {
  /** For a design that does not look at results. */
  static final Objective NONE = new Objective(Map.of(), List.of(), "");

  private static final AllowedValues BUILT_IN =
      AllowedValues.oneOf(
          "train_time",
          "inference_time",
          "core_seconds",
          "quality",
          "silhouette",
          "accuracy",
          "f1",
          "r2",
          "rmse",
          "mse",
          "mae",
          "relative_error",
          "steps");

  /** Reads a strategy's {@code minimize}, {@code maximize} and {@code require}. */
  static Objective read(YamlEntry strategy, List<Workload> workloads) {
    // An application reports scores of any name.
    AllowedValues metrics =
        workloads.stream().allMatch(one -> one.program() instanceof Workload.Fit)
            ? BUILT_IN
            : AllowedValues.ANY;
    List<String> requirements = new ArrayList<>();
    for (YamlEntry item : items(strategy, "require")) {
      String text = item.text(AllowedValues.ANY);
      try {
        Requirement.checkShape(text);
      } catch (TraceException e) {
        throw item.refuse(String.valueOf(e.getMessage()));
      }
      if (!metrics.accepts().test(text.replaceFirst("(?s)[<>].*", "").strip())) {
        throw item.refuse(
            "'"
                + text
                + "' names no metric of these workloads. Use "
                + metrics.description()
                + ".");
      }
      requirements.add(text);
    }
    Map<String, Better> aims = new LinkedHashMap<>();
    for (Better better : List.of(Better.HIGH, Better.LOW)) {
      for (YamlEntry item : items(strategy, better == Better.HIGH ? "maximize" : "minimize")) {
        if (aims.put(item.text(metrics), better) != null) {
          throw item.refuse("a metric is named twice. Keep one.");
        }
      }
    }
    return new Objective(
        aims.isEmpty() ? Map.of("train_time", Better.LOW) : aims,
        List.copyOf(requirements),
        strategy.place());
  }

  private static List<YamlEntry> items(YamlEntry strategy, String key) {
    return strategy
        .optional(key)
        .map(one -> one.isList() ? one.items() : List.of(one))
        .orElse(List.of());
  }
}
