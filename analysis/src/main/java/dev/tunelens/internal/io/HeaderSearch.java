package dev.tunelens.internal.io;

import de.siegmar.fastcsv.reader.CsvRecord;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/** Finds the header of a table whose column names are not known, below any titles and comments. */
final class HeaderSearch {
  private final List<List<String>> rows;
  private final List<CsvRecord> records;

  /** How far the data rows reach. */
  private final int width;

  HeaderSearch(List<CsvRecord> records) {
    this.records = records;
    this.rows = records.stream().map(Layout::clean).toList();
    int[] extents =
        rows.stream()
            .filter(row -> extent(row) > 1 && !isComment(row))
            .mapToInt(HeaderSearch::extent)
            .sorted()
            .toArray();
    this.width = extents.length == 0 ? 2 : extents[extents.length / 2];
  }

  /** The header's position among the rows, or −1. */
  int header() {
    int best = -1;
    for (int i = 0; i < rows.size(); i++) {
      List<String> row = rows.get(i);
      long numbers = row.stream().filter(NumberStyle::isNumber).count();
      if (numbers > 0 && extent(row) >= width && !isComment(row) && !isTitle(i)) {
        // The data start here, unless this is a header with a few numbers for names.
        // Wider rows may have been appended to a narrow table.
        boolean found =
            best >= 0
                && (2 * extent(rows.get(best)) > width
                    || (best + 1 < i && rows.get(best + 1).size() == rows.get(best).size()));
        return found ? best : numbers * 4 <= filled(row) && !hasDecimals(row) ? i : -1;
      }
      if (numbers == 0 && extent(row) > 1 && !isTitle(i)) {
        if (extent(row) >= width && 2 * filled(row) >= extent(row)) {
          return i;
        }
        best = best < 0 || filled(row) >= filled(rows.get(best)) ? i : best;
      }
    }
    return best;
  }

  /** Whether the row is a title or a comment that happens to be as wide as the header below it. */
  private boolean isTitle(int at) {
    int next = at + 1;
    while (next < rows.size() && extent(rows.get(next)) == 0) {
      next++;
    }
    if (next == rows.size()) {
      return false;
    }
    List<String> below = rows.get(next);
    boolean comment = isComment(rows.get(at));
    boolean apart =
        records.get(next).getStartingLineNumber() > records.get(at).getStartingLineNumber() + 1;
    boolean names =
        extent(below) >= width
            && 2 * filled(below) > width
            && below.stream()
                .noneMatch(
                    c -> NumberStyle.isNumber(c) || (!c.isEmpty() && NumberStyle.isMissing(c)));
    return (comment && isComment(below))
        || (names && (comment || (apart && filled(below) >= filled(rows.get(at)))));
  }

  /** How well the rows agree with this header: the share that are as wide, then the width. */
  double fit(int header) {
    int fields = rows.get(header).size();
    // Split at its decimal commas, a row of 0,5;0,25 gives pieces such as 5;0, which are no names.
    if (2 * rows.get(header).stream().filter(cell -> cell.matches("\\d+[;\t|].*")).count()
        > fields) {
      return 0;
    }
    int named = extent(rows.get(header));
    List<List<String>> data = below(header);
    long agree =
        data.stream().filter(row -> row.size() >= named && extent(row) <= fields + 1).count();
    double share = data.isEmpty() ? 0.5 : (double) agree / data.size();
    // The wrong separator splits quoted text, and leaves its quotes in the cells.
    boolean split =
        rows.get(header).stream().anyMatch(cell -> StringUtils.countMatches(cell, '"') % 2 == 1);
    return share < 0.3 ? 0 : Math.min(share, split ? 0.2 : 0.8) + named * 1e-6;
  }

  /** Whether rows begin with a number that the header has no field for, as R writes them. */
  boolean hasRowNames(int header) {
    List<List<String>> data = below(header);
    return !data.isEmpty()
        && data.stream()
            .allMatch(
                row -> row.size() == rows.get(header).size() + 1 && row.get(0).matches("\\d+"))
        && IntStream.range(0, data.size())
            .allMatch(i -> data.get(i).get(0).equals(String.valueOf(i + 1)))
        && data.stream().anyMatch(row -> extent(row) == row.size());
  }

  private List<List<String>> below(int header) {
    return rows.stream()
        .skip(header + 1L)
        .filter(r -> extent(r) > 0 && (!isComment(r) || r.size() == rows.get(header).size()))
        .toList();
  }

  private static boolean isComment(List<String> row) {
    return row.get(0).startsWith("#");
  }

  private static boolean hasDecimals(List<String> row) {
    return row.stream().anyMatch(cell -> NumberStyle.isNumber(cell) && !cell.matches("\\d+"));
  }

  private static long filled(List<String> row) {
    return row.stream().filter(cell -> !cell.isEmpty()).count();
  }

  static int extent(List<String> row) {
    int extent = row.size();
    while (extent > 0 && row.get(extent - 1).isEmpty()) {
      extent--;
    }
    return extent;
  }
}
