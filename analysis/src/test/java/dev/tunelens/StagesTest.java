package dev.tunelens;

import static dev.tunelens.testing.Rows.number;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tunelens.testing.EventLog;
import dev.tunelens.testing.Rows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Advice, against figures worked out by hand. */
class StagesTest {
  @TempDir Path folder;

  private Study study(EventLog log) throws IOException {
    return Study.read(log.end().write(Files.createTempFile(folder, "log", "")));
  }

  private static List<Map<String, String>> table(Result result, String name) {
    return Rows.of(result.only(name));
  }

  @Test
  void theDeepestSharedRddIsTheOneToCache() throws IOException {
    Result result =
        study(
                new EventLog("a", "job")
                    .reading(100)
                    .through(1, 2, 3)
                    .job(9000)
                    .through(1, 2, 4)
                    .job(9000)
                    .through(1, 2, 5)
                    .job(12000))
            .stages();
    // RDDs 1 and 2 take a third of the cheapest stage each, and are computed twice too often.
    assertThat(Rows.one(table(result, "caching")))
        .containsEntry("rdd_id", "2")
        .containsEntry("computed", "3")
        .containsEntry("gain_seconds", "12")
        .containsEntry("gain_core_seconds_high", "18")
        .containsEntry("fits", "true");
    assertThat(result.takeaways().toString())
        .contains("RDD 2 (MapPartitionsRDD, map at Job.scala:2) was computed 3 times");
  }

  @Test
  void whatIsCachedIsNotAdvisedAndWhatIsTooLargeGoesToDisk() throws IOException {
    assertThat(
            table(
                study(
                        new EventLog("a", "job")
                            .through(1, -2, 3)
                            .job(9000)
                            .through(1, -2, 4)
                            .job(9000))
                    .stages(),
                "caching"))
        .isEmpty();
    Result large =
        study(new EventLog("a", "job").reading(2_000_000).through(1, 2).job(9000).job(9000))
            .stages();
    assertThat(Rows.one(table(large, "advice"), "kind", "caching").get("advice"))
        .contains("on disk");
  }

  @Test
  void functionsPayStartUpForEveryTaskAndNothingForIdleness() throws IOException {
    Result result =
        study(new EventLog("a", "job").job(10_000, 20_000).pause(60_000).job(20_000)).stages(1, 50);
    Map<String, String> row = Rows.one(table(result, "elasticity"));
    // 60 s on the driver and two stages of 1 + 20 s; three tasks of 50 s in all.
    assertThat(row)
        .containsEntry("function_duration", "102")
        .containsEntry("function_core_seconds", "53");
    assertThat(number(Rows.one(table(result, "advice"), "kind", "elasticity"), "gain_core_seconds"))
        .isCloseTo(4 * 100 - 50, within(1e-9));
    assertThat(
            table(result, "cores").stream()
                .mapToDouble(
                    step -> number(step, "busy") * (number(step, "end") - number(step, "start")))
                .sum())
        .isCloseTo(50, within(1e-9));
  }

  @Test
  void timeBetweenAnAlgorithmsJobsIsTheDrivers() throws IOException {
    EventLog log =
        new EventLog("a", "job")
            .at(
                "collectAsMap at KMeans.scala:1",
                "org.apache.spark.mllib.clustering.KMeans.run(KMeans.scala:1)",
                "org.apache.spark.ml.Pipeline.fit(Pipeline.scala:2)");
    IntStream.range(0, 5).forEach(i -> log.job(1000).pause(3000));
    Result result = study(log).stages();
    assertThat(
            Rows.having(
                table(result, "iterations"),
                "algorithm",
                "KMeans",
                "cluster_time",
                "1",
                "driver_time",
                "3"))
        .hasSize(4);
    assertThat(Rows.one(table(result, "advice"), "kind", "driver"))
        .containsEntry("gain_seconds", "15");
  }

