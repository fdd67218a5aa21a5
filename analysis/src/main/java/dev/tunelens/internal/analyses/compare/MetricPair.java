package dev.tunelens.internal.analyses.compare;

import dev.tunelens.internal.model.runs.Configuration;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.MetricColumn;
import dev.tunelens.internal.model.runs.Runs;
import dev.tunelens.internal.stats.Change;
import dev.tunelens.internal.stats.Descriptive;
import dev.tunelens.internal.stats.ModeratedVariance;
import dev.tunelens.internal.stats.Vectors;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One metric on both sides of a group. */
final class MetricPair {
  private static final int FEWEST_OF_SEARCH = 10;

  private final GroupPair sides;
  private final MetricColumn before;
  private final MetricColumn after;
  private final List<GroupPair.Pair> strata;
  private final List<SideEstimates> models;

  private MetricPair(
      GroupPair sides, MetricColumn before, MetricColumn after, List<GroupPair.Pair> strata) {
    this.sides = sides;
    this.before = before;
    this.after = after;
    this.strata = strata;
    this.models =
        strata.stream().map(stratum -> new SideEstimates(sides, before, after, stratum)).toList();
  }

  /** Empty if the metric is not one that this group measures. */
  static Optional<MetricPair> of(GroupPair sides, MetricColumn before, Set<String> unpaired) {
    Runs theirs = sides.candidate().runs();
    MetricColumn after =
        theirs
            .findMetric(before.name())
            .orElseGet(
                () ->
                    new MetricColumn(
                        before.field(),
                        Vectors.gather(theirs.allRows(), row -> Double.NaN),
                        Map.of(),
                        Map.of()));
    return of(sides, before, after, unpaired);
  }

  static Optional<MetricPair> of(
      GroupPair sides, MetricColumn before, MetricColumn after, Set<String> unpaired) {
    int[] ours = sides.baseline().measured(before);
    int[] theirs = sides.candidate().measured(after);
    if (ours.length + theirs.length == 0 && sides.hasResults()) {
      return Optional.empty();
    }
    List<GroupPair.Pair> strata =
        ours.length == 0 || theirs.length == 0 ? List.of() : sides.pairs(ours, theirs, unpaired);
    return Optional.of(new MetricPair(sides, before, after, strata));
  }

  /**
   * The change in each stratum of each pair. The strata of one metric moderate each other's noise,
   * as each has few repeats.
   */
  static Map<MetricPair, List<Change>> changes(List<MetricPair> all) {
    return changes(all, model -> model);
  }

  /** The same, under another view of each model. */
  static Map<MetricPair, List<Change>> changes(
      List<MetricPair> all, UnaryOperator<SideEstimates> view) {
    Map<MetricPair, List<Change>> changes = new HashMap<>();
    for (List<MetricPair> pairs :
        all.stream().collect(Collectors.groupingBy(pair -> pair.field().name())).values()) {
      List<List<SideEstimates>> models =
          pairs.stream().map(pair -> pair.models.stream().map(view).toList()).toList();
      Iterator<ModeratedVariance> moderated =
          ModeratedVariance.of(
                  models.stream().flatMap(List::stream).map(SideEstimates::noise).toList())
              .iterator();
      for (int i = 0; i < pairs.size(); i++) {
        changes.put(
            pairs.get(i),
            models.get(i).stream().map(model -> model.change(moderated.next())).toList());
      }
    }
    return changes;
  }

  GroupPair sides() {
    return sides;
  }

  MetricColumn before() {
    return before;
  }

  /** It has no values if the candidate lacks the metric. */
  MetricColumn after() {
    return after;
  }

  /** The runs that are compared with each other; none if a side has no values. */
  List<GroupPair.Pair> strata() {
    return strata;
  }

  /** One for each stratum. */
  List<SideEstimates> models() {
    return models;
  }

  Field field() {
    return before.field();
  }

  /** The recorded means, with each stratum weighed alike and without outliers. */
  Change measured() {
    return strata.isEmpty()
        ? Change.untested(
            Descriptive.mean(before.values(sides.baseline().measured(before))),
            Descriptive.mean(after.values(sides.candidate().measured(after))))
        : Change.untested(
            mean(model -> model.estimates().measured(0)),
            mean(model -> model.estimates().measured(1)));
  }

  private double mean(ToDoubleFunction<SideEstimates> value) {
    return Descriptive.mean(models.stream().mapToDouble(value).toArray());
  }

  int runsBefore() {
    return strata.isEmpty()
        ? sides.baseline().measured(before).length
        : models.stream().mapToInt(model -> model.estimates().kept(0)).sum();
  }

  int runsAfter() {
    return strata.isEmpty()
        ? sides.candidate().measured(after).length
        : models.stream().mapToInt(model -> model.estimates().kept(1)).sum();
  }

  /** The runs with a value whose configuration the other side lacks. */
  int unmatched() {
    int[] ours = sides.baseline().measured(before);
    int[] theirs = sides.candidate().measured(after);
    return ours.length + theirs.length - GroupPair.runs(sides.pairs(ours, theirs, Set.of()));
  }

  /** Whether some configurations were left out, or unlike ones pooled that are no searches. */
  boolean lacksCounterparts() {
    boolean searches =
        Stream.of(sides.baseline(), sides.candidate())
            .allMatch(
                side -> Configuration.of(side.rows(), side.varied()).size() >= FEWEST_OF_SEARCH);
    return unmatched() > 0 || (!searches && strata.stream().anyMatch(sides::poolsStatedSettings));
  }

  /** Whether a trend in time gives half of a change. */
  boolean drifts(Change change) {
    return mean(SideEstimates::drift) / (change.after() - change.before()) >= 0.5;
  }
}
