package dev.tunelens.internal.findings.write;

import dev.tunelens.internal.findings.CellText;
import dev.tunelens.internal.findings.Column;
import dev.tunelens.internal.findings.Column.Rank;
import dev.tunelens.internal.findings.ResultTable;
import dev.tunelens.internal.findings.Row;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Chooses the columns of a table that fit a width, and aligns them. */
final class TextTable {
  private static final String GAP = "  ";
  private static final int WIDEST_CELL = 36;
  private static final int CUT_CELL = 14;
  private static final int NARROWEST_TAIL = 28;

  /** A column of the input is nearly empty if under this share of the rows have a value. */
  private static final double SPARSE = 0.25;

  /** What tells the two columns of a pair apart, as in change_low and change_high. */
  private static final Pattern SIDE =
      Pattern.compile("_(low|high|from|to)$|^(baseline|candidate)(?=_|$)");

  private static final Set<String> PROSE = Set.of("configuration");

  private final Map<Column<?>, Integer> widths = new LinkedHashMap<>();
  private final List<String> omitted = new ArrayList<>();
  private final Map<Column<?>, Map<String, String>> shortened = new HashMap<>();
  private final Map<String, String> longWords = new HashMap<>();
  private final CellText readings;
  private final int width;
  private final @Nullable Column<?> tail;

  /** Shows the keys as columns if asked to, and otherwise leaves them to subheadings. */
  TextTable(ResultTable table, List<Row> rows, int width, boolean keys) {
    this.width = width;
    this.readings = CellText.byGroup(rows);
    Map<Column<?>, Double> filled = new HashMap<>();
    List<String> naming = naming(table, rows);
    // Prose goes last, where it has room to wrap.
    for (Column<?> column :
        table.columns().stream()
            .sorted(Comparator.comparing(h -> PROSE.contains(h.name())))
            .toList()) {
      boolean shownKey =
          keys && (!table.context().contains(column.name()) || naming.contains(column.name()));
      if ((column.rank() == Rank.KEY && !shownKey) || column.rank() == Rank.HIDDEN) {
        continue;
      }
      IntSummaryStatistics cells =
          rows.stream()
              .mapToInt(row -> Terminal.width(cell(row, column)))
              .filter(w -> w > 0)
              .summaryStatistics();
      if (cells.getCount() > 0) {
        widths.put(
            column, Math.max(cells.getMax(), Terminal.width(Terminal.printable(column.name()))));
        filled.put(column, (double) cells.getCount() / rows.size());
      }
    }

    Map<Column<?>, Integer> whole = Map.copyOf(widths);
    Column<?> last = widths.keySet().stream().reduce((a, b) -> b).orElse(null);
    tail =
        last != null && !last.numeric() && widths.getOrDefault(last, 0) > WIDEST_CELL ? last : null;
    widths.replaceAll(
        (column, w) -> column.equals(tail) ? NARROWEST_TAIL : Math.min(w, WIDEST_CELL));
    List<Column<?>> all = List.copyOf(widths.keySet());
    // Rather than lose a column, cut the text in those that are not the row's name.
    if (used() > width) {
      all.stream()
          .skip(1)
          .filter(h -> !h.numeric() && !h.equals(tail) && h.rank().compareTo(Rank.ESSENTIAL) > 0)
          .forEach(h -> widths.merge(h, Math.max(CUT_CELL, Terminal.width(h.name())), Math::min));
    }
    dropUntilItFits(filled);
    widen(whole);
    widths.forEach(
        (column, w) -> {
          if (column.equals(tail)) {
            int room = width - used() + NARROWEST_TAIL;
            List<String> words =
                rows.stream()
                    .map(row -> cell(row, column))
                    .filter(text -> Terminal.width(text) > room)
                    .flatMap(text -> Stream.of(text.split(" ", -1)))
                    .toList();
            longWords.putAll(Abbreviations.of(words, room));
          } else if (w < whole.getOrDefault(column, 0)) {
            shortened.put(
                column, Abbreviations.of(rows.stream().map(row -> cell(row, column)).toList(), w));
          }
        });
    all.stream()
        .filter(column -> !widths.containsKey(column))
        .forEach(column -> omitted.add(column.name()));
  }

