package dev.tunelens.internal.analyses.suggest;

import static dev.tunelens.internal.findings.Column.Rank.DETAIL;
import static dev.tunelens.internal.findings.Column.Rank.ESSENTIAL;
import static dev.tunelens.internal.findings.Column.Rank.HIDDEN;
import static dev.tunelens.internal.findings.Column.Rank.USEFUL;

import dev.tunelens.internal.findings.AnalysisSpec;
import dev.tunelens.internal.findings.Column;
import dev.tunelens.internal.findings.Priority;
import dev.tunelens.internal.findings.TableSpec;
import dev.tunelens.internal.findings.TakeawayCode;
import dev.tunelens.internal.findings.Topic;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.Layer;
import dev.tunelens.internal.stats.optimizer.Proposal.Purpose;

/** The tables and takeaways of {@code suggest}. */
public interface SuggestSpec {
  AnalysisSpec ANALYSIS =
      new AnalysisSpec("suggest", Next.TABLE, NextSettings.TABLE, Searched.TABLE, Forecasts.TABLE);

  TakeawayCode TRY_NEXT = ANALYSIS.takeaway("try-next", Topic.NEXT, Priority.DETAIL);
  TakeawayCode NEXT_UNPREDICTED = ANALYSIS.takeaway("next-unpredicted", Topic.NEXT);
  TakeawayCode NEXT_REPEATS = ANALYSIS.takeaway("next-repeats", Topic.NEXT, Priority.DETAIL);
  TakeawayCode NEXT_UNLIKELY = ANALYSIS.takeaway("next-unlikely", Topic.NEXT);

  /** A run to make. Its parameters follow {@link #REASON}. */
  interface Next {
    TableSpec<?> TABLE = new TableSpec<>("suggest");
    Column<Long> RANK = TABLE.count("rank", ESSENTIAL);
    Column<Purpose> REASON = TABLE.text("reason", ESSENTIAL);
    Column<Double> PREDICTED = TABLE.measure("predicted", ESSENTIAL);
    Column<Double> LOW = TABLE.measure("predicted_low", USEFUL);
    Column<Double> HIGH = TABLE.measure("predicted_high", USEFUL);
    Column<Double> CHANCE = TABLE.fraction("chance", USEFUL);
    Column<Double> BEST = TABLE.measure("best_so_far", HIDDEN);
    Column<String> CONFIGURATION = TABLE.text("configuration", ESSENTIAL);
    Column<String> METRIC = TABLE.add(Column.METRIC);
    Column<Unit> UNIT = TABLE.add(Column.UNIT);
  }

  /** What to expect of a run to make in each of several objectives. */
  interface Forecasts {
    TableSpec<?> TABLE = new TableSpec<>("predictions");
    Column<Long> RANK = TABLE.count("rank", ESSENTIAL);
    Column<String> METRIC = TABLE.text("metric", ESSENTIAL);
    Column<Double> PREDICTED = TABLE.add(Next.PREDICTED);
    Column<Double> LOW = TABLE.add(Next.LOW);
    Column<Double> HIGH = TABLE.add(Next.HIGH);
    Column<Unit> UNIT = TABLE.add(Column.UNIT);
  }

  /** Every setting of each run to make, under the name that the input has for it. */
  interface NextSettings {
    TableSpec<?> TABLE = new TableSpec<>("settings");
    Column<Long> RANK = TABLE.count("rank", ESSENTIAL);
    Column<String> PARAMETER = TABLE.text("parameter", ESSENTIAL);
    Column<String> VALUE = TABLE.text("value", ESSENTIAL);
  }

  /** The values that a parameter was allowed. */
  interface Searched {
    TableSpec<?> TABLE = new TableSpec<>("ranges");
    Column<String> PARAMETER = TABLE.text("parameter", ESSENTIAL);
    Column<Layer> LAYER = TABLE.text("layer", DETAIL);
    Column<String> VALUES = TABLE.text("values", ESSENTIAL);
    Column<Boolean> DECLARED = TABLE.flag("declared", ESSENTIAL);
    Column<String> CONDITION = TABLE.text("condition", USEFUL);
    Column<String> BASELINE = TABLE.text("baseline", DETAIL);
  }
}
