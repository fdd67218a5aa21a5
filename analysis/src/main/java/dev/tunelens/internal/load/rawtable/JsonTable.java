package dev.tunelens.internal.load.rawtable;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.io.JsonRecords;
import dev.tunelens.internal.io.Limits;
import dev.tunelens.internal.io.Source;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The table in a JSON file, in any of the shapes that people and pandas write. */
final class JsonTable {
  private final RecordTable table = new RecordTable();
  private final String file;
  private @Nullable JsonNode first;
  private long firstLine;
  private long count;

  private JsonTable(String file) {
    this.file = file;
  }

  static RawTable read(Source source, Consumer<NoteEntry> notes) {
    JsonTable reader = new JsonTable(source.name());
    JsonRecords.read(source, reader::accept).notes(source).forEach(notes);
    if (reader.count == 1) {
      reader.unwrap(requireNonNull(reader.first), reader.firstLine);
    }
    return reader.table.build();
  }

  /** The first object waits: if it is the only one, it may be a whole table. */
  private void accept(JsonNode record, long line) {
    if (++count == 1) {
      first = record;
      firstLine = line;
      return;
    }
    if (count == 2) {
      add(requireNonNull(first), firstLine);
    }
    add(record, line);
  }

  private void unwrap(JsonNode root, long line) {
    List<JsonNode> values = root.valueStream().toList();
    Optional<JsonNode> records =
        values.stream().filter(JsonTable::isRecords).max(Comparator.comparingInt(JsonNode::size));
    if (root.path("columns").isArray() && root.path("data").path(0).isArray()) {
      split(root.path("columns"), root.path("data"));
    } else if (isColumns(values)) {
      columns(root);
    } else if (records.isPresent() && !root.has("params") && !root.has("config")) {
      (root.has("schema") && isRecords(root.path("data")) ? root.path("data") : records.get())
          .forEach(record -> add(record, 0));
    } else if (isKeyedRecords(values)) {
      for (Map.Entry<String, JsonNode> entry : root.properties()) {
        ObjectNode record = JsonNodeFactory.instance.objectNode().put("id", entry.getKey());
        add(record.setAll((ObjectNode) entry.getValue()), 0);
      }
    } else if (values.size() == 1 && values.get(0).isObject()) {
      unwrap(values.get(0), line);
    } else {
      add(root, line);
    }
  }

  private static boolean isRecords(JsonNode node) {
    return node.isArray()
        && node.path(0).isObject()
        && node.valueStream().allMatch(JsonNode::isObject);
  }

  /** Lists of one length, as in cv_results_; or objects keyed by row number, as from pandas. */
  private static boolean isColumns(List<JsonNode> values) {
    return values.size() > 1
        && values.stream().anyMatch(v -> !isRecords(v))
        && values.stream()
            .allMatch(
                v ->
                    !v.isEmpty()
                        && v.size() == values.get(0).size()
                        && v.getNodeType() == values.get(0).getNodeType()
                        && v.propertyStream().allMatch(p -> p.getKey().matches("\\d+")));
  }

  /** Runs under their names. They share keys, which the parts of a single run do not. */
  private static boolean isKeyedRecords(List<JsonNode> values) {
    return values.size() > 1
        && values.stream().allMatch(JsonNode::isObject)
        && values.stream()
            .skip(1)
            .allMatch(v -> v.propertyStream().anyMatch(p -> values.get(0).has(p.getKey())));
  }

  private void columns(JsonNode root) {
    JsonNode lead = root.iterator().next();
    List<String> keys = lead.propertyStream().map(Map.Entry::getKey).toList();
    for (int row = 0; row < lead.size(); row++) {
      ObjectNode record = JsonNodeFactory.instance.objectNode();
      for (Map.Entry<String, JsonNode> column : root.properties()) {
        JsonNode cell =
            lead.isArray() ? column.getValue().path(row) : column.getValue().path(keys.get(row));
        // In a table of columns, null is the only way to leave a cell out.
        record.set(column.getKey(), cell.isNull() ? record.textNode("") : cell);
      }
      add(record, 0);
    }
  }

  private void split(JsonNode names, JsonNode rows) {
    for (JsonNode row : rows) {
      ObjectNode record = JsonNodeFactory.instance.objectNode();
      for (int i = 0; i < names.size(); i++) {
        record.set(
            names.path(i).asText(), row.path(i).isNull() ? record.textNode("") : row.path(i));
      }
      add(record, 0);
    }
  }

  private void add(JsonNode record, long line) {
    Map<String, String> cells = new LinkedHashMap<>();
    flatten("", record, cells, file);
    if (!cells.isEmpty()) {
      table.add(cells, new RawTable.Place(file, line));
    }
  }

  static void flatten(String prefix, JsonNode record, Map<String, String> cells, String file) {
    for (Map.Entry<String, JsonNode> entry : record.properties()) {
      String name = prefix + entry.getKey().strip();
      JsonNode value = entry.getValue();
      if (Limits.isTooLong(name)) {
        throw Limits.tooLong(file);
      }
      if (value.isObject()) {
        flatten(name + ".", value, cells, file);
      } else if (name.equals("values") && value.path(0).isNumber()) {
        // Optuna's objectives.
        for (int i = 0; i < value.size(); i++) {
          cells.put(value.size() == 1 ? "value" : "values_" + i, text(value.path(i)));
        }
      } else {
        while (cells.containsKey(name)) {
          name += "_2";
        }
        // Such names come from a data frame, where null fills the cells that a row does not have.
        boolean filler =
            value.isNull() && (name.startsWith("params_") || name.startsWith("param_"));
        cells.put(name, filler ? "" : text(value));
      }
      Limits.checkColumns(cells.size(), file);
    }
  }

  /** An empty string is a cell that was left out. */
  private static String text(JsonNode value) {
    return value.isTextual() && value.asText().isEmpty() ? "" : Cells.of(value);
  }
}
