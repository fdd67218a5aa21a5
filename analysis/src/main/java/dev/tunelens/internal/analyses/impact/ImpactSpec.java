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
    TableSpec<ParameterImpact> TABLE = new TableSpec<>("impact");
    Column<String> METRIC = TABLE.add(Column.METRIC, i -> i.metric().name());
    Column<String> PARAMETER = TABLE.text("parameter", ESSENTIAL, i -> i.effect().factor().name());
    Column<String> LAYER = TABLE.text("layer", DETAIL, i -> i.effect().factor().layer());
    Column<DesignType> DESIGN = TABLE.text("design", DETAIL, i -> i.ranked().design().type());
    Column<Long> RUNS = TABLE.count("runs", DETAIL, i -> i.effect().runs());
    Column<Double> IMPACT = TABLE.fraction("impact", ESSENTIAL, i -> i.effect().impact());
    Column<Double> IMPACT_LOW =
        TABLE.fraction("impact_low", ESSENTIAL, i -> i.effect().interval().low());
    Column<Double> IMPACT_HIGH =
        TABLE.fraction("impact_high", ESSENTIAL, i -> i.effect().interval().high());
    Column<ImpactClass> CLASS =
        TABLE.text("class", DETAIL, i -> ImpactClass.of(i.effect().impact(), i.metric()));
    Column<Double> SHARE = TABLE.fraction("share", USEFUL, i -> i.effect().share());
    Column<Double> TOTAL_SHARE =
        TABLE.fraction("total_share", DETAIL, i -> i.effect().totalShare());
    Column<String> BEST_LEVEL = TABLE.text("best_level", USEFUL, ParameterImpact::bestLevel);
    Column<Double> P_ADJUSTED =
        TABLE.number("p_adjusted", Unit.PROBABILITY, DETAIL, ParameterImpact::adjustedP);
    Column<Verdict> VERDICT = TABLE.add(Verdict.COLUMN, ParameterImpact::verdict);
    Column<Double> EXPLAINED =
        TABLE.fraction("explained", DETAIL, i -> i.ranked().ranking().explained());
    Column<String> REASON = TABLE.text("reason", DETAIL, ParameterImpact::reason);
    Column<String> CONDITION = TABLE.text("condition", HIDDEN, i -> i.effect().condition());
  }

  /** A metric's mean at one level of a parameter. */
  interface Levels {
    TableSpec<LevelResponse> TABLE = new TableSpec<>("levels");
    Column<String> METRIC = TABLE.add(Column.METRIC, r -> r.metric().name());
    Column<String> PARAMETER = TABLE.text("parameter", ESSENTIAL, r -> r.factor().name());
    Column<String> LEVEL = TABLE.text("level", ESSENTIAL, r -> r.response().level());
    Column<Double> POSITION =
        TABLE.number("position", Unit.NONE, HIDDEN, r -> r.response().position());
    Column<Long> RUNS = TABLE.count("runs", ESSENTIAL, r -> r.response().runs());
    Column<Double> MEAN = TABLE.measure("mean", ESSENTIAL, r -> r.response().mean());
    Column<Double> MEAN_LOW =
        TABLE.measure("mean_low", ESSENTIAL, r -> r.response().interval().low());
    Column<Double> MEAN_HIGH =
        TABLE.measure("mean_high", ESSENTIAL, r -> r.response().interval().high());
    Column<Unit> UNIT = TABLE.add(Column.UNIT, r -> r.metric().unit());
    Column<Boolean> LOG_SCALE = TABLE.flag("log_scale", HIDDEN, LevelResponse::logScale);
  }

  /**
   * A resource that moved with an effect on a time. The ratio is its worst level's over its best's.
   */
  interface Why {
    TableSpec<ResourceChange> TABLE =
        new TableSpec<ResourceChange>("why")
            .needing(
                "an effect on a time, configurations that differ in that setting alone, and a recorded resource that moved with it");
    Column<String> METRIC = TABLE.add(Column.METRIC, c -> c.time().metric().name());
    Column<String> PARAMETER = TABLE.text("parameter", ESSENTIAL, c -> c.factor().name());
    Column<String> BEST_LEVEL = TABLE.text("best_level", USEFUL, c -> c.best().level());
    Column<String> WORST_LEVEL = TABLE.text("worst_level", ESSENTIAL, c -> c.worst().level());
    Column<String> RESOURCE = TABLE.text("resource", ESSENTIAL, c -> c.resource().metric().name());
    Column<Double> AT_BEST = TABLE.measure("at_best", ESSENTIAL, c -> c.resource().atBest());
    Column<Double> AT_WORST = TABLE.measure("at_worst", ESSENTIAL, c -> c.resource().atWorst());
    Column<Double> RATIO = TABLE.number("ratio", Unit.NONE, USEFUL, ResourceChange::ratio);
    Column<Verdict> VERDICT = TABLE.add(Verdict.COLUMN, ResourceChange::verdict);
    Column<Double> TIME_RATIO =
        TABLE.number("time_ratio", Unit.NONE, DETAIL, c -> c.time().ratio());
    Column<Unit> UNIT = TABLE.add(Column.UNIT, c -> c.resource().metric().unit());
  }

  /** What two parameters do together beyond what each does alone. */
  interface Interactions {
    TableSpec<TestedInteraction> TABLE = new TableSpec<>("interactions");
    Column<String> METRIC = TABLE.add(Column.METRIC, i -> i.metric().name());
    Column<String> PARAMETER = TABLE.text("parameter", ESSENTIAL, i -> i.pair().first().name());
    Column<String> OTHER = TABLE.text("other", ESSENTIAL, i -> i.pair().second().name());
    Column<Double> SHARE = TABLE.fraction("share", ESSENTIAL, i -> i.pair().share());
    Column<Double> P_ADJUSTED =
        TABLE.number("p_adjusted", Unit.PROBABILITY, DETAIL, TestedInteraction::adjustedP);
    Column<Verdict> VERDICT = TABLE.add(Verdict.COLUMN, TestedInteraction::verdict);
  }

  /** How much a metric varies among runs of one configuration. */
  interface RunNoise {
    TableSpec<RankedMetric> TABLE = new TableSpec<>("noise");
    Column<String> METRIC = TABLE.text("metric", ESSENTIAL, r -> r.means().metric().name());
    Column<DesignType> DESIGN = TABLE.text("design", ESSENTIAL, r -> r.design().type());
    Column<Long> RUNS = TABLE.count("runs", ESSENTIAL, r -> r.means().runs());
    Column<Long> CONFIGURATIONS = TABLE.count("configurations", ESSENTIAL, r -> r.means().size());
    Column<Double> NOISE = TABLE.fraction("noise", ESSENTIAL, r -> r.means().relativeNoise());
    Column<Double> BATCH_NOISE = TABLE.fraction("batch_noise", ESSENTIAL, RankedMetric::batchNoise);
    Column<Long> NOISE_DF = TABLE.count("noise_df", ESSENTIAL, r -> r.means().noise().df());
    Column<Double> EXPLAINED = TABLE.fraction("explained", ESSENTIAL, r -> r.ranking().explained());
  }

  /** The condition on a parameter that best predicts failure. */
  interface FailureRates {
    TableSpec<TestedFailureRule> TABLE = new TableSpec<>("failures");
    Column<String> METRIC = TABLE.add(Column.METRIC, f -> f.metric().name());
    Column<String> PARAMETER = TABLE.text("parameter", DETAIL, f -> f.rule().factor().name());
    Column<String> CONDITION = TABLE.text("condition", ESSENTIAL, f -> f.rule().condition());
    Column<Double> THRESHOLD =
        TABLE.number("threshold", Unit.NONE, HIDDEN, f -> f.rule().threshold());
    Column<Long> RUNS = TABLE.count("runs", ESSENTIAL, f -> f.rule().inside().runs());
    Column<Long> FAILED = TABLE.count("failed", ESSENTIAL, f -> f.rule().inside().failed());
    Column<Double> FAILURE_RATE =
        TABLE.fraction("failure_rate", DETAIL, f -> f.rule().inside().rate());
    Column<Long> OTHER_RUNS = TABLE.count("other_runs", USEFUL, f -> f.rule().outside().runs());
    Column<Long> OTHER_FAILED =
        TABLE.count("other_failed", USEFUL, f -> f.rule().outside().failed());
    Column<Double> OTHER_FAILURE_RATE =
        TABLE.fraction("other_failure_rate", DETAIL, f -> f.rule().outside().rate());
    Column<Double> SHARE = TABLE.fraction("share", USEFUL, f -> f.rule().share());
    Column<Double> P_ADJUSTED =
        TABLE.number("p_adjusted", Unit.PROBABILITY, DETAIL, TestedFailureRule::adjustedP);
    Column<Verdict> VERDICT = TABLE.add(Verdict.COLUMN, TestedFailureRule::verdict);
    Column<String> FAILED_RUNS =
        TABLE.text("all_failed_runs", DETAIL, TestedFailureRule::failedRuns);
  }
}
