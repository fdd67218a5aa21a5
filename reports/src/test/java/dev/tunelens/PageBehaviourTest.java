package dev.tunelens;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tunelens.testing.SharedData;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.WebElement;
import tech.tablesaw.plotly.api.Histogram;

/**
 * What a reader can do with a page. The expected runs follow from how {@link #write} makes them.
 */
class PageBehaviourTest {
  private static final int TRIALS = 60;
  private static final String SHOWN = "[data-scope]:not([hidden]) ";
  private static final String IDS = "#runs td:first-child";

  @TempDir static Path folder;
  private static Path page;

  @TempDir Path downloads;
  private Browser browser;

  /** Two searches, in which lr is log-uniform, dropout uniform, and trials 6 and 106 failed. */
  @BeforeAll
  static void write() throws IOException {
    StringBuilder csv =
        new StringBuilder("workload,trial,status,lr,dropout,optimizer,accuracy,train_time\n");
    for (String workload : List.of("cats", "dogs & wolves")) {
      for (int trial = 0; trial < TRIALS; trial++) {
        double exponent = -5 + 4.0 * (trial * 37 % TRIALS) / TRIALS;
        double accuracy = 0.9 - 0.03 * Math.pow(exponent + 3, 2) - 0.1 * dropout(trial);
        String results = trial == 6 ? "," : accuracy + "," + (3000 + 800 * trial) + "s";
        csv.append(
            "%s,%s,%s,%s,%s,%s,%s\n"
                .formatted(
                    workload,
                    workload.equals("cats") ? trial : 100 + trial,
                    trial == 6 ? "failed" : "finished",
                    Math.pow(10, exponent),
                    dropout(trial),
                    trial * trial % 7 < 2 ? "sgd" : "adam",
                    results));
      }
    }
    Study study = Study.read(Files.writeString(folder.resolve("trials.csv"), csv));
    page =
        Report.of(study, "accuracy", "train_time").write(folder.resolve("report.html").toString());
    Files.writeString(
        page,
        "<script>addEventListener('load', () => marksAtLoad = all('#answer .trace, #answer .hm').length)</script>",
        StandardOpenOption.APPEND);
  }

  private static double dropout(int trial) {
    return 0.001 + (trial * 23 % TRIALS) / 61.0;
  }

  @BeforeEach
  void start() {
    browser = new Browser(downloads);
  }

  @AfterEach
  void stop() {
    if (browser != null) {
      List<String> complaints = browser.complaints();
      browser.close();
      assertThat(complaints).isEmpty();
    }
  }

  /** Scrolls to a section's first figure, and returns the area within its axes. */
  private WebElement show(String section) {
    browser.run("arguments[0].scrollIntoView()", browser.find(section + " " + SHOWN + "figure"));
    return browser.find(section + " " + SHOWN + ".nsewdrag");
  }

  @Test
  void theOverviewLeadsToSettingsToCopyAndALinkRestoresTheView() {
    browser.open(page);
    // A headless browser takes its screenshot then.
    assertThat((Long) browser.run("return marksAtLoad")).isPositive();

    browser.find("#workloads tr:nth-child(2) button").click();
    assertThat(browser.texts("#what-to-ship .lead").get(0)).contains("trial " + (100 + best()));
    browser.devTools(
        "Browser.grantPermissions",
        Map.of("permissions", List.of("clipboardReadWrite", "clipboardSanitizedWrite")));
    browser.find("#what-to-ship " + SHOWN + "[data-copy]").click();
    browser.await("all('[data-copy]').some((button) => button.textContent === 'Copied')");
    assertThat(browser.run("return navigator.clipboard.readText()").toString().lines())
        .hasSize(5)
        .anyMatch(line -> line.contains("\"dropout\" : " + dropout(best())));

    browser.pick("metric", "train_time");
    browser.find("#runs " + SHOWN + "input").sendKeys("status=failed");
    show("#configurations");
    browser.await("location.hash.includes('figure=where')");
    String link = browser.address();

    browser.open(link);
    assertThat(browser.texts("option:checked")).containsExactly("dogs & wolves", "train_time");
    assertThat(browser.texts(IDS)).containsExactly("6", "106");
    browser.await(
        "Math.abs(document.querySelector('#configurations "
            + SHOWN
            + "figure[data-drawn]')?.getBoundingClientRect().top) < 200");

    browser.open(link.replace("wolves", "foxes"));
    assertThat(browser.texts("#not-found")).singleElement().asString().contains("dogs & foxes");
  }

