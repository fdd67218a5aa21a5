package dev.tunelens.internal.chart;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tunelens.internal.analyses.summary.SummarySpec.Spread;
import dev.tunelens.internal.findings.Column;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.findings.write.Terminal;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** A plotly object under construction: a trace, an axis or a layout. */
public final class Node {
  private static final JsonNodeFactory JSON = JsonNodeFactory.instance;

  /** Far more than a screen shows. The command line writes every digit. */
  private static final MathContext DRAWN = new MathContext(7);

  private final ObjectNode json = JSON.objectNode();
  private Runnable writeHover = () -> {};

  /** Sets a dotted path to a string, number, boolean, node, or list of those. NaN is null. */
  public Node set(String path, @Nullable Object value) {
    ObjectNode parent = json;
    String[] steps = path.split("\\.", -1);
    for (int i = 0; i < steps.length - 1; i++) {
      parent = parent.withObjectProperty(steps[i]);
    }
    parent.set(steps[steps.length - 1], convert(value));
    return this;
  }

  /** Sets a path to a number for each row. */
  public Node numbers(String path, List<Row> rows, ToDoubleFunction<Row> value) {
    return set(path, rows.stream().map(value::applyAsDouble).toList());
  }

  /** Sets a path to one of the rows' columns. */
  public Node numbers(String path, List<Row> rows, Column<? extends Number> column) {
    return numbers(path, rows, row -> row.number(column));
  }

  /**
   * Gives each row's point lines of plain text to show on hover. A point whose row stands for runs
   * names them too, and leads to them in the table of runs.
   */
  public Node hover(List<Row> rows, Function<Row, List<String>> lines) {
    List<List<String>> runs = rows.stream().map(Node::runs).toList();
    if (runs.stream().anyMatch(ids -> !ids.isEmpty())) {
      set("customdata", runs);
    }
    writeHover =
        () -> set("hovertext", rows.stream().map(row -> Plot.lines(lines.apply(row))).toList());
    return set("hoverinfo", "text");
  }

  /** The lines are asked for last, when the figure's units are known. */
  void writeHover() {
    writeHover.run();
  }

  /** The ids of a row's runs, as the table of runs shows them. */
  public static List<String> runs(Row row) {
    return row.runs().stream().map(Terminal::printable).toList();
  }

  /** Draws an interval along "x" or "y", from columns that hold a value and its bounds. */
  public Node intervals(
      String axis, List<Row> rows, Column<Double> value, Column<Double> low, Column<Double> high) {
    // plotly would draw a missing interval as caps on the point, as if it were exact.
    if (rows.stream().allMatch(row -> row.get(low) == null && row.get(high) == null)) {
      return this;
    }
    Node bars =
        new Node()
            .set("type", "data")
            .set("symmetric", false)
            .set("color", Palette.INK)
            .set("thickness", 1.2)
            .set("width", 3);
    bars.numbers("array", rows, row -> row.number(high) - row.number(value));
    bars.numbers("arrayminus", rows, row -> row.number(value) - row.number(low));
    return set("error_" + axis, bars);
  }

  /** Makes a box trace from rows that have the columns of a summary. */
  public Node quartiles(List<Row> rows) {
    return set("line.width", 1.3)
        .set("hoverinfo", "y")
        .numbers("lowerfence", rows, Spread.MIN)
        .numbers("q1", rows, Spread.P25)
        .numbers("median", rows, Spread.MEDIAN)
        .numbers("q3", rows, Spread.P75)
        .numbers("upperfence", rows, Spread.MAX);
  }

  ObjectNode json() {
    return json;
  }

  private static JsonNode convert(@Nullable Object value) {
    if (value instanceof Node node) {
      return node.json;
    }
    if (value instanceof Collection<?> items) {
      ArrayNode array = JSON.arrayNode();
      items.forEach(item -> array.add(convert(item)));
      return array;
    }
    if (value instanceof Number number && Double.isFinite(number.doubleValue())) {
      return number(number.doubleValue());
    }
    if (value instanceof Boolean flag) {
      return JSON.booleanNode(flag);
    }
    return value instanceof String text ? JSON.textNode(text) : JSON.nullNode();
  }

  /** A finite number as a page holds it: whole as it is, or else to seven digits. */
  public static JsonNode number(double exact) {
    return exact == Math.rint(exact) && Math.abs(exact) < 1e15
        ? JSON.numberNode((long) exact)
        : JSON.numberNode(rounded(exact));
  }

  private static double rounded(double exact) {
    double decimals = DRAWN.getPrecision() - 1 - Math.floor(Math.log10(Math.abs(exact)));
    if (decimals < 0 || decimals > 22) {
      return new BigDecimal(exact, DRAWN).doubleValue();
    }
    // These powers of ten are exact, so the quotient is the double nearest to a short decimal.
    double scale = Math.pow(10, decimals);
    return Math.rint(exact * scale) / scale;
  }
}
