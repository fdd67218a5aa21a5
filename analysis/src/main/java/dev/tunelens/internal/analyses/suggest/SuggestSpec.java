package dev.tunelens.internal.analyses.suggest;

import static dev.tunelens.internal.findings.Column.Rank.DETAIL;
import static dev.tunelens.internal.findings.Column.Rank.ESSENTIAL;
import static dev.tunelens.internal.findings.Column.Rank.HIDDEN;
import static dev.tunelens.internal.findings.Column.Rank.USEFUL;

import dev.tunelens.internal.analyses.suggest.RankedSuggestion.RankedForecast;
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
    TableSpec<RankedSuggestion> TABLE = new TableSpec<>("suggest");
    Column<Long> RANK = TABLE.count("rank", ESSENTIAL, RankedSuggestion::rank);
    Column<Purpose> REASON = TABLE.text("reason", ESSENTIAL, r -> r.suggestion().reason());
    Column<Double> PREDICTED =
        TABLE.measure("predicted", ESSENTIAL, r -> r.suggestion().predicted());
    Column<Double> LOW =
        TABLE.measure("predicted_low", USEFUL, r -> r.suggestion().interval().low());
    Column<Double> HIGH =
        TABLE.measure("predicted_high", USEFUL, r -> r.suggestion().interval().high());
    Column<Double> CHANCE = TABLE.fraction("chance", USEFUL, r -> r.suggestion().chance());
    Column<Double> BEST = TABLE.measure("best_so_far", HIDDEN, RankedSuggestion::best);
    Column<String> CONFIGURATION =
        TABLE.text("configuration", ESSENTIAL, RankedSuggestion::configuration);
    Column<String> METRIC = TABLE.add(Column.METRIC, r -> r.metric().name());
    Column<Unit> UNIT = TABLE.add(Column.UNIT, r -> r.metric().unit());
  }

  /** What to expect of a run to make in each of several objectives. */
  interface Forecasts {
    TableSpec<RankedForecast> TABLE = new TableSpec<>("predictions");
    Column<Long> RANK = TABLE.count("rank", ESSENTIAL, RankedForecast::rank);
    Column<String> METRIC = TABLE.text("metric", ESSENTIAL, r -> r.forecast().metric().name());
    Column<Double> PREDICTED = TABLE.add(Next.PREDICTED, r -> r.forecast().predicted());
    Column<Double> LOW = TABLE.add(Next.LOW, r -> r.forecast().interval().low());
    Column<Double> HIGH = TABLE.add(Next.HIGH, r -> r.forecast().interval().high());
    Column<Unit> UNIT = TABLE.add(Column.UNIT, r -> r.forecast().metric().unit());
  }

  /** Every setting of each run to make, under the name that the input has for it. */
  interface NextSettings {
    TableSpec<RankedSetting> TABLE = new TableSpec<>("settings");
    Column<Long> RANK = TABLE.count("rank", ESSENTIAL, RankedSetting::rank);
    Column<String> PARAMETER = TABLE.text("parameter", ESSENTIAL, RankedSetting::parameter);
    Column<String> VALUE = TABLE.text("value", ESSENTIAL, RankedSetting::value);
  }

  /** The values that a parameter was allowed. */
  interface Searched {
    TableSpec<AllowedRange> TABLE = new TableSpec<>("ranges");
    Column<String> PARAMETER = TABLE.text("parameter", ESSENTIAL, AllowedRange::name);
    Column<Layer> LAYER = TABLE.text("layer", DETAIL, r -> r.parameter().field().layer());
    Column<String> VALUES = TABLE.text("values", ESSENTIAL, AllowedRange::values);
    Column<Boolean> DECLARED = TABLE.flag("declared", ESSENTIAL, AllowedRange::declared);
    Column<String> CONDITION = TABLE.text("condition", USEFUL, AllowedRange::condition);
    Column<String> BASELINE = TABLE.text("baseline", DETAIL, AllowedRange::baselineValue);
  }
}
