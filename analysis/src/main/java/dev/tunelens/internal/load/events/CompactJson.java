package dev.tunelens.internal.load.events;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Parses the JSON of nearly all events: ASCII, whole numbers, and no space between tokens. It
 * checks every byte, and leaves any other line to Jackson, valid or not. A run is too short for
 * Java to compile Jackson's much larger parser with profit.
 */
final class CompactJson {
  private static final String ESCAPES = "\"\\/ntr";
  private static final String ESCAPED = "\"\\/\n\t\r";
  private static final int MOST_DIGITS = 18;

  /** Values that start with the same bytes, so many of them, take each other's place. */
  private static final int PREFIX = 16;

  private static final int SHORTEST_REMEMBERED = 48;
  private static final int LONGEST_REMEMBERED = 4096;

  private final String line;

  /** The line and some zeros, which end any token. */
  private final byte[] bytes;

  private final Predicate<String> wanted;
  private final @Nullable Parsed[] recent;
  private int at;

  /** A value and its text. Stages repeat each other's RDDs and stacks, which are most of them. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
  record Parsed(byte[] text, int depth, JsonNode value) {}

  private CompactJson(String line, Predicate<String> wanted, @Nullable Parsed[] recent) {
    this.line = line;
    this.bytes = Arrays.copyOf(line.getBytes(StandardCharsets.ISO_8859_1), line.length() + PREFIX);
    this.wanted = wanted;
    this.recent = recent;
  }

  /**
   * The object on the line, with the wanted fields and all settings; null if it takes Jackson.
   *
   * @param recent where values are remembered for later lines; threads may share it
   */
  static @Nullable JsonNode parse(
      String line, Predicate<String> wanted, @Nullable Parsed[] recent) {
    CompactJson json = new CompactJson(line, wanted, recent);
    JsonNode object = json.skip('{') ? json.object(false, 0) : null;
    return json.at == line.length() ? object : null;
  }

  private @Nullable JsonNode value(int depth) {
    return switch (bytes[at]) {
      case '"', '{' -> stringOrObject(depth);
      case '[' -> depth < EventParser.DEEPEST && skip('[') ? array(depth) : null;
      case 'f' -> skip("false") ? BooleanNode.FALSE : null;
      case 't' -> skip("true") ? BooleanNode.TRUE : null;
      case 'n' -> skip("null") ? MissingNode.getInstance() : null;
      default -> number();
    };
  }

  private @Nullable JsonNode stringOrObject(int depth) {
    int start = at;
    int hash = depth;
    for (int i = 0; i < PREFIX; i++) {
      hash = 31 * hash + bytes[start + i];
    }
    int place = (hash & Integer.MAX_VALUE) % recent.length;
    Parsed known = recent[place];
    if (known != null
        && known.depth == depth
        && Arrays.equals(
            known.text,
            0,
            known.text.length,
            bytes,
            start,
            Math.min(bytes.length, start + known.text.length))) {
      at += known.text.length;
      return known.value;
    }
    JsonNode value =
        bytes[at++] == '"'
            ? TextNode.valueOf(string())
            : depth < EventParser.DEEPEST ? object(false, depth) : null;
    if (value != null && at - start >= SHORTEST_REMEMBERED && at - start <= LONGEST_REMEMBERED) {
      recent[place] = new Parsed(Arrays.copyOfRange(bytes, start, at), depth, value);
    }
    return value;
  }

  private @Nullable JsonNode object(boolean everyField, int depth) {
    ObjectNode object = JsonNodeFactory.instance.objectNode();
    if (skip('}')) {
      return object;
    }
    do {
      String name = skip('"') ? string() : null;
      if (name == null || !skip(':') || name.equals(LoggedPlan.FIELD)) {
        return null;
      }
      JsonNode value =
          depth == 0 && EventParser.SETTINGS.contains(name) && skip('{')
              ? object(true, 1)
              : value(depth + 1);
      if (value == null) {
        return null;
      }
      if (everyField || wanted.test(name)) {
        object.set(name, value);
      }
    } while (skip(','));
    return skip('}') ? object : null;
  }

  private @Nullable JsonNode array(int depth) {
    ArrayNode array = JsonNodeFactory.instance.arrayNode();
    if (skip(']')) {
      return array;
    }
    do {
      JsonNode value = value(depth + 1);
      if (value == null) {
        return null;
      }
      array.add(value);
    } while (skip(','));
    return skip(']') ? array : null;
  }

  /** Reads on from the opening quote, to past the closing one. */
  private @Nullable String string() {
    StringBuilder unescaped = null;
    for (int start = at; ; start = at) {
      int end = plainEnd(bytes, start);
      at = end + 1;
      if (bytes[end] == '"') {
        return unescaped == null
            ? line.substring(start, end)
            : unescaped.append(line.substring(start, end)).toString();
      }
      int escape = bytes[end] == '\\' ? ESCAPES.indexOf(bytes[at++]) : -1;
      if (escape < 0) {
        return null;
      }
      unescaped = unescaped == null ? new StringBuilder() : unescaped;
      unescaped.append(line.substring(start, end)).append(ESCAPED.charAt(escape));
    }
  }

  /** The next quote, backslash, control character, or byte beyond ASCII, which is negative. */
  private static int plainEnd(byte[] bytes, int from) {
    int end = from;
    for (byte c; (c = bytes[end]) >= ' ' && c != '"' && c != '\\'; ) {
      end++;
    }
    return end;
  }

  private @Nullable JsonNode number() {
    boolean negative = skip('-');
    int start = at;
    long value = 0;
    for (; bytes[at] >= '0' && bytes[at] <= '9'; at++) {
      value = 10 * value + bytes[at] - '0';
    }
    int digits = at - start;
    return digits == 1 || (digits > 1 && digits <= MOST_DIGITS && bytes[start] != '0')
        ? LongNode.valueOf(negative ? -value : value)
        : null;
  }

  private boolean skip(char token) {
    boolean found = bytes[at] == token;
    at += found ? 1 : 0;
    return found;
  }

  private boolean skip(String word) {
    boolean found = line.startsWith(word, at);
    at += found ? word.length() : 0;
    return found;
  }
}
