package dev.tunelens.internal.findings;

import static java.util.Objects.requireNonNull;

import dev.tunelens.internal.findings.Column.Rank;
import dev.tunelens.internal.model.Unit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A named table of results. A cell is a String, a Number, a Boolean, or null when missing. */
public final class ResultTable {
  private final TableSpec<?> spec;
  private final List<Column<?>> columns;
  private final Map<String, Integer> positions = new HashMap<>();
  private final List<String> context;
  private List<String> groupedBy;
  private final int size;
  private final Cells cells;
  private Map<String, Object> annex = Map.of();

  /** Gives cells on demand, so that a large table need not be copied. */
  public interface Cells {
    @Nullable Object at(int row, int column);

    /** The ids of the runs that a row stands for, where a figure should name them. */
    default List<String> runs(int row) {
      return List.of();
    }

    /** The same cells, whose rows stand for these runs. */
    default Cells standingFor(IntFunction<List<String>> ids) {
      Cells cells = this;
      return new Cells() {
        @Override
        public @Nullable Object at(int row, int column) {
          return cells.at(row, column);
        }

        @Override
        public List<String> runs(int row) {
          return ids.apply(row);
        }
      };
    }
  }

  /** Makes a table. {@code context} names its leading columns, which identify a row's group. */
  public ResultTable(
      TableSpec<?> spec, List<Column<?>> columns, List<String> context, int size, Cells cells) {
    this.spec = spec;
    this.columns = List.copyOf(columns);
    this.context = List.copyOf(context);
    this.groupedBy = this.context;
    this.size = size;
    this.cells = cells;
    // Until Findings renames it, a grouping column may have the name of a later one, which wins.
    for (int i = 0; i < columns.size(); i++) {
      positions.put(columns.get(i).name(), i);
    }
  }

  /** Whether a grouping column has the name of another column. */
  boolean clashes(String key) {
    return context.contains(key) && position(key) >= context.size();
  }

  /** The same table with another heading for a grouping column. Its rows keep their keys. */
  ResultTable renaming(String key, String name) {
    int at = context.indexOf(key);
    if (at < 0) {
      return this;
    }
    List<Column<?>> renamed = new ArrayList<>(columns);
    renamed.set(at, columns.get(at).named(name));
    return view(spec, renamed, groupedBy, size, cells);
  }

  private ResultTable view(
      TableSpec<?> spec, List<Column<?>> columns, List<String> keys, int size, Cells cells) {
    List<String> leading = columns.stream().limit(keys.size()).map(Column::name).toList();
    ResultTable view = new ResultTable(spec, columns, leading, size, cells);
    view.groupedBy = keys;
    return view;
  }

  /** The names that the {@link #context} columns have in the runs, and in a group's key. */
  List<String> groupedBy() {
    return groupedBy;
  }

  /** The same table with more entries for the JSON output. Views of it do not have them. */
  public ResultTable with(Map<String, Object> entries) {
    ResultTable same = view(spec, columns, groupedBy, size, cells);
    same.annex = entries;
    return same;
  }

  public Map<String, Object> annex() {
    return annex;
  }

  public TableSpec<?> spec() {
    return spec;
  }

  public String name() {
    return spec.name();
  }

  public List<Column<?>> columns() {
    return columns;
  }

  public List<String> context() {
    return context;
  }

  public int size() {
    return size;
  }

  public Row row(int index) {
    return new Row(this, index);
  }

  public List<Row> rows() {
    return IntStream.range(0, size).mapToObj(this::row).toList();
  }

  /** Whether any column is for people. */
  public boolean isShown() {
    return columns.stream().anyMatch(column -> column.rank() != Rank.HIDDEN);
  }

  /** The unit that a declared column has here, where that depends on the data. */
  public Unit unit(Column<?> column) {
    return columns.get(position(column.name())).unit();
  }

  public boolean has(Column<?> column) {
    return positions.containsKey(column.name());
  }

  /** A view of some of this table's rows. */
  public ResultTable select(List<Row> rows) {
    return view(
        spec,
        columns,
        groupedBy,
        rows.size(),
        (row, column) -> cells.at(rows.get(row).index(), column));
  }

  /** The same cells as another declared table. */
  public ResultTable as(TableSpec<?> other) {
    return view(other, columns, groupedBy, size, cells);
  }

  /** A view of some of this table's columns. */
  public ResultTable keep(Predicate<Column<?>> wanted) {
    List<Column<?>> kept = columns.stream().filter(wanted).toList();
    int[] from = kept.stream().mapToInt(column -> position(column.name())).toArray();
    List<String> keys =
        IntStream.of(from).filter(at -> at < context.size()).mapToObj(groupedBy::get).toList();
    return view(spec, kept, keys, size, (row, column) -> cells.at(row, from[column]));
  }

  public @Nullable Object cell(int row, int column) {
    return cells.at(row, column);
  }

  @Nullable Object cell(int row, String column) {
    return cells.at(row, position(column));
  }

  List<String> runs(int row) {
    return cells.runs(row);
  }

  private int position(String column) {
    return requireNonNull(positions.get(column), column);
  }

  /** A view in which all text is changed. */
  ResultTable withText(UnaryOperator<String> change) {
    Cells changed =
        (row, column) -> {
          Object cell = cells.at(row, column);
          return cell instanceof String text ? change.apply(text) : cell;
        };
    return view(
        spec,
        columns,
        groupedBy,
        size,
        changed.standingFor(row -> cells.runs(row).stream().map(change).toList()));
  }
}
