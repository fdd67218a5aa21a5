package dev.tunelens.internal.analyses.runs;

import dev.tunelens.internal.analyses.runs.RunsSpec.CurvePoints;
import dev.tunelens.internal.findings.Column;
import dev.tunelens.internal.findings.Column.Rank;
import dev.tunelens.internal.findings.ResultTable;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.Curve;
import dev.tunelens.internal.model.runs.LevelColumn;
import dev.tunelens.internal.model.runs.NameClashes;
import dev.tunelens.internal.model.runs.Role;
import dev.tunelens.internal.model.runs.Runs;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A row for each point of each run's curves. It is a view: no point is copied. */
final class CurvesTable {
  private record Owned(int row, Curve curve) {}

  private final Runs runs;
  private final List<LevelColumn> context;
  private final List<Column<?>> columns = new ArrayList<>();
  private final List<Owned> curves = new ArrayList<>();

  /** The table's row at which each curve begins, and then its size. */
  private final int[] starts;

  private CurvesTable(Runs runs) {
    this.runs = runs;
    this.context = runs.levels(Role.CONTEXT);
    for (int row = 0; row < runs.size(); row++) {
      for (Curve curve : runs.curves(row)) {
        curves.add(new Owned(row, curve));
      }
    }
    this.starts = new int[curves.size() + 1];
    for (int i = 0; i < curves.size(); i++) {
      starts[i + 1] = starts[i] + curves.get(i).curve().size();
    }
    columns.addAll(CurvePoints.TABLE.columns());
    for (int i = 0; i < context.size(); i++) {
      String name = NameClashes.free(context.get(i).name(), this::has);
      columns.add(i, Column.of(name, Column.Type.TEXT, Unit.NONE, Rank.KEY));
    }
  }

  private boolean has(String name) {
    return columns.stream().anyMatch(column -> column.name().equals(name));
  }

  static ResultTable of(Runs runs) {
    CurvesTable table = new CurvesTable(runs);
    return new ResultTable(
        CurvePoints.TABLE,
        table.columns,
        table.columns.stream().limit(table.context.size()).map(Column::name).toList(),
        table.starts[table.curves.size()],
        table::cell);
  }

  private @Nullable Object cell(int at, int position) {
    int found = Arrays.binarySearch(starts, at);
    int index = found >= 0 ? found : -found - 2;
    int row = curves.get(index).row();
    RunCurvePoint point =
        new RunCurvePoint(runs, row, curves.get(index).curve(), at - starts[index]);
    if (position < context.size()) {
      return context.get(position).isMissing(row) ? null : context.get(position).text(row);
    }
    // A curve keeps its infinite values.
    Object cell = CurvePoints.TABLE.read(position - context.size(), point);
    return cell instanceof Double number && number.isNaN() ? null : cell;
  }
}
