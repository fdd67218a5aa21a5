package dev.tunelens.internal.analyses.compare;

import dev.tunelens.internal.estimate.Covariates;
import dev.tunelens.internal.estimate.Draws;
import dev.tunelens.internal.estimate.Estimates;
import dev.tunelens.internal.model.runs.Configuration;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.Layer;
import dev.tunelens.internal.model.runs.LevelColumn;
import dev.tunelens.internal.model.runs.MetricColumn;
import dev.tunelens.internal.model.runs.Role;
import dev.tunelens.internal.model.runs.RunDetails;
import dev.tunelens.internal.model.runs.Runs;
import dev.tunelens.internal.model.runs.RunsBuilder;
import dev.tunelens.internal.model.runs.Status;
import dev.tunelens.internal.stats.Change;
import dev.tunelens.internal.stats.ModeratedVariance;
import dev.tunelens.internal.stats.Noise;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The model of one stratum, with the baseline as cell 0 and the candidate as cell 1. */
final class SideEstimates {
  private final Runs runs;
  private final List<Configuration> sides = new ArrayList<>();
  private final MetricColumn metric;
  private final Estimates estimates;
  final String name;

  /** Takes the labels that both sides have, and a stratum with values on each. */
  SideEstimates(GroupPair groups, MetricColumn before, MetricColumn after, GroupPair.Pair stratum) {
    Runs ours = groups.baseline().runs();
    Runs theirs = groups.candidate().runs();
    List<LevelColumn> labels =
        Stream.concat(Covariates.labels(ours).stream(), Draws.fixing(ours, before).stream())
            .distinct()
            .filter(
                label ->
                    !label.name().equals(before.name())
                        && theirs.findLevels(label.name()).isPresent())
            .toList();
    RunsBuilder both = new RunsBuilder();
    add(both, ours, before, before.field(), stratum.before(), labels);
    add(both, theirs, after, before.field(), stratum.after(), labels);
    this.name = stratum.name();
    this.runs = both.build();
    this.metric = runs.findMetric(before.name()).orElseThrow();
    this.estimates = Estimates.ofSides(runs, sides, metric, false);
  }

  private SideEstimates(SideEstimates from, Estimates estimates) {
    this.name = from.name;
    this.runs = from.runs;
    this.metric = from.metric;
    this.sides.addAll(from.sides);
    this.estimates = estimates;
  }

  private void add(
      RunsBuilder both,
      Runs from,
      MetricColumn values,
      Field field,
      int[] rows,
      List<LevelColumn> labels) {
    int first = both.size();
    for (int row : rows) {
      int at =
          both.add(
              Status.FINISHED,
              RunDetails.NONE.named(from.id(row)).startedAt(from.details(row).start()));
      both.set(at, field, values.value(row));
      both.set(at, Field.parameter("side of " + field.name(), Layer.HYPER), "" + sides.size());
      if (values.resolution(row) > 0) {
        both.setResolution(at, field, values.resolution(row));
      }
      labels.forEach(
          label ->
              both.set(
                  at,
                  Field.of(label.name(), Role.LABEL),
                  from.findLevels(label.name()).orElseThrow().text(row)));
    }
    sides.addAll(Configuration.of(IntStream.range(first, both.size()).toArray(), List.of()));
  }

  Estimates estimates() {
    return estimates;
  }

  /** The noise of one run, as a fraction of its value, so that strata can be held together. */
  ModeratedVariance noise() {
    Noise noise = estimates.noise();
    return noise.known()
        ? new ModeratedVariance(noise.variance() / (size() * size()), noise.df())
        : ModeratedVariance.UNKNOWN;
  }

  private double size() {
    return estimates.noise().logarithmic()
        ? 1
        : Math.max(
            Double.MIN_NORMAL, Math.max(Math.abs(estimates.mean(0)), Math.abs(estimates.mean(1))));
  }

  /** The change, under such a {@link #noise}. Repeats that agree exactly keep their own. */
  Change change(ModeratedVariance moderated) {
    ModeratedVariance run = estimates.noise().identical() ? noise() : moderated;
    return new Change(
        estimates.mean(0),
        estimates.mean(1),
        estimates.noise().logarithmic(),
        new ModeratedVariance(
            estimates.varianceOfDifference(0, 1, run.variance() * size() * size()), run.df()));
  }

  SideEstimates withOutliers() {
    return new SideEstimates(this, estimates.withOutliers());
  }

  /** What a trend within the sides, carried across them, adds to the candidate's estimate. */
  double drift() {
    Estimates timed = Estimates.ofSides(runs, sides, metric, true);
    return estimates.mean(1)
        - estimates
            .noise()
            .moved(
                estimates.mean(0),
                estimates.noise().scaled(timed.mean(1)) - estimates.noise().scaled(timed.mean(0)));
  }
}
