package dev.tunelens.internal.load.rawtable;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.tunelens.TraceException;
import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.io.DamagedFile;
import dev.tunelens.internal.io.JsonText;
import dev.tunelens.internal.io.Limits;
import dev.tunelens.internal.io.Source;
import dev.tunelens.internal.model.runs.Quoted;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ObjIntConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.impl.ColumnReaderImpl;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Util;
import org.apache.parquet.io.api.PrimitiveConverter;
import org.apache.parquet.schema.PrimitiveType;

/**
 * The table in a Parquet file. A struct's fields and a map's keys are columns, and a list is one
 * cell.
 */
final class ParquetTable {
  private static final int MAGIC_BYTES = 4;
  private static final Pattern TIMEDELTA = Pattern.compile("(?:timedelta64|duration)\\[(\\w+)].*");

  private final byte[] bytes;
  private final Source source;
  private final List<Leaf> leaves = new ArrayList<>();
  private final Map<String, TextColumn> columns = new LinkedHashMap<>();

  /** A column of values, wherever it is nested. */
  private record Leaf(SchemaElement element, ColumnDescriptor descriptor, String name) {
    /** Whether it holds the keys of a map of plain values, which the next leaf holds. */
    boolean isKeysOf(Leaf next) {
      return descriptor.getMaxRepetitionLevel() == 1
          && next.descriptor.getMaxRepetitionLevel() == 1
          && name.endsWith(".key")
          && next.name.equals(name.replaceFirst("key$", "value"));
    }
  }

  private ParquetTable(Source source, byte[] bytes) {
    this.source = source;
    this.bytes = bytes;
  }

  static RawTable read(Source source) throws DamagedFile {
    try {
      return new ParquetTable(source, BinaryKind.content(source)).read();
    } catch (TraceException e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      // The decoders report damage with all kinds of unchecked exceptions.
      throw DamagedFile.unreadable(source.name() + ": its Parquet data are damaged");
    }
  }

  private RawTable read() throws IOException, DamagedFile {
    FileMetaData footer = footer();
    Limits.checkRuns(
        footer.row_groups.stream().mapToLong(RowGroup::getNum_rows).sum(), source.name());
    Iterator<SchemaElement> schema = footer.schema.iterator();
    addLeaves(schema, schema.next(), List.of(), 0, 0);
    Limits.checkColumns(leaves.size(), source.name());
    Limits.checkCells(footer.num_rows, leaves.size(), source.name());
    Map<String, String> durations = durationUnits(footer);
    List<RawTable.Place> places = new ArrayList<>();
    for (RowGroup group : footer.row_groups) {
      int first = places.size();
      for (int i = 0; i < leaves.size(); i++) {
        Leaf leaf = leaves.get(i);
        if (i + 1 < leaves.size() && leaf.isKeysOf(leaves.get(i + 1))) {
          readMap(group, i++, first);
        } else {
          TextColumn column = columns.computeIfAbsent(leaf.name, TextColumn::new);
          boolean list = leaf.descriptor.getMaxRepetitionLevel() > 0;
          readChunk(
              leaf,
              group.columns.get(i),
              durations.getOrDefault(leaf.name, ""),
              (items, row) -> {
                String cell =
                    list
                        ? items.stream()
                            .filter(item -> !item.isEmpty())
                            .map(
                                item ->
                                    leaf.element.converted_type == ConvertedType.UTF8
                                        ? TextNode.valueOf(Quoted.bare(item)).toString()
                                        : item)
                            .collect(Collectors.joining(",", "[", "]"))
                        : items.get(0);
                add(column, first + row, list && cell.equals("[]") ? "" : cell);
              });
        }
      }
      for (long row = 0; row < group.num_rows; row++) {
        places.add(new RawTable.Place(source.name(), places.size() + 1L));
      }
    }
    // This is pandas's name for an index that has none.
    columns.keySet().removeIf(name -> name.startsWith("__index_level_"));
    return new RawTable(List.copyOf(columns.values()), places);
  }

  /** Makes a column of each key of the map whose keys are this leaf. */
  private void readMap(RowGroup group, int at, int first) throws IOException, DamagedFile {
    String prefix = leaves.get(at).name.replaceFirst("key$", "");
    List<List<String>> keys = new ArrayList<>();
    readChunk(
        leaves.get(at), group.columns.get(at), "", (items, row) -> keys.add(List.copyOf(items)));
    readChunk(
        leaves.get(at + 1),
        group.columns.get(at + 1),
        "",
        (items, row) -> {
          Map<String, String> cells = new LinkedHashMap<>();
          IntStream.range(0, items.size())
              .filter(i -> !items.get(i).isEmpty())
              .forEach(i -> cells.put(prefix + Quoted.bare(keys.get(row).get(i)), items.get(i)));
          cells.forEach(
              (name, cell) ->
                  add(columns.computeIfAbsent(name, TextColumn::new), first + row, cell));
          Limits.checkColumns(columns.size(), source.name());
        });
  }

