package dev.tunelens.internal.analyses.paper;

import static dev.tunelens.internal.findings.Column.Rank.DETAIL;
import static dev.tunelens.internal.findings.Column.Rank.ESSENTIAL;
import static dev.tunelens.internal.findings.Column.Rank.HIDDEN;
import static dev.tunelens.internal.findings.Column.Rank.KEY;
import static dev.tunelens.internal.findings.Column.Rank.USEFUL;

import dev.tunelens.internal.analyses.impact.ImpactClass;
import dev.tunelens.internal.analyses.impact.ImpactSpec.Impacts;
import dev.tunelens.internal.analyses.strategies.StrategiesSpec.ByLayer;
import dev.tunelens.internal.analyses.strategies.StrategiesSpec.Gains;
import dev.tunelens.internal.analyses.strategies.StrategiesSpec.JointGain;
import dev.tunelens.internal.analyses.summary.SummarySpec.Spread;
import dev.tunelens.internal.base.Labelled;
import dev.tunelens.internal.findings.AnalysisSpec;
import dev.tunelens.internal.findings.Column;
import dev.tunelens.internal.findings.Priority;
import dev.tunelens.internal.findings.TableSpec;
import dev.tunelens.internal.findings.TakeawayCode;
import dev.tunelens.internal.findings.Topic;
import dev.tunelens.internal.findings.Verdict;
import dev.tunelens.internal.model.Unit;

/** The tables and takeaways of {@code paper}. */
public interface PaperSpec {
  /** The impacts on quality that come with a change of test set. */
  TableSpec<?> CONFOUNDED_IMPACTS = Impacts.TABLE.copy("confounded");

  AnalysisSpec ANALYSIS =
      new AnalysisSpec(
          "paper",
          PaperCells.TABLE,
          ClaimTests.TABLE,
          BoxPlots.TABLE,
          Gains.TABLE,
          JointGain.TABLE,
          ByLayer.TABLE,
          CONFOUNDED_IMPACTS);

  TakeawayCode AGREEMENT = ANALYSIS.takeaway("agreement", Topic.PUBLISHED, Priority.MAIN);
  TakeawayCode NOISE = ANALYSIS.takeaway("noise", Topic.NOISE);
  TakeawayCode CONFOUNDED = ANALYSIS.takeaway("confounded", Topic.DOUBT);
  TakeawayCode MAIN_CLAIM = ANALYSIS.takeaway("claim", Topic.CLAIMS, Priority.MAIN);
  TakeawayCode CLAIM = ANALYSIS.takeaway("claim", Topic.CLAIMS);

  /** A cell of a heat map, as recomputed and as published. */
  interface PaperCells {
    TableSpec<HeatCell> TABLE = new TableSpec<>("paper");
    Column<PaperFigure> FIGURE = TABLE.text("figure", KEY, HeatCell::figure);
    Column<String> WORKLOAD = TABLE.text("workload", ESSENTIAL, HeatCell::workload);
    Column<String> PARAMETER = TABLE.text("parameter", ESSENTIAL, HeatCell::parameter);
    Column<Double> IMPACT = TABLE.fraction("impact", ESSENTIAL, HeatCell::impact);
    Column<ImpactClass> CLASS = TABLE.text("class", ESSENTIAL, HeatCell::impactClass);
    Column<ImpactClass> PUBLISHED = TABLE.text("published", ESSENTIAL, HeatCell::published);
    Column<Boolean> AGREES = TABLE.flag("agrees", ESSENTIAL, HeatCell::agrees);
    Column<Verdict> VERDICT = TABLE.add(Verdict.COLUMN, HeatCell::verdict);
    Column<CellBasis> BASIS = TABLE.text("basis", USEFUL, HeatCell::basis);
    Column<String> LIBRARY = TABLE.text("library", DETAIL, HeatCell::library);
    Column<String> DATASET = TABLE.text("dataset", HIDDEN, c -> c.context("dataset"));
    Column<String> METHOD = TABLE.text("method", HIDDEN, c -> c.context("method"));
    Column<String> BEST_LEVEL = TABLE.text("best_level", DETAIL, c -> c.tested(Impacts.BEST_LEVEL));
    Column<String> REASON = TABLE.text("reason", DETAIL, c -> c.tested(Impacts.REASON));
    Column<String> DIFFERENCE = TABLE.text("difference", USEFUL, HeatCell::difference);
  }

  /** A claim of the paper, and in how many cases it holds. */
  interface ClaimTests {
    TableSpec<JudgedClaim> TABLE = new TableSpec<>("claims");
    Column<String> SOURCE = TABLE.text("source", DETAIL, JudgedClaim::source);
    Column<String> CLAIM = TABLE.text("claim", KEY, JudgedClaim::claim);
    Column<Support> VERDICT = TABLE.text("verdict", ESSENTIAL, JudgedClaim::support);
    Column<Long> HOLDS = TABLE.count("holds", ESSENTIAL, JudgedClaim::holds);
    Column<Long> CASES = TABLE.count("cases", ESSENTIAL, JudgedClaim::cases);
    Column<String> EVIDENCE = TABLE.text("evidence", ESSENTIAL, JudgedClaim::evidence);
  }

  /** A box of Figures 1 to 5. */
  interface BoxPlots {
    TableSpec<Boxes.Box> TABLE = new TableSpec<>("boxes");
    Column<PaperFigure> FIGURE = TABLE.text("figure", KEY, Boxes.Box::figure);
    Column<String> PANEL = TABLE.text("panel", KEY, Boxes.Box::panel);
    Column<String> LIBRARY =
        TABLE.text("library", ESSENTIAL, b -> b.summary().context().get("library"));
    Column<String> CATEGORY = TABLE.text("category", ESSENTIAL, Boxes.Box::category);
    Column<Long> N = TABLE.count("n", ESSENTIAL, b -> b.summary().number(Spread.N));
    Column<Double> MIN = TABLE.measure("min", ESSENTIAL, b -> b.summary().number(Spread.MIN));
    Column<Double> P25 = TABLE.measure("p25", ESSENTIAL, b -> b.summary().number(Spread.P25));
    Column<Double> MEDIAN =
        TABLE.measure("median", ESSENTIAL, b -> b.summary().number(Spread.MEDIAN));
    Column<Double> P75 = TABLE.measure("p75", ESSENTIAL, b -> b.summary().number(Spread.P75));
    Column<Double> MAX = TABLE.measure("max", ESSENTIAL, b -> b.summary().number(Spread.MAX));
    Column<Unit> UNIT = TABLE.add(Column.UNIT, b -> b.summary().unit());
  }

  /** Where a cell's values come from. Times can be recovered from samples. */
  enum CellBasis implements Labelled {
    MEASURED,
    RECOVERED,
    ABSENT
  }

  /** How well the data support a claim. */
  enum Support implements Labelled {
    SUPPORTED,
    PARTLY_SUPPORTED,
    NOT_SUPPORTED,
    NOT_TESTABLE;

    @Override
    public String label() {
      return Labelled.super.label().replace('_', ' ');
    }
  }
}
