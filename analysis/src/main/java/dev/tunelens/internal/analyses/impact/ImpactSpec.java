package dev.tunelens.internal.analyses.impact;

import static dev.tunelens.internal.findings.Column.Rank.DETAIL;
import static dev.tunelens.internal.findings.Column.Rank.ESSENTIAL;
import static dev.tunelens.internal.findings.Column.Rank.HIDDEN;
import static dev.tunelens.internal.findings.Column.Rank.USEFUL;

import dev.tunelens.internal.estimate.DesignType;
import dev.tunelens.internal.findings.AnalysisSpec;
import dev.tunelens.internal.findings.Column;
import dev.tunelens.internal.findings.Priority;
import dev.tunelens.internal.findings.TableSpec;
import dev.tunelens.internal.findings.TakeawayCode;
import dev.tunelens.internal.findings.Topic;
import dev.tunelens.internal.findings.Verdict;
import dev.tunelens.internal.model.Unit;

/** The tables and takeaways of {@code impact}. */
public interface ImpactSpec {
  AnalysisSpec ANALYSIS =
      new AnalysisSpec(
          "impact",
          Impacts.TABLE,
          Levels.TABLE,
          Interactions.TABLE,
          RunNoise.TABLE,
          FailureRates.TABLE,
          Why.TABLE);

  TakeawayCode DOMINANT = ANALYSIS.takeaway("dominant", Topic.MATTERS, Priority.MAIN);
  TakeawayCode NO_EFFECT = ANALYSIS.takeaway("no-effect", Topic.MATTERS, Priority.MAIN);
  TakeawayCode CONDITIONAL = ANALYSIS.takeaway("conditional", Topic.MATTERS, Priority.DETAIL);
  TakeawayCode EXPLAINED = ANALYSIS.takeaway("explained", Topic.MATTERS, Priority.DETAIL);
  TakeawayCode INTERACTION = ANALYSIS.takeaway("interaction", Topic.MATTERS, Priority.MAIN);
  TakeawayCode NOTHING_TO_RANK = ANALYSIS.takeaway("nothing-to-rank", Topic.MATTERS);
  TakeawayCode FAILURES = ANALYSIS.takeaway("failures", Topic.FAILURES);
  TakeawayCode FAILURES_UNEXPLAINED = ANALYSIS.takeaway("failures-unexplained", Topic.FAILURES);
  TakeawayCode LEAVE_ALONE = ANALYSIS.takeaway("leave-alone", Topic.LEAVE_ALONE);
  TakeawayCode NOISE = ANALYSIS.takeaway("noise", Topic.NOISE, Priority.DETAIL);
  TakeawayCode INCONCLUSIVE = ANALYSIS.takeaway("inconclusive", Topic.UNKNOWN, Priority.DETAIL);
  TakeawayCode UNTESTED = ANALYSIS.takeaway("untested", Topic.UNKNOWN);
  TakeawayCode CONFOUNDED = ANALYSIS.takeaway("confounded", Topic.DOUBT);
  TakeawayCode UNSTEADY = ANALYSIS.takeaway("unsteady", Topic.DOUBT);

  /** A parameter's impact on a metric. */
  interface Impacts {
    TableSpec<?> TABLE = new TableSpec<>("impact");
    Column<String> METRIC = TABLE.add(Column.METRIC);
    Column<String> PARAMETER = TABLE.text("parameter", ESSENTIAL);
    Column<String> LAYER = TABLE.text("layer", DETAIL);
    Column<DesignType> DESIGN = TABLE.text("design", DETAIL);
    Column<Long> RUNS = TABLE.count("runs", DETAIL);
    Column<Double> IMPACT = TABLE.fraction("impact", ESSENTIAL);
    Column<Double> IMPACT_LOW = TABLE.fraction("impact_low", ESSENTIAL);
    Column<Double> IMPACT_HIGH = TABLE.fraction("impact_high", ESSENTIAL);
    Column<ImpactClass> CLASS = TABLE.text("class", DETAIL);
    Column<Double> SHARE = TABLE.fraction("share", USEFUL);
    Column<Double> TOTAL_SHARE = TABLE.fraction("total_share", DETAIL);
    Column<String> BEST_LEVEL = TABLE.text("best_level", USEFUL);
    Column<Double> P_ADJUSTED = TABLE.number("p_adjusted", Unit.PROBABILITY, DETAIL);
    Column<Verdict> VERDICT = TABLE.add(Verdict.COLUMN);
    Column<Double> EXPLAINED = TABLE.fraction("explained", DETAIL);
    Column<String> REASON = TABLE.text("reason", DETAIL);
    Column<String> CONDITION = TABLE.text("condition", HIDDEN);
  }

