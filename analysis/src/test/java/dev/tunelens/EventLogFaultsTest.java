package dev.tunelens;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tunelens.testing.EventLog;
import dev.tunelens.testing.Rows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Logs that are easy to misread. Expected values follow from the times that the tests write. */
class EventLogFaultsTest {
  @TempDir Path folder;

  private static String log(String id, String... settings) {
    return new EventLog(id, "job", settings).job(60_000, 60_000, 60_000, 60_000).end().text();
  }

  private Study read(String... logs) throws IOException {
    for (int i = 0; i < logs.length; i++) {
      Files.writeString(folder.resolve("app-" + i), logs[i]);
    }
    return Study.read(folder);
  }

  private static List<String> column(Result result, String name) {
    return Rows.of(result).stream().map(row -> row.get(name)).toList();
  }

  private static List<String> codes(Study study) {
    return study.notes().stream().map(Note::code).toList();
  }

  @Test
  void whatAProgramSetBeforeSpark33ComesFromItsJobs() throws IOException {
    String properties =
        "\"Properties\":{\"spark.sql.execution.id\":\"%1$s\",\"spark.rdd.scope.noOverride\":\"%1$s\",\"spark.sql.autoBroadcastJoinThreshold\":\"%1$s\"},\"Job ID\"";
    String key = "spark.sql.autoBroadcastJoinThreshold";
    Study study =
        read(
            log("a", key, "1").replaceFirst("\"Job ID\"", properties.formatted(5)),
            log("b", key, "1").replaceFirst("\"Job ID\"", properties.formatted(7)));
    assertThat(column(study.runs(), key)).containsExactly("5", "7");
    assertThat(study.runs().table().columnNames())
        .filteredOn(n -> n.startsWith("spark."))
        .hasSize(1);
  }

  @Test
  void aResourceProfileSetsTheCoresOfItsOwnStagesOnly() throws IOException {
    String log =
        new EventLog("a", "job", "spark.task.cpus", "2")
            .event(
                "ResourceProfileAdded",
                "'Resource Profile Id':3,'Task Resource Requests':{'cpus':{'Amount':3.0}}")
            .job(10_000)
            .job(1_000)
            .end()
            .text()
            .replaceFirst("\"Number of Tasks\"", "\"Resource Profile Id\":3,$0");
    assertThat(column(read(log).runs(), "core_seconds_used")).containsExactly("32");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        ".*ListenerTask.*\n",
        ".*Listener(Task|Stage).*\n",
        ".*TaskEnd.*\"Task ID\":[123],.*\n",
        ".*(TaskEnd|StageCompleted).*\n",
        ",\"Task Metrics\":.*(?=})"
      })
  void tasksThatTheLogLacksAreNotZero(String dropped) throws IOException {
    Study study = read(log("a").replaceAll(dropped, ""));
    assertThat(codes(study)).contains("tasks-missing");
    for (String sum : List.of("core_seconds_used", "executor_run_time", "input_bytes", "tasks")) {
      assertThat(column(study.runs(), sum).get(0)).as(sum).isNullOrEmpty();
    }
    assertThat(column(study.runs(), "core_seconds")).containsExactly("240");
    assertThat(column(study.stages(), "input_bytes").get(0)).isNullOrEmpty();
    assertThat(study.stages().takeaways()).isEmpty();
  }

  @Test
  void droppedTaskStartsAreNotIdleCores() throws IOException {
    Study study = read(log("a").replaceAll(".*TaskStart.*\"Task ID\":[123],.*\n", ""));
    assertThat(codes(study)).contains("events-dropped");
    assertThat(study.stages().takeaways()).isEmpty();
  }

  @Test
  void optionsAndVariablesThatDifferAreParametersOrAreNamed() throws IOException {
    String options = "spark.driver.extraJavaOptions";
    String threads = "spark.executorEnv.MKL_NUM_THREADS";
    Study study =
        read(
            log("a", options, "-XX:InitialRAMPercentage=12.5 -Dpool=x", threads, "1"),
            log("b", options, "-XX:InitialRAMPercentage=25.0 -Dpool=y", threads, "8"));
    assertThat(column(study.runs(), options))
        .containsExactly("'-XX:InitialRAMPercentage=12.5", "'-XX:InitialRAMPercentage=25.0");
    assertThat(column(study.runs(), threads)).containsExactly("1", "8");
    assertThat(codes(study)).contains("settings-withheld");
  }

  @ParameterizedTest
  @CsvSource({
    "spark.yarn.driver.memoryOverhead, 2048, spark.driver.memoryOverhead, 2g",
    "spark.shuffle.file.buffer.kb, 64, spark.shuffle.file.buffer, 64k",
    "spark.kubernetes.driver.limit.cores, 250m, spark.kubernetes.driver.limit.cores, 0.25"
  })
  void oneSettingWrittenInTwoWaysDoesNotVary(String key, String value, String other, String same)
      throws IOException {
    Study study = read(log("a", key, value), log("b", other, same));
    assertThat(study.runs().table().columnNames()).doesNotContain(key, other);
  }

  @Test
  void aDeprecatedNameStaysIfEveryLogUsesIt() throws IOException {
    String key = "spark.yarn.executor.memoryOverhead";
    Study study = read(log("a", key, "512"), log("b", key, "1024"));
    assertThat(column(study.runs(), key)).containsExactly("512", "1024");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          (Completion Time":)\\d+       | $11e300
          (Launch Time":)\\d+           | $19223372036854775807
          (Timestamp":)\\d+             | $1-9223372036854775807
          (Launch Time":)\\d+           | $15
          (":17\\d{8})\\d{3}            | $1
          (":17\\d{11})                 | $1000
          """)
  void aLogWithImpossibleTimesIsNamedAndSkipped(String time, String wrong) throws IOException {
    Study study = read(log("a").replaceAll(time, wrong), log("b"));
    assertThat(column(study.runs(), "app_id")).containsExactly("b");
    assertThat(codes(study)).contains("file-skipped");
  }
}
