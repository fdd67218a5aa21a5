package dev.tunelens.internal.analyses.runs;

import dev.tunelens.internal.estimate.AnalysisInput;
import dev.tunelens.internal.findings.Column;
import dev.tunelens.internal.findings.Column.Rank;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.FindingsBuilder;
import dev.tunelens.internal.findings.ResultTable;
import dev.tunelens.internal.findings.RunCells;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.Group;
import dev.tunelens.internal.model.runs.LevelColumn;
import dev.tunelens.internal.model.runs.MetricColumn;
import dev.tunelens.internal.model.runs.Role;
import dev.tunelens.internal.model.runs.RunColumn;
import dev.tunelens.internal.model.runs.Runs;
import dev.tunelens.internal.model.saved.StudyRecord;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** One tidy row for each run. */
public final class RunsTable {
  /** A report lists all metrics if there are no more than this, and else those it analyses. */
  private static final int FEW_METRICS = 12;

  private static final List<String> STATUS_LABELS =
      List.of(Field.REPORTED_STATUS.name(), Field.FEASIBLE.name());

  private RunsTable() {}

  /** Lists the runs with the named metrics, or with all. */
  public static Findings of(AnalysisInput input, List<String> names) {
    Runs runs = input.runs();
    List<MetricColumn> metrics = names.isEmpty() ? runs.metrics() : input.metrics(names);
    List<RunColumn> columns =
        runs.columns().stream()
            .filter(column -> !(column instanceof MetricColumn) || metrics.contains(column))
            .toList();
    FindingsBuilder builder = new FindingsBuilder(input, metrics);
    List<Column<?>> own =
        columns.stream()
            .<Column<?>>map(column -> column(column, builder.groups(), !names.isEmpty()))
            .toList();
    List<String> context = runs.levels(Role.CONTEXT).stream().map(RunColumn::name).toList();
    ResultTable table = table(runs, columns, own, context);
    return builder.findings(
        RunsSpec.ANALYSIS,
        List.of(table.with(StudyRecord.of(runs, metrics)), CurvesTable.of(runs)),
        List.of());
  }

  /** For a report: each run's group, its status, the metrics and the settings that vary. */
  public static Findings forReport(AnalysisInput input, List<String> names) {
    Runs runs = input.runs();
    int[] all = runs.allRows();
    List<MetricColumn> metrics = input.metrics(names);
    List<RunColumn> columns =
        Stream.<Stream<? extends RunColumn>>of(
                input.grouping().stream(),
                runs.levels(Role.STATUS).stream(),
                STATUS_LABELS.stream().flatMap(name -> runs.findLevels(name).stream()),
                metrics.stream(),
                runs.metrics().stream().filter(metric -> runs.metrics().size() <= FEW_METRICS),
                runs.levels(Role.CONTEXT).stream().filter(column -> column.varies(all)),
                runs.levels(Role.PARAMETER).stream().filter(column -> column.varies(all)))
            .<RunColumn>flatMap(some -> some)
            .distinct()
            .toList();
    List<String> context = input.grouping().stream().map(RunColumn::name).toList();
    List<Column<?>> own =
        columns.stream()
            .<Column<?>>map(
                column ->
                    context.contains(column.name())
                        ? Column.of(column.name(), Column.Type.TEXT, Unit.NONE, Rank.KEY)
                        : column(column, List.of(), true).ranked(Rank.ESSENTIAL))
            .toList();
    return new FindingsBuilder(input, metrics)
        .findings(RunsSpec.ANALYSIS, List.of(table(runs, columns, own, context)), List.of());
  }

  private static ResultTable table(
      Runs runs, List<RunColumn> columns, List<Column<?>> own, List<String> context) {
    ResultTable.Cells cells = (row, at) -> RunCells.cell(columns.get(at), own.get(at).type(), row);
    return new ResultTable(
        RunsSpec.TABLE, own, context, runs.size(), cells.standingFor(row -> List.of(runs.id(row))));
  }

  private static Column<?> column(RunColumn column, List<Group> groups, boolean chosen) {
    Field field = column.field();
    Map<String, Object> attributes = StudyRecord.attributes(field);
    if (!(column instanceof LevelColumn levels)) {
      Rank rank = chosen ? Rank.ESSENTIAL : field.headline() ? Rank.USEFUL : Rank.DETAIL;
      return new Column<>(field.name(), Column.Type.NUMBER, field.unit(), rank, attributes);
    }
    boolean varies =
        field.role() != Role.LABEL
            && groups.stream().anyMatch(group -> levels.varies(group.rows()));
    Rank rank = field.role() == Role.CONTEXT ? Rank.KEY : varies ? Rank.USEFUL : Rank.DETAIL;
    return new Column<>(field.name(), RunCells.type(levels), Unit.NONE, rank, attributes);
  }
}