  @Test
  void compareNamesTheSettingsThatDifferAndTheStagesBehindTheChange() throws IOException {
    Study before =
        study(
            new EventLog("a", "job", "spark.executor.memory", "1g", "spark.executor.cores", "4")
                .at("load")
                .job(5000)
                .at("join")
                .job(2000)
                .job(9000));
    Study after =
        study(
            new EventLog(
                    "b",
                    "job",
                    "spark.executor.memory",
                    "1024m",
                    "spark.executor.cores",
                    "2",
                    "spark.speculation",
                    "true")
                .at("load")
                .job(5000)
                .pause(1000)
                .at("join")
                .job(2000)
                .job(3000));
    Result result = before.compare(after, "duration");
    assertThat(table(result, "settings"))
        .map(row -> row.get("parameter") + " " + row.get("baseline") + " " + row.get("candidate"))
        .containsExactlyInAnyOrder("spark.executor.cores 4 2", "spark.speculation (unset) true");
    assertThat(table(result, "stage_changes"))
        .map(row -> row.get("stage") + " " + row.get("difference"))
        .containsExactly("join -6", "(no stage running) 1", "load 0");
    assertThat(result.takeaways().toString())
        .contains(
            "The change in duration comes most from join. It changed by -6 s (task time fell from 11 core-s to 5 core-s), and the whole by -5 s.");
  }

  @Test
  void aSavedStudyKeepsStagesAndSettings() throws IOException {
    List<String> saved = new ArrayList<>();
    for (String cores : List.of("2", "4")) {
      Study study =
          study(
              new EventLog("a" + cores, "job", "spark.executor.cores", cores)
                  .reading(7)
                  .through(1, 2)
                  .job(9000, 100)
                  .job(8000));
      saved.add(study.runs().write(folder.resolve(cores + ".json").toString()).toString());
      Result again = Study.read(saved.get(saved.size() - 1)).stages();
      again
          .tableNames()
          .forEach(name -> assertThat(table(again, name)).isEqualTo(table(study.stages(), name)));
    }
    assertThat(Rows.of(Study.read(saved.get(0), saved.get(1)).runs()))
        .map(run -> run.get("spark.executor.cores"))
        .containsExactly("2", "4");
  }

  /** Users keep saved studies, so this text must load in every release. */
  @Test
  void aStudyOfTheFirstReleaseStillHasItsStages() throws IOException {
    Path saved =
        Files.writeString(
            folder.resolve("study.json"),
            """
        {"schema_version": 1, "tables": {"runs": {"columns": [{"name": "app_id", "role": "label"}], "rows": [{"app_id": "a"}],
          "saved": {"version": 1, "applications": [{"id": "a", "attempt": "", "duration": 9, "allocated": 36, "storage": 0, "skipped_stages": 0, "settings": {},
            "step": 9, "allocated_by_step": [36], "busy_by_step": [7],
            "stages": [[1, 2, 3, "count", "", "complete", 4, 6, 10, 11, 12, 13, null, 15, 7, 1, 2, 20, 21, 22, 23, 24, 25, 26, 27]],
            "recomputed": [[5, "rows", "map", false, 3, 6, 8, 4, null, true]]}]}}}}
        """);
    Result result = Study.read(saved).stages();
    assertThat(Rows.text(result, "csv").lines())
        .last()
        .isEqualTo("a,,1,2,10,11,12,13,,15,20,22,23,2,2,complete,3,4,1,2,21,24,25,,count,,,");
    assertThat(Rows.text(result.only("caching"), "csv").lines())
        .last()
        .isEqualTo("a,,5,rows,3,4,6,8,,,map");
  }

  @Test
  void anEvenBusyApplicationGetsNoAdviceAndAStragglerDoes() throws IOException {
    assertThat(
            table(
                study(new EventLog("a", "job").job(90_000, 91_000, 92_000, 93_000)).stages(),
                "advice"))
        .isEmpty();
    Result result = study(new EventLog("a", "job").job(1000, 1000, 1000, 9000)).stages();
    assertThat(Rows.one(Rows.of(result))).containsEntry("skew", "9");
    // Twelve seconds of work on four cores cannot take less than three.
    assertThat(number(Rows.one(table(result, "advice"), "kind", "skew"), "gain_seconds"))
        .isCloseTo(6, within(1e-9));
  }
}
