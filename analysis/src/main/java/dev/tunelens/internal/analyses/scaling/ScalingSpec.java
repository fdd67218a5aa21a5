package dev.tunelens.internal.analyses.scaling;

import static dev.tunelens.internal.findings.Column.Rank.DETAIL;
import static dev.tunelens.internal.findings.Column.Rank.ESSENTIAL;
import static dev.tunelens.internal.findings.Column.Rank.HIDDEN;
import static dev.tunelens.internal.findings.Column.Rank.KEY;
import static dev.tunelens.internal.findings.Column.Rank.USEFUL;

import dev.tunelens.internal.analyses.scaling.ConvergenceComparison.CurveBacktest;
import dev.tunelens.internal.analyses.scaling.ConvergenceComparison.CurveSample;
import dev.tunelens.internal.analyses.scaling.Suggestions.SuggestedRun;
import dev.tunelens.internal.base.Labelled;
import dev.tunelens.internal.findings.AnalysisSpec;
import dev.tunelens.internal.findings.Column;
import dev.tunelens.internal.findings.Priority;
import dev.tunelens.internal.findings.TableSpec;
import dev.tunelens.internal.findings.TakeawayCode;
import dev.tunelens.internal.findings.Topic;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.stats.forecast.ScalingModel;

/** The tables and takeaways of {@code scaling}: of a model of time, or else of convergence. */
public interface ScalingSpec {
  AnalysisSpec ANALYSIS =
      new AnalysisSpec(
          "scaling",
          Predicted.TABLE,
          Sizes.TABLE,
          TimeErrors.TABLE,
          Terms.TABLE,
          Predicted.CURVE,
          NextRuns.TABLE,
          Reached.TABLE,
          CurveErrors.TABLE,
          CurvePoints.TABLE);

  TakeawayCode BACKTEST = ANALYSIS.takeaway("backtest", Topic.MACHINES, Priority.DETAIL);
  TakeawayCode KNEE = ANALYSIS.takeaway("knee", Topic.MACHINES);
  TakeawayCode STILL_PAYS = ANALYSIS.takeaway("still-pays", Topic.MACHINES);
  TakeawayCode CLIFF = ANALYSIS.takeaway("cliff", Topic.MACHINES);
  TakeawayCode DEADLINE = ANALYSIS.takeaway("deadline", Topic.DEADLINE);
  TakeawayCode DEADLINE_MISSED = ANALYSIS.takeaway("deadline-missed", Topic.DEADLINE);
  TakeawayCode NEXT_RUNS = ANALYSIS.takeaway("next-runs", Topic.MACHINES);
  TakeawayCode SOONEST = ANALYSIS.takeaway("soonest", Topic.MACHINES);
  TakeawayCode FURTHEST = ANALYSIS.takeaway("furthest", Topic.MACHINES);
  TakeawayCode TARGET_MISSED = ANALYSIS.takeaway("target-missed", Topic.MACHINES);
  TakeawayCode PAYOFF_UNKNOWN = ANALYSIS.takeaway("payoff-unknown", Topic.UNKNOWN);
  TakeawayCode NAIVE_UNBEATEN = ANALYSIS.takeaway("naive-unbeaten", Topic.DOUBT);

  /** How a prediction relates to the measured scales. */
  enum ScaleBasis implements Labelled {
    MEASURED,
    INTERPOLATED,
    EXTRAPOLATED,
    FAR
  }

  /** What a takeaway about scale rests on. */
  enum Evidence implements Labelled {
    /** The measured times show it. */
    MEASURED,
    /** A model that beat the naive guess in its backtest predicts it. */
    MODEL,
    /** Only a model that did not beat the naive guess predicts it. */
    UNPROVEN
  }

  /** What is asked of convergence curves. */
  enum CurveQuestion implements Labelled {
    TIME_TO_TARGET,
    BEST_BY_DEADLINE;

    @Override
    public String label() {
      return Labelled.super.label().replace('_', ' ');
    }
  }

