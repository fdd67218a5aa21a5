package dev.tunelens.internal.analyses.search;

import static dev.tunelens.internal.findings.Column.Rank.DETAIL;
import static dev.tunelens.internal.findings.Column.Rank.ESSENTIAL;
import static dev.tunelens.internal.findings.Column.Rank.HIDDEN;
import static dev.tunelens.internal.findings.Column.Rank.USEFUL;

import dev.tunelens.internal.analyses.suggest.NextRange;
import dev.tunelens.internal.base.Labelled;
import dev.tunelens.internal.findings.AnalysisSpec;
import dev.tunelens.internal.findings.Column;
import dev.tunelens.internal.findings.Priority;
import dev.tunelens.internal.findings.TableSpec;
import dev.tunelens.internal.findings.TakeawayCode;
import dev.tunelens.internal.findings.Topic;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.RunOrder;

/** The tables and takeaways of {@code search}. */
public interface SearchSpec {
  AnalysisSpec ANALYSIS =
      new AnalysisSpec(
          "search",
          Searches.TABLE,
          BestSoFar.TABLE,
          TunerPairs.TABLE,
          Pruning.TABLE,
          NextSpace.TABLE,
          LearningCurves.TABLE,
          Members.TABLE);

  TakeawayCode STOP = ANALYSIS.takeaway("search-stop", Topic.NEXT, Priority.MAIN);
  TakeawayCode CONTINUE = ANALYSIS.takeaway("search-continue", Topic.NEXT, Priority.MAIN);
  TakeawayCode UNKNOWN = ANALYSIS.takeaway("search-unknown", Topic.UNKNOWN);
  TakeawayCode FRONT = ANALYSIS.takeaway("front", Topic.TUNING, Priority.MAIN);
  TakeawayCode TALLY = ANALYSIS.takeaway("searches", Topic.NEXT);
  TakeawayCode TUNER_BETTER = ANALYSIS.takeaway("tuner-better", Topic.TUNING);
  TakeawayCode TUNERS_ALIKE = ANALYSIS.takeaway("tuners-alike", Topic.TUNING);
  TakeawayCode TUNERS_UNTESTED = ANALYSIS.takeaway("tuners-untested", Topic.UNKNOWN);
  TakeawayCode PRUNING_SAVED = ANALYSIS.takeaway("pruning-saved", Topic.TUNING);
  TakeawayCode PRUNING_REPLAYED = ANALYSIS.takeaway("pruning-replayed", Topic.TUNING);
  TakeawayCode NEXT_SPACE = ANALYSIS.takeaway("next-space", Topic.NEXT);

  /** Whether more trials would pay. */
  enum Outlook implements Labelled {
    STOP,
    CONTINUE,
    UNKNOWN
  }

  /** How a trial ended. */
  enum Ending implements Labelled {
    FINISHED,
    PRUNED,
    FAILED,
    UNFINISHED
  }

  /** How a tuner did against another. */
  enum TunerVerdict implements Labelled {
    BETTER,
    WORSE,
    NOISE,
    UNTESTED
  }

  /** What an interval between tuners rests on. */
  enum Evidence implements Labelled {
    SEEDS,
    RESAMPLED
  }

  /** How trials are stopped. */
  enum PruningPolicy implements Labelled {
    NONE,
    RECORDED,
    MEDIAN,
    HALVING
  }

  /** A search. */
  interface Searches {
    TableSpec<?> TABLE = new TableSpec<>("search");
    Column<String> METRIC = TABLE.add(Column.METRIC);
    Column<Long> TRIALS = TABLE.count("trials", ESSENTIAL);
    Column<Long> FINISHED = TABLE.count("finished", DETAIL);
    Column<Long> PRUNED = TABLE.count("pruned", USEFUL);
    Column<Long> FAILED = TABLE.count("failed", USEFUL);
    Column<Double> BEST = TABLE.measure("best", ESSENTIAL);
    Column<Long> BEST_TRIAL = TABLE.integer("best_trial", Unit.NONE, ESSENTIAL);
    Column<Double> BEST_SECONDS = TABLE.seconds("best_seconds", USEFUL);
    Column<Double> TOTAL_SECONDS = TABLE.seconds("total_seconds", USEFUL);
    Column<Outlook> VERDICT = TABLE.text("verdict", ESSENTIAL);
    Column<String> NAME = TABLE.text("search", ESSENTIAL);
    Column<Double> TOLERANCE = TABLE.measure("tolerance", DETAIL);
    Column<String> BEST_RUN = TABLE.text("best_run", HIDDEN);
    Column<RunOrder.Basis> ORDER = TABLE.text("order", HIDDEN);
    Column<Unit> UNIT = TABLE.add(Column.UNIT);
    Column<Double> GAIN = TABLE.measure("expected_gain", DETAIL);
    Column<Double> GAIN_LOW = TABLE.measure("expected_gain_low", HIDDEN);
    Column<Double> GAIN_HIGH = TABLE.measure("expected_gain_high", HIDDEN);
    Column<Long> FRONT = TABLE.count("front", ESSENTIAL);
    Column<Double> HYPERVOLUME = TABLE.number("hypervolume", Unit.NONE, ESSENTIAL);
    Column<String> REFERENCE = TABLE.text("reference", HIDDEN);
  }

  /** A trial on the Pareto front of several objectives. */
  interface Members {
    TableSpec<?> TABLE = new TableSpec<>("front");
    Column<Long> TRIAL = TABLE.integer("trial", Unit.NONE, ESSENTIAL);
    Column<String> PLACE = TABLE.text("place", ESSENTIAL);
    Column<String> VALUES = TABLE.text("values", ESSENTIAL);
    Column<String> CONFIGURATION = TABLE.text("configuration", USEFUL);
    Column<String> NAME = TABLE.add(Searches.NAME);
  }

