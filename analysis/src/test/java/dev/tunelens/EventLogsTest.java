package dev.tunelens;

import static dev.tunelens.testing.Rows.number;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.tunelens.testing.EventLog;
import dev.tunelens.testing.Rows;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Layouts, settings and bad input, on logs written by hand. */
class EventLogsTest {
  @TempDir Path folder;

  private static EventLog log(String id, String... settings) {
    return new EventLog(id, "job", settings).job(1000, 3000).job(500);
  }

  private Map<String, String> onlyRun() {
    return Rows.one(Rows.of(Study.read(folder).runs()));
  }

  private void gzip(String name, String text) throws IOException {
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(folder.resolve(name)))) {
      out.write(text.getBytes(StandardCharsets.UTF_8));
    }
  }

  @Test
  void metricsAreSumsOverTasksAndExecutors() throws IOException {
    log("a").pause(500).end().write(folder.resolve("a"));
    assertThat(onlyRun())
        .containsEntry("duration", "4")
        .containsEntry("stage_time", "3.5")
        .containsEntry("core_seconds_used", "4.5")
        .containsEntry("tasks", "3");
    assertThat(number(onlyRun(), "core_seconds")).isCloseTo(16, within(1e-9));
  }

  @Test
  void rolledPartsAreOrderedAsNumbersAndAGapIsDamage() throws IOException {
    EventLog log = log("a").end();
    for (int part = 1; part <= 10; part++) {
      Files.writeString(folder.resolve("events_" + part + "_a"), log.text(2 * part - 2, 2 * part));
    }
    assertThat(onlyRun())
        .containsEntry("status", "finished")
        .containsEntry("executor_run_time", "4.5");
    Files.delete(folder.resolve("events_5_a"));
    assertThat(onlyRun()).containsEntry("status", "damaged");
    assertThat(Study.read(folder).notes().toString()).contains("part 5 is missing");
    Files.writeString(folder.resolve("events_7_a.compact"), log.text(0, 5));
    assertThat(onlyRun())
        .containsEntry("status", "compacted")
        .containsEntry("executor_run_time", "0.5");
  }

  @Test
  void databricksPartsGoByRolloverNumberAndNeedNoEnd() throws IOException {
    String opening = "{\"Event\":\"DBCEventLoggingListenerMetadata\",\"Rollover Number\":";
    EventLog log = log("a");
    gzip("eventlog-2024-11-03--01-50.gz", opening + "0}\n" + log.text(0, 8));
    gzip("eventlog-2024-11-03--01-10.gz", opening + "1}\n" + log.text(8, 12));
    assertThat(onlyRun()).containsEntry("status", "unfinished");
    Files.writeString(folder.resolve("eventlog"), opening + "2}\n" + log.text(12, 99));
    assertThat(onlyRun())
        .containsEntry("status", "finished")
        .containsEntry("executor_run_time", "4.5");
  }

  @Test
  void aZipIsReadInPlaceEvenWithoutItsDirectory() throws IOException {
    Path zip = folder.resolve("download");
    EventLog rolled = log("b").end();
    try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(zip))) {
      for (List<String> entry :
          List.of(
              List.of("v2/events_2_b", rolled.text(8, 99)),
              List.of("__MACOSX/._a", "junk"),
              List.of("../a", log("a").end().text()),
              List.of("v2/events_1_b", rolled.text(0, 8)))) {
        out.putNextEntry(new ZipEntry(entry.get(0)));
        out.write(entry.get(1).getBytes(StandardCharsets.UTF_8));
      }
    }
    for (int lost : new int[] {0, 40}) {
      Files.write(zip, Arrays.copyOf(Files.readAllBytes(zip), (int) Files.size(zip) - lost));
      Study study = Study.read(zip);
      assertThat(study.notes()).isEmpty();
      assertThat(
              Rows.having(Rows.of(study.runs()), "status", "finished", "executor_run_time", "4.5"))
          .hasSize(2);
    }
    assertThat(folder.toFile().list()).containsExactly("download");
  }

  @Test
  void brokenLogsAreNamedAndTheRestAreRead() throws IOException {
    log("good").end().write(folder.resolve("good"));
    log("stained")
        .line("{\"Event\":\"SparkListenerTaskEnd\",\"password\":hunter2}")
        .end()
        .write(folder.resolve("stained"));
    Files.writeString(folder.resolve("cut"), log("cut").text() + "{\"Event\":\"SparkLis");
    Files.writeString(folder.resolve("joined"), log("x").end().text() + log("y").end().text());
    Files.write(folder.resolve("empty"), new byte[0]);
    for (String magic :
        List.of("(\u00B5/\u00FD", "LZ4Block", "\u0082SNAPPY\0", "ZV\1", "\u001F\u008B", "PK\3\4")) {
      Files.writeString(
          folder.resolve("corrupt" + (int) magic.charAt(0)),
          magic + "\u007F".repeat(99),
          StandardCharsets.ISO_8859_1);
    }
    Study study = Study.read(folder);
    assertThat(Rows.of(study.runs()))
        .map(run -> run.get("app_id") + " " + run.get("status"))
        .containsExactly("cut unfinished", "good finished", "stained finished");
    assertThat(Rows.text(study.runs(), "json"))
        .contains(
            "stained, line 20",
            "joined: it joins",
            "empty: it is empty",
            "corrupt40",
            "corrupt76",
            "corrupt130",
            "corrupt90",
            "corrupt31",
            "corrupt80")
        .doesNotContain("hunter2");
    assertThat(Rows.one(Rows.of(study.summary("duration")))).containsEntry("n", "2");
    assertThat(Rows.one(Rows.of(study.ignore("status").summary("duration"))))
        .containsEntry("n", "3");
  }

  @Test
  void aLongLineIsStreamedAndOneOver256MegabytesIsRefused() throws IOException {
    String plan = "é\\\"\\u00e9\\\\".repeat(2_000_000);
    log("a")
        .line(
            "{\"Event\":\"org.apache.spark.sql.execution.ui.SparkListenerSQLExecutionStart\",\"plan\":\""
                + plan
                + "\",\"modifiedConfigs\":{\"spark.x\":\""
                + plan
                + "\",\"spark.tunelens.param.k\":\"8\"}}")
        .end()
        .write(folder.resolve("a"));
    assertThat(Study.read(folder).notes()).isEmpty();
    assertThat(onlyRun()).containsEntry("k", "8").containsEntry("status", "finished");

    gzip("huge", log("huge").text() + "{\"Event\":\"Other\",\"x\":\"");
    gzip(".member", "x".repeat(1 << 20));
    byte[] member = Files.readAllBytes(folder.resolve(".member"));
    for (int i = 0; i < 257; i++) {
      Files.write(folder.resolve("huge"), member, StandardOpenOption.APPEND);
    }
    assertThatThrownBy(() -> Study.read(folder.resolve("huge")))
        .hasMessageContainingAll("256 MB", "huge, line 20");
  }

  @Test
  void aLogThatOtherToolsRewroteReadsTheSame() throws IOException {
    String text = new EventLog("a", "café").job(1000).end().text();
    Files.writeString(folder.resolve("a"), text);
    Map<String, String> original = onlyRun();
    Files.writeString(
        folder.resolve("a"),
        "\uFEFF" + text.replace("\":", "\": ").replace("\n", "\r\n\r\n").strip());
    assertThat(onlyRun()).isEqualTo(original);
    Files.writeString(folder.resolve("a"), text, StandardCharsets.ISO_8859_1);
    assertThat(onlyRun()).isEqualTo(original);
  }

  @Test
  void aLineThatWasWrittenOverIsNotTakenForOneTask() throws IOException {
    String task =
        log("a").text().lines().filter(line -> line.contains("TaskEnd")).findFirst().orElseThrow();
    log("a")
        .line(task.substring(0, task.indexOf("Accumulables")) + task)
        .line(task.replace("Run Time\":1000", "Run Time\":10#0"))
        .end()
        .write(folder.resolve("a"));
    assertThat(onlyRun()).containsEntry("tasks", "3");
    assertThat(Study.read(folder).notes().toString()).contains("line 20, and 1 more line");
  }

  @Test
  void onlySettingsThatDifferInMeaningAreParameters() throws IOException {
    log(
            "a",
            "spark.executor.memory",
            "1g",
            "spark.driver.port",
            "1",
            "spark.master",
            "spark://one:7077",
            "spark.io.compression.codec",
            "lz4",
            "spark.tunelens.param.k",
            "2",
            "spark.tunelens.metric.f1",
            "0.5")
        .end()
        .write(folder.resolve("a"));
    log(
            "b",
            "spark.executor.memory",
            "1024",
            "spark.driver.port",
            "2",
            "spark.master",
            "spark://two:7077",
            "spark.io.compression.codec",
            "*********(redacted)")
        .end()
        .write(folder.resolve("b"));
    List<Map<String, String>> columns = Rows.of(Study.read(folder).describe());
    assertThat(Rows.having(columns, "role", "parameter"))
        .map(row -> row.get("column") + " " + row.get("layer"))
        .containsExactly("spark.io.compression.codec platform", "k hyper");
    assertThat(Rows.one(columns, "column", "f1")).containsEntry("better", "high");
  }

  @ParameterizedTest
  @CsvSource({
    "etl_2024-03-01T04:00:00Z, etl_*",
    "daily 20240301 load, daily * load",
    "x-0b9f6c2e-1d7a-4c11-9a55-2f6d8e7b3a10, x-*",
    "train-1709251200, train-*",
    "fit run-17, fit run-*",
    "report 01/03/2024, report *",
    "job_application_1709251200123_0042, job_application_*",
    "tpcds q17 sf1000000, tpcds q17 sf1000000",
    "als rank 64, als rank 64",
    "build 3fa9c1e, build *"
  })
  void datesAndIdsAreFoldedOutOfNames(String name, String folded) throws IOException {
    new EventLog("a", name).end().write(folder.resolve("a"));
    assertThat(onlyRun()).containsEntry("app_name", folded);
  }

  @ParameterizedTest
  @CsvSource({"10, effect", "1000, confounded"})
  void aSettingThatMovesWithTheInputIsConfounded(int moreBytes, String verdict) throws IOException {
    for (int i = 0; i < 9; i++) {
      // The first level is Spark's default, which a log shows by leaving the key out.
      String[] settings =
          i < 3 ? new String[0] : new String[] {"spark.sql.shuffle.partitions", "" + 100 * (i / 3)};
      EventLog log =
          new EventLog("a" + i, "job", settings)
              .reading(10_000 + (long) moreBytes * (i / 3))
              .through(1, -2)
              .job(1000L * (1 + i / 3) + i);
      // Reading from the cache counts as input in Spark, and is no more data.
      IntStream.range(0, i).forEach(pass -> log.at("sum at Job.scala:" + pass).job(1));
      log.end().write(folder.resolve("a" + i));
    }
    assertThat(Rows.one(Rows.of(Study.read(folder).impact("duration"))))
        .containsEntry("verdict", verdict)
        .containsEntry("runs", "9");
  }

  @Test
  void joinedScoresConstrainStrategiesAndRecommendations(@TempDir Path aside) throws IOException {
    StringBuilder scores = new StringBuilder("app_id,depth,accuracy\n");
    for (int i = 0; i < 12; i++) {
      int cores = 1 + i % 2;
      int depth = 1 + i / 2 % 2;
      new EventLog("a" + i, "job", "spark.executor.cores", "" + cores)
          .job(8000L * depth / cores + i)
          .end()
          .write(folder.resolve("a" + i));
      scores.append("a" + i + "," + depth + "," + 0.4 * depth + "\n");
    }
    Study study =
        Study.read(folder)
            .join(Files.writeString(aside.resolve("scores.csv"), scores).toString())
            .baseline("spark.executor.cores", 1)
            .baseline("depth", 2);
    assertThat(number(Rows.one(Rows.of(study.strategies("duration")), "strategy", "joint"), "gain"))
        .isCloseTo(0.5, within(0.01));
    assertThat(Rows.of(study.require("accuracy>=0.7").recommend("duration")).get(0))
        .containsEntry("spark.executor.cores", "2")
        .containsEntry("depth", "2");
  }

  @Test
  void nothingPrivateReachesAnOutput() throws IOException {
    for (String id : List.of("a", "b")) {
      new EventLog(
              id,
              "login7's job for p@example.org s3a://AK:LEAK1@bucket password=LEAK2 LEAKthree"
                  + id
                  + " --key LEAK4",
              "spark.my.apikey",
              "LEAKthree" + id,
              "spark.my.db.pwd",
              "4711471" + id.hashCode(),
              "spark.my.harmless",
              "LEAK5" + id,
              "spark.my.team",
              id.equals("a") ? "login7" : "p@example.org",
              "spark.executor.extraJavaOptions",
              "-Dpw=LEAK6 -XX:+Use" + id + "GC",
              "spark.my.jdbc",
              "jdbc:x://h?password=LEAK7" + id,
              "spark.tunelens.param.token",
              "LEAK8" + id,
              "spark.tunelens.param.data",
              "/home/LEAK9/" + id,
              "spark.master",
              "k8s://https://u:LEAK10@" + id)
          .at("run at /home/login7/job.py:1")
          .job(5)
          .end()
          .write(folder.resolve(id));
    }
    Study study = Study.read(folder);
    String all =
        Stream.of(study.runs(), study.describe(), study.stages())
            .map(result -> Rows.text(result, "json"))
            .collect(Collectors.joining());
    assertThat(all)
        .doesNotContain("LEAK", "login7", "example.org", "4711471")
        .contains("-XX:+UseaGC");
  }

  @Test
  void aTaskTableIsARunWhoseCpuTimeIsInMilliseconds() throws IOException {
    Files.writeString(
        folder.resolve("tasks.csv"),
        """
        jobId,stageId,launchTime,finishTime,successful,executorRunTime,executorCpuTime,bytesRead
        0,1,5000,7000,true,1900,1500,0
        0,0,1000,2000,true,900,800,10
        0,0,1000,4000,false,2900,100,20
        """);
    Files.writeString(
        folder.resolve("other.json"),
        "{\"stageId\":0,\"launchTime\":9000,\"finishTime\":9500,\"executorRunTime\":400}\n");
    List<Map<String, String>> stages = Rows.of(Study.read(folder).stages());
    assertThat(Rows.one(stages, "app_id", "tasks", "stage_id", "0"))
        .containsEntry("tasks_failed", "1")
        .containsEntry("executor_cpu_time", "0.9")
        .containsEntry("input_bytes", "30")
        .containsEntry("duration", "3");
    assertThat(Rows.one(stages, "app_id", "other")).containsEntry("executor_run_time", "0.4");
  }

  @Test
  void aTaskTableThatIsCutDoesNotPassForAFasterRun() throws IOException {
    String task = "{\"stageId\":0,\"launchTime\":9000,\"finishTime\":9500,\"executorRunTime\":400}";
    Files.writeString(folder.resolve("cut.json"), "[" + task + ",\n" + task.substring(0, 30));
    assertThat(Rows.one(Rows.of(Study.read(folder).runs()))).containsEntry("status", "damaged");
  }
}
