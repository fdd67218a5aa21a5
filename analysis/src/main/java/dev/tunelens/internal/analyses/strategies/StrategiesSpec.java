package dev.tunelens.internal.analyses.strategies;

import static dev.tunelens.internal.findings.Column.Rank.DETAIL;
import static dev.tunelens.internal.findings.Column.Rank.ESSENTIAL;
import static dev.tunelens.internal.findings.Column.Rank.HIDDEN;
import static dev.tunelens.internal.findings.Column.Rank.USEFUL;

import dev.tunelens.internal.base.Labelled;
import dev.tunelens.internal.findings.AnalysisSpec;
import dev.tunelens.internal.findings.Column;
import dev.tunelens.internal.findings.Priority;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.findings.TableSpec;
import dev.tunelens.internal.findings.TakeawayCode;
import dev.tunelens.internal.findings.Topic;
import dev.tunelens.internal.findings.Verdict;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.Layer;

/** The tables and takeaways of {@code strategies}. */
public interface StrategiesSpec {
  AnalysisSpec ANALYSIS =
      new AnalysisSpec(
          "strategies",
          Gains.TABLE,
          JointGain.TABLE,
          Budgets.TABLE,
          ByLayer.TABLE,
          Tradeoffs.TABLE,
          Replayed.TABLE);

  TakeawayCode BEST_STRATEGY = ANALYSIS.takeaway("best-strategy", Topic.TUNING);
  TakeawayCode NO_GAIN = ANALYSIS.takeaway("no-gain", Topic.TUNING);
  TakeawayCode NONE_ELIGIBLE = ANALYSIS.takeaway("none-eligible", Topic.TUNING);
  TakeawayCode JOINT_PAID = ANALYSIS.takeaway("joint-paid", Topic.TUNING, Priority.MAIN);
  TakeawayCode JOINT_UNPROVEN = ANALYSIS.takeaway("joint-unproven", Topic.TUNING, Priority.MAIN);
  TakeawayCode SEARCH_COST = ANALYSIS.takeaway("search-cost", Topic.TUNING, Priority.DETAIL);
  TakeawayCode STRATEGIES_UNJUDGED =
      ANALYSIS.takeaway("strategies-unjudged", Topic.TUNING, Priority.DETAIL);
  TakeawayCode LAYERS_PREDICTED = ANALYSIS.takeaway("layers-predicted", Topic.TUNING);
  TakeawayCode TUNERS_REPLAYED =
      ANALYSIS.takeaway("tuners-replayed", Topic.TUNING, Priority.DETAIL);
  TakeawayCode GAIN_CONFOUNDED = ANALYSIS.takeaway("gain-confounded", Topic.DOUBT);

  /** A strategy's winner, and its gain over the baseline. */
  interface Gains {
    TableSpec<?> TABLE = new TableSpec<>("strategies");
    Column<String> METRIC = TABLE.add(Column.METRIC);
    Column<Strategy> STRATEGY = TABLE.text("strategy", ESSENTIAL);
    Column<Long> CONFIGURATIONS = TABLE.count("configurations", DETAIL);
    Column<Double> BEST = TABLE.measure("best", ESSENTIAL);
    Column<Double> GAIN = TABLE.fraction("gain", ESSENTIAL);
    Column<Double> HELD_OUT_GAIN = TABLE.fraction("held_out_gain", ESSENTIAL);
    Column<Double> SEARCH_SECONDS = TABLE.seconds("search_seconds", USEFUL);
    Column<String> CONFIGURATION = TABLE.text("configuration", ESSENTIAL);
    Column<Double> GAIN_LOW = TABLE.fraction("gain_low", DETAIL);
    Column<Double> GAIN_HIGH = TABLE.fraction("gain_high", DETAIL);
    Column<Verdict> VERDICT = TABLE.add(Verdict.COLUMN);
    Column<String> CONSTRAINT = TABLE.text("constraint", DETAIL);
    Column<Boolean> ELIGIBLE = TABLE.flag("eligible", HIDDEN);
    Column<Unit> UNIT = TABLE.add(Column.UNIT);
    Column<Double> CORRECTED_GAIN = TABLE.fraction("corrected_gain", DETAIL);
    Column<Double> ESTIMATE = TABLE.measure("estimate", DETAIL);
  }

