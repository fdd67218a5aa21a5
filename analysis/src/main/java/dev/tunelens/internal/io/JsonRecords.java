package dev.tunelens.internal.io;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.Reader;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ObjLongConsumer;
import org.apache.commons.lang3.StringUtils;

/** Reads the objects of a JSON array or of JSON Lines one by one, and accounts for every one. */
public final class JsonRecords {
  /** In characters. A line is held several times over while it is parsed. */
  private static final long LONGEST_LINE = Math.min(1 << 26, Runtime.getRuntime().maxMemory() / 16);

  private final Source source;
  private final ObjLongConsumer<JsonNode> records;
  private final RowErrors errors = new RowErrors();

  private JsonRecords(Source source, ObjLongConsumer<JsonNode> records) {
    this.source = source;
    this.records = records;
  }

  /** Hands each object, with its line, to {@code records}, which may throw {@link DamagedRow}. */
  public static RowErrors read(Source source, ObjLongConsumer<JsonNode> records) {
    JsonRecords reader = new JsonRecords(source, records);
    try {
      if (isLines(source.head())) {
        reader.lines();
      } else {
        reader.document();
      }
    } catch (IOException e) {
      reader.errors.cut(JsonText.cause(e, reader.place()));
    }
    return reader.errors;
  }

  /** Line by line, one broken record costs only itself. */
  private static boolean isLines(byte[] head) {
    String start = Decoding.text(head);
    String whole =
        head.length < Source.HEAD_BYTES ? start : StringUtils.substringBeforeLast(start, "\n");
    List<String> lines =
        start.lines().map(String::strip).filter(line -> !isBlankOrComment(line)).toList();
    // A first line that opens a list is the start of one document.
    return lines.size() >= 2
        && lines.stream().limit(2).allMatch(line -> line.startsWith("{"))
        && lines.get(0).lastIndexOf('[') <= lines.get(0).lastIndexOf(']')
        && !((lines.contains("{") || lines.contains("[")) && isValid(whole));
  }

  /** Whether these lines are JSON as far as they go. */
  private static boolean isValid(String lines) {
    try (JsonParser json = JsonText.parser(lines)) {
      while (json.nextToken() != null) {
        json.skipChildren();
      }
      return true;
    } catch (IOException e) {
      return JsonText.endsEarly(e);
    }
  }

  private static boolean isBlankOrComment(String line) {
    return line.isEmpty() || line.startsWith("#") || line.startsWith("//");
  }

  private void document() throws IOException {
    try (JsonParser json = JsonText.parser(source)) {
      try {
        values(json, true);
      } finally {
        errors.reach(json.currentLocation().getLineNr());
      }
    }
  }

  private void values(JsonParser json, boolean countLines) throws IOException {
    // The parser could not go on after a repeated key, so each record's tree checks that.
    json.disable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION);
    for (JsonToken token = json.nextToken(); token != null; token = json.nextToken()) {
      if (token != JsonToken.START_ARRAY && token != JsonToken.END_ARRAY) {
        if (countLines) {
          errors.reach(json.currentTokenLocation().getLineNr());
        }
        try {
          records.accept(JsonText.record(json), errors.line());
        } catch (DamagedRow e) {
          errors.skip(String.valueOf(e.getMessage()));
        }
      }
    }
  }

  private void lines() throws IOException {
    try (Reader in = Decoding.reader(source)) {
      StringBuilder line = new StringBuilder();
      char[] buffer = new char[1 << 13];
      char previous = 0;
      errors.reach(1);
      for (int n = in.read(buffer); n >= 0; n = in.read(buffer)) {
        for (int i = 0; i < n; previous = buffer[i++]) {
          if (buffer[i] != '\n' && buffer[i] != '\r') {
            line.append(buffer[i]);
          } else if (buffer[i] == '\r' || previous != '\r') {
            line(line.toString(), errors::skip);
            line.setLength(0);
            errors.reach(errors.line() + 1);
          }
        }
        if (line.length() > LONGEST_LINE) {
          throw Limits.tooLong(place());
        }
      }
      line(line.toString(), errors::cut);
    }
  }

  private void line(String raw, Consumer<String> broken) {
    String text = Layout.strip(raw);
    if (isBlankOrComment(text)) {
      return;
    }
    try (JsonParser json =
        JsonText.parser(text.endsWith(",") ? text.substring(0, text.length() - 1) : text)) {
      values(json, false);
    } catch (IOException e) {
      broken.accept(JsonText.cause(e, place()));
    }
  }

  private String place() {
    return source.name() + ", line " + errors.line();
  }
}
