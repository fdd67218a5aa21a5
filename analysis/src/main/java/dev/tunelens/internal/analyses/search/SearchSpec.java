package dev.tunelens.internal.analyses.search;

import static dev.tunelens.internal.findings.Column.Rank.DETAIL;
import static dev.tunelens.internal.findings.Column.Rank.ESSENTIAL;
import static dev.tunelens.internal.findings.Column.Rank.HIDDEN;
import static dev.tunelens.internal.findings.Column.Rank.USEFUL;

import dev.tunelens.internal.analyses.search.PruningReplay.LearningPoint;
import dev.tunelens.internal.analyses.search.PruningReplay.PruningOutcome;
import dev.tunelens.internal.analyses.search.SearchHistory.Attempt;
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
    TableSpec<SearchOutcome> TABLE = new TableSpec<>("search");
    Column<String> METRIC = TABLE.add(Column.METRIC, s -> s.search().metric().name());
    Column<Long> TRIALS = TABLE.count("trials", ESSENTIAL, s -> s.history().trials().size());
    Column<Long> FINISHED =
        TABLE.count("finished", DETAIL, s -> s.history().count(Ending.FINISHED));
    Column<Long> PRUNED = TABLE.count("pruned", USEFUL, s -> s.history().count(Ending.PRUNED));
    Column<Long> FAILED = TABLE.count("failed", USEFUL, s -> s.history().count(Ending.FAILED));
    Column<Double> BEST = TABLE.measure("best", ESSENTIAL, s -> s.history().bestValue());
    Column<Long> BEST_TRIAL =
        TABLE.integer("best_trial", Unit.NONE, ESSENTIAL, SearchOutcome::bestTrial);
    Column<Double> BEST_SECONDS = TABLE.seconds("best_seconds", USEFUL, SearchOutcome::bestSeconds);
    Column<Double> TOTAL_SECONDS =
        TABLE.seconds("total_seconds", USEFUL, SearchOutcome::totalSeconds);
    Column<Outlook> VERDICT = TABLE.text("verdict", ESSENTIAL, s -> s.rule().outlook());
    Column<String> NAME = TABLE.text("search", ESSENTIAL, s -> s.search().name());
    Column<Double> TOLERANCE = TABLE.measure("tolerance", DETAIL, s -> s.rule().tolerance());
    Column<String> BEST_RUN = TABLE.text("best_run", HIDDEN, SearchOutcome::bestRun);
    Column<RunOrder.Basis> ORDER = TABLE.text("order", HIDDEN, s -> s.history().basis());
    Column<Unit> UNIT = TABLE.add(Column.UNIT, s -> s.search().metric().unit());
    Column<Double> GAIN = TABLE.measure("expected_gain", DETAIL, s -> s.rule().gain());
    Column<Double> GAIN_LOW =
        TABLE.measure("expected_gain_low", HIDDEN, s -> s.rule().interval().low());
    Column<Double> GAIN_HIGH =
        TABLE.measure("expected_gain_high", HIDDEN, s -> s.rule().interval().high());
    Column<Long> FRONT = TABLE.count("front", ESSENTIAL, SearchOutcome::frontSize);
    Column<Double> HYPERVOLUME =
        TABLE.number("hypervolume", Unit.NONE, ESSENTIAL, SearchOutcome::hypervolume);
    Column<String> REFERENCE = TABLE.text("reference", HIDDEN, SearchOutcome::reference);
  }

  /** A trial on the Pareto front of several objectives. */
  interface Members {
    TableSpec<FrontMember> TABLE = new TableSpec<>("front");
    Column<Long> TRIAL = TABLE.integer("trial", Unit.NONE, ESSENTIAL, m -> m.trial().number());
    Column<String> PLACE = TABLE.text("place", ESSENTIAL, FrontMember::place);
    Column<String> VALUES = TABLE.text("values", ESSENTIAL, m -> m.front().describe(m.trial()));
    Column<String> CONFIGURATION = TABLE.text("configuration", USEFUL, FrontMember::configuration);
    Column<String> NAME = TABLE.add(Searches.NAME, m -> m.search().name());
  }

  /** A trial, and the best up to it. */
  interface BestSoFar {
    TableSpec<SearchProgress> TABLE = new TableSpec<>("progress");
    Column<Long> TRIAL = TABLE.integer("trial", Unit.NONE, ESSENTIAL, p -> p.trial().number());
    Column<Double> SECONDS = TABLE.seconds("seconds", ESSENTIAL, p -> p.trial().spent());
    Column<Double> BEST = TABLE.measure("best", ESSENTIAL, SearchProgress::best);
    Column<Double> VALUE = TABLE.measure("value", USEFUL, p -> p.trial().value());
    Column<Ending> STATUS = TABLE.text("status", USEFUL, p -> p.trial().ending());
    Column<Long> TRIALS = TABLE.count("trials", HIDDEN, SearchProgress::trials);
    Column<Boolean> FEASIBLE =
        TABLE.flag("feasible", HIDDEN, p -> Double.isFinite(p.trial().loss()));
    Column<String> RUN = TABLE.text("run", HIDDEN, SearchProgress::run);
    Column<String> NAME = TABLE.add(Searches.NAME, p -> p.search().name());
    Column<Long> TASK = TABLE.integer("task", Unit.NONE, HIDDEN, SearchProgress::task);
    Column<String> TUNER = TABLE.text("tuner", HIDDEN, p -> p.search().tuner());
    Column<String> METRIC = TABLE.add(Column.METRIC, p -> p.search().metric().name());
    Column<Unit> UNIT = TABLE.add(Column.UNIT, p -> p.search().metric().unit());
    Column<Double> HYPERVOLUME = TABLE.add(Searches.HYPERVOLUME, SearchProgress::hypervolume);
  }

  /** Two tuners after as many trials. */
  interface TunerPairs {
    TableSpec<TunerPair> TABLE = new TableSpec<>("tuners");
    Column<String> NAME = TABLE.add(Searches.NAME, p -> p.one().name());
    Column<String> OTHER = TABLE.text("other", ESSENTIAL, p -> p.other().name());
    Column<Long> BUDGET = TABLE.count("budget", ESSENTIAL, p -> p.one().budget());
    Column<Double> DIFFERENCE =
        TABLE.measure("difference", ESSENTIAL, p -> p.best() - p.otherBest());
    Column<Double> LOW = TABLE.measure("difference_low", ESSENTIAL, TunerPair::low);
    Column<Double> HIGH = TABLE.measure("difference_high", ESSENTIAL, TunerPair::high);
    Column<TunerVerdict> VERDICT = TABLE.text("verdict", ESSENTIAL, TunerPair::verdict);
    Column<Evidence> BASIS = TABLE.text("basis", USEFUL, TunerPair::basis);
    Column<Double> BEST = TABLE.measure("best", DETAIL, TunerPair::best);
    Column<Double> OTHER_BEST = TABLE.measure("other_best", DETAIL, TunerPair::otherBest);
    Column<Double> SECONDS = TABLE.seconds("seconds", DETAIL, p -> p.one().seconds());
    Column<Double> OTHER_SECONDS = TABLE.seconds("other_seconds", DETAIL, p -> p.other().seconds());
    Column<Long> SEARCHES = TABLE.count("searches", DETAIL, p -> p.one().searches().size());
    Column<Long> OTHER_SEARCHES =
        TABLE.count("other_searches", DETAIL, p -> p.other().searches().size());
    Column<String> METRIC = TABLE.add(Column.METRIC, p -> p.metric().name());
    Column<Unit> UNIT = TABLE.add(Column.UNIT, p -> p.metric().unit());
  }

  /** A search under one way of pruning. */
  interface Pruning {
    TableSpec<PruningOutcome> TABLE = new TableSpec<>("pruning");
    Column<PruningPolicy> POLICY = TABLE.text("policy", ESSENTIAL, PruningOutcome::policy);
    Column<Long> STEPS = TABLE.count("steps", ESSENTIAL, PruningOutcome::steps);
    Column<Long> STOPPED = TABLE.count("stopped", ESSENTIAL, PruningOutcome::stopped);
    Column<Double> BEST =
        TABLE.measure("best", ESSENTIAL, p -> p.best().map(Attempt::value).orElse(null));
    Column<Long> BEST_TRIAL =
        TABLE.integer(
            "best_trial", Unit.NONE, ESSENTIAL, p -> p.best().map(Attempt::number).orElse(null));
    Column<Double> SAVED = TABLE.fraction("saved", ESSENTIAL, PruningOutcome::saved);
    Column<Double> RISK = TABLE.fraction("risk", USEFUL, PruningOutcome::risk);
    Column<Long> CUT = TABLE.count("cut", DETAIL, PruningOutcome::cut);
    Column<String> NAME = TABLE.add(Searches.NAME, p -> p.search().name());
    Column<String> METRIC = TABLE.add(Column.METRIC, p -> p.search().metric().name());
    Column<Unit> UNIT = TABLE.add(Column.UNIT, p -> p.search().metric().unit());
  }

  /** A parameter of the next search. */
  interface NextSpace {
    TableSpec<NextSearchRange> TABLE = new TableSpec<>("space");
    Column<String> PARAMETER = TABLE.text("parameter", ESSENTIAL, n -> n.range().parameter());
    Column<NextRange.Action> ACTION = TABLE.text("action", ESSENTIAL, n -> n.range().action());
    Column<Double> LOW = TABLE.number("low", Unit.NONE, ESSENTIAL, n -> n.range().low());
    Column<Double> HIGH = TABLE.number("high", Unit.NONE, ESSENTIAL, n -> n.range().high());
    Column<String> VALUES =
        TABLE.text("values", ESSENTIAL, n -> String.join(",", n.range().values()));
    Column<Boolean> LOG = TABLE.flag("log", DETAIL, n -> n.range().logarithmic());
    Column<String> BEFORE = TABLE.text("before", USEFUL, n -> n.range().before());
    Column<String> CONDITION = TABLE.text("condition", USEFUL, n -> n.range().condition());
    Column<String> METRIC = TABLE.add(Column.METRIC, NextSearchRange::metric);
  }

  /** A point to draw of a trial's curve. */
  interface LearningCurves {
    TableSpec<LearningPoint> TABLE = new TableSpec<>("learning_curves");
    Column<Long> TRIAL = TABLE.integer("trial", Unit.NONE, HIDDEN, p -> p.trial().number());
    Column<Ending> STATUS = TABLE.text("status", HIDDEN, p -> p.trial().ending());
    Column<Boolean> BEST = TABLE.flag("best", HIDDEN, LearningPoint::best);
    Column<Double> STEP = TABLE.number("step", Unit.NONE, HIDDEN, LearningPoint::step);
    Column<Double> VALUE = TABLE.measure("value", HIDDEN, LearningPoint::value);
    Column<String> NAME = TABLE.add(Searches.NAME.ranked(HIDDEN), p -> p.search().name());
    Column<String> METRIC =
        TABLE.add(Column.METRIC.ranked(HIDDEN), p -> p.search().metric().name());
    Column<Unit> UNIT = TABLE.add(Column.UNIT, p -> p.search().metric().unit());
  }
}
