package dev.tunelens.internal.spark;

import static dev.tunelens.internal.spark.Sweeps.number;
import static dev.tunelens.internal.spark.Sweeps.rows;
import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.NamedCsvRecord;
import dev.tunelens.Study;
import dev.tunelens.testing.Rows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocalClusterIT {
  @Test
  void hearsFromExecutorsInOtherProcesses(@TempDir Path folder) throws IOException {
    Sweeps.record(
        folder,
        """
        master: local-cluster[2,1,1024]
        repeats: 1
        event-logs: true
        strategies: [platform]
        workloads:
          - {method: DT, dataset: made, data: {rows: 1000, features: 4}, hyper: {maxDepth: 2}}
        """);
    NamedCsvRecord run = rows(folder, "applicative.csv").get(0);
    assertThat(run.getField("status")).as(run.getField("error")).isEqualTo("finished");
    assertThat(number(run, "cores")).isEqualTo(2);
    assertThat(rows(folder, "platform.csv.gz"))
        .map(task -> task.getField("executorId"))
        .containsOnly("0", "1");

    // Three processes reported, and they are one node.
    assertThat(Files.readAllLines(folder.resolve("out/.collect/runs/0/readings.csv")))
        .map(line -> line.split(",", -1)[1])
        .containsOnly("driver", "0", "1");
    assertThat(rows(folder, "cpu.csv")).map(sample -> sample.getField("node")).containsOnly("0");

    assertThat(folder.resolve("out/event-logs"))
        .isDirectoryContaining("glob:**" + run.getField("appId") + "*");
    assertThat(Rows.one(Rows.of(Study.read(folder.resolve("out/event-logs")).runs())))
        .containsEntry("app_id", run.getField("appId"))
        .containsEntry("maxDepth", "2")
        .containsEntry("status", "finished");
  }
}
