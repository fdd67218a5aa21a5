package dev.tunelens.internal.load.tables;

import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.load.rawtable.DictionaryColumns;
import dev.tunelens.internal.load.rawtable.RawTable;
import dev.tunelens.internal.load.rawtable.TableFile;
import dev.tunelens.internal.load.rawtable.TextColumn;
import dev.tunelens.internal.model.runs.ColumnName;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.GuessedRoles;
import dev.tunelens.internal.model.runs.Level;
import dev.tunelens.internal.model.runs.Role;
import dev.tunelens.internal.model.runs.UnitColumn;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A table that somebody laid out for themselves. */
final class PlainTable implements Dialect {
  @Override
  public String name() {
    return "table";
  }

  @Override
  public boolean recognizes(RawTable table) {
    return true;
  }

  @Override
  public ColumnRoles assignRoles(RawTable table, Consumer<NoteEntry> notes) {
    ColumnRoles rows =
        new ColumnRoles(
            LongTables.widen(DictionaryColumns.open(withoutSummaries(table, notes)), notes), notes);
    new RoleInference(rows).status().prefixed().remaining();
    ColumnRoles roles = StepRows.fold(rows);
    new RoleInference(roles).complete();
    placeUnits(roles);

    DerivedColumns.demote(roles);
    new InputColumns(roles).separate();
    separateExperiments(roles);
    MetricDirections.infer(roles);
    HeadlineMetrics.scoreAndTime(roles);
    HeadlineMetrics.checkTimes(roles);
    roles.assigned().forEach(c -> roles.otherRole(c).ifPresent(other -> warn(roles, c, other)));
    return roles;
  }

  /** People put a row of means below each configuration's repeats. */
  private static RawTable withoutSummaries(RawTable table, Consumer<NoteEntry> notes) {
    BitSet summaries = new BitSet();
    for (TextColumn column : table.columns()) {
      ColumnName name = ColumnName.of(column.name());
      if ((Vocabulary.isRepeat(name) || Vocabulary.isRunNumber(name))
          && column.cells().anyMatch(Level::isCount)) {
        IntStream.range(0, column.count())
            .filter(i -> !Level.isCount(column.cell(i)) && Vocabulary.isSummary(column.cell(i)))
            .forEach(i -> summaries.set(column.row(i)));
      }
    }
    summaries.stream()
        .forEach(
            row -> notes.accept(TableFile.TOTALS_SKIPPED.at(table.places().get(row).toString())));
    return table.keep(row -> !summaries.get(row));
  }

  /** A column of units belongs to the number before it: to a setting, or else to the metrics. */
  private static void placeUnits(ColumnRoles roles) {
    List<TextColumn> columns = roles.assigned();
    for (int at = 0; at < columns.size(); at++) {
      TextColumn column = columns.get(at);
      if (UnitColumn.GENERAL.matcher(column.name()).matches()
          && column.cells().anyMatch(UnitColumn::isUnit)) {
        boolean setting =
            at > 0
                && roles.field(columns.get(at - 1)).role() == Role.PARAMETER
                && roles.profile(columns.get(at - 1)).numeric;
        roles.put(
            column,
            Field.of(column.name(), setting ? Role.PARAMETER : Role.LABEL).withGuessed(true));
      }
    }
  }

  private static void warn(ColumnRoles roles, TextColumn column, Role other) {
    Field field = roles.field(column);
    // --by replaces the grouping, so it must name the context too.
    String grouping =
        Stream.concat(roles.with(Role.CONTEXT).stream(), Stream.of(column))
            .map(c -> roles.field(c).name())
            .collect(Collectors.joining(","));
    String flag =
        switch (other) {
          case METRIC -> Words.flag("--metric", field.name());
          case CONTEXT -> Words.flag("--by", grouping);
          default -> Words.flag("--param", field.name());
        };
    roles.note(GuessedRoles.unsureRole(field, other, flag));
  }

  /**
   * An experiment's name may stand for one configuration, or for a sweep that is not like the next.
   */
  private static void separateExperiments(ColumnRoles roles) {
    List<TextColumn> parameters = roles.with(Role.PARAMETER);
    for (TextColumn column : roles.with(Role.LABEL)) {
      ValueProfile profile = roles.profile(column);
      if (profile.name.isAny(Set.of("experiment", "experimentname"))
          && profile.distinct > 1
          && profile.isDiscrete()) {
        long configurations =
            IntStream.range(0, roles.table.size())
                .mapToObj(
                    row ->
                        Stream.concat(Stream.of(column), parameters.stream())
                            .map(c -> c.text(row))
                            .toList())
                .distinct()
                .limit(3L * profile.distinct)
                .count();
        if (configurations == 3L * profile.distinct) {
          roles.put(column, Field.of(column.name(), Role.CONTEXT).withGuessed(true));
        }
      }
    }
  }
}
