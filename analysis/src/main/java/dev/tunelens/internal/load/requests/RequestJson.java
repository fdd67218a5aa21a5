package dev.tunelens.internal.load.requests;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.io.DamagedRow;
import dev.tunelens.internal.io.JsonRecords;
import dev.tunelens.internal.io.JsonText;
import dev.tunelens.internal.io.RowErrors;
import dev.tunelens.internal.io.Source;
import dev.tunelens.internal.model.requests.Requests;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.DoubleStream;

/** Reads the request logs that are JSON: k6's, vLLM's, LLMPerf's, MLPerf's and any records. */
final class RequestJson {
  static final String K6_METRIC = "http_req_duration";

  private static final int MOST_KEYS = 1000;

  private RequestJson() {}

  /** Old releases, and scripts with no response callback, leave out expected_response. */
  static boolean k6Failed(String expected, String status) {
    return expected.isEmpty() ? status.matches("0|[45]\\d\\d") : expected.equalsIgnoreCase("false");
  }

  static Requests k6(Source file, List<NoteEntry> notes) {
    RequestTally tally = new RequestTally(1e3);
    each(
        file,
        notes,
        point -> {
          if (point.path("type").asText().equals("Point")
              && point.path("metric").asText().equals(K6_METRIC)) {
            JsonNode tags = point.path("data").path("tags");
            RequestTally.LabelTally label =
                tally.label(tags.path("name").asText(tags.path("url").asText()));
            if (k6Failed(tags.path("expected_response").asText(), tags.path("status").asText())) {
              label.fail();
            } else {
              tally.sentAt(point.path("data").path("time")::asText);
              label.add(number(point.path("data").path("value")), Double.NaN);
            }
          }
        });
    return tally.build(file, notes);
  }

  static Requests llmperf(Source file, List<NoteEntry> notes) {
    RequestTally tally = new RequestTally(1);
    each(
        file,
        notes,
        request -> {
          if (request.hasNonNull("error_code")) {
            tally.label("").fail();
          } else {
            tally
                .label("")
                .add(number(request.path("end_to_end_latency_s")), number(request.path("ttft_s")));
          }
        });
    return tally.build(file, notes);
  }

  static Requests table(Source file, RequestOptions options, List<NoteEntry> notes) {
    List<String> names = keys(file);
    RequestColumns columns = new RequestColumns(file, names, options);
    RequestTally tally = new RequestTally(columns.perSecond);
    each(
        file,
        notes,
        record -> {
          RequestColumns.Fields row =
              new RequestColumns.Fields() {
                @Override
                public String text(int column) {
                  JsonNode cell = column < 0 ? null : record.get(names.get(column));
                  return cell == null || cell.isNull()
                      ? ""
                      : cell.isContainerNode() && !cell.isEmpty() ? "{}" : cell.asText();
                }

                @Override
                public double number(int column) {
                  return column < 0
                      ? Double.NaN
                      : RequestJson.number(record.path(names.get(column)));
                }
              };
          RequestTally.LabelTally label = tally.label(row.text(columns.label));
          if (columns.failed(row)) {
            label.fail();
          } else {
            columns.add(row, label, tally);
          }
        });
    notes.add(columns.note());
    return tally.build(file, notes);
  }

  /** The keys of all records. One such as "error" may first appear in the last. */
  private static List<String> keys(Source file) {
    Set<String> names = new LinkedHashSet<>();
    JsonRecords.read(
        file,
        (record, line) -> {
          if (names.size() < MOST_KEYS) {
            record.fieldNames().forEachRemaining(names::add);
          }
        });
    return List.copyOf(names);
  }

  private static void each(Source file, List<NoteEntry> notes, Consumer<JsonNode> records) {
    notes.addAll(JsonRecords.read(file, (record, line) -> records.accept(record)).notes(file));
  }

  private static double number(JsonNode value) {
    return value.isNumber() || value.isTextual() ? value.asDouble(Double.NaN) : Double.NaN;
  }

