package dev.tunelens;

import static dev.tunelens.testing.EventLog.node;
import static dev.tunelens.testing.Rows.number;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tunelens.testing.EventLog;
import dev.tunelens.testing.Rows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Diagnoses on logs of four slots that were written to have one problem each. */
class DiagnosesTest {
  private static final long MIB = 1 << 20;
  private static final String THRESHOLD = "spark.sql.autoBroadcastJoinThreshold";
  private static final String PARTITIONS = "spark.sql.shuffle.partitions";
  private static final String SCAN = node("Scan parquet db.secret", List.of());

  @TempDir Path folder;

  private Study study(EventLog log) throws IOException {
    return Study.read(log.end().write(Files.createTempFile(folder, "log", "")));
  }

  private Map<String, String> advice(EventLog log, String kind) throws IOException {
    return Rows.one(Rows.of(study(log).stages().only("advice")), "kind", kind);
  }

  private static long[] tasks(int count, long millis) {
    return LongStream.generate(() -> millis).limit(count).toArray();
  }

  /**
   * A join whose sides' exchanges have the sizes in metrics 1 and 2, and whose rows are metric 3.
   */
  private static EventLog join(String operator, long left, long right, String... settings) {
    return new EventLog("a", "job", settings)
        .query(
            "select 1",
            node(
                operator,
                List.of("3 sum number of output rows"),
                node("Exchange", List.of("1 size data size", "4 sum number of output rows"), SCAN),
                node(
                    "Exchange",
                    List.of("2 size data size", "5 sum number of output rows"),
                    node("Range", List.of()))))
        .updating(1, left, 2, right, 4, left, 5, right)
        .job(100)
        .updating(3, 10);
  }

  @Test
  void aSmallSideIsBroadcastByTheThresholdOnlyIfThatKeptItFromIt() throws IOException {
    assertThat(
            advice(
                join("SortMergeJoin", 900 * MIB, MIB, THRESHOLD, "-1")
                    .job(tasks(4, 8000))
                    .endQuery(),
                "broadcast"))
        .containsEntry("setting", THRESHOLD)
        .containsEntry("value", "10m")
        .containsEntry("gain_seconds", "8");
    Map<String, String> within =
        advice(join("SortMergeJoin", 900 * MIB, MIB).job(tasks(4, 8000)).endQuery(), "broadcast");
    assertThat(within.get("setting")).isEmpty();
    assertThat(within.get("advice")).contains("broadcast hint");
  }

  @Test
  void aHotKeyInAJoinIsSplitByAdaptiveExecution() throws IOException {
    EventLog log =
        join("SortMergeJoin", 900 * MIB, 900 * MIB, "spark.sql.adaptive.enabled", "false")
            .shuffling(160 * MIB, MIB)
            .job(20_000, 1000, 1000, 1000)
            .endQuery();
    assertThat(study(log).queries().emit("spark-submit"))
        .isEqualTo(
            "--conf spark.sql.adaptive.enabled=true --conf spark.sql.adaptive.skewJoin.skewedPartitionThresholdInBytes=40m --conf spark.sql.adaptive.advisoryPartitionSizeInBytes=20m\n");
  }

  @Test
  void aNestedLoopOverTenBillionPairsIsNamed() throws IOException {
    assertThat(
            advice(
                    join("BroadcastNestedLoopJoin", 200_000, 100_000)
                        .job(tasks(4, 8000))
                        .endQuery(),
                    "cross_join")
                .get("evidence"))
        .contains("20,000,000,000");
  }

  @Test
  void spillDoublesThePartitionsThatTheSettingGave() throws IOException {
    EventLog log =
        new EventLog("a", "job", PARTITIONS, "8")
            .query("q", SCAN)
            .shuffling(500 * MIB)
            .spilling(MIB)
            .job(tasks(8, 5000))
            .endQuery();
    assertThat(study(log).stages().emit("spark-defaults"))
        .isEqualTo("# spill; was 8\n" + PARTITIONS + " 16\n");
  }

  @Test
  void oneLongTaskOnFourSlotsGetsTwoPartitionsForEach() throws IOException {
    EventLog log =
        new EventLog("a", "job", PARTITIONS, "1")
            .query("q", SCAN)
            .shuffling(500 * MIB)
            .job(8000)
            .endQuery();
    assertThat(advice(log, "too_few_partitions"))
        .containsEntry("value", "8")
        .containsEntry("gain_seconds", "6");
  }

  @Test
  void smallFilesAreCountedAndTheirTableIsNotNamed() throws IOException {
    String scan =
        node(
            "Scan parquet db.secret",
            List.of("1 sum number of files read", "2 size size of files read"));
    Result result =
        study(
                new EventLog("a", "job")
                    .query("q", scan)
                    .updating(1, 250, 2, 250 * 1024)
                    .job(tasks(4, 5000))
                    .endQuery())
            .queries();
    assertThat(Rows.text(result, "json"))
        .contains("read 1,000 files of 1 KiB on average")
        .doesNotContain("secret");
  }