  /** The time at a scale: at those asked for, and along the whole curve. */
  interface Predicted {
    TableSpec<ScalePrediction> TABLE = new TableSpec<>("scaling");
    Column<String> METRIC = TABLE.add(Column.METRIC, p -> p.job().metric().name());
    Column<String> MODEL = TABLE.text("model", DETAIL, p -> p.job().forecast().model().label());
    Column<Double> SCALE = TABLE.number("scale", Unit.NONE, ESSENTIAL, ScalePrediction::scale);
    Column<Double> VALUE = TABLE.measure("predicted", ESSENTIAL, ScalePrediction::time);
    Column<Double> LOW = TABLE.measure("predicted_low", ESSENTIAL, p -> p.interval().low());
    Column<Double> HIGH = TABLE.measure("predicted_high", ESSENTIAL, p -> p.interval().high());
    Column<Double> BACKTEST_ERROR =
        TABLE.fraction("backtest_error", USEFUL, p -> p.baselines().error());
    Column<Double> NAIVE_ERROR =
        TABLE.fraction("naive_error", DETAIL, p -> p.baselines().naiveError());
    Column<ScaleBasis> BASIS = TABLE.text("basis", ESSENTIAL, p -> p.job().basis(p.scale()));
    Column<Double> SPEEDUP = TABLE.number("speedup", Unit.NONE, USEFUL, ScalePrediction::speedup);
    Column<Double> EFFICIENCY = TABLE.fraction("efficiency", USEFUL, ScalePrediction::efficiency);
    Column<Double> COST = TABLE.number("cost", Unit.NONE, DETAIL, ScalePrediction::cost);
    Column<Double> MEASURED = TABLE.measure("measured", DETAIL, ScalePrediction::measuredTime);
    Column<Long> RUNS = TABLE.count("runs", DETAIL, ScalePrediction::runs);
    Column<Double> SIZE = TABLE.number("size", Unit.NONE, HIDDEN, ScalePrediction::size);
    Column<Unit> UNIT = TABLE.add(Column.UNIT, p -> p.job().metric().field().unit());
    TableSpec<ScalePrediction> CURVE = TABLE.copy("curve");
  }

  /** The scales that matter to a job. */
  interface Sizes {
    TableSpec<JobSizing> TABLE = new TableSpec<>("sizing");
    Column<String> METRIC = TABLE.add(Column.METRIC, s -> s.job().metric().name());
    Column<Double> LARGEST =
        TABLE.number("largest", Unit.NONE, ESSENTIAL, s -> s.job().series().largest());
    Column<Double> KNEE = TABLE.number("knee", Unit.NONE, ESSENTIAL, JobSizing::knee);
    Column<Double> DOUBLING_SAVES =
        TABLE.fraction("doubling_saves", ESSENTIAL, JobSizing::doublingSaves);
    Column<Double> CLIFF_FROM =
        TABLE.number("cliff_from", Unit.NONE, ESSENTIAL, JobSizing::cliffFrom);
    Column<Double> CLIFF_TO = TABLE.number("cliff_to", Unit.NONE, ESSENTIAL, JobSizing::cliffTo);
    Column<Double> CLIFF_SPEEDUP =
        TABLE.number("cliff_speedup", Unit.NONE, DETAIL, JobSizing::cliffSpeedup);
    Column<Double> DEADLINE = TABLE.measure("deadline", USEFUL, s -> s.job().deadline());
    Column<Double> CHEAPEST =
        TABLE.number("cheapest", Unit.NONE, ESSENTIAL, s -> s.job().cheapest(false));
    Column<Double> CHEAPEST_SURE =
        TABLE.number("cheapest_sure", Unit.NONE, ESSENTIAL, s -> s.job().cheapest(true));
    Column<Evidence> KNEE_BASIS = TABLE.text("knee_basis", ESSENTIAL, s -> s.job().kneeSupport());
    Column<Evidence> DEADLINE_BASIS =
        TABLE.text("deadline_basis", USEFUL, JobSizing::deadlineBasis);
    Column<Unit> UNIT = TABLE.add(Column.UNIT, s -> s.job().metric().field().unit());
    Column<Boolean> DEADLINE_SEEN =
        TABLE.flag("deadline_measured", HIDDEN, JobSizing::deadlineMeasured);
  }

  /** The backtest of each model of time. */
  interface TimeErrors {
    TableSpec<ModelBacktest> TABLE = new TableSpec<>("backtest");
    Column<String> METRIC = TABLE.add(Column.METRIC, b -> b.job().metric().name());
    Column<String> MODEL = TABLE.text("model", ESSENTIAL, b -> b.model().label());
    Column<Double> BACKTEST_ERROR =
        TABLE.fraction("backtest_error", ESSENTIAL, ModelBacktest::error);
    Column<Long> TRIALS = TABLE.count("trials", ESSENTIAL, b -> b.job().forecast().trials());
    Column<Double> WEIGHT = TABLE.fraction("weight", ESSENTIAL, ModelBacktest::weight);
  }

  /** The terms of Ernest's model. */
  interface Terms {
    TableSpec<ErnestTerm> TABLE = new TableSpec<>("coefficients");
    Column<String> METRIC = TABLE.add(Column.METRIC, t -> t.job().metric().name());
    Column<String> MODEL = TABLE.text("model", ESSENTIAL, t -> ScalingModel.ERNEST.label());
    Column<String> TERM = TABLE.text("term", ESSENTIAL, ErnestTerm::name);
    Column<Double> COEFFICIENT =
        TABLE.number("coefficient", Unit.NONE, ESSENTIAL, ErnestTerm::coefficient);
  }

