package dev.tunelens.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tunelens.testing.Rows;
import dev.tunelens.testing.TraceTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CommandLineTest {
  @TempDir Path root;
  private TraceTree tree;
  private Path traces;

  @BeforeEach
  void record() {
    traces = root.resolve("traces");
    tree = TraceTree.grid(traces, "M");
  }

  @ParameterizedTest
  @ValueSource(strings = {"describe", "runs", "summary", "impact", "strategies"})
  void eachVerbWritesEachFormatAndTheSameBytesTwice(String verb) throws IOException {
    for (String format : List.of("text", "csv", "json", "markdown")) {
      Invocation first = Invocation.of(verb, traces, "--format", format, "--strict");
      assertThat(first.code()).as(first.err()).isZero();
      assertThat(first.out())
          .contains("train_time")
          .isEqualTo(Invocation.of(verb, traces, "--format", format).out());
    }
    assertThat(
            new ObjectMapper()
                .readTree(Invocation.of(verb, traces, "--format", "json").out())
                .at("/tables/" + verb + "/rows"))
        .isNotEmpty();
    assertThat(Invocation.of(verb, "--help").out()).contains("Examples:", "tunelens " + verb);
  }

  @Test
  void flagsChooseRunsGroupsAndTables() {
    String csv =
        Invocation.of(
                "summary",
                traces,
                "-m",
                "train_time",
                "--where",
                "maxIter=10.0",
                "--where",
                "maxIter=20",
                "--by",
                "maxIter",
                "--format",
                "csv")
            .out();
    assertThat(Rows.parse(csv))
        .extracting(row -> row.get("maxIter") + ":" + row.get("n"))
        .containsExactly("10:12", "20:12");
    assertThat(Invocation.of("strategies", traces, "--table", "layers", "--format", "csv").out())
        .contains("metric,layer,impact");
  }

  @Test
  void unreadableInputsGetOneMessage() throws IOException {
    Invocation.of("runs", root.resolve("absent")).refuses(1, "absent", "no such file");
    Invocation.of("runs", Files.createDirectory(root.resolve("empty")))
        .refuses(1, "empty", "the folder is empty");
    Invocation.of(
            "runs",
            Files.write(root.resolve("photo.png"), new byte[] {-119, 'P', 'N', 'G', 0, 1, 2}))
        .refuses(1, "photo.png", "not recognised");
    Invocation.of(
            "runs",
            Files.writeString(
                root.resolve("cpu.csv"), "version https://git-lfs.github.com/spec/v1\n"))
        .refuses(1, "git lfs pull");
    Invocation.of("runs", traces, "--where", "method=KM").refuses(1, "No run has method=KM");
  }

  @Test
  void wrongUsageGetsNearMatches() {
    Invocation.of("impact", traces, "-m", "train_tme").refuses(2, "Did you mean train_time");
    Invocation.of("impact", traces, "--where", "metod=M").refuses(2, "Did you mean method");
    Invocation.of("impact", traces, "--met", "quality").refuses(2, "--metric");
    Invocation.of("impct", traces).refuses(2, "Did you mean impact");
    Invocation.of("impact", traces, "--table", "level").refuses(2, "levels");
    Invocation.of("impact", traces, "--format", "xml").refuses(2, "markdown");
    Invocation.of("impact", traces, "--confidence", "95").refuses(2, "0.95");
    Invocation.of("strategies", traces, "--require", "quality=1").refuses(2, "f1>=0.9");
  }

  @ParameterizedTest
  @ValueSource(strings = {"describe", "runs", "summary", "impact", "strategies", "recommend"})
  void anOutputNamedAsAPageGetsOne(String verb) {
    Path page = root.resolve("answer.html");
    Invocation both = Invocation.of(verb, traces, "-o", page, "--format", "csv");
    assertThat(page).content().contains("<!DOCTYPE html>", "<h2>");
    assertThat(both.out()).isEqualTo(Invocation.of(verb, traces, "--format", "csv").out());
  }

  @Test
  void anUnwritableOutputIsRefused() {
    Invocation.of("report", traces, "-o", root.resolve("no/such/report.html"))
        .refuses(1, "does not exist");
    Invocation.of("runs", traces, "-o", root).refuses(1, "it is a folder");
  }

  @Test
  void aDamagedFileIsNamedAndFailsOnlyUnderStrict() {
    tree.with("System/cpu.csv", new byte[] {0x1f, -0x75, 1, 2, 3});
    Invocation lenient = Invocation.of("runs", traces, "--format", "csv", "-q");
    assertThat(lenient.code()).isZero();
    assertThat(Rows.parse(lenient.out())).hasSize(36);
    assertThat(lenient.err()).startsWith("warning: ").contains("cpu.csv");
    assertThat(Invocation.of("runs", traces, "--strict").code()).isEqualTo(3);
  }

  @Test
  void poolingWorkloadsIsRefused() {
    TraceTree.grid(traces, "N");
    assertThat(Invocation.of("impact", traces, "--by", "sweep").err())
        .contains("error: --by pools runs that differ in method and workload");
  }

  @Test
  void aFailedReportLeavesTheEarlierOneWhole() throws IOException {
    Path report = root.resolve("report.html");
    assertThat(Invocation.of("report", traces, "-o", report).out()).startsWith("- Read 36 runs");
    String earlier = Files.readString(report);
    Invocation.of("report", traces, "-m", "absent", "-o", report).refuses(2, "absent");
    assertThat(Files.readString(report).equals(earlier)).isTrue();
  }
}
