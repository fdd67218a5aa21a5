package dev.tunelens.internal.page;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tunelens.internal.analyses.report.Answer;
import dev.tunelens.internal.chart.Json;
import dev.tunelens.internal.chart.Node;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.ResultTable;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.findings.write.CsvOutput;
import dev.tunelens.internal.model.runs.Role;
import java.util.ArrayList;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * The data behind a page's figures and tables, which its script draws on demand. The page says what
 * it needs as it is written, and {@link #encode} spells it all out on every core.
 */
public final class Payload {
  /** A table of more rows than this is cut, with a line that says so. The runs are never cut. */
  private static final int MOST_ROWS = 2000;

  private static final JsonNodeFactory JSON = JsonNodeFactory.instance;

  private final IdentityHashMap<Block.Figure, NamedFigure> named = new IdentityHashMap<>();
  private final List<NamedFigure> charts = new ArrayList<>();
  private final Map<ResultTable, Sheet> sheets = new LinkedHashMap<>();
  private final ArrayNode tables = JSON.arrayNode();

  public Payload(Page page) {
    NamedFigure.of(page).forEach(one -> named.put(one.figure(), one));
  }

  /** Stores one of the page's figures, and returns its number. */
  public int add(Block.Figure figure) {
    charts.add(Objects.requireNonNull(named.get(figure)));
    return charts.size() - 1;
  }

  public int add(Block.Grid grid) {
    return add(grid.findings(), grid.rows());
  }

  public int add(Answer.Point point) {
    return add(point.findings(), point.evidence());
  }

  /** Stores a table, and returns its number. Tables share their rows. */
  private int add(Findings findings, List<Row> rows) {
    Sheet sheet =
        sheets.computeIfAbsent(
            rows.get(0).table(), table -> new Sheet(sheets.size(), findings, table));
    ArrayNode positions =
        tables.addObject().put("sheet", sheet.id()).put("total", rows.size()).putArray("rows");
    rows.stream()
        .limit(sheet.listsRuns() ? rows.size() : MOST_ROWS)
        .forEach(row -> positions.add(sheet.add(row)));
    return tables.size() - 1;
  }

  /** The JSON, in a form that is safe inside a script element. */
  public String encode() {
    List<Supplier<String>> parts = new ArrayList<>();
    array(parts, "{\"charts\":[", charts, this::json);
    array(parts, "],\"sheets\":[", sheets.values(), sheet -> Json.text(sheet.json()));
    parts.add(() -> "],\"tables\":" + Json.text(tables) + "}");
    return Packing.pack(parts);
  }

  private static <T> void array(
      List<Supplier<String>> parts, String opening, Collection<T> items, Function<T, String> json) {
    parts.add(() -> opening);
    int first = parts.size();
    for (T item : items) {
      String comma = parts.size() > first ? "," : "";
      parts.add(() -> comma + json.apply(item));
    }
  }

  /** The chart, with its data and the name that its group has in the table of runs. */
  private String json(NamedFigure figure) {
    ResultTable data = figure.chart().data();
    ObjectNode fields = JSON.objectNode().put("csv", CsvOutput.text(rounded(data)));
    if (data.size() > 0) {
      Map<String, String> key = data.row(0).context();
      sheets.values().stream()
          .filter(sheet -> sheet.listsRuns() && key.equals(data.row(data.size() - 1).context()))
          .flatMap(sheet -> sheet.label(key).stream())
          .forEach(label -> fields.put("group", label));
    }
    return figure.json(fields);
  }

  /** Estimates to the digits that are drawn. The others would be a tenth of a large page. */
  private static ResultTable rounded(ResultTable data) {
    return new ResultTable(
        data.spec(),
        data.columns(),
        data.context(),
        data.size(),
        (row, at) -> {
          Object cell = data.cell(row, at);
          return cell instanceof Double number
                  && Double.isFinite(number)
                  && !Role.PARAMETER.label().equals(data.columns().get(at).attributes().get("role"))
              ? Node.number(number).numberValue()
              : cell;
        });
  }
}
