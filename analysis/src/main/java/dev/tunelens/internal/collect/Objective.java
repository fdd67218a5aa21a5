package dev.tunelens.internal.collect;

import dev.tunelens.internal.base.Refusal;
import dev.tunelens.internal.estimate.Requirement;
import dev.tunelens.internal.model.runs.Better;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What an adaptive design is after.
 *
 * @param requirements constraints, as {@code --require} takes them
 * @param place the file and line of the strategy
 */
public record Objective(String metric, Better better, List<String> requirements, String place) {
  /** For a design that does not look at results. */
  static final Objective NONE = new Objective("", Better.UNKNOWN, List.of(), "");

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
    Optional<YamlEntry> high = strategy.optional("maximize");
    if (high.isPresent() && strategy.optional("minimize").isPresent()) {
      throw high.get()
          .refuse(
              "a design has one objective. Keep 'minimize' or 'maximize', and 'require' the other.");
    }
    // An application reports scores of any name.
    AllowedValues metrics =
        workloads.stream().allMatch(one -> one.program() instanceof Workload.Fit)
            ? BUILT_IN
            : AllowedValues.ANY;
    List<String> requirements = new ArrayList<>();
    for (YamlEntry item :
        strategy
            .optional("require")
            .map(one -> one.isList() ? one.items() : List.of(one))
            .orElse(List.of())) {
      String text = item.text(AllowedValues.ANY);
      try {
        Requirement.checkShape(text);
      } catch (Refusal e) {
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
    return new Objective(
        high.map(one -> one.text(metrics))
            .orElseGet(() -> strategy.text("minimize", metrics, "train_time")),
        high.isPresent() ? Better.HIGH : Better.LOW,
        List.copyOf(requirements),
        strategy.place());
  }
}