  /**
   * A query takes as long as its slowest sample. Offline has one query, so there each sample
   * counts. A run that was stopped leaves its trace open, so the events before a cut count.
   */
  static Requests mlperf(Source file, List<NoteEntry> notes) {
    RequestTally samples = new RequestTally(1e9);
    Map<Long, Double> queries = new LinkedHashMap<>();
    RowErrors rowErrors = new RowErrors();
    try (JsonParser json = JsonText.parser(file)) {
      for (JsonToken token = json.nextToken(); token != null; token = json.nextToken()) {
        if (token == JsonToken.START_OBJECT && json.getParsingContext().getParent().inArray()) {
          rowErrors.reach(json.currentTokenLocation().getLineNr());
          JsonNode event = JsonText.tree(json);
          try {
            if (event.path("name").asText().equals("Sample")
                && event.path("ph").asText().equals("b")) {
              double latency = number(event.path("args").path("complete_ns"));
              samples.label("").add(latency, Double.NaN);
              queries.merge(event.path("args").path("query_seq").asLong(), latency, Math::max);
            }
          } catch (DamagedRow e) {
            rowErrors.skip(String.valueOf(e.getMessage()));
          }
        }
      }
    } catch (IOException e) {
      rowErrors.cut(JsonText.cause(e, file.name()));
    }
    notes.addAll(rowErrors.notes(file));
    RequestTally tally = new RequestTally(1e9);
    queries.values().forEach(latency -> tally.label("").add(latency, Double.NaN));
    return (queries.size() > 1 ? tally : samples).build(file, notes);
  }

  /** The generated texts are passed over, and of an error only its presence is kept. */
  static Requests vllm(Source file, List<NoteEntry> notes) throws IOException {
    Map<String, double[]> lists = new HashMap<>();
    RequestTally tally = new RequestTally(1);
    try (JsonParser json = JsonText.parser(file)) {
      json.nextToken();
      for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
        if (json.nextToken() == JsonToken.START_ARRAY
            && List.of("ttfts", "itls", "errors").contains(key)) {
          DoubleStream.Builder values = DoubleStream.builder();
          while (json.nextToken() != JsonToken.END_ARRAY) {
            JsonNode value = JsonText.tree(json);
            values.add(
                key.equals("errors")
                    ? (value.isNull() || value.toString().equals("\"\"") ? 0 : 1)
                    : total(value));
          }
          lists.put(key, values.build().toArray());
        } else if (key.equals("date")) {
          String date =
              json.getValueAsString("")
                  .replaceFirst("(\\d{4})(..)(..)-(..)(..)(..)", "$1-$2-$3T$4:$5:$6");
          tally.sentAt(() -> date);
          json.skipChildren();
        } else {
          json.skipChildren();
        }
      }
      if (lists.containsKey("ttfts") && json.nextToken() != null) {
        throw RequestLoader.refusal(
            file, "it holds several of vLLM's results. Save each to a file of its own");
      }
    }
    double[] first = lists.get("ttfts");
    double[] rest = lists.get("itls");
    if (first == null || rest == null) {
      throw RequestLoader.refusal(
          file,
          "vLLM saved only summaries, and no requests. Run the benchmark again with --save-detailed");
    }
    double[] errors = lists.getOrDefault("errors", new double[first.length]);
    if (rest.length != first.length || errors.length != first.length) {
      throw RequestLoader.refusal(
          file, "its ttfts, itls and errors differ in length. Restore it from its source");
    }
    for (int i = 0; i < first.length; i++) {
      try {
        // A failure may have an empty message. It then has no time either.
        if (errors[i] > 0 || first[i] + rest[i] == 0) {
          tally.label("").fail();
        } else {
          tally.label("").add(first[i] + rest[i], first[i]);
        }
      } catch (DamagedRow e) {
        throw RequestLoader.refusal(
            file,
            "in request %s, %s. Restore the file from its source".formatted(i + 1, e.getMessage()));
      }
    }
    return tally.build(file, notes);
  }

  private static double total(JsonNode value) {
    double sum = value.isArray() ? 0 : number(value);
    for (JsonNode part : value) {
      sum += number(part);
    }
    return sum;
  }
}
