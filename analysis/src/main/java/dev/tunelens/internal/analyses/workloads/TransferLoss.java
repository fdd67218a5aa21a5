package dev.tunelens.internal.analyses.workloads;

import dev.tunelens.internal.estimate.AnalysisInput;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.Group;
import dev.tunelens.internal.model.runs.MetricColumn;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What a workload loses with another's winner.
 *
 * @param failed whether that winner failed there, so that the loss is a penalty
 */
record TransferLoss(
    Field metric, boolean ratio, Group from, Group to, double loss, boolean failed) {
  /** Beyond this many workloads, the winners of only so many are tried on the others. */
  private static final int MOST_SOURCES = 100;

  /**
   * Between the workloads of the grid, and then between the clusters of each workload outside it.
   */
  static List<TransferLoss> of(
      AnalysisInput input, SharedGrid grid, MetricColumn metric, boolean ratio) {
    List<TransferLoss> all = within(grid, metric.field(), ratio);
    Set<Map<String, String>> inGrid =
        grid.workloads().stream().map(one -> one.group().key()).collect(Collectors.toSet());
    String sweep =
        grid.isEmpty() ? null : grid.workloads().get(0).group().key().get(Field.SWEEP.name());
    Collection<List<Group>> workloads =
        input.groups().stream()
            .filter(group -> group.measured(metric).length > 1)
            .filter(group -> sweep == null || sweep.equals(group.key().get(Field.SWEEP.name())))
            .collect(
                Collectors.groupingBy(
                    group -> SharedGrid.onAnyCluster(group.key()),
                    LinkedHashMap::new,
                    Collectors.toList()))
            .values();
    for (List<Group> clusters : workloads) {
      if (clusters.size() > 1 && !clusters.stream().map(Group::key).allMatch(inGrid::contains)) {
        within(SharedGrid.of(input, clusters, metric, 2), metric.field(), ratio).stream()
            .filter(one -> !inGrid.contains(one.from.key()) || !inGrid.contains(one.to.key()))
            .forEach(all::add);
      }
    }
    return all;
  }

  private static List<TransferLoss> within(SharedGrid grid, Field metric, boolean ratio) {
    List<Group> groups = grid.workloads().stream().map(SharedGrid.Workload::group).toList();
    List<Losses> losses =
        grid.workloads().stream().map(one -> one.losses(metric.better(), ratio)).toList();
    List<TransferLoss> all = new ArrayList<>();
    for (int from = 0; from < groups.size(); from += 1 + (groups.size() - 1) / MOST_SOURCES) {
      int winner = losses.get(from).winner();
      for (int to = 0; to < groups.size(); to++) {
        if (to != from) {
          Losses there = losses.get(to);
          all.add(
              new TransferLoss(
                  metric,
                  ratio,
                  groups.get(from),
                  groups.get(to),
                  there.after(List.of(winner)),
                  there.fails(winner)));
        }
      }
    }
    return all;
  }

  Unit unit() {
    return ratio ? Unit.FRACTION : metric.unit();
  }

  /** Whether the two differ only in their cluster. */
  boolean otherCluster() {
    return SharedGrid.onAnyCluster(from.key()).equals(SharedGrid.onAnyCluster(to.key()));
  }
}
