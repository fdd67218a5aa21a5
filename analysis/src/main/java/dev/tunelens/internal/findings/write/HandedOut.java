package dev.tunelens.internal.findings.write;

import dev.tunelens.internal.findings.Column;
import dev.tunelens.internal.stats.Noise;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import tech.tablesaw.api.NumericColumn;
import tech.tablesaw.api.Table;

/**
 * What is known of the tables that were handed out as Tablesaw's, which has no place for it: the
 * files that they came from, and their columns' units. A column of the same name has that unit only
 * while it has those values, so that one which the user has rescaled is not mislabelled.
 */
public final class HandedOut {
  /**
   * Tablesaw's names for aggregates that lie among the values, and for those that only keep their
   * unit.
   */
  private static final Pattern AGGREGATE =
      Pattern.compile(
          "(?:Mean|Median|Min|Max|First|Last|(?:First|Third) Quartile|\\d+th Percentile|(Sum|Range|Std\\. Deviation)) \\[(.*)]");

  private record Known(Column<?> column, NavigableSet<Double> values) {}

  private static final Map<String, Known> BY_NAME = new HashMap<>();
  private static final Set<Path> FILES = new HashSet<>();

  private HandedOut() {}

  public static synchronized void from(Collection<Path> files) {
    FILES.addAll(files);
  }

  /** No table may be written over these. */
  public static synchronized List<Path> files() {
    return List.copyOf(FILES);
  }

  static synchronized void add(Column<?> column, NumericColumn<?> values) {
    Known old = BY_NAME.get(column.name());
    Known known =
        new Known(
            column,
            old != null && old.column.unit() == column.unit() && old.column.type() == column.type()
                ? old.values
                : new TreeSet<>());
    finite(values).forEach(known.values::add);
    BY_NAME.put(column.name(), known);
  }

  /** The column of ours that a table's column comes from. */
  static synchronized Optional<Column<?>> source(NumericColumn<?> values, Table table) {
    Matcher aggregate = AGGREGATE.matcher(values.name());
    boolean derived = aggregate.matches();
    Known known = BY_NAME.get(derived ? aggregate.group(2) : values.name());
    if (known == null) {
      return Optional.empty();
    }
    if (derived && aggregate.group(1) != null) {
      String mean = "Mean [" + aggregate.group(2) + "]";
      return table.containsColumn(mean) && table.column(mean) instanceof NumericColumn<?> means
          ? source(means, table)
          : Optional.empty();
    }
    return finite(values)
            .allMatch(
                value -> derived ? isAmong(value, known.values) : known.values.contains(value))
        ? Optional.of(known.column)
        : Optional.empty();
  }

  private static boolean isAmong(double value, NavigableSet<Double> values) {
    double slack = Noise.ROUNDING * Math.abs(value);
    return values.floor(value + slack) != null && values.ceiling(value - slack) != null;
  }

  private static DoubleStream finite(NumericColumn<?> values) {
    return DoubleStream.of(values.asDoubleArray()).filter(Double::isFinite);
  }
}
