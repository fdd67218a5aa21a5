package dev.tunelens.internal.write;

import dev.tunelens.internal.findings.Heading;
import dev.tunelens.internal.findings.Sheet;
import tech.tablesaw.api.BooleanColumn;
import tech.tablesaw.api.DoubleColumn;
import tech.tablesaw.api.LongColumn;
import tech.tablesaw.api.StringColumn;
import tech.tablesaw.api.Table;
import tech.tablesaw.columns.Column;

/** Copies a result table into Tablesaw. */
public final class TablesawOutput {
  private TablesawOutput() {}

  public static Table copy(Sheet sheet) {
    Table table = Table.create(sheet.name());
    for (Heading heading : sheet.headings()) {
      String name = heading.name();
      Column<?> column =
          switch (heading.type()) {
            case TEXT -> StringColumn.create(name);
            case NUMBER, MEASURE -> DoubleColumn.create(name);
            case INTEGER -> LongColumn.create(name);
            case BOOLEAN -> BooleanColumn.create(name);
          };
      for (int i = 0; i < sheet.size(); i++) {
        Object value = sheet.row(i).get(name);
        if (value == null) {
          column.appendMissing();
        } else if (value instanceof Number number) {
          column.appendObj(
              column instanceof LongColumn
                  ? (Object) number.longValue()
                  : (Object) number.doubleValue());
        } else {
          column.appendObj(value);
        }
      }
      table.addColumns(column);
    }
    return table;
  }
}