  @Test
  void aHeapIsShrunkToItsPeakPlusAFifthAndGrownWhenItRanOut() throws IOException {
    EventLog roomy =
        new EventLog("a", "job", "spark.executor.memory", "16g")
            .onHeap(5120 * MIB)
            .job(tasks(4, 90_000));
    assertThat(advice(roomy, "heap"))
        .containsEntry("setting", "spark.executor.memory")
        .containsEntry("value", "6g");
    EventLog failing =
        new EventLog("a", "job", "spark.executor.memory", "4g")
            .failing(
                "'Reason':'ExceptionFailure','Class Name':'java.lang.OutOfMemoryError','Description':'secret'")
            .job(2000, 3000);
    assertThat(Rows.one(Rows.of(study(failing).stages().only("failures"))))
        .containsEntry("kind", "out-of-memory")
        .containsEntry("cause", "java.lang.OutOfMemoryError")
        .containsEntry("tasks", "2")
        .containsEntry("lost_core_seconds", "5");
  }

  @Test
  void anApplicationWithNothingToChangeIsToldSo() throws IOException {
    Result result = study(new EventLog("a", "job").job(tasks(4, 9000))).stages(List.of(1, 2, 8));
    assertThat(result.takeaways())
        .map(Takeaway::code)
        .containsExactly("time-spent", "what-if", "nothing-to-change");
    assertThat(result.emit("spark-defaults")).isEqualTo("# No setting is advised.\n");
    // Four tasks of 9 s take four waves, two and one.
    assertThat(Rows.of(result.only("what_if")))
        .map(row -> row.get("stage_time"))
        .containsExactly("36", "18", "9");
  }

  @Test
  void aSlowdownIsTracedToTheJoinThatChangedThoughAQueryCameBeforeIt() throws IOException {
    Study before = study(join("BroadcastHashJoin", MIB, MIB).job(2000).endQuery());
    EventLog later = new EventLog("b", "job").query("show tables", SCAN).pause(500).endQuery();
    later.query(
        "select 2",
        node(
            "SortMergeJoin",
            List.of("3 sum number of output rows"),
            SCAN,
            node("Range", List.of())));
    Result result =
        before.compare(
            study(later.updating(3, 1).job(tasks(4, 9000)).endQuery().pause(1000)), "duration");
    assertThat(Rows.of(result.only("query_changes")).get(0))
        .containsEntry("baseline_execution_id", "0")
        .containsEntry("candidate_execution_id", "1");
    assertThat(result.takeaways().toString())
        .contains(
            "+6.9 s is in query 1. What differs: BroadcastHashJoin became SortMergeJoin; tasks rose from 2 to 4");
    for (String table : List.of("stage_changes", "query_changes", "operator_changes")) {
      assertThat(
              Rows.of(result.only(table)).stream()
                  .mapToDouble(row -> number(row, "difference"))
                  .sum())
          .isCloseTo(10.5 - 2.1, within(1e-9));
    }
  }

  @Test
  void aPlanPastTheLimitIsRefusedAndItsQueryKept() throws IOException {
    // The deepest takes a line that is too long to be held.
    for (int depth : List.of(1000, 1001, 20_000)) {
      String plan = "{'nodeName':'Project','children':[".repeat(depth) + "]}".repeat(depth);
      Result result =
          study(new EventLog("a", "job").query("q", plan).job(1000).endQuery()).queries();
      assertThat(Rows.one(Rows.of(result))).containsEntry("duration", "1");
      assertThat(result.table("plan").rowCount()).isEqualTo(depth > 1000 ? 0 : depth);
      assertThat(result.notes().stream().anyMatch(note -> note.code().equals("plan-refused")))
          .isEqualTo(depth > 1000);
    }
  }

  @Test
  void aLongLineAndOneLaidOutOtherwiseGiveTheSameOperators() throws IOException {
    String plan = node("HashAggregate", List.of("1 average probes", "2 nsTiming write time"));
    for (String text : List.of("q", "q".repeat(600_000))) {
      EventLog log =
          new EventLog("a", "job")
              .query(text, plan)
              .updating(1, 12, 2, 500_000_000)
              .job(10)
              .updating(1, 30, 2, -1)
              .job(10, 10)
              .endQuery();
      for (String spaced : List.of(log.text(), log.text().replace("\":", "\": "))) {
        Study study =
            Study.read(Files.writeString(Files.createTempFile(folder, "log", ""), spaced));
        assertThat(Rows.of(study.queries().only("operators")))
            .map(row -> row.get("value"))
            .containsExactly("3", "0.5");
      }
    }
  }
}
