package dev.tunelens;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tunelens.testing.EventLog;
import dev.tunelens.testing.Rows;
import dev.tunelens.testing.TableFiles;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Advice rests on the value in force. Defaults and first versions are those of Spark's reference.
 */
class AdviceInForceTest {
  private static final long MIB = 1 << 20;
  private static final String SCAN = EventLog.node("Scan", List.of());
  private static final String KILLED =
      "'Timestamp':1700000009000,'Executor ID':'1','Removed Reason':'OOMKilled'";

  @TempDir Path folder;

  private Result stages(String version, String log) {
    return new TableFiles(folder).read(log.replace("3.5.1", version)).stages();
  }

  private static String advice(Result result, String kind) {
    return Rows.one(Rows.of(result.only("advice")), "kind", kind).get("advice");
  }

  private static EventLog log(String settings) {
    return new EventLog(
        "a",
        "job",
        Stream.of(settings.split(" ", -1))
            .flatMap(one -> Stream.of(("spark." + one).split("=", 2)))
            .toArray(String[]::new));
  }

  private static long[] tasks(int count, long millis) {
    return LongStream.generate(() -> millis).limit(count).toArray();
  }

  /** Twice the overhead in force, on a heap of 10g. */
  @ParameterizedTest
  @CsvSource({
    "3.5.1,master=k8s://x kubernetes.memoryOverheadFactor=0.3,--conf spark.executor.memoryOverhead=6g",
    "3.5.1,master=k8s://x kubernetes.resource.type=python,--conf spark.executor.memoryOverhead=8g",
    "3.5.1,master=yarn yarn.executor.memoryOverheadFactor=0.1875,--conf spark.executor.memoryOverhead=3840m",
    "3.2.0,master=yarn executor.memoryOverheadFactor=0.5,--conf spark.executor.memoryOverhead=2g",
    "4.0.0,master=yarn executor.minMemoryOverhead=3g,--conf spark.executor.memoryOverhead=6g",
    "2.2.0,master=yarn yarn.executor.memoryOverhead=2048,--conf spark.yarn.executor.memoryOverhead=4g",
    "3.5.1,master=yarn executor.memoryOverhead=${env:X},''",
    "3.5.1,master=spark://x,''"
  })
  void aKillForMemoryRaisesTheOverheadInForce(String version, String settings, String emitted) {
    EventLog log =
        log(settings + " executor.memory=10g").job(tasks(4, 9000)).event("ExecutorRemoved", KILLED);
    Result result = stages(version, log.end().text());
    assertThat(result.emit("spark-submit").strip()).isEqualTo(emitted);
    assertThat(advice(result, "heap")).contains("outside the heap");
  }

  @Test
  void whatTheProgramSetsIsNotEmitted() {
    String log =
        log("master=yarn sql.shuffle.partitions=19")
            .query("q", SCAN)
            .shuffling(500 * MIB)
            .spilling(MIB)
            .job(tasks(8, 5000))
            .endQuery()
            .end()
            .text();
    String since33 =
        log.replace(
            "[]},\"time\":1700000000000",
            "[]},\"time\":1700000000000,\"modifiedConfigs\":{\"spark.sql.shuffle.partitions\":\"8\"}");
    String before33 =
        log.replace(
            "\"Properties\":{\"spark.sql.e",
            "\"Properties\":{\"spark.sql.shuffle.partitions\":\"8\",\"spark.sql.e");
    for (String text : List.of(since33, before33)) {
      TableFiles files = new TableFiles(folder);
      Result saved = files.read(Rows.text(files.read(text).runs(), "json")).stages();
      assertThat(saved.emit("spark-submit")).isBlank();
      assertThat(advice(saved, "spill")).contains("--conf has no effect: change it there to 16");
    }
  }

  @Test
  void aStatefulStreamNeedsANewCheckpoint() {
    Result result =
        stages(
            "3.5.1",
            log("master=yarn")
                .query("q", EventLog.node("StateStoreSave", List.of()))
                .shuffling(500 * MIB)
                .spilling(MIB)
                .job(tasks(200, 5000))
                .endQuery()
                .end()
                .text());
    assertThat(result.emit("spark-submit")).isBlank();
    assertThat(advice(result, "spill")).contains("new checkpoint");
  }

