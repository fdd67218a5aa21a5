package dev.tunelens.internal.stats.optimizer;

import dev.tunelens.internal.base.Labelled;
import dev.tunelens.internal.stats.Interval;
import java.util.List;

/**
 * A point to try next.
 *
 * @param loss the median of the predicted loss; NaN while there are too few trials for a model
 * @param interval where one run's loss should lie
 * @param chance the probability that a run finishes and meets the constraints; NaN if nothing is
 *     known to stand in the way
 */
@SuppressWarnings("ArrayRecordComponent")
public record Proposal(
    double[] point,
    Purpose purpose,
    double loss,
    Interval interval,
    double chance,
    List<Forecast> further) {
  /** As {@code loss} and {@code interval}, for an objective after the first. */
  public record Forecast(double loss, Interval interval) {}

  /** Why a point is worth a run. */
  public enum Purpose implements Labelled {
    /** Little is known there. */
    EXPLORE,
    /** It is predicted to be among the best. */
    REFINE,
    /** It was tried, and noise leaves open whether it is the best. */
    REPEAT
  }
}
