package dev.tunelens.internal.estimate;

import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.Better;
import dev.tunelens.internal.model.runs.Configuration;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.MetricColumn;
import dev.tunelens.internal.model.runs.Runs;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * What the user is after.
 *
 * @param objectives the metrics of the Pareto front; the first one picks the winner
 * @param shown the objectives, then the other metrics that bear on the choice
 * @param guarded whether quality must stay near a baseline's, for want of any constraint
 * @param named whether the user named the objectives, and so may have meant to give quality up
 */
public record Goal(
    List<MetricColumn> objectives, List<MetricColumn> shown, boolean guarded, boolean named) {
  public static Goal of(AnalysisInput input, List<String> names) {
    Runs runs = input.runs();
    List<Requirement> requirements = input.options().requirements;
    List<MetricColumn> objectives = new ArrayList<>(input.directedMetrics(names));
    boolean baseline =
        !input.options().baseline.isEmpty()
            || runs.findLevels(Field.BASELINE.name())
                .filter(
                    marks -> marks.levels().stream().anyMatch(mark -> mark.text().equals("true")))
                .isPresent();
    if (names.isEmpty()) {
      // A score of unknown direction must not lose its place to a duration.
      input.directedMetrics(List.of(input.metrics(names).get(0).name()));
      runs.inUnit(Unit.MONEY).filter(m -> !objectives.contains(m)).ifPresent(objectives::add);
      if (!baseline && requirements.isEmpty()) {
        // With nothing to hold quality up, the fastest run is the one that learned least.
        objectives.sort(
            Comparator.comparing(metric -> !metric.field().quality() || input.isConstant(metric)));
      }
    }
    List<MetricColumn> shown =
        Stream.of(
                objectives.stream(),
                requirements.stream().map(requirement -> runs.metric(requirement.metric())),
                runs.quality().stream(),
                runs.inUnit(Unit.MONEY).stream(),
                runs.inUnit(Unit.CORE_SECONDS).stream())
            .flatMap(metrics -> metrics)
            .distinct()
            .toList();
    boolean asksQuality =
        objectives.stream()
            .limit(names.isEmpty() ? 1 : names.size())
            .anyMatch(metric -> metric.field().quality());
    return new Goal(objectives, shown, requirements.isEmpty() && !asksQuality, !names.isEmpty());
  }

  /** The best mean of a metric among the configurations; NaN if none has one. */
  public static double best(MetricColumn metric, List<Configuration> configurations) {
    Better better = metric.field().better();
    return better.merit(
        configurations.stream()
            .mapToDouble(c -> better.merit(c.mean(metric)))
            .filter(Double::isFinite)
            .max()
            .orElse(Double.NaN));
  }

  /** Some metrics of the goals of all groups, whose studies may have different objectives. */
  public static List<MetricColumn> eachOnce(
      Collection<Goal> goals, Function<Goal, List<MetricColumn>> part) {
    Map<String, MetricColumn> byName = new LinkedHashMap<>();
    goals.forEach(goal -> part.apply(goal).forEach(m -> byName.putIfAbsent(m.name(), m)));
    return List.copyOf(byName.values());
  }

  public MetricColumn first() {
    return objectives.get(0);
  }
}
