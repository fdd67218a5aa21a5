package dev.tunelens.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tunelens.testing.Rows;
import dev.tunelens.testing.SharedData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** recommend and compare, as a script would call them. */
class DecisionVerbsTest {
  @TempDir Path root;

  private Path table(String name, double slowdown) throws IOException {
    StringBuilder csv = new StringBuilder("depth,spark.executor.cores,accuracy,train_time\n");
    for (int depth : new int[] {2, 8}) {
      for (int cores : new int[] {2, 4}) {
        for (double jitter : new double[] {0.99, 1, 1.01}) {
          double time = slowdown * jitter * depth * (90 + 720.0 / cores);
          csv.append(depth + "," + cores + "," + (depth == 8 ? 0.93 : 0.81) + "," + time + "\n");
        }
      }
    }
    return Files.writeString(root.resolve(name), csv);
  }

  @Test
  void theCheapestIsNotTheFastest() throws IOException {
    Path runs = table("runs.csv", 1);
    Invocation fastest =
        Invocation.of(
            "recommend",
            runs,
            "-m",
            "train_time",
            "--require",
            "accuracy>=0.9",
            "--emit",
            "spark-submit");
    assertThat(fastest.out()).isEqualTo("--conf spark.executor.cores=4\n");
    assertThat(fastest.err()).contains("set these in the job: depth");

    Invocation cheapest =
        Invocation.of(
            "recommend",
            runs,
            "-m",
            "cost",
            "--price-per-core-hour",
            0.5,
            "--require",
            "accuracy>=0.9",
            "--format",
            "csv");
    Map<String, String> winner = Rows.one(Rows.parse(cheapest.out()), "rank", "1");
    assertThat(winner).containsEntry("spark.executor.cores", "2").containsEntry("depth", "8");
    // Two cores for an hour.
    assertThat(Rows.number(winner, "cost")).isCloseTo(1, within(1e-9));
  }

  @Test
  void emitNeedsAWinnerAndNeverOverwritesAnInput() throws IOException {
    Path runs = table("runs.csv", 1);
    Invocation.of("recommend", runs, "--require", "accuracy>=0.99", "--emit", "json")
        .refuses(1, "no winner", "0.93");
    Invocation.of("recommend", runs, "--by", "depth", "--emit", "json").refuses(2, "--where");
    Invocation.of("recommend", runs, "--emit", "jsno").refuses(2, "json");
    assertThat(Invocation.of("recommend", runs, "--emit", "json", "-o", runs).code()).isNotZero();
    assertThat(runs).content().startsWith("depth,");
  }

  @Test
  void theGateExitsWithThreeAndStillWritesTheResult() throws IOException {
    Path before = table("before.csv", 1);
    Path after = table("after.csv", 1.1);
    Invocation failed =
        Invocation.of("compare", before, after, "--fail-if-worse", "5%", "--format", "csv");
    assertThat(failed.code()).isEqualTo(3);
    assertThat(failed.err()).contains("train_time is 10% worse");
    assertThat(Rows.one(Rows.parse(failed.out()), "metric", "train_time"))
        .containsEntry("verdict", "worse");
    assertThat(Invocation.of("compare", before, after, "--fail-if-worse", "15%").code()).isZero();
    assertThat(Invocation.of("compare", after, before, "--fail-if-worse", "0.05").code()).isZero();
    assertThat(Invocation.of("compare", before, after).code()).isZero();
    Invocation.of("compare", before, after, "--fail-if-worse", "5").refuses(2, "5%");
  }

  @Test
  void aReportOnTheReleaseWritesAtMostFourLinesToStandardError(@TempDir Path out) {
    Invocation run =
        Invocation.of("report", SharedData.path("dml/traces"), "-o", out.resolve("report.html"));
    assertThat(run.code()).isZero();
    assertThat(run.err().lines()).isNotEmpty().hasSizeLessThanOrEqualTo(4);
  }

  @Test
  void groupsThatDifferOnlyInAnUnnamedSettingDoNotAgree(@TempDir Path out) throws IOException {
    // The sentence names 12 settings. The ends of A and B differ in the 14th alone.
    List<String> names = IntStream.rangeClosed(1, 14).mapToObj(i -> "p" + i).toList();
    String ones = "1,".repeat(13);
    String twos = "2,".repeat(13);
    Path runs =
        Files.write(
            out.resolve("runs.csv"),
            List.of(
                "workload," + String.join(",", names) + ",foo",
                "A," + ones + "1,0.13",
                "A," + twos + "2,0.97",
                "B," + ones + "2,0.21",
                "B," + twos + "1,0.83"));
    Invocation run =
        Invocation.of(
            "report",
            runs,
            "--by",
            "workload",
            "--param",
            String.join(",", names),
            "-m",
            "foo",
            "-o",
            out.resolve("report.html"));
    assertThat(run.out()).containsIgnoringWhitespaces("Other groups differ");
  }
}
