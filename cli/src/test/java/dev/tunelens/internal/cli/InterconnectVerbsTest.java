package dev.tunelens.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tunelens.testing.SharedData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntBinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InterconnectVerbsTest {
  private static final Path SAMPLE =
      SharedData.checkout().resolve("sample-traces/generated-interconnect");

  @TempDir Path folder;

  private static String sample(String name) throws IOException {
    return Files.readString(SAMPLE.resolve(name));
  }

  private Invocation run(String verb, String text, Object... flags) throws IOException {
    Path file = Files.writeString(folder.resolve("input.txt"), text);
    return Invocation.of(Stream.concat(Stream.of(verb, file), Stream.of(flags)).toArray());
  }

  private static String matrix(int n, IntBinaryOperator links) {
    StringBuilder text = new StringBuilder();
    for (int a = 0; a < n; a++) {
      text.append("GPU").append(a);
      for (int b = 0; b < n; b++) {
        int count = links.applyAsInt(a, b);
        text.append(a == b ? " X" : count == 0 ? " SYS" : " NV" + count);
      }
      text.append('\n');
    }
    return text.toString();
  }

  /** The same test, at the full speed of the sample or at the half of its host n3. */
  private static String pair(int a, int b, boolean slow) throws IOException {
    return sample(slow ? "n1-n3.log" : "n1-n2.log")
        .replace("on n1", "on h" + a)
        .replaceAll("on n\\d", "on h" + b);
  }

  @Test
  void setsThatCannotLeadAreNotSearchedOnDenseWiring() throws IOException {
    // Twelve GPUs are all joined by a link, and the others lack some. By Tillson's theorem, the
    // twelve split into 11 rings.
    String dense = matrix(16, (a, b) -> Math.max(a, b) < 12 || (a + b) % 3 == 0 ? 1 : 0);
    Invocation run = run("topology", dense, "--pick", 12, "--format", "csv");
    assertThat(run.out().lines().skip(1).findFirst().orElseThrow())
        .startsWith("\"0,1,2,3,4,5,6,7,8,9,10,11\",direct,11,11,");
  }

  @Test
  void pastedColouredAndLabelledTextReadsLikeCleanText() throws IOException {
    for (String verb : List.of("topology", "collectives")) {
      String clean = sample(verb.equals("topology") ? "topo.txt" : "n1.log");
      Invocation due = run(verb, clean, "--format", "csv");
      assertThat(due.code()).isZero();
      for (String text :
          List.of(
              "Here it is:\r\n" + clean.replace("\n", "\r\n\r\n").replace(' ', '\u00a0'),
              clean.replaceAll("(?m)^(.+)$", "\033[1;32m$1[0m"),
              clean.replaceAll("(?m)^", "> "),
              clean.replaceAll("(?m)^", "[1,0]<stdout>:"),
              clean.replaceAll("(?m)^", "2025-01-02T03:04:05.678Z  0: "),
              clean.replace(
                  "   -1",
                  "   -1n1:7:7 [0] NCCL INFO Connected\nn1:8:8 [1] NCCL INFO Connected\n"))) {
        assertThat(run(verb, text, "--format", "csv")).as(text).isEqualTo(due);
      }
    }
  }

  @Test
  void mixedTestsAreToldApartByTheirLabelsOrRefused() throws IOException {
    List<String> first = sample("n1-n2.log").lines().toList();
    List<String> second = sample("n1-n3.log").lines().toList();
    String mixed =
        IntStream.range(0, first.size())
            .mapToObj(i -> "0: " + first.get(i) + "\n1: " + second.get(i) + "\n")
            .collect(Collectors.joining());
    assertThat(run("collectives", mixed, "--table", "pairs", "--format", "csv").out())
        .containsPattern("n1,n2,.*,ok,")
        .containsPattern("n1,n3,.*,slow,");
    run("collectives", mixed.replaceAll("(?m)^\\d: ", "")).refuses(1, "line 36", "mixed");
  }

  @Test
  void aCutLogIsUnfinishedAndWrongValuesAreNotOk() throws IOException {
    String log = sample("n1.log");
    Invocation cut = run("collectives", log.substring(0, log.indexOf("# Out") - 40), "--strict");
    assertThat(cut.out()).contains("did not finish");
    assertThat(cut.err()).contains("line 22");
    assertThat(cut.code()).isEqualTo(3);
    assertThat(run("collectives", log.replace("0 OK", "3 FAILED")).out()).contains("wrong values");
  }

  @Test
  void aBrokenMatrixIsRefusedWithItsLine() throws IOException {
    String topo = sample("topo.txt");
    run("topology", topo.replaceFirst("NV1", "NV2")).refuses(1, "line 3", "not symmetric");
    run("topology", topo.substring(0, topo.lastIndexOf("GPU7"))).refuses(1, "line 8", "more GPUs");
    run("topology", topo.substring(0, topo.length() - 9)).refuses(1, "line 9", "6 cells");
    run("topology", topo.replaceFirst("(?m)^GPU3.*\n", "")).refuses(1, "line 5", "GPU3 is due");
    run("topology", topo, "--pick", 9).refuses(2, "from 1 to 8");
    run("impact", topo).refuses(1, "topology");
  }

  @Test
  void badHostsAreNamedEvenWhenTheySlowMostPairs() throws IOException {
    StringBuilder logs = new StringBuilder();
    for (int a = 0; a < 6; a++) {
      for (int b = a + 1; b < 6; b++) {
        logs.append(pair(a, b, a < 2));
      }
    }
    assertThat(run("collectives", logs.toString(), "--table", "hosts", "--format", "csv").out())
        .contains("h0,5,5,true", "h1,5,5,true", "h2,5,2,false", "h5,5,2,false");
  }

  @Test
  void oneSlowPairBlamesNeitherEnd() throws IOException {
    assertThat(run("collectives", pair(0, 1, true) + pair(2, 3, false) + pair(4, 5, false)).out())
        .contains("No single host explains h0 with h1")
        .doesNotContain("Check");
  }

  @Test
  void aTestOfSmallMessagesIsNotSlowForThat() throws IOException {
    String full = sample("n1-n2.log");
    String small = full.replaceAll("(?m)^ *\\d{6,} .*\n", "");
    assertThat(run("collectives", full + full + small, "--format", "csv").out())
        .contains(",ok,")
        .doesNotContain("slow");
  }

  @Test
  void largeMachinesHaveTheirKnownBounds() throws IOException {
    // A 4-cube splits into two Hamiltonian cycles, each usable both ways, and has 32 edges.
    String cube = matrix(16, (a, b) -> Integer.bitCount(a ^ b) == 1 ? 1 : 0);
    assertThat(run("topology", cube, "--format", "csv").out()).contains("direct,4,4,2.13333");
    assertThat(run("topology", matrix(72, (a, b) -> 18), "--pick", 36, "--format", "csv").out())
        .contains("switch,18,18,9.257");
    run("topology", matrix(18, (a, b) -> Math.abs(a - b) == 1 ? 1 : 0)).refuses(1, "up to 16");
  }

  @Test
  void aGpuThatLostLinksIsStillBehindTheSwitchAndIsNotPicked() throws IOException {
    Invocation run = run("topology", matrix(8, (a, b) -> a == 1 || b == 1 ? 16 : 18), "--pick", 3);
    assertThat(run.out())
        .contains("18 NVLink rings through a switch", "CUDA_VISIBLE_DEVICES=0,2,3");
    assertThat(run.err()).contains("links that are down");
  }

  @Test
  void helpGroupsTheVerbsByWhatTheyRead() {
    assertThat(Invocation.of("--help").out())
        .containsSubsequence("For runs:", "impact", "For nccl-tests", "topology");
    assertThat(Invocation.of("topology", "--help").out()).doesNotContain("For runs:");
  }
}