  @Test
  void theInitialNumberOfPartitionsGoesBeforeTheShuffles() {
    EventLog log =
        log("master=yarn sql.adaptive.coalescePartitions.initialPartitionNum=8")
            .query("q", SCAN)
            .shuffling(500 * MIB)
            .spilling(MIB)
            .job(tasks(8, 5000))
            .endQuery();
    assertThat(stages("3.5.1", log.end().text()).emit("spark-submit"))
        .isEqualTo("--conf spark.sql.adaptive.coalescePartitions.initialPartitionNum=16\n");
  }

  @ParameterizedTest
  @CsvSource({
    "3.5.1,master=yarn,shuffleTracking.timeout=60s",
    "3.5.1,shuffle.service.enabled=true,cachedExecutorIdleTimeout=60s",
    "3.3.0,master=yarn,cachedExecutorIdleTimeout=60s",
    "3.5.1,dynamicAllocation.minExecutors=1,minExecutors=0",
    "3.3.0,dynamicAllocation.executorIdleTimeout=800s,''",
    "3.3.0,dynamicAllocation.executorIdleTimeout=300s,executorIdleTimeout=30s"
  })
  void idleExecutorsAreReleasedByWhatHoldsThem(String version, String setting, String advised) {
    EventLog log = log("dynamicAllocation.enabled=true " + setting).job(tasks(4, 9000));
    IntStream.range(0, 3).forEach(i -> log.pause(250_000).job(tasks(4, 9000)));
    assertThat(stages(version, log.end().text()).emit("spark-submit").strip())
        .isEqualTo(advised.isEmpty() ? "" : "--conf spark.dynamicAllocation." + advised);
  }

  private static EventLog join(String settings, long small) {
    String plan =
        EventLog.node(
            "AdaptiveSparkPlan",
            List.of(),
            EventLog.node(
                "SortMergeJoin",
                List.of("3 sum number of output rows"),
                EventLog.node("Exchange", List.of("1 size data size"), SCAN),
                EventLog.node(
                    "Exchange", List.of("2 size data size"), EventLog.node("Range", List.of()))));
    return log(settings)
        .query("q", plan)
        .updating(1, 9000 * MIB, 2, small)
        .job(100)
        .updating(3, 10);
  }

  @ParameterizedTest
  @CsvSource({
    "3.3.0,--conf spark.sql.adaptive.forceOptimizeSkewedJoin=true",
    "3.2.4,''",
    "2.4.8,''"
  })
  void aKeyIsAdvisedOnlyFromItsFirstVersion(String version, String emitted) {
    Result result =
        stages(
            version,
            join("master=yarn", 9000 * MIB)
                .shuffling(2000 * MIB, MIB)
                .job(20_000, 1000, 1000, 1000)
                .endQuery()
                .end()
                .text());
    assertThat(result.emit("spark-submit").strip()).isEqualTo(emitted);
    assertThat(advice(result, "skew")).contains(emitted.isEmpty() ? "salt" : "splits");
  }

  @Test
  void anAdaptiveJoinGoesByItsOwnThreshold() {
    EventLog log =
        join("sql.adaptive.autoBroadcastJoinThreshold=-1", MIB).job(tasks(4, 8000)).endQuery();
    assertThat(stages("3.5.1", log.end().text()).emit("spark-submit"))
        .isEqualTo("--conf spark.sql.adaptive.autoBroadcastJoinThreshold=10m\n");
  }

  @Test
  void aPlanOfAnyDepthCostsOnlyItsOperators() {
    String plan = "{'nodeName':'Union','children':[".repeat(300_000) + SCAN + "]}".repeat(300_000);
    Study study =
        new TableFiles(folder)
            .read(log("master=yarn").query("q", plan).job(700).endQuery().end().text());
    assertThat(study.notes()).extracting(Note::code).containsExactly("plan-refused");
    assertThat(Rows.of(study.queries()).get(0)).containsEntry("duration", "0.7");
  }
}
