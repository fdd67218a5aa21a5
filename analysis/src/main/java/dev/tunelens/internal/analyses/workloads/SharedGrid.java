package dev.tunelens.internal.analyses.workloads;

import static java.util.Objects.requireNonNull;

import dev.tunelens.internal.analyses.suggest.AllowedRange;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.estimate.AnalysisInput;
import dev.tunelens.internal.estimate.Draws;
import dev.tunelens.internal.model.runs.Better;
import dev.tunelens.internal.model.runs.Configuration;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.Group;
import dev.tunelens.internal.model.runs.LevelColumn;
import dev.tunelens.internal.model.runs.MetricColumn;
import dev.tunelens.internal.model.runs.Partition;
import dev.tunelens.internal.model.runs.Role;
import dev.tunelens.internal.model.runs.Runs;
import dev.tunelens.internal.stats.Descriptive;
import dev.tunelens.internal.stats.Vectors;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The configurations that workloads have in common, and each workload's runs of them.
 *
 * @param parameters those that at least half of the workloads vary
 * @param configurations a run of each
 */
record SharedGrid(
    List<LevelColumn> parameters, List<Integer> configurations, List<Workload> workloads) {
  static final int FEWEST_WORKLOADS = 3;
  static final String NEEDS =
      FEWEST_WORKLOADS + " or more workloads that ran the same configurations";

  /** A workload takes part if it has this share of the configurations, and the other way round. */
  private static final double COVERAGE = 0.8;

  private static final SharedGrid NONE = new SharedGrid(List.of(), List.of(), List.of());

  /**
   * A workload's values by configuration and repeat, of which there are none where it has no
   * result.
   */
  record Workload(Group group, List<double[]> values, Set<Integer> failed, int baseline) {
    Losses losses(Better better, boolean ratio) {
      return new Losses(values, failed, better, ratio);
    }
  }

  /** What a workload's groups on different clusters have in common. */
  static Map<String, String> onAnyCluster(Map<String, String> group) {
    Map<String, String> key = new HashMap<>(group);
    key.remove("cluster");
    return key.isEmpty() ? group : key;
  }

  /** Of the kinds of sweep, the one in which workloads share most. */
  static SharedGrid of(AnalysisInput input, MetricColumn metric) {
    return input.groups().stream()
        .filter(group -> group.measured(metric).length > 1)
        .collect(
            Collectors.groupingBy(
                group -> group.key().getOrDefault(Field.SWEEP.name(), ""),
                TreeMap::new,
                Collectors.toList()))
        .values()
        .stream()
        .map(groups -> of(input, groups, metric, FEWEST_WORKLOADS))
        .max(
            Comparator.comparingLong(
                grid -> (long) grid.workloads.size() * grid.configurations.size()))
        .orElse(NONE);
  }

  /** Empty unless the fewest groups, or more, share two configurations. */
  static SharedGrid of(AnalysisInput input, List<Group> groups, MetricColumn metric, int fewest) {
    List<LevelColumn> parameters =
        input.runs().levels(Role.PARAMETER).stream()
            .filter(
                p ->
                    2 * groups.stream().filter(group -> p.varies(group.rows())).count()
                        >= groups.size())
            .toList();
    List<Map<List<Integer>, Configuration>> cells =
        groups.stream().map(group -> cells(group, parameters)).toList();
    Map<List<Integer>, Long> counts = count(cells.stream());
    long most = counts.values().stream().max(Long::compare).orElse(0L);
    List<List<Integer>> common =
        counts.keySet().stream()
            .filter(key -> counts.getOrDefault(key, 0L) >= Math.max(fewest, most / 2.0))
            .toList();
    int[] covered =
        cells.stream()
            .mapToInt(own -> (int) common.stream().filter(own::containsKey).count())
            .toArray();
    double needed =
        Math.max(
            2,
            COVERAGE
                * Descriptive.median(
                    IntStream.of(covered).filter(n -> n > 1).asDoubleStream().toArray()));
    List<Integer> kept =
        IntStream.range(0, groups.size()).filter(at -> covered[at] >= needed).boxed().toList();
    Map<List<Integer>, Long> among = count(kept.stream().map(cells::get));
    List<List<Integer>> shared =
        common.stream()
            .filter(key -> among.getOrDefault(key, 0L) >= COVERAGE * kept.size())
            .toList();
    Map<List<Integer>, Integer> rows = new HashMap<>();
    List<Workload> workloads = new ArrayList<>();
    for (int at : kept) {
      Group group = groups.get(at);
      Map<List<Integer>, Configuration> own = cells.get(at);
      own.forEach((key, configuration) -> rows.putIfAbsent(key, configuration.rows()[0]));
      List<double[]> values = new ArrayList<>();
      Set<Integer> failed = new HashSet<>();
      for (List<Integer> key : shared) {
        int[] tried = own.containsKey(key) ? own.get(key).rows() : new int[0];
        int[] sound =
            Vectors.filter(
                tried, row -> group.runs().isFinished(row) && group.runs().isFeasible(row));
        // The mean of the survivors would favour what is fast whenever it does not crash.
        if (tried.length > 0 && 2 * sound.length <= tried.length) {
          failed.add(values.size());
          sound = new int[0];
        }
        values.add(
            DoubleStream.of(metric.values(sound))
                .filter(
                    value -> Double.isFinite(value) && (value > 0 || !Draws.isCost(metric.field())))
                .toArray());
      }
      if (values.stream().anyMatch(repeats -> repeats.length > 0)
          && failed.size() + values.stream().filter(repeats -> repeats.length > 0).count() > 1) {
        workloads.add(
            new Workload(
                group,
                values,
                failed,
                input
                    .baseline(group)
                    .map(baseline -> shared.indexOf(baseline.codes(parameters)))
                    .orElse(-1)));
      }
    }
    return workloads.size() < fewest
        ? NONE
        : new SharedGrid(
            parameters,
            shared.stream().map(key -> requireNonNull(rows.get(key))).toList(),
            workloads);
  }

  /** A group's configurations, where parameters that are not shared have their commonest values. */
  private static Map<List<Integer>, Configuration> cells(Group group, List<LevelColumn> shared) {
    List<LevelColumn> own = group.varied().stream().filter(p -> !shared.contains(p)).toList();
    int[] rows =
        Collections.max(
            Partition.of(group.rows(), own), Comparator.comparingInt(some -> some.length));
    Map<List<Integer>, Configuration> cells = new LinkedHashMap<>();
    Configuration.of(rows, shared).forEach(one -> cells.put(one.codes(shared), one));
    return cells;
  }

  private static Map<List<Integer>, Long> count(Stream<Map<List<Integer>, Configuration>> cells) {
    return cells
        .flatMap(own -> own.keySet().stream())
        .collect(Collectors.groupingBy(key -> key, LinkedHashMap::new, Collectors.counting()));
  }

  /** A run of the baseline that all workloads with one agree on; −1 if there is none. */
  int commonBaseline() {
    int[] all =
        workloads.stream().mapToInt(Workload::baseline).filter(at -> at >= 0).distinct().toArray();
    return all.length == 1 ? configurations.get(all[0]) : -1;
  }

  /** The values that a parameter has in the shared configurations. */
  AllowedRange range(LevelColumn parameter, Runs runs) {
    List<String> values =
        configurations.stream()
            .map(parameter::text)
            .filter(text -> !text.isEmpty())
            .distinct()
            .toList();
    return new AllowedRange(runs, parameter, Words.list(values, 12), null, "", commonBaseline());
  }

  boolean isEmpty() {
    return workloads.isEmpty();
  }
}
