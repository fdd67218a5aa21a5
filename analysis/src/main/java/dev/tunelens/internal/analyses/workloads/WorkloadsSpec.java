package dev.tunelens.internal.analyses.workloads;

import static dev.tunelens.internal.findings.Column.Rank.DETAIL;
import static dev.tunelens.internal.findings.Column.Rank.ESSENTIAL;
import static dev.tunelens.internal.findings.Column.Rank.HIDDEN;
import static dev.tunelens.internal.findings.Column.Rank.USEFUL;

import dev.tunelens.internal.analyses.impact.ImpactSpec.Impacts;
import dev.tunelens.internal.analyses.suggest.SuggestSpec.NextSettings;
import dev.tunelens.internal.analyses.suggest.SuggestSpec.Searched;
import dev.tunelens.internal.analyses.workloads.Likeness.ContextLikeness;
import dev.tunelens.internal.analyses.workloads.Likeness.NearestWorkload;
import dev.tunelens.internal.base.Labelled;
import dev.tunelens.internal.findings.AnalysisSpec;
import dev.tunelens.internal.findings.Column;
import dev.tunelens.internal.findings.Priority;
import dev.tunelens.internal.findings.TableSpec;
import dev.tunelens.internal.findings.TakeawayCode;
import dev.tunelens.internal.findings.Topic;
import dev.tunelens.internal.findings.Verdict;
import dev.tunelens.internal.model.Unit;

/** The tables and takeaways of {@code workloads}. */
public interface WorkloadsSpec {
  AnalysisSpec ANALYSIS =
      new AnalysisSpec(
          "workloads",
          Reach.TABLE,
          Tried.TABLE,
          Transfer.TABLE,
          Alike.TABLE,
          Kinship.TABLE,
          Impacts.TABLE,
          NextSettings.TABLE,
          Searched.TABLE);

  TakeawayCode EVERYWHERE = ANALYSIS.takeaway("matters-across", Topic.CARRIES, Priority.DETAIL);
  TakeawayCode NOWHERE = ANALYSIS.takeaway("matters-nowhere", Topic.CARRIES, Priority.DETAIL);
  TakeawayCode PORTFOLIO = ANALYSIS.takeaway("portfolio", Topic.CARRIES);
  TakeawayCode TRANSFER = ANALYSIS.takeaway("transfer", Topic.CARRIES, Priority.DETAIL);
  TakeawayCode CLUSTERS = ANALYSIS.takeaway("transfer-clusters", Topic.CARRIES, Priority.DETAIL);
  TakeawayCode ALIKE = ANALYSIS.takeaway("alike", Topic.CARRIES, Priority.DETAIL);
  TakeawayCode UNTOLD = ANALYSIS.takeaway("nothing-shared", Topic.CARRIES, Priority.DETAIL);

  /** In how many of the workloads that vary a parameter its effect is medium or high. */
  enum Extent implements Labelled {
    EVERYWHERE,
    SOME,
    NOWHERE,
    UNTESTED
  }

  /** A parameter, over the workloads that vary it. */
  interface Reach {
    TableSpec<ParameterReach> TABLE = new TableSpec<>("workloads");
    Column<String> METRIC = TABLE.add(Column.METRIC, r -> r.text(Impacts.METRIC));
    Column<String> PARAMETER = TABLE.text("parameter", ESSENTIAL, r -> r.text(Impacts.PARAMETER));
    Column<String> LAYER = TABLE.text("layer", DETAIL, r -> r.text(Impacts.LAYER));
    Column<Long> WORKLOADS = TABLE.count("workloads", ESSENTIAL, r -> r.impacts().size());
    Column<Long> EFFECTS = TABLE.count("effects", ESSENTIAL, ParameterReach::effects);
    Column<Long> LEADS = TABLE.count("leads", ESSENTIAL, ParameterReach::leads);
    Column<Double> MEDIAN_IMPACT =
        TABLE.fraction("median_impact", ESSENTIAL, ParameterReach::medianImpact);
    Column<Long> LARGE = TABLE.count("large_effects", USEFUL, ParameterReach::large);
    Column<Extent> MATTERS = TABLE.text("matters", ESSENTIAL, ParameterReach::extent);
  }

