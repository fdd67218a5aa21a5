package dev.tunelens.internal.load.tables;

import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.load.rawtable.TextColumn;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.Role;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Makes labels of guessed parameters that spell out others, or are a multiple of an amount of
 * machines or data, as total memory is. They cannot be set apart from it, and would split its
 * effect. Other settings that move together stay parameters, since each must be set.
 */
final class DerivedColumns {
  private static final int MOST_PARAMETERS = 30;
  private static final int ROWS_JUDGED = 5_000;

  private DerivedColumns() {}

  static void demote(ColumnRoles roles) {
    List<TextColumn> parameters =
        roles.with(Role.PARAMETER).stream().filter(c -> roles.profile(c).distinct > 1).toList();
    if (parameters.size() > MOST_PARAMETERS) {
      return;
    }
    List<String> derived = new ArrayList<>();
    List<TextColumn> free = new ArrayList<>();
    for (TextColumn column : parameters) {
      boolean candidate =
          roles.field(column).guessed() && !Vocabulary.isSetting(roles.profile(column));
      Optional<String> sources = candidate ? sources(roles, column, free) : Optional.empty();
      if (sources.isEmpty() && roles.field(column).guessed() && !roles.profile(column).numeric) {
        sources = spelled(roles, column, parameters);
      }
      if (sources.isEmpty()) {
        free.add(column);
      } else {
        roles.put(column, Field.of(column.name(), Role.LABEL).withGuessed(true));
        derived.add(column.name() + " from " + sources.get());
      }
    }
    if (!derived.isEmpty()) {
      roles.note(
          NoteCode.COLUMN_DERIVED
              .note(
                  "Columns that follow from others are not ranked as parameters. To have one ranked, use --param.")
              .at(String.join("; ", derived)));
    }
  }

  /** The two or more parameters whose values make up this column's names, as in lr0.1_bs32. */
  private static Optional<String> spelled(
      ColumnRoles roles, TextColumn names, List<TextColumn> parameters) {
    List<TextColumn> parts =
        parameters.stream()
            .filter(
                other ->
                    other != names && roles.profile(other).distinct < roles.profile(names).distinct)
            .filter(
                other ->
                    IntStream.range(0, Math.min(roles.table.size(), ROWS_JUDGED))
                        .allMatch(row -> names.text(row).contains(other.text(row))))
            .toList();
    int[] cells = new int[roles.sample().size()];
    for (TextColumn part : parts) {
      cells = RowSample.combined(cells, roles.sample().codes(part));
    }
    boolean saysNoMore =
        RowSample.levels(RowSample.combined(cells, roles.sample().codes(names)))
            == RowSample.levels(cells);
    // In bert-12-8 the letters say something of their own.
    long stems =
        IntStream.range(0, Math.min(roles.table.size(), ROWS_JUDGED))
            .mapToObj(
                row ->
                    parts.stream()
                        .filter(part -> !roles.profile(part).numeric)
                        .map(part -> part.text(row))
                        .reduce(names.text(row), (name, part) -> name.replace(part, "")))
            .map(name -> name.replaceAll("\\P{L}", ""))
            .distinct()
            .count();
    return parts.size() > 1 && saysNoMore && stems == 1
        ? Optional.of(Words.list(parts.stream().map(TextColumn::name).toList(), 5))
        : Optional.empty();
  }

  private static Optional<String> sources(
      ColumnRoles roles, TextColumn column, List<TextColumn> earlier) {
    int rows = roles.table.size();
    for (TextColumn base : earlier) {
      ValueProfile profile = roles.profile(base);
      boolean amount = Vocabulary.isPlatform(profile) || Vocabulary.isInputSize(profile.name);
      if (amount && profile.distinct >= 3 && profile.numeric) {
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
      MetricCell own = MetricCell.of(column.text(row));
      MetricCell other = MetricCell.of(base.text(row));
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
