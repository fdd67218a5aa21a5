package dev.tunelens;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tunelens.testing.Release;
import dev.tunelens.testing.Rows;
import dev.tunelens.testing.SharedData;
import dev.tunelens.testing.TraceTree;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tech.tablesaw.api.DoubleColumn;
import tech.tablesaw.api.StringColumn;
import tech.tablesaw.api.Table;
import tech.tablesaw.plotly.api.BoxPlot;
import tech.tablesaw.plotly.api.Histogram;
import tech.tablesaw.plotly.api.PiePlot;
import tech.tablesaw.plotly.components.Figure;
import tech.tablesaw.plotly.components.Layout;
import tech.tablesaw.plotly.traces.BarTrace;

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
    assertThat(root.resolve("report.html").toFile().length()).isLessThan(6_400_000);
    assertThat(browser.texts("figure[data-drawn]").size())
        .isLessThan(browser.texts("figure").size());
    assertThat(browser.drawAll()).isGreaterThanOrEqualTo(15);

    browser.pick("workload", "Cluster-1 · DDF-GBT");
    assertThat(browser.texts("#strategies figcaption"))
        .anyMatch(text -> text.matches(".*quality>=0.1176.*"));
    browser.pick("metric", "quality");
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
  void aRandomSearchDrawsEachOfItsFiguresWithoutWebGl() throws Exception {
    StringBuilder csv =
        new StringBuilder("learning_rate,dropout,<i>kind</i>,accuracy,train_time\n");
    Random random = new Random(1);
    for (int i = 0; i < 150; i++) {
      double exponent = -5 + 4 * random.nextDouble();
      double dropout = random.nextDouble();
      double accuracy =
          0.8 - 0.03 * Math.pow(exponent + 3, 2) + 0.1 * (exponent + 3) * (dropout - 0.5);
      String results = i % 3 == 0 ? "," : accuracy + "," + (10 + 50 * accuracy + random.nextInt(9));
      csv.append(
          Math.pow(10, exponent) + "," + dropout + ",<i>" + i % 3 + "</i>," + results + "\n");
    }
    Study search = Study.read(Files.writeString(root.resolve("trials.csv"), csv));
    open(Report.of(search));
    browser.drawAll();
    assertThat(browser.texts("nav a"))
        .contains("Candidates", "Interactions", "Configurations", "Failures");
    assertThat(browser.texts("#response-curves [class^=x][class$=title]"))
        .contains("learning_rate, log scale", "dropout");
    assertThat(browser.texts("#configurations .annotation-text")).contains("<i>1</i>");
    assertThat(browser.texts("#failures .ytick text")).containsExactly("<i>kind</i> is <i>0</i>");
    assertThat(browser.texts("canvas, main i")).isEmpty();

    open(Report.of(search.compare(search)));
    assertThat(browser.drawAll()).isEqualTo(1);
    assertThat(browser.complaints()).isEmpty();
  }

  @Test
  void scalingDrawsTimesCostsAndCurves() {
    Path samples = SharedData.checkout().resolve("sample-traces/generated-scaling");
    open(Report.of(Study.read(samples.resolve("runs.csv"))));
    browser.drawAll();
    assertThat(browser.texts("#scaling figcaption"))
        .hasSize(2)
        .anyMatch(text -> text.contains("Cost against time"));
    assertThat(browser.texts("#scaling .legendtext")).contains("measured", "95% interval");
    open(Report.of(Study.read(samples.resolve("curves.csv")).sizing().target(0.05).scaling()));
    assertThat(browser.drawAll()).isEqualTo(2);
    assertThat(browser.texts("#scaling .legendtext")).contains("algorithm=sgd", "target");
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
    assertThat(browser.texts(".findings li, .lead"))
        .anyMatch(text -> text.contains("</script><i>"));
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
    // The first finding sets joint tuning, at 10 s, against the better single layer, at 20 s.
    assertThat(browser.texts("dialog td")).contains("hyper", "20 s", "10 s", "50%");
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

  @Test
  void aJsplotFigureKeepsItsTitlesAndItsTextStaysText() {
    Table table =
        Table.create(
            "t",
            StringColumn.create("kind", HOSTILE, "b\\"),
            DoubleColumn.create("it's <time>", 1.5, Double.NaN));
    Layout layout = Layout.builder(HOSTILE + "\\", "it's <kind>", "a & b").build();
    Figure bars =
        new Figure(
            layout,
            BarTrace.builder(table.stringColumn(0), table.doubleColumn(1))
                .name(HOSTILE)
                .showLegend(true)
                .build());
    open(
        Report.of()
            .add(bars)
            .add(BoxPlot.create("Boxes", table, "kind", "it's <time>"))
            .add(PiePlot.create("Pie", table.first(1), "kind", "it's <time>"))
            .add(Histogram.create("Histogram", new double[] {1, 2, 2})));
    assertThat(browser.drawAll()).isEqualTo(4);
    assertThat(browser.texts("figcaption b"))
        .containsExactly(SHOWN + "\\", "Boxes", "Pie", "Histogram");
    assertThat(browser.texts("figure text")).contains(SHOWN, "it's <kind>", "a & b", "b\\");
    assertThat(browser.complaints()).isEmpty();
  }

  @Test
  void thePapersFiguresAreDrawnAndWrittenAsFiles() {
    Report report =
        Report.of(Study.read(SharedData.checkout().resolve("sample-traces/mllib")).paper());
    open(report);
    browser.drawAll();
    assertThat(browser.texts("figcaption b"))
        .anyMatch(title -> title.startsWith("Figure 2:"))
        .noneMatch(title -> title.contains("published"));
    assertThat(browser.complaints()).isEmpty();
    assertThat(report.writeFigures(root.resolve("figures").toString())).isEmpty();
    assertThat(root.resolve("figures/figure-2.svg"))
        .content()
        .startsWith("<svg")
        .contains("task duration");
    assertThat(Rows.read(root.resolve("figures/figure-2.csv"))).hasSize(6);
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

  @Test
  void theCopyButtonGivesWhatEmitWritesInEachStyle() {
    Study study = Release.study().where("workload", "DDF-GBT").where("cluster", "Cluster-1");
    open(Report.of(study, "train_time"));
    browser.devTools(
        "Browser.grantPermissions",
        Map.of("permissions", List.of("clipboardReadWrite", "clipboardSanitizedWrite")));
    List<String> styles = browser.texts(".shipment option");
    assertThat(styles).contains("spark-submit", "json");
    for (String style : styles) {
      browser.run("all('.shipment select')[0].value = arguments[0]", style);
      browser.run("all('[data-copy]')[0].textContent = 'Copy'");
      browser.find("[data-copy]").click();
      browser.await("all('[data-copy]')[0].textContent === 'Copied'");
      assertThat(browser.run("return navigator.clipboard.readText()"))
          .isEqualTo(study.recommend("train_time").emit(style));
    }
  }
}
