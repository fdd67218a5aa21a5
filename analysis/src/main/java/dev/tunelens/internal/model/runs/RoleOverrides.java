package dev.tunelens.internal.model.runs;

import static java.util.Objects.requireNonNull;

import dev.tunelens.TraceException;
import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.base.Words;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Gives columns the roles that the user asks for, whatever format they came from. */
public final class RoleOverrides {
  private static final Set<String> STARTS =
      ColumnName.vocabulary(
          "start started starttime begin began launch launched created creation timestamp date time");

  private RoleOverrides() {}

  public static Runs asParameters(Runs runs, List<String> names, Layer layer) {
    return each(runs, names, column -> levels(runs, column, Field.parameter(column.name(), layer)));
  }

  /** Makes metrics of the columns. One that was not a metric is then analysed by default. */
  public static Runs asMetrics(Runs runs, List<String> names) {
    // A mistyped name is most likely meant for a metric.
    names.stream().filter(name -> runs.find(name).isEmpty()).forEach(runs::metric);
    return each(runs, names, column -> metric(runs, column));
  }

  /**
   * Makes metrics of the columns, with this direction, and has them analysed by default. One
   * direction cannot be right for runs whose tool declares both, so those keep their own.
   */
  public static Runs directed(Runs runs, List<String> names, Better better) {
    List<RunColumn> named = names.stream().map(runs::column).toList();
    List<RunColumn> mixed =
        named.stream()
            .filter(c -> c instanceof MetricColumn metric && metric.isOptimisedBothWays())
            .toList();
    NoteEntry kept =
        NoteCode.DIRECTION_DECLARED.note(
            "The tool declares both directions for a metric, so each run keeps its own. To override one, select its runs first.");
    return each(
            runs,
            names,
            column -> mixed.contains(column) ? column : metric(runs, column).directed(better))
        .noting(mixed.stream().map(column -> kept.at(column.name())).toList());
  }

  /** Makes context of those grouping columns whose role was a guess. */
  public static Runs groupedBy(Runs runs, List<String> names) {
    return each(
        runs,
        names,
        column ->
            column.field().guessed()
                ? levels(runs, column, Field.of(column.name(), Role.CONTEXT))
                : column);
  }

  /** Drops the columns. To ignore the status is to count every run as finished. */
  public static Runs without(Runs runs, List<String> names) {
    Set<RunColumn> dropped = names.stream().map(runs::column).collect(Collectors.toSet());
    List<RunColumn> kept = new ArrayList<>();
    for (RunColumn column : runs.columns()) {
      if (!dropped.contains(column)) {
        kept.add(column);
      } else if (column.field().role() == Role.STATUS) {
        List<Level> finished = List.of(Level.literal(Status.FINISHED));
        kept.add(new LevelColumn(Field.STATUS, finished, new int[runs.size()]));
      }
    }
    boolean timeless =
        dropped.stream()
            .anyMatch(
                column ->
                    column.field().role() == Role.LABEL
                        && ColumnName.of(column.name()).hasAny(STARTS));
    return settled(timeless ? runs.with(kept).withoutStarts() : runs.with(kept), dropped);
  }

  private static Runs each(Runs runs, List<String> names, UnaryOperator<RunColumn> change) {
    if (names.isEmpty()) {
      return runs;
    }
    Set<RunColumn> named = names.stream().map(runs::column).collect(Collectors.toSet());
    Runs changed =
        runs.with(
            runs.columns().stream().map(c -> named.contains(c) ? change.apply(c) : c).toList());
    return settled(changed, named);
  }

  private static Runs settled(Runs runs, Collection<RunColumn> columns) {
    return runs.with(runs.columns(), GuessedRoles.without(runs.notes(), columns));
  }

  private static RunColumn levels(Runs runs, RunColumn column, Field field) {
    refuseStatus(column);
    GrowingColumn cells = new GrowingColumn(field);
    for (int row = 0; row < runs.size(); row++) {
      if (!column.isMissing(row)) {
        cells.put(
            row,
            column instanceof MetricColumn metric
                ? format(metric.value(row))
                : text((LevelColumn) column, row, field));
      }
    }
    return cells.build(runs.size());
  }

  private static String text(LevelColumn column, int row, Field field) {
    Level level = requireNonNull(column.level(row));
    return field.role() == Role.PARAMETER ? level.written() : level.text();
  }

  private static String format(double value) {
    if (Double.isInfinite(value)) {
      return value > 0 ? "inf" : "-inf";
    }
    return Level.format(BigDecimal.valueOf(value));
  }

  private static MetricColumn metric(Runs runs, RunColumn column) {
    if (column instanceof MetricColumn metric) {
      return metric.withField(metric.field().withGuessed(false));
    }
    refuseStatus(column);
    LevelColumn levels = (LevelColumn) column;
    double[] numbers = levels.levels().stream().mapToDouble(l -> number(column, l)).toArray();
    GrowingColumn cells = new GrowingColumn(MetricNames.field(column.name()).asHeadline());
    for (int row = 0; row < runs.size(); row++) {
      if (!levels.isMissing(row)) {
        cells.put(row, numbers[levels.code(row)]);
      }
    }
    return (MetricColumn) cells.build(runs.size());
  }

  private static double number(RunColumn column, Level level) {
    return switch (level.text().toLowerCase(Locale.ROOT)) {
      case "none", "nan", "null" -> Double.NaN;
      case "inf", "+inf", "infinity" -> Double.POSITIVE_INFINITY;
      case "-inf", "-infinity" -> Double.NEGATIVE_INFINITY;
      case "true" -> 1;
      case "false" -> 0;
      default -> {
        double number = Level.setting(column.name(), level.text()).number();
        if (Double.isNaN(number)) {
          throw TraceException.usage(
              "%s cannot be a metric, as its value %s is not a number. See the metrics with describe."
                  .formatted(column.name(), Words.quote(level.text())));
        }
        yield number;
      }
    };
  }

  private static void refuseStatus(RunColumn column) {
    if (column.field().role() == Role.STATUS) {
      throw TraceException.usage(
          "status tells which runs finished, and cannot take another role. To count every run as finished, use --ignore status.");
    }
  }
}
