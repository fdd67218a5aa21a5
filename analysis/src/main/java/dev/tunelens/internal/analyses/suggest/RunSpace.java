package dev.tunelens.internal.analyses.suggest;

import static java.util.Objects.requireNonNull;

import dev.tunelens.internal.estimate.AnalysisInput;
import dev.tunelens.internal.estimate.ParameterDomain;
import dev.tunelens.internal.model.runs.Group;
import dev.tunelens.internal.model.runs.LevelColumn;
import dev.tunelens.internal.model.runs.Partition;
import dev.tunelens.internal.model.runs.Role;
import dev.tunelens.internal.model.runs.RunOrder;
import dev.tunelens.internal.model.runs.Runs;
import dev.tunelens.internal.model.runs.SearchRange;
import dev.tunelens.internal.stats.optimizer.Dimension;
import dev.tunelens.internal.stats.optimizer.PromisingRegion;
import dev.tunelens.internal.stats.optimizer.SearchSpace;
import dev.tunelens.internal.stats.optimizer.SearchSpace.Activation;
import dev.tunelens.internal.stats.surrogate.Domain;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.DoublePredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The configurations that a group's next runs may have, as points of a search space. */
final class RunSpace {
  private final List<ParameterValues> searched = new ArrayList<>();
  private final Map<Integer, Activation> conditions = new HashMap<>();
  private final Map<LevelColumn, String> conditionTexts = new HashMap<>();

  /** For a parameter that always moved with a searched one: that one's index. */
  private final Map<LevelColumn, Integer> followers = new HashMap<>();

  private final List<LevelColumn> parameters;

  /** One row for each configuration whose settings are all known. */
  private final int[] rows;

  /** With {@code between}, numbers that were only tried from a list may lie between its values. */
  RunSpace(AnalysisInput input, Group group, boolean between) {
    Runs runs = input.runs();
    RunOrder order = RunOrder.of(runs, group.rows());
    int[] all = order.rows();
    parameters =
        runs.levels(Role.PARAMETER).stream()
            .filter(p -> !IntStream.of(all).allMatch(p::isMissing))
            .toList();
    // A trial that failed or is still going may not have asked for all its parameters yet.
    int[] sound =
        IntStream.of(all).filter(row -> !runs.isFailed(row) && !runs.isRunning(row)).toArray();
    rows = distinct(sound.length > 0 ? sound : all);
    int[] tried = distinct(all);
    Domain domain = ParameterDomain.of(parameters, rows);
    boolean ordered =
        order.basis() == RunOrder.Basis.START_TIME || order.basis() == RunOrder.Basis.TRIAL_NUMBER;
    Map<Integer, Integer> dimensions = new HashMap<>();
    for (int p = 0; p < parameters.size(); p++) {
      LevelColumn column = parameters.get(p);
      Optional<SearchRange> range = latestRange(input, column, all);
      boolean unset =
          domain.parent(p) < 0 && IntStream.of(rows).filter(column::isMissing).count() > 1;
      ParameterValues values =
          range.isPresent()
              ? ParameterValues.declared(column, range.get(), tried)
              : ParameterValues.observed(column, tried, ordered, unset, between);
      int leader = range.isPresent() ? -1 : leader(column);
      if (leader >= 0) {
        followers.put(column, leader);
      } else {
        searched.add(values);
      }
      dimensions.put(p, leader >= 0 ? leader : searched.size() - 1);
    }
    for (int p = 0; p < parameters.size(); p++) {
      LevelColumn column = parameters.get(p);
      if (domain.parent(p) >= 0 && !followers.containsKey(column)) {
        int parent = requireNonNull(dimensions.get(domain.parent(p)));
        conditions.put(
            dimensions.get(p), new Activation(parent, whereSet(column, searched.get(parent))));
        conditionTexts.put(column, ParameterDomain.condition(domain, p, parameters::get));
      }
    }
  }

  private int[] distinct(int[] among) {
    Set<List<Integer>> seen = new HashSet<>();
    return IntStream.of(among)
        .filter(row -> seen.add(parameters.stream().map(p -> p.code(row)).toList()))
        .toArray();
  }

  /** What the tuner last sampled from, unless the user has selected among those values. */
  private static Optional<SearchRange> latestRange(
      AnalysisInput input, LevelColumn column, int[] rows) {
    boolean selected =
        input.grouping().stream().anyMatch(by -> by.name().equals(column.name()))
            || input.options().where.stream()
                .anyMatch(where -> where.column().equals(column.name()));
    return IntStream.range(0, selected ? 0 : rows.length)
        .mapToObj(i -> input.runs().range(column, new int[] {rows[rows.length - 1 - i]}))
        .flatMap(Optional::stream)
        .findFirst();
  }

