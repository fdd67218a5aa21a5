package dev.tunelens.internal.analyses.report;

import static dev.tunelens.internal.findings.Column.Rank.ESSENTIAL;

import dev.tunelens.internal.findings.AnalysisSpec;
import dev.tunelens.internal.findings.Column;
import dev.tunelens.internal.findings.TableSpec;
import dev.tunelens.internal.model.Unit;

/** The tables that parallel coordinates are drawn from. */
public interface CoordinatesSpec {
  AnalysisSpec ANALYSIS = new AnalysisSpec("coordinates", Crossings.TABLE, Ticks.TABLE);

  /** Where a configuration's line crosses an axis. */
  interface Crossings {
    TableSpec<?> TABLE = new TableSpec<>("coordinates");
    Column<String> METRIC = TABLE.add(Column.METRIC);
    Column<Long> LINE = TABLE.count("line", ESSENTIAL);
    Column<Boolean> LEADING = TABLE.flag("leading", ESSENTIAL);
    Column<String> AXIS = TABLE.text("axis", ESSENTIAL);
    Column<String> VALUE = TABLE.text("value", ESSENTIAL);
    Column<Double> NUMBER = TABLE.number("number", Unit.NONE, ESSENTIAL);
    Column<Double> HEIGHT = TABLE.number("height", Unit.NONE, ESSENTIAL);
  }

  /** A label on an axis. */
  interface Ticks {
    TableSpec<?> TABLE = new TableSpec<>("ticks");
    Column<String> METRIC = TABLE.add(Column.METRIC);
    Column<String> AXIS = TABLE.text("axis", ESSENTIAL);
    Column<String> LABEL = TABLE.text("label", ESSENTIAL);
    Column<Double> HEIGHT = TABLE.number("height", Unit.NONE, ESSENTIAL);
    Column<Long> CONFIGURATIONS = TABLE.count("configurations", ESSENTIAL);
    Column<String> BETTER = TABLE.text("better", ESSENTIAL);
  }
}
