package dev.tunelens.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tunelens.testing.SharedData;
import dev.tunelens.testing.TableFiles;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What was read is never overwritten, and what was written is never read back. */
class OwnFilesTest {
  private static final Path SAMPLES = SharedData.checkout().resolve("sample-traces");

  @TempDir Path folder;

  private Path copy(Path from, String name) throws IOException {
    try (Stream<Path> files = Files.walk(from)) {
      for (Path file : files.toList()) {
        Files.copy(file, folder.resolve(name).resolve(from.relativize(file)));
      }
    }
    return folder.resolve(name);
  }

  @Test
  void theSweepFileThatASuggestionCopiesIsNotReplaced() throws IOException {
    Path traces = copy(SAMPLES.resolve("mllib"), "ml");
    Invocation.of(
            "suggest",
            traces,
            "--where=method=KM",
            "--where=sweep=joint",
            "--count=1",
            "--emit=sweep",
            "-o",
            traces.resolve("sweep.yaml"))
        .refuses(2, "it is an input");
    assertThat(traces.resolve("sweep.yaml"))
        .hasSameBinaryContentAs(SAMPLES.resolve("mllib/sweep.yaml"));
  }

  @Test
  void aToolsSideFileIsNotReplaced() {
    TableFiles files = new TableFiles(folder);
    Path settings = files.write("logs/version_0/hparams.yaml", "lr: 0.1\n");
    Path metrics = files.write("logs/version_0/metrics.csv", "step,val_loss\n0,0.5\n");
    for (Path output : List.of(settings, metrics)) {
      Invocation.of("runs", folder.resolve("logs"), "-o", output).refuses(2, "it is an input");
    }
  }

  @Test
  void resultsInAnInputsFolderAreNotRuns() throws IOException {
    Path runs = Files.createDirectory(folder.resolve("runs"));
    Files.copy(SAMPLES.resolve("optuna/trials.csv"), runs.resolve("trials.csv"));
    String before = Invocation.of("runs", runs, "--format=csv").out();
    for (String command :
        List.of(
            "impact --figures=@",
            "recommend -o @/best.csv",
            "summary -o @/summary.csv",
            "describe -o @/roles.json",
            "recommend --emit=json -o @/best.json",
            "suggest --emit=json -o @/next.json",
            "summary -o @/summary.csv",
            "recommend --emit=json -o @/best.json",
            "runs -o @/study.json")) {
      Invocation written =
          Invocation.of((Object[]) (command + " @").replace("@", runs.toString()).split(" ", -1));
      assertThat(written.code()).as(written.err()).isZero();
    }
    Invocation after = Invocation.of("runs", runs, "--format=csv", "--strict");
    assertThat(after.code()).as(after.err()).isZero();
    assertThat(after.out()).isEqualTo(before);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "mllib",
        "ci",
        "optuna/pruned.db",
        "spark/recompute",
        "generated-requests",
        "generated-cluster",
        "generated-interconnect"
      })
  void aPageNamesFilesRelativeToItsInput(String sample) throws IOException {
    assertThat(page(SAMPLES.resolve(sample)))
        .doesNotContain(SAMPLES.toString())
        .contains(Path.of(sample).getFileName().toString());
  }

  @Test
  void soDoesThePageOfASavedStudy() throws IOException {
    Path study = folder.resolve("study.json");
    Invocation.of("runs", SAMPLES.resolve("ci"), "-o", study);
    assertThat(page(study))
        .doesNotContain(SAMPLES.toString())
        .doesNotContain(folder.toString())
        .contains("ci/main.csv");
  }

  /** The page's text, with the data that a large page packs. */
  private String page(Path input) throws IOException {
    Path page = folder.resolve("page.html");
    assertThat(Invocation.of("report", input, "-o", page).code()).isZero();
    StringBuilder text = new StringBuilder(Files.readString(page));
    for (MatchResult packed :
        Pattern.compile("H4sI[A-Za-z0-9+/=]{100,}+").matcher(text.toString()).results().toList()) {
      try (InputStream in =
          new GZIPInputStream(
              new ByteArrayInputStream(Base64.getDecoder().decode(packed.group())))) {
        text.append(new String(in.readAllBytes(), UTF_8));
      }
    }
    return text.toString();
  }
}
