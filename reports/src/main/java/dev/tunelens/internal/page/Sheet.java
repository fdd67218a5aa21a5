package dev.tunelens.internal.page;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tunelens.internal.analyses.runs.RunsSpec;
import dev.tunelens.internal.analyses.search.SearchSpec;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.chart.Node;
import dev.tunelens.internal.findings.CellText;
import dev.tunelens.internal.findings.Column;
import dev.tunelens.internal.findings.Column.Rank;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.ResultTable;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.findings.write.Terminal;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.Level;
import dev.tunelens.internal.model.runs.NumberText;
import dev.tunelens.internal.model.runs.Role;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;

/** The rows of a result table that a page shows. Tables on the page share them. */
final class Sheet {
  /** With more rows than this, settings have seven digits. All would double the page's size. */
  private static final int MOST_EXACT = 20_000;

  private static final int RUNS_NAMED = 3;

  private final int id;
  private final Findings findings;
  private final ResultTable table;
  private final List<Row> rows = new ArrayList<>();
  private final Map<Integer, Integer> positions = new HashMap<>();

  Sheet(int id, Findings findings, ResultTable table) {
    this.id = id;
    this.findings = findings;
    this.table = table;
  }

  int id() {
    return id;
  }

  boolean listsRuns() {
    return table.spec().equals(RunsSpec.TABLE);
  }

  /** What the sheet calls a group, if it has that one among others. */
  Optional<String> label(Map<String, String> key) {
    return Optional.ofNullable(findings.labels().get(key))
        .filter(label -> findings.labels().size() > 1)
        .map(Terminal::printable);
  }

  /** Stores a row, and returns its position. */
  int add(Row row) {
    if (positions.putIfAbsent(row.index(), rows.size()) == null) {
      rows.add(row);
    }
    return Objects.requireNonNull(positions.get(row.index()));
  }

  /** Column by column, which compresses far better than row by row. */
  JsonNode json() {
    ObjectNode json =
        JsonNodeFactory.instance
            .objectNode()
            .put("name", table.name())
            .put("listsRuns", listsRuns());
    ArrayNode columns = json.putArray("columns");
    if (listsRuns()) {
      addTexts(columns, "run", row -> String.join(", ", row.runs()));
    } else if (!table.has(SearchSpec.Members.TRIAL)
        && rows.stream().anyMatch(row -> row.runs().size() == 1)) {
      addTexts(
          columns,
          rows.stream().flatMap(row -> row.runs().stream()).allMatch(Level::isCount)
              ? "trial"
              : "run",
          row -> Words.list(row.runs(), RUNS_NAMED));
    }
    addTexts(columns, Findings.groupNoun(table), row -> findings.label(row.context()))
        .put("key", true);
    CellText readings = CellText.byGroup(rows);
    table.columns().stream()
        .filter(column -> column.rank() != Rank.HIDDEN && !table.context().contains(column.name()))
        // On a narrow page, what is scrolled out of sight should be the details.
        .sorted(
            Comparator.comparing(
                column ->
                    column.rank() == Rank.DETAIL
                        ? 2
                        : column.name().equals("configuration") ? 1 : 0))
        .forEach(column -> fill(columns.addObject(), column, readings));
    // A filter can name each column that makes up a group.
    for (Column<?> column : listsRuns() ? table.columns() : List.<Column<?>>of()) {
      if (table.context().contains(column.name()) || column.rank() == Rank.HIDDEN) {
        addTexts(columns, column.name(), row -> row.text(column))
            .put("name", column.name())
            .put("hidden", true);
      }
    }
    return json;
  }

  private ObjectNode addTexts(ArrayNode columns, String name, Function<Row, String> text) {
    ObjectNode column =
        columns.addObject().put("name", name).put("heading", ColumnHeading.words(name));
    // A user's own column may have this name, and a filter must still tell the two apart.
    if (table.columns().stream()
        .anyMatch(
            own -> own.name().equalsIgnoreCase(name) && !table.context().contains(own.name()))) {
      column.put("name", "#" + name);
    }
    ArrayNode texts = column.putArray("texts");
    rows.forEach(row -> texts.add(Terminal.printable(text.apply(row))));
    return column;
  }

  /** A duration has no text, since its unit depends on the rows that it is shown with. */
  private void fill(ObjectNode json, Column<?> column, CellText readings) {
    json.put("name", Terminal.printable(column.name()))
        .put("heading", Terminal.printable(ColumnHeading.of(column, table.spec())))
        .put("numeric", column.numeric())
        .put("key", column.rank() == Rank.KEY);
    ArrayNode texts = json.putArray("texts");
    ArrayNode values = json.putArray("values");
    // A setting's text has every digit of its value.
    boolean valued =
        column.numeric() && !Role.PARAMETER.label().equals(column.attributes().get("role"));
    for (Row row : rows) {
      double number = valued ? row.anyNumber(column) : Double.NaN;
      boolean finite = Double.isFinite(number);
      if (finite
          && (column.type() == Column.Type.MEASURE ? row.unit() : column.unit()) == Unit.SECONDS) {
        texts.addNull();
      } else if (!valued
          && rows.size() > MOST_EXACT
          && row.get(column) instanceof Double setting
          && Double.isFinite(setting)) {
        texts.add(NumberText.exact(Node.number(setting).numberValue()));
      } else {
        texts.add(Terminal.printable(readings.shown(row, column)));
      }
      if (finite) {
        values.add(Node.number(number));
      } else if (valued) {
        values.addNull();
      }
    }
  }
}
