package dev.tunelens.internal.load.events;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tunelens.internal.io.Decoding;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns a line into a tree of the few fields that are used. Most bytes are never parsed. */
final class EventParser {

  private static final String OPENING = "{\"Event\":\"";
  private static final int DEEPEST = 8;
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
  static final JsonFactory JSON =
      JsonFactory.builder()
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .disable(StreamReadFeature.AUTO_CLOSE_SOURCE)
          .disable(JsonFactory.Feature.CHARSET_DETECTION)
          // Query plans nest thousands deep. This is more than a line that is held whole can.
          .streamReadConstraints(StreamReadConstraints.builder().maxNestingDepth(500_000).build())
          .build();

  /** Objects whose keys are the user's, and are all kept. */
  private static final Set<String> SETTINGS = Set.of("Spark Properties", "modifiedConfigs");

  private static final Set<String> FIELDS =
      Set.of(
          ("Event,Timestamp,Spark Version,App Name,App ID,App Attempt ID,User,ExitCode,Spark Properties,modifiedConfigs,Properties,"
                  + "Executor ID,Executor Info,Total Cores,Block Manager ID,Maximum Memory,Executor Metrics,JVMHeapMemory,"
                  + "Resource Profile Id,Task Resource Requests,cpus,Amount,"
                  + "Job ID,Stage IDs,Job Result,Result,Exception,Message,Submission Time,Completion Time,"
                  + "Stage Info,Stage ID,Stage Attempt ID,Stage Name,Number of Tasks,Details,Failure Reason,"
                  + "RDD Info,RDD ID,Name,Callsite,Parent IDs,Storage Level,Use Disk,Use Memory,Use Off Heap,Number of Partitions,"
                  + "Task End Reason,Reason,Task Info,Task ID,Launch Time,Finish Time,Task Executor Metrics,Task Metrics,"
                  + "Executor Run Time,Executor CPU Time,JVM GC Time,Peak Execution Memory,Memory Bytes Spilled,Disk Bytes Spilled,"
                  + "Shuffle Read Metrics,Remote Bytes Read,Local Bytes Read,Shuffle Write Metrics,Shuffle Bytes Written,"
                  + "Input Metrics,Bytes Read,Output Metrics,Bytes Written")
              .split(",", -1));

  private static final Set<String> DETAIL_FIELDS =
      Stream.of(
              Stream.of(
                  ("executionId,rootExecutionId,description,details,time,errorMessage,accumUpdates,"
                          + "Index,Accumulables,ID,Update,Metadata,Class Name,Description,Loss Reason,"
                          + "Removed Reason,Executor Metrics Updated")
                      .split(",", -1)),
              FIELDS.stream(),
              MemoryPeaks.FIELDS.stream())
          .flatMap(names -> names)
          .collect(Collectors.toUnmodifiableSet());

  private final boolean detailed;
  private final Set<String> fields;

  EventParser(boolean detailed) {
    this.detailed = detailed;
    this.fields = detailed ? DETAIL_FIELDS : FIELDS;
  }

  /** The event on a line that is not blank, given one char for each byte; null if it holds none. */
  @Nullable Event parse(String line) {
    // A second opening means that one line was cut and another written over its end.
    if (line.startsWith(OPENING) && line.endsWith("}") && !opensAgain(line)) {
      String type =
          line.substring(
              OPENING.length(), Math.max(OPENING.length(), line.indexOf('"', OPENING.length())));
      Event event = usual(type, line);
      if (event != null) {
        return event;
      }
    }
    return whole(line);
  }

  /** It searches from the capital, which is far rarer than the brace. */
  private static boolean opensAgain(String line) {
    int at = line.indexOf("Event\":\"", OPENING.length());
    return at >= 0 && line.indexOf(OPENING, at - 2) >= 0;
  }

  /** Reads only what is needed of a line that is as Spark writes it; null for any other. */
  private @Nullable Event usual(String type, String line) {
    if (type.equals(TaskLine.END) || type.equals(TaskLine.START)) {
      Event event = TaskLine.read(type, line);
      return detailed && event instanceof Event.TaskEnd end
          ? new Event.DetailedTaskEnd(end, TaskDetail.of(line, end.heap() > 0))
          : event;
    }
    if (detailed) {
      switch (type) {
        case QueryTracker.START, QueryTracker.NEW_PLAN, QueryTracker.NEW_METRICS -> {
          return withPlan(QueryLine.split(type, line));
        }
        case QueryTracker.END, QueryTracker.DRIVER_UPDATES, DetailTracker.METRICS_UPDATE -> {
          return whole(line);
        }
        default -> {}
      }
    }
    return ApplicationTracker.uses(type) ? whole(abridged(type, line)) : Event.IGNORED;
  }

