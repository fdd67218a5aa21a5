package dev.tunelens.internal.estimate;

import dev.tunelens.TraceException;
import dev.tunelens.internal.base.Memo;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.model.runs.Better;
import dev.tunelens.internal.model.runs.ColumnName;
import dev.tunelens.internal.model.runs.Configuration;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.Group;
import dev.tunelens.internal.model.runs.LevelColumn;
import dev.tunelens.internal.model.runs.MetricColumn;
import dev.tunelens.internal.model.runs.MetricNames;
import dev.tunelens.internal.model.runs.Role;
import dev.tunelens.internal.model.runs.Runs;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Runs, and the choices under which to analyse them. */
public final class AnalysisInput {
  private static final int NAMED = 5;

  private final Runs runs;
  private final AnalysisOptions options;
  private final Memo<Measured, Estimates> means;

  private final Supplier<List<Group>> groups =
      Memo.once(() -> List.copyOf(Group.by(runs(), grouping())));
  private final Memo<Group, Optional<Configuration>> baselines =
      new Memo<>(group -> BaselineSearch.find(this, group, group.finished()));
  private final Supplier<Map<Map<String, String>, List<Group>>> workloads =
      Memo.once(
          () ->
              groups().stream()
                  .collect(Collectors.groupingBy(group -> Group.workload(group.key()))));

  private record Measured(List<Configuration> configurations, MetricColumn metric) {}

  public AnalysisInput(Runs runs, AnalysisOptions options) {
    this.runs = runs;
    this.options = options;
    this.means = new Memo<>(key -> Estimates.of(runs, key.configurations, key.metric));
  }

  public Runs runs() {
    return runs;
  }

  public AnalysisOptions options() {
    return options;
  }

  /** The same runs under changed options. */
  public AnalysisInput with(Consumer<AnalysisOptions> change) {
    return new AnalysisInput(runs, options.with(change));
  }

  /** A metric's means. They are kept, since most analyses of a report start from the same. */
  public Estimates means(List<Configuration> configurations, MetricColumn metric) {
    return means.of(new Measured(List.copyOf(configurations), metric));
  }

  /** The columns that groups are formed by. */
  public List<LevelColumn> grouping() {
    List<String> by = options.by;
    return by == null ? runs.levels(Role.CONTEXT) : by.stream().map(this::groupable).toList();
  }

  private LevelColumn groupable(String name) {
    if (runs.column(name) instanceof LevelColumn column) {
      return column;
    }
    throw TraceException.usage(name + " is a metric. Group by context, parameters or labels.");
  }

  public List<Group> groups() {
    return groups.get();
  }

  /** The baseline among a group's finished runs. */
  public Optional<Configuration> baseline(Group group) {
    return baselines.of(group);
  }

  /** The groups that share a group's workload, itself included. */
  List<Group> sweepsBeside(Group group) {
    return group.key().containsKey(Field.SWEEP.name())
        ? workloads.get().getOrDefault(Group.workload(group.key()), List.of(group))
        : List.of(group);
  }

  /** The same input, with the objectives and directions of one group's study. */
  public AnalysisInput about(Group group) {
    Runs own = runs.among(group.rows());
    return own.equals(runs) ? this : new AnalysisInput(own, options);
  }

  /** The metrics that the user named, or else the headline ones. */
  public List<MetricColumn> metrics(List<String> names) {
    if (!names.isEmpty()) {
      return names.stream().distinct().map(runs::metric).toList();
    }
    List<MetricColumn> headline =
        runs.metrics().stream()
            .filter(metric -> metric.field().headline())
            .sorted(Comparator.comparingInt(this::place))
            .toList();
    return headline.isEmpty() ? runs.metrics() : headline;
  }

