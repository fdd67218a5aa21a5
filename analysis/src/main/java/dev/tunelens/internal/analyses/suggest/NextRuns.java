package dev.tunelens.internal.analyses.suggest;

import dev.tunelens.internal.estimate.AnalysisInput;
import dev.tunelens.internal.estimate.BaselineSearch;
import dev.tunelens.internal.estimate.Constraints;
import dev.tunelens.internal.estimate.Goal;
import dev.tunelens.internal.model.runs.Configuration;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.Group;
import dev.tunelens.internal.model.runs.LevelColumn;
import dev.tunelens.internal.model.runs.MetricColumn;
import dev.tunelens.internal.model.runs.Runs;
import dev.tunelens.internal.stats.Descriptive;
import dev.tunelens.internal.stats.optimizer.Observation;
import dev.tunelens.internal.stats.optimizer.Optimizer;
import dev.tunelens.internal.stats.optimizer.PromisingRegion;
import dev.tunelens.internal.stats.optimizer.Proposal;
import dev.tunelens.internal.stats.optimizer.Proposal.Purpose;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Chooses the next runs of one group, towards what {@code recommend} would pick. */
public final class NextRuns {
  /** Fewer measured configurations are no ground for giving up any part of a space. */
  private static final int FEWEST_FOR_SPACE = 15;

  private final AnalysisInput input;
  private final Group group;
  private final Goal goal;
  private final MetricColumn metric;
  private final Optional<Configuration> baseline;
  private final Constraints constraints;
  private final List<Configuration> measured;
  private final RunSpace space;
  private final LossScale scale;
  private final List<LossScale> further;

  /** Runs to make, and whether the trials show any pattern to choose them by. */
  public record Batch(List<Suggestion> suggestions, boolean informed) {
    boolean hasUntried() {
      return suggestions.stream().anyMatch(one -> one.reason() != Purpose.REPEAT);
    }
  }

  /**
   * Takes the metrics that the user named, or none for the study's own objectives.
   *
   * @param between whether to go between numbers that were only tried from a list
   */
  public NextRuns(AnalysisInput asked, Group group, List<String> names, boolean between) {
    this.input = asked.about(group);
    this.group = group;
    this.goal = Goal.of(input, names);
    // A tuner numbers its trials, and its objectives are the headline metrics.
    boolean tuned = input.runs().details(group.rows()[0]).number() >= 0;
    List<MetricColumn> declared =
        goal.objectives().stream()
            .filter(
                one ->
                    names.size() > 1
                        || (names.isEmpty()
                            && tuned
                            && one.field().headline()
                            && !one.field().guessed()))
            .toList();
    // An objective that never moves trades nothing.
    List<MetricColumn> moving =
        declared.contains(goal.first())
            ? declared.stream()
                .filter(
                    one -> DoubleStream.of(one.values(group.measured(one))).distinct().count() > 1)
                .toList()
            : List.of();
    this.metric = moving.isEmpty() ? goal.first() : moving.get(0);
    this.space = new RunSpace(input, group, between);
    List<Configuration> finished =
        Configuration.of(
            IntStream.of(group.rows()).filter(input.runs()::isFinished).toArray(), group.varied());
    this.measured = finished.stream().filter(c -> c.values(metric).length > 0).toList();
    this.baseline = BaselineSearch.find(input, group, finished);
    this.constraints = new Constraints(input, goal, group, baseline, measured);
    this.scale = LossScale.of(metric, group);
    this.further = moving.stream().skip(1).map(one -> LossScale.of(one, group)).toList();
  }

  Group group() {
    return group;
  }

  /** The metrics to improve. */
  public Goal goal() {
    return goal;
  }

  RunSpace space() {
    return space;
  }

  Optional<Configuration> baseline() {
    return baseline;
  }

  /** The constraints in force. */
  public Constraints constraints() {
    return constraints;
  }

  /** The number of configurations that have a value of the metric. */
  int measured() {
    return measured.size();
  }

  /** The best mean among the configurations that meet the constraints; NaN if none does. */
  double best() {
    return Goal.best(
        metric,
        measured.stream()
            .filter(
                c ->
                    constraints.admit(c)
                        && IntStream.of(c.rows()).allMatch(input.runs()::isFeasible))
            .toList());
  }

