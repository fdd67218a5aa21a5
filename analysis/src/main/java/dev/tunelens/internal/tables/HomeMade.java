package dev.tunelens.internal.tables;

import dev.tunelens.internal.base.Notice;
import dev.tunelens.internal.rawtable.RawTable;
import java.util.function.Consumer;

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
    Casting casting = new Casting(table, notes);
    new Guess(casting).status().prefixed().rest().complete();
    DerivedColumns.demote(casting);
    Headlines.directByRank(casting);
    Headlines.scoreAndTime(casting);
    Headlines.checkTimes(casting);
    return casting;
  }
}
