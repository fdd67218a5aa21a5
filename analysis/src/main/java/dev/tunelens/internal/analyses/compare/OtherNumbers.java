package dev.tunelens.internal.analyses.compare;

import dev.tunelens.internal.model.runs.Better;
import dev.tunelens.internal.model.runs.ColumnName;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.Layer;
import dev.tunelens.internal.model.runs.Level;
import dev.tunelens.internal.model.runs.LevelColumn;
import dev.tunelens.internal.model.runs.MetricColumn;
import dev.tunelens.internal.model.runs.MetricNames;
import dev.tunelens.internal.model.runs.ParameterNames;
import dev.tunelens.internal.model.runs.Role;
import dev.tunelens.internal.model.runs.RoleOverrides;
import dev.tunelens.internal.model.runs.RunColumn;
import dev.tunelens.internal.model.runs.Runs;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Finds the numbers that a comparison does not cover, but that may be results. A gate must not rest
 * on a guess that they are not.
 */
final class OtherNumbers {
  /** A label that is larger is a time since 1970, or an id. */
  private static final double LARGEST_LABEL = 1e8;

  private OtherNumbers() {}

  /** Their values in each group. One that is no metric of known direction has no direction. */
  static List<MetricPair> of(List<GroupPair> groups, List<MetricColumn> asked) {
    if (groups.isEmpty()) {
      return List.of();
    }
    Runs ours = groups.get(0).baseline().runs();
    Runs theirs = groups.get(0).candidate().runs();
    List<String> names = new ArrayList<>();
    Set<String> unpaired = new HashSet<>();
    for (RunColumn before : ours.columns()) {
      for (RunColumn after : theirs.columns()) {
        if (before.name().equals(after.name())
            && asked.stream().noneMatch(metric -> metric.name().equals(before.name()))
            && mayBeResult(before, after)) {
          names.add(before.name());
          if (!keys(before).equals(keys(after))) {
            unpaired.add(before.name());
          }
        }
      }
    }
    Runs oursAsMetrics = RoleOverrides.asMetrics(ours, names);
    Runs theirsAsMetrics = RoleOverrides.asMetrics(theirs, names);
    List<MetricPair> pairs = new ArrayList<>();
    for (String name : names) {
      MetricColumn read = oursAsMetrics.metric(name);
      MetricColumn before =
          ours.findMetric(name)
              .orElseGet(() -> read.withField(read.field().withBetter(Better.UNKNOWN)));
      Set<String> apart = new HashSet<>(unpaired);
      apart.add(name);
      groups.forEach(
          sides ->
              MetricPair.of(sides, before, theirsAsMetrics.metric(name), apart)
                  .filter(pair -> !pair.strata().isEmpty())
                  .ifPresent(pairs::add));
    }
    // A score that the candidate no longer records may have been lost for being bad.
    for (MetricColumn before : ours.metrics()) {
      if ((before.field().quality() || before.field().headline())
          && theirs.findMetric(before.name()).isEmpty()
          && !names.contains(before.name())
          && asked.stream().noneMatch(metric -> metric.name().equals(before.name()))) {
        groups.forEach(sides -> MetricPair.of(sides, before, Set.of()).ifPresent(pairs::add));
      }
    }
    return pairs;
  }

  private static boolean mayBeResult(RunColumn before, RunColumn after) {
    Field field = before.field();
    if (!isNumeric(before) || !isNumeric(after)) {
      return false;
    }
    if (!(before instanceof LevelColumn levels)) {
      return (field.guessed() || field.quality() || field.headline())
          && !MetricNames.isSpread(ColumnName.of(field.name()));
    }
    if (!field.guessed()) {
      return false;
    }
    if (field.role() == Role.LABEL) {
      return levels.levels().stream().anyMatch(level -> level.number() % 1 != 0)
          && levels.levels().stream().allMatch(level -> level.number() < LARGEST_LABEL);
    }
    // A setting has a setting's name, and is the same in every run or swept alike on both sides.
    Set<String> ours = keys(before);
    Set<String> theirs = keys(after);
    boolean set = Math.min(ours.size(), theirs.size()) == 1 || !Collections.disjoint(ours, theirs);
    boolean usual =
        field.layer() == Layer.PLATFORM || ParameterNames.isUsual(ColumnName.of(field.name()));
    return field.role() == Role.PARAMETER && !(set && usual);
  }

  private static boolean isNumeric(RunColumn column) {
    return !(column instanceof LevelColumn levels)
        || (!levels.levels().isEmpty()
            && levels.levels().stream()
                .allMatch(level -> Double.isFinite(Level.literal(level.text()).number())));
  }

  private static Set<String> keys(RunColumn column) {
    return column instanceof LevelColumn levels
        ? levels.levels().stream().map(Level::key).collect(Collectors.toSet())
        : Set.of();
  }
}
