package dev.tunelens.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tunelens.testing.Rows;
import dev.tunelens.testing.SharedData;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JobVerbsTest {
  private static final Path SAMPLE =
      SharedData.checkout().resolve("sample-traces/generated-cluster");

  @TempDir Path root;

  @Test
  void mainTablesBeginWithTheirDocumentedColumns() {
    assertThat(Invocation.of("jobs", SAMPLE, "--format", "csv").out())
        .startsWith("gpu_bucket,jobs,gpu_hours,median_duration,median_wait,");
    assertThat(Invocation.of("replay", SAMPLE, "--by", "tenant", "--format", "csv").out())
        .startsWith("tenant,policy,jobs,mean_jct,mean_wait,rho_median,rho_max,");
  }

  @Test
  void fifoReplaysTheSampleAsItWasGenerated() {
    // The generator schedules first in, first out, and shares no code with the replay.
    List<List<String>> starts =
        Stream.of(
                Invocation.of("jobs", SAMPLE, "--table", "per_job", "--format", "csv"),
                Invocation.of(
                    "replay", SAMPLE, "--policy", "fifo", "--table", "per_job", "--format", "csv"))
            .map(run -> Rows.parse(run.out()).stream().map(row -> row.get("start")).toList())
            .toList();
    assertThat(starts.get(1)).hasSize(600).isEqualTo(starts.get(0));
  }

  @Test
  void aReplayPrintsItsAssumptionsAndRepeatsExactly() {
    Invocation run =
        Invocation.of(
            "replay",
            SAMPLE,
            "--lease",
            "5m",
            "--fairness",
            "0.5",
            "--format",
            "json",
            "--strict",
            "--verbose");
    assertThat(run.code()).isZero();
    assertThat(run.err()).contains("worst-off 50%", "every 300 s", "linear", "--rho share");
    assertThat(run)
        .isEqualTo(
            Invocation.of(
                "replay",
                SAMPLE,
                "--lease",
                "300",
                "--fairness",
                "0.5",
                "--format",
                "json",
                "--verbose"));
  }

  @Test
  void reportRecognisesAJobLogEvenOnStandardInput() throws IOException {
    InputStream before = System.in;
    System.setIn(
        new ByteArrayInputStream(Files.readAllBytes(SAMPLE.resolve("generated-sacct.txt"))));
    try {
      assertThat(
              Invocation.of(
                      "report", "-", "--anonymize", "--format", "csv", "-o", root.resolve("r.html"))
                  .out())
          .contains("600 jobs", "user-");
    } finally {
      System.setIn(before);
    }
    assertThat(root.resolve("r.html"))
        .content()
        .contains("Load over time", "Replay")
        .doesNotContain("language3");
  }

  @Test
  void theWrongKindOfInputNamesTheRightVerb() throws IOException {
    Path runs = Files.writeString(root.resolve("runs.csv"), "lr,accuracy\n0.1,0.9\n");
    Invocation.of("impact", SAMPLE).refuses(1, "job log", "jobs, replay or report");
    Invocation.of("jobs", runs).refuses(1, "describe, impact or report", "--columns");
    Invocation.of("report", runs, "--anonymize", "-o", root.resolve("r.html"))
        .refuses(2, "--anonymize is for job logs");
    Invocation.of("report", SAMPLE, "-m", "x", "-o", root.resolve("r.html"))
        .refuses(2, "--metric is for runs");
  }

  @ParameterizedTest
  @CsvSource({"--figure-format,svg", "--figure-size,3.3x2.2in"})
  void aReportOfRunsTakesTheFlagsForPrint(String flag, String value) throws IOException {
    Path runs =
        Files.writeString(root.resolve("runs.csv"), "depth,accuracy\n1,0.5\n2,0.7\n3,0.8\n");
    Invocation run =
        Invocation.of(
            "report",
            runs,
            "-o",
            root.resolve("r.html"),
            "--figures",
            root.resolve("figures"),
            flag,
            value);
    // Drawing takes a browser, and the figures' data does not.
    assertThat(run.code()).as(run.err()).isNotEqualTo(Main.WRONG_USAGE);
    assertThat(root.resolve("figures")).isDirectoryContaining("glob:**.csv");
  }

  @ParameterizedTest
  @CsvSource({
    "--policy,fifi,Did you mean fifo",
    "--gpus,0,--gpus",
    "--fairness,2,0 to 1",
    "--lease,soon,10m",
    "--lease,0,one second",
    "--rho,x,share or themis",
    "--time-zone,Mars,offset",
    "--by,tenent,Did you mean tenant"
  })
  void wrongFlagsAreUsageErrors(String flag, String value, String hint) {
    Invocation.of("replay", SAMPLE, flag, value).refuses(2, hint);
  }

  @Test
  void everyTableCanBeFoundFromTheOutput() {
    for (String verb : List.of("jobs", "replay")) {
      assertThat(Invocation.of(verb, SAMPLE).out()).endsWith("per_job.\n");
      Invocation.of(verb, SAMPLE, "--table", "zzz").refuses(2, "per_job");
    }
    Invocation.of("jobs", SAMPLE, "--table", "sizes").refuses(2, "main table, jobs");
  }
}
