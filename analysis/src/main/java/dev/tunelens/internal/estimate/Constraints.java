package dev.tunelens.internal.estimate;

import dev.tunelens.TraceException;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.model.runs.Configuration;
import dev.tunelens.internal.model.runs.Group;
import dev.tunelens.internal.model.runs.MetricColumn;
import dev.tunelens.internal.model.runs.Runs;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The constraints in force in one group, with relative ones resolved against its baseline. */
public final class Constraints {
  private final List<Bound> bounds = new ArrayList<>();
  private final Runs runs;
  private @Nullable QualityFloor floor;
  private final Optional<Configuration> baseline;

  /** Whether the tuner's own constraints rule out any configuration. */
  private final boolean tunersOwn;

  /** One constraint, and the baseline's mean of its metric; NaN without a baseline. */
  public record Bound(Requirement requirement, MetricColumn metric, double atBaseline) {
    public boolean holds(double mean) {
      return requirement.holds(mean, atBaseline);
    }

    double limit() {
      return requirement.limit(atBaseline);
    }

    /** How far a mean falls short, relative to the limit; infinite for a missing one. */
    double shortfall(double mean) {
      double gap = Math.abs(mean - limit()) / (limit() == 0 ? 1 : Math.abs(limit()));
      return holds(mean) ? 0 : Double.isNaN(gap) ? Double.POSITIVE_INFINITY : gap;
    }
  }

  public Constraints(
      AnalysisInput input,
      Goal goal,
      Group group,
      Optional<Configuration> baseline,
      List<Configuration> all) {
    this.runs = input.runs();
    this.baseline = baseline;
    List<Configuration> feasible = all.stream().filter(this::feasible).toList();
    this.tunersOwn = feasible.size() < all.size();
    for (Requirement requirement : input.options().requirements) {
      MetricColumn metric = input.runs().metric(requirement.metric());
      double atBaseline = baseline.map(c -> c.mean(metric)).orElse(Double.NaN);
      if (requirement.relative() && baseline.isEmpty() && input.grouping().isEmpty()) {
        throw TraceException.usage(
            "The constraint %s needs a baseline that finished, and %s have none. Name it with --baseline PARAMETER=VALUE."
                .formatted(requirement.text(), group.label()));
      }
      bounds.add(new Bound(requirement, metric, atBaseline));
    }
    if (goal.guarded()) {
      // With nothing to guard quality, the fastest run is the one that learned least.
      floor =
          QualityFloor.of(
                  input,
                  group,
                  baseline.isPresent() || !goal.named() || !input.options().baseline.isEmpty())
              .orElse(null);
    }
    if (floor != null) {
      bounds.add(floor.bound());
    }
  }

  /** The floor that stands in for constraints where the user gave none. */
  public Optional<QualityFloor> floor() {
    return Optional.ofNullable(floor);
  }

  public boolean hasTunersOwn() {
    return tunersOwn;
  }

  public List<Bound> bounds() {
    return bounds;
  }

  /** Whether a relative constraint has no baseline value to go by. */
  public boolean undefined() {
    return bounds.stream().anyMatch(bound -> Double.isNaN(bound.limit()));
  }

  /** Whether every run met the constraints that its tuner was given. */
  boolean feasible(Configuration configuration) {
    return IntStream.of(configuration.rows()).allMatch(runs::isFeasible);
  }

  public boolean admit(Configuration configuration) {
    return feasible(configuration)
        && (bounds.stream().allMatch(bound -> bound.holds(configuration.mean(bound.metric())))
            || isUnscoredBaseline(configuration));
  }

  /** Keeping the baseline gives up no quality, even where its score went unrecorded. */
  private boolean isUnscoredBaseline(Configuration configuration) {
    return floor != null
        && baseline.equals(Optional.of(configuration))
        && Double.isNaN(configuration.mean(floor.bound().metric()));
  }

  public double shortfall(Configuration configuration) {
    return (feasible(configuration) ? 0 : 1)
        + bounds.stream().mapToDouble(b -> b.shortfall(configuration.mean(b.metric()))).sum();
  }

  /** "f1>=0.9 and train_time<=60"; empty for none. */
  public String text() {
    Stream<String> ours = bounds.stream().map(bound -> bound.requirement().text());
    Stream<String> theirs = tunersOwn ? Stream.of("the study's own constraints") : Stream.empty();
    return Words.list(Stream.concat(ours, theirs).toList(), 6);
  }
}
