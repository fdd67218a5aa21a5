package dev.tunelens;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.tunelens.testing.Release;
import dev.tunelens.testing.Rows;
import dev.tunelens.testing.TableFiles;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.DoubleSupplier;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tech.tablesaw.api.Table;

/** What carries over between workloads, and the resources behind an effect. */
class WorkloadsTest {
  @TempDir Path folder;

  private Study read(String header, int rows, IntFunction<String> line) {
    return new TableFiles(folder).read(header, rows, line);
  }

  /** Four workloads are fastest on 1 core and two on 6. Each core away costs 10%, at any size. */
  private Study planted() {
    return read(
        "workload,cores,train_time",
        36,
        i ->
            "w%s,%s,%s"
                .formatted(
                    i / 6,
                    1 + i % 6,
                    Math.pow(10, Math.floor(i / 6.0)) * (1 + 0.1 * (i < 24 ? i % 6 : 5 - i % 6))));
  }

  @Test
  void lossesAreThoseOfEachWorkloadHeldOut() {
    Result result = planted().workloads();
    Table portfolio = result.table("portfolio");
    assertThat(portfolio.longColumn("cores").asList()).containsExactly(1L, 6L);
    // One core costs two of the six 50%, and with six cores too nothing is lost.
    assertThat(portfolio.doubleColumn("loss").asDoubleArray())
        .containsExactly(new double[] {1.0 / 6, 0}, within(1e-9));
    // Of the 30 pairs, 16 are of unlike workloads.
    assertThat(result.table("transfer").doubleColumn("loss").mean())
        .isCloseTo(0.5 * 16 / 30, within(1e-9));
    assertThat(result.table("similar").longColumn("family").asList())
        .containsExactly(1L, 1L, 1L, 1L, 2L, 2L);
    assertThat(result.emit("json")).contains("{\"cores\":1}", "{\"cores\":6}");
    assertThat(result.emit("sweep")).contains("design: listed", "- {cores: 6}");
  }

  @Test
  void pooledWorkloadsAreRefusedAndTooFewAreToldSo() {
    assertThatThrownBy(() -> planted().by().recommend())
        .hasMessageContainingAll("differ in workload", "verb workloads");
    assertThatThrownBy(() -> planted().by().impact()).hasMessageContaining("verb workloads");
    assertThat(planted().where("workload", "w0", "w1").workloads().takeaways().get(0).text())
        .contains("cannot be told from 2 workloads");
    Study apart =
        read("workload,cores,train_time", 9, i -> "w%s,%s,%s".formatted(i / 3, i + 1, 10.5 + i));
    assertThat(apart.workloads().takeaways()).anyMatch(one -> one.code().equals("nothing-shared"));
    assertThat(apart.workloads().only("portfolio").toString())
        .contains("needs 3 or more workloads");
  }

  @Test
  void theReleaseAgreesWithAnIndependentComputation() {
    Study study = Release.study().where("sweep=platform").where("cluster=Cluster-1");
    Table portfolio = study.workloads("train_time").table("portfolio");
    assertThat(portfolio.doubleColumn("baseline_loss").get(0)).isCloseTo(0.13, within(0.03));
    assertThat(portfolio.doubleColumn("loss").get(0)).isCloseTo(0.17, within(0.03));
    assertThat(portfolio.doubleColumn("loss").get(2)).isCloseTo(0.046, within(0.03));
    Map.of("DDF-GBT", 5.1, "DDF-RFR", 9.6, "DGS-GBT", 3.7)
        .forEach(
            (workload, ratio) -> {
              Map<String, String> first =
                  Rows.of(study.where("workload", workload).impact("train_time").only("why"))
                      .stream()
                      .filter(row -> row.get("parameter").equals("spark.shuffle.compress"))
                      .findFirst()
                      .orElseThrow();
              assertThat(first)
                  .containsEntry("resource", "train_network")
                  .containsEntry("verdict", "effect");
              assertThat(Double.parseDouble(first.get("ratio"))).isCloseTo(ratio, within(0.05));
            });
  }

  @Test
  void resourcesThatAreUnrelatedOrOnlyGrowWithTheTimeAreRarelyNamed() {
    Random random = new Random(1);
    int workloads = 400;
    Result impact =
        read(
                "workload,codec,train_time,gc_time,shuffle_bytes,cpu_time,network_bytes",
                6 * workloads,
                i -> {
                  double time = (i % 6 < 3 ? 10 : 20) * Math.exp(0.02 * random.nextGaussian());
                  DoubleSupplier noise = () -> Math.exp(0.2 * random.nextGaussian());
                  return "w%s,%s,%s,%s,%s,%s,%s"
                      .formatted(
                          i / 6,
                          i % 6 < 3 ? "a" : "b",
                          time,
                          noise.getAsDouble(),
                          1e6 * noise.getAsDouble(),
                          time * noise.getAsDouble(),
                          (i % 6 < 3 ? 1e6 : 3e7) * noise.getAsDouble());
                })
            .metric("gc_time", "shuffle_bytes", "cpu_time", "network_bytes")
            .impact("train_time");
    var named = impact.table("why").stringColumn("resource");
    assertThat(named.countOccurrences("network_bytes")).isGreaterThan(workloads * 9 / 10);
    assertThat(named.size() - named.countOccurrences("network_bytes")).isLessThan(workloads / 20);
  }

