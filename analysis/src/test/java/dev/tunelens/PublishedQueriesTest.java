package dev.tunelens;

import static dev.tunelens.testing.Rows.number;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tunelens.internal.model.runs.Applications;
import dev.tunelens.internal.model.spark.Application;
import dev.tunelens.testing.Rows;
import dev.tunelens.testing.SharedData;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Queries, memory, replays and advice on real logs, against what Spark's History Server answered.
 */
class PublishedQueriesTest {
  private static final Map<String, Study> STUDIES = new HashMap<>();
  private static final String FEATURES = "generated/sql-features.gz";

  private static Study study(String log) {
    Path path =
        SharedData.path((log.startsWith("generated/") ? "spark-sql/" : "event-logs/") + log);
    return STUDIES.computeIfAbsent(log, absent -> Study.read(path));
  }

  private static Map<String, List<Map<String, String>>> expected(String file) {
    return Rows.read(SharedData.path("spark-sql/" + file)).stream()
        .collect(Collectors.groupingBy(row -> row.get("log")));
  }

  @Test
  void everyQueryHasTheServersStatusDurationAndJobs() {
    Function<Map<String, String>, List<Object>> facts =
        row ->
            List.of(
                row.get("execution_id"),
                row.get("status").toLowerCase(Locale.ROOT),
                number(row, "duration"),
                row.get("jobs"));
    expected("expected-queries.csv")
        .forEach(
            (log, rows) ->
                assertThat(Rows.of(study(log).queries()).stream().map(facts))
                    .as(log)
                    .containsExactlyInAnyOrderElementsOf(rows.stream().map(facts).toList()));
  }

  @Test
  void everyOperatorHasTheServersNumberAndValues() {
    expected("expected-operators.csv")
        .forEach(
            (log, rows) -> {
              Map<String, Map<String, String>> ours = new HashMap<>();
              Rows.of(study(log).queries().only("operators"))
                  .forEach(
                      row ->
                          ours.put(
                              row.get("execution_id")
                                  + " "
                                  + row.get("node_id")
                                  + " "
                                  + row.get("measure"),
                              row));
              for (Map<String, String> row : rows) {
                Map<String, String> own =
                    ours.remove(
                        row.get("execution_id")
                            + " "
                            + row.get("node_id")
                            + " "
                            + row.get("metric"));
                assertThat(own).as("%s", row).isNotNull().containsEntry("unit", row.get("unit"));
                assertThat(row.get("operator")).startsWith(own.get("operator"));

                assertThat(number(own, "value"))
                    .as("%s", row)
                    .isCloseTo(number(row, "value"), within(number(row, "tolerance") + 1e-9));
              }
              assertThat(ours).as(log).isEmpty();
            });
  }

  @Test
  void everyExecutorHasTheServersPeaks() {
    List<String> theirs =
        List.of(
            "executor",
            "jvm_heap",
            "jvm_off_heap",
            "on_heap_execution",
            "off_heap_execution",
            "on_heap_storage",
            "off_heap_storage",
            "rss_jvm",
            "rss_python",
            "rss_other");
    List<String> ours =
        List.of(
            "executor",
            "peak_heap",
            "peak_non_heap",
            "peak_execution",
            "peak_off_heap_execution",
            "peak_storage",
            "peak_off_heap_storage",
            "peak_jvm_rss",
            "peak_python_rss",
            "peak_other_rss");
    expected("expected-memory.csv")
        .forEach(
            (log, rows) ->
                assertThat(cells(Rows.of(study(log).stages().only("memory")), ours))
                    .as(log)
                    .containsExactlyInAnyOrderElementsOf(cells(rows, theirs)));
  }

  private static List<List<String>> cells(List<Map<String, String>> rows, List<String> columns) {
    return rows.stream().map(row -> columns.stream().map(row::get).toList()).toList();
  }

