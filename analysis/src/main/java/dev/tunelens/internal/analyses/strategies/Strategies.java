package dev.tunelens.internal.analyses.strategies;

import dev.tunelens.TraceException;
import dev.tunelens.internal.analyses.strategies.StrategiesSpec.Budgets;
import dev.tunelens.internal.analyses.strategies.StrategiesSpec.ByLayer;
import dev.tunelens.internal.analyses.strategies.StrategiesSpec.Gains;
import dev.tunelens.internal.analyses.strategies.StrategiesSpec.JointGain;
import dev.tunelens.internal.analyses.strategies.StrategiesSpec.Replayed;
import dev.tunelens.internal.analyses.strategies.StrategiesSpec.Tradeoffs;
import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.estimate.AnalysisInput;
import dev.tunelens.internal.estimate.BaselineSearch;
import dev.tunelens.internal.estimate.Candidates;
import dev.tunelens.internal.estimate.Goal;
import dev.tunelens.internal.findings.CitedTakeaway;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.FindingsBuilder;
import dev.tunelens.internal.findings.ResultTable;
import dev.tunelens.internal.findings.TableBuilder;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.Configuration;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.Group;
import dev.tunelens.internal.model.runs.LevelColumn;
import dev.tunelens.internal.model.runs.MetricColumn;
import dev.tunelens.internal.model.runs.NumberText;
import dev.tunelens.internal.model.runs.Role;
import dev.tunelens.internal.model.runs.Runs;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Compares ways of tuning in each group, on each metric. */
public final class Strategies {
  /** A report replays tuners on its first metric, if its grids have no more configurations. */
  private static final int MOST_REPORTED = 60;

  private final AnalysisInput input;
  private final FindingsBuilder builder;
  private final TableBuilder<StrategyResult> gains;
  private final TableBuilder<JointComparison> joint;
  private final TableBuilder<Budget> budget;
  private final TableBuilder<LayerImpact> layers;
  private final TableBuilder<Tradeoff> tradeoff;
  private final List<Replayable> grids = new ArrayList<>();

  /** A group's comparison on one metric, kept in case tuners are to be replayed on it. */
  private record Replayable(Group group, StrategyComparison comparison) {
    RecordedGrid grid() {
      return new RecordedGrid(comparison, group.varied());
    }

    boolean isUsable() {
      RecordedGrid grid = grid();
      return grid.isGrid() && grid.isScorable();
    }
  }

  private Strategies(AnalysisInput input, List<MetricColumn> metrics) {
    this.input = input;
    this.builder = new FindingsBuilder(input, metrics);
    this.gains = builder.table(Gains.TABLE);
    this.joint = builder.table(JointGain.TABLE);
    this.budget = builder.table(Budgets.TABLE);
    this.layers = builder.table(ByLayer.TABLE);
    this.tradeoff = builder.table(Tradeoffs.TABLE);
  }

  /** Analyses the named metrics, or the headline ones. The table {@code tuners} is left out. */
  public static Findings of(AnalysisInput input, List<String> names) {
    return of(input, names, strategies -> List.of());
  }

  /** With the table {@code tuners}, which takes seconds for each grid and metric. */
  public static Findings withTuners(AnalysisInput input, List<String> names) {
    return of(input, names, Strategies::everyGrid);
  }

  /** With the table {@code tuners} where that is quick. */
  public static Findings forReport(AnalysisInput input, List<String> names) {
    return of(input, names, Strategies::smallGrids);
  }

  private static Findings of(
      AnalysisInput input, List<String> names, Function<Strategies, List<Replayable>> chosen) {
    List<MetricColumn> metrics = input.directedMetrics(names);
    Strategies strategies = new Strategies(input, metrics);
    strategies.builder.accountFor(metrics);
    strategies.builder.groups().forEach(group -> strategies.compare(group, metrics));
    List<ResultTable> tables = new ArrayList<>();
    Stream.of(
            strategies.gains,
            strategies.joint,
            strategies.budget,
            strategies.layers,
            strategies.tradeoff)
        .map(TableBuilder::build)
        .forEach(tables::add);
    if (tables.get(0).size() == 0) {
      throw TraceException.input(
          "Strategies need a baseline that was run and measured, and other configurations beside it. Name the baseline with --baseline PARAMETER=VALUE, for as many parameters as it takes to single it out.");
    }
    List<Replayable> replayed = chosen.apply(strategies);
    if (!replayed.isEmpty()) {
      TableBuilder<TunerBudget> tuners = strategies.builder.table(Replayed.TABLE);
      for (Replayable one : replayed) {
        TunerCurves.of(one.grid(), input.seed(one.group), input.confidence())
            .forEach(point -> tuners.add(one.group.key(), point));
      }
      tables.add(tuners.build());
    }
    Findings bare = strategies.builder.findings(StrategiesSpec.ANALYSIS, tables, List.of());
    List<CitedTakeaway> takeaways =
        new ArrayList<>(new StrategyTakeaways(bare, metrics).takeaways());
    takeaways.addAll(UntestedStrategies.takeaways(bare));
    takeaways.addAll(TunerCurves.takeaways(bare));
    Findings findings = strategies.builder.findings(StrategiesSpec.ANALYSIS, tables, takeaways);
    return replayed.isEmpty() ? findings.offering(Replayed.TABLE) : findings;
  }

