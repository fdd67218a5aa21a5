package dev.tunelens.internal.findings;

import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.NumberText;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One row of a result table. */
public record Row(ResultTable table, int index) {

  /** Groups rows by a key, keeping their order. */
  public static <K> Map<K, List<Row>> group(List<Row> rows, Function<Row, K> key) {
    Map<K, List<Row>> groups = new LinkedHashMap<>();
    for (Row row : rows) {
      groups.computeIfAbsent(key.apply(row), any -> new ArrayList<>()).add(row);
    }
    return groups;
  }

  public @Nullable Object get(Column<?> column) {
    return table.cell(index, column.name());
  }

  /** The cell as text; empty when missing. */
  public String text(Column<?> column) {
    return Objects.toString(get(column), "");
  }

  /** The cell as a number; NaN when missing. */
  public double number(Column<? extends Number> column) {
    return anyNumber(column);
  }

  /** For code that goes over all columns: NaN unless the cell holds a number. */
  public double anyNumber(Column<?> column) {
    return get(column) instanceof Number number ? number.doubleValue() : Double.NaN;
  }

  public <T> boolean is(Column<T> column, T value) {
    return Objects.equals(TableBuilder.stored(value), get(column));
  }

  /** The metric that this row is about; empty if its table has no such column. */
  public String metric() {
    return table.has(Column.METRIC) ? text(Column.METRIC) : "";
  }

  /** The ids of the runs that this row stands for; none if its table does not say. */
  public List<String> runs() {
    return table.runs(index);
  }

  /** The unit of this row's measures. */
  public Unit unit() {
    return Unit.named(text(Column.UNIT));
  }

  /** The key of the group that this row is about. */
  public Map<String, String> context() {
    Map<String, String> context = new LinkedHashMap<>();
    for (String key : table.groupedBy()) {
      context.put(key, Objects.toString(table.cell(index, context.size()), ""));
    }
    return context;
  }

  /** The cell in human form; empty when missing. */
  public String shown(Column<?> column) {
    Object value = get(column);
    if (value instanceof Number number) {
      boolean id = column.type() == Column.Type.INTEGER && column.unit() == Unit.NONE;
      if (id) {
        return number.toString();
      }
      if (column.attributes().containsKey("role")
          && !"metric".equals(column.attributes().get("role"))) {
        return NumberText.exact(number);
      }
      return NumberText.number(
          number.doubleValue(), column.type() == Column.Type.MEASURE ? unit() : column.unit());
    }
    return Objects.toString(value, "");
  }
}
