package dev.tunelens.internal.io;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.tunelens.internal.base.Words;
import java.io.IOException;
import java.util.regex.Pattern;

/** JSON as people write it: any encoding, Python's NaN, comments and trailing commas. */
public final class JsonText {
  private static final Pattern START =
      Pattern.compile("\\[\\s*+([\\[{\\]/]|$)|\\{\\s*+([\"'}/]|$)");

  private static final String KEY_TWICE = "an object has the same key twice";

  private JsonText() {}

  /** A holder class, so that telling JSON from CSV does not load Jackson. */
  private static final class Jackson {
    static final ObjectMapper MAPPER =
        new ObjectMapper(
                JsonFactory.builder()
                    .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
                    .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS)
                    .enable(JsonReadFeature.ALLOW_YAML_COMMENTS)
                    .enable(JsonReadFeature.ALLOW_TRAILING_COMMA)
                    .enable(JsonReadFeature.ALLOW_SINGLE_QUOTES)
                    .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                    .streamReadConstraints(
                        StreamReadConstraints.builder()
                            .maxNestingDepth(Limits.JSON_DEPTH)
                            .maxStringLength(Limits.CELL_BYTES)
                            .maxNameLength(Limits.CELL_BYTES)
                            .build())
                    .build())
            .enable(DeserializationFeature.FAIL_ON_READING_DUP_TREE_KEY);
  }

  /** Whether a text starts as a JSON object or an array of records does, below any comments. */
  public static boolean begins(String text) {
    int at = 0;
    while (at < text.length()) {
      if (text.startsWith("//", at) || text.startsWith("#", at)) {
        at = after(text, "\n", at);
      } else if (text.startsWith("/*", at)) {
        at = after(text, "*/", at);
      } else if (Character.isWhitespace(text.charAt(at))) {
        at++;
      } else {
        break;
      }
    }
    return START.matcher(text).region(at, text.length()).lookingAt();
  }

  private static int after(String text, String end, int from) {
    int at = text.indexOf(end, from);
    return at < 0 ? text.length() : at + end.length();
  }

  public static JsonParser parser(Source source) throws IOException {

    return Jackson.MAPPER.createParser(Decoding.reader(source));
  }

  public static JsonParser parser(String text) throws IOException {
    return Jackson.MAPPER.createParser(text);
  }

  /** The value at which the parser stands. */
  public static JsonNode tree(JsonParser parser) throws IOException {
    JsonNode node = Jackson.MAPPER.readTree(parser);
    return node == null ? JsonNodeFactory.instance.nullNode() : node;
  }

  /** The object at which the parser stands. The parser moves past it, even if it is damaged. */
  static JsonNode record(JsonParser parser) throws IOException {
    if (!parser.isExpectedStartObjectToken()) {
      parser.skipChildren();
      throw new DamagedRow("it is not an object with a key for each column");
    }
    int depth = parser.getParsingContext().getNestingDepth();
    try {
      return tree(parser);
    } catch (MismatchedInputException repeated) {
      while (parser.getParsingContext().getNestingDepth() >= depth) {
        parser.nextToken();
      }
      throw new DamagedRow(KEY_TWICE);
    }
  }

  /** Why the text could not be read. If it is beyond a limit, this throws the refusal instead. */
  public static String cause(IOException failure, String place) {
    if (!(failure instanceof JsonProcessingException json)) {
      return Words.cause(failure);
    }
    String message = String.valueOf(json.getOriginalMessage());
    if (json instanceof StreamConstraintsException && !message.startsWith("Number")) {
      throw message.contains("nesting depth") ? Limits.tooDeep(place) : Limits.tooLong(place);
    }
    if (endsEarly(json)) {
      return "the JSON ends early";
    }
    return message.startsWith("Duplicate")
        ? KEY_TWICE
        : "it is not valid JSON"
            + (json.getLocation() == null ? "" : " at column " + json.getLocation().getColumnNr());
  }

  static boolean endsEarly(IOException failure) {
    return failure instanceof JsonEOFException
        || String.valueOf(failure.getMessage()).contains("end-of-input");
  }
}
