package dev.tunelens.internal.findings;

import dev.tunelens.internal.findings.Column.Rank;
import dev.tunelens.internal.model.Unit;
import java.util.ArrayList;
import java.util.List;

/**
 * The declaration of a result table. Each column is a constant that one of these methods makes, and
 * stands in the table in the order of its declaration.
 */
public final class TableSpec {
  private final String name;
  private final List<Column<?>> columns = new ArrayList<>();

  private boolean overview;

  public TableSpec(String name) {
    this.name = name;
  }

  /** A table with a row for each workload, which text output shows where there are many. */
  public static TableSpec overview(String name) {
    TableSpec table = new TableSpec(name);
    table.overview = true;
    return table;
  }

  public boolean isOverview() {
    return overview;
  }

  public String name() {
    return name;
  }

  public List<Column<?>> columns() {
    return List.copyOf(columns);
  }

  /** The columns, with these in place of the declared ones of their names. */
  public List<Column<?>> columnsWith(Column<?>... changed) {
    List<Column<?>> all = new ArrayList<>(columns);
    for (Column<?> column : changed) {
      all.replaceAll(declared -> declared.name().equals(column.name()) ? column : declared);
    }
    return all;
  }

  /** Another table that starts with the columns declared so far. */
  public TableSpec copy(String other) {
    TableSpec copy = new TableSpec(other);
    copy.columns.addAll(columns);
    return copy;
  }

  /** As {@link #copy}, but with some columns in front. */
  public TableSpec copyAfter(String other, Column<?>... first) {
    TableSpec copy = copy(other);
    copy.columns.addAll(0, List.of(first));
    return copy;
  }

  /** Adds a column that several tables have. */
  public <T> Column<T> add(Column<T> column) {
    columns.add(column);
    return column;
  }

  /** Text, written from a String or a {@code Labelled} enum. */
  public <T> Column<T> text(String column, Rank rank) {
    return add(Column.of(column, Column.Type.TEXT, Unit.NONE, rank));
  }

  public Column<Double> number(String column, Unit unit, Rank rank) {
    return add(Column.of(column, Column.Type.NUMBER, unit, rank));
  }

  public Column<Double> fraction(String column, Rank rank) {
    return number(column, Unit.FRACTION, rank);
  }

  public Column<Double> seconds(String column, Rank rank) {
    return number(column, Unit.SECONDS, rank);
  }

  /** A number in the unit that its row names in {@link Column#UNIT}. */
  public Column<Double> measure(String column, Rank rank) {
    return add(Column.of(column, Column.Type.MEASURE, Unit.NONE, rank));
  }

  /** A whole number. With no unit it is an id, and is shown without grouping. */
  public Column<Long> integer(String column, Unit unit, Rank rank) {
    return add(Column.of(column, Column.Type.INTEGER, unit, rank));
  }

  public Column<Long> count(String column, Rank rank) {
    return integer(column, Unit.COUNT, rank);
  }

  public Column<Boolean> flag(String column, Rank rank) {
    return add(Column.of(column, Column.Type.BOOLEAN, Unit.NONE, rank));
  }
}
