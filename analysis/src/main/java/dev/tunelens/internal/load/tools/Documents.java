package dev.tunelens.internal.load.tools;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tunelens.internal.io.DamagedFile;
import dev.tunelens.internal.io.JsonText;
import dev.tunelens.internal.io.NumberStyle;
import dev.tunelens.internal.io.ShortLines;
import dev.tunelens.internal.io.Source;
import dev.tunelens.internal.load.rawtable.Cells;
import dev.tunelens.internal.load.rawtable.RawTable;
import dev.tunelens.internal.load.rawtable.TextColumn;
import dev.tunelens.internal.model.runs.SearchRange;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.io.IOUtils;

/** Reads a file whole, and turns its values into cells. */
final class Documents {
  private Documents() {}

  static JsonNode json(Source file) throws DamagedFile {
    try {
      if (Source.isLfsPointer(file.head())) {
        throw DamagedFile.lfsPointer(file);
      }
      try (JsonParser parser = JsonText.parser(file)) {
        JsonNode root = JsonText.tree(parser);
        if (!root.isContainerNode() || parser.nextToken() != null) {
          throw DamagedFile.unreadable(
              file.name() + (root.isNull() ? ": it is empty" : ": it is not one JSON document"));
        }
        return root;
      }
    } catch (IOException e) {
      throw DamagedFile.unreadable(file.name() + ": " + JsonText.cause(e, file.name()));
    }
  }

  /** The lines of a short text file, without the spaces at their ends. */
  static List<String> lines(Source file) throws DamagedFile {
    try (BufferedReader in = ShortLines.of(file)) {
      return IOUtils.readLines(in).stream().map(String::strip).toList();
    } catch (IOException e) {
      throw DamagedFile.unreadable(file, e);
    } catch (UncheckedIOException e) {
      throw DamagedFile.unreadable(file, requireNonNull(e.getCause()));
    }
  }

  /** A table's rows as objects of texts, under lower-case names. */
  static List<JsonNode> rows(RawTable table) {
    List<JsonNode> rows = new ArrayList<>();
    for (int row = 0; row < table.size(); row++) {
      ObjectNode cells = JsonNodeFactory.instance.objectNode();
      for (TextColumn column : table.columns()) {
        cells.put(column.name().toLowerCase(Locale.ROOT), column.text(row));
      }
      rows.add(cells);
    }
    return rows;
  }

  /** The list or object under a key that the format cannot be without. */
  static JsonNode required(JsonNode node, String key, Source file) throws DamagedFile {
    if (!node.path(key).isContainerNode()) {
      throw DamagedFile.unreadable("%s: it lacks '%s'".formatted(file.name(), key));
    }
    return node.path(key);
  }

  /** The leaves of an object, under dotted names. A list is one cell. */
  static Map<String, String> cells(JsonNode object) {
    Map<String, String> cells = new LinkedHashMap<>();
    for (Map.Entry<String, JsonNode> entry : object.properties()) {
      if (entry.getValue().isObject()) {
        cells(entry.getValue()).forEach((key, cell) -> cells.put(entry.getKey() + "." + key, cell));
      } else {
        cells.put(entry.getKey(), Cells.of(entry.getValue()));
      }
    }
    return cells;
  }

  /** A value as plain text, for a tool that writes every setting as a string. */
  static String text(JsonNode value) {
    return value.isNull()
        ? "None"
        : value.isContainerNode() ? value.toString() : value.asText().strip();
  }

  static List<String> texts(JsonNode list) {
    return list.valueStream().map(Documents::text).toList();
  }

  /** The choices of a parameter, as cells. */
  static SearchRange choices(JsonNode list) {
    return SearchRange.ofChoices(list.valueStream().map(Cells::of).toList());
  }

  /** NaN if the value is no number. */
  static double number(JsonNode value) {
    return value.isNumber() ? value.doubleValue() : number(value.asText());
  }

  static double number(String cell) {
    return NumberStyle.isPlain(cell)
        ? NumberStyle.POINT.parse(cell)
        : switch (cell.toLowerCase(Locale.ROOT)) {
          case "inf", "+inf", "infinity" -> Double.POSITIVE_INFINITY;
          case "-inf", "-infinity" -> Double.NEGATIVE_INFINITY;
          default -> Double.NaN;
        };
  }
}
