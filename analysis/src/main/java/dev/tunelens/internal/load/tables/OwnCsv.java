package dev.tunelens.internal.load.tables;

import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.load.dml.DmlMetrics;
import dev.tunelens.internal.load.rawtable.RawTable;
import dev.tunelens.internal.load.rawtable.TextColumn;
import dev.tunelens.internal.model.runs.ColumnName;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.Status;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** What {@code runs --format csv} writes: context, parameters, repeat, status, metrics, labels. */
final class OwnCsv implements Dialect {
  private static final Set<String> STATUSES =
      Set.of(Status.FINISHED, Status.FAILED, Status.UNFINISHED);

  @Override
  public String name() {
    return "table";
  }

  @Override
  public boolean recognizes(RawTable table) {
    List<TextColumn> columns = table.columns();
    int at = table.names().indexOf(Field.STATUS.name());
    if (at < 1
        || at + 1 == columns.size()
        || !columns.get(at).cells().allMatch(STATUSES::contains)) {
      return false;
    }
    // Someone's own table may have such a status too, with an id before it or settings after it.
    ValueProfile first = new ValueProfile(columns.get(0));
    ValueProfile next = new ValueProfile(columns.get(at + 1));
    return columns.get(at).count() == table.size()
        && !Vocabulary.isLabel(first.name)
        && !Vocabulary.isRunNumber(first.name)
        && next.numeric
        && (columns.get(at - 1).name().equals(Field.REPEAT.name())
            || (!Vocabulary.isSetting(next)
                && columns.subList(0, at).stream()
                    .map(ValueProfile::new)
                    .noneMatch(p -> p.numeric && Vocabulary.isMeasured(p))));
  }

  @Override
  public ColumnRoles assignRoles(RawTable table, Consumer<NoteEntry> notes) {
    ColumnRoles roles = new ColumnRoles(table, notes);
    List<TextColumn> columns = table.columns();
    int status = table.names().indexOf(Field.STATUS.name());
    int sweep = table.names().indexOf(Field.SWEEP.name());
    boolean traces = sweep >= 0 && sweep < status && table.names().contains("workload");
    roles.status(columns.get(status), StatusWords::ofWord);
    table.find(Field.REPORTED_STATUS.name()).ifPresent(roles::refineStatus);
    for (int at = 0; at < status; at++) {
      TextColumn column = columns.get(at);
      ColumnName name = ColumnName.of(column.name());
      if (column.name().equals(Field.REPEAT.name())) {
        roles.put(column, Field.REPEAT);
      } else if (traces && at <= sweep) {
        roles.context(column);
      } else {
        boolean context =
            !traces
                && (Vocabulary.isContext(name)
                    || name.isAny(Set.of("table", "experiment", "nresources"))
                    || (Vocabulary.isInputSize(name) && !roles.profile(column).numeric));
        if (context) {
          roles.context(column);
        } else {
          new RoleInference(roles).setting(column, column.name());
        }
        roles.change(column, field -> field.withGuessed(!traces));
      }
    }
    boolean labels = false;
    for (TextColumn column : columns.subList(status + 1, columns.size())) {
      ValueProfile profile = roles.profile(column);
      labels |= (!profile.numeric && !profile.values.isEmpty()) || Vocabulary.isLabel(profile.name);
      if (column.name().equals(Field.BASELINE.name())) {
        roles.put(column, Field.BASELINE);
      } else if (labels
          && !(profile.numeric
              && Vocabulary.isMeasured(profile)
              && !Vocabulary.isLabel(profile.name))) {
        roles.label(column, column.name());
      } else if (traces) {
        roles.put(column, DmlMetrics.named(column.name()));
      } else {
        new RoleInference(roles).metric(column);
      }
    }
    if (!traces) {
      HeadlineMetrics.scoreAndTime(roles);
      HeadlineMetrics.checkTimes(roles);
    }
    return roles;
  }
}