  @Test
  void runsAreFoundByTypingBySortingByAPointAndByDragging() {
    browser.open(page.toUri() + "#workload=cats");
    WebElement search = browser.find("#runs " + SHOWN + "input");
    assertThat(browser.texts("#runs th")).startsWith("Run", "Status", "accuracy", "train_time");
    // 3,000 s to over 13 h.
    assertThat(browser.texts("#runs td:nth-child(4)")).allMatch(text -> text.matches("|[\\d.]+ h"));
    // So is a figure of them: its axis, its points and its hover text.
    List<?> times =
        (List<?>)
            browser.run(
                """
                return unpack('payload').then((text) => {
                  const { layout, data } = JSON.parse(text).charts.find((one) => one.title === 'train_time at each level: cats');
                  return [layout.yaxis.title.text, data[0].y[0], data[0].hovertext[0]];
                })
                """);
    assertThat(times.get(0)).isEqualTo("train_time (h)");
    assertThat(((Number) times.get(1)).doubleValue()).isBetween(0.8, 14.0);
    assertThat(times.get(2).toString()).contains(" h").doesNotContain(" s", " min");
    browser.click("#runs th:nth-child(4)");
    browser.click("#runs th:nth-child(4)");
    assertThat(browser.texts(IDS)).startsWith("59", "58");
    search.sendKeys("cats train_time=..4000");
    assertThat(browser.texts(IDS)).containsExactly("1", "0");
    search.sendKeys(" colour=red");
    assertThat(browser.texts("#runs [role=status]")).containsExactly("No column is named colour.");

    browser.run(
        "arguments[0].scrollIntoView()", browser.find("[data-name^=the-best-configurations]"));
    WebElement winner = browser.find("[data-name^=the-best-configurations] .scatterlayer .point");
    browser.mouse().moveToElement(winner).perform();
    assertThat(browser.find(".hovertext").getText()).startsWith("Run: " + best());
    browser.mouse().click().perform();
    browser.await("location.hash.includes('filter=run')");
    assertThat(browser.texts(IDS)).containsExactly("" + best());

    show("#configurations");
    // The figure is drawn again for the new filter, once it is in view.
    browser.await("document.querySelector('#configurations figure[data-drawn*=run]')");
    WebElement area = show("#configurations");
    WebElement label = browser.find("#configurations " + SHOWN + ".xtick:nth-child(2)");
    assertThat(label.getText()).isEqualTo("dropout");
    int x =
        label.getRect().x + label.getRect().width / 2 - area.getRect().x - area.getRect().width / 2;
    browser
        .mouse()
        .moveToElement(area, x, 0)
        .clickAndHold()
        .moveByOffset(0, area.getRect().height / 2)
        .release()
        .perform();
    browser.await("location.hash.includes('filter=dropout')");
    assertThat(browser.texts(IDS).stream().map(id -> dropout(Integer.parseInt(id))))
        .hasSizeBetween(TRIALS / 2 - 1, TRIALS / 2 + 1)
        .allMatch(dropout -> dropout < 0.5);
  }

  private static int best() {
    return IntStream.range(0, TRIALS)
        .boxed()
        .min(
            Comparator.comparingDouble(
                trial ->
                    0.03 * Math.pow(4.0 * (trial * 37 % TRIALS) / TRIALS - 2, 2)
                        + 0.1 * dropout(trial)))
        .orElseThrow();
  }

