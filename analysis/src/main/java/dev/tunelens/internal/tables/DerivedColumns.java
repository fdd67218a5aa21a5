package dev.tunelens.internal.tables;

import dev.tunelens.internal.base.Notice;
import dev.tunelens.internal.model.Field;
import dev.tunelens.internal.model.Role;
import dev.tunelens.internal.rawtable.TextColumn;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;

/**
 * Makes labels of guessed parameters that are a multiple of an earlier one, as total memory is of
 * the number of machines. They cannot be set apart from it, and would split its effect.
 */
final class DerivedColumns {
  private static final int MOST_PARAMETERS = 30;
  private static final int ROWS_JUDGED = 5_000;

  private DerivedColumns() {}

  static void demote(Casting casting) {
    List<TextColumn> parameters =
        casting.with(Role.PARAMETER).stream().filter(c -> casting.profile(c).distinct > 1).toList();
    if (parameters.size() > MOST_PARAMETERS) {
      return;
    }
    List<String> derived = new ArrayList<>();
    List<TextColumn> free = new ArrayList<>();
    for (TextColumn column : parameters) {
      boolean candidate =
          casting.field(column).guessed() && !Vocabulary.isSetting(casting.profile(column));
      Optional<String> sources = candidate ? sources(casting, column, free) : Optional.empty();
      if (sources.isEmpty()) {
        free.add(column);
      } else {
        casting.put(column, Field.of(column.name(), Role.LABEL).withGuessed(true));
        derived.add(column.name() + " from " + sources.get());
      }
    }
    if (!derived.isEmpty()) {
      casting.note(
          Notice.info(
                  "column-derived",
                  "Columns that follow from others are not ranked as parameters. To have one ranked, use --param.")
              .at(String.join("; ", derived)));
    }
  }

  private static Optional<String> sources(
      Casting casting, TextColumn column, List<TextColumn> earlier) {
    int rows = casting.table.size();
    for (TextColumn base : earlier) {
      if (casting.profile(base).distinct >= 3 && casting.profile(base).numeric) {
        if (isMultiple(column, base, row -> "", rows)) {
          return Optional.of(base.name());
        }
        for (TextColumn kind : earlier) {
          if (kind != base && isMultiple(column, base, kind::text, rows)) {
            return Optional.of(base.name() + " and " + kind.name());
          }
        }
      }
    }
    return Optional.empty();
  }

  /** Whether column / base is the same wherever the kind is, over three bases a kind or more. */
  private static boolean isMultiple(
      TextColumn column, TextColumn base, IntFunction<String> kind, int rows) {
    Map<String, Double> ratios = new HashMap<>();
    Set<List<String>> seen = new HashSet<>();
    for (int row = 0; row < rows; row += 1 + rows / ROWS_JUDGED) {
      Measurement own = Measurement.of(column.text(row));
      Measurement other = Measurement.of(base.text(row));
      double ratio = own == null || other == null ? Double.NaN : own.value() / other.value();
      double known = ratios.computeIfAbsent(kind.apply(row), key -> ratio);
      if (!(Math.abs(ratio - known) <= 1e-9 * Math.abs(known))) {
        return false;
      }
      seen.add(List.of(kind.apply(row), base.text(row)));
    }
    return seen.size() >= 3 * ratios.size();
  }
}
