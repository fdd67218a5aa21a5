package dev.tunelens.internal.page;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tunelens.internal.chart.Chart;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.Heading;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.findings.Sheet;
import dev.tunelens.internal.write.CsvOutput;
import dev.tunelens.internal.write.Terminal;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPOutputStream;

/** The data behind a page's figures and tables, which its script draws on demand. */
public final class Payload {
  /** A table of more rows than this is cut, with a line that says so. */
  private static final int MOST_ROWS = 2000;

  private static final int PLAIN_UP_TO = 1 << 20;

  private final ObjectNode json = JsonNodeFactory.instance.objectNode();
  private final ArrayNode charts = json.putArray("charts");
  private final ArrayNode sheets = json.putArray("sheets");
  private final ArrayNode tables = json.putArray("tables");
  private final Map<Sheet, Integer> sheetIds = new HashMap<>();

  /** Stores a figure, and returns its number. */
  public int add(Chart chart) {
    charts.addObject().<ObjectNode>setAll(chart.spec()).put("csv", CsvOutput.text(chart.data()));
    return charts.size() - 1;
  }

  public int add(Block.Grid grid) {
    return add(grid.findings(), grid.rows());
  }

  public int add(Block.Claim claim) {
    return add(claim.findings(), claim.evidence());
  }

  /** Stores a table, and returns its number. Tables share their rows. */
  private int add(Findings findings, List<Row> rows) {
    Sheet sheet = rows.get(0).sheet();
    List<Heading> headings =
        sheet.headings().stream()
            .filter(h -> h.rank() != Heading.HIDDEN && !sheet.context().contains(h.name()))
            // On a narrow page, what is scrolled out of sight should be the details.
            .sorted(
                Comparator.comparing(
                    h -> h.rank() == Heading.DETAIL ? 2 : h.name().equals("configuration") ? 1 : 0))
            .toList();
    int id = sheetIds.computeIfAbsent(sheet, fresh -> declare(findings, headings));
    ObjectNode stored = sheets.get(id).withObjectProperty("rows");
    ArrayNode indexes =
        tables.addObject().put("sheet", id).put("total", rows.size()).putArray("rows");
    for (Row row : rows.subList(0, Math.min(rows.size(), MOST_ROWS))) {
      indexes.add(row.index());
      if (!stored.has(Integer.toString(row.index()))) {
        fill(
            stored
                .putArray(Integer.toString(row.index()))
                .add(Terminal.printable(findings.label(row.context()))),
            row,
            headings);
      }
    }
    return tables.size() - 1;
  }

  private int declare(Findings findings, List<Heading> headings) {
    ArrayNode columns = sheets.addObject().putArray("columns");
    columns.addObject().put("name", findings.groupNoun()).put("key", true);
    headings.forEach(
        h ->
            columns
                .addObject()
                .put("name", h.name())
                .put("numeric", h.numeric())
                .put("key", h.rank() == Heading.KEY));
    return sheets.size() - 1;
  }

  /** A cell is its text, or for a number its text and the value to sort by. */
  private static void fill(ArrayNode cells, Row row, List<Heading> headings) {
    for (Heading heading : headings) {
      String shown = Terminal.printable(row.shown(heading));
      double number = row.number(heading.name());
      if (Double.isFinite(number)) {
        cells.addArray().add(shown).add((float) number);
      } else {
        cells.add(shown);
      }
    }
  }

  /** Text that is safe inside a script element: JSON without "&lt;", or gzip in base64. */
  public String encode() {
    String text = json.toString();
    if (text.length() <= PLAIN_UP_TO) {
      return text.replace("<", "\\u003c");
    }
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed, 1 << 16)) {
      out.write(text.getBytes(StandardCharsets.UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return Base64.getEncoder().encodeToString(packed.toByteArray());
  }
}