  /** As {@link #metrics}, for an analysis that must know which way each one is better. */
  public List<MetricColumn> directedMetrics(List<String> names) {
    List<MetricColumn> all = metrics(names);
    List<MetricColumn> directed =
        all.stream().filter(m -> m.field().better() != Better.UNKNOWN).toList();
    if (all.isEmpty()) {
      throw TraceException.input("The runs have no metrics. See what was read with describe.");
    }
    if (directed.isEmpty() || (!names.isEmpty() && directed.size() < all.size())) {
      List<String> unknown =
          all.stream().filter(m -> !directed.contains(m)).map(MetricColumn::name).toList();
      String first = unknown.get(0);
      throw TraceException.usage(
          "Cannot tell whether high or low is better for the metric %s. Add %s or %s."
              .formatted(
                  Words.list(unknown, 3),
                  Words.flag("--minimize", first),
                  Words.flag("--maximize", first)));
    }
    return directed;
  }

  /** The metric that picks a winner. Where its direction is unknown, that is the first. */
  public Optional<MetricColumn> leading(List<String> names) {
    List<MetricColumn> all = metrics(names);
    boolean directed =
        all.stream()
            .limit(Math.max(1, names.size()))
            .noneMatch(metric -> metric.field().better() == Better.UNKNOWN);
    return all.isEmpty() || !directed
        ? all.stream().findFirst()
        : Optional.of(Goal.of(this, names).first());
  }

  /** The roles in a line, so that a wrong guess is seen at once. */
  public String reading(List<String> names) {
    List<String> settings =
        runs.levels(Role.PARAMETER).stream()
            .filter(column -> column.varies(runs.allRows()))
            .map(LevelColumn::name)
            .toList();
    List<String> each =
        grouping().stream()
            .filter(column -> column.varies(runs.allRows()))
            .map(LevelColumn::name)
            .toList();
    StringJoiner reading = new StringJoiner(" ");
    if (runs.columns().stream().anyMatch(column -> column.field().guessed())) {
      reading.add(
          "Settings: %s."
              .formatted(settings.isEmpty() ? "none varies" : Words.list(settings, NAMED)));
      if (!each.isEmpty()) {
        reading.add("For each: %s.".formatted(Words.list(each, NAMED)));
      }
    }
    leading(names).stream()
        .limit(settings.isEmpty() ? 0 : 1)
        .forEach(
            metric -> {
              Better better = metric.field().better();
              reading.add(
                  "Ranked by: %s%s."
                      .formatted(
                          metric.name(),
                          better == Better.UNKNOWN ? "" : " (" + better.label() + "er is better)"));
            });
    return reading.toString();
  }

  public double confidence() {
    return options.confidence;
  }

  /** A seed that depends on the group alone, and not on the order in which groups are worked on. */
  public long seed(Group group) {
    return options.seed * 1_000_003 + List.copyOf(group.key().values()).hashCode();
  }

  /**
   * A tool states its own order. Among guesses a score leads, then a time, and never a constant.
   */
  private int place(MetricColumn metric) {
    if (!metric.field().guessed()) {
      return 0;
    }
    return isConstant(metric)
        ? 3
        : metric.field().quality() ? 0 : MetricNames.isTime(ColumnName.of(metric.name())) ? 1 : 2;
  }

  boolean isConstant(MetricColumn metric) {
    return IntStream.range(0, runs.size())
            .mapToDouble(metric::value)
            .filter(Double::isFinite)
            .distinct()
            .limit(2)
            .count()
        < 2;
  }

  /** Refuses a grouping under which one workload's raw values would be ranked against another's. */
  public void checkUnpooled() {
    List<Group> chosen = options.by == null ? List.of() : groups();
    List<String> pooled =
        runs.levels(Role.CONTEXT).stream()
            .filter(
                column -> !Set.of(Field.SWEEP.name(), Field.STUDY.name()).contains(column.name()))
            .filter(column -> chosen.stream().anyMatch(group -> column.varies(group.rows())))
            .map(LevelColumn::name)
            .toList();
    if (!pooled.isEmpty()) {
      throw TraceException.usage(
          "--by pools runs that differ in %s, whose values cannot be compared. Add those columns to --by, or --ignore them if they make no difference. For one answer across them, use the verb workloads without --by."
              .formatted(Words.list(pooled, NAMED)));
    }
  }
}
