package dev.tunelens.internal.collect;

import dev.tunelens.TraceException;
import dev.tunelens.internal.base.NearMatches;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.model.runs.Level;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;

/**
 * A value in a YAML file that knows its key and line, so that it can be refused in place. Scalars
 * stay text: {@code 1e-4} and {@code no} reach Spark as they were typed.
 */
record YamlEntry(Path file, int line, String key, Node node) {

  static YamlEntry read(Path file) {
    if (!Files.isRegularFile(file)) {
      throw TraceException.input(
          file
              + (Files.exists(file) ? ": not a file" : ": no such file")
              + ". Name a sweep file, such as sample-traces/quick.yaml.");
    }
    try (InputStream in = Files.newInputStream(file)) {
      Node root =
          new Compose(LoadSettings.builder().build())
              .composeInputStream(in)
              .orElseThrow(
                  () ->
                      TraceException.input(
                          file + ": the file is empty. Give a master and workloads."));
      return new YamlEntry(file, lineOf(root.getStartMark()), "the sweep", root);
    } catch (MarkedYamlEngineException e) {
      String problem = e.getProblem();
      throw TraceException.input(
          file
              + ":"
              + lineOf(e.getProblemMark())
              + ": not valid YAML: "
              + problem
              + (problem.contains("got [")
                  ? ". Inside [...] or {...}, put quotes around a value such as \"local[2]\"."
                  : ". Check the quotes, the brackets and the indentation (spaces, not tabs)."),
          e);
    } catch (YamlEngineException e) {
      String cause =
          e.getCause() instanceof CharacterCodingException ? "it is not UTF-8" : e.getMessage();
      throw TraceException.input(
          file + ": not valid YAML: " + cause + ". Save it as UTF-8 text.", e);
    } catch (IOException e) {
      throw TraceException.input(file + ": " + Words.cause(e) + ". Check its permissions.", e);
    }
  }

  private static int lineOf(Optional<Mark> mark) {
    return mark.map(at -> at.getLine() + 1).orElse(1);
  }

  String place() {
    return file + ":" + line;
  }

  TraceException refuse(String causeAndRemedy) {
    return TraceException.input(place() + ": " + causeAndRemedy);
  }

  boolean isMapping() {
    return node instanceof MappingNode;
  }

  boolean isList() {
    return node instanceof SequenceNode;
  }

  boolean isBlank() {
    return node instanceof ScalarNode scalar
        && scalar.isPlain()
        && (scalar.getValue().isEmpty() || node.getTag().equals(Tag.NULL));
  }

  String text(AllowedValues domain) {
    if (!(node instanceof ScalarNode scalar)) {
      throw refuse(key + " takes a single value here. Give " + domain.description() + ".");
    }
    if (isBlank()) {
      throw refuse(key + " has no value. Give " + domain.description() + ".");
    }
    String text = scalar.getValue();
    if (!domain.accepts().test(text) || text.indexOf('\0') >= 0) {
      throw refuse(key + " cannot be '" + text + "'. Give " + domain.description() + ".");
    }
    return text;
  }

  long whole(long min, long max) {
    return new BigDecimal(text(AllowedValues.whole(min, max))).longValueExact();
  }

  List<YamlEntry> items() {
    if (!(node instanceof SequenceNode list) || list.getValue().isEmpty()) {
      throw refuse(key + " must be a list of one item or more. Write [a, b], or a '- ' line each.");
    }
    return list.getValue().stream()
        .map(item -> new YamlEntry(file, lineOf(item.getStartMark()), key, item))
        .toList();
  }

  List<String> texts() {
    return items().stream().map(item -> item.text(AllowedValues.ANY)).toList();
  }

  /** The keys and values of a mapping, in the file's order. A blank value has none. */
  Map<String, YamlEntry> fields() {
    Map<String, YamlEntry> fields = new LinkedHashMap<>();
    if (isBlank()) {
      return fields;
    }
    if (!(node instanceof MappingNode mapping)) {
      throw refuse(key + " must be a mapping. Write 'key: value' lines, with a space after ':'.");
    }
    for (NodeTuple pair : mapping.getValue()) {
      int at = lineOf(pair.getKeyNode().getStartMark());
      String name = new YamlEntry(file, at, "a key", pair.getKeyNode()).text(AllowedValues.ANY);
      YamlEntry field = new YamlEntry(file, at, name, pair.getValueNode());
      YamlEntry earlier = fields.put(name, field);
      if (earlier != null) {
        throw field.refuse(name + " is already given on line " + earlier.line + ". Keep one.");
      }
    }
    return fields;
  }

  /** Refuses any key of this mapping that is not among the known ones. */
  YamlEntry allowing(Collection<String> known) {
    for (YamlEntry field : fields().values()) {
      if (!known.contains(field.key)) {
        throw field.refuse(
            "unknown key '%s' in %s. %s"
                .formatted(field.key, key, NearMatches.hint(field.key, known)));
      }
    }
    return this;
  }

  Optional<YamlEntry> optional(String name) {
    return Optional.ofNullable(fields().get(name));
  }

  YamlEntry required(String name) {
    return optional(name).orElseThrow(() -> refuse(key + " lacks '" + name + "'. Add it."));
  }

  String text(String name, AllowedValues domain, String otherwise) {
    return optional(name).map(field -> field.text(domain)).orElse(otherwise);
  }

  long whole(String name, long min, long max, long otherwise) {
    return optional(name).map(field -> field.whole(min, max)).orElse(otherwise);
  }

  YamlEntry called(String name) {
    return new YamlEntry(file, line, name, node);
  }

  /** Reads {@code NAME: value} or {@code NAME: {baseline: value, values: [...]}}. */
  Parameter parameter(String name, AllowedValues domain) {
    if (isList()) {
      throw refuse(
          key + " has values but no baseline. Write {baseline: VALUE, values: [VALUE, ...]}.");
    }
    if (!isMapping()) {
      return new Parameter(name, List.of(text(domain)), place());
    }
    allowing(List.of("baseline", "values"));
    Map<String, String> levels = new LinkedHashMap<>();
    String baseline = required("baseline").called(key).text(domain);
    levels.put(meaning(name, baseline), baseline);
    for (YamlEntry item : required("values").items()) {
      String value = item.called(key).text(domain);
      levels.putIfAbsent(meaning(name, value), value);
    }
    return new Parameter(name, List.copyOf(levels.values()), place());
  }

  /** Equal for 4 and 4.0, or 1g and 1024m, which the analyses would take for one level. */
  private static String meaning(String name, String value) {
    return Level.setting(name, value).key();
  }
}