  /** Joint tuning against the better single layer. */
  interface JointGain {
    TableSpec<?> TABLE = new TableSpec<>("joint");
    Column<String> METRIC = TABLE.add(Column.METRIC);
    Column<Strategy> LAYER = TABLE.text("layer", ESSENTIAL);
    Column<Double> LAYER_BEST = TABLE.measure("layer_best", USEFUL);
    Column<Double> BEST = TABLE.measure("best", ESSENTIAL);
    Column<Double> GAIN = TABLE.fraction("gain", ESSENTIAL);
    Column<Double> HELD_OUT_GAIN = TABLE.fraction("held_out_gain", ESSENTIAL);
    Column<Verdict> VERDICT = TABLE.add(Verdict.COLUMN);
    Column<Long> LAYER_CONFIGURATIONS = TABLE.count("layer_configurations", DETAIL);
    Column<Long> CONFIGURATIONS = TABLE.count("configurations", DETAIL);
    Column<Double> LAYER_SEARCH_SECONDS = TABLE.seconds("layer_search_seconds", DETAIL);
    Column<Double> SEARCH_SECONDS = TABLE.seconds("search_seconds", USEFUL);
    Column<Unit> UNIT = TABLE.add(Column.UNIT);
    Column<Double> GAIN_LOW = TABLE.fraction("gain_low", USEFUL);
    Column<Double> GAIN_HIGH = TABLE.fraction("gain_high", USEFUL);

    /** A real gain below this is still no reason to search. */
    double NEGLIGIBLE = 0.001;

    /** Whether joint tuning beat the better single layer by more than noise. */
    static boolean paid(Row row) {
      return Verdict.EFFECT.of(row) && row.number(GAIN) >= NEGLIGIBLE;
    }
  }

  /** What a random search can expect after a number of trials. */
  interface Budgets {
    TableSpec<?> TABLE = new TableSpec<>("budget");
    Column<String> METRIC = TABLE.add(Column.METRIC);
    Column<Strategy> STRATEGY = TABLE.text("strategy", ESSENTIAL);
    Column<Long> TRIALS = TABLE.count("trials", ESSENTIAL);
    Column<Double> SEARCH_SECONDS = TABLE.seconds("search_seconds", ESSENTIAL);
    Column<Double> EXPECTED_BEST = TABLE.measure("expected_best", ESSENTIAL);
    Column<Double> EXPECTED_GAIN = TABLE.fraction("expected_gain", ESSENTIAL);
    Column<Unit> UNIT = TABLE.add(Column.UNIT);
  }

  /** What a tuner can expect on a recorded grid after a number of trials. */
  interface Replayed {
    TableSpec<?> TABLE = new TableSpec<>("tuners");
    Column<String> METRIC = TABLE.add(Column.METRIC);
    Column<Tuner> TUNER = TABLE.text("tuner", ESSENTIAL);
    Column<Long> TRIALS = TABLE.count("trials", ESSENTIAL);
    Column<Double> SEARCH_SECONDS = TABLE.seconds("search_seconds", ESSENTIAL);
    Column<Double> EXPECTED_BEST = TABLE.measure("expected_best", ESSENTIAL);
    Column<Double> LOW = TABLE.measure("expected_best_low", DETAIL);
    Column<Double> HIGH = TABLE.measure("expected_best_high", DETAIL);
    Column<Double> EXPECTED_GAIN = TABLE.fraction("expected_gain", USEFUL);
    Column<Double> COST_SHARE = TABLE.fraction("cost_share", USEFUL);
    Column<Double> GAIN_SHARE = TABLE.fraction("gain_share", USEFUL);
    Column<Unit> UNIT = TABLE.add(Column.UNIT);
  }

  /** A layer's impact on a metric. */
  interface ByLayer {
    TableSpec<?> TABLE = new TableSpec<>("layers");
    Column<String> METRIC = TABLE.add(Column.METRIC);
    Column<Layer> LAYER = TABLE.text("layer", ESSENTIAL);
    Column<Double> IMPACT = TABLE.fraction("impact", ESSENTIAL);
    Column<Long> SETTINGS = TABLE.count("settings", ESSENTIAL);
    Column<Boolean> CONFOUNDED = TABLE.flag("confounded", ESSENTIAL);
    Column<LayerBasis> BASIS = TABLE.text("basis", DETAIL);
  }

  /** A configuration's quality and time. */
  interface Tradeoffs {
    TableSpec<?> TABLE = new TableSpec<>("tradeoff");
    Column<Strategy> STRATEGY = TABLE.text("strategy", ESSENTIAL);
    Column<Long> RUNS = TABLE.count("runs", ESSENTIAL);
    Column<Double> TIME = TABLE.seconds("time", ESSENTIAL);
    Column<Double> SCORE = TABLE.number("score", Unit.NONE, ESSENTIAL);
    Column<Boolean> PARETO = TABLE.flag("pareto", ESSENTIAL);
    Column<Boolean> CONFOUNDED = TABLE.flag("confounded", ESSENTIAL);
    Column<String> TIME_METRIC = TABLE.text("time_metric", HIDDEN);
    Column<String> SCORE_METRIC = TABLE.text("score_metric", HIDDEN);
    Column<String> CONFIGURATION = TABLE.text("configuration", ESSENTIAL);
  }

  /** Whether a layer's impact comes from runs or from a surrogate. */
  enum LayerBasis implements Labelled {
    MEASURED,
    PREDICTED
  }
}
