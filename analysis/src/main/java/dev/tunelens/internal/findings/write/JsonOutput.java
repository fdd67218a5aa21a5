package dev.tunelens.internal.findings.write;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.util.MinimalPrettyPrinter;
import dev.tunelens.internal.base.FoldedNote;
import dev.tunelens.internal.findings.CitedTakeaway;
import dev.tunelens.internal.findings.Column;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.ResultTable;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.model.runs.NumberText;
import java.io.IOException;
import java.io.Writer;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** All of the findings as JSON, unrounded, with one row on each line. */
final class JsonOutput {
  private static final int SCHEMA_VERSION = 1;
  private static final JsonFactory FACTORY =
      JsonFactory.builder().disable(StreamWriteFeature.AUTO_CLOSE_TARGET).build();

  private final JsonGenerator json;

  private JsonOutput(JsonGenerator json) {
    this.json = json;
  }

  static void write(Findings findings, Writer out) throws IOException {
    try (JsonGenerator json = FACTORY.createGenerator(out)) {
      json.setPrettyPrinter(new RowPerLine());
      new JsonOutput(json).document(findings);
    }
    out.write('\n');
  }

  private void document(Findings findings) throws IOException {
    json.writeStartObject();
    json.writeNumberField("schema_version", SCHEMA_VERSION);
    json.writeObjectFieldStart("tables");
    for (ResultTable table : findings.tables()) {
      table(table);
    }
    json.writeEndObject();
    json.writeArrayFieldStart("notes");
    for (FoldedNote note : findings.foldedNotes()) {
      json.writeStartObject();
      field("code", note.code());
      field("severity", note.severity());
      field("message", note.text());
      field("count", note.count());
      field("places", note.places());
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeArrayFieldStart("takeaways");
    for (CitedTakeaway takeaway : findings.takeaways()) {
      json.writeStartObject();
      field("code", takeaway.code().name());
      field("text", takeaway.text());
      field("context", takeaway.context());
      field("table", takeaway.table());
      field("rows", takeaway.rows());
      json.writeEndObject();
    }
    json.writeEndArray();
    field("provenance", findings.provenance().asMap());
    json.writeEndObject();
  }

  private void table(ResultTable table) throws IOException {
    json.writeObjectFieldStart(table.name());
    json.writeArrayFieldStart("columns");
    for (Column<?> column : table.columns()) {
      json.writeStartObject();
      field("name", column.name());
      field("type", typeName(column.type()));
      field("unit", column.unit().label());
      fields(column.attributes());
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeArrayFieldStart("rows");
    for (int i = 0; i < table.size(); i++) {
      Row row = table.row(i);
      json.writeStartObject();
      for (Column<?> column : table.columns()) {
        field(column.name(), row.get(column));
      }
      json.writeEndObject();
    }
    json.writeEndArray();
    fields(table.annex());
    json.writeEndObject();
  }

  private static String typeName(Column.Type type) {
    return switch (type) {
      case TEXT -> "string";
      case NUMBER, MEASURE -> "number";
      case INTEGER -> "integer";
      case BOOLEAN -> "boolean";
    };
  }

  private void fields(Map<?, ?> map) throws IOException {
    for (Map.Entry<?, ?> entry : map.entrySet()) {
      field(String.valueOf(entry.getKey()), entry.getValue());
    }
  }

  private void field(String name, @Nullable Object value) throws IOException {
    json.writeFieldName(name);
    value(value);
  }

  private void value(@Nullable Object value) throws IOException {
    if (value instanceof Map<?, ?> map) {
      json.writeStartObject();
      fields(map);
      json.writeEndObject();
    } else if (value instanceof Iterable<?> items) {
      json.writeStartArray();
      for (Object item : items) {
        value(item);
      }
      json.writeEndArray();
    } else if (value instanceof Number number && Double.isFinite(number.doubleValue())) {
      json.writeNumber(NumberText.exact(number));
    } else if (value instanceof Boolean flag) {
      json.writeBoolean(flag);
    } else if (value instanceof String text) {
      json.writeString(text);
    } else {
      json.writeNull();
    }
  }

  /** Starts a new line for each object in an array, which keeps files small and easy to diff. */
  private static final class RowPerLine extends MinimalPrettyPrinter {
    @Override
    public void writeStartObject(JsonGenerator json) throws IOException {
      json.writeRaw(json.getOutputContext().getParent().inArray() ? "\n{" : "{");
    }
  }
}
