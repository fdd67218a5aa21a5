package dev.tunelens.internal.tables;

import dev.tunelens.internal.base.Notice;
import dev.tunelens.internal.rawtable.RawTable;
import dev.tunelens.internal.rawtable.TextColumn;
import java.util.Optional;
import java.util.function.Consumer;

/** One tool's way of laying out a table of runs. */
interface Dialect {
  /** The name for {@code --from}. */
  String name();

  boolean recognizes(RawTable table);

  /** Gives every column a role, or drops it. */
  Casting cast(RawTable table, Consumer<Notice> notes);

  /** The column whose value names a run in every export, so that none is read twice. */
  default Optional<TextColumn> identity(RawTable table) {
    return Optional.empty();
  }
}
