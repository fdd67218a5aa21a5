package dev.tunelens;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tunelens.testing.SharedData;
import dev.tunelens.testing.TableFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tech.tablesaw.aggregate.AggregateFunctions;
import tech.tablesaw.api.Table;

/** Selecting runs by a range, and showing the tables that come of it. */
class SelectionTest {
  @TempDir Path folder;

  private Study study() {
    return new TableFiles(folder)
        .read(
            """
            model,spark.executor.memory,depth,started,train_time,accuracy
            linear,512m,2,2026-11-30 23:59:00,30s,0.71
            tree,2g,10,2026-12-01 08:00:00,60s,0.82
            forest,4g,None,2026-12-02 00:00:00,700s,0.93
            """);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      train_time<60 | linear
      train_time <= 1m | linear tree
      accuracy>82% | forest
      depth>3 | tree
      spark.executor.memory>=2048m | tree forest
      started>=2026-12-01 | tree forest
      started<=2026-12-01 | linear tree
      started>2026-12-01 07:00 | tree forest
      model!=linear | tree forest
      depth=10.0 | tree
      """)
  void aConditionKeepsItsRuns(String condition, String models) {
    assertThat(study().where(condition).runs().table().stringColumn("model").asList())
        .containsExactly(models.split(" "));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      model<tree | Cannot order model
      model!=liner | linear
      train_time<1 | No run has train_time<1
      train_time<soon | not a number
      depth>4g | Cannot order depth
      depth | COLUMN=VALUE
      """)
  void aConditionThatCannotHoldIsRefused(String condition, String message) {
    assertThatThrownBy(() -> study().where(condition)).hasMessageContaining(message);
  }

  @Test
  void aTableKeepsItsUnitsUnlessItIsRescaled() {
    Table runs = study().runs().table().selectColumns("model", "train_time");
    assertThat(Result.of(runs.summarize("train_time", AggregateFunctions.mean).apply()).toString())
        .contains("263 s");
    runs.replaceColumn(
        "train_time", runs.doubleColumn("train_time").divide(10).setName("train_time"));
    assertThat(Result.of(runs).toString()).doesNotContainPattern("\\d (s|min|h)\\b");
  }

  @Test
  void everyTableOfSamplesNamesThePhasesAlike() {
    Study study =
        Study.read(SharedData.checkout().resolve("sample-traces/mllib")).where("method=KM");
    for (String kind : List.of("cpu", "memory", "network", "tasks")) {
      assertThat(study.samples(kind).stringColumn("phase").asSet())
          .containsExactlyInAnyOrder("train", "inference");
    }
  }

  @Test
  void aTableIsNeverWrittenOverTheFileThatItCameFrom() throws IOException {
    Path input = Files.writeString(folder.resolve("runs.csv"), "k,time\n1,2\n2,3\n");
    Result own = Result.of(Study.read(input).runs().table().first(1));
    assertThatThrownBy(() -> own.write(input.toString())).isInstanceOf(TraceException.class);
    assertThat(input).hasContent("k,time\n1,2\n2,3\n");
  }
}