  @Test
  void onAPhoneASwipeOverAFigureScrollsThePage() {
    browser.devTools(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", 390, "height", 800, "deviceScaleFactor", 1, "mobile", true));
    browser.devTools("Emulation.setTouchEmulationEnabled", Map.of("enabled", true));
    browser.open(page);
    WebElement area = show("#response-curves");
    List<?> start =
        (List<?>)
            browser.run(
                "const box = arguments[0].getBoundingClientRect(); window.before = scrollY; return [box.x + 50, box.bottom - 10]",
                area);
    for (int step = 0; step <= 6; step++) {
      Map<String, Object> finger =
          Map.of("x", start.get(0), "y", ((Number) start.get(1)).doubleValue() - 25 * step);
      browser.devTools(
          "Input.dispatchTouchEvent",
          Map.of("type", step == 0 ? "touchStart" : "touchMove", "touchPoints", List.of(finger)));
    }
    browser.devTools(
        "Input.dispatchTouchEvent", Map.of("type", "touchEnd", "touchPoints", List.of()));
    browser.await("scrollY > before + 80");
    assertThat(browser.run("return document.documentElement.scrollWidth")).isEqualTo(390L);
  }

  @Test
  void theDarkThemeFollowsTheSystemAndAnExportStandsAlone() {
    browser.devTools(
        "Emulation.setEmulatedMedia",
        Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", "dark"))));
    browser.open(page.toUri() + "#workload=cats");
    show("#response-curves");
    assertThat(browser.find("body").getCssValue("background-color")).startsWith("rgba(26, 26, 26");
    assertThat(browser.find(".js-plotly-plot").getCssValue("filter")).startsWith("invert");

    Object svg =
        browser.run(
            "return unpack('payload').then(text => svgOf(chartOf(JSON.parse(text), arguments[0])))",
            browser.find("#response-curves " + SHOWN + "figure"));
    assertThat(svg.toString())
        .contains(
            ">accuracy at each level: cats</text>",
            ">lr, log scale<",
            ">dropout<",
            ">effect<",
            "Partial dependence");
    assertThat(
            (List<?>)
                browser.run("return all('[data-scope] > figure').map(one => one.dataset.name)"))
        .doesNotHaveDuplicates();
  }

  @Test
  void aMentionedTableIsALinkAndThePrintHasEveryTable() throws Exception {
    Optional<File> pdftotext = Browser.onPath("pdftotext");
    SharedData.require(pdftotext.isPresent(), "pdftotext is not on the PATH");
    browser.open(page.toUri() + "#workload=cats");
    Object pdf = browser.devTools("Page.printToPDF", Map.of("preferCSSPageSize", true)).get("data");
    Path file =
        Files.write(downloads.resolve("page.pdf"), Base64.getDecoder().decode((String) pdf));
    Process reader =
        new ProcessBuilder(pdftotext.get().toString(), "-layout", file.toString(), "-").start();
    assertThat(new String(reader.getInputStream().readAllBytes(), UTF_8))
        // A closed table's far column, a figure that was never scrolled to, and the last run.
        .contains("p-value", "lr, log scale")
        .containsPattern("59 +finished");
    Process boxes =
        new ProcessBuilder(pdftotext.get().toString(), "-bbox", file.toString(), "-").start();
    // A word's box is as high as its font's size, or a little more.
    assertThat(
            Pattern.compile("yMin=\"([\\d.]+)\".*yMax=\"([\\d.]+)\">\\w{4}")
                .matcher(new String(boxes.getInputStream().readAllBytes(), UTF_8))
                .results()
                .map(word -> Double.parseDouble(word.group(2)) - Double.parseDouble(word.group(1))))
        .isNotEmpty()
        .allMatch(height -> height >= 7);

    assertThat(browser.texts("details[open] > summary")).doesNotContain("The table candidates");
    assertThat(browser.texts("[data-further]")).contains("candidates");
    browser.run("all('[data-further=candidates]')[0].click()");
    assertThat(browser.texts("#more-tables th")).contains("Rank", "On the Pareto front");
  }

  @Test
  void aUsersOwnFigureIsWrittenAsFiles() {
    Report report = Report.of().add(Histogram.create("Time & energy", new double[] {1, 2, 2}));
    assertThat(report.writeFigures(downloads.toString())).isEmpty();
    assertThat(downloads.resolve("time-energy.svg"))
        .content()
        .contains(">Time &amp; energy</text>");
    assertThat(downloads.resolve("time-energy.csv")).content().hasLineCount(4);
  }

  /** Debian has no driver for Firefox, so a script after the page's own prints what it finds. */
  @Test
  void firefoxFollowsALinkAndDraws() throws Exception {
    Optional<File> firefox = Browser.onPath("firefox-esr").or(() -> Browser.onPath("firefox"));
    SharedData.require(firefox.isPresent(), "Firefox is not on the PATH");
    String probe =
        """
        <script>
        addEventListener("error", (event) => dump(`seen: ${event.message}\\n`));
        addEventListener("unhandledrejection", (event) => dump(`seen: ${event.reason}\\n`));
        setInterval(() => {
          if (document.querySelector("#configurations .js-line")) {
            dump(`seen: ${picker("metric").value} ${all("#runs td:first-child").map((cell) => cell.textContent)}\\n`);
          }
        }, 100);
        </script>
        """;
    Path copy = Files.writeString(downloads.resolve("probed.html"), Files.readString(page) + probe);
    Path profile = Files.createDirectory(downloads.resolve("profile"));
    Files.writeString(
        profile.resolve("user.js"),
        """
        user_pref("browser.dom.window.dump.enabled", true);
        user_pref("network.dns.disabled", true);
        user_pref("network.captive-portal-service.enabled", false);
        user_pref("network.connectivity-service.enabled", false);
        user_pref("datareporting.policy.dataSubmissionEnabled", false);
        user_pref("browser.startup.homepage_override.mstone", "ignore");
        user_pref("browser.preonboarding.enabled", false);
        """);
    String link = copy.toUri() + "#metric=train_time&filter=failed&section=configurations";
    ProcessBuilder command =
        new ProcessBuilder(
            firefox.get().toString(),
            "--headless",
            "--no-remote",
            "--profile",
            profile.toString(),
            link);
    command.environment().put("HOME", profile.toString());
    Process process = command.redirectErrorStream(true).start();
    try {
      BufferedReader output = process.inputReader(UTF_8);
      assertThat(
              CompletableFuture.supplyAsync(
                      () -> output.lines().filter(line -> line.startsWith("seen: ")).findFirst())
                  .get(3, TimeUnit.MINUTES))
          .hasValue("seen: train_time 6,106");
    } finally {
      List<ProcessHandle> children = process.descendants().toList();
      process.destroyForcibly().waitFor();
      children.forEach(ProcessHandle::destroyForcibly);
    }
  }

  @Test
  void aLinkKeepsItsPlaceAfterAPickerChangesAndBackStaysInTheReport() {
    String atImpact =
        "Math.abs(document.querySelector('#impact').getBoundingClientRect().top) < 400";
    browser.open(page.toUri() + "#workload=cats");
    browser.click("nav a[href='#impact']");
    browser.await(atImpact);
    browser.pick("metric", "train_time");
    browser.await("location.hash.includes('train_time')");
    String link = browser.address();
    browser.run("history.back()");
    browser.await("picker('metric').value === 'accuracy'");
    browser.open(link);
    assertThat(browser.texts("option:checked")).contains("train_time");
    browser.await(atImpact);
  }

  @Test
  void theFilterTakesWhatWhereTakes() {
    browser.open(page);
    browser.find("#runs " + SHOWN + "input").sendKeys("workload!=cats,train_time > 49000");
    browser.await("all('" + IDS + "').length === 2");
    assertThat(browser.texts(IDS)).containsExactly("158", "159");
  }
}
