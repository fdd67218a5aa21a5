package dev.tunelens.internal.analyses.runs;

import dev.tunelens.internal.findings.AnalysisSpec;
import dev.tunelens.internal.findings.Column;
import dev.tunelens.internal.findings.Column.Rank;
import dev.tunelens.internal.findings.TableSpec;
import dev.tunelens.internal.model.Unit;

/** The tables of {@code runs}. All columns of the main one come from the data. */
public interface RunsSpec {
  /** Its source is a run's row. */
  TableSpec<Integer> TABLE = new TableSpec<>("runs");

  AnalysisSpec ANALYSIS = new AnalysisSpec("runs", TABLE, CurvePoints.TABLE);

  /** A row for each point of each curve. */
  interface CurvePoints {
    TableSpec<RunCurvePoint> TABLE = new TableSpec<>("curves");
    Column<String> RUN = TABLE.text("run", Rank.ESSENTIAL, RunCurvePoint::run);
    Column<String> CURVE = TABLE.text("curve", Rank.ESSENTIAL, p -> p.curve().name());
    Column<Double> STEP = TABLE.number("step", Unit.NONE, Rank.ESSENTIAL, RunCurvePoint::step);
    Column<Double> TIME = TABLE.seconds("time", Rank.USEFUL, RunCurvePoint::time);
    Column<Double> VALUE = TABLE.number("value", Unit.NONE, Rank.ESSENTIAL, RunCurvePoint::value);

    /** The run's row in the table of runs, from 0. Two studies may give their runs the same ids. */
    Column<Long> ROW = TABLE.integer("row", Unit.NONE, Rank.HIDDEN, RunCurvePoint::row);
  }
}
