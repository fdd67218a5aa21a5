package dev.tunelens.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tunelens.testing.Launch;
import dev.tunelens.testing.SharedData;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The packaged jar, in a folder where sample-traces is at hand. */
class ShellIT {
  private static final Map<String, String> HEADLESS = Map.of("CI", "true");

  @TempDir Path root;

  @BeforeEach
  void link() throws IOException {
    Files.createSymbolicLink(
        root.resolve("sample-traces"), SharedData.checkout().resolve("sample-traces"));
  }

  @AfterEach
  void unlink() throws IOException {
    Files.delete(root.resolve("sample-traces"));
  }

  static List<Path> notebooks() throws IOException {
    try (Stream<Path> files = Files.list(SharedData.checkout().resolve("notebooks-java"))) {
      return files.filter(file -> file.toString().endsWith(".jsh")).sorted().toList();
    }
  }

  private Launch script(String text) throws Exception {
    return Launch.ofJar(
        root,
        HEADLESS,
        "",
        "shell",
        "--script",
        Files.writeString(root.resolve("script.jsh"), text));
  }

  @ParameterizedTest
  @MethodSource("notebooks")
  void eachNotebookRuns(Path notebook) throws Exception {
    Launch run = Launch.ofJar(root, HEADLESS, "", "shell", "--script", notebook);
    assertThat(run.code()).as(run.err()).isZero();
    assertThat(run.out()).isNotBlank();
  }

  @Test
  void theExampleInTheManualRuns() throws Exception {
    String manual = Files.readString(SharedData.checkout().resolve("docs/reference/java.md"));
    Launch run = script(manual.split("```java\n", -1)[1].split("```", -1)[0]);
    assertThat(run.code()).as(run.err()).isZero();
    assertThat(root.resolve("trees.html")).content().contains("Time by sweep");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "int x = \"one\";|line 2: incompatible types",
        "Study.read(\"absent\");|line 2: Cannot read absent",
        "if (true) {|line 2: the snippet that starts here is never finished"
      })
  void aScriptStopsAndFailsAtItsFirstBadSnippet(String snippet, String message) throws Exception {
    Launch run = script("1 + 1\n" + snippet + "\nSystem.out.println(\"after\");\n");
    assertThat(run.code()).isEqualTo(1);
    assertThat(run.out()).isEqualTo("2\n");
    assertThat(run.err()).contains(message).hasLineCount(1);
  }

  @Test
  void thePromptHasTheStudyAndShowsResultsWhole() throws Exception {
    Launch run =
        Launch.ofJar(
            root,
            HEADLESS,
            "study.describe()\nplot(study.summary())\n/exit\n",
            "shell",
            "sample-traces/mllib");
    assertThat(run.err()).isEmpty();
    assertThat(run.out())
        .contains(
            "study: Read ", "train_executor_run_time", "Other tables: groups", "Wrote " + root);
  }

  /** The jar leaves out the classes of Tablesaw's own libraries that nothing refers to. */
  @Test
  void allOfTablesawWorksInTheJar() throws Exception {
    Files.writeString(
        root.resolve("towns.csv"),
        "town,day,rain\nOrléans,2026-01-02,1.5\nOrléans,2026-01-03,2.5\nLyon,2026-01-02,7\n",
        StandardCharsets.ISO_8859_1);
    Launch run =
        script(
"""
var rain = Table.read().csv("towns.csv");
rain.joinOn("town").inner(rain.summarize("rain", mean).by("town")).sortOn("rain").row(0).getDouble("Mean [rain]")
rain.stringColumn("town").isEqualTo("Lyon").size()
rain.xTabCounts("town", "day").rowCount()
rain.stringColumn("town").distance(rain.stringColumn("town").upperCase()).size()
rain.write().toString("csv").lines().count()
""");
    assertThat(run.out()).as(run.err()).isEqualTo("2.0\n1\n3\n3\n4\n");
  }

  /** Parquet loads its decoders by name, so the build cannot tell that they are used. */
  @ParameterizedTest
  @CsvSource({"map", "snappy", "zstd-v2"})
  void theJarReadsParquet(String name) throws Exception {
    Path file =
        SharedData.checkout().resolve("analysis/src/test/resources/parquet/" + name + ".parquet");
    Launch run = Launch.ofJar(root, HEADLESS, "", "describe", file);
    assertThat(run.code()).as(run.err()).isZero();
  }

  @Test
  void aJobLogIsLoadedAsJobs() throws Exception {
    Path script = Files.writeString(Files.createTempFile(root, "jobs", ".jsh"), "jobs.jobs()\n");
    Launch run =
        Launch.ofJar(
            root, HEADLESS, "", "shell", "sample-traces/generated-cluster", "--script", script);
    assertThat(run.out()).as(run.err()).contains("gpu_hours");
  }

  @Test
  void withoutABrowserThePapersFiguresAreCsvAlone() throws Exception {
    Launch run =
        Launch.ofJar(
            root,
            Map.of("PATH", ""),
            "",
            "paper",
            "sample-traces/mllib",
            "-o",
            "paper.html",
            "--figures",
            "figures");
    assertThat(run.code()).isZero();
    assertThat(run.err()).contains("CSV only", "Chromium");
    assertThat(root.resolve("figures").toFile().list())
        .contains("figure-6a.csv")
        .noneMatch(name -> name.endsWith(".svg"));
    assertThat(root.resolve("paper.html")).content().contains("Figure 6a");
  }

  @Test
  void helpComesFromTheJavadocAndATableIsRounded() throws Exception {
    Launch run =
        script(
            """
        var study = Study.read("sample-traces/mllib");
        help()
        help(study)
        help("where")
        study.runs().table().summarize("train_time", max).by("method")
        StatUtils.mean(new double[] {1, 2})
        """);
    assertThat(run.code()).as(run.err()).isZero();
    assertThat(run.out())
        .contains(
            "plot(Table table, String x",
            "study.impact(String... metrics)",
            "train_time (seconds)",
            "train_time<60")
        .containsPattern("KM +\\d\\.\\d\\d? s\\n")
        .endsWith("1.5\n");
  }

  @Test
  void aScriptBecomesAPageThatEndsInItsFailure() throws Exception {
    Path script =
        Files.writeString(
            root.resolve("n.jsh"),
            """
        // # Mine
        // Prose with <b> and `code`.
        var t = Table.create(DoubleColumn.create("x", 1, 2), DoubleColumn.create("y", 3, 5));
        System.out.println("<i>" + 6 * 7);
        plot(t, "x", "y")
        t.column("z")
        "after"
        """);
    Launch run = Launch.ofJar(root, HEADLESS, "", "shell", "--script", script, "-o", "n.html");
    assertThat(run.code()).isEqualTo(1);
    assertThat(root.resolve("n.html"))
        .content()
        .containsSubsequence(
            "<h1>Mine",
            "with &lt;b&gt; and <code>code</code>",
            "var t",
            "&lt;i&gt;42",
            "<figure",
            "n.jsh, line 6")
        .containsOnlyOnce("<figure data-chart")
        .doesNotContain(root.toString(), ">\"after\"");
  }
}