  /** The runs to make next. */
  interface NextRuns {
    TableSpec<SuggestedRun> TABLE = new TableSpec<>("suggestions");
    Column<String> METRIC = TABLE.add(Column.METRIC, r -> r.metric().name());
    Column<Long> RANK = TABLE.count("rank", ESSENTIAL, SuggestedRun::rank);
    Column<Double> SCALE = TABLE.number("scale", Unit.NONE, ESSENTIAL, SuggestedRun::scale);
    Column<Double> SIZE = TABLE.number("size", Unit.NONE, ESSENTIAL, SuggestedRun::size);
    Column<Double> PREDICTED = TABLE.measure("predicted", ESSENTIAL, SuggestedRun::time);
    Column<Double> COST = TABLE.number("cost", Unit.NONE, ESSENTIAL, SuggestedRun::cost);
    Column<Double> VARIANCE_REMOVED =
        TABLE.fraction("variance_removed", ESSENTIAL, r -> r.pick().gain());
    Column<Unit> UNIT = TABLE.add(Column.UNIT, r -> r.metric().field().unit());
  }

  /** What an algorithm reaches at a scale. Times are in the unit of the runs' time. */
  interface Reached {
    TableSpec<RankedEstimate> TABLE = new TableSpec<>("scaling");
    Column<String> METRIC = TABLE.add(Column.METRIC, r -> r.goal().objective());
    Column<CurveQuestion> QUESTION = TABLE.text("question", KEY, r -> r.goal().question());
    Column<String> ALGORITHM = TABLE.text("contender", KEY, r -> r.estimate().model().name());
    Column<String> MODEL = TABLE.text("model", DETAIL, r -> r.estimate().methodName());
    Column<Double> SCALE = TABLE.number("scale", Unit.NONE, ESSENTIAL, r -> r.estimate().scale());
    Column<Double> VALUE = TABLE.add(Predicted.VALUE, RankedEstimate::value);
    Column<Double> LOW = TABLE.add(Predicted.LOW, RankedEstimate::low);
    Column<Double> HIGH = TABLE.add(Predicted.HIGH, RankedEstimate::high);
    Column<Double> BACKTEST_ERROR =
        TABLE.fraction("backtest_error", USEFUL, r -> r.estimate().error());
    Column<Double> NAIVE_ERROR =
        TABLE.fraction("naive_error", DETAIL, r -> r.estimate().naiveError());
    Column<ScaleBasis> BASIS = TABLE.text("basis", ESSENTIAL, r -> r.estimate().basis());
    Column<Long> RANK = TABLE.count("rank", USEFUL, RankedEstimate::rank);
    Column<Boolean> TIED = TABLE.flag("tied", DETAIL, RankedEstimate::tied);
    Column<Double> ITERATIONS =
        TABLE.number("iterations", Unit.COUNT, USEFUL, r -> Math.rint(r.estimate().iterations()));
    Column<Double> ITERATION_TIME =
        TABLE.seconds("iteration_time", DETAIL, r -> r.estimate().pace());
    Column<Double> TARGET = TABLE.number("target", Unit.NONE, HIDDEN, r -> r.goal().target());
    Column<Double> DEADLINE = TABLE.seconds("deadline", HIDDEN, r -> r.goal().deadline());
    Column<Unit> UNIT = TABLE.add(Column.UNIT, r -> r.goal().unit());
  }

  /** The backtest of each model of iterations. */
  interface CurveErrors {
    TableSpec<CurveBacktest> TABLE = new TableSpec<>("backtest");
    Column<String> METRIC = TABLE.add(Column.METRIC, CurveBacktest::objective);
    Column<String> ALGORITHM = TABLE.text("contender", ESSENTIAL, b -> b.model().name());
    Column<String> MODEL = TABLE.text("model", ESSENTIAL, b -> b.method().label());
    Column<Double> BACKTEST_ERROR =
        TABLE.fraction("backtest_error", ESSENTIAL, CurveBacktest::error);
    Column<Long> TRIALS = TABLE.count("trials", ESSENTIAL, CurveBacktest::trials);
    Column<Double> TARGET = TABLE.number("target", Unit.NONE, ESSENTIAL, CurveBacktest::target);
  }

  /** Points of the measured curves. Times are in the unit of the runs' time. */
  interface CurvePoints {
    TableSpec<CurveSample> TABLE = new TableSpec<>("convergence");
    Column<String> METRIC = TABLE.add(Column.METRIC, CurveSample::objective);
    Column<String> ALGORITHM = TABLE.text("contender", ESSENTIAL, s -> s.model().name());
    Column<Double> SCALE = TABLE.number("scale", Unit.NONE, ESSENTIAL, CurveSample::scale);
    Column<Long> CURVE = TABLE.count("curve", ESSENTIAL, CurveSample::curve);
    Column<Double> ITERATION =
        TABLE.number("iteration", Unit.COUNT, ESSENTIAL, CurveSample::iteration);
    Column<Double> TIME = TABLE.seconds("time", ESSENTIAL, CurveSample::time);
    Column<Double> BEST = TABLE.number("best", Unit.NONE, ESSENTIAL, CurveSample::best);
  }
}
