package dev.tunelens.internal.chart;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.tunelens.TraceException;
import dev.tunelens.internal.findings.Column;
import dev.tunelens.internal.findings.ResultTable;
import dev.tunelens.internal.findings.TableBuilder;
import dev.tunelens.internal.findings.TableSpec;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tech.tablesaw.plotly.components.Figure;

/**
 * Turns a jsplot figure into a chart. jsplot writes JavaScript in which a label can end the script
 * or break the line, with titles in a form that plotly 3 ignores. So its output is read as data and
 * never run, which leaves out a figure's event handlers.
 */
public final class Jsplot {
  /** jsplot writes data in JSON's quotes, and names in single ones with HTML's escapes alone. */
  private static final Pattern TOKEN =
      Pattern.compile("\"(?:[^\"\\\\]++|\\\\.)*+\"|'([^']*+)'|&quot;|:\\s*+(?=,)");

  private static final JsonMapper LENIENT =
      JsonMapper.builder()
          .enable(
              JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES,
              JsonReadFeature.ALLOW_TRAILING_COMMA,
              JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .build();
  private static final List<String> DATA =
      List.of("x", "y", "z", "labels", "values", "open", "high", "low", "close");

  /** What jsplot writes where the user set none. */
  private static final int UNSET_WIDTH = 700;

  private static final int UNSET_HEIGHT = 450;

  private Jsplot() {}

  public static Chart chart(Figure figure) {
    ObjectNode layout =
        figure.getLayout() == null
            ? LENIENT.createObjectNode()
            : parse(figure.getLayout().asJavascript());
    List<ObjectNode> traces =
        Stream.of(figure.getTraces())
            .map(
                trace ->
                    (ObjectNode)
                        (trace instanceof OwnFigure.JsonTrace own
                            ? own.json()
                            : fix(parse(trace.asJavascript(0)))))
            .toList();
    String title = layout.path("title").asText("");
    ObjectNode users = LENIENT.createObjectNode();
    if (!title.isEmpty()) {
      users.set("title", fix(layout).path("title"));
    }
    if (layout.path("width").asInt(UNSET_WIDTH) != UNSET_WIDTH
        || layout.path("height").asInt(UNSET_HEIGHT) != UNSET_HEIGHT) {
      users
          .put("width", layout.path("width").asInt(UNSET_WIDTH))
          .put("height", layout.path("height").asInt(UNSET_HEIGHT));
    }
    // The page shows the title, and chooses the width. A file keeps the user's.
    layout.remove(
        List.of("title", "titlefont", "width", "autosize", users.has("height") ? "" : "height"));
    Chart under =
        figure instanceof OwnFigure own
            ? own.chart()
            : new Chart(
                "Figure",
                "",
                "{\"layout\":{\"height\":420}}",
                table(
                    Stream.of(figure.getTraces())
                        .map(trace -> parse(trace.asJavascript(0)))
                        .toList()),
                true);
    ObjectNode spec = Json.tree(under.spec());
    overlay(spec.withObjectProperty("layout"), fix(layout));
    if (!users.isEmpty() || !(figure instanceof OwnFigure)) {
      spec.set("users", users);
    }
    spec.putArray("data").addAll(traces);
    return new Chart(
        title.isEmpty() ? under.title() : title,
        under.caption(),
        Json.text(spec),
        under.data(),
        under.wide());
  }

  private static void overlay(ObjectNode under, JsonNode over) {
    for (Map.Entry<String, JsonNode> field : over.properties()) {
      if (field.getValue().isObject() && under.get(field.getKey()) instanceof ObjectNode part) {
        overlay(part, field.getValue());
      } else {
        under.set(field.getKey(), field.getValue());
      }
    }
  }

  private static ObjectNode parse(String script) {
    String object = script.substring(script.indexOf('{'), script.lastIndexOf('}') + 1);
    try {
      return (ObjectNode)
          LENIENT.readTree(
              TOKEN.matcher(object).replaceAll(token -> Matcher.quoteReplacement(json(token))));
    } catch (JsonProcessingException e) {
      throw TraceException.input(
          "Cannot read the jsplot figure: "
              + e.getOriginalMessage()
              + ". Check its colours and formats for quotes.",
          e);
    }
  }

  private static String json(MatchResult token) {
    String quoted = token.group(1);
    if (quoted != null) {
      return TextNode.valueOf(
              quoted
                  .replace("&lt;", "<")
                  .replace("&gt;", ">")
                  .replace("&quot;", "\"")
                  .replace("&#39;", "'")
                  .replace("&amp;", "&"))
          .toString();
    }
    return token.group().equals("&quot;")
        ? "\""
        : token.group().startsWith(":") ? ":null" : token.group();
  }

  /** A copy that plotly 3 understands, with all text escaped. */
  private static JsonNode fix(JsonNode node) {
    if (node.isTextual()) {
      return TextNode.valueOf(Plot.text(node.asText()));
    }
    if (node.isArray()) {
      ArrayNode items = LENIENT.createArrayNode();
      node.forEach(item -> items.add(fix(item)));
      return items;
    }
    if (!node.isObject()) {
      return node.isNumber() && !Double.isFinite(node.asDouble()) ? LENIENT.nullNode() : node;
    }
    ObjectNode fields = LENIENT.createObjectNode();
    node.properties().forEach(field -> fields.set(field.getKey(), fix(field.getValue())));
    JsonNode title = fields.path("title");
    if (title.isTextual()) {
      fields
          .putObject("title")
          .<ObjectNode>set("text", title)
          .set("font", fields.remove("titlefont"));
    }
    for (String flag : List.of("autorange", "visible")) {
      if (List.of("true", "false").contains(fields.path(flag).asText())) {
        fields.put(flag, fields.path(flag).asBoolean());
      }
    }
    // WebGL is not always there to draw with.
    return fields.path("type").asText().equals("scattergl")
        ? fields.put("type", "scatter")
        : fields;
  }

  private record TracePoint(ObjectNode trace, int index) {
    String text(String field) {
      JsonNode cell = trace.path(field).path(index);
      return cell.isArray() ? cell.toString() : cell.asText();
    }
  }

  /** The traces' data, a row for each point. */
  private static ResultTable table(List<ObjectNode> traces) {
    TableSpec<TracePoint> spec = new TableSpec<>("figure");
    spec.text("trace", Column.Rank.ESSENTIAL, point -> point.trace().path("name").asText());
    for (String name : DATA) {
      if (traces.stream().anyMatch(trace -> trace.has(name))) {
        spec.text(name, Column.Rank.ESSENTIAL, point -> point.text(name));
      }
    }
    TableBuilder<TracePoint> table = new TableBuilder<>(spec, List.of());
    for (ObjectNode trace : traces) {
      int points = DATA.stream().mapToInt(name -> trace.path(name).size()).max().orElse(0);
      for (int i = 0; i < points; i++) {
        table.add(Map.of(), new TracePoint(trace, i));
      }
    }
    return table.build();
  }
}
