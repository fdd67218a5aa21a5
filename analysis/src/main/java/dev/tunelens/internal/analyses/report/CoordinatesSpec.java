package dev.tunelens.internal.analyses.report;

import static dev.tunelens.internal.findings.Column.Rank.ESSENTIAL;

import dev.tunelens.internal.analyses.report.Coordinates.AxisCrossing;
import dev.tunelens.internal.analyses.report.Coordinates.AxisTick;
import dev.tunelens.internal.findings.AnalysisSpec;
import dev.tunelens.internal.findings.Column;
import dev.tunelens.internal.findings.TableSpec;
import dev.tunelens.internal.model.Unit;

/** The tables that parallel coordinates are drawn from. */
public interface CoordinatesSpec {
  AnalysisSpec ANALYSIS = new AnalysisSpec("coordinates", Crossings.TABLE, Ticks.TABLE);

  /** Where a configuration's line crosses an axis. */
  interface Crossings {
    TableSpec<AxisCrossing> TABLE = new TableSpec<>("coordinates");
    Column<String> METRIC = TABLE.add(Column.METRIC, c -> c.axis().metric().name());
    Column<Long> LINE = TABLE.count("line", ESSENTIAL, AxisCrossing::line);
    Column<Boolean> LEADING = TABLE.flag("leading", ESSENTIAL, AxisCrossing::leading);
    Column<String> AXIS = TABLE.text("axis", ESSENTIAL, c -> c.axis().name());
    Column<String> VALUE = TABLE.text("value", ESSENTIAL, c -> c.value().text());
    Column<Double> NUMBER = TABLE.number("number", Unit.NONE, ESSENTIAL, AxisCrossing::number);
    Column<Double> HEIGHT =
        TABLE.number("height", Unit.NONE, ESSENTIAL, c -> c.axis().scale().height(c.value()));
  }

  /** A label on an axis. */
  interface Ticks {
    TableSpec<AxisTick> TABLE = new TableSpec<>("ticks");
    Column<String> METRIC = TABLE.add(Column.METRIC, t -> t.axis().metric().name());
    Column<String> AXIS = TABLE.text("axis", ESSENTIAL, t -> t.axis().name());
    Column<String> LABEL = TABLE.text("label", ESSENTIAL, t -> t.level().text());
    Column<Double> HEIGHT =
        TABLE.number("height", Unit.NONE, ESSENTIAL, t -> t.axis().scale().height(t.level()));
    Column<Long> CONFIGURATIONS =
        TABLE.count("configurations", ESSENTIAL, t -> t.axis().configurations());
    Column<String> BETTER =
        TABLE.text("better", ESSENTIAL, t -> t.axis().metric().field().better().label());
  }
}
