package dev.tunelens.internal.spark;

import static dev.tunelens.internal.spark.Sweeps.number;
import static dev.tunelens.internal.spark.Sweeps.rows;
import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.NamedCsvRecord;
import dev.tunelens.Study;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One sweep of all nine methods, over every kind of data, in one worker. */
class NineMethodsIT {
  @TempDir static Path folder;
  private static Study study;

  @BeforeAll
  static void record() throws IOException {
    StringBuilder csv = new StringBuilder("id,petal.width,noise,kind\n");
    StringBuilder libsvm = new StringBuilder();
    Random random = new Random(1);
    for (int i = 0; i < 300; i++) {
      double x = random.nextGaussian();
      double noise = random.nextGaussian();
      csv.append("r" + i + "," + x + "," + noise + "," + (x > 0 ? "wide" : "narrow") + "\n");
      libsvm.append((x > 0 ? 1 : -1) + " 1:" + x + " 3:" + noise + "\n");
    }
    Files.writeString(folder.resolve("my flowers.csv"), csv);
    Files.writeString(folder.resolve("signs.txt"), libsvm);
    // 200 rows in which y = 3a - 2b exactly.
    try (InputStream plane = NineMethodsIT.class.getResourceAsStream("/plane.parquet")) {
      Files.copy(plane, folder.resolve("plane.parquet"));
    }
    study =
        Sweeps.record(
            folder,
            """
            master: local[2]
            repeats: 1
            strategies: [hyper]
            workloads:
              - {method: KM, dataset: made, data: &made {rows: 600, features: 4}, hyper: {maxIter: 3}}
              - {method: BKM, dataset: made, data: *made, hyper: {k: 2, maxIter: 3}}
              # From seed 1, EM starts badly and does not find the two components.
              - {method: GMM, dataset: made, data: *made, hyper: {maxIter: 15, seed: 3}}
              - {method: MLP, dataset: made, data: *made, hyper: {hiddenLayers: 8, maxIter: 15}}
              - {method: RFR, dataset: made, data: *made, hyper: {numTrees: 5}}
              - {method: GBT, dataset: made, data: *made, hyper: {maxIter: 3, maxDepth: 3}}
              - method: DT
                dataset: csv
                data: {path: my flowers.csv, label: kind, columns: [petal.width, noise]}
              - {method: BLR, dataset: svm, data: {path: signs.txt, format: libsvm}, hyper: {maxIter: 5}}
              - method: LR
                dataset: parquet
                data: {path: plane.parquet, label: y}
                hyper: {solver: l-bfgs, maxIter: 5}
              - {method: LR, dataset: wrong, data: {path: plane.parquet, label: z}}
            """);
  }

  private static List<NamedCsvRecord> of(String method, String file) throws IOException {
    return rows(folder, file).stream()
        .filter(
            row ->
                row.getField("algorithm").equals(method)
                    && !row.getField("dataset").equals("wrong"))
        .toList();
  }

  /** Guessing scores about 0 on silhouette and r2, and 0.5 on accuracy. */
  @ParameterizedTest
  @CsvSource({
    "KM, silhouette, 0.4", "BKM, silhouette, 0.4", "GMM, silhouette, 0.4",
    "DT, accuracy, 0.9", "MLP, accuracy, 0.8", "BLR, accuracy, 0.9",
    "LR, r2, 0.99", "RFR, r2, 0.3", "GBT, r2, 0.3"
  })
  void learnsAndLeavesAllThreeLevelsOfMetrics(String method, String score, double least)
      throws IOException {
    NamedCsvRecord run = of(method, "applicative.csv").get(0);
    assertThat(run.getField("status")).as(run.getField("error")).isEqualTo("finished");
    assertThat(number(run, score)).isGreaterThan(least);
    assertThat(number(run, "cores")).isEqualTo(2);
    assertThat(of(method, "platform.csv.gz"))
        .map(task -> task.getField("phase"))
        .containsOnly("fit", "transform");
    assertThat(of(method, "mem.csv"))
        .map(sample -> sample.getField("phase"))
        .containsOnly("train", "test");
    assertThat(of(method, "cpu.csv"))
        .isNotEmpty()
        .allSatisfy(sample -> assertThat(number(sample, "CpuUsage")).isBetween(0.0, 1.0));
    assertThat(study.where("method", method).runs().table().doubleColumn("quality").max())
        .isEqualTo(number(run, score));
  }

  @ParameterizedTest
  @CsvSource({"MLP", "BLR", "LR", "GBT"})
  void recordsAFallingObjective(String method) throws IOException {
    List<Double> objective =
        of(method, "objective.csv").stream().map(row -> number(row, "objective")).toList();
    assertThat(objective).hasSizeGreaterThan(1);
    assertThat(objective.get(objective.size() - 1)).isLessThan(objective.get(0));
  }

  @Test
  void warnsThatALocalMasterHasNoExecutorsToGiveJavaOptions() {
    assertThat(study.notes())
        .anyMatch(note -> note.message().contains("spark.executor.extraJavaOptions has no effect"));
  }

  @Test
  void aMissingColumnFailsItsRunAndNamesTheOthers() throws IOException {
    assertThat(rows(folder, "applicative.csv"))
        .filteredOn(row -> row.getField("status").equals("failed"))
        .map(row -> row.getField("error"))
        .singleElement()
        .asString()
        .contains("has no column 'z'", "[a, b, y]");
  }
}
