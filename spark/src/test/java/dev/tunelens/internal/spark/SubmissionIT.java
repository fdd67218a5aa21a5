package dev.tunelens.internal.spark;

import static dev.tunelens.internal.spark.Sweeps.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tunelens.Study;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tech.tablesaw.api.Table;

class SubmissionIT {
  @Test
  void settingsThatSparkWillNotLaunchAreRefusedBeforeAnyRun(@TempDir Path folder)
      throws IOException {
    Path sweep =
        Files.writeString(
            folder.resolve("sweep.yaml"),
            """
            master: local
            strategies: [hyper]
            platform: {spark.driver.extraJavaOptions: -Xmx1g}
            workloads: [{method: KM, dataset: made, data: {rows: 100}}]
            """);
    assertThatThrownBy(() -> Study.collect(sweep, folder.resolve("out")))
        .hasMessageContainingAll("made-KM cannot start", "Xmx");
    assertThat(folder.resolve("out/.collect/runs")).isEmptyDirectory();
  }

  @Test
  void sweepsAUsersJar(@TempDir Path folder) throws IOException {
    Sweeps.pack(MeanApplication.class, folder);
    Table runs =
        Sweeps.record(
                folder,
                """
                master: local[2]
                repeats: 1
                strategies: [hyper]
                workloads:
                  - application: app.jar
                    class: dev.tunelens.internal.spark.MeanApplication
                    method: mean
                    dataset: three
                    arguments: ["{start}"]
                    hyper:
                      start: {baseline: 10, values: [40]}
                      slices: 3
                """)
            .runs()
            .table();
    assertThat(runs.doubleColumn("quality").asList()).containsExactlyInAnyOrder(20.0, 30.0);
    assertThat(runs.doubleColumn("train_time").asList()).allMatch(seconds -> seconds > 0);
    assertThat(runs.doubleColumn("train_cpu").countMissing()).isZero();
    assertThat(rows(folder, "platform.csv.gz"))
        .hasSize(6)
        .allMatch(task -> task.getField("phase").equals("fit"));
  }
}
