package dev.tunelens.internal.findings.write;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.tunelens.internal.model.runs.Level;
import dev.tunelens.internal.model.runs.Quoted;
import java.math.BigDecimal;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Gives a setting's text the JSON type that it had in the program that logged it. */
final class JsonValue {
  private static final Pattern NUMBER =
      Pattern.compile("-?(0|[1-9]\\d*)(\\.\\d+)?([eE][+-]?\\d{1,3})?");
  private static final Pattern PYTHON =
      Pattern.compile("'[^']*+'|\"[^\"]*+\"|\\b(?:None|True|False)\\b|[()]");
  private static final Map<String, String> AS_JSON =
      Map.of("None", "null", "True", "true", "False", "false", "(", "[", ")", "]");
  private static final JsonMapper LENIENT =
      JsonMapper.builder()
          .enable(JsonReadFeature.ALLOW_SINGLE_QUOTES, JsonReadFeature.ALLOW_TRAILING_COMMA)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .build();

  private JsonValue() {}

  static JsonNode of(String text) {
    JsonNodeFactory nodes = JsonNodeFactory.instance;
    if (!Quoted.bare(text).equals(text)) {
      return nodes.textNode(Quoted.bare(text));
    }
    if (text.equals(Level.NONE)) {
      return nodes.nullNode();
    }
    if (Level.literal(text).isBoolean()) {
      return nodes.booleanNode(Boolean.parseBoolean(text));
    }
    if (NUMBER.matcher(text).matches() && Double.isFinite(Level.literal(text).number())) {
      return DecimalNode.valueOf(new BigDecimal(text));
    }
    if (text.isEmpty() || "([{".indexOf(text.charAt(0)) < 0) {
      return nodes.textNode(text);
    }
    try {
      return LENIENT.readTree(
          PYTHON
              .matcher(text)
              .replaceAll(
                  t -> Matcher.quoteReplacement(AS_JSON.getOrDefault(t.group(), t.group()))));
    } catch (JsonProcessingException notALiteral) {
      return nodes.textNode(text);
    }
  }
}