  /** Drops the input's nearly empty columns first, and then by rank, from the right. */
  private void dropUntilItFits(Map<Column<?>, Double> filled) {
    List<Column<?>> order = new ArrayList<>(widths.keySet());
    Collections.reverse(order);
    order.sort(
        Comparator.<Column<?>>comparingDouble(
                h ->
                    h.rank().compareTo(Rank.ESSENTIAL) > 0 && h.attributes().containsKey("role")
                        ? Math.min(SPARSE, filled.getOrDefault(h, 0.0))
                        : SPARSE)
            .thenComparing(Column::rank, Comparator.reverseOrder()));
    for (Column<?> column : order) {
      if (used() <= width || widths.size() == 1) {
        return;
      }
      if (widths.remove(column) != null && widths.size() > 1) {
        // Half of a pair would mislead.
        widths.keySet().stream()
            .filter(other -> arePair(column, other))
            .findFirst()
            .ifPresent(widths::remove);
      }
    }
  }

  private static boolean arePair(Column<?> one, Column<?> other) {
    if (one.attributes().containsKey("role") || other.attributes().containsKey("role")) {
      return false;
    }
    Matcher first = SIDE.matcher(one.name());
    Matcher second = SIDE.matcher(other.name());
    return (one.attributes().containsKey("bound") && other.attributes().containsKey("bound"))
        || (first.find()
            && second.find()
            && first.replaceFirst("").equals(second.replaceFirst("")));
  }

  /** Gives the room that is left to the columns that were cut. Prose keeps half of it. */
  private void widen(Map<Column<?>, Integer> whole) {
    int spare = Math.max(0, width - used()) / (tail != null && widths.containsKey(tail) ? 2 : 1);
    for (Map.Entry<Column<?>, Integer> column : widths.entrySet()) {
      if (!column.getKey().equals(tail)) {
        int more = Math.min(spare, whole.getOrDefault(column.getKey(), 0) - column.getValue());
        column.setValue(column.getValue() + more);
        spare -= more;
      }
    }
  }

  List<String> omitted() {
    return omitted;
  }

  String header() {
    Map<String, String> names =
        Abbreviations.of(
            widths.keySet().stream().map(h -> Terminal.printable(h.name())).toList(), WIDEST_CELL);
    return line(
        column -> {
          String name = Terminal.printable(column.name());
          return Terminal.width(name) <= widths.getOrDefault(column, 0)
              ? name
              : names.getOrDefault(name, name);
        });
  }

  String line(Row row) {
    return line(
        column -> {
          String text = cell(row, column);
          return shortened.getOrDefault(column, Map.of()).getOrDefault(text, text);
        });
  }

  private String line(Function<Column<?>, String> cells) {
    StringBuilder out = new StringBuilder();
    widths.forEach(
        (column, w) -> {
          out.append(GAP);
          if (column.equals(tail)) {
            int indent = used() - NARROWEST_TAIL;
            out.append(
                wrapped(cells.apply(column), width - indent)
                    .replace("\n", "\n" + " ".repeat(indent)));
          } else {
            String text = Terminal.shorten(cells.apply(column), w);
            String padding = " ".repeat(w - Terminal.width(text));
            out.append(column.numeric() ? padding + text : text + padding);
          }
        });
    return out.toString().stripTrailing() + "\n";
  }

  private String wrapped(String text, int room) {
    return Terminal.wrap("", text, room)
        .lines()
        .map(line -> Terminal.shorten(longWords.getOrDefault(line, line), room))
        .collect(Collectors.joining("\n"));
  }

  private int used() {
    return widths.values().stream().mapToInt(w -> w + GAP.length()).sum();
  }

  private String cell(Row row, Column<?> column) {
    return Terminal.printable(readings.shown(row, column));
  }

  /** The last of the keys that tell the rows apart, since a workload's name implies its parts. */
  private static List<String> naming(ResultTable table, List<Row> rows) {
    List<String> kept = new ArrayList<>(table.context());
    for (String key : table.context()) {
      List<String> rest = kept.stream().filter(other -> !other.equals(key)).toList();
      if (rows.stream()
              .map(row -> rest.stream().map(row.context()::get).toList())
              .distinct()
              .count()
          == rows.size()) {
        kept.remove(key);
      }
    }
    return kept;
  }
}
