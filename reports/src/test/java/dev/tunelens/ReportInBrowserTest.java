package dev.tunelens;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tunelens.testing.Release;
import dev.tunelens.testing.Rows;
import dev.tunelens.testing.TraceTree;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportInBrowserTest {
  private static final String HOSTILE = "</script><img src=x onerror=alert(1)>\"'\n<b>";
  private static final String SHOWN = HOSTILE.replace("\n", "\\n");

  @TempDir static Path downloads;
  private static Browser browser;

  @TempDir Path root;

  @BeforeAll
  static void start() {
    browser = new Browser(downloads);
  }

  @AfterAll
  static void stop() {
    if (browser != null) {
      browser.close();
    }
  }

  private void open(Report report) {
    browser.open(report.write(root.resolve("report.html").toString()));
  }

  @Test
  void theReleaseDrawsEveryFigureOfflineAndFollowsThePickers() {
    open(Report.of(Release.study()));
    assertThat(root.resolve("report.html").toFile().length()).isLessThan(8_000_000);
    assertThat(browser.texts("figure[data-drawn]").size())
        .isLessThan(browser.texts("figure").size());
    assertThat(browser.drawAll()).isGreaterThanOrEqualTo(15);

    browser.pick("workload", "Cluster-1 · DDF-GBT");
    browser.pick("metric", "quality");
    assertThat(browser.drawAll()).isGreaterThanOrEqualTo(15);
    assertThat(browser.texts("figcaption"))
        .anyMatch(
            text ->
                text.contains("DDF-GBT · platform sweep")
                    && text.contains(
                        "spark.executor.instances is confounded: the test set changed"))
        .noneMatch(text -> text.contains("DGS-GBT"));
    assertThat(browser.complaints()).isEmpty();
  }

  @Test
  void usersTextStaysText() {
    open(Report.of(TraceTree.grid(root, "M", "</script><i>'\"&amp;", HOSTILE).read()));
    browser.drawAll();
    browser.run("document.querySelectorAll('details').forEach(d => d.open = true)");
    browser.find("#data-quality table");
    assertThat(browser.texts(".ytick text")).contains("</script><i>'\"&amp;");
    assertThat(browser.texts(".xtick text, [class^=x][class$=tick] text"))
        .anyMatch(text -> text.startsWith("</scrip") && text.endsWith("\\n<b>"));
    assertThat(browser.texts("td")).anyMatch(text -> text.contains(SHOWN));
    assertThat(browser.texts(".card li")).anyMatch(text -> text.contains("</script><i>"));
    assertThat(browser.texts("main img, main i, td b")).isEmpty();
    assertThat(browser.complaints()).isEmpty();
  }

  @Test
  void tablesSortAndTakeawaysShowTheirEvidence() {
    open(Report.of(TraceTree.grid(root, "M").read().strategies("train_time")));
    browser.click("#strategies th:nth-child(2)");
    assertThat(browser.texts("#strategies td:nth-child(2)"))
        .containsExactly("10 s", "10 s", "10 s", "20 s", "20 s", "40 s");
    browser.click("[data-evidence]");
    assertThat(browser.texts("dialog td")).contains("hyper-then-platform", "75%");
  }

  @Test
  void aFigureDownloadsAsCsvAndSvg() throws Exception {
    open(Report.of(TraceTree.grid(root, "M").read().impact("train_time")));
    browser.drawAll();
    browser.click("#impact .downloads button:nth-child(1)");
    assertThat(Rows.one(Rows.parse(downloaded(".csv")), "parameter", "maxIter").get("impact"))
        .startsWith("0.7");
    browser.click("#impact .downloads button:nth-child(2)");
    assertThat(downloaded(".svg")).startsWith("<svg").contains("maxIter");
  }

  private static String downloaded(String ending) throws Exception {
    for (int tries = 0; tries < 600; tries++) {
      File[] files =
          downloads
              .toFile()
              .listFiles(file -> file.getName().endsWith(ending) && file.length() > 0);
      if (files.length > 0) {
        return Files.readString(files[0].toPath());
      }
      Thread.sleep(100);
    }
    throw new AssertionError("No " + ending + " file was downloaded");
  }
}
