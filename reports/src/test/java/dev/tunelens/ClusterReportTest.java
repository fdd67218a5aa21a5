package dev.tunelens;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tunelens.testing.SharedData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClusterReportTest {
  private static final String HOSTILE = "</script><img src=x onerror=alert(1)>";

  @TempDir Path root;

  @Test
  void everyFigureDrawsAndNamesStayText() throws IOException {
    String sample =
        Files.readString(
            SharedData.checkout().resolve("sample-traces/generated-cluster/generated-sacct.txt"));
    JobLog log =
        JobLog.read(Files.writeString(root.resolve("dump"), sample.replace("speech", HOSTILE)));
    try (Browser browser = new Browser(root)) {
      browser.open(Report.of(log).write(root.resolve("all.html").toString()));
      assertThat(browser.drawAll()).isGreaterThanOrEqualTo(15);
      assertThat(browser.texts("h2"))
          .contains("GPU time", "Waiting", "Failures", "Replay")
          .doesNotContain("Utilisation");
      assertThat(browser.texts("section img")).isEmpty();

      browser.open(
          Report.of(log.by("tenant"), "fifo").write(root.resolve("tenants.html").toString()));
      browser.pick("workload", "tenant=vision");
      assertThat(browser.drawAll()).isGreaterThanOrEqualTo(5);
      assertThat(browser.complaints()).isEmpty();
    }
  }

  @Test
  void aLogThatDoesNotShowItsPoolIsReportedWithoutAReplay() throws IOException {
    Report report =
        Report.of(
            JobLog.read(
                Files.writeString(
                    root.resolve("t.csv"), "submit,gpus,duration\n0,1,100\n50,8,100\n")));
    assertThat(report.digest().notes())
        .anyMatch(
            note -> note.code().equals("analysis-skipped") && note.message().contains("--gpus"));
    assertThat(report.write(root.resolve("r.html").toString()))
        .content()
        .contains("id=\"gpu-time\"")
        .doesNotContain("id=\"replay\"", "id=\"waiting\"");
  }
}
