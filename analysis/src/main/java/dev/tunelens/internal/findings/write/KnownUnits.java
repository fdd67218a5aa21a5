package dev.tunelens.internal.findings.write;

import dev.tunelens.internal.findings.Column;
import java.util.DoubleSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import tech.tablesaw.api.NumericColumn;

/**
 * The units of the columns that were handed out as Tablesaw's, which has no place for them. A
 * column of that name is shown in that unit only while its values lie in the same range, so that
 * one which the user has rescaled is not mislabelled.
 */
final class KnownUnits {
  /** Tablesaw's names for aggregates that keep a column's unit. */
  private static final Pattern AGGREGATE =
      Pattern.compile(
          "(?:Mean|Median|Min|Max|First|Last|(?:First|Third) Quartile|\\d+th Percentile|(Sum|Range|Std\\. Deviation)) \\[(.*)]");

  private record Known(Column<?> column, double least, double most) {}

  private static final Map<String, Known> BY_NAME = new ConcurrentHashMap<>();

  private KnownUnits() {}

  static void add(Column<?> column, NumericColumn<?> values) {
    DoubleSummaryStatistics range = range(values);
    BY_NAME.merge(
        column.name(),
        new Known(column, range.getMin(), range.getMax()),
        (old, fresh) ->
            old.column.unit() == column.unit() && old.column.type() == column.type()
                ? new Known(
                    column, Math.min(old.least, fresh.least), Math.max(old.most, fresh.most))
                : fresh);
  }

  /** The column of ours that these values come from. */
  static Optional<Column<?>> source(NumericColumn<?> values) {
    Matcher aggregate = AGGREGATE.matcher(values.name());
    boolean derived = aggregate.matches();
    Known known = BY_NAME.get(derived ? aggregate.group(2) : values.name());
    if (known == null) {
      return Optional.empty();
    }
    DoubleSummaryStatistics range = range(values);
    double slack = 1e-9 * Math.max(Math.abs(known.least), Math.abs(known.most));
    return (derived && aggregate.group(1) != null)
            || (range.getMin() >= known.least - slack && range.getMax() <= known.most + slack)
        ? Optional.of(known.column)
        : Optional.empty();
  }

  private static DoubleSummaryStatistics range(NumericColumn<?> values) {
    return DoubleStream.of(values.asDoubleArray()).filter(Double::isFinite).summaryStatistics();
  }
}