  /** A metric's mean at one level of a parameter. */
  interface Levels {
    TableSpec<?> TABLE = new TableSpec<>("levels");
    Column<String> METRIC = TABLE.add(Column.METRIC);
    Column<String> PARAMETER = TABLE.text("parameter", ESSENTIAL);
    Column<String> LEVEL = TABLE.text("level", ESSENTIAL);
    Column<Double> POSITION = TABLE.number("position", Unit.NONE, HIDDEN);
    Column<Long> RUNS = TABLE.count("runs", ESSENTIAL);
    Column<Double> MEAN = TABLE.measure("mean", ESSENTIAL);
    Column<Double> MEAN_LOW = TABLE.measure("mean_low", ESSENTIAL);
    Column<Double> MEAN_HIGH = TABLE.measure("mean_high", ESSENTIAL);
    Column<Unit> UNIT = TABLE.add(Column.UNIT);
    Column<Boolean> LOG_SCALE = TABLE.flag("log_scale", HIDDEN);
  }

  /**
   * A resource that moved with an effect on a time. The ratio is its worst level's over its best's.
   */
  interface Why {
    TableSpec<?> TABLE = new TableSpec<>("why");
    Column<String> METRIC = TABLE.add(Column.METRIC);
    Column<String> PARAMETER = TABLE.text("parameter", ESSENTIAL);
    Column<String> BEST_LEVEL = TABLE.text("best_level", USEFUL);
    Column<String> WORST_LEVEL = TABLE.text("worst_level", ESSENTIAL);
    Column<String> RESOURCE = TABLE.text("resource", ESSENTIAL);
    Column<Double> AT_BEST = TABLE.measure("at_best", DETAIL);
    Column<Double> AT_WORST = TABLE.measure("at_worst", DETAIL);
    Column<Double> RATIO = TABLE.number("ratio", Unit.NONE, ESSENTIAL);
    Column<Verdict> VERDICT = TABLE.add(Verdict.COLUMN);
    Column<Double> TIME_RATIO = TABLE.number("time_ratio", Unit.NONE, DETAIL);
    Column<Unit> UNIT = TABLE.add(Column.UNIT);
  }

  /** What two parameters do together beyond what each does alone. */
  interface Interactions {
    TableSpec<?> TABLE = new TableSpec<>("interactions");
    Column<String> METRIC = TABLE.add(Column.METRIC);
    Column<String> PARAMETER = TABLE.text("parameter", ESSENTIAL);
    Column<String> OTHER = TABLE.text("other", ESSENTIAL);
    Column<Double> SHARE = TABLE.fraction("share", ESSENTIAL);
    Column<Double> P_ADJUSTED = TABLE.number("p_adjusted", Unit.PROBABILITY, DETAIL);
    Column<Verdict> VERDICT = TABLE.add(Verdict.COLUMN);
  }

  /** How much a metric varies among runs of one configuration. */
  interface RunNoise {
    TableSpec<?> TABLE = new TableSpec<>("noise");
    Column<String> METRIC = TABLE.text("metric", ESSENTIAL);
    Column<DesignType> DESIGN = TABLE.text("design", ESSENTIAL);
    Column<Long> RUNS = TABLE.count("runs", ESSENTIAL);
    Column<Long> CONFIGURATIONS = TABLE.count("configurations", ESSENTIAL);
    Column<Double> NOISE = TABLE.fraction("noise", ESSENTIAL);
    Column<Double> BATCH_NOISE = TABLE.fraction("batch_noise", ESSENTIAL);
    Column<Long> NOISE_DF = TABLE.count("noise_df", ESSENTIAL);
    Column<Double> EXPLAINED = TABLE.fraction("explained", ESSENTIAL);
  }

  /** The condition on a parameter that best predicts failure. */
  interface FailureRates {
    TableSpec<?> TABLE = new TableSpec<>("failures");
    Column<String> METRIC = TABLE.add(Column.METRIC);
    Column<String> PARAMETER = TABLE.text("parameter", DETAIL);
    Column<String> CONDITION = TABLE.text("condition", ESSENTIAL);
    Column<Double> THRESHOLD = TABLE.number("threshold", Unit.NONE, HIDDEN);
    Column<Long> RUNS = TABLE.count("runs", ESSENTIAL);
    Column<Long> FAILED = TABLE.count("failed", ESSENTIAL);
    Column<Double> FAILURE_RATE = TABLE.fraction("failure_rate", DETAIL);
    Column<Long> OTHER_RUNS = TABLE.count("other_runs", USEFUL);
    Column<Long> OTHER_FAILED = TABLE.count("other_failed", USEFUL);
    Column<Double> OTHER_FAILURE_RATE = TABLE.fraction("other_failure_rate", DETAIL);
    Column<Double> SHARE = TABLE.fraction("share", USEFUL);
    Column<Double> P_ADJUSTED = TABLE.number("p_adjusted", Unit.PROBABILITY, DETAIL);
    Column<Verdict> VERDICT = TABLE.add(Verdict.COLUMN);
    Column<String> FAILED_RUNS = TABLE.text("all_failed_runs", DETAIL);
  }
}
