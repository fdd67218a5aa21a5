package dev.tunelens.internal.overview;

import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.Heading;
import dev.tunelens.internal.findings.Sheet;
import dev.tunelens.internal.model.Column;
import dev.tunelens.internal.model.Field;
import dev.tunelens.internal.model.Group;
import dev.tunelens.internal.model.Level;
import dev.tunelens.internal.model.LevelColumn;
import dev.tunelens.internal.model.MetricColumn;
import dev.tunelens.internal.model.Role;
import dev.tunelens.internal.model.Runs;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.question.Answer;
import dev.tunelens.internal.question.Question;
import dev.tunelens.internal.saved.StudyRecord;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One tidy row for each run. */
public final class RunsTable {
  private RunsTable() {}

  /** Lists the runs with the named metrics, or with all. */
  public static Findings of(Question question, List<String> names) {
    Runs runs = question.runs();
    List<MetricColumn> metrics = names.isEmpty() ? runs.metrics() : question.metrics(names);
    List<Column> columns =
        runs.columns().stream()
            .filter(column -> !(column instanceof MetricColumn) || metrics.contains(column))
            .toList();
    Answer answer = new Answer(question, metrics);
    List<Heading> headings =
        columns.stream().map(column -> heading(column, answer.groups(), !names.isEmpty())).toList();
    List<String> context = runs.levels(Role.CONTEXT).stream().map(Column::name).toList();
    Sheet sheet =
        new Sheet(
            "runs",
            headings,
            context,
            runs.size(),
            (row, at) -> cell(columns.get(at), headings.get(at).type(), row));
    return answer.findings(List.of(sheet.with(StudyRecord.of(runs, metrics))), List.of());
  }

  private static Heading heading(Column column, List<Group> groups, boolean chosen) {
    Field field = column.field();
    Map<String, Object> attributes = StudyRecord.attributes(field);
    if (!(column instanceof LevelColumn levels)) {
      return Heading.number(field.name(), field.unit())
          .with(attributes)
          .ranked(chosen ? Heading.ESSENTIAL : field.headline() ? Heading.USEFUL : Heading.DETAIL);
    }
    boolean telling =
        field.role() != Role.LABEL
            && groups.stream().anyMatch(group -> levels.varies(group.rows()));
    int rank =
        field.role() == Role.CONTEXT ? Heading.KEY : telling ? Heading.USEFUL : Heading.DETAIL;
    return Heading.of(field.name(), type(levels), Unit.NONE).with(attributes).ranked(rank);
  }

  /** The narrowest type that holds all of a column's levels. */
  public static Heading.Type type(LevelColumn column) {
    if (column.field().role() == Role.CONTEXT) {
      return Heading.Type.TEXT;
    }
    if (column.levels().stream().allMatch(Level::isBoolean)) {
      return Heading.Type.BOOLEAN;
    }
    if (!column.levels().stream().allMatch(Level::isPlainNumber)) {
      return Heading.Type.TEXT;
    }
    boolean whole =
        column.levels().stream().allMatch(level -> level.number() == (int) level.number());
    return whole ? Heading.Type.INTEGER : Heading.Type.NUMBER;
  }

  /** A run's value as a cell of that type. */
  public static @Nullable Object cell(Column column, Heading.Type type, int row) {
    if (column instanceof MetricColumn metric) {
      return metric.isMissing(row) ? null : metric.value(row);
    }
    Level level = ((LevelColumn) column).level(row);
    if (level == null) {
      return null;
    }
    return switch (type) {
      case BOOLEAN -> Boolean.valueOf(level.text());
      case INTEGER -> Long.valueOf((long) level.number());
      case NUMBER, MEASURE -> Double.valueOf(level.number());
      case TEXT -> level.text();
    };
  }
}
