package dev.tunelens.internal.analyses.recommend;

import static dev.tunelens.internal.findings.Column.Rank.DETAIL;
import static dev.tunelens.internal.findings.Column.Rank.ESSENTIAL;
import static dev.tunelens.internal.findings.Column.Rank.HIDDEN;
import static dev.tunelens.internal.findings.Column.Rank.USEFUL;

import dev.tunelens.internal.base.Labelled;
import dev.tunelens.internal.findings.AnalysisSpec;
import dev.tunelens.internal.findings.Column;
import dev.tunelens.internal.findings.Priority;
import dev.tunelens.internal.findings.TableSpec;
import dev.tunelens.internal.findings.TakeawayCode;
import dev.tunelens.internal.findings.Topic;
import dev.tunelens.internal.findings.Verdict;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.Layer;

/** The tables and takeaways of {@code recommend}. */
public interface RecommendSpec {
  AnalysisSpec ANALYSIS =
      new AnalysisSpec(
          "recommend",
          Listed.TABLE,
          Listed.CANDIDATES,
          Winner.TABLE,
          AblationSteps.TABLE,
          Ship.TABLE,
          Winner.SHIPPED);

  TakeawayCode WINNER = ANALYSIS.takeaway("winner", Topic.SHIP, Priority.MAIN);
  TakeawayCode WINNERS = ANALYSIS.takeaway("winners", Topic.SHIP, Priority.MAIN);
  TakeawayCode NO_CHOICE = ANALYSIS.takeaway("no-choice", Topic.SHIP, Priority.DETAIL);
  TakeawayCode GAIN_EXPLAINED = ANALYSIS.takeaway("gain-explained", Topic.SHIP, Priority.DETAIL);
  TakeawayCode UNRELIABLE = ANALYSIS.takeaway("unreliable", Topic.FAILURES);
  TakeawayCode NEAREST = ANALYSIS.takeaway("nearest", Topic.SHIP, Priority.MAIN);
  TakeawayCode TIED = ANALYSIS.takeaway("tied", Topic.SHIP, Priority.DETAIL);
  TakeawayCode TRADEOFF = ANALYSIS.takeaway("tradeoff", Topic.SHIP, Priority.DETAIL);
  TakeawayCode WORTH_TRYING = ANALYSIS.takeaway("worth-trying", Topic.SHIP, Priority.DETAIL);
  TakeawayCode WINNER_FAILS = ANALYSIS.takeaway("winner-fails", Topic.FAILURES, Priority.MAIN);
  TakeawayCode UNTESTED = ANALYSIS.takeaway("untested", Topic.UNKNOWN, Priority.DETAIL);
  TakeawayCode CONFOUNDED = ANALYSIS.takeaway("confounded", Topic.DOUBT, Priority.MAIN);
  TakeawayCode PEAK_ELSEWHERE = ANALYSIS.takeaway("peak-elsewhere", Topic.DOUBT, Priority.MAIN);
  TakeawayCode CONSTRAINT_NARROW = ANALYSIS.takeaway("constraint-narrow", Topic.DOUBT);
  TakeawayCode QUALITY_GIVEN_UP = ANALYSIS.takeaway("quality-given-up", Topic.DOUBT, Priority.MAIN);

  /** Where a configuration's figures come from. */
  enum RowBasis implements Labelled {
    MEASURED,
    PREDICTED
  }

  /**
   * A configuration. After {@link #TIED} come the parameters, the metrics and the first metric's
   * interval. The columns after those get an underscore if the runs have one of their name.
   */
  interface Listed {
    TableSpec<?> TABLE = new TableSpec<>("recommend");
    Column<Long> RANK = TABLE.count("rank", ESSENTIAL);
    Column<RowBasis> BASIS = TABLE.text("basis", ESSENTIAL);
    Column<Boolean> TIED = TABLE.flag("tied", ESSENTIAL);
    Column<Long> RUNS = TABLE.count("runs", USEFUL);
    Column<Boolean> PARETO = TABLE.flag("pareto", DETAIL);
    Column<Boolean> ELIGIBLE = TABLE.flag("eligible", DETAIL);
    Column<String> CONFIGURATION = TABLE.text("configuration", ESSENTIAL);
    Column<Long> LOST_RUNS = TABLE.count("lost_runs", HIDDEN);
    Column<String> RUN_IDS = TABLE.text("run_ids", HIDDEN);
    TableSpec<?> CANDIDATES = TABLE.copy("candidates");
  }

  /** Every setting of each group's winner, and of each workload's choice. */
  interface Winner {
    TableSpec<?> TABLE = new TableSpec<>("settings");
    Column<String> PARAMETER = TABLE.text("parameter", ESSENTIAL);
    Column<Layer> LAYER = TABLE.text("layer", ESSENTIAL);
    Column<String> VALUE = TABLE.text("value", ESSENTIAL);
    Column<Boolean> VARIED = TABLE.flag("varied", ESSENTIAL);
    Column<Boolean> WITHHELD = TABLE.flag("withheld", USEFUL);
    Column<String> BASELINE = TABLE.text("baseline", USEFUL);
    TableSpec<?> SHIPPED = TABLE.copy("ship_settings");
  }

  /** One change on the way from the baseline to the winner. */
  interface AblationSteps {
    TableSpec<?> TABLE = new TableSpec<>("ablation");
    Column<Long> STEP = TABLE.count("step", ESSENTIAL);
    Column<String> PARAMETER = TABLE.text("parameter", ESSENTIAL);
    Column<String> FROM = TABLE.text("from", ESSENTIAL);
    Column<String> TO = TABLE.text("to", ESSENTIAL);
    Column<Double> GAIN = TABLE.fraction("gain", ESSENTIAL);
    Column<Double> SHARE = TABLE.fraction("share", ESSENTIAL);
    Column<RowBasis> BASIS = TABLE.text("basis", ESSENTIAL);
    Column<Verdict> VERDICT = TABLE.add(Verdict.COLUMN);
    Column<Double> GAIN_LOW = TABLE.fraction("gain_low", DETAIL);
    Column<Double> GAIN_HIGH = TABLE.fraction("gain_high", DETAIL);
  }

  /** The one configuration to ship for a workload. */
  interface Ship {
    TableSpec<?> TABLE = TableSpec.overview("ship");
    Column<String> SWEEP = TABLE.text("sweep", USEFUL);
    Column<String> METRIC = TABLE.text("metric", ESSENTIAL);
    Column<Double> BEST = TABLE.measure("best", ESSENTIAL);
    Column<Double> EXPECTED = TABLE.measure("expected", DETAIL);
    Column<Double> GAIN = TABLE.fraction("gain", ESSENTIAL);
    Column<Double> GAIN_LOW = TABLE.fraction("gain_low", DETAIL);
    Column<Double> GAIN_HIGH = TABLE.fraction("gain_high", DETAIL);
    Column<String> CONSTRAINTS = TABLE.text("constraints", DETAIL);
    Column<String> RUN_IDS = TABLE.text("run_ids", DETAIL);
    Column<String> CONFIGURATION = TABLE.text("configuration", HIDDEN);
    Column<Unit> UNIT = TABLE.add(Column.UNIT);
    Column<String> CONSTRAINTS_FROM = TABLE.text("constraints_from", DETAIL);
    Column<Double> BASELINE = TABLE.measure("baseline", DETAIL);
    Column<String> CHANGE = TABLE.text("change", ESSENTIAL);
  }
}
