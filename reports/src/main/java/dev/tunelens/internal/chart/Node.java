package dev.tunelens.internal.chart;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.findings.write.Terminal;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A plotly object under construction: a trace, an axis or a layout. */
public final class Node {
  private static final JsonNodeFactory JSON = JsonNodeFactory.instance;

  /** Far more than a screen shows. The command line writes every digit. */
  private static final MathContext DRAWN = new MathContext(7);

  private final ObjectNode json = JSON.objectNode();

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

  /** The ids of a row's runs, as the table of runs shows them. */
  public static List<String> runs(Row row) {
    return row.runs().stream().map(Terminal::printable).toList();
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

  void setIfAbsent(String object, String key, String value) {
    json.withObjectProperty(object).putIfAbsent(key, JSON.textNode(value));
  }
}