  /** A trial, and the best up to it. */
  interface BestSoFar {
    TableSpec<?> TABLE = new TableSpec<>("progress");
    Column<Long> TRIAL = TABLE.integer("trial", Unit.NONE, ESSENTIAL);
    Column<Double> SECONDS = TABLE.seconds("seconds", ESSENTIAL);
    Column<Double> BEST = TABLE.measure("best", ESSENTIAL);
    Column<Double> VALUE = TABLE.measure("value", USEFUL);
    Column<Ending> STATUS = TABLE.text("status", USEFUL);
    Column<Long> TRIALS = TABLE.count("trials", HIDDEN);
    Column<Boolean> FEASIBLE = TABLE.flag("feasible", HIDDEN);
    Column<String> RUN = TABLE.text("run", HIDDEN);
    Column<String> NAME = TABLE.add(Searches.NAME);
    Column<Long> TASK = TABLE.integer("task", Unit.NONE, HIDDEN);
    Column<String> TUNER = TABLE.text("tuner", HIDDEN);
    Column<String> METRIC = TABLE.add(Column.METRIC);
    Column<Unit> UNIT = TABLE.add(Column.UNIT);
    Column<Double> HYPERVOLUME = TABLE.add(Searches.HYPERVOLUME);
  }

  /** Two tuners after as many trials. */
  interface TunerPairs {
    TableSpec<?> TABLE = new TableSpec<>("tuners");
    Column<String> NAME = TABLE.add(Searches.NAME);
    Column<String> OTHER = TABLE.text("other", ESSENTIAL);
    Column<Long> BUDGET = TABLE.count("budget", ESSENTIAL);
    Column<Double> DIFFERENCE = TABLE.measure("difference", ESSENTIAL);
    Column<Double> LOW = TABLE.measure("difference_low", ESSENTIAL);
    Column<Double> HIGH = TABLE.measure("difference_high", ESSENTIAL);
    Column<TunerVerdict> VERDICT = TABLE.text("verdict", ESSENTIAL);
    Column<Evidence> BASIS = TABLE.text("basis", USEFUL);
    Column<Double> BEST = TABLE.measure("best", DETAIL);
    Column<Double> OTHER_BEST = TABLE.measure("other_best", DETAIL);
    Column<Double> SECONDS = TABLE.seconds("seconds", DETAIL);
    Column<Double> OTHER_SECONDS = TABLE.seconds("other_seconds", DETAIL);
    Column<Long> SEARCHES = TABLE.count("searches", DETAIL);
    Column<Long> OTHER_SEARCHES = TABLE.count("other_searches", DETAIL);
    Column<String> METRIC = TABLE.add(Column.METRIC);
    Column<Unit> UNIT = TABLE.add(Column.UNIT);
  }

  /** A search under one way of pruning. */
  interface Pruning {
    TableSpec<?> TABLE = new TableSpec<>("pruning");
    Column<PruningPolicy> POLICY = TABLE.text("policy", ESSENTIAL);
    Column<Long> STEPS = TABLE.count("steps", ESSENTIAL);
    Column<Long> STOPPED = TABLE.count("stopped", ESSENTIAL);
    Column<Double> BEST = TABLE.measure("best", ESSENTIAL);
    Column<Long> BEST_TRIAL = TABLE.integer("best_trial", Unit.NONE, ESSENTIAL);
    Column<Double> SAVED = TABLE.fraction("saved", ESSENTIAL);
    Column<Double> RISK = TABLE.fraction("risk", USEFUL);
    Column<Long> CUT = TABLE.count("cut", DETAIL);
    Column<String> NAME = TABLE.add(Searches.NAME);
    Column<String> METRIC = TABLE.add(Column.METRIC);
    Column<Unit> UNIT = TABLE.add(Column.UNIT);
  }

  /** A parameter of the next search. */
  interface NextSpace {
    TableSpec<?> TABLE = new TableSpec<>("space");
    Column<String> PARAMETER = TABLE.text("parameter", ESSENTIAL);
    Column<NextRange.Action> ACTION = TABLE.text("action", ESSENTIAL);
    Column<Double> LOW = TABLE.number("low", Unit.NONE, ESSENTIAL);
    Column<Double> HIGH = TABLE.number("high", Unit.NONE, ESSENTIAL);
    Column<String> VALUES = TABLE.text("values", ESSENTIAL);
    Column<Boolean> LOG = TABLE.flag("log", DETAIL);
    Column<String> BEFORE = TABLE.text("before", USEFUL);
    Column<String> CONDITION = TABLE.text("condition", USEFUL);
    Column<String> METRIC = TABLE.add(Column.METRIC);
  }

  /** A point to draw of a trial's curve. */
  interface LearningCurves {
    TableSpec<?> TABLE = new TableSpec<>("learning_curves");
    Column<Long> TRIAL = TABLE.integer("trial", Unit.NONE, HIDDEN);
    Column<Ending> STATUS = TABLE.text("status", HIDDEN);
    Column<Boolean> BEST = TABLE.flag("best", HIDDEN);
    Column<Double> STEP = TABLE.number("step", Unit.NONE, HIDDEN);
    Column<Double> VALUE = TABLE.measure("value", HIDDEN);
    Column<String> NAME = TABLE.add(Searches.NAME.ranked(HIDDEN));
    Column<String> METRIC = TABLE.add(Column.METRIC.ranked(HIDDEN));
    Column<Unit> UNIT = TABLE.add(Column.UNIT);
  }
}
