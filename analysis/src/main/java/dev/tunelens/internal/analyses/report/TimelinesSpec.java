package dev.tunelens.internal.analyses.report;

import static dev.tunelens.internal.findings.Column.Rank.ESSENTIAL;

import dev.tunelens.internal.analyses.report.Timelines.TimelinePoint;
import dev.tunelens.internal.findings.AnalysisSpec;
import dev.tunelens.internal.findings.Column;
import dev.tunelens.internal.findings.TableSpec;
import dev.tunelens.internal.model.Unit;

/** The tables that resource timelines are drawn from. */
public interface TimelinesSpec {
  AnalysisSpec ANALYSIS = new AnalysisSpec("timelines", ResourceUse.TABLE, Unread.TABLE);

  /** A run's use of a resource at one time: the mean over its nodes, or for network their sum. */
  interface ResourceUse {
    TableSpec<TimelinePoint> TABLE = new TableSpec<>("timelines");
    Column<String> CONFIGURATION = TABLE.text("configuration", ESSENTIAL, TimelinePoint::role);
    Column<String> RUN = TABLE.text("run", ESSENTIAL, TimelinePoint::run);
    Column<String> RESOURCE = TABLE.text("resource", ESSENTIAL, TimelinePoint::resource);
    Column<String> PHASE = TABLE.text("phase", ESSENTIAL, TimelinePoint::phase);
    Column<Double> TIME = TABLE.seconds("time", ESSENTIAL, p -> (double) p.time());
    Column<Double> VALUE = TABLE.measure("value", ESSENTIAL, TimelinePoint::value);
    Column<Unit> UNIT = TABLE.add(Column.UNIT, TimelinePoint::unit);
  }

  /** A sweep whose samples would have taken too long to read. */
  interface Unread {
    TableSpec<String> TABLE = new TableSpec<>("unread");
    Column<String> FOLDER = TABLE.text("folder", ESSENTIAL, folder -> folder);
  }
}