  private List<Replayable> everyGrid() {
    List<Replayable> usable = new ArrayList<>();
    String needs =
        "Tuners are replayed on a grid of 8 or more configurations, with a third or more of its combinations run, repeats of most, and a baseline that meets the constraints.";
    for (Replayable one : grids) {
      if (one.isUsable()) {
        usable.add(one);
      } else {
        note(one.group, NoteCode.TUNERS_NOT_REPLAYED.note(needs + " Other groups are left out."));
      }
    }
    if (usable.isEmpty()) {
      throw TraceException.input(needs + " These runs have none. Record one with collect.");
    }
    return usable;
  }

  private List<Replayable> smallGrids() {
    MetricColumn first = grids.get(0).comparison.means().metric();
    List<Replayable> crossed =
        grids.stream()
            .filter(
                one ->
                    one.comparison.means().metric().equals(first)
                        && one.comparison.space().isCrossed())
            .toList();
    return crossed.stream().mapToInt(one -> one.comparison.space().size()).sum() > MOST_REPORTED
        ? List.of()
        : crossed.stream().filter(Replayable::isUsable).toList();
  }

  private void compare(Group group, List<MetricColumn> metrics) {
    List<LevelColumn> varied = group.varied();
    List<Configuration> configurations = new ArrayList<>(group.finished());
    Optional<BaselineSearch.Baseline> found = BaselineSearch.ownOrBorrowed(input, group);
    if (varied.isEmpty() || found.isEmpty()) {
      note(
          group,
          NoteCode.BASELINE_MISSING.note(
              "A group has no baseline that was run, or nothing else, so its strategies are not compared. Name one with --baseline."));
      return;
    }
    Configuration baseline = found.get().configuration();
    if (!configurations.contains(baseline)) {
      configurations.add(baseline);
    }
    LayerSpace whole = new LayerSpace(configurations, configurations.indexOf(baseline), varied);
    if (!whole.isCrossed()) {
      note(
          group,
          NoteCode.NOT_LIKE_FOR_LIKE.note(
              "A sweep does not cross the two layers, so joint tuning cannot be judged there, and its gains are not like for like with another sweep's."));
    }
    for (Tradeoff point : Tradeoff.of(group, whole)) {
      tradeoff.add(group.key(), point, group.runs(), point.configuration().rows());
    }
    noteWastedTime(group);
    for (MetricColumn metric : metrics) {
      Candidates candidates = new Candidates(input, group, Goal.of(input, List.of(metric.name())));
      int size = candidates.estimates().size();
      if (candidates.baseline() != Candidates.NONE && size > 1) {
        record(group, new StrategyComparison(candidates));
      } else if (candidates.baseline() == Candidates.NONE && size > 0) {
        note(
            group,
            NoteCode.BASELINE_UNMEASURED
                .note(
                    "A baseline has no value of a metric, so strategies are not compared on it there.")
                .at(metric.name()));
      }
    }
  }

  private void note(Group group, NoteEntry note) {
    builder.note(group.own(note));
  }

  private void noteWastedTime(Group group) {
    Runs runs = input.runs();
    int[] unfinished = IntStream.of(group.rows()).filter(row -> !runs.isFinished(row)).toArray();
    double seconds =
        runs.time().stream()
            .flatMapToDouble(time -> IntStream.of(unfinished).mapToDouble(time::value))
            .filter(Double::isFinite)
            .sum();
    if (seconds > 0) {
      note(
          group,
          NoteCode.SEARCH_COST_PARTIAL
              .note("The cost of a search leaves out the time of runs that did not finish.")
              .at(NumberText.number(seconds, Unit.SECONDS)));
    }
  }

  private void record(Group group, StrategyComparison comparison) {
    Stream.concat(comparison.candidates().notes().stream(), comparison.notes().stream())
        .forEach(note -> note(group, note));
    HeldOut heldOut = new HeldOut(comparison);
    Map<Strategy, StrategyResult> results = new LinkedHashMap<>();
    for (Strategy strategy : comparison.space().strategies()) {
      results.put(strategy, StrategyResult.of(comparison, strategy, heldOut));
    }
    results.values().forEach(result -> gains.add(group.key(), result));
    JointComparison.of(results, heldOut).ifPresent(one -> joint.add(group.key(), one));
    Budget.of(comparison).forEach(one -> budget.add(group.key(), one));
    grids.add(new Replayable(group, comparison));
    if (comparison.space().isCrossed()) {
      LayerImpact.of(group, comparison, input.seed(group))
          .forEach(one -> layers.add(group.key(), one));
    }
  }

  /** With one layer and no baseline there are no ways of tuning to compare, and none to miss. */
  public static boolean applies(AnalysisInput input) {
    Runs runs = input.runs();
    return !input.options().baseline.isEmpty()
        || runs.findLevels(Field.BASELINE.name()).isPresent()
        || runs.levels(Role.PARAMETER).stream()
                .map(column -> column.field().layer())
                .distinct()
                .count()
            > 1;
  }
}
