package dev.tunelens;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tunelens.internal.model.runs.NumberText;
import dev.tunelens.internal.stats.tail.Empirical;
import dev.tunelens.internal.stats.tail.EmpiricalBuilder;
import dev.tunelens.internal.stats.tail.QueueSimulation;
import dev.tunelens.internal.stats.tail.Quorum;
import dev.tunelens.internal.stats.tail.Redundancy;
import dev.tunelens.testing.SharedData;
import java.io.IOException;
import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Real logs, PBS's published figures and M/M/c's closed forms, against latency/expected.json. */
class PublishedLatencyTest {
  private static JsonNode expected() throws IOException {
    return new ObjectMapper().readTree(SharedData.path("latency/expected.json").toFile());
  }

  static JsonNode rows(Result result, String table) throws IOException {
    StringWriter out = new StringWriter();
    result.write(out, "json");
    return new ObjectMapper().readTree(out.toString()).at("/tables/" + table + "/rows");
  }

  /** Each of our columns against the expected value of its name, or of the name after "=". */
  private static void agree(JsonNode ours, JsonNode theirs, String... columns) {
    for (String column : columns) {
      String[] names = column.split("=", -1);
      JsonNode wanted = theirs.at("/" + names[names.length - 1]);
      assertThat(wanted.isMissingNode()).as(column).isFalse();
      if (wanted.isNull()) {
        assertThat(ours.get(names[0]).isNull()).as(column).isTrue();
      } else {
        assertThat(ours.get(names[0]).asDouble())
            .as(column)
            .isCloseTo(wanted.asDouble(), withinPercentage(1e-6));
      }
    }
  }

