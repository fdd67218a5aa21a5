package dev.tunelens.internal.analyses.strategies;

import static java.util.Objects.requireNonNull;

import dev.tunelens.internal.estimate.Candidates;
import dev.tunelens.internal.model.runs.Configuration;
import dev.tunelens.internal.model.runs.Layer;
import dev.tunelens.internal.model.runs.LevelColumn;
import dev.tunelens.internal.stats.Noise;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The configurations that a search can try, by their setting in each layer. */
final class LayerSpace {
  /** Past this many parameters, a configuration is described by what it changes. */
  private static final int LISTED_IN_FULL = 6;

  private final List<Configuration> configurations;
  private final int baseline;
  private final List<LevelColumn> shown;
  private final Map<Layer, int[]> settings = new HashMap<>();

  /** The configurations that a strategy tried, and the one that it chose. */
  record Search(List<Integer> tried, int winner) {}

  /** Takes the configurations and the parameters that vary among the group's own. */
  LayerSpace(List<Configuration> configurations, int baseline, List<LevelColumn> varied) {
    this.configurations = configurations;
    this.baseline = baseline;
    // One run with a whole layer unset makes all of that layer's parameters look varied.
    List<LevelColumn> chosen =
        varied.stream()
            .filter(p -> valuesOf(p) > 1 || get(baseline).code(p) == LevelColumn.UNSET)
            .toList();
    this.shown = chosen.isEmpty() ? varied : chosen;
    for (Layer layer : Layer.values()) {
      List<LevelColumn> own = varied.stream().filter(p -> p.field().layer() == layer).toList();
      Map<List<Integer>, Integer> ids = new HashMap<>();
      settings.put(
          layer,
          configurations.stream()
              .mapToInt(c -> ids.computeIfAbsent(c.codes(own), codes -> ids.size()))
              .toArray());
    }
  }

  private long valuesOf(LevelColumn parameter) {
    return configurations.stream()
        .mapToInt(c -> c.code(parameter))
        .filter(code -> code != LevelColumn.UNSET)
        .distinct()
        .count();
  }

  int size() {
    return configurations.size();
  }

  int baseline() {
    return baseline;
  }

  Configuration get(int index) {
    return configurations.get(index);
  }

  /** A configuration's settings. */
  String format(int index) {
    if (shown.size() <= LISTED_IN_FULL) {
      return get(index).format(shown);
    }
    List<LevelColumn> changed =
        shown.stream().filter(p -> get(index).code(p) != get(baseline).code(p)).toList();
    return changed.isEmpty() ? "the baseline" : get(index).format(changed);
  }

  /** An id that is equal for configurations that agree in this layer. */
  private int setting(Layer layer, int index) {
    return requireNonNull(settings.get(layer))[index];
  }

  /** The sets of two or more configurations that differ in this layer alone. */
  List<List<Integer>> lines(Layer layer) {
    Map<Integer, List<Integer>> lines =
        IntStream.range(0, size())
            .boxed()
            .collect(Collectors.groupingBy(i -> setting(layer.other(), i)));
    return lines.values().stream().filter(line -> line.size() > 1).toList();
  }

  private boolean departs(Layer layer, int index) {
    return setting(layer, index) != setting(layer, baseline);
  }

  /** The narrowest of the one-step strategies that can reach a configuration. */
  Strategy reach(int index) {
    boolean hyper = departs(Layer.HYPER, index);
    boolean platform = departs(Layer.PLATFORM, index);
    return hyper && platform
        ? Strategy.JOINT
        : hyper ? Strategy.HYPER : platform ? Strategy.PLATFORM : Strategy.BASELINE;
  }

  /** Whether any configuration leaves the baseline in both layers. */
  boolean isCrossed() {
    return IntStream.range(0, size()).anyMatch(i -> reach(i) == Strategy.JOINT);
  }

  /** The strategies that these configurations can speak for. */
  List<Strategy> strategies() {
    Set<Strategy> reached =
        IntStream.range(0, size())
            .mapToObj(this::reach)
            .collect(Collectors.toCollection(TreeSet::new));
    if (reached.contains(Strategy.JOINT) && reached.contains(Strategy.HYPER)) {
      reached.add(Strategy.HYPER_THEN_PLATFORM);
    }
    if (reached.contains(Strategy.JOINT) && reached.contains(Strategy.PLATFORM)) {
      reached.add(Strategy.PLATFORM_THEN_HYPER);
    }
    return List.copyOf(reached);
  }

  /** Runs a strategy. More merit is better, and NaN is not eligible. */
  Search search(Strategy strategy, double[] merit) {
    return switch (strategy) {
      case BASELINE -> new Search(List.of(baseline), baseline);
      case HYPER -> best(varying(Layer.HYPER, baseline), merit);
      case PLATFORM -> best(varying(Layer.PLATFORM, baseline), merit);
      case HYPER_THEN_PLATFORM -> inTurn(Layer.HYPER, merit);
      case PLATFORM_THEN_HYPER -> inTurn(Layer.PLATFORM, merit);
      case JOINT -> best(IntStream.range(0, size()).boxed().toList(), merit);
    };
  }

  private Search inTurn(Layer first, double[] merit) {
    Search start = best(varying(first, baseline), merit);
    List<Integer> second =
        varying(first.other(), start.winner() == Candidates.NONE ? baseline : start.winner());
    return best(Stream.concat(start.tried().stream(), second.stream()).distinct().toList(), merit);
  }

  /** The configurations that differ from one in this layer alone. */
  private List<Integer> varying(Layer layer, int from) {
    return IntStream.range(0, size())
        .filter(i -> setting(layer.other(), i) == setting(layer.other(), from))
        .boxed()
        .toList();
  }

  /** A tie goes to the baseline: changing a setting needs a reason. */
  private Search best(List<Integer> tried, double[] merit) {
    int winner = Double.isNaN(merit[baseline]) ? Candidates.NONE : baseline;
    for (int i : tried) {
      if (!Double.isNaN(merit[i])
          && (winner == Candidates.NONE
              || merit[i] > merit[winner] + Noise.ROUNDING * Math.abs(merit[winner]))) {
        winner = i;
      }
    }
    return new Search(tried, winner);
  }
}
