package dev.tunelens;

import static dev.tunelens.testing.Rows.number;
import static dev.tunelens.testing.Rows.one;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tunelens.testing.Rows;
import dev.tunelens.testing.SharedData;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every expected value is from job-logs/expected.json, which was computed apart from this code. */
class PublishedJobLogsTest {
  private static final String SACCT_COLUMNS =
      "JobID,JobIDRaw,User,Account,State,Start,End,AveCPU,AveDiskRead,AveDiskWrite,AveRSS,AveVMSize,ElapsedRaw,ExitCode,Layout,MaxRSS,MaxVMSize,MinCPU,ReqCPUS,ReqMem,ReqNodes,Reservation,Submit,Suspended,SystemCPU,TimelimitRaw,UserCPU,NodeList,Partition,AllocTRES,Priority,JobName";

  private static Path file(String name) {
    return SharedData.path("job-logs/" + name);
  }

  private static JsonNode expected(String name) throws IOException {
    return new ObjectMapper().readTree(file("expected.json").toFile()).get(name);
  }

  private static void matches(double actual, JsonNode expected) {
    assertThat(actual).isCloseTo(expected.asDouble(), within(1e-4));
  }

  private static void matchesShares(Map<String, String> row, JsonNode expected) {
    matches(number(row, "jobs"), expected.get("jobs"));
    matches(number(row, "gpu_hours") * 3600, expected.get("gpu_seconds"));
    matches(number(row, "gpu_time_share") * 100, expected.get("gpu_time_pct"));
  }

  private static void matchesStates(Result result, JsonNode expected) {
    var rows = Rows.of(result.only("status"));
    assertThat(expected).isNotEmpty();
    expected
        .properties()
        .forEach(
            state -> {
              matchesShares(one(rows, "state", state.getKey()), state.getValue());
              matches(
                  number(one(rows, "state", state.getKey()), "job_share") * 100,
                  state.getValue().get("job_pct"));
            });
  }

  @ParameterizedTest
  @ValueSource(strings = {"philly/passed-jobs.csv", "microsoft-itp"})
  void totalsAndSizesAreThePublishedOnes(String name) throws IOException {
    JsonNode expected = expected(name);
    Result result = JobLog.read(file(name)).jobs();
    var total = one(Rows.of(result.only("total")));
    matches(number(total, "jobs"), expected.get("jobs"));
    matches(number(total, "gpu_hours"), expected.get("gpu_hours"));
    if (expected.has("median_duration_s")) {
      matches(number(total, "median_duration"), expected.get("median_duration_s"));
    }
    Rows.of(result)
        .forEach(row -> matchesShares(row, expected.get("by_size").get(row.get("gpu_bucket"))));
    assertThat(Rows.of(result)).hasSize(4).allMatch(row -> "".equals(row.get("median_wait")));
    assertThat(Rows.codes(result.notes())).containsExactly("not-in-log");
  }

  @Test
  void theRawPhillyRecordSumsItsAttempts() throws IOException {
    JsonNode expected = expected("philly/cluster_job_log");
    Result result =
        JobLog.read(file("philly/cluster_job_log"), file("philly/cluster_machine_list"))
            .perJob()
            .jobs();
    var job = one(Rows.of(result.only("per_job")));
    matches(number(job, "gpus"), expected.get("gpus"));
    matches(number(job, "wait"), expected.get("queue_s"));
    matches(number(job, "end") - number(job, "start"), expected.get("wall_s"));
    matches(number(job, "duration"), expected.get("attempt_seconds"));
    matches(number(job, "gpu_hours") * 3600, expected.get("gpu_seconds"));
    matches(number(job, "retries"), expected.get("retries"));
    assertThat(result.notes()).anyMatch(note -> note.message().contains("2,490 GPUs"));
  }

  @Test
  void heliosStatesTakeTheirGpuTime() throws IOException {
    matchesStates(
        JobLog.read(file("helios-venus.csv")).jobs(), expected("helios-venus.csv").get("status"));
  }

  @ParameterizedTest
  @CsvSource({"fifo,share", "fifo,themis", "sjf,share", "sjf,themis"})
  void replaysAreTheReferenceOnes(String policy, String rho) throws IOException {
    JsonNode expected =
        expected("helios-venus.csv").get("replay of vc vcvGl on 160 GPUs").get(policy);
    var row = one(Rows.of(heliosSlice().rho(rho).replay(policy)));
    matches(number(row, "jobs"), expected.get("jobs"));
    matches(number(row, "mean_jct"), expected.get("mean_jct_s"));
    matches(number(row, "mean_wait"), expected.get("mean_wait_s"));
    matches(number(row, "jobs_that_waited"), expected.get("jobs_that_waited"));
    JsonNode fairness = expected.get("rho").get(rho);
    Stream.of("median", "p95", "max")
        .forEach(name -> matches(number(row, "rho_" + name), fairness.get(name)));
    matches(number(row, "unfair_share") * 100, fairness.get("pct_above_1_1"));
  }

  private static JobLog heliosSlice() {
    return JobLog.read(file("helios-venus.csv")).where("vc", "vcvGl").gpus(160);
  }

  @ParameterizedTest
  @ValueSource(strings = {"share", "themis"})
  void themisTreatsTheWorstOffJobBetterThanFifo(String rho) {
    var rows = Rows.of(heliosSlice().rho(rho).replay("fifo", "themis"));
    assertThat(number(one(rows, "policy", "themis"), "rho_max"))
        .isLessThan(number(one(rows, "policy", "fifo"), "rho_max"));
  }

  @Test
  void sacctWithoutAHeaderNeedsItsColumnsAndSkipsSteps() throws IOException {
    String dump = file("sacct-no-header.txt").toString();
    assertThatThrownBy(() -> JobLog.read(dump))
        .isInstanceOf(TraceException.class)
        .hasMessageContaining("no header")
        .hasMessageContaining("--columns");

    JsonNode expected = expected("sacct-no-header.txt");
    Result result = JobLog.read(Map.of("columns", SACCT_COLUMNS), dump).jobs();
    matchesStates(result, expected.get("status"));
    var states = Rows.of(result.only("status"));
    assertThat(states).hasSize(expected.get("all_job_states").size());
    states.forEach(
        row ->
            matches(
                number(row, "jobs") + number(row, "jobs_without_gpus"),
                expected.get("all_job_states").get(row.get("state"))));
    matches(number(one(Rows.of(result.only("total"))), "jobs"), expected.get("gpu_jobs"));
    int steps = expected.get("rows").asInt() - expected.get("jobs").asInt();
    assertThat(result.notes())
        .anyMatch(
            note -> note.code().equals("job-steps") && note.message().contains(steps + " rows"));
    Rows.of(result)
        .forEach(
            row ->
                matches(
                    number(row, "jobs"),
                    expected.get("queue_delay_s").get(row.get("gpu_bucket")).get("n")));
    var single = one(Rows.of(result), "gpu_bucket", "1");
    matches(number(single, "median_wait"), expected.at("/queue_delay_s/1/median"));
    matches(number(single, "p95_wait"), expected.at("/queue_delay_s/1/p95"));
  }
}
