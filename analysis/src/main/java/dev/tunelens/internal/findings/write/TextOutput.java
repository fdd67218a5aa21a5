package dev.tunelens.internal.findings.write;

import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.findings.CitedTakeaway;
import dev.tunelens.internal.findings.Column;
import dev.tunelens.internal.findings.Column.Rank;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.ResultTable;
import dev.tunelens.internal.findings.Row;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The takeaways and then the main table, laid out for a terminal. */
public final class TextOutput {

  private static final int SCREENFUL = 40;

  private static final int IN_FULL = 3;

  private final int width;
  private final int mostRows;

  private TextOutput(int width, int mostRows) {
    this.width = width;
    this.mostRows = mostRows;
  }

  /** Every row, for a file or a pipe. */
  public static TextOutput whole() {
    return new TextOutput(Terminal.DEFAULT_WIDTH, Integer.MAX_VALUE);
  }

  /** Only the first rows, so that the takeaways do not scroll away. */
  public static TextOutput screen(int width) {
    return new TextOutput(width, SCREENFUL);
  }

  public String text(Findings findings) {
    StringWriter out = new StringWriter();
    try {
      write(findings, out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return out.toString();
  }

  public void write(Findings findings, Writer out) throws IOException {
    for (CitedTakeaway takeaway : findings.overall()) {
      out.write(Terminal.wrap("- ", takeaway.text(), width));
    }
    if (!findings.main().isShown()) {
      return;
    }
    // With many workloads, a row for each says more than the first few of them in full.
    ResultTable table =
        findings.tables().stream()
            .filter(one -> one.spec().isOverview() && one.size() > IN_FULL)
            .findFirst()
            .orElse(findings.main());
    List<Row> rows =
        IntStream.range(0, Math.min(table.size(), mostRows)).mapToObj(table::row).toList();
    boolean rowForEach =
        rows.size() > 1
            && !table.context().isEmpty()
            && rows.stream().map(Row::context).distinct().count() == rows.size();
    TextTable text = new TextTable(table, rows, width, rowForEach);
    String subheading = null;
    boolean blank = !findings.overall().isEmpty();
    for (Row row : rows) {
      String next = rowForEach ? "" : subheading(findings, row);
      if (!next.equals(subheading)) {
        out.write(blank ? "\n" : "");
        out.write(next.isEmpty() ? "" : Terminal.wrap("", next, width));
        out.write(text.header());
        subheading = next;
        blank = true;
      }
      out.write(text.line(row));
    }
    String footer = footer(findings, table, table.size() - rows.size(), text.omitted());
    if (!footer.isEmpty()) {
      out.write((blank ? "\n" : "") + Terminal.wrap("", footer, width));
    }
  }

  private static String subheading(Findings findings, Row row) {
    List<String> parts = new ArrayList<>();
    if (!row.table().context().isEmpty()) {
      parts.add(findings.label(row.context()));
    }
    for (Column<?> column : row.table().columns()) {
      if (column.rank() == Rank.KEY && !row.table().context().contains(column.name())) {
        parts.add(row.text(column));
      }
    }
    parts.removeIf(String::isEmpty);
    return String.join(": ", parts);
  }

  private static String footer(
      Findings findings, ResultTable shown, int hiddenRows, List<String> hiddenColumns) {
    List<String> hidden = new ArrayList<>();
    if (hiddenRows > 0) {
      hidden.add(Words.count(hiddenRows, "more row"));
    }
    if (!hiddenColumns.isEmpty()) {
      hidden.add(
          (hiddenColumns.size() == 1 ? "the column " : "the columns ")
              + Words.list(hiddenColumns, 6));
    }
    List<String> sentences = new ArrayList<>();
    if (findings.main().size() == 0) {
      sentences.add(findings.main().spec().whenEmpty());
    } else if (!hidden.isEmpty()) {
      sentences.add("Not shown: " + String.join("; ", hidden) + ". CSV and JSON hold everything.");
    }
    List<String> others =
        Stream.concat(
                findings.tables().stream()
                    .filter(s -> s.size() > 0 && !s.equals(shown))
                    .map(ResultTable::name),
                findings.onRequest().stream())
            .toList();
    if (!others.isEmpty()) {
      sentences.add("Other tables: " + String.join(", ", others) + ".");
    }
    return String.join(" ", sentences);
  }
}
