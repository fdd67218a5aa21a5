package dev.tunelens.internal.load.tools;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tunelens.internal.io.DamagedFile;
import dev.tunelens.internal.io.Decoding;
import dev.tunelens.internal.io.Limits;
import dev.tunelens.internal.io.NumberStyle;
import dev.tunelens.internal.io.Source;
import java.io.IOException;
import java.io.Reader;
import java.math.BigInteger;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Base64;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;

/** Reads YAML as plain data. Only its syntax tree is built, so no tag is ever run. */
final class YamlTree {
  private static final int MOST_VALUES = 200_000;
  private static final JsonNodeFactory JSON = JsonNodeFactory.instance;
  private static final Pattern PYTHON =
      Pattern.compile(".*:python/(?:name|module|object[/\\w]*):(.+)");

  private final Source file;
  private final Set<Node> open = Collections.newSetFromMap(new IdentityHashMap<>());
  private int values;

  private YamlTree(Source file) {
    this.file = file;
  }

  static JsonNode read(Source file) throws DamagedFile {
    LoadSettings settings = LoadSettings.builder().setMaxAliasesForCollections(MOST_VALUES).build();
    try (Reader in = Decoding.reader(file)) {
      Optional<Node> root = new Compose(settings).composeReader(in);
      return root.isPresent() ? new YamlTree(file).convert(root.get()) : JSON.objectNode();
    } catch (IOException e) {
      throw DamagedFile.unreadable(file, e);
    } catch (MarkedYamlEngineException e) {
      String line = e.getProblemMark().map(mark -> ", line " + (mark.getLine() + 1)).orElse("");
      throw DamagedFile.unreadable(file.name() + line + ": it is not valid YAML");
    } catch (YamlEngineException | StackOverflowError e) {
      throw DamagedFile.unreadable(
          file.name() + ": it is not valid YAML, or is too large or too deep");
    }
  }

  private JsonNode convert(Node node) throws DamagedFile {
    if (++values > MOST_VALUES || open.size() > Limits.JSON_DEPTH) {
      throw DamagedFile.unreadable(file.name() + ": its aliases or nesting expand past the limit");
    }
    Matcher python = PYTHON.matcher(node.getTag().getValue());
    String type = python.matches() ? python.group(1) : "";
    if (node instanceof ScalarNode scalar) {
      String text = scalar.getValue().isEmpty() ? type : scalar.getValue();
      return scalar.isPlain() ? plain(text) : JSON.textNode(text);
    }
    // An object may refer to its parent.
    if (!open.add(node)) {
      return JSON.textNode("");
    }
    JsonNode converted =
        node instanceof MappingNode mapping ? object(mapping, type) : list(node, type);
    open.remove(node);
    return converted;
  }

  private static JsonNode plain(String text) {
    if (text.matches("~|null|")) {
      return JSON.nullNode();
    }
    if (text.matches("(?i)true|false")) {
      return JSON.booleanNode(Boolean.parseBoolean(text));
    }
    if (text.matches("-?(0|[1-9]\\d{0,40})")) {
      return JSON.numberNode(new BigInteger(text));
    }
    return NumberStyle.isPlain(text) && !text.matches("\\d+")
        ? JSON.numberNode(Double.parseDouble(text))
        : JSON.textNode(text);
  }

  private JsonNode object(MappingNode mapping, String type) throws DamagedFile {
    ObjectNode object = JSON.objectNode();
    if (!type.isEmpty() && open.size() > 1) {
      object.put("class", type);
    }
    for (NodeTuple entry : mapping.getValue()) {
      String key = Documents.text(convert(entry.getKeyNode()));
      JsonNode value = convert(entry.getValueNode());
      if (value instanceof ObjectNode more && key.matches("<<|__dict__|dictitems")) {
        more.properties().forEach(own -> object.putIfAbsent(own.getKey(), own.getValue()));
      } else {
        object.set(key, value);
      }
    }
    return object;
  }

  private JsonNode list(Node node, String type) throws DamagedFile {
    ArrayNode list = JSON.arrayNode();
    for (Node item : node instanceof SequenceNode items ? items.getValue() : List.<Node>of()) {
      list.add(convert(item));
    }
    if (type.matches("pathlib.*Path")) {
      return JSON.textNode(String.join("/", Documents.texts(list)).replace("//", "/"));
    }
    return type.endsWith("multiarray.scalar") ? numpyScalar(list) : list;
  }

  /** PyYAML writes a NumPy number as its type and its bytes. */
  private static JsonNode numpyScalar(JsonNode parts) {
    try {
      ByteBuffer bytes =
          ByteBuffer.wrap(Base64.getMimeDecoder().decode(parts.path(1).asText()))
              .order(ByteOrder.LITTLE_ENDIAN);
      return switch (parts.at("/0/args/0").asText()) {
        case "f8" -> JSON.numberNode(bytes.getDouble());
        case "f4" -> JSON.numberNode(bytes.getFloat());
        case "i8" -> JSON.numberNode(bytes.getLong());
        case "i4" -> JSON.numberNode(bytes.getInt());
        default -> parts;
      };
    } catch (IllegalArgumentException | BufferUnderflowException e) {
      return parts;
    }
  }
}