  private void add(TextColumn column, int row, String cell) {
    if (Limits.isTooLong(cell)) {
      throw Limits.tooLong(source.name() + ", column " + column.name());
    }
    column.add(row, cell);
  }

  private FileMetaData footer() throws IOException, DamagedFile {
    int end = bytes.length - MAGIC_BYTES;
    String magic = new String(bytes, end, MAGIC_BYTES, StandardCharsets.ISO_8859_1);
    if (magic.equals("PARE")) {
      throw encrypted();
    }
    if (!magic.equals("PAR1") || end < 2 * MAGIC_BYTES) {
      throw DamagedFile.unreadable(
          source.name() + ": it is cut short, and a Parquet file cannot be read without its end");
    }
    int length = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getInt(end - Integer.BYTES);
    FileMetaData footer =
        Util.readFileMetaData(
            new ByteArrayInputStream(bytes, end - Integer.BYTES - length, length));
    if (footer.isSetEncryption_algorithm()) {
      throw encrypted();
    }
    return footer;
  }

  private DamagedFile encrypted() {
    return new DamagedFile(
        NoteCode.FILE_SKIPPED,
        "A Parquet file is encrypted, and was skipped. Write it again without encryption.",
        source.name());
  }

  /** Walks the schema, which is stored depth first. */
  private void addLeaves(
      Iterator<SchemaElement> schema,
      SchemaElement group,
      List<String> name,
      int repeated,
      int defined)
      throws IOException {
    if (name.size() + defined > Limits.JSON_DEPTH) {
      throw new IOException("nested too deep");
    }
    for (int child = 0; child < group.num_children; child++) {
      SchemaElement element = schema.next();
      int repetition = repeated + (element.repetition_type == FieldRepetitionType.REPEATED ? 1 : 0);
      int definition = defined + (element.repetition_type == FieldRepetitionType.REQUIRED ? 0 : 1);
      // The levels that only wrap a list's items are no part of the name.
      boolean wrapper =
          repetition > 0
              && !name.isEmpty()
              && element.name.matches("list|element|item|array|bag|key_value");
      List<String> own =
          wrapper ? name : Stream.concat(name.stream(), Stream.of(element.name)).toList();
      if (element.type == null) {
        addLeaves(schema, element, own, repetition, definition);
      } else {
        PrimitiveType type =
            new PrimitiveType(
                PrimitiveType.Repetition.OPTIONAL,
                PrimitiveType.PrimitiveTypeName.valueOf(
                    element.type.name().replaceFirst("^BYTE_ARRAY", "BINARY")),
                element.type_length,
                element.name);
        ColumnDescriptor descriptor =
            new ColumnDescriptor(own.toArray(String[]::new), type, repetition, definition);
        leaves.add(new Leaf(element, descriptor, String.join(".", own).strip()));
      }
    }
  }

  /** Parquet has no type for durations. pandas writes integers, and notes their unit. */
  private static Map<String, String> durationUnits(FileMetaData footer) throws IOException {
    Map<String, String> units = new HashMap<>();
    for (KeyValue entry :
        Objects.requireNonNullElse(footer.key_value_metadata, List.<KeyValue>of())) {
      if (entry.key.equals("pandas") && entry.value != null) {
        try (JsonParser json = JsonText.parser(entry.value)) {
          for (JsonNode column : JsonText.tree(json).path("columns")) {
            Matcher type = TIMEDELTA.matcher(column.path("numpy_type").asText());
            if (type.matches()) {
              units.put(column.path("name").asText(), type.group(1));
            }
          }
        }
      }
    }
    return units;
  }

  /** Hands on each row's values, of which a null or an absent one is empty. */
  private void readChunk(
      Leaf leaf, ColumnChunk chunk, String durationUnit, ObjIntConsumer<List<String>> rows)
      throws IOException, DamagedFile {
    long count = chunk.meta_data.num_values;
    if (count == 0) {
      return;
    }
    ColumnDescriptor column = leaf.descriptor;
    ColumnReader reader =
        new ColumnReaderImpl(
            column,
            new ParquetPages(source, bytes, chunk.meta_data),
            new PrimitiveConverter() {},
            null);
    List<String> items = new ArrayList<>();
    ParquetValues values = new ParquetValues(leaf.element, durationUnit);
    int row = 0;
    for (long i = 1; i <= count; i++) {
      items.add(
          reader.getCurrentDefinitionLevel() == column.getMaxDefinitionLevel()
              ? values.text(reader)
              : "");
      reader.consume();
      if (i == count || reader.getCurrentRepetitionLevel() == 0) {
        rows.accept(items, row++);
        items.clear();
      }
    }
  }
}
