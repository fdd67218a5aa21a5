package dev.tunelens.internal.findings;

import dev.tunelens.internal.base.Labelled;
import dev.tunelens.internal.findings.TableSpec.Declared;
import dev.tunelens.internal.findings.TableSpec.Getter;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.Runs;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Fills a result table, row by row. Rows begin with their group's key. Where the columns depend on
 * the data, change them before the first row.
 *
 * @param <S> what a row is made from
 */
public final class TableBuilder<S> {
  private final TableSpec<S> spec;
  private final List<String> context;
  private final List<Declared<S>> own;
  private final List<@Nullable Object[]> rows = new ArrayList<>();
  private final Map<Integer, Supplier<List<String>>> runIds = new HashMap<>();

  public TableBuilder(TableSpec<S> spec, Collection<String> context) {
    this.spec = spec;
    this.context = List.copyOf(context);
    this.own = new ArrayList<>(spec.declared());
  }

  /**
   * For a table that can be grouped by one of its own columns, as the tenants' table is under
   * {@code --by tenant}. That column stands once, in the group's key.
   */
  public static <S> TableBuilder<S> sharedInKey(TableSpec<S> spec, List<String> grouping) {
    TableBuilder<S> table = new TableBuilder<>(spec, grouping);
    table.own.removeIf(one -> grouping.contains(one.column().name()));
    return table;
  }

  /** As {@link #sharedInKey}, but that column stands where the table declares it. */
  public static <S> TableBuilder<S> sharedInPlace(TableSpec<S> spec, List<String> grouping) {
    List<String> context = new ArrayList<>(grouping);
    spec.columns().forEach(column -> context.remove(column.name()));
    return new TableBuilder<>(spec, context);
  }

  /** Adds a column that the data name, such as a parameter's, in front of a declared one. */
  public <T> TableBuilder<S> before(Column<?> next, Column<T> column, Getter<S, T> getter) {
    own.add(position(next), new Declared<>(column, getter));
    return this;
  }

  /** Adds a column that the data name at the end. */
  public <T> TableBuilder<S> append(Column<T> column, Getter<S, T> getter) {
    own.add(new Declared<>(column, getter));
    return this;
  }

  /** Gives the declared column of this name another unit or rank. */
  public TableBuilder<S> change(Column<?> column) {
    return change(column, column);
  }

  /** Shows a declared column as another, with the same getter. */
  public TableBuilder<S> change(Column<?> declared, Column<?> shown) {
    int at = position(declared);
    own.set(at, new Declared<>(shown, own.get(at).getter()));
    return this;
  }

  public TableBuilder<S> without(Column<?> column) {
    own.remove(position(column));
    return this;
  }

  private int position(Column<?> column) {
    return own.stream().map(one -> one.column().name()).toList().lastIndexOf(column.name());
  }

  /** Adds a row about a group, and returns its index. The source is not kept. */
  public int add(Map<String, String> key, S source) {
    @Nullable Object[] cells = new Object[context.size() + own.size()];
    int at = 0;
    for (String name : context) {
      cells[at++] = stored(key.get(name));
    }
    for (Declared<S> one : own) {
      cells[at++] = stored(one.getter().of(source));
    }
    rows.add(cells);
    return rows.size() - 1;
  }

  /** Adds a row that stands for some runs, so that its point in a figure names them. */
  public int add(Map<String, String> key, S source, Runs runs, int... behind) {
    runIds.put(rows.size(), () -> IntStream.of(behind).mapToObj(runs::id).toList());
    return add(key, source);
  }

  /** A value as its cell holds it. */
  public static @Nullable Object stored(@Nullable Object value) {
    if (value instanceof Unit unit) {
      return unit.label();
    }
    if (value instanceof Labelled labelled) {
      return labelled.label();
    }
    boolean missing =
        "".equals(value) || (value instanceof Double number && !Double.isFinite(number));
    return missing ? null : value;
  }

  /** The number of rows so far, which is the next one's index. */
  public int size() {
    return rows.size();
  }

  public ResultTable build() {
    List<Column<?>> columns = new ArrayList<>();
    context.forEach(
        name -> columns.add(Column.of(name, Column.Type.TEXT, Unit.NONE, Column.Rank.KEY)));
    own.forEach(one -> columns.add(one.column()));
    // The getters may hold much, so the table keeps only the cells.
    List<@Nullable Object[]> filled = rows;
    Map<Integer, Supplier<List<String>>> ids = runIds;
    ResultTable.Cells cells = (row, column) -> filled.get(row)[column];
    return new ResultTable(
        spec,
        columns,
        context,
        rows.size(),
        cells.standingFor(row -> ids.getOrDefault(row, List::of).get()));
  }
}
