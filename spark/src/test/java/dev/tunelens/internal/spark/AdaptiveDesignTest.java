package dev.tunelens.internal.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tunelens.Study;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.collect.ProgressNotes;
import dev.tunelens.internal.collect.Recording;
import dev.tunelens.internal.collect.SparkInstallation;
import dev.tunelens.internal.collect.Sweep;
import dev.tunelens.internal.collect.SweepFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Adaptive sweeps, against a script in the place of spark-submit. */
class AdaptiveDesignTest {
  /** Fastest at a=6, b=2, but quality drops from a=5 on, and b=0 crashes unless a=0. */
  private static final String SUBMIT =
      """
      #!/bin/sh
      while [ $# -gt 4 ]; do shift; done
      a=$2 b=$4
      echo "$a $b" >> calls
      [ "$b" != 0 ] || [ "$a" = 0 ] || exit 1
      ms=$((1000 + 100 * ((a - 6) * (a - 6) + (b - 2) * (b - 2))))
      echo "{\\"quality\\": $((a < 5 ? 90 : 100 - 4 * a)), \\"fit\\": [1700000000000, $((1700000000000 + ms))]}" > "$TUNELENS_SCORES"
      """;

  @TempDir Path folder;

  private Sweep sweep(String strategy) throws IOException {
    Files.writeString(folder.resolve("app.jar"), "");
    String text =
        """
        master: local
        repeats: 1
        warmups: 0
        strategies:
          hyper: {%s}
        workloads:
          - application: app.jar
            method: net
            dataset: digits
            hyper:
              a: {baseline: 0, values: [7, 1, 2, 3, 4, 5, 6]}
              b: {baseline: 0, values: [1, 2, 3, 4, 5, 6, 7]}
        """;
    return SweepFile.read(
        Files.writeString(folder.resolve("sweep.yaml"), text.formatted(strategy)));
  }

  private List<String> record(String strategy, Consumer<NoteEntry> progress) throws IOException {
    Path script = Files.createDirectories(folder.resolve("spark/bin")).resolve("spark-submit");
    Files.setPosixFilePermissions(
        Files.writeString(script, SUBMIT), PosixFilePermissions.fromString("rwx------"));
    SparkInstallation spark =
        new SparkInstallation(folder.resolve("spark"), Path.of("target/classes").toAbsolutePath());
    new Recording(sweep(strategy))
        .record(folder.resolve("out"), () -> spark, new ProgressNotes(progress));
    return Files.readAllLines(folder.resolve("calls"));
  }

  @Test
  void findsTheFastestThatKeepsQualityAcrossAnInterruptionAndALargerBudget() throws IOException {
    Consumer<NoteEntry> stopAfterSeven =
        note -> {
          if (note.message().startsWith("[7/11")) {
            Thread.currentThread().interrupt();
          }
        };
    assertThatThrownBy(() -> record("design: adaptive, budget: 10", stopAfterSeven))
        .hasMessageContaining("Run it again");
    assertThat(Thread.interrupted()).isTrue();
    assertThat(record("design: adaptive, budget: 17", note -> {}))
        .hasSize(18)
        .doesNotHaveDuplicates()
        .startsWith("0 0");
    assertThat(record("design: adaptive, budget: 12", note -> {})).hasSize(18);
    assertThat(Study.read(folder.resolve("out")).recommend("train_time").emit("json"))
        .contains("\"a\" : 4", "\"b\" : 2");
    assertThatThrownBy(() -> record("design: adaptive, budget: 17, maximize: quality", note -> {}))
        .hasMessageContaining("runs of another sweep");
  }

  @Test
  void stopsWhenTheObjectiveIsNotReportedAndKeepsItsRuns() {
    assertThatThrownBy(() -> record("design: adaptive, budget: 5, minimize: los", note -> {}))
        .hasMessageContainingAll("sweep.yaml:5", "report no 'los'", "quality");
    assertThat(Study.read(folder.resolve("out")).runs().table().rowCount()).isEqualTo(1);
  }

  @Test
  void aBudgetBeyondTheGridEndsWithTheGrid() throws IOException {
    assertThat(
            record(
                "design: adaptive, budget: 50, only: [b], require: quality>=0.99*baseline",
                note -> {}))
        .hasSize(8)
        .doesNotHaveDuplicates();
  }

  @Test
  void aListedDesignRunsTheBaselineAndItsList() throws IOException {
    assertThat(record("design: listed, configurations: [{a: 3, b: 4.0}, {b: 1}, {}]", note -> {}))
        .containsExactlyInAnyOrder("0 0", "3 4", "0 1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "design: adaptive | lacks 'budget'",
        "design: grid, minimize: loss | 'minimize' needs 'design: adaptive'",
        "design: adaptive, budget: 3, minimize: f1, maximize: f1 | named twice",
        "design: adaptive, budget: 3, require: [quality] | Cannot read the constraint",
        "design: listed, configurations: [{a: 9}] | '9' is not among the values of a",
        "design: listed, configurations: [{c: 1}] | 'c' has no values"
      })
  void refusesAMistakeWithItsLine(String strategy, String message) {
    assertThatThrownBy(() -> sweep(strategy)).hasMessageContainingAll("sweep.yaml:5", message);
  }
}