  /** The searched list whose values go one to one with a column's, beyond chance; or -1. */
  private int leader(LevelColumn column) {
    long levels = IntStream.of(rows).map(column::code).distinct().count();
    for (int d = 0; d < searched.size() && levels > 1 && rows.length >= levels + 5; d++) {
      LevelColumn other = searched.get(d).column();
      if (searched.get(d).dimension() instanceof Dimension.Listed
          && !searched.get(d).isDeclared()
          && IntStream.of(rows).noneMatch(other::isMissing)
          && IntStream.of(rows).noneMatch(column::isMissing)
          && Partition.of(rows, List.of(other)).size() == levels
          && Partition.of(rows, List.of(other, column)).size() == levels) {
        return d;
      }
    }
    return -1;
  }

  /** Whether a child is set at a value of its parent, as it was at the nearest that was tried. */
  private DoublePredicate whereSet(LevelColumn child, ParameterValues parent) {
    TreeMap<Double, Boolean> set = new TreeMap<>();
    IntStream.of(rows).forEach(row -> set.put(parent.encode(row), !child.isMissing(row)));
    set.remove(Double.NaN);
    if (!parent.dimension().ordered()) {
      return value -> set.getOrDefault(value, false);
    }
    return value ->
        Stream.of(set.floorEntry(value), set.ceilingEntry(value))
            .filter(Objects::nonNull)
            .min(Comparator.comparingDouble(entry -> Math.abs(entry.getKey() - value)))
            .map(Map.Entry::getValue)
            .orElse(false);
  }

  SearchSpace space() {
    return new SearchSpace(searched.stream().map(ParameterValues::dimension).toList(), conditions);
  }

  /** The parameters that any of the group's runs has. */
  List<LevelColumn> parameters() {
    return parameters;
  }

  /** Whether there is more than one configuration to choose from. */
  boolean hasChoice() {
    return parameters.stream().anyMatch(this::varies);
  }

  boolean varies(LevelColumn parameter) {
    return followers.containsKey(parameter)
        || conditionTexts.containsKey(parameter)
        || values(parameter).dimension().ordered()
        || values(parameter).dimension().categorical();
  }

  private ParameterValues values(LevelColumn parameter) {
    return searched.stream()
        .filter(own -> own.column().equals(parameter))
        .findFirst()
        .orElseThrow();
  }

  boolean isDeclared(LevelColumn parameter) {
    return !followers.containsKey(parameter) && values(parameter).isDeclared();
  }

  /** The values that a parameter may have, in words. */
  String describe(LevelColumn parameter) {
    Integer leader = followers.get(parameter);
    return leader == null
        ? values(parameter).describe()
        : "follows " + searched.get(leader).column().name();
  }

  /** When a parameter is set; empty for always. */
  String condition(LevelColumn parameter) {
    return conditionTexts.getOrDefault(parameter, "");
  }

  /** Each searched parameter that varies, fitted to a region of this space if there is one. */
  List<NextRange> ranges(Optional<PromisingRegion> region) {
    return IntStream.range(0, searched.size())
        .filter(d -> varies(searched.get(d).column()))
        .mapToObj(
            d -> {
              ParameterValues own = searched.get(d);
              NextRange kept = NextRange.kept(own, condition(own.column()));
              return region.map(found -> kept.fitted(own, found, d)).orElse(kept);
            })
        .toList();
  }

  double[] encode(int row) {
    return searched.stream().mapToDouble(values -> values.encode(row)).toArray();
  }

  /** A point's setting of each parameter; empty for unset. */
  Map<LevelColumn, String> decode(double[] point) {
    Map<LevelColumn, String> settings = new LinkedHashMap<>();
    int d = 0;
    for (LevelColumn parameter : parameters) {
      Integer leader = followers.get(parameter);
      if (leader == null) {
        settings.put(parameter, searched.get(d).decode(point[d]));
        d++;
      } else {
        int row =
            IntStream.of(rows)
                .filter(own -> searched.get(leader).encode(own) == point[leader])
                .findFirst()
                .orElse(rows[0]);
        settings.put(parameter, parameter.text(row));
      }
    }
    return settings;
  }
}
