package dev.tunelens.internal.tables;

import dev.tunelens.internal.base.Notice;
import dev.tunelens.internal.model.Field;
import dev.tunelens.internal.model.Role;
import dev.tunelens.internal.rawtable.DictionaryColumns;
import dev.tunelens.internal.rawtable.RawTable;
import dev.tunelens.internal.rawtable.TextColumn;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A table that somebody laid out for themselves. */
final class HomeMade implements Dialect {
  @Override
  public String name() {
    return "table";
  }

  @Override
  public boolean recognizes(RawTable table) {
    return true;
  }

  @Override
  public Casting cast(RawTable table, Consumer<Notice> notes) {
    Casting casting = new Casting(DictionaryColumns.open(table), notes);
    new Guess(casting).status().prefixed().rest().complete();
    DerivedColumns.demote(casting);
    separateExperiments(casting);
    Headlines.directByRank(casting);
    Headlines.scoreAndTime(casting);
    Headlines.checkTimes(casting);
    return casting;
  }

  /**
   * An experiment's name may stand for one configuration, or for a sweep that is not like the next.
   */
  private static void separateExperiments(Casting casting) {
    List<TextColumn> parameters = casting.with(Role.PARAMETER);
    for (TextColumn column : casting.with(Role.LABEL)) {
      Profile profile = casting.profile(column);
      if (profile.name.isAny(Set.of("experiment", "experimentname"))
          && profile.distinct > 1
          && profile.isDiscrete()) {
        long configurations =
            IntStream.range(0, casting.table.size())
                .mapToObj(
                    row ->
                        Stream.concat(Stream.of(column), parameters.stream())
                            .map(c -> c.text(row))
                            .toList())
                .distinct()
                .limit(3L * profile.distinct)
                .count();
        if (configurations == 3L * profile.distinct) {
          casting.put(column, Field.of(column.name(), Role.CONTEXT).withGuessed(true));
        }
      }
    }
  }
}
