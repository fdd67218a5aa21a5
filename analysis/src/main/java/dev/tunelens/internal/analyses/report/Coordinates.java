package dev.tunelens.internal.analyses.report;

import static java.util.Objects.requireNonNull;

import dev.tunelens.internal.analyses.impact.ImpactSpec.Impacts;
import dev.tunelens.internal.analyses.report.CoordinatesSpec.Crossings;
import dev.tunelens.internal.analyses.report.CoordinatesSpec.Ticks;
import dev.tunelens.internal.estimate.AnalysisInput;
import dev.tunelens.internal.estimate.DesignType;
import dev.tunelens.internal.estimate.SampledScale;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.FindingsBuilder;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.findings.TableBuilder;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.Better;
import dev.tunelens.internal.model.runs.Configuration;
import dev.tunelens.internal.model.runs.Group;
import dev.tunelens.internal.model.runs.Level;
import dev.tunelens.internal.model.runs.LevelColumn;
import dev.tunelens.internal.model.runs.MetricColumn;
import dev.tunelens.internal.model.runs.NumberText;
import dev.tunelens.internal.model.runs.Runs;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Lays out a sample of each search's configurations as lines across parallel axes. */
public final class Coordinates {
  private static final int MOST_AXES = 8;
  private static final int MOST_LINES = 300;

  /** Shared among all groups and metrics, so that the page's size has a bound. */
  private static final int MOST_LINES_IN_ALL = 6000;

  private static final int FEWEST_LINES = 30;

  private final TableBuilder<AxisCrossing> lines;
  private final TableBuilder<AxisTick> ticks;
  private final int budget;

  /**
   * The axis of a parameter, or of the metric, in that metric's figure.
   *
   * @param configurations how many the lines are a sample of
   */
  record DrawnAxis(
      MetricColumn metric, String name, boolean isMetric, ParallelAxis scale, int configurations) {}

  /** Where a line crosses an axis. The lines of the best tenth are leading. */
  record AxisCrossing(DrawnAxis axis, int line, boolean leading, Level value) {
    /** NaN for a setting that is not written as a plain number. */
    double number() {
      return axis.isMetric || Double.isFinite(Level.literal(value.text()).number())
          ? value.number()
          : Double.NaN;
    }
  }

  record AxisTick(DrawnAxis axis, Level level) {}

  private Coordinates(FindingsBuilder builder, int budget) {
    this.budget = budget;
    this.lines = builder.table(Crossings.TABLE);
    this.ticks = builder.table(Ticks.TABLE);
  }

  /** For each scattered ranking: its leading parameters, then its metric. */
  public static Findings of(AnalysisInput input, Findings impact) {
    FindingsBuilder builder = new FindingsBuilder(input, List.of());
    List<Row> scattered =
        impact.main().rows().stream()
            .filter(row -> row.is(Impacts.DESIGN, DesignType.SCATTERED))
            .toList();
    Collection<List<Row>> rankings =
        Row.group(scattered, row -> List.of(row.context(), row.metric())).values();
    int each = Math.min(MOST_LINES, MOST_LINES_IN_ALL / Math.max(1, rankings.size()));
    Coordinates layout = new Coordinates(builder, Math.max(FEWEST_LINES, each));
    Map<Map<String, String>, Group> groups = new HashMap<>();
    builder.groups().forEach(group -> groups.put(group.key(), group));
    rankings.stream()
        .limit(MOST_LINES_IN_ALL / FEWEST_LINES)
        .forEach(
            ranking -> layout.add(requireNonNull(groups.get(ranking.get(0).context())), ranking));
    return builder.findings(
        CoordinatesSpec.ANALYSIS, List.of(layout.lines.build(), layout.ticks.build()), List.of());
  }

  private void add(Group group, List<Row> ranking) {
    Runs runs = group.runs();
    MetricColumn metric = runs.metric(ranking.get(0).metric());
    Better better = metric.field().better();
    List<Configuration> all = Configuration.of(group.measured(metric), group.varied());
    double[] merits = all.stream().mapToDouble(c -> better.merit(c.mean(metric))).toArray();
    List<Integer> order =
        IntStream.range(0, all.size())
            .boxed()
            .sorted(Comparator.comparingDouble(i -> -merits[i]))
            .toList();
    int count = Math.min(budget, all.size());
    // Even steps through the ranking keep both ends, and the shape of what lies between.
    List<Configuration> drawn =
        IntStream.range(0, count)
            .mapToObj(
                i -> all.get(order.get((int) ((all.size() - 1L) * i / Math.max(1, count - 1)))))
            .toList();
    Map<String, List<Level>> axes = new LinkedHashMap<>();
    Map<String, LevelColumn> parameters = new LinkedHashMap<>();
    ranking.stream()
        .flatMap(row -> column(runs, row.text(Impacts.PARAMETER)).stream())
        .limit(MOST_AXES)
        .forEach(p -> parameters.put(p.name(), p));
    parameters.forEach(
        (name, p) -> axes.put(name, drawn.stream().map(c -> level(p, c.rows()[0])).toList()));
    Unit unit = metric.field().unit();
    axes.put(
        metric.name(),
        drawn.stream()
            .map(c -> c.mean(metric))
            .map(v -> new Level(NumberText.number(v, unit), "" + v, v))
            .toList());
    axes.forEach(
        (name, values) -> {
          LevelColumn parameter = parameters.get(name);
          ParallelAxis scale =
              new ParallelAxis(
                  values,
                  parameter == null ? isSkewed(values) : SampledScale.isLog(group, parameter));
          DrawnAxis axis = new DrawnAxis(metric, name, parameter == null, scale, all.size());
          for (int i = 0; i < count; i++) {
            boolean leading = i < Math.max(1, count / 10);
            lines.add(
                group.key(),
                new AxisCrossing(axis, i, leading, values.get(i)),
                runs,
                drawn.get(i).rows());
          }
          scale.ticks().forEach(tick -> ticks.add(group.key(), new AxisTick(axis, tick)));
        });
  }

  /** Whether a metric is positive, spans a wide ratio, and mostly lies in its lowest quarter. */
  private static boolean isSkewed(List<Level> values) {
    double[] sorted = values.stream().mapToDouble(Level::number).sorted().toArray();
    return sorted.length > 0
        && sorted[0] > 0
        && sorted[sorted.length - 1] > Math.max(30 * sorted[0], 4 * sorted[sorted.length / 2]);
  }

  /** Parameters that move together are drawn as the first of them. */
  private static Optional<LevelColumn> column(Runs runs, String factor) {
    return runs.findLevels(factor).or(() -> runs.findLevels(factor.replaceFirst(" \\+ .*", "")));
  }

  private static Level level(LevelColumn parameter, int row) {
    Level level = parameter.level(row);
    return level == null
        ? new Level("(unset)", "", Double.NaN)
        : new Level(NumberText.level(level), level.key(), level.number());
  }
}
