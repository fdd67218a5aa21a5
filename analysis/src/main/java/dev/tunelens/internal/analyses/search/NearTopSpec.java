package dev.tunelens.internal.analyses.search;

import static dev.tunelens.internal.findings.Column.Rank.DETAIL;
import static dev.tunelens.internal.findings.Column.Rank.ESSENTIAL;
import static dev.tunelens.internal.findings.Column.Rank.USEFUL;

import dev.tunelens.internal.analyses.search.NearTop.TopShare;
import dev.tunelens.internal.findings.AnalysisSpec;
import dev.tunelens.internal.findings.Column;
import dev.tunelens.internal.findings.TableSpec;
import dev.tunelens.internal.findings.TakeawayCode;
import dev.tunelens.internal.findings.Topic;
import dev.tunelens.internal.findings.Verdict;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.Layer;

/** The table and takeaways of {@code impact --top}. */
public interface NearTopSpec {
  AnalysisSpec ANALYSIS = new AnalysisSpec("impact-top", TopShares.TABLE);

  TakeawayCode SEPARATES = ANALYSIS.takeaway("top-separates", Topic.MATTERS);
  TakeawayCode UNEXPLAINED = ANALYSIS.takeaway("top-unexplained", Topic.NOISE);
  TakeawayCode UNTESTED = ANALYSIS.takeaway("top-untested", Topic.UNKNOWN);

  /** How far a parameter tells the best configurations from the good ones. */
  interface TopShares {
    TableSpec<TopShare> TABLE = new TableSpec<>("impact");
    Column<String> METRIC = TABLE.add(Column.METRIC, s -> s.metric().name());
    Column<String> PARAMETER =
        TABLE.text("parameter", ESSENTIAL, s -> s.separation().parameter().name());
    Column<Layer> LAYER =
        TABLE.text("layer", DETAIL, s -> s.separation().parameter().field().layer());
    Column<Long> TOP = TABLE.count("top", USEFUL, s -> s.separation().top());
    Column<Long> GOOD = TABLE.count("good", USEFUL, s -> s.separation().good());
    Column<Double> SHARE = TABLE.fraction("share", ESSENTIAL, TopShare::share);
    Column<String> BEST_LEVEL = TABLE.text("best_level", ESSENTIAL, TopShare::bestLevel);
    Column<Double> P_ADJUSTED =
        TABLE.number("p_adjusted", Unit.PROBABILITY, DETAIL, TopShare::adjustedP);
    Column<Verdict> VERDICT = TABLE.add(Verdict.COLUMN, TopShare::verdict);
  }
}
