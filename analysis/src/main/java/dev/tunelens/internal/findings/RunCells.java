package dev.tunelens.internal.findings;

import dev.tunelens.internal.model.runs.Level;
import dev.tunelens.internal.model.runs.LevelColumn;
import dev.tunelens.internal.model.runs.MetricColumn;
import dev.tunelens.internal.model.runs.Role;
import dev.tunelens.internal.model.runs.RunColumn;
import org.jspecify.annotations.Nullable;

/** The values of runs as the cells of a result table. */
public final class RunCells {
  private RunCells() {}

  /** The narrowest type that holds all of a column's levels. */
  public static Column.Type type(LevelColumn column) {
    if (column.field().role() == Role.CONTEXT) {
      return Column.Type.TEXT;
    }
    if (column.levels().stream().allMatch(Level::isBoolean)) {
      return Column.Type.BOOLEAN;
    }
    if (!column.levels().stream().allMatch(Level::isPlainNumber)) {
      return Column.Type.TEXT;
    }
    boolean whole =
        column.levels().stream().allMatch(level -> level.number() == (int) level.number());
    return whole ? Column.Type.INTEGER : Column.Type.NUMBER;
  }

  /** A run's value as a cell of that type. */
  public static @Nullable Object cell(RunColumn column, Column.Type type, int row) {
    if (column instanceof MetricColumn metric) {
      return metric.isMissing(row) ? null : metric.value(row);
    }
    Level level = ((LevelColumn) column).level(row);
    if (level == null) {
      return null;
    }
    return switch (type) {
      case BOOLEAN -> Boolean.valueOf(level.text());
      case INTEGER -> Long.valueOf((long) level.number());
      case NUMBER, MEASURE -> Double.valueOf(level.number());
      case TEXT -> level.text();
    };
  }
}
