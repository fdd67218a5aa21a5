package dev.tunelens.internal.analyses.scaling;

import dev.tunelens.internal.base.NearMatches;
import dev.tunelens.internal.base.Refusal;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.findings.FindingsBuilder;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.Level;
import dev.tunelens.internal.model.runs.MetricColumn;
import dev.tunelens.internal.model.runs.NumberText;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.DoubleStream;

/**
 * What the user asks of {@code scaling}. Empty text and NaN mean that nothing was said.
 *
 * @param deadline as it was typed: a number in the metric's unit, or a duration such as 10m
 */
public record ScalingRequest(
    String over,
    String size,
    double atSize,
    List<Double> predict,
    String model,
    String deadline,
    int suggest,
    String objective,
    String iteration,
    double target) {
  public static final ScalingRequest DEFAULT =
      new ScalingRequest("", "", Double.NaN, List.of(), "auto", "", 0, "", "", Double.NaN);

  public ScalingRequest withOver(String column) {
    return new ScalingRequest(
        column, size, atSize, predict, model, deadline, suggest, objective, iteration, target);
  }

  public ScalingRequest withSize(String column) {
    return new ScalingRequest(
        over, column, atSize, predict, model, deadline, suggest, objective, iteration, target);
  }

  public ScalingRequest withAtSize(double amount) {
    requirePositive("--at-size", amount);
    return new ScalingRequest(
        over, size, amount, predict, model, deadline, suggest, objective, iteration, target);
  }

  public ScalingRequest withPredict(double... scales) {
    DoubleStream.of(scales).forEach(scale -> requirePositive("--predict", scale));
    List<Double> sorted = DoubleStream.of(scales).distinct().sorted().boxed().toList();
    return new ScalingRequest(
        over, size, atSize, sorted, model, deadline, suggest, objective, iteration, target);
  }

  public ScalingRequest withModel(String name) {
    String lower = name.toLowerCase(Locale.ROOT);
    return new ScalingRequest(
        over, size, atSize, predict, lower, deadline, suggest, objective, iteration, target);
  }

  public ScalingRequest withDeadline(String limit) {
    if (!(Level.seconds(limit) > 0)) {
      throw Refusal.usage(
          "--deadline takes a time above 0, such as 600, 90s, 10m or 1.5h, not "
              + Words.quote(limit)
              + ".");
    }
    return new ScalingRequest(
        over, size, atSize, predict, model, limit, suggest, objective, iteration, target);
  }

  public ScalingRequest withSuggest(int runs) {
    requirePositive("--suggest", runs);
    return new ScalingRequest(
        over, size, atSize, predict, model, deadline, runs, objective, iteration, target);
  }

  public ScalingRequest withObjective(String column) {
    return new ScalingRequest(
        over, size, atSize, predict, model, deadline, suggest, column, iteration, target);
  }

  public ScalingRequest withIteration(String column) {
    return new ScalingRequest(
        over, size, atSize, predict, model, deadline, suggest, objective, column, target);
  }

  public ScalingRequest withTarget(double level) {
    if (!Double.isFinite(level)) {
      throw Refusal.usage("--target takes a finite value of the objective.");
    }
    return new ScalingRequest(
        over, size, atSize, predict, model, deadline, suggest, objective, iteration, level);
  }

  private static void requirePositive(String flag, double value) {
    if (!(value > 0 && Double.isFinite(value))) {
      throw Refusal.usage(
          "%s takes a number above 0, not %s."
              .formatted(flag, Double.isNaN(value) ? "NaN" : NumberText.exact(value)));
    }
  }

  /** Whether the question is about convergence curves. */
  boolean isAboutCurves() {
    return !objective.isEmpty() || !iteration.isEmpty() || !Double.isNaN(target);
  }

  /** The deadline in the metric's unit; NaN if there is none. */
  double deadlineIn(MetricColumn metric) {
    Level read = Level.setting("time", deadline);
    if (read.key().endsWith(" seconds") && metric.field().unit() != Unit.SECONDS) {
      throw Refusal.usage(
          metric.name()
              + " is not known to be in seconds. Give --deadline as a bare number in its unit.");
    }
    return read.number();
  }

  /** Refuses a model that is not one of these. */
  void requireModel(List<String> known) {
    if (!known.contains(model)) {
      throw NearMatches.unknown(
          isAboutCurves() ? "model of convergence" : "model of time", model, known);
    }
  }

  /** Records this request among the options of the findings. */
  void recordIn(FindingsBuilder builder, String scale) {
    Map<String, Object> options = new LinkedHashMap<>();
    options.put("over", scale);
    options.put("size", size);
    options.put("at_size", atSize);
    options.put("predict", predict);
    options.put("model", model);
    options.put("deadline", deadline);
    options.put("suggest", suggest);
    options.put("objective", objective);
    options.put("iteration", iteration);
    options.put("target", target);
    options.values().removeAll(List.of("", Double.NaN, 0));
    options.forEach(builder::option);
  }
}