  @Test
  void aResourceThatRisesThroughTheSweepIsConfounded() {
    // After the baseline, each of ten switches is turned on in turn. Only the last slows the run.
    Random random = new Random(1);
    Result impact =
        read(
                "a,b,c,d,e,f,g,h,i,j,train_time,peak_memory",
                33,
                i ->
                    IntStream.rangeClosed(1, 10)
                            .mapToObj(p -> p == i / 3 ? "on," : "off,")
                            .collect(Collectors.joining())
                        + ((i >= 30 ? 20 : 10) + 0.1 * random.nextGaussian())
                        + ","
                        + (100.5 + 2 * i))
            .metric("peak_memory")
            .impact("train_time");
    assertThat(Rows.of(impact.only("why")))
        .singleElement()
        .satisfies(
            row ->
                assertThat(row)
                    .containsEntry("parameter", "j")
                    .containsEntry("verdict", "confounded"));
    assertThat(impact.takeaways().get(0).text()).doesNotContain("peak_memory");
  }

  @Test
  void aConfigurationThatFailsOnSomeWorkloadsIsNotTriedFirst() {
    Study study =
        read(
            "workload,cores,status,train_time",
            15,
            i ->
                "w%s,%s,%s"
                    .formatted(
                        i / 3,
                        1 + i % 3,
                        i % 3 > 0
                            ? "finished," + (10.5 + 0.1 * (i % 3))
                            : i < 9 ? "failed," : "finished,9.5"));
    assertThat(study.workloads().table("portfolio").longColumn("cores").get(0)).isEqualTo(2L);
  }

  /** Workload w is 50% slower on any cores but w + 1. */
  private Study eachWithItsOwnWinner(int clusters) {
    return read(
        "cluster,workload,cores,train_time",
        16 * clusters,
        i ->
            "c%s,w%s,%s,%s"
                .formatted(
                    i / 16,
                    i / 4 % 4,
                    1 + i % 4,
                    (1 + i / 16) * (i % 4 == i / 4 % 4 ? 10.5 : 15.75)));
  }

  @Test
  void noWorkloadHelpsToChooseItsOwnPortfolioEvenFromAnotherCluster() {
    for (int clusters : List.of(1, 2)) {
      Table portfolio = eachWithItsOwnWinner(clusters).workloads().table("portfolio");
      assertThat(portfolio.doubleColumn("loss").asDoubleArray())
          .containsExactly(new double[] {0.5, 0.5, 0.5, 0.5}, within(1e-9));
    }
  }

  @Test
  void thePortfoliosIntervalIsStudents() {
    // Losses 0, 0, 0, 0, 0.5 and 0.5 have a standard error of 0.10541, and t(5) is 2.5706.
    assertThat(planted().workloads().table("portfolio").doubleColumn("loss_high").get(0))
        .isCloseTo(1.0 / 6 + 2.5706 * 0.10541, within(1e-4));
  }

  @Test
  void whatMostlyFailsIsNotTriedFirst() {
    Study study =
        read(
            "workload,cores,status,train_time",
            40,
            i ->
                "w%s,%s,%s"
                    .formatted(
                        i / 10,
                        1 + i / 5 % 2,
                        i % 10 < 4
                            ? "failed,"
                            : "finished," + (i % 10 == 4 ? 10.5 : 11 + 0.01 * (i % 10))));
    assertThat(study.workloads().table("portfolio").longColumn("cores").asList())
        .containsExactly(2L);
  }

  @Test
  void anErrorWithAScaleOfItsOwnIsNotPooled() {
    // Depth 4 gains 3% on the large data set, and triples the error of the other four.
    Study study =
        read(
            "dataset,depth,rmse",
            10,
            i ->
                "d%s,%s,%s"
                    .formatted(
                        i / 2,
                        i % 2 == 0 ? 4 : 8,
                        i < 2 ? 48_500.5 + 1500 * i : i % 2 == 0 ? 1.53 : 0.51));
    assertThat(study.workloads().table("portfolio").longColumn("depth").get(0)).isEqualTo(8);
  }

  @Test
  void aFifthOfTheThroughputIsALossOfFourFifths() {
    Study study =
        read(
            "workload,threads,throughput",
            6,
            i -> "w%s,%s,%s".formatted(i / 2, 1 + i % 2, (i % 2 == 0) == (i < 4) ? 100.5 : 20.1));
    assertThat(study.workloads().table("transfer").doubleColumn("loss").max())
        .isCloseTo(0.8, within(1e-9));
  }

  @Test
  void oneWorkloadOnTwoClustersTellsWhatTheOthersWinnerLoses() {
    Study study =
        read(
            "cluster,workload,cores,train_time",
            4,
            i -> "c%s,etl,%s,%s".formatted(i / 2, 1 + i % 2, i % 3 == 0 ? 10.5 : 12.6));
    assertThat(study.workloads().table("transfer").doubleColumn("loss").asDoubleArray())
        .containsExactly(new double[] {0.2, 0.2}, within(1e-9));
  }

  @Test
  void aTimeInMillisecondsHasAReason() {
    Study study =
        read(
            "codec,train_time_ms,network_bytes",
            8,
            i ->
                "%s,%s,%s"
                    .formatted(
                        i < 4 ? "a" : "b",
                        (i < 4 ? 100.1 : 200.1) + i % 4,
                        (i < 4 ? 1_000_003 : 10_000_003) + 917 * i));
    assertThat(study.impact().table("why").stringColumn("resource").asList())
        .containsExactly("network_bytes");
  }
}
