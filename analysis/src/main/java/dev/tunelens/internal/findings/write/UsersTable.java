package dev.tunelens.internal.findings.write;

import dev.tunelens.TraceException;
import dev.tunelens.internal.estimate.AnalysisOptions;
import dev.tunelens.internal.findings.AnalysisSpec;
import dev.tunelens.internal.findings.Column;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.Provenance;
import dev.tunelens.internal.findings.ResultTable;
import dev.tunelens.internal.findings.TableSpec;
import dev.tunelens.internal.model.Unit;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import tech.tablesaw.api.BooleanColumn;
import tech.tablesaw.api.DoubleColumn;
import tech.tablesaw.api.FloatColumn;
import tech.tablesaw.api.NumericColumn;
import tech.tablesaw.api.Table;

/** Any Tablesaw table as a result, so that it is printed, written and drawn as ours are. */
public final class UsersTable {
  private UsersTable() {}

  public static Findings findings(Table table) {
    ResultTable copy = of(table);
    return new Findings(
        new AnalysisSpec("table", copy.spec()),
        List.of(copy),
        List.of(),
        List.of(),
        Map.of(),
        new Provenance(List.of(), Map.of(), AnalysisOptions.DEFAULT.seed));
  }

  public static ResultTable of(Table table) {
    if (table.columnCount() == 0) {
      throw TraceException.input("The table has no columns.");
    }
    Table copy = table.copy();
    Set<List<Integer>> seen = new HashSet<>();
    List<Column<?>> columns =
        copy.columns().stream()
            .<Column<?>>map(
                own ->
                    column(own, copy)
                        .ranked(
                            isTelling(own, copy, seen)
                                ? Column.Rank.ESSENTIAL
                                : Column.Rank.USEFUL))
            .toList();
    return new ResultTable(
        new TableSpec<>("table"),
        columns,
        List.of(),
        copy.rowCount(),
        (row, at) -> {
          var own = copy.column(at);
          if (own.isMissing(row)) {
            return null;
          }
          return switch (columns.get(at).type()) {
            case TEXT -> own.getUnformattedString(row);
            case BOOLEAN -> own.get(row);
            case INTEGER -> (Object) ((Number) own.get(row)).longValue();
            case NUMBER, MEASURE -> Double.valueOf(String.valueOf(own.get(row)));
          };
        });
  }

  private static Column<?> column(tech.tablesaw.columns.Column<?> own, Table table) {
    if (!(own instanceof NumericColumn<?> numbers)) {
      return Column.of(
          own.name(),
          own instanceof BooleanColumn ? Column.Type.BOOLEAN : Column.Type.TEXT,
          Unit.NONE,
          Column.Rank.ESSENTIAL);
    }
    Optional<Column<?>> source = HandedOut.source(numbers, table);
    Column.Type type =
        !(own instanceof DoubleColumn || own instanceof FloatColumn)
            ? Column.Type.INTEGER
            : source.filter(ours -> ours.type() == Column.Type.MEASURE).isPresent()
                    && table.containsColumn(Column.UNIT.name())
                ? Column.Type.MEASURE
                : Column.Type.NUMBER;
    Column<?> column =
        Column.of(
            own.name(),
            type,
            source.map(Column::unit).filter(unit -> unit != Unit.COUNT).orElse(Unit.NONE),
            Column.Rank.ESSENTIAL);
    // A setting keeps every digit.
    return source
        .filter(ours -> ours.name().equals(own.name()))
        .<Column<?>>map(ours -> column.with(ours.attributes()))
        .orElse(column);
  }

  /**
   * Whether a narrow screen should keep a column: it varies, is mostly filled, and is not text that
   * splits the rows just as earlier text does.
   */
  private static boolean isTelling(
      tech.tablesaw.columns.Column<?> own, Table table, Set<List<Integer>> seen) {
    Map<String, Integer> codes = new HashMap<>();
    List<Integer> split =
        IntStream.range(0, own.size())
            .mapToObj(
                row -> codes.computeIfAbsent(own.getUnformattedString(row), text -> codes.size()))
            .toList();
    return codes.size() > 1
        && 2 * own.countMissing() < own.size()
        && (own instanceof NumericColumn<?> numbers
            ? HandedOut.source(numbers, table).stream()
                .allMatch(
                    ours ->
                        ours.rank().compareTo(Column.Rank.USEFUL) <= 0
                            || ours.attributes().containsKey("role"))
            : seen.add(split));
  }
}
