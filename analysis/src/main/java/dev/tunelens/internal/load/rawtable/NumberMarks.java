package dev.tunelens.internal.load.rawtable;

import dev.tunelens.internal.base.Parallel;
import dev.tunelens.internal.io.NumberStyle;
import dev.tunelens.internal.model.runs.ColumnName;
import dev.tunelens.internal.model.runs.MetricNames;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Rewrites a table's numbers with a decimal point and no grouping, where that is safe. */
final class NumberMarks {
  private static final int CELLS_JUDGED = 5_000;

  /** "128,256" under such a name is two layers. */
  private static final Set<String> LISTS =
      ColumnName.vocabulary(
          "layers hidden units shape dims range filters sizes channels milestones ids");

  private static final Pattern GROUPED =
      Pattern.compile("\\d[ '\u2019\u00a0\u202f]\\d{3}|\u2212|\\d\\.\\d{3}\\.\\d");

  private NumberMarks() {}

  /**
   * Settles each column by its own values, or else by the whole table's.
   *
   * @param commaMayBeDecimal whether the separator leaves the comma free to mark decimals
   */
  static RawTable settle(RawTable table, boolean commaMayBeDecimal) {
    List<NumberStyle> own = Parallel.map(table.columns(), c -> style(c, commaMayBeDecimal));
    int lead =
        Collections.frequency(own, NumberStyle.COMMA)
            - Collections.frequency(own, NumberStyle.POINT);
    NumberStyle usual =
        lead == 0 ? NumberStyle.UNSURE : lead > 0 ? NumberStyle.COMMA : NumberStyle.POINT;
    List<TextColumn> settled = new ArrayList<>();
    for (int i = 0; i < own.size(); i++) {
      TextColumn column = table.columns().get(i);
      NumberStyle style = own.get(i) == NumberStyle.UNSURE ? usual : own.get(i);
      settled.add(needs(column, style) ? column.map(style::normalize) : column);
    }
    return new RawTable(settled, table.places());
  }

  private static NumberStyle style(TextColumn column, boolean commaMayBeDecimal) {
    if (!column.contains(",") && !column.contains(".")) {
      return NumberStyle.UNSURE;
    }
    NumberStyle style = NumberStyle.of(marked(column));
    boolean doubtful = style == NumberStyle.COMMA && (!commaMayBeDecimal || isList(column));
    return doubtful && !isSurelyDecimal(column) ? NumberStyle.UNSURE : style;
  }

  private static boolean needs(TextColumn column, NumberStyle style) {
    if (!column.contains(",")) {
      return (style == NumberStyle.COMMA && column.contains("."))
          || (Stream.of(" ", "'", "\u2019", "\u00a0", "\u202f", "\u2212").anyMatch(column::contains)
              && column.cells().anyMatch(cell -> GROUPED.matcher(cell).find()));
    }
    if (isSurelyDecimal(column)) {
      return true;
    }
    boolean pairs =
        style != NumberStyle.COMMA && NumberStyle.of(marked(column)) == NumberStyle.COMMA;
    return !pairs && !isList(column);
  }

  private static boolean isList(TextColumn column) {
    return ColumnName.of(column.name()).hasAny(LISTS);
  }

  /** "64,32" may be a pair of sizes; "0,5" and a loss of "1,25" are not. */
  private static boolean isSurelyDecimal(TextColumn column) {
    return MetricNames.namesResult(column.name())
        || (!isList(column)
            && marked(column)
                .anyMatch(cell -> cell.matches("-?0,\\d+|-?\\d+,\\d{5,}|.*,\\d+[eE].*")));
  }

  private static Stream<String> marked(TextColumn column) {
    return column
        .cells()
        .filter(cell -> cell.indexOf(',') >= 0 || cell.indexOf('.') >= 0)
        .limit(CELLS_JUDGED);
  }
}
