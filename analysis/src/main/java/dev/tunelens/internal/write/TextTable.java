package dev.tunelens.internal.write;

import dev.tunelens.internal.findings.Heading;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.findings.Sheet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Chooses the columns of a table that fit a width, and aligns them. */
final class TextTable {
  private static final String GAP = "  ";
  private static final int WIDEST_CELL = 36;
  private static final int CUT_CELL = 14;
  private static final int NARROWEST_TAIL = 28;

  private static final Set<String> PROSE = Set.of("configuration");

  private final Map<Heading, Integer> widths = new LinkedHashMap<>();
  private final List<String> omitted = new ArrayList<>();
  private final int width;
  private final @Nullable Heading tail;

  TextTable(Sheet sheet, List<Row> rows, int width) {
    this.width = width;
    // Prose goes last, where it has room to wrap.
    for (Heading heading :
        sheet.headings().stream()
            .sorted(Comparator.comparing(h -> PROSE.contains(h.name())))
            .toList()) {
      if (heading.rank() == Heading.KEY || heading.rank() == Heading.HIDDEN) {
        continue;
      }
      int widest =
          rows.stream().mapToInt(row -> Terminal.width(cell(row, heading))).max().orElse(0);
      if (widest > 0) {
        widths.put(heading, Math.max(widest, Terminal.width(Terminal.printable(heading.name()))));
      }
    }

    Heading last = widths.keySet().stream().reduce((a, b) -> b).orElse(null);
    tail =
        last != null && !last.numeric() && widths.getOrDefault(last, 0) > WIDEST_CELL ? last : null;
    widths.replaceAll(
        (heading, w) -> heading.equals(tail) ? NARROWEST_TAIL : Math.min(w, WIDEST_CELL));
    List<Heading> all = List.copyOf(widths.keySet());
    // Rather than lose a column, cut the text in those that are not the row's name.
    if (used() > width) {
      all.stream()
          .skip(1)
          .filter(h -> !h.numeric() && !h.equals(tail) && h.rank() > Heading.ESSENTIAL)
          .forEach(h -> widths.merge(h, Math.max(CUT_CELL, Terminal.width(h.name())), Math::min));
    }
    while (used() > width && widths.size() > 1) {
      widths.remove(
          widths.keySet().stream().reduce((a, b) -> b.rank() >= a.rank() ? b : a).orElseThrow());
    }
    all.stream()
        .filter(heading -> !widths.containsKey(heading))
        .forEach(heading -> omitted.add(heading.name()));
  }

  List<String> omitted() {
    return omitted;
  }

  String header() {
    return line(heading -> Terminal.printable(heading.name()));
  }

  String line(Row row) {
    return line(heading -> cell(row, heading));
  }

  private String line(Function<Heading, String> cells) {
    StringBuilder out = new StringBuilder();
    widths.forEach(
        (heading, w) -> {
          out.append(GAP);
          if (heading.equals(tail)) {
            int indent = used() - NARROWEST_TAIL;
            out.append(
                wrapped(cells.apply(heading), width - indent)
                    .replace("\n", "\n" + " ".repeat(indent)));
          } else {
            String text = Terminal.shorten(cells.apply(heading), w);
            String padding = " ".repeat(w - Terminal.width(text));
            out.append(heading.numeric() ? padding + text : text + padding);
          }
        });
    return out.toString().stripTrailing() + "\n";
  }

  private static String wrapped(String text, int room) {
    return Terminal.wrap("", text, room)
        .lines()
        .map(line -> Terminal.shorten(line, room))
        .collect(Collectors.joining("\n"));
  }

  private int used() {
    return widths.values().stream().mapToInt(w -> w + GAP.length()).sum();
  }

  private static String cell(Row row, Heading heading) {
    return Terminal.printable(row.shown(heading));
  }
}
