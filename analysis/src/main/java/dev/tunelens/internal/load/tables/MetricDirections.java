package dev.tunelens.internal.load.tables;

import dev.tunelens.internal.load.rawtable.TextColumn;
import dev.tunelens.internal.model.runs.Better;
import dev.tunelens.internal.model.runs.ColumnName;
import dev.tunelens.internal.model.runs.MetricNames;
import dev.tunelens.internal.model.runs.Role;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Takes a metric's direction from a column of ranks, or doubts the one that its name gives. */
final class MetricDirections {
  private MetricDirections() {}

  static void infer(ColumnRoles roles) {
    List<TextColumn> ranks =
        roles.with(Role.LABEL).stream()
            .filter(c -> ColumnName.of(c.name()).startsWithAny(Set.of("rank")))
            .toList();
    for (TextColumn metric : roles.with(Role.METRIC)) {
      if (isNegated(roles.profile(metric))) {
        roles.change(metric, field -> field.withBetter(Better.UNKNOWN));
      }
      if (roles.field(metric).better() == Better.UNKNOWN
          && !MetricNames.isSpread(roles.profile(metric).name)) {
        ranks.stream()
            .map(rank -> ranked(metric, rank))
            .filter(better -> better != Better.UNKNOWN)
            .findFirst()
            .ifPresent(better -> roles.change(metric, field -> field.withBetter(better)));
      }
    }
  }

  /** No accuracy or error is below 0, so its name is wrong about it. */
  private static boolean isNegated(ValueProfile score) {
    return score.name.hasAny(Set.of("accuracy", "acc", "f1", "auc", "mse", "rmse", "mae"))
        && score.name.words().stream()
            .allMatch(
                word -> word.matches("accuracy|acc|f1|auc|r?mse|mae|val|test|train|cv|mean|best"))
        && Character.isLetter(score.column.name().charAt(0))
        && score.numbers.length > 0
        && DoubleStream.of(score.numbers).allMatch(x -> x < 0);
  }

  private static Better ranked(TextColumn metric, TextColumn rank) {
    TreeMap<Double, Double> byRank = new TreeMap<>();
    for (int i = 0; i < rank.count(); i++) {
      MetricCell place = MetricCell.of(rank.cell(i));
      MetricCell value = MetricCell.of(metric.text(rank.row(i)));
      if (place != null && value != null && Double.isFinite(place.value() + value.value())) {
        byRank.put(place.value(), value.value());
      }
    }
    double[] values = byRank.values().stream().mapToDouble(v -> v).toArray();
    long rises = IntStream.range(1, values.length).filter(i -> values[i] > values[i - 1]).count();
    long falls = IntStream.range(1, values.length).filter(i -> values[i] < values[i - 1]).count();
    return rises >= 3 && falls == 0
        ? Better.LOW
        : falls >= 3 && rises == 0 ? Better.HIGH : Better.UNKNOWN;
  }
}
