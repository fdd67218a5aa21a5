package dev.tunelens.internal.analyses.recommend;

import dev.tunelens.internal.analyses.recommend.RecommendSpec.Listed;
import dev.tunelens.internal.estimate.Goal;
import dev.tunelens.internal.findings.Column;
import dev.tunelens.internal.findings.Column.Rank;
import dev.tunelens.internal.findings.FindingsBuilder;
import dev.tunelens.internal.findings.RunCells;
import dev.tunelens.internal.findings.TableBuilder;
import dev.tunelens.internal.findings.TableSpec;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.LevelColumn;
import dev.tunelens.internal.model.runs.MetricColumn;
import dev.tunelens.internal.model.runs.NameClashes;
import dev.tunelens.internal.model.runs.Role;
import dev.tunelens.internal.model.runs.Runs;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The columns of ranked configurations, which depend on the runs' parameters and metrics. */
final class ListedColumns {
  /** The characters of a terminal's line that parameters may take. */
  private static final int ROOM = 50;

  private final Runs runs;
  private final FindingsBuilder builder;
  private final Collection<Goal> goals;
  private final List<LevelColumn> varied;

  ListedColumns(Runs runs, FindingsBuilder builder, Collection<Goal> goals) {
    this.runs = runs;
    this.builder = builder;
    this.goals = goals;
    this.varied =
        runs.levels(Role.PARAMETER).stream()
            .filter(p -> builder.groups().stream().anyMatch(group -> p.varies(group.rows())))
            .toList();
  }

  /** An empty table with these columns. */
  TableBuilder<ListedConfiguration> table(TableSpec<ListedConfiguration> spec) {
    // People read either a column for each parameter or, if those would not fit, a sentence.
    boolean fits = varied.stream().mapToInt(ListedColumns::width).sum() <= ROOM;
    TableBuilder<ListedConfiguration> table = builder.table(spec);
    // Ours take names that the runs leave free.
    Stream.of(Listed.PARETO, Listed.ELIGIBLE, Listed.LOST_RUNS, Listed.RUN_IDS, Listed.RUNS)
        .forEach(column -> table.change(column, ours(column)));
    table.change(
        Listed.CONFIGURATION,
        ours(Listed.CONFIGURATION).ranked(fits ? Rank.HIDDEN : Rank.ESSENTIAL));
    addParameters(table, fits ? Rank.ESSENTIAL : Rank.HIDDEN);
    addMetrics(table);
    Goal.eachOnce(goals, goal -> List.of(goal.first())).forEach(first -> addEstimate(table, first));
    return table;
  }

  private void addParameters(TableBuilder<ListedConfiguration> table, Rank rank) {
    for (LevelColumn parameter : varied) {
      Column.Type type = RunCells.type(parameter);
      Column<Object> column = Column.of(parameter.name(), type, Unit.NONE, rank);
      table.before(
          ours(Listed.RUNS),
          column.with(Map.of("role", Role.PARAMETER.label())),
          listed -> {
            int row = listed.sourceRow(parameter);
            return row < 0 ? null : RunCells.cell(parameter, type, row);
          });
    }
  }

  private void addMetrics(TableBuilder<ListedConfiguration> table) {
    List<String> objectives =
        Goal.eachOnce(goals, Goal::objectives).stream().map(MetricColumn::name).toList();
    List<MetricColumn> shown = Goal.eachOnce(goals, Goal::shown);
    for (int i = 0; i < shown.size(); i++) {
      MetricColumn metric = shown.get(i);
      Map<String, Object> facts = new LinkedHashMap<>();
      facts.put("role", Role.METRIC.label());
      facts.put("objective", objectives.contains(metric.name()));
      table.before(
          ours(Listed.RUNS),
          column(metric, "", i < 2 ? Rank.ESSENTIAL : Rank.USEFUL).with(facts),
          listed -> listed.value(metric));
    }
  }

  private void addEstimate(TableBuilder<ListedConfiguration> table, MetricColumn first) {
    table
        .before(
            ours(Listed.RUNS),
            bound(first, "low"),
            whereFirst(first, listed -> listed.interval().low()))
        .before(
            ours(Listed.RUNS),
            bound(first, "high"),
            whereFirst(first, listed -> listed.interval().high()))
        .before(
            ours(Listed.RUNS),
            ours(column(first, "_estimate", Rank.DETAIL)),
            whereFirst(first, ListedConfiguration::estimate));
  }

  /** Missing in the groups that have another first objective. */
  private static TableSpec.Getter<ListedConfiguration, Double> whereFirst(
      MetricColumn metric, TableSpec.Getter<ListedConfiguration, Double> getter) {
    return listed ->
        listed.found().goal().first().name().equals(metric.name()) ? getter.of(listed) : null;
  }

  private static Column<Double> column(MetricColumn metric, String suffix, Rank rank) {
    return Column.of(metric.name() + suffix, Column.Type.NUMBER, metric.field().unit(), rank);
  }

  private Column<Double> bound(MetricColumn metric, String end) {
    return ours(column(metric, "_" + end, Rank.DETAIL).with(Map.of("bound", end)));
  }

  private static int width(LevelColumn parameter) {
    return 2
        + parameter.levels().stream()
            .mapToInt(level -> level.text().length())
            .reduce(parameter.name().length(), Math::max);
  }

  private <T> Column<T> ours(Column<T> column) {
    return column.named(NameClashes.besideSettings(column.name(), runs));
  }
}
