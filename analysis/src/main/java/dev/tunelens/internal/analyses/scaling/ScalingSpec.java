package dev.tunelens.internal.analyses.scaling;

import static dev.tunelens.internal.findings.Column.Rank.DETAIL;
import static dev.tunelens.internal.findings.Column.Rank.ESSENTIAL;
import static dev.tunelens.internal.findings.Column.Rank.HIDDEN;
import static dev.tunelens.internal.findings.Column.Rank.KEY;
import static dev.tunelens.internal.findings.Column.Rank.USEFUL;

import dev.tunelens.internal.base.Labelled;
import dev.tunelens.internal.findings.AnalysisSpec;
import dev.tunelens.internal.findings.Column;
import dev.tunelens.internal.findings.Priority;
import dev.tunelens.internal.findings.TableSpec;
import dev.tunelens.internal.findings.TakeawayCode;
import dev.tunelens.internal.findings.Topic;
import dev.tunelens.internal.model.Unit;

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
    TableSpec<?> TABLE = new TableSpec<>("scaling");
    Column<String> METRIC = TABLE.add(Column.METRIC);
    Column<String> MODEL = TABLE.text("model", DETAIL);
    Column<Double> SCALE = TABLE.number("scale", Unit.NONE, ESSENTIAL);
    Column<Double> VALUE = TABLE.measure("predicted", ESSENTIAL);
    Column<Double> LOW = TABLE.measure("predicted_low", ESSENTIAL);
    Column<Double> HIGH = TABLE.measure("predicted_high", ESSENTIAL);
    Column<Double> BACKTEST_ERROR = TABLE.fraction("backtest_error", USEFUL);
    Column<Double> NAIVE_ERROR = TABLE.fraction("naive_error", DETAIL);
    Column<ScaleBasis> BASIS = TABLE.text("basis", ESSENTIAL);
    Column<Double> SPEEDUP = TABLE.number("speedup", Unit.NONE, USEFUL);
    Column<Double> EFFICIENCY = TABLE.fraction("efficiency", USEFUL);
    Column<Double> COST = TABLE.number("cost", Unit.NONE, DETAIL);
    Column<Double> MEASURED = TABLE.measure("measured", DETAIL);
    Column<Long> RUNS = TABLE.count("runs", DETAIL);
    Column<Double> SIZE = TABLE.number("size", Unit.NONE, HIDDEN);
    Column<Unit> UNIT = TABLE.add(Column.UNIT);
    TableSpec<?> CURVE = TABLE.copy("curve");
  }

  /** The scales that matter to a job. */
  interface Sizes {
    TableSpec<?> TABLE = new TableSpec<>("sizing");
    Column<String> METRIC = TABLE.add(Column.METRIC);
    Column<Double> LARGEST = TABLE.number("largest", Unit.NONE, ESSENTIAL);
    Column<Double> KNEE = TABLE.number("knee", Unit.NONE, ESSENTIAL);
    Column<Double> DOUBLING_SAVES = TABLE.fraction("doubling_saves", ESSENTIAL);
    Column<Double> CLIFF_FROM = TABLE.number("cliff_from", Unit.NONE, ESSENTIAL);
    Column<Double> CLIFF_TO = TABLE.number("cliff_to", Unit.NONE, ESSENTIAL);
    Column<Double> CLIFF_SPEEDUP = TABLE.number("cliff_speedup", Unit.NONE, DETAIL);
    Column<Double> DEADLINE = TABLE.measure("deadline", USEFUL);
    Column<Double> CHEAPEST = TABLE.number("cheapest", Unit.NONE, ESSENTIAL);
    Column<Double> CHEAPEST_SURE = TABLE.number("cheapest_sure", Unit.NONE, ESSENTIAL);
    Column<Evidence> KNEE_BASIS = TABLE.text("knee_basis", ESSENTIAL);
    Column<Evidence> DEADLINE_BASIS = TABLE.text("deadline_basis", USEFUL);
    Column<Unit> UNIT = TABLE.add(Column.UNIT);
    Column<Boolean> DEADLINE_SEEN = TABLE.flag("deadline_measured", HIDDEN);
  }

  /** The backtest of each model of time. */
  interface TimeErrors {
    TableSpec<?> TABLE = new TableSpec<>("backtest");
    Column<String> METRIC = TABLE.add(Column.METRIC);
    Column<String> MODEL = TABLE.text("model", ESSENTIAL);
    Column<Double> BACKTEST_ERROR = TABLE.fraction("backtest_error", ESSENTIAL);
    Column<Long> TRIALS = TABLE.count("trials", ESSENTIAL);
    Column<Double> WEIGHT = TABLE.fraction("weight", ESSENTIAL);
  }

  /** The terms of Ernest's model. */
  interface Terms {
    TableSpec<?> TABLE = new TableSpec<>("coefficients");
    Column<String> METRIC = TABLE.add(Column.METRIC);
    Column<String> MODEL = TABLE.text("model", ESSENTIAL);
    Column<String> TERM = TABLE.text("term", ESSENTIAL);
    Column<Double> COEFFICIENT = TABLE.number("coefficient", Unit.NONE, ESSENTIAL);
  }

  /** The runs to make next. */
  interface NextRuns {
    TableSpec<?> TABLE = new TableSpec<>("suggestions");
    Column<String> METRIC = TABLE.add(Column.METRIC);
    Column<Long> RANK = TABLE.count("rank", ESSENTIAL);
    Column<Double> SCALE = TABLE.number("scale", Unit.NONE, ESSENTIAL);
    Column<Double> SIZE = TABLE.number("size", Unit.NONE, ESSENTIAL);
    Column<Double> PREDICTED = TABLE.measure("predicted", ESSENTIAL);
    Column<Double> COST = TABLE.number("cost", Unit.NONE, ESSENTIAL);
    Column<Double> VARIANCE_REMOVED = TABLE.fraction("variance_removed", ESSENTIAL);
    Column<Unit> UNIT = TABLE.add(Column.UNIT);
  }

  /** What an algorithm reaches at a scale. Times are in the unit of the runs' time. */
  interface Reached {
    TableSpec<?> TABLE = new TableSpec<>("scaling");
    Column<String> METRIC = TABLE.add(Column.METRIC);
    Column<CurveQuestion> QUESTION = TABLE.text("question", KEY);
    Column<String> ALGORITHM = TABLE.text("contender", KEY);
    Column<String> MODEL = TABLE.text("model", DETAIL);
    Column<Double> SCALE = TABLE.number("scale", Unit.NONE, ESSENTIAL);
    Column<Double> VALUE = TABLE.add(Predicted.VALUE);
    Column<Double> LOW = TABLE.add(Predicted.LOW);
    Column<Double> HIGH = TABLE.add(Predicted.HIGH);
    Column<Double> BACKTEST_ERROR = TABLE.fraction("backtest_error", USEFUL);
    Column<Double> NAIVE_ERROR = TABLE.fraction("naive_error", DETAIL);
    Column<ScaleBasis> BASIS = TABLE.text("basis", ESSENTIAL);
    Column<Long> RANK = TABLE.count("rank", USEFUL);
    Column<Boolean> TIED = TABLE.flag("tied", DETAIL);
    Column<Double> ITERATIONS = TABLE.number("iterations", Unit.COUNT, USEFUL);
    Column<Double> ITERATION_TIME = TABLE.seconds("iteration_time", DETAIL);
    Column<Double> TARGET = TABLE.number("target", Unit.NONE, HIDDEN);
    Column<Double> DEADLINE = TABLE.seconds("deadline", HIDDEN);
    Column<Unit> UNIT = TABLE.add(Column.UNIT);
  }

  /** The backtest of each model of iterations. */
  interface CurveErrors {
    TableSpec<?> TABLE = new TableSpec<>("backtest");
    Column<String> METRIC = TABLE.add(Column.METRIC);
    Column<String> ALGORITHM = TABLE.text("contender", ESSENTIAL);
    Column<String> MODEL = TABLE.text("model", ESSENTIAL);
    Column<Double> BACKTEST_ERROR = TABLE.fraction("backtest_error", ESSENTIAL);
    Column<Long> TRIALS = TABLE.count("trials", ESSENTIAL);
    Column<Double> TARGET = TABLE.number("target", Unit.NONE, ESSENTIAL);
  }

  /** Points of the measured curves. Times are in the unit of the runs' time. */
  interface CurvePoints {
    TableSpec<?> TABLE = new TableSpec<>("convergence");
    Column<String> METRIC = TABLE.add(Column.METRIC);
    Column<String> ALGORITHM = TABLE.text("contender", ESSENTIAL);
    Column<Double> SCALE = TABLE.number("scale", Unit.NONE, ESSENTIAL);
    Column<Long> CURVE = TABLE.count("curve", ESSENTIAL);
    Column<Double> ITERATION = TABLE.number("iteration", Unit.COUNT, ESSENTIAL);
    Column<Double> TIME = TABLE.seconds("time", ESSENTIAL);
    Column<Double> BEST = TABLE.number("best", Unit.NONE, ESSENTIAL);
  }
}
