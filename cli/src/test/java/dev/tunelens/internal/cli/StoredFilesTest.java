package dev.tunelens.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tunelens.testing.Rows;
import dev.tunelens.testing.SharedData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Files as a release wrote or took them, which every later one must open whole. Never change them:
 * for a new version of a format, add a folder.
 */
class StoredFilesTest {
  private static final Path STORED = SharedData.checkout().resolve("cli/src/test/resources/stored");

  /** Each expected table is what that release printed. Later ones may add columns. */
  @ParameterizedTest
  @CsvSource({
    "0.1.0, runs, trace, , runs.csv",
    "0.1.0, runs, trace.json, , runs.csv",
    "0.1.0, summary, trace.json, samples, samples.csv",
    "0.1.0, runs, logs.json, , log-runs.csv",
    "0.1.0, stages, logs.json, , stages.csv",
    "0.1.0, describe, trials.json, , roles.csv",
    "0.2.0, runs, trace, , runs.csv",
    "0.2.0, runs, trace.json, , runs.csv",
    "0.2.0, runs, trace.json, curves, curves.csv",
    "0.2.0, summary, trace.json, samples, samples.csv",
    "0.2.0, runs, optuna.json, , trials.csv",
    "0.2.0, runs, optuna.json, curves, trial-curves.csv",
    "0.2.0, describe, optuna.json, , roles.csv",
    "0.2.0, suggest --where study=low --count 1, optuna.json, ranges, ranges.csv",
    "0.2.0, runs, logs.json, , log-runs.csv",
    "0.2.0, stages, logs.json, , stages.csv",
    "0.2.0, stages, logs.json, failures, failures.csv",
    "0.2.0, stages, logs.json, memory, memory.csv",
    "0.2.0, queries, logs.json, , queries.csv",
    "0.2.0, queries, logs.json, operators, operators.csv",
    "0.2.0, queries, logs.json, plan, query-plan.csv",
    "0.3.0, runs, trace, , runs.csv",
    "0.3.0, runs, trace.json, , runs.csv",
    "0.3.0, runs, trace.json, curves, curves.csv",
    "0.3.0, summary, trace.json, samples, samples.csv",
    "0.3.0, runs, optuna.json, , trials.csv",
    "0.3.0, runs, optuna.json, curves, trial-curves.csv",
    "0.3.0, describe, optuna.json, , roles.csv",
    "0.3.0, suggest --where study=tpe --count 1, optuna.json, ranges, ranges.csv",
    "0.3.0, runs, logs.json, , log-runs.csv",
    "0.3.0, stages, logs.json, , stages.csv",
    "0.3.0, stages, logs.json, failures, failures.csv",
    "0.3.0, stages, logs.json, memory, memory.csv",
    "0.3.0, queries, logs.json, , queries.csv",
    "0.3.0, queries, logs.json, operators, operators.csv",
    "0.3.0, queries, logs.json, plan, query-plan.csv",
    "0.3.0, recommend, renamed.json, settings, renamed-settings.csv"
  })
  void itsTableHasEveryCellThatItHad(
      String release, String command, String input, String table, String expected) {
    Path folder = STORED.resolve(release);
    List<Object> words = new ArrayList<>(List.of(command.split(" ", -1)));
    words.addAll(List.of(folder.resolve(input), "--format", "csv", "--strict"));
    words.addAll(table == null ? List.of() : List.of("--table", table));
    Invocation now = Invocation.of(words.toArray());
    assertThat(now.code()).as(now.err()).isZero();
    assertHasEveryCell(now.out(), folder.resolve("expected").resolve(expected));
  }

  private static void assertHasEveryCell(String now, Path expected) {
    List<Map<String, String>> then = Rows.read(expected);
    assertThat(then).isNotEmpty();
    assertThat(Rows.parse(now))
        .zipSatisfy(then, (row, was) -> assertThat(row).containsAllEntriesOf(was));
  }

  @ParameterizedTest
  @CsvSource({
    "0.1.0, sweep.yaml, plan.txt",
    "0.2.0, sweep.yaml, plan.txt",
    "0.2.0, suggested.yaml, suggested-plan.txt",
    "0.3.0, sweep.yaml, plan.txt",
    "0.3.0, suggested.yaml, suggested-plan.txt",
    "0.3.0, portfolio.yaml, portfolio-plan.txt"
  })
  void aSweepFilePlansTheSameRunsInTheSameOrder(String release, String sweep, String expected) {
    Path folder = STORED.resolve(release);
    assertThat(folder.resolve("expected").resolve(expected))
        .hasContent(Invocation.of("collect", folder.resolve(sweep), "--dry-run").out());
  }

  /** The journal is as recorded, less its log and paths, and with "node" for its host's name. */
  @ParameterizedTest
  @CsvSource({"0.2.0", "0.3.0"})
  void anAdaptiveSweepResumesFromItsJournalWithoutRunningAgain(String release, @TempDir Path output)
      throws IOException {
    Path folder = STORED.resolve(release);
    Path trace = folder.resolve("trace");
    try (Stream<Path> journal = Files.walk(trace.resolve(".collect"))) {
      for (Path path : journal.toList()) {
        Files.copy(path, output.resolve(trace.relativize(path)));
      }
    }
    Invocation resumed = Invocation.of("collect", folder.resolve("sweep.yaml"), "-o", output);
    assertThat(resumed.err()).contains("6 of 6 runs already recorded");
    assertHasEveryCell(
        Invocation.of("runs", output, "--format", "csv").out(),
        folder.resolve("expected/runs.csv"));
  }
}