  private static void agreeInTimes(JsonNode ours, JsonNode theirs) {
    agree(
        ours,
        theirs,
        "min",
        "mean",
        "max",
        "p99_low=p99_interval_95/0",
        "p99_high=p99_interval_95/1");
    agree(ours, theirs.get("nearest_rank"), "p50", "p90", "p95", "p99", "p999=p99.9");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "jmeter-errors.jtl",
        "jmeter-report-test.csv",
        "k6-points.csv",
        "k6-points.json",
        "llmperf-long-tail.json",
        "llmperf-rate-limited.json",
        "mlperf_log_trace.json",
        "vllm-bench-serving.json",
        "vllm-engine-requests.jsonl"
      })
  void realLogsGiveTheExpectedFigures(String name) throws IOException {
    JsonNode expected = expected().get("latency").get(name);
    String file = SharedData.path("latency/" + name).toString();
    assertThat(Inputs.of(file).kind()).isEqualTo("requests");
    Result result = RequestLog.read(file).latency();
    assertThat(result.notes()).noneMatch(note -> note.severity().equals("warning"));
    JsonNode rows = rows(result, "latency");
    agree(rows.get(0), expected, "requests", "failed", "correlation=lag1_rank_correlation");
    agreeInTimes(rows.get(0), expected.get("latency"));
    assertThat(Math.max(1, rows.size() - 1)).isEqualTo(expected.get("labels").asInt());
    for (JsonNode row : rows) {
      JsonNode label = expected.path("by_label").get(row.get("label").asText());
      if (label != null) {
        agree(row, label, "p50", "p99");
        assertThat(row.get("requests").asInt() - row.get("failed").asInt())
            .isEqualTo(label.get("n").asInt());
      }
    }
    if (expected.has("ttft")) {
      agreeInTimes(rows(result, "first_token").get(0), expected.get("ttft"));
    }
    for (int i = 1; expected.has("what_if") && i < 5; i++) {
      JsonNode row = rows(result, "what_if").get(i);
      JsonNode policy = expected.get("what_if").get(row.get("policy").asText());
      agree(row, policy, "p50", "p99", "p999=p99.9", "extra_load");
      if (policy.has("rebuilt_share")) {
        agree(row, policy, "rebuilt=rebuilt_share");
        agree(row, expected.get("what_if"), "delay");
      }
    }
  }

  @Test
  void aHistogramBoundsEachPercentileByTwoRows() throws IOException {
    JsonNode expected = expected().at("/latency/hdr-16krps.hgrm");
    Result result =
        RequestLog.read(SharedData.path("latency/hdr-16krps.hgrm").toString()).latency();
    agree(rows(result, "latency").get(0), expected, "requests=n", "max");
    assertThat(rows(result, "percentiles")).hasSize(5);
    for (JsonNode row : rows(result, "percentiles")) {
      String name = "p" + NumberText.exact(row.get("percentile").asDouble());
      agree(row, expected.get("above_and_at_most").get(name), "above=0", "value=1");
    }
  }

  @Test
  void theQueueAgreesWithMmc() throws IOException {
    EmpiricalBuilder exponential = new EmpiricalBuilder(1);
    IntStream.range(0, 30_000).forEach(i -> exponential.add(-Math.log((i + 0.5) / 30_000)));
    for (JsonNode queue : expected().get("queues")) {
      QueueSimulation.Served served =
          QueueSimulation.run(
              exponential.build(),
              queue.get("servers").asInt(),
              queue.get("arrival_rate").asDouble(),
              Redundancy.NONE,
              1);
      Empirical response = served.response();
      assertThat(served.waited())
          .isCloseTo(queue.get("chance_of_waiting").asDouble(), within(0.01));
      assertThat(response.mean())
          .isCloseTo(queue.at("/response/mean").asDouble(), withinPercentage(3));
      assertThat(response.percentile(0.5))
          .isCloseTo(queue.at("/response/p50").asDouble(), withinPercentage(3));
      assertThat(response.percentile(0.99))
          .isCloseTo(queue.at("/response/p99").asDouble(), withinPercentage(6));
    }
  }

  /** Evenly spaced quantiles of a mixture of a Pareto and an exponential distribution. */
  private static Empirical mixture(JsonNode shape) {
    EmpiricalBuilder values = new EmpiricalBuilder(1);
    long pareto = Math.round(200_000 * shape.get(0).asDouble());
    for (int i = 0; i < 200_000; i++) {
      values.add(
          i < pareto
              ? shape.get(1).asDouble() * Math.pow((i + 0.5) / pareto, -1 / shape.get(2).asDouble())
              : -Math.log((i - pareto + 0.5) / (200_000 - pareto)) / shape.get(3).asDouble());
    }
    return values.build();
  }

  @ParameterizedTest
  @ValueSource(strings = {"LNKD-SSD", "LNKD-DISK", "YMMR"})
  void stalenessIsThatPublishedForPbs(String name) throws IOException {
    JsonNode expected = expected().get("staleness").get(name);
    Empirical rest = mixture(expected.get("A_R_S"));
    List<Empirical> delays = List.of(mixture(expected.get("W")), rest, rest, rest);
    Quorum.Waits waits = new Quorum(3, 1, 1).simulate(delays, 1, 1);
    List<Empirical> ours = List.of(waits.read(), waits.write(), waits.untilFresh());
    for (int i = 0; i < ours.size(); i++) {
      // LNKD-DISK's published wait is 12% below the recomputed one, which is the sharper check.
      assertThat(ours.get(i).percentile(0.999))
          .isCloseTo(expected.at("/N3_R1_W1/ours/" + i).asDouble(), withinPercentage(5));
    }
    assertThat(1 - waits.untilFresh().survival(0))
        .isCloseTo(expected.at("/fresh_after_ms_R1_W1/0/published").asDouble(), within(0.01));
  }

  @Test
  void theChanceOfARecentVersionIsTheClosedForm() throws IOException {
    for (int writes : new int[] {1, 2}) {
      for (Map.Entry<String, JsonNode> one :
          expected().at("/staleness/within_k_versions/N3_R1_W" + writes).properties()) {
        assertThat(new Quorum(3, 1, writes).withinVersions(Integer.parseInt(one.getKey())))
            .isCloseTo(one.getValue().asDouble(), within(1e-9));
      }
    }
  }
}
