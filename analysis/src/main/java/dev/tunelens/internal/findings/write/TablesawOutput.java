package dev.tunelens.internal.findings.write;

import dev.tunelens.internal.findings.Column;
import dev.tunelens.internal.findings.ResultTable;
import tech.tablesaw.api.BooleanColumn;
import tech.tablesaw.api.DoubleColumn;
import tech.tablesaw.api.LongColumn;
import tech.tablesaw.api.NumericColumn;
import tech.tablesaw.api.StringColumn;
import tech.tablesaw.api.Table;

/** Copies a result table into Tablesaw. */
public final class TablesawOutput {
  private TablesawOutput() {}

  public static Table copy(ResultTable table) {
    Table copy = Table.create(table.name());
    for (Column<?> column : table.columns()) {
      String name = column.name();
      var values =
          switch (column.type()) {
            case TEXT -> StringColumn.create(name);
            case NUMBER, MEASURE -> DoubleColumn.create(name);
            case INTEGER -> LongColumn.create(name);
            case BOOLEAN -> BooleanColumn.create(name);
          };
      for (int i = 0; i < table.size(); i++) {
        Object value = table.row(i).get(column);
        if (value == null) {
          values.appendMissing();
        } else if (value instanceof Number number) {
          values.appendObj(
              values instanceof LongColumn
                  ? (Object) number.longValue()
                  : (Object) number.doubleValue());
        } else {
          values.appendObj(value);
        }
      }
      if (values instanceof NumericColumn<?> numbers) {
        HandedOut.add(column, numbers);
      }
      copy.addColumns(values);
    }
    return copy;
  }
}
