package dev.tunelens.internal.analyses.search;

import dev.tunelens.internal.model.runs.MetricColumn;
import dev.tunelens.internal.stats.Hypervolume;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The Pareto fronts of the searches that have several objectives. */
final class SearchFronts {
  private final Function<NamedSearch, List<MetricColumn>> objectives;
  private final Map<SearchHistory, Front> fronts = new HashMap<>();

  SearchFronts(List<NamedSearch> searches, Function<NamedSearch, List<MetricColumn>> objectives) {
    this.objectives = objectives;
    searches.stream()
        .filter(search -> objectives.apply(search).size() > 1)
        .collect(Collectors.groupingBy(search -> List.of(search.task(), directions(search))))
        .values()
        .forEach(this::add);
  }

  private List<String> directions(NamedSearch search) {
    return objectives.apply(search).stream().map(one -> one.name() + one.field().better()).toList();
  }

  /** Rivals share a reference point, so that their hypervolumes compare. */
  private void add(List<NamedSearch> rivals) {
    // Only the fronts count, so that one hung trial does not stretch an axis.
    List<double[]> points =
        rivals.stream()
            .flatMap(one -> Front.points(one.history(), objectives.apply(one)).stream())
            .toList();
    if (!points.isEmpty()) {
      double[] reference = Hypervolume.beyond(points);
      for (NamedSearch one : rivals) {
        fronts.put(one.history(), new Front(one.history(), objectives.apply(one), reference));
      }
    }
  }

  Optional<Front> of(NamedSearch search) {
    return Optional.ofNullable(fronts.get(search.history()));
  }

  List<FrontMember> members(NamedSearch search) {
    return of(search).map(front -> FrontMember.of(search, front)).orElse(List.of());
  }

  /** The search as tuners are compared on it: by its hypervolume, if it has several objectives. */
  NamedSearch compared(NamedSearch search) {
    return of(search).map(front -> byHypervolume(search, front)).orElse(search);
  }

  private static NamedSearch byHypervolume(NamedSearch search, Front front) {
    List<String> task = new ArrayList<>(search.task());
    front.objectives().forEach(objective -> task.add(objective.name()));
    SearchHistory history = new SearchHistory(search.history(), front.volumes);
    return new NamedSearch(search.group(), search.name(), search.tuner(), task, history);
  }
}
