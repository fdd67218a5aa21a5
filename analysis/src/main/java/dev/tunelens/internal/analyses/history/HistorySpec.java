package dev.tunelens.internal.analyses.history;

import static dev.tunelens.internal.findings.Column.Rank.DETAIL;
import static dev.tunelens.internal.findings.Column.Rank.ESSENTIAL;
import static dev.tunelens.internal.findings.Column.Rank.USEFUL;

import dev.tunelens.internal.base.Labelled;
import dev.tunelens.internal.findings.AnalysisSpec;
import dev.tunelens.internal.findings.Column;
import dev.tunelens.internal.findings.Gate;
import dev.tunelens.internal.findings.Priority;
import dev.tunelens.internal.findings.TableSpec;
import dev.tunelens.internal.findings.TakeawayCode;
import dev.tunelens.internal.findings.Topic;
import dev.tunelens.internal.model.Unit;

/** The tables and takeaways of {@code history}. */
public interface HistorySpec {
  AnalysisSpec ANALYSIS = new AnalysisSpec("history", Shifts.TABLE, Moments.TABLE, Checks.TABLE);

  TakeawayCode GATE_FAILED = ANALYSIS.takeaway("history-gate-failed", Topic.CHANGED, Priority.MAIN);
  TakeawayCode GATE_PASSED = ANALYSIS.takeaway("history-gate-passed", Topic.CHANGED, Priority.MAIN);
  TakeawayCode STEP = ANALYSIS.takeaway("step", Topic.CHANGED, Priority.MAIN);
  TakeawayCode TREND = ANALYSIS.takeaway("trend", Topic.CHANGED, Priority.MAIN);
  TakeawayCode WHERE = ANALYSIS.takeaway("step-place", Topic.CHANGED, Priority.MAIN);
  TakeawayCode STEADY = ANALYSIS.takeaway("steady", Topic.CHANGED, Priority.MAIN);
  TakeawayCode UNTOLD = ANALYSIS.takeaway("no-history", Topic.UNKNOWN);

  /** How a series moved. */
  enum ShiftKind implements Labelled {
    STEP,
    TREND
  }

  /** A change, named by the first run after it. */
  interface Shifts {
    TableSpec<ExplainedShift> TABLE = new TableSpec<>("history");
    Column<String> METRIC = TABLE.add(Column.METRIC, s -> s.track().metric.name());
    Column<String> RUN = TABLE.text("run", ESSENTIAL, ExplainedShift::run);
    Column<Long> POSITION = TABLE.integer("position", Unit.NONE, DETAIL, s -> s.shift().position());
    Column<ShiftKind> KIND = TABLE.text("kind", ESSENTIAL, s -> s.shift().kind());
    Column<Double> BEFORE =
        TABLE.measure("before", USEFUL, s -> s.track().plain(s.shift().before()));
    Column<Double> AFTER = TABLE.measure("after", USEFUL, s -> s.track().plain(s.shift().after()));
    Column<Double> CHANGE = TABLE.fraction("change", ESSENTIAL, s -> s.change(0));
    Column<Double> LOW = TABLE.fraction("change_low", DETAIL, s -> s.change(-s.margin()));
    Column<Double> HIGH = TABLE.fraction("change_high", DETAIL, s -> s.change(s.margin()));
    Column<String> VERDICT = TABLE.text("verdict", ESSENTIAL, ExplainedShift::verdict);
    Column<String> SETTINGS =
        TABLE.text("settings", USEFUL, s -> String.join("; ", s.cause().changes));
    Column<Unit> UNIT = TABLE.add(Column.UNIT, s -> s.track().metric.field().unit());
  }

  /** A run, or the runs of one commit or file, and the level that it lies on. */
  interface Moments {
    TableSpec<TrackMoment> TABLE = new TableSpec<>("timeline");
    Column<String> METRIC = TABLE.add(Column.METRIC, TrackMoment::metric);
    Column<String> RUN = TABLE.text("run", ESSENTIAL, TrackMoment::run);
    Column<Long> POSITION = TABLE.integer("position", Unit.NONE, ESSENTIAL, TrackMoment::position);
    Column<Double> VALUE = TABLE.measure("value", ESSENTIAL, TrackMoment::value);
    Column<Double> LEVEL = TABLE.measure("level", ESSENTIAL, TrackMoment::level);
    Column<Unit> UNIT = TABLE.add(Column.UNIT, TrackMoment::unit);
  }

  /** The gate's check of one series. */
  interface Checks {
    TableSpec<TrackCheck> TABLE = new TableSpec<>("gate");
    Column<String> METRIC = TABLE.add(Column.METRIC, c -> c.track().metric.name());
    Column<Gate.Status> GATE = TABLE.text("gate", ESSENTIAL, c -> c.finding().status());
    Column<Gate.Reason> REASON = TABLE.text("gate_reason", ESSENTIAL, c -> c.finding().reason());
    Column<String> WHY = TABLE.text("detail", ESSENTIAL, c -> c.finding().detail());
  }
}
