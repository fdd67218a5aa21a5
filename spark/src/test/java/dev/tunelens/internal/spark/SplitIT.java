package dev.tunelens.internal.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SplitIT {
  @Test
  void theTestSetIsTheSameRowsOnOneCoreAndOnTwo(@TempDir Path folder) throws IOException {
    Sweeps.pack(SplitProbe.class, folder);
    Sweeps.record(
        folder,
        """
        master: local
        repeats: 1
        strategies: [hyper]
        workloads:
          - {application: app.jar, class: dev.tunelens.internal.spark.SplitProbe, method: a, dataset: b}
        """);
    List<String> test = Files.readAllLines(folder.resolve("test1"));
    // 200 of 1,000 rows, give or take four standard deviations of 12.6.
    assertThat(test)
        .hasSizeBetween(150, 250)
        .isEqualTo(Files.readAllLines(folder.resolve("test2")));
    assertThat(Files.readAllLines(folder.resolve("train2")))
        .hasSize(1000 - test.size())
        .doesNotContainAnyElementsOf(test);
    // Spark's own seeded split does differ here, so the partitions did.
    assertThat(Files.readAllLines(folder.resolve("random1")))
        .isNotEqualTo(Files.readAllLines(folder.resolve("random2")));
  }
}
