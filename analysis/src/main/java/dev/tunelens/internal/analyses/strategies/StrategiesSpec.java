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
    TableSpec<StrategyResult> TABLE = new TableSpec<>("strategies");
    Column<String> METRIC = TABLE.add(Column.METRIC, r -> r.comparison().metric().name());
    Column<Strategy> STRATEGY = TABLE.text("strategy", ESSENTIAL, StrategyResult::strategy);
    Column<Long> CONFIGURATIONS =
        TABLE.count("configurations", DETAIL, StrategyResult::configurations);
    Column<Double> BEST = TABLE.measure("best", ESSENTIAL, StrategyResult::best);
    Column<Double> GAIN = TABLE.fraction("gain", ESSENTIAL, StrategyResult::measuredGain);
    Column<Double> HELD_OUT_GAIN =
        TABLE.fraction("held_out_gain", ESSENTIAL, StrategyResult::heldOutGain);
    Column<Double> SEARCH_SECONDS =
        TABLE.seconds("search_seconds", USEFUL, StrategyResult::seconds);
    Column<String> CONFIGURATION =
        TABLE.text("configuration", ESSENTIAL, StrategyResult::configuration);
    Column<Double> GAIN_LOW = TABLE.fraction("gain_low", DETAIL, r -> r.gainInterval().low());
    Column<Double> GAIN_HIGH = TABLE.fraction("gain_high", DETAIL, r -> r.gainInterval().high());
    Column<Verdict> VERDICT = TABLE.add(Verdict.COLUMN, StrategyResult::verdict);
    Column<String> CONSTRAINT = TABLE.text("constraint", DETAIL, StrategyResult::constraint);
    Column<Boolean> ELIGIBLE = TABLE.flag("eligible", HIDDEN, StrategyResult::isEligible);
    Column<Unit> UNIT = TABLE.add(Column.UNIT, r -> r.comparison().metric().unit());
    Column<Double> CORRECTED_GAIN =
        TABLE.fraction("corrected_gain", DETAIL, StrategyResult::correctedGain);
    Column<Double> ESTIMATE = TABLE.measure("estimate", DETAIL, StrategyResult::estimate);
  }

  /** Joint tuning against the better single layer. */
  interface JointGain {
    TableSpec<JointComparison> TABLE = new TableSpec<>("joint");
    Column<String> METRIC = TABLE.add(Column.METRIC, c -> c.metric().name());
    Column<Strategy> LAYER = TABLE.text("layer", ESSENTIAL, c -> c.layer().strategy());
    Column<Double> LAYER_BEST = TABLE.measure("layer_best", USEFUL, c -> c.layer().best());
    Column<Double> BEST = TABLE.measure("best", ESSENTIAL, c -> c.joint().best());
    Column<Double> GAIN = TABLE.fraction("gain", ESSENTIAL, c -> c.gain().value());
    Column<Double> HELD_OUT_GAIN =
        TABLE.fraction("held_out_gain", ESSENTIAL, JointComparison::heldOutGain);
    Column<Verdict> VERDICT = TABLE.add(Verdict.COLUMN, c -> Verdict.on(c.gain()));
    Column<Long> LAYER_CONFIGURATIONS =
        TABLE.count("layer_configurations", DETAIL, c -> c.layer().configurations());
    Column<Long> CONFIGURATIONS =
        TABLE.count("configurations", DETAIL, c -> c.joint().configurations());
    Column<Double> LAYER_SEARCH_SECONDS =
        TABLE.seconds("layer_search_seconds", DETAIL, c -> c.layer().seconds());
    Column<Double> SEARCH_SECONDS =
        TABLE.seconds("search_seconds", USEFUL, c -> c.joint().seconds());
    Column<Unit> UNIT = TABLE.add(Column.UNIT, c -> c.metric().unit());
    Column<Double> GAIN_LOW = TABLE.fraction("gain_low", USEFUL, JointComparison::gainLow);
    Column<Double> GAIN_HIGH = TABLE.fraction("gain_high", USEFUL, JointComparison::gainHigh);

    /** A real gain below this is still no reason to search. */
    double NEGLIGIBLE = 0.001;

    /** Whether joint tuning beat the better single layer by more than noise. */
    static boolean paid(Row row) {
      return Verdict.EFFECT.of(row) && row.number(GAIN) >= NEGLIGIBLE;
    }
  }

  /** What a random search can expect after a number of trials. */
  interface Budgets {
    TableSpec<Budget> TABLE = new TableSpec<>("budget");
    Column<String> METRIC = TABLE.add(Column.METRIC, b -> b.comparison().metric().name());
    Column<Strategy> STRATEGY = TABLE.text("strategy", ESSENTIAL, Budget::strategy);
    Column<Long> TRIALS = TABLE.count("trials", ESSENTIAL, Budget::trials);
    Column<Double> SEARCH_SECONDS = TABLE.seconds("search_seconds", ESSENTIAL, Budget::seconds);
    Column<Double> EXPECTED_BEST = TABLE.measure("expected_best", ESSENTIAL, Budget::expectedBest);
    Column<Double> EXPECTED_GAIN = TABLE.fraction("expected_gain", ESSENTIAL, Budget::expectedGain);
    Column<Unit> UNIT = TABLE.add(Column.UNIT, b -> b.comparison().metric().unit());
  }

  /** What a tuner can expect on a recorded grid after a number of trials. */
  interface Replayed {
    TableSpec<TunerBudget> TABLE = new TableSpec<>("tuners");
    Column<String> METRIC = TABLE.add(Column.METRIC, b -> b.grid().metric().name());
    Column<Tuner> TUNER = TABLE.text("tuner", ESSENTIAL, TunerBudget::tuner);
    Column<Long> TRIALS = TABLE.count("trials", ESSENTIAL, TunerBudget::trials);
    Column<Double> SEARCH_SECONDS =
        TABLE.seconds("search_seconds", ESSENTIAL, TunerBudget::seconds);
    Column<Double> EXPECTED_BEST =
        TABLE.measure("expected_best", ESSENTIAL, TunerBudget::expectedBest);
    Column<Double> LOW =
        TABLE.measure("expected_best_low", DETAIL, b -> b.expectedBest() - b.margin());
    Column<Double> HIGH =
        TABLE.measure("expected_best_high", DETAIL, b -> b.expectedBest() + b.margin());
    Column<Double> EXPECTED_GAIN = TABLE.fraction("expected_gain", USEFUL, TunerBudget::gain);
    Column<Double> COST_SHARE = TABLE.fraction("cost_share", USEFUL, TunerBudget::costShare);
    Column<Double> GAIN_SHARE = TABLE.fraction("gain_share", USEFUL, TunerBudget::gainShare);
    Column<Unit> UNIT = TABLE.add(Column.UNIT, b -> b.grid().metric().unit());
  }

  /** A layer's impact on a metric. */
  interface ByLayer {
    TableSpec<LayerImpact> TABLE = new TableSpec<>("layers");
    Column<String> METRIC = TABLE.add(Column.METRIC, i -> i.metric().name());
    Column<Layer> LAYER = TABLE.text("layer", ESSENTIAL, LayerImpact::layer);
    Column<Double> IMPACT = TABLE.fraction("impact", ESSENTIAL, LayerImpact::impact);
    Column<Long> SETTINGS = TABLE.count("settings", ESSENTIAL, LayerImpact::settings);
    Column<Boolean> CONFOUNDED = TABLE.flag("confounded", ESSENTIAL, LayerImpact::confounded);
    Column<LayerBasis> BASIS = TABLE.text("basis", DETAIL, LayerImpact::basis);
  }

  /** A configuration's quality and time. */
  interface Tradeoffs {
    TableSpec<Tradeoff> TABLE = new TableSpec<>("tradeoff");
    Column<Strategy> STRATEGY = TABLE.text("strategy", ESSENTIAL, t -> t.space().reach(t.cell()));
    Column<Long> RUNS = TABLE.count("runs", ESSENTIAL, t -> t.configuration().rows().length);
    Column<Double> TIME = TABLE.seconds("time", ESSENTIAL, t -> t.configuration().mean(t.time()));
    Column<Double> SCORE =
        TABLE.number("score", Unit.NONE, ESSENTIAL, t -> t.configuration().mean(t.quality()));
    Column<Boolean> PARETO = TABLE.flag("pareto", ESSENTIAL, Tradeoff::pareto);
    Column<Boolean> CONFOUNDED = TABLE.flag("confounded", ESSENTIAL, Tradeoff::confounded);
    Column<String> TIME_METRIC = TABLE.text("time_metric", HIDDEN, t -> t.time().name());
    Column<String> SCORE_METRIC = TABLE.text("score_metric", HIDDEN, t -> t.quality().name());
    Column<String> CONFIGURATION =
        TABLE.text("configuration", ESSENTIAL, t -> t.space().format(t.cell()));
  }

  /** Whether a layer's impact comes from runs or from a surrogate. */
  enum LayerBasis implements Labelled {
    MEASURED,
    PREDICTED
  }
}
