package dev.tunelens.internal.estimate;

import dev.tunelens.internal.model.runs.Better;
import dev.tunelens.internal.model.runs.ColumnName;
import dev.tunelens.internal.model.runs.Configuration;
import dev.tunelens.internal.model.runs.Group;
import dev.tunelens.internal.model.runs.LevelColumn;
import dev.tunelens.internal.model.runs.MetricColumn;
import dev.tunelens.internal.model.runs.Partition;
import dev.tunelens.internal.model.runs.Role;
import dev.tunelens.internal.stats.Descriptive;
import dev.tunelens.internal.stats.Vectors;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.ranking.NaturalRanking;

/**
 * Recognises successive halving: many configurations get a small budget, such as a few epochs, and
 * only the best get a larger one. Runs at different budgets then differ in who was let in. Only a
 * column's name makes it a budget, since a random sample often has the same pattern by chance.
 */
public final class Budgets {
  /** Fewer configurations than this cannot show that the promoted ones were the best. */
  private static final int FEWEST = 6;

  /** How many deviations the promoted ones' rank sum must lie from chance. */
  private static final double SELECTED = 2;

  /** What tuners call their budget. Under Hyperband, new configurations join at each one. */
  private static final Set<String> OF_TUNERS =
      ColumnName.vocabulary("budget resource resources nresources rung fidelity");

  /**
   * These are as often tuned, so every configuration at the second value must come from the first.
   */
  private static final Set<String> LENGTHS =
      ColumnName.vocabulary("epoch epochs step steps iter iters iteration iterations rounds");

  private Budgets() {}

  /** The parameter or label that is such a budget in a group. */
  public static Optional<LevelColumn> find(Group group, MetricColumn metric) {
    int[] rows = group.measured(metric);
    return Stream.of(Role.PARAMETER, Role.LABEL)
        .flatMap(role -> group.runs().levels(role).stream())
        .filter(column -> isBudget(column, group, rows, metric))
        .findFirst();
  }

  private static boolean isBudget(
      LevelColumn column, Group group, int[] rows, MetricColumn metric) {
    ColumnName name = ColumnName.of(column.name());
    if (!(name.isAny(OF_TUNERS) || name.endsWithAny(LENGTHS))
        || column.distinct(rows) < 2
        || IntStream.of(rows).anyMatch(column::isMissing)
        || column.levels().stream().anyMatch(level -> Double.isNaN(level.number()))) {
      return false;
    }
    List<LevelColumn> others = group.varied(rows).stream().filter(p -> !p.equals(column)).toList();
    List<List<Configuration>> rungs =
        Partition.of(rows, List.of(column)).stream()
            .map(rung -> Configuration.of(rung, others))
            .toList();
    List<Configuration> first = rungs.get(0);
    Set<List<Integer>> next =
        rungs.get(1).stream().map(c -> c.codes(others)).collect(Collectors.toSet());
    int[] promoted =
        IntStream.range(0, first.size())
            .filter(i -> next.contains(first.get(i).codes(others)))
            .toArray();
    return first.size() >= FEWEST
        && promoted.length > 0
        && 3 * promoted.length <= 2 * first.size()
        && (name.isAny(OF_TUNERS) || promoted.length == next.size())
        && wereBest(first, promoted, metric);
  }

  private static boolean wereBest(List<Configuration> rung, int[] promoted, MetricColumn metric) {
    Better better = metric.field().better();
    double[] ranks =
        new NaturalRanking()
            .rank(rung.stream().mapToDouble(c -> better.merit(c.mean(metric))).toArray());
    int n = rung.size();
    int k = promoted.length;
    double z =
        (Descriptive.mean(Vectors.pick(ranks, promoted)) - (n + 1) / 2.0)
            / Math.sqrt((n + 1.0) * (n - k) / 12 / k);
    return (better == Better.UNKNOWN ? Math.abs(z) : z) > SELECTED;
  }

  /** The rows of the budget that the most runs had. */
  public static int[] commonest(Group group, LevelColumn budget) {
    return Partition.of(group.rows(), List.of(budget)).stream()
        .reduce((a, b) -> b.length > a.length ? b : a)
        .orElseThrow();
  }
}
