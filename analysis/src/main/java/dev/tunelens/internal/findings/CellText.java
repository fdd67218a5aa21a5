package dev.tunelens.internal.findings;

import dev.tunelens.internal.findings.Column.Rank;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.UnitMultiple;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.DoubleStream;

/**
 * The cells of some rows in human form, with one unit down each column wherever its values all stay
 * readable in one. Rows of different metrics are not held to each other's unit.
 */
public final class CellText {
  /** For each row's index, the units of its columns. Rows that are read together share a map. */
  private final Map<Integer, Map<String, UnitMultiple>> units = new HashMap<>();

  private CellText() {}

  /** For rows that stand in one table. */
  public static CellText of(List<Row> rows) {
    return read(rows, false);
  }

  /** For rows that stand in a table for each group. */
  public static CellText byGroup(List<Row> rows) {
    return read(rows, true);
  }

  private static CellText read(List<Row> rows, boolean byGroup) {
    CellText readings = new CellText();
    if (rows.isEmpty()) {
      return readings;
    }
    ResultTable table = rows.get(0).table();
    Map<String, List<Column<?>>> families = new HashMap<>();
    for (Column<?> column : table.columns()) {
      boolean measure = column.type() == Column.Type.MEASURE;
      if (column.rank() != Rank.HIDDEN && (measure || !UnitMultiple.of(column.unit()).isEmpty())) {
        // A row's measures are compared with each other, as a value is with its interval.
        String family =
            measure ? "" : column.unit() + column.name().replaceFirst("_(low|high)$", "");
        families.computeIfAbsent(family, name -> new ArrayList<>()).add(column);
      }
    }
    if (families.isEmpty()) {
      return readings;
    }
    List<String> apart = new ArrayList<>(byGroup ? table.context() : List.of());
    if (families.containsKey("")) {
      apart.add(Column.UNIT.name());
    }
    if (table.has(Column.METRIC)) {
      apart.add(Column.METRIC.name());
    }
    for (List<Row> alike : Row.group(rows, row -> cells(row, apart)).values()) {
      Map<String, UnitMultiple> own = new HashMap<>();
      families.values().forEach(family -> choose(alike, family, own));
      alike.forEach(row -> readings.units.put(row.index(), own));
    }
    return readings;
  }

  private static List<String> cells(Row row, List<String> columns) {
    List<String> cells = new ArrayList<>();
    columns.forEach(column -> cells.add(String.valueOf(row.table().cell(row.index(), column))));
    return cells;
  }

  /** Gives the columns one unit or, failing that, one each. */
  private static void choose(
      List<Row> rows, List<Column<?>> family, Map<String, UnitMultiple> own) {
    Column<?> first = family.get(0);
    Unit unit = first.type() == Column.Type.MEASURE ? rows.get(0).unit() : first.unit();
    if (UnitMultiple.of(unit).isEmpty()) {
      return;
    }
    DoubleStream.Builder values = DoubleStream.builder();
    family.forEach(column -> rows.forEach(row -> values.add(row.anyNumber(column))));
    Optional<UnitMultiple> shared = UnitMultiple.shared(values.build(), unit);
    if (shared.isPresent()) {
      family.forEach(column -> own.put(column.name(), shared.get()));
    } else if (family.size() > 1) {
      family.forEach(column -> choose(rows, List.of(column), own));
    }
  }

  /** A cell of one of the rows; empty when missing. */
  public String shown(Row row, Column<?> column) {
    UnitMultiple unit = units.getOrDefault(row.index(), Map.of()).get(column.name());
    double value = unit == null ? Double.NaN : row.anyNumber(column);
    return unit != null && Double.isFinite(value) ? unit.format(value) : row.shown(column);
  }
}
