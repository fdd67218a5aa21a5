package dev.tunelens.internal.findings;

import dev.tunelens.internal.findings.Column.Rank;
import dev.tunelens.internal.model.Unit;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The declaration of a result table. Each column is a constant that one of these methods makes from
 * its getter, and stands in the table in the order of its declaration.
 *
 * @param <S> what a row is made from
 */
public final class TableSpec<S> {
  /** Reads a cell. Null, empty text and numbers that are not finite are missing. */
  public interface Getter<S, T> {
    @Nullable T of(S source);
  }

  record Declared<S>(Column<?> column, Getter<S, ?> getter) {}

  private final String name;
  private final List<Declared<S>> declared = new ArrayList<>();
  private boolean overview;
  private String needs = "";

  public TableSpec(String name) {
    this.name = name;
  }

  /** A table with a row for each workload, which text output shows where there are many. */
  public static <S> TableSpec<S> overview(String name) {
    TableSpec<S> table = new TableSpec<>(name);
    table.overview = true;
    return table;
  }

  /** Says what the runs must have for this table to have rows. */
  public TableSpec<S> needing(String what) {
    needs = what;
    return this;
  }

  /** What stands in place of the rows where there are none. */
  public String whenEmpty() {
    return "The %s table has no rows.%s"
        .formatted(name, needs.isEmpty() ? "" : " It needs " + needs + ".");
  }

  public boolean isOverview() {
    return overview;
  }

  public String name() {
    return name;
  }

  public List<Column<?>> columns() {
    return declared.stream().<Column<?>>map(Declared::column).toList();
  }

  /** What a column's getter reads, for a table that works its cells out on demand. */
  public @Nullable Object read(int column, S source) {
    return declared.get(column).getter().of(source);
  }

  List<Declared<S>> declared() {
    return List.copyOf(declared);
  }

  /** Another table that starts with the columns declared so far. */
  public TableSpec<S> copy(String other) {
    return new TableSpec<S>(other).withAll(this, source -> source);
  }

  /** Adds the columns that another table has so far, which read a part of this table's source. */
  public <P> TableSpec<S> withAll(TableSpec<P> other, Getter<S, P> part) {
    for (Declared<P> one : other.declared) {
      Getter<S, ?> getter =
          source -> {
            P own = part.of(source);
            return own == null ? null : one.getter().of(own);
          };
      declared.add(new Declared<>(one.column(), getter));
    }
    return this;
  }

  /** As {@link #add}, for a column that needs no constant of its own. */
  public <T> TableSpec<S> with(Column<T> column, Getter<S, T> getter) {
    add(column, getter);
    return this;
  }

  /** Adds a column that several tables have. */
  public <T> Column<T> add(Column<T> column, Getter<S, T> getter) {
    declared.add(new Declared<>(column, getter));
    return column;
  }

  /** Text, written from a String or a {@code Labelled} enum. */
  public <T> Column<T> text(String column, Rank rank, Getter<S, T> getter) {
    return add(Column.of(column, Column.Type.TEXT, Unit.NONE, rank), getter);
  }

  public Column<Double> number(String column, Unit unit, Rank rank, Getter<S, Double> getter) {
    return add(Column.of(column, Column.Type.NUMBER, unit, rank), getter);
  }

  public Column<Double> fraction(String column, Rank rank, Getter<S, Double> getter) {
    return number(column, Unit.FRACTION, rank, getter);
  }

  public Column<Double> seconds(String column, Rank rank, Getter<S, Double> getter) {
    return number(column, Unit.SECONDS, rank, getter);
  }

  /** A number in the unit that its row names in {@link Column#UNIT}. */
  public Column<Double> measure(String column, Rank rank, Getter<S, Double> getter) {
    return add(Column.of(column, Column.Type.MEASURE, Unit.NONE, rank), getter);
  }

  /** A whole number. With no unit it is an id, and is shown without grouping. */
  public Column<Long> integer(String column, Unit unit, Rank rank, Getter<S, Number> getter) {
    return add(
        Column.of(column, Column.Type.INTEGER, unit, rank),
        source ->
            TableBuilder.stored(getter.of(source)) instanceof Number known
                ? Long.valueOf(known.longValue())
                : null);
  }

  public Column<Long> count(String column, Rank rank, Getter<S, Number> getter) {
    return integer(column, Unit.COUNT, rank, getter);
  }

  public Column<Boolean> flag(String column, Rank rank, Getter<S, Boolean> getter) {
    return add(Column.of(column, Column.Type.BOOLEAN, Unit.NONE, rank), getter);
  }
}
