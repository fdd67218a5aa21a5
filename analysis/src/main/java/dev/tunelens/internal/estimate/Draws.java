package dev.tunelens.internal.estimate;

import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.ColumnName;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.LevelColumn;
import dev.tunelens.internal.model.runs.MetricColumn;
import dev.tunelens.internal.model.runs.MetricNames;
import dev.tunelens.internal.model.runs.Partition;
import dev.tunelens.internal.model.runs.Role;
import dev.tunelens.internal.model.runs.Runs;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Tells which runs are independent draws of a metric, and which only repeat another. */
public final class Draws {
  private static final Set<String> SEEDS = ColumnName.vocabulary("seed seeds randomstate");
  private static final Set<String> FOLDS = ColumnName.vocabulary("fold cvfold split");

  private Draws() {}

  /** The rows of each draw. Runs that share a seed, and a fold, are one draw of a score. */
  public static List<int[]> of(Runs runs, int[] rows, MetricColumn metric) {
    return of(rows, fixing(runs, metric));
  }

  static List<int[]> of(int[] rows, List<LevelColumn> fixing) {
    boolean seeded =
        rows.length > 1
            && !fixing.isEmpty()
            && fixing.stream()
                .filter(Draws::isSeed)
                .anyMatch(seed -> IntStream.of(rows).noneMatch(seed::isMissing));
    List<int[]> draws = seeded ? Partition.of(rows, fixing) : List.of();
    return seeded && draws.size() < rows.length
        ? draws
        : IntStream.of(rows).mapToObj(row -> new int[] {row}).toList();
  }

  /** The columns that together fix a metric's random part: none for a cost, which no seed fixes. */
  public static List<LevelColumn> fixing(Runs runs, MetricColumn metric) {
    return !isScore(metric.field())
        ? List.of()
        : Stream.of(Role.REPEAT, Role.LABEL, Role.PARAMETER, Role.CONTEXT)
            .flatMap(role -> runs.levels(role).stream())
            .filter(column -> isSeed(column) || isFold(column))
            .toList();
  }

  /** Whether a metric comes from the model, and not from the machine. */
  public static boolean isScore(Field metric) {
    return !metric.unit().multiplicative()
        && (metric.quality()
            || (metric.unit() == Unit.NONE && !MetricNames.namesResult(metric.name())));
  }

  /** Whether it is a time, an energy, a size or a rate, whose noise grows with its value. */
  public static boolean isCost(Field metric) {
    return metric.unit().multiplicative() || (metric.unit() == Unit.NONE && !isScore(metric));
  }

  public static boolean isSeed(LevelColumn column) {
    ColumnName name = ColumnName.of(column.name());
    // n_seeds counts seeds, and is none.
    return name.has("seed") || name.isAny(SEEDS) || name.joined().endsWith("randomstate");
  }

  public static boolean isFold(LevelColumn column) {
    return ColumnName.of(column.name()).hasAny(FOLDS);
  }
}