  @Test
  void oneRunPredictsAnotherOfTheSameWaitingTasks() {
    double[] errors =
        Rows.read(SharedData.path("spark-sql/replay-other-size.csv")).stream()
            .filter(row -> row.get("log").contains("wait-"))
            .mapToDouble(
                row -> {
                  Result result =
                      study(row.get("log"))
                          .stages(List.of(Integer.parseInt(row.get("other_slots"))));
                  return Math.abs(
                      number(Rows.one(Rows.of(result.only("what_if"))), "stage_time")
                              / number(row, "other_stage_time")
                          - 1);
                })
            .sorted()
            .toArray();

    assertThat(errors).hasSize(12);
    assertThat((errors[5] + errors[6]) / 2).isLessThan(0.05);
  }

  @Test
  void aLogThatItsOwnReplayMissesGetsNoPrediction() {
    Result result = study("hibench-ml/application_1664788134226_0046_svm.zstd").stages(List.of(18));
    Map<String, String> row = Rows.one(Rows.of(result.only("what_if")));
    assertThat(row).containsEntry("stage_time", "").containsEntry("duration", "");
    assertThat(number(row, "own_error")).isLessThan(-0.15);
    assertThat(result.notes()).map(Note::code).contains("replay-declined");
  }

  @Test
  void aFailedApplicationIsToldSoFirstAndNotToShrink() {
    Result result = study("rapids/tasks_executors_fail_compressed_eventlog.zstd").stages();
    assertThat(result.takeaways().get(0).text())
        .startsWith("One job failed. It lost 2 executors and 53 tasks")
        .contains("could not fetch");
    assertThat(Rows.having(Rows.of(result.only("advice")), "kind", "elasticity")).isEmpty();
  }

  @Test
  void stagesThatWaitedForExecutorsAreNotToldToReleaseThemOrToAddMemory() {
    Result result = study("rapids/eventlog_4nodes_8cores_dynamic_alloc.zstd").stages();
    assertThat(result.takeaways().toString()).contains("Stages 0 and 1 waited 10.5 s and 12.4 s");
    assertThat(result.emit("spark-defaults"))
        .contains("minExecutors")
        .doesNotContain("memory", "IdleTimeout");
  }

  @Test
  void aFirstWaveOfSlowTasksIsWarmUpAndNoSkew() {
    Result result = study("hibench-ml/application_1664788134226_0051_nweight.zstd").stages();
    assertThat(result.takeaways().get(0).text()).contains("Of stage 0", "warming up");
    assertThat(Rows.having(Rows.of(result.only("advice")), "kind", "skew")).isEmpty();
  }

  @Test
  void privateTextShowsOnlyOnRequest() {
    Study study = study(FEATURES);
    for (Result result :
        List.of(
            study.queries(),
            study.stages(),
            study.runs(),
            study.describe(),
            study.ignore("status").compare(study.ignore("status")))) {
      assertThat(Rows.text(result, "json")).doesNotContain("CANARY_LITERAL", "facts", "$anonfun");
    }
    Inputs inputs = Inputs.of(SharedData.path("spark-sql/" + FEATURES).toString());
    assertThat(Rows.text(Study.read(inputs.withSqlText()).queries(), "json"))
        .contains("CANARY_LITERAL", "default.facts");
  }

  /** A cluster sends its results with Java's serialization, and only our own types are let in. */
  @Test
  void anApplicationCanBeSentBackFromACluster() throws IOException, ClassNotFoundException {
    Application read = Applications.byRow(study(FEATURES).input().runs()).get(0);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(read);
    }
    try (ObjectInputStream in =
        new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray()))) {
      in.setObjectInputFilter(
          ObjectInputFilter.Config.createFilter(
              "dev.tunelens.internal.**;java.lang.*;java.util.*;!*"));
      assertThat(((Application) in.readObject()).detail().queries())
          .hasSize(14)
          .isEqualTo(read.detail().queries());
    }
  }

  @Test
  void aSavedStudyGivesTheSameAnswers(@TempDir Path folder) {
    Study study = study(FEATURES);
    Study saved = Study.read(study.runs().write(folder.resolve("study.json").toString()));
    for (Function<Study, Result> verb :
        List.<Function<Study, Result>>of(Study::queries, Study::stages)) {
      Result before = verb.apply(study);
      Result after = verb.apply(saved);
      before
          .tableNames()
          .forEach(
              name -> assertThat(Rows.of(after.only(name))).isEqualTo(Rows.of(before.only(name))));
    }
  }
}
