package dev.tunelens;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tunelens.testing.Rows;
import dev.tunelens.testing.SharedData;
import dev.tunelens.testing.TableFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Planted steps and trends, in runs with 1% of noise. */
class HistoryTest {
  @TempDir Path folder;

  /** A run each night. {@code more} has its other cells, each after a comma. */
  private Study nights(
      int count, IntToDoubleFunction time, String header, IntFunction<String> more) {
    Random random = new Random(1);
    return new TableFiles(folder)
        .read(
            IntStream.range(0, count)
                .mapToObj(
                    i ->
                        LocalDate.of(2026, 1, 1).plusDays(i)
                            + "T02:00:00,"
                            + time.applyAsDouble(i) * Math.exp(0.01 * random.nextGaussian())
                            + more.apply(i))
                .collect(Collectors.joining("\n", "started_at,time" + header + "\n", "\n")));
  }

  private Study nights(int count, IntToDoubleFunction time) {
    return nights(count, time, "", i -> "");
  }

  private static boolean fails(Study study) {
    return study.history(0.1).takeaways().stream()
        .anyMatch(one -> one.code().equals("history-gate-failed"));
  }

  @Test
  void aStepHasItsRunItsSizeAndWhatChanged() {
    Result result =
        nights(
                30,
                i -> i < 20 ? 10 : 16,
                ",spark.executor.cores,host",
                i -> i < 20 ? ",4,a" : ",2,b")
            .history();
    assertThat(Rows.of(result))
        .singleElement()
        .satisfies(
            row -> {
              assertThat(row)
                  .containsEntry("position", "20")
                  .containsEntry("kind", "step")
                  .containsEntry("verdict", "worse");
              assertThat(row.get("settings"))
                  .contains("spark.executor.cores from 4 to 2", "host from a to b");
              assertThat(0.6)
                  .isBetween(
                      Double.parseDouble(row.get("change_low")),
                      Double.parseDouble(row.get("change_high")));
            });
  }

  @Test
  void oneSlowNightAndASmallStepAreNoChange() {
    assertThat(Rows.of(nights(30, i -> i == 14 ? 30 : 10).history())).isEmpty();
    assertThat(Rows.of(nights(200, i -> i < 100 ? 10 : 10.15).history())).isEmpty();
  }

  @Test
  void aPassingSlowdownIsTwoSteps() {
    assertThat(
            Rows.of(nights(100, i -> i >= 45 && i < 60 ? 13 : 10).history()).stream()
                .map(row -> row.get("position")))
        .containsExactly("45", "60");
  }

  @Test
  void creepIsOneTrendAndFailsTheGate() {
    Study study = nights(10, i -> 10 * Math.pow(1.04, i));
    assertThat(Rows.of(study.history()))
        .singleElement()
        .satisfies(
            row -> {
              assertThat(row).containsEntry("kind", "trend");
              assertThat(Double.parseDouble(row.get("change")))
                  .isCloseTo(Math.pow(1.04, 9) - 1, within(0.04));
            });
    assertThat(fails(study)).isTrue();
  }

  @Test
  void aTimeThatFollowsTheInputSaysSo() {
    Result result = nights(20, i -> 10 + i, ",input_size", i -> "," + 100 * (10 + i)).history();
    assertThat(result.takeaways().get(0).text()).contains("only follows the input", "input_size");
  }

  @Test
  void theGateFailsOnTheLatestRunsAndOnWhatItCannotCheck() {
    assertThat(fails(nights(20, i -> 10))).isFalse();
    assertThat(fails(nights(20, i -> i == 19 ? 12 : 10))).isTrue();
    assertThat(fails(nights(20, i -> i >= 18 ? 12 : 10))).isTrue();
    assertThat(fails(nights(20, i -> i >= 16 ? 12 : 10))).isTrue();
    assertThat(fails(nights(20, i -> i >= 8 ? 12 : 10))).as("an accepted level").isFalse();
    assertThat(fails(nights(20, i -> i == 19 ? 8 : 10))).isFalse();
    assertThat(fails(nights(4, i -> 10))).isTrue();
    assertThat(fails(nights(20, i -> 10, ",status", i -> i == 19 ? ",failed" : ",finished")))
        .isTrue();
  }

  @Test
  void runsWithNoOrderAreToldSo() {
    Study study = new TableFiles(folder).read("k,time\n1,1.5\n1,1.6\n1,1.4\n2,2.5\n2,2.6\n2,2.4\n");
    assertThat(study.history().takeaways().get(0).text()).startsWith("The runs have no order");
    assertThat(fails(study)).isTrue();
  }

  @Test
  void aLostBroadcastJoinIsNamedWithItsRunAndSetting() throws IOException {
    Path logs = SharedData.checkout().resolve("sample-traces/nightly");
    String seventh;
    try (Stream<Path> files = Files.list(logs)) {
      seventh =
          files
              .map(file -> file.getFileName().toString())
              .filter(name -> name.endsWith(".gz"))
              .sorted()
              .toList()
              .get(6)
              .replace(".gz", "");
    }
    assertThat(Study.read(logs).history().toString().replaceAll("\\s+", " "))
        .contains(
            "at " + seventh,
            "spark.sql.autoBroadcastJoinThreshold from 10m to -1",
            "BroadcastHashJoin became SortMergeJoin");
  }

  @Test
  void aSuiteOverCommitsHasASeriesForEachCommand() {
    Result result = Study.read(SharedData.path("faults/history/commits")).history(0.1);
    assertThat(Rows.of(result))
        .singleElement()
        .satisfies(
            row ->
                assertThat(row).containsEntry("command", "build").containsEntry("kind", "trend"));
    assertThat(result.table("gate").stringColumn("gate").asList())
        .containsExactly("failed", "passed");
  }

  @Test
  void theGateSeesThroughRepeatedCommitsOldOutliersAndSmallSteps() {
    assertThat(fails(nights(28, i -> i < 24 ? 10 : 20, ",commit", i -> ",abc" + Math.min(i, 14))))
        .isTrue();
    assertThat(fails(nights(30, i -> i == 20 ? 40 : i == 29 ? 13 : 10))).isTrue();
    assertThat(fails(nights(26, i -> i < 20 ? 10 : i < 25 ? 10.8 : 11.7))).isTrue();
    assertThat(fails(nights(12, i -> i < 9 ? 0 : 5))).isTrue();
  }

  @Test
  void numberedFilesAndVersionsAreInTheOrderOfTheirNumbers() throws IOException {
    Path builds = Files.createDirectory(folder.resolve("builds"));
    StringBuilder versions = new StringBuilder("version,time\n");
    for (int i = 14; i > 0; i--) {
      double time = (i < 12 ? 10 : 15) + 0.01 * (i % 3);
      Files.writeString(
          builds.resolve("run" + i + ".csv"), "time\n" + time + "\n" + (time + 0.005) + "\n");
      versions.append("1." + i + ".0," + time + "\n");
    }
    assertThat(Rows.of(Study.read(builds).history()))
        .singleElement()
        .satisfies(row -> assertThat(row).containsEntry("run", "run12.csv"));
    assertThat(Rows.of(new TableFiles(folder).read(versions.toString()).history()))
        .singleElement()
        .satisfies(
            row ->
                assertThat(row).containsEntry("run", "1.12.0").containsEntry("verdict", "worse"));
  }
}