  /**
   * A configuration to try, with the loss of the best of those so far. Its parameters follow its
   * rank.
   */
  interface Tried {
    TableSpec<PortfolioEntry> TABLE =
        new TableSpec<PortfolioEntry>("portfolio").needing(SharedGrid.NEEDS);
    Column<String> METRIC = TABLE.add(Column.METRIC, PortfolioEntry::metric);
    Column<Long> RANK = TABLE.count("rank", ESSENTIAL, PortfolioEntry::rank);
    Column<Double> LOSS = TABLE.measure("loss", ESSENTIAL, PortfolioEntry::loss);
    Column<Double> LOW = TABLE.measure("loss_low", USEFUL, PortfolioEntry::low);
    Column<Double> HIGH = TABLE.measure("loss_high", USEFUL, PortfolioEntry::high);
    Column<Double> BASELINE =
        TABLE.measure("baseline_loss", ESSENTIAL, PortfolioEntry::baselineLoss);
    Column<Long> WORKLOADS = TABLE.count("workloads", DETAIL, e -> e.heldOut().length);
    Column<String> CONFIGURATION =
        TABLE.text("configuration", ESSENTIAL, PortfolioEntry::configuration);
    Column<Unit> UNIT = TABLE.add(Column.UNIT, PortfolioEntry::unit);
  }

  /** What a workload loses with another's winner. */
  interface Transfer {
    TableSpec<TransferLoss> TABLE =
        new TableSpec<TransferLoss>("transfer").needing(SharedGrid.NEEDS);
    Column<String> METRIC = TABLE.add(Column.METRIC, t -> t.metric().name());
    Column<String> FROM = TABLE.text("from", ESSENTIAL, t -> Workloads.name(t.from()));
    Column<String> TO = TABLE.text("to", ESSENTIAL, t -> Workloads.name(t.to()));
    Column<Double> LOSS = TABLE.measure("loss", ESSENTIAL, TransferLoss::loss);
    Column<Boolean> CLUSTERS = TABLE.flag("other_cluster", HIDDEN, TransferLoss::otherCluster);
    Column<Unit> UNIT = TABLE.add(Column.UNIT, TransferLoss::unit);
    Column<Boolean> FAILED = TABLE.flag("failed", DETAIL, TransferLoss::failed);
  }

  /** A workload, and the one that the same settings help most alike. */
  interface Alike {
    TableSpec<NearestWorkload> TABLE =
        new TableSpec<NearestWorkload>("similar").needing(SharedGrid.NEEDS);
    Column<String> METRIC = TABLE.text("metric", DETAIL, NearestWorkload::metric);
    Column<Long> FAMILY = TABLE.integer("family", Unit.NONE, ESSENTIAL, NearestWorkload::family);
    Column<String> NEAREST = TABLE.text("nearest", ESSENTIAL, NearestWorkload::name);
    Column<Double> SIMILARITY =
        TABLE.number("similarity", Unit.NONE, ESSENTIAL, NearestWorkload::similarity);
  }

  /** Whether workloads that share a value of a context column are more alike than others. */
  interface Kinship {
    TableSpec<ContextLikeness> TABLE = new TableSpec<>("kinship");
    Column<String> METRIC = TABLE.add(Column.METRIC, ContextLikeness::metric);
    Column<String> COLUMN = TABLE.text("column", ESSENTIAL, ContextLikeness::column);
    Column<Double> WITHIN = TABLE.number("within", Unit.NONE, ESSENTIAL, ContextLikeness::within);
    Column<Double> BETWEEN =
        TABLE.number("between", Unit.NONE, ESSENTIAL, ContextLikeness::between);
    Column<Double> P_ADJUSTED =
        TABLE.number("p_adjusted", Unit.PROBABILITY, USEFUL, ContextLikeness::adjustedP);
    Column<Verdict> VERDICT = TABLE.add(Verdict.COLUMN, ContextLikeness::verdict);
  }
}
