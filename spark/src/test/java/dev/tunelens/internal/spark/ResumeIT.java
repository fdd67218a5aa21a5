package dev.tunelens.internal.spark;

import static dev.tunelens.internal.spark.Sweeps.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tunelens.Study;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class ResumeIT {
  @TempDir Path folder;

  @Test
  @Timeout(600) // Only so that a fault cannot hang the build.
  void aKilledSweepTakesSparkWithItAndResumes() throws IOException, InterruptedException {
    Path sweep =
        Sweeps.write(
            folder,
            """
            master: local[1]
            repeats: 2
            strategies: [hyper]
            workloads:
              - method: DT
                dataset: made
                data: {rows: 500, features: 3}
                hyper: {maxDepth: {baseline: 2, values: [1]}}
            """);
    Process collector =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                "-Dtunelens.spark.home=" + System.getProperty("tunelens.spark.home"),
                "-Dtunelens.spark.jar=" + System.getProperty("tunelens.spark.jar"),
                Sweeps.class.getName(),
                sweep.toString(),
                folder.resolve("out").toString())
            .redirectErrorStream(true)
            .redirectOutput(folder.resolve("collector.log").toFile())
            .start();
    List<ProcessHandle> spark;
    try {
      while (collector.isAlive() && journal().isEmpty()) {
        Thread.sleep(20);
      }
      spark = collector.descendants().toList();
    } finally {
      collector.destroyForcibly().waitFor();
    }
    assertThat(spark)
        .as(Files.readString(folder.resolve("collector.log")))
        .hasSizeGreaterThanOrEqualTo(2);
    // A dead process that nobody has reaped yet has no command.
    while (spark.stream().anyMatch(process -> process.info().command().isPresent())) {
      Thread.sleep(50);
    }
    Map<Path, String> before = journal();
    assertThat(before).hasSizeBetween(1, 3);

    Study.collect(sweep, folder.resolve("out"));

    assertThat(journal()).hasSize(4).containsAllEntriesOf(before);
    assertThat(rows(folder, "applicative.csv"))
        .allMatch(row -> row.getField("status").equals("finished"))
        .map(row -> row.getField("algorithm") + " " + row.getField("runId"))
        .containsExactly(
            "DT-maxDepth-2 0", "DT-maxDepth-2 1", "DT-maxDepth-1 0", "DT-maxDepth-1 1");
    assertThat(ProcessHandle.current().descendants()).isEmpty();
  }

  /** Each ended run's scores, which hold the instants at which it ran. */
  private Map<Path, String> journal() throws IOException {
    Map<Path, String> scores = new HashMap<>();
    Path runs = folder.resolve("out/.collect/runs");
    try (Stream<Path> ended = Files.isDirectory(runs) ? Files.list(runs) : Stream.empty()) {
      for (Path run : ended.toList()) {
        scores.put(run, Files.readString(run.resolve("scores.json")));
      }
    }
    return scores;
  }
}