  /** At most so many runs. There are fewer if every configuration has been tried. */
  public Batch batch(int count) {
    List<Configuration> tried = tried();
    List<Observation> observations = tried.stream().map(this::observation).toList();
    // Each further batch draws afresh.
    Optimizer optimizer =
        new Optimizer(space.space(), observations, input.seed(group) * 31 + group.rows().length);
    double plausible =
        scale.loss(
            scale
                .range()
                .plausibleBest(metric.values(group.measured(metric)), metric.field().better()));
    List<Suggestion> suggestions = new ArrayList<>();
    for (Proposal proposal : optimizer.batch(count, input.confidence())) {
      Map<LevelColumn, String> settings = space.decode(proposal.point());
      // A repeat has every digit of the run that it repeats.
      for (int i = 0; proposal.purpose() == Purpose.REPEAT && i < tried.size(); i++) {
        int row = tried.get(i).rows()[0];
        if (Arrays.equals(space.encode(row), proposal.point())) {
          settings.replaceAll((parameter, rounded) -> parameter.text(row));
        }
      }
      // A smooth model carries a slope on past the runs, even to a loss below 0. Where it goes too
      // far, the interval's worse end is as much too good.
      double overshoot = plausible > proposal.loss() ? plausible - proposal.loss() : 0;
      if (suggestions.stream().noneMatch(earlier -> earlier.settings().equals(settings))) {
        suggestions.add(
            new Suggestion(
                settings,
                proposal.purpose(),
                scale.value(proposal.loss() + overshoot),
                scale.values(proposal.interval().low(), proposal.interval().high() + overshoot),
                proposal.chance(),
                IntStream.range(0, proposal.further().size())
                    .mapToObj(d -> forecast(further.get(d), proposal.further().get(d)))
                    .toList()));
      }
    }
    return new Batch(suggestions, optimizer.informed());
  }

  /** The space to search next; empty if the trials give no ground for changing it. */
  public Optional<List<NextRange>> nextSpace() {
    if (!space.hasChoice() || measured.size() < FEWEST_FOR_SPACE || !further.isEmpty()) {
      return Optional.empty();
    }
    List<Observation> observations = tried().stream().map(this::observation).toList();
    return PromisingRegion.of(space.space(), observations, input.seed(group))
        .map(region -> space.ranges(Optional.of(region)));
  }

  /** The space that was searched. */
  public List<NextRange> sameSpace() {
    return space.ranges(Optional.empty());
  }

  private List<Configuration> tried() {
    return Configuration.of(group.rows(), space.parameters()).stream()
        .filter(
            c ->
                IntStream.of(c.rows()).anyMatch(input.runs()::isFinished)
                    || !space.parameters().stream().allMatch(p -> p.isMissing(c.rows()[0])))
        .toList();
  }

  private Observation observation(Configuration all) {
    Runs runs = input.runs();
    Configuration finished = all.repeats(i -> runs.isFinished(all.rows()[i]));
    double[] losses = scale.losses(finished);
    long ended = IntStream.of(all.rows()).filter(row -> !runs.isRunning(row)).count();
    int lost = (int) ended - losses.length;
    if (losses.length > 0 && runs.findLevels(Field.FOLD.name()).isPresent()) {
      // Folds are parts of one trial: they differ by their data, and another trial has the same.
      losses = new double[] {Descriptive.mean(losses)};
      lost = 0;
    }
    DoubleStream required =
        constraints.bounds().stream()
            .mapToDouble(b -> b.requirement().excess(finished.mean(b.metric()), b.atBaseline()));
    // The tool's own constraints are known only as met or not.
    double own =
        IntStream.of(finished.rows())
            .mapToDouble(row -> runs.isFeasible(row) ? -1 : 1)
            .max()
            .orElse(Double.NaN);
    return new Observation(
        space.encode(all.rows()[0]),
        losses,
        DoubleStream.concat(required, DoubleStream.of(own)).toArray(),
        lost,
        further.stream().map(other -> other.losses(finished)).toList());
  }

  private static Suggestion.Forecast forecast(LossScale scale, Proposal.Forecast loss) {
    return new Suggestion.Forecast(
        scale.metric().field(),
        scale.value(loss.loss()),
        scale.values(loss.interval().low(), loss.interval().high()));
  }

  /** The metrics whose front is sought, or the one that is improved. */
  public List<MetricColumn> objectives() {
    return Stream.concat(Stream.of(metric), further.stream().map(LossScale::metric)).toList();
  }

  /**
   * Simulated best values of the first metric among so many more trials; none if there is no model.
   */
  public double[] reachable(int trials, boolean adaptive) {
    return !space.hasChoice()
        ? new double[0]
        : DoubleStream.of(
                new Optimizer(
                        space.space(),
                        tried().stream().map(this::observation).toList(),
                        input.seed(group))
                    .reachable(trials, adaptive))
            .map(scale::value)
            .toArray();
  }

  /** The first of the {@link #objectives}. */
  public MetricColumn metric() {
    return metric;
  }
}
