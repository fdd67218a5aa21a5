package dev.tunelens.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What collect does before it needs Spark, which this module's tests do not have. */
class CollectVerbTest {
  private static final Path SAMPLES = Path.of(System.getProperty("tunelens.root"), "sample-traces");

  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();
  @TempDir Path folder;

  private int run(Object... words) {
    String[] args = Stream.of(words).map(String::valueOf).toArray(String[]::new);
    return Main.run(new PrintWriter(out), new PrintWriter(err), args);
  }

  private Path quickWith(String setting) throws IOException {
    String text = Files.readString(SAMPLES.resolve("quick.yaml"));
    return Files.writeString(
        folder.resolve("sweep.yaml"), text.replace("spark.default.parallelism", setting));
  }

  @Test
  void aDryRunListsTheRunsAndWritesNothing() {
    assertThat(run("collect", SAMPLES.resolve("quick.yaml"), "--dry-run", "-o", folder)).isZero();
    // Three repeats of 2 hyper, 2 platform and 4 joint configurations.
    assertThat(out.toString().lines())
        .hasSize(24)
        .contains(
            "blobs-KM hyper repeat 0: baseline",
            "blobs-KM joint repeat 2: spark.master=local[2] maxIter=3");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void theSampleHoldsTheRunsOfItsSweepFile() {
    assertThat(run("collect", SAMPLES.resolve("mllib/sweep.yaml"), "--dry-run")).isZero();
    int planned = (int) out.toString().lines().count();
    out.getBuffer().setLength(0);
    assertThat(run("runs", SAMPLES.resolve("mllib"), "--format", "csv", "--strict")).isZero();
    assertThat(out.toString().lines().skip(1))
        .hasSize(planned)
        .allMatch(row -> row.contains(",finished,"));
  }

  @Test
  void aMistakeIsRefusedBeforeTheFolderIsMade() throws IOException {
    assertThat(run("collect", quickWith("parallelism"), "-o", folder.resolve("out"))).isEqualTo(1);
    assertThat(err.toString()).contains("sweep.yaml:11: 'parallelism' is not a Spark setting");
    assertThat(folder.resolve("out")).doesNotExist();
  }

  @Test
  void strictStopsAtAnIgnoredSetting() throws IOException {
    assertThat(
            run(
                "collect",
                quickWith("spark.executor.cores"),
                "--strict",
                "-o",
                folder.resolve("out")))
        .isEqualTo(3);
    assertThat(err.toString()).startsWith("warning: ").contains("has no effect under local[1]");
    assertThat(folder.resolve("out")).doesNotExist();
  }

  @Test
  void recordingNeedsAFolder() {
    assertThat(run("collect", SAMPLES.resolve("quick.yaml"))).isEqualTo(2);
    assertThat(err.toString()).contains("with -o");
  }
}
