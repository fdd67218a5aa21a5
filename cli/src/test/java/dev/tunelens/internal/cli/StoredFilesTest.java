package dev.tunelens.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tunelens.testing.Rows;
import dev.tunelens.testing.SharedData;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Files as a release wrote or took them, which every later one must open whole. Never change them:
 * for a new version of a format, add a folder.
 */
class StoredFilesTest {
  private static final Path STORED =
      SharedData.checkout().resolve("cli/src/test/resources/stored/0.1.0");

  /** Each expected table is what that release printed. Later ones may add columns. */
  @ParameterizedTest
  @CsvSource({
    "runs, trace, , runs.csv",
    "runs, trace.json, , runs.csv",
    "summary, trace.json, samples, samples.csv",
    "runs, logs.json, , log-runs.csv",
    "stages, logs.json, , stages.csv",
    "describe, trials.json, , roles.csv"
  })
  void itsTableHasEveryCellThatItHad(String verb, String input, String table, String expected) {
    Invocation now =
        Invocation.of(
            verb,
            STORED.resolve(input),
            "--table",
            table == null ? verb : table,
            "--format",
            "csv",
            "--strict");
    assertThat(now.code()).as(now.err()).isZero();
    List<Map<String, String>> then = Rows.read(STORED.resolve("expected").resolve(expected));
    assertThat(then).isNotEmpty();
    assertThat(Rows.parse(now.out()))
        .zipSatisfy(then, (row, was) -> assertThat(row).containsAllEntriesOf(was));
  }

  @Test
  void aSweepFilePlansTheSameRunsInTheSameOrder() {
    assertThat(STORED.resolve("expected/plan.txt"))
        .hasContent(Invocation.of("collect", STORED.resolve("sweep.yaml"), "--dry-run").out());
  }
}
