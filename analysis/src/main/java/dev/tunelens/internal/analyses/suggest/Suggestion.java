package dev.tunelens.internal.analyses.suggest;

import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.LevelColumn;
import dev.tunelens.internal.stats.Interval;
import dev.tunelens.internal.stats.optimizer.Proposal.Purpose;
import java.util.List;
import java.util.Map;

/**
 * A run to make.
 *
 * @param settings of every parameter of its group; empty text for unset
 * @param predicted the median of the metric in one run; NaN if nothing can be predicted
 * @param chance that the run finishes and meets the constraints; NaN if nothing stands in the way
 */
public record Suggestion(
    Map<LevelColumn, String> settings,
    Purpose reason,
    double predicted,
    Interval interval,
    double chance,
    List<Forecast> further) {
  /** As {@code predicted} and {@code interval}, for an objective after the first. */
  public record Forecast(Field metric, double predicted, Interval interval) {}
}