  private @Nullable Event withPlan(@Nullable QueryLine line) {
    if (line != null
        && whole(line.event()) instanceof Event.General event
        && event.fields() instanceof ObjectNode object) {
      object.putPOJO(LoggedPlan.FIELD, line.plan());
      return event;
    }
    return null;
  }

  /** As {@link #parse(String)}, for a line of any length. */
  @Nullable Event parse(Reader line) throws IOException {
    try (JsonParser parser = JSON.createParser(line)) {
      return event(parser);
    }
  }

  private @Nullable Event whole(String line) {
    byte[] bytes = line.getBytes(StandardCharsets.ISO_8859_1);
    try (JsonParser parser = JSON.createParser(bytes)) {
      return event(parser);
    } catch (IOException notUtf8) {
      // Before Spark 3 a log was in the driver's own charset.
      try {
        return parse(new StringReader(Decoding.text(bytes)));
      } catch (IOException notJson) {
        return null;
      }
    }
  }

  /** Leaves out the bulk of an event: query plans, and what other events say too. */
  private static String abridged(String type, String line) {
    return switch (type) {
      case "SparkListenerJobStart" -> without(line, ",\"Stage Infos\":[", ",\"Stage IDs\":[");
      case "SparkListenerStageSubmitted" -> {
        int properties = line.indexOf("},\"Properties\":{");
        yield properties < 0 ? line : line.substring(0, properties) + "}}";
      }
      case "SparkListenerStageCompleted" -> {
        int sums = line.indexOf(",\"Accumulables\":[");
        boolean last =
            sums > 0
                && line.lastIndexOf("\"Completion Time\":", sums) > 0
                && line.indexOf("\"Failure Reason\":", sums) < 0;
        yield without(
            last ? line.substring(0, sums) + "}}" : line, ",\"RDD Info\":[", ",\"Details\":");
      }
      case QueryTracker.START -> without(line, ",\"executionId\":", ",\"modifiedConfigs\":{");
      default -> line;
    };
  }

  private static String without(String line, String first, String next) {
    int from = line.indexOf(first);
    int to = from < 0 ? -1 : line.indexOf(next, from);
    return to < 0 ? line : line.substring(0, from).concat(line.substring(to));
  }

  private @Nullable Event event(JsonParser parser) throws IOException {
    if (parser.nextToken() != JsonToken.START_OBJECT) {
      return null;
    }
    JsonNode event = value(parser, false, 0);
    return parser.nextToken() == null ? event(event) : null;
  }

  private @Nullable Event event(JsonNode event) {
    if (!event.path("Event").isTextual()) {
      return null;
    }
    Event read = Event.of(event);
    return detailed && read instanceof Event.TaskEnd end
        ? new Event.DetailedTaskEnd(end, TaskDetail.of(event))
        : read;
  }

  private boolean isWanted(String field) {
    return fields.contains(field) || field.startsWith("spark.");
  }

  private JsonNode value(JsonParser parser, boolean everyField, int depth) throws IOException {
    JsonToken token = parser.currentToken();
    if (token == JsonToken.START_OBJECT && depth < DEEPEST) {
      ObjectNode object = NODES.objectNode();
      for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
        parser.nextToken();
        if (detailed && depth == 0 && name.equals(LoggedPlan.FIELD)) {
          object.putPOJO(name, new LoggedPlan(parser));
        } else if (everyField || isWanted(name)) {
          object.set(name, value(parser, SETTINGS.contains(name), depth + 1));
        } else {
          parser.skipChildren();
        }
      }
      return object;
    }
    if (token == JsonToken.START_ARRAY && depth < DEEPEST) {
      ArrayNode array = NODES.arrayNode();
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        array.add(value(parser, false, depth + 1));
      }
      return array;
    }
    return switch (token) {
      case VALUE_NUMBER_INT -> NODES.numberNode(parser.getLongValue());
      case VALUE_NUMBER_FLOAT -> NODES.numberNode(parser.getDoubleValue());
      case VALUE_STRING -> NODES.textNode(parser.getText());
      case VALUE_TRUE, VALUE_FALSE -> NODES.booleanNode(token == JsonToken.VALUE_TRUE);
      default -> {
        parser.skipChildren();
        yield MissingNode.getInstance();
      }
    };
  }
}
