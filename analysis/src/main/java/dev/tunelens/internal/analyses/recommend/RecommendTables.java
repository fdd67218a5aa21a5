package dev.tunelens.internal.analyses.recommend;

import static java.util.Objects.requireNonNull;

import dev.tunelens.internal.analyses.recommend.RecommendSpec.Listed;
import dev.tunelens.internal.analyses.recommend.RecommendSpec.RowBasis;
import dev.tunelens.internal.analyses.runs.RunsTable;
import dev.tunelens.internal.estimate.Estimates;
import dev.tunelens.internal.estimate.Goal;
import dev.tunelens.internal.estimate.Question;
import dev.tunelens.internal.findings.Column;
import dev.tunelens.internal.findings.Column.Rank;
import dev.tunelens.internal.findings.FindingsBuilder;
import dev.tunelens.internal.findings.ResultTable;
import dev.tunelens.internal.findings.TableBuilder;
import dev.tunelens.internal.findings.TableBuilder.RowBuilder;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.Configuration;
import dev.tunelens.internal.model.runs.LevelColumn;
import dev.tunelens.internal.model.runs.MetricColumn;
import dev.tunelens.internal.model.runs.NameClashes;
import dev.tunelens.internal.model.runs.Role;
import dev.tunelens.internal.model.runs.Runs;
import dev.tunelens.internal.stats.Interval;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tables of ranked configurations. */
final class RecommendTables {
  /** The length of the table of runners-up, in each group. */
  private static final int CANDIDATES = 50;

  /** The characters of a terminal's line that parameters may take. */
  private static final int ROOM = 50;

  private static final int SETTINGS_NAMED = 12;

  private final Runs runs;
  private final Map<String, String> names = new HashMap<>();
  private final Map<LevelColumn, Column<Object>> parameters = new LinkedHashMap<>();
  private final Map<MetricColumn, Column<Double>> metrics = new LinkedHashMap<>();
  private final Map<String, List<Column<Double>>> bounds = new LinkedHashMap<>();
  private final TableBuilder<?> recommend;
  private final TableBuilder<?> candidates;

  RecommendTables(Question question, FindingsBuilder builder, Collection<Goal> goals) {
    this.runs = question.runs();
    List<LevelColumn> varied =
        runs.levels(Role.PARAMETER).stream()
            .filter(p -> builder.groups().stream().anyMatch(group -> p.varies(group.rows())))
            .toList();
    // People read either a column for each parameter or, if those would not fit, a sentence.
    boolean fits = varied.stream().mapToInt(RecommendTables::width).sum() <= ROOM;
    for (LevelColumn parameter : varied) {
      Rank rank = fits ? Rank.ESSENTIAL : Rank.HIDDEN;
      Column<Object> column =
          Column.of(parameter.name(), RunsTable.type(parameter), Unit.NONE, rank);
      parameters.put(parameter, column.with(Map.of("role", Role.PARAMETER.label())));
    }
    List<String> objectives =
        Goal.eachOnce(goals, Goal::objectives).stream().map(MetricColumn::name).toList();
    for (MetricColumn metric : Goal.eachOnce(goals, Goal::shown)) {
      Map<String, Object> facts = new LinkedHashMap<>();
      facts.put("role", Role.METRIC.label());
      facts.put("objective", objectives.contains(metric.name()));
      metrics.put(
          metric, column(metric, metrics.size() < 2 ? Rank.ESSENTIAL : Rank.USEFUL).with(facts));
    }
    for (MetricColumn first : Goal.eachOnce(goals, goal -> List.of(goal.first()))) {
      bounds.put(
          first.name(),
          List.of(
              bound(first, "low"),
              bound(first, "high"),
              ours(column(first, Rank.DETAIL).named(first.name() + "_estimate"))));
    }
    List<Column<?>> columns = new ArrayList<>(List.of(Listed.RANK, Listed.BASIS, Listed.TIED));
    columns.addAll(parameters.values());
    columns.addAll(metrics.values());
    bounds.values().forEach(columns::addAll);
    Collections.addAll(columns, ours(Listed.RUNS), ours(Listed.PARETO), ours(Listed.ELIGIBLE));
    columns.add(ours(Listed.CONFIGURATION).ranked(fits ? Rank.HIDDEN : Rank.ESSENTIAL));
    Collections.addAll(columns, ours(Listed.LOST_RUNS), ours(Listed.RUN_IDS));
    this.recommend = builder.table(Listed.TABLE, columns);
    this.candidates = builder.table(Listed.CANDIDATES, columns);
  }

