package dev.tunelens.internal.load.requests;

import dev.tunelens.internal.io.Decoding;
import dev.tunelens.internal.io.JsonText;
import dev.tunelens.internal.io.Source;
import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The formats of request logs, and how each is told from the start of a file. */
enum RequestFormat {
  JMETER("jmeter"),
  K6("k6"),
  VLLM("vllm"),
  LLMPERF("llmperf"),
  MLPERF("mlperf"),
  HGRM("hgrm"),
  TABLE("request-table");

  private static final int HEAD_BYTES = 1 << 13;

  final String id;

  RequestFormat(String id) {
    this.id = id;
  }

  static String head(Source file) throws IOException {
    try (InputStream in = file.open()) {
      return Decoding.text(in.readNBytes(HEAD_BYTES));
    }
  }

  /**
   * The format that a file surely has. It takes several names that only that tool writes together:
   * a column called latency is no evidence, as tables of runs have those. vLLM's summaries are runs
   * too.
   */
  static @Nullable RequestFormat of(String head) {
    if (!JsonText.begins(head)) {
      if (hasLine(head, "timeStamp", "elapsed", "label", "responseCode", "success")) {
        return JMETER;
      }
      if (hasLine(head, "metric_name", "timestamp", "metric_value", "scenario", "subproto")) {
        return K6;
      }
      return hasLine(head, "Value", "Percentile", "TotalCount") ? HGRM : null;
    }
    if (has(head, "\"type\"", "\"Metric\"", "\"contains\"", "\"thresholds\"", "\"Point\"")
        || has(head, "\"Point\"", "\"metric\"", "\"http_req_duration\"")) {
      return K6;
    }
    if (has(head, "\"request_throughput\"", "\"input_lens\"")
        && head.indexOf("\"request_throughput\"") == head.lastIndexOf("\"request_throughput\"")) {
      return VLLM;
    }
    if (has(head, "\"error_code\"", "\"end_to_end_latency_s\"", "\"number_output_tokens\"")) {
      return LLMPERF;
    }
    if (head.contains("\"traceEvents\"")
        && (head.contains("\"complete_ns\"")
            || head.contains("\"LogDetail\"")
            || head.contains("\"GenerateLoadableSets\""))) {
      return MLPERF;
    }
    return has(head, "\"queued_ts\"", "\"first_token_ts\"", "\"last_token_ts\"") ? TABLE : null;
  }

  private static boolean hasLine(String head, String... words) {
    return head.lines()
        .anyMatch(
            line ->
                Stream.of(words)
                    .allMatch(
                        word ->
                            line.toLowerCase(Locale.ROOT).contains(word.toLowerCase(Locale.ROOT))));
  }

  private static boolean has(String text, String... words) {
    for (String word : words) {
      if (!text.contains(word)) {
        return false;
      }
    }
    return true;
  }
}
