package dev.tunelens.internal.analyses.recommend;

import static dev.tunelens.internal.findings.Column.Rank.DETAIL;
import static dev.tunelens.internal.findings.Column.Rank.ESSENTIAL;
import static dev.tunelens.internal.findings.Column.Rank.HIDDEN;
import static dev.tunelens.internal.findings.Column.Rank.USEFUL;

import dev.tunelens.internal.analyses.recommend.Ablation.NumberedStep;
import dev.tunelens.internal.analyses.recommend.WinnerSettings.ComparedSetting;
import dev.tunelens.internal.base.Labelled;
import dev.tunelens.internal.findings.AnalysisSpec;
import dev.tunelens.internal.findings.Column;
import dev.tunelens.internal.findings.Priority;
import dev.tunelens.internal.findings.TableSpec;
import dev.tunelens.internal.findings.TakeawayCode;
import dev.tunelens.internal.findings.Topic;
import dev.tunelens.internal.findings.Verdict;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.Field;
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
    TableSpec<ListedConfiguration> TABLE = new TableSpec<>("recommend");
    Column<Long> RANK = TABLE.count("rank", ESSENTIAL, ListedConfiguration::rank);
    Column<RowBasis> BASIS = TABLE.text("basis", ESSENTIAL, ListedConfiguration::basis);
    Column<Boolean> TIED = TABLE.flag("tied", ESSENTIAL, ListedConfiguration::tied);
    Column<Long> RUNS = TABLE.count("runs", USEFUL, ListedConfiguration::runs);
    Column<Boolean> PARETO = TABLE.flag("pareto", DETAIL, ListedConfiguration::pareto);
    Column<Boolean> ELIGIBLE = TABLE.flag("eligible", DETAIL, ListedConfiguration::eligible);
    Column<String> CONFIGURATION =
        TABLE.text("configuration", ESSENTIAL, ListedConfiguration::description);
    Column<Long> LOST_RUNS = TABLE.count("lost_runs", HIDDEN, ListedConfiguration::lostRuns);
    Column<String> RUN_IDS = TABLE.text("run_ids", HIDDEN, ListedConfiguration::runIds);
    TableSpec<ListedConfiguration> CANDIDATES = TABLE.copy("candidates");
  }

  /** Every setting of each group's winner, and of each workload's choice. */
  interface Winner {
    TableSpec<ComparedSetting> TABLE = new TableSpec<>("settings");
    Column<String> PARAMETER = TABLE.text("parameter", ESSENTIAL, s -> s.setting().name());
    Column<Layer> LAYER = TABLE.text("layer", ESSENTIAL, s -> s.setting().layer());
    Column<String> VALUE = TABLE.text("value", ESSENTIAL, s -> s.setting().value());
    Column<Boolean> VARIED = TABLE.flag("varied", ESSENTIAL, s -> s.setting().varied());
    Column<Boolean> WITHHELD = TABLE.flag("withheld", USEFUL, s -> s.setting().withheld());
    Column<String> BASELINE = TABLE.text("baseline", USEFUL, ComparedSetting::baseline);
    TableSpec<ComparedSetting> SHIPPED = TABLE.copy("ship_settings");
  }

  /** One change on the way from the baseline to the winner. */
  interface AblationSteps {
    TableSpec<NumberedStep> TABLE = new TableSpec<>("ablation");
    Column<Long> STEP = TABLE.count("step", ESSENTIAL, NumberedStep::number);
    Column<String> PARAMETER = TABLE.text("parameter", ESSENTIAL, NumberedStep::names);
    Column<String> FROM = TABLE.text("from", ESSENTIAL, s -> s.values(s.from()));
    Column<String> TO = TABLE.text("to", ESSENTIAL, s -> s.values(s.to()));
    Column<Double> GAIN = TABLE.fraction("gain", ESSENTIAL, s -> s.step().gain());
    Column<Double> SHARE = TABLE.fraction("share", ESSENTIAL, NumberedStep::share);
    Column<RowBasis> BASIS = TABLE.text("basis", ESSENTIAL, s -> s.step().basis());
    Column<Verdict> VERDICT = TABLE.add(Verdict.COLUMN, s -> s.step().verdict());
    Column<Double> GAIN_LOW = TABLE.fraction("gain_low", DETAIL, s -> s.step().interval().low());
    Column<Double> GAIN_HIGH = TABLE.fraction("gain_high", DETAIL, s -> s.step().interval().high());
  }

  /** The one configuration to ship for a workload. */
  interface Ship {
    TableSpec<WorkloadChoice> TABLE = TableSpec.overview("ship");
    Column<String> SWEEP =
        TABLE.text("sweep", USEFUL, c -> c.sweep().group().key().get(Field.SWEEP.name()));
    Column<String> METRIC = TABLE.text("metric", ESSENTIAL, c -> c.metric().name());
    Column<Double> BEST =
        TABLE.measure("best", ESSENTIAL, c -> c.sweep().means().measured(c.candidate()));
    Column<Double> EXPECTED =
        TABLE.measure("expected", DETAIL, c -> c.sweep().selection().expected(c.candidate()));
    Column<Double> GAIN = TABLE.fraction("gain", ESSENTIAL, WorkloadChoice::gain);
    Column<Double> GAIN_LOW = TABLE.fraction("gain_low", DETAIL, c -> c.gainInterval().low());
    Column<Double> GAIN_HIGH = TABLE.fraction("gain_high", DETAIL, c -> c.gainInterval().high());
    Column<String> CONSTRAINTS =
        TABLE.text("constraints", DETAIL, c -> c.sweep().constraints().text());
    Column<String> RUN_IDS =
        TABLE.text("run_ids", DETAIL, c -> String.join(", ", c.sweep().ids(c.candidate())));
    Column<String> CONFIGURATION = TABLE.text("configuration", HIDDEN, WorkloadChoice::description);
    Column<Unit> UNIT = TABLE.add(Column.UNIT, c -> c.metric().field().unit());
    Column<String> CONSTRAINTS_FROM =
        TABLE.text("constraints_from", DETAIL, WorkloadChoice::floorOrigin);
    Column<Double> BASELINE = TABLE.measure("baseline", DETAIL, WorkloadChoice::baselineMean);
    Column<String> CHANGE = TABLE.text("change", ESSENTIAL, WorkloadChoice::change);
  }
}