  private static Column<Double> column(MetricColumn metric, Rank rank) {
    return Column.of(metric.name(), Column.Type.NUMBER, metric.field().unit(), rank);
  }

  private Column<Double> bound(MetricColumn metric, String end) {
    Column<Double> first = column(metric, Rank.DETAIL);
    return ours(first.named(first.name() + "_" + end).with(Map.of("bound", end)));
  }

  private static int width(LevelColumn parameter) {
    return 2
        + parameter.levels().stream()
            .mapToInt(level -> level.text().length())
            .reduce(parameter.name().length(), Math::max);
  }

  private <T> Column<T> ours(Column<T> column) {
    return column.named(
        names.computeIfAbsent(column.name(), name -> NameClashes.besideSettings(name, runs)));
  }

  void add(Recommendation recommendation) {
    Map<String, String> key = recommendation.group().key();
    List<Integer> ranked = recommendation.ranked();
    Set<Integer> front = recommendation.front();
    for (int i = 0; i < ranked.size(); i++) {
      int cell = ranked.get(i);
      Long rank = recommendation.hasWinner() ? Long.valueOf(i + 1L) : null;
      if (rank == null
          || i == 0
          || front.contains(cell)
          || recommendation.selection().isTied(cell)) {
        measured(recommend.row(key), recommendation, cell, rank, front.contains(cell));
      }
      if (i < CANDIDATES) {
        measured(candidates.row(key), recommendation, cell, rank, front.contains(cell));
      }
    }
    recommendation
        .untried()
        .ifPresent(untried -> predicted(recommend.row(key), recommendation, untried));
  }

  private void measured(
      RowBuilder row,
      Recommendation recommendation,
      int cell,
      @Nullable Long rank,
      boolean pareto) {
    Configuration configuration = recommendation.configuration(cell);
    Estimates means = recommendation.means();
    boolean tied = recommendation.selection().isTied(cell);
    parameters.forEach(
        (p, column) -> row.set(column, RunsTable.cell(p, column.type(), configuration.rows()[0])));
    metrics.forEach(
        (metric, column) ->
            row.set(
                column,
                metric.name().equals(means.metric().name())
                    ? means.measured(cell)
                    : configuration.mean(metric)));
    estimate(row, recommendation, means.mean(cell), recommendation.selection().interval(cell));
    row.set(Listed.RANK, rank)
        .standsFor(runs, configuration.rows())
        .set(Listed.BASIS, RowBasis.MEASURED)
        .set(
            Listed.TIED,
            (rank != null && (tied || means.noise().known())) ? Boolean.valueOf(tied) : null)
        .set(ours(Listed.RUNS), means.runs(cell))
        .set(ours(Listed.LOST_RUNS), recommendation.reliability().lost(cell))
        .set(ours(Listed.RUN_IDS), String.join(", ", recommendation.ids(cell)))
        .set(ours(Listed.PARETO), pareto)
        .set(ours(Listed.ELIGIBLE), rank != null)
        .set(ours(Listed.CONFIGURATION), recommendation.describe(configuration, SETTINGS_NAMED));
  }

  private void predicted(RowBuilder row, Recommendation recommendation, UntriedCandidate untried) {
    int anyRun = recommendation.configuration(recommendation.selection().winner()).rows()[0];
    parameters.forEach(
        (parameter, column) -> {
          int run = untried.sourceRows().getOrDefault(parameter, anyRun);
          row.set(column, run < 0 ? null : RunsTable.cell(parameter, column.type(), run));
        });
    Map<String, Double> expected = new HashMap<>();
    untried.expected().forEach((metric, value) -> expected.put(metric.name(), value));
    metrics.forEach((metric, column) -> row.set(column, expected.get(metric.name())));
    estimate(
        row,
        recommendation,
        requireNonNull(expected.get(recommendation.goal().first().name())),
        untried.interval());
    row.set(Listed.BASIS, RowBasis.PREDICTED)
        .set(ours(Listed.RUNS), 0)
        .set(ours(Listed.CONFIGURATION), recommendation.describe(untried, SETTINGS_NAMED));
  }

  private void estimate(
      RowBuilder row, Recommendation recommendation, double value, Interval interval) {
    List<Column<Double>> ends = requireNonNull(bounds.get(recommendation.goal().first().name()));
    row.set(ends.get(0), interval.low()).set(ends.get(1), interval.high()).set(ends.get(2), value);
  }

  List<ResultTable> build() {
    return Stream.of(recommend, candidates).map(TableBuilder::build).toList();
  }
}
