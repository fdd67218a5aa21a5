package dev.tunelens.internal.estimate;

import dev.tunelens.internal.model.runs.Better;
import dev.tunelens.internal.model.runs.Configuration;
import dev.tunelens.internal.model.runs.LevelColumn;
import dev.tunelens.internal.stats.Descriptive;
import dev.tunelens.internal.stats.Interval;
import dev.tunelens.internal.stats.Noise;
import dev.tunelens.internal.stats.PValues;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * The choice among some candidates: the winner, those that noise cannot tell from it, and the one
 * to ship. A winner is also the luckiest of many, so each bound on its worse side holds for all at
 * once (Bonferroni).
 */
public final class Selection {
  private final Candidates candidates;
  private final Estimates estimates;
  private final Noise noise;
  private final Better better;
  private final List<Integer> ranked;
  private final double confidence;

  /** The winner, and those tied with it, best first. */
  private final Set<Integer> contenders = new LinkedHashSet<>();

  private final double centre;
  private final double squares;

  /**
   * An improvement, as a fraction of the reference.
   *
   * @param expected what is left of it without the winner's luck
   * @param interval none if noise is unknown
   * @param confounder what else may explain a gain beyond noise, as a clause; or empty
   */
  public record Gain(double value, double expected, Interval interval, String confounder) {
    public boolean isTested() {
      return !Double.isNaN(interval.low());
    }

    public boolean isShown() {
      return value != 0 && interval.excludesZero();
    }
  }

  /** Takes the eligible cells, best first. */
  Selection(Candidates candidates, List<Integer> ranked, double confidence) {
    this.candidates = candidates;
    this.estimates = candidates.estimates();
    this.noise = estimates.noise();
    this.better = estimates.metric().field().better();
    this.ranked = ranked;
    this.confidence = confidence;
    rivals().stream().filter(cell -> !differ(cell, winner())).forEach(contenders::add);
    double[] means =
        contenders.stream().mapToDouble(cell -> noise.scaled(estimates.mean(cell))).toArray();
    this.centre = Descriptive.mean(means);
    this.squares = Descriptive.squares(means);
  }

  /** The eligible cells, best first. */
  public List<Integer> ranked() {
    return ranked;
  }

  /** The first of those, which are as reliable as the winner. */
  public List<Integer> rivals() {
    Reliability reliability = candidates.reliability();
    return ranked.stream()
        .takeWhile(cell -> reliability.unreliable(cell) == reliability.unreliable(winner()))
        .toList();
  }

  /** {@link Candidates#NONE} if none is eligible. */
  public int winner() {
    return ranked.isEmpty() ? Candidates.NONE : ranked.get(0);
  }

  /** Whether noise cannot tell a cell from the winner, or the winner from another. */
  public boolean isTied(int cell) {
    return contenders.size() > 1 && contenders.contains(cell);
  }

  /**
   * Among those tied with the winner, the one with the fewest changes from the baseline. That is
   * the baseline itself, or else one that is shown to beat it.
   */
  public int shipped() {
    int baseline = candidates.baseline();
    if (baseline == Candidates.NONE) {
      return winner();
    }
    List<LevelColumn> varied = candidates.group().varied();
    Configuration from = candidates.configuration(baseline);
    boolean rival = rivals().contains(baseline);
    return contenders.stream()
        .filter(cell -> cell == baseline || !rival || differ(cell, baseline))
        .min(
            Comparator.comparingLong(
                cell ->
                    varied.stream()
                        .filter(p -> candidates.configuration(cell).code(p) != from.code(p))
                        .count()))
        .orElse(winner());
  }

  private boolean differ(int a, int b) {
    double gap = Math.abs(noise.scaled(estimates.mean(a)) - noise.scaled(estimates.mean(b)));
    return Descriptive.relativeRange(new double[] {estimates.mean(a), estimates.mean(b)})
            >= Noise.ROUNDING
        && !(gap <= critical(ranked.size() - 1) * Math.sqrt(estimates.varianceOfDifference(a, b)));
  }

  /** The t that holds for so many comparisons at once; NaN if noise is unknown. */
  private double critical(int comparisons) {
    return noise.known()
        ? PValues.criticalT(1 - (1 - confidence) / Math.max(1, comparisons), noise.df())
        : Double.NaN;
  }

  /**
   * A contender's estimate, moved toward theirs by the part of their spread that is noise. That
   * never improves it.
   */
  public double expected(int cell) {
    double mean = estimates.mean(cell);
    if (!noise.known() || !contenders.contains(cell) || !(squares > 0)) {
      return mean;
    }
    double luck = Math.min(1, (contenders.size() - 1) * estimates.variance(cell) / squares);
    double moved = noise.moved(mean, luck * (centre - noise.scaled(mean)));
    return Double.isFinite(moved) && better.merit(moved) < better.merit(mean) ? moved : mean;
  }

  /**
   * The interval of a cell's estimate. Only its own noise can make it win, so only that is widened.
   */
  public Interval interval(int cell) {
    if (!noise.known()) {
      return Interval.NONE;
    }
    double plain = estimates.margin(cell, confidence);
    double luck =
        (critical(contenders.contains(cell) ? contenders.size() : 1) - critical(1))
            * Math.sqrt(estimates.variance(cell));
    double mean = estimates.mean(cell);
    return candidates
        .range()
        .clip(
            Interval.between(
                better.merit(
                    Math.min(
                        better.merit(expected(cell)),
                        better.merit(noise.moved(mean, -better.merit(plain + luck))))),
                noise.moved(mean, better.merit(plain))),
            mean);
  }

  /** A cell's gain on another that was fixed beforehand, such as the baseline. */
  public Gain gain(int cell, int reference) {
    return gain(cell, reference, 1);
  }

  /** The same, where the reference is itself the best of so many. */
  public Gain gain(int cell, int reference, int bestOf) {
    double mean = estimates.mean(cell);
    double from = estimates.mean(reference);
    double error = Math.sqrt(estimates.varianceOfDifference(cell, reference));
    Interval interval =
        new Interval(
            improvement(
                noise.moved(mean, -better.merit(critical(ranked.size() - 1) * error)), from),
            improvement(noise.moved(mean, better.merit(critical(bestOf) * error)), from));
    return new Gain(
        improvement(mean, from),
        improvement(expected(cell), expected(reference)),
        interval,
        interval.excludesZero() ? candidates.confounder(cell, reference) : "");
  }

  /** The improvement of one value on another, as a fraction of the other. */
  public double improvement(double value, double reference) {
    double change = better.merit(value - reference) / Math.abs(reference);
    return value == reference || Math.abs(change) < Noise.ROUNDING ? 0 : change;
  }
}
