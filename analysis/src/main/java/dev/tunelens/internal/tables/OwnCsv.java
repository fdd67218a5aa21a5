package dev.tunelens.internal.tables;

import dev.tunelens.internal.base.Notice;
import dev.tunelens.internal.dml.Metrics;
import dev.tunelens.internal.model.Field;
import dev.tunelens.internal.model.Name;
import dev.tunelens.internal.model.Role;
import dev.tunelens.internal.model.Status;
import dev.tunelens.internal.rawtable.RawTable;
import dev.tunelens.internal.rawtable.TextColumn;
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
    Profile first = new Profile(columns.get(0));
    Profile next = new Profile(columns.get(at + 1));
    return columns.get(at).count() == table.size()
        && !Vocabulary.isLabel(first.name)
        && !Vocabulary.isRunNumber(first.name)
        && next.numeric
        && (columns.get(at - 1).name().equals(Field.REPEAT.name())
            || (!Vocabulary.isSetting(next)
                && columns.subList(0, at).stream()
                    .map(Profile::new)
                    .noneMatch(p -> p.numeric && Vocabulary.isMeasured(p))));
  }

  @Override
  public Casting cast(RawTable table, Consumer<Notice> notes) {
    Casting casting = new Casting(table, notes);
    List<TextColumn> columns = table.columns();
    int status = table.names().indexOf(Field.STATUS.name());
    int sweep = table.names().indexOf(Field.SWEEP.name());
    boolean traces = sweep >= 0 && sweep < status && table.names().contains("workload");
    casting.status(columns.get(status), Outcome::ofWord);
    for (int at = 0; at < status; at++) {
      TextColumn column = columns.get(at);
      Name name = Name.of(column.name());
      if (column.name().equals(Field.REPEAT.name())) {
        casting.put(column, Field.REPEAT);
      } else if (traces && at <= sweep) {
        casting.put(column, Field.of(column.name(), Role.CONTEXT));
      } else {
        boolean context =
            !traces
                && (Vocabulary.isContext(name)
                    || name.isAny(Set.of("table", "experiment", "nresources"))
                    || (Vocabulary.isInputSize(name) && !casting.profile(column).numeric));
        if (context) {
          casting.put(column, Field.of(column.name(), Role.CONTEXT));
        } else {
          new Guess(casting).setting(column, column.name());
        }
        casting.change(column, field -> field.withGuessed(!traces));
      }
    }
    boolean labels = false;
    for (TextColumn column : columns.subList(status + 1, columns.size())) {
      Profile profile = casting.profile(column);
      labels |= (!profile.numeric && !profile.values.isEmpty()) || Vocabulary.isLabel(profile.name);
      if (column.name().equals(Field.BASELINE.name())) {
        casting.put(column, Field.BASELINE);
      } else if (labels
          && !(profile.numeric
              && Vocabulary.isMeasured(profile)
              && !Vocabulary.isLabel(profile.name))) {
        casting.label(column, column.name());
      } else if (traces) {
        casting.put(column, Metrics.named(column.name()));
      } else {
        new Guess(casting).metric(column);
      }
    }
    if (!traces) {
      Headlines.scoreAndTime(casting);
      Headlines.checkTimes(casting);
    }
    return casting;
  }
}
