package dev.tunelens.internal.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tunelens.testing.Launch;
import dev.tunelens.testing.Rows;
import dev.tunelens.testing.SharedData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** The archive, as someone with no checkout and no Maven uses it. */
@Execution(ExecutionMode.CONCURRENT)
class ArchiveIT {
  private static final String IMPACT =
      "./tunelens impact sample-traces/optuna/trials.csv --format csv -q";

  private static Installation installed;

  @BeforeAll
  static void install(@TempDir Path root) throws Exception {
    installed = Installation.under(root);
    // Makes the class archive once, before the tests start side by side.
    assertThat(installed.sh("./tunelens --version").out()).startsWith("tunelens ");
  }

  @Test
  void classesAreMappedFromTheCacheAndLoadedQuietlyWithoutOne() throws Exception {
    // Java 17 archives only its own classes when the jar's path has a space in it.
    installed.sh("mkdir ../plain; cp -R bin lib sample-traces ../plain");
    Launch cached =
        installed.sh(
            IMPACT.replace("./tunelens", "../plain/bin/tunelens"),
            "JAVA_OPTS",
            "-Xlog:class+load:file=loaded.txt");
    assertThat(installed.home().resolve("loaded.txt"))
        .content()
        .contains("dev.tunelens.Study source: shared objects file");
    assertThat(Rows.parse(cached.out())).hasSize(12);
    assertThat(cached.err()).isEmpty();

    assertThat(
            installed.sh(IMPACT, "XDG_CACHE_HOME", installed.home().resolve("LICENSE").toString()))
        .isEqualTo(cached);
    assertThat(installed.sh(IMPACT, "JAVA_OPTS", "-XX:+UseG1GC")).isEqualTo(cached);
    assertThat(installed.sh(IMPACT.replace("./tunelens", "java -jar lib/tunelens.jar")))
        .isEqualTo(cached);
  }

  @Test
  void aMistypedJavaOptionIsAnError() throws Exception {
    Launch run = installed.sh("./tunelens --version", "JAVA_OPTS", "-XX:MaxRamPercent=50");
    assertThat(run.err()).contains("Unrecognized VM option 'MaxRamPercent=50'");
    assertThat(run.code()).isEqualTo(1);
  }

  @Test
  void thePapersTracesAreReportedInASmallHeap() throws Exception {
    Path traces = SharedData.path("dml/traces");
    Launch run =
        installed.sh("./tunelens report '" + traces + "' -o report.html", "JAVA_OPTS", "-Xmx256m");
    assertThat(run.code()).as(run.err()).isZero();
    assertThat(Files.size(installed.home().resolve("report.html")))
        .isBetween(3_000_000L, 8_000_000L);
  }

  @Test
  void theNewestJavaReadsEveryCodecWithNoWarning() throws Exception {
    Path logs = SharedData.path("event-logs");
    Path newest = newestJava();
    String command = "./tunelens runs '" + logs + "' --format csv";
    Launch usual = installed.sh(command);
    assertThat(usual.code()).as(usual.err()).isZero();
    assertThat(installed.sh(command, "JAVA_HOME", newest.toString())).isEqualTo(usual);
    Launch shell =
        installed.sh(
            "./tunelens shell --script notebooks-java/04-*.jsh", "JAVA_HOME", newest.toString());
    assertThat(shell.err()).isEmpty();
    assertThat(shell.code()).isZero();
    String flags = installed.sh("'" + newest + "/bin/java' -XX:+PrintFlagsFinal -version").out();
    assertThat(installed.sh("ls \"$XDG_CACHE_HOME/tunelens\"").out().contains(".aot"))
        .isEqualTo(flags.contains("AOTCacheOutput"));
  }

  /** Among the JDKs that are installed beside the one that runs the tests. */
  private static Path newestJava() throws IOException {
    Path newest = Path.of(System.getProperty("java.home"));
    int version = Runtime.version().feature();
    try (Stream<Path> homes = Files.list(newest.getParent())) {
      for (Path home : homes.filter(folder -> Files.exists(folder.resolve("release"))).toList()) {
        Matcher stated =
            Pattern.compile("JAVA_VERSION=\"(\\d+)")
                .matcher(Files.readString(home.resolve("release")));
        if (stated.find() && Integer.parseInt(stated.group(1)) > version) {
          version = Integer.parseInt(stated.group(1));
          newest = home;
        }
      }
    }
    return newest;
  }

  @Test
  void aClusterLoadUsesTheUsersSparkOrAsksForOne() throws Exception {
    String runs = "./tunelens runs sample-traces/spark/recompute --format csv -q";
    assertThat(installed.sh(runs + " --master local").err()).contains("Set SPARK_HOME");

    // Maven's Spark has jars and no scripts, so this one stands in for spark-submit.
    Path spark = installed.root().resolve("spark");
    Files.writeString(
            Files.createDirectories(spark.resolve("bin")).resolve("spark-submit"),
            """
        #!/bin/sh
        exec java -XX:TieredStopAtLevel=1 --add-opens=java.base/java.nio=ALL-UNNAMED \\
          --add-opens=java.base/sun.nio.ch=ALL-UNNAMED --add-opens=java.base/java.lang.invoke=ALL-UNNAMED \\
          --add-opens=java.base/java.util=ALL-UNNAMED -cp "$JARS/*" org.apache.spark.deploy.SparkSubmit "$@"
        """)
        .toFile()
        .setExecutable(true);
    Launch loaded =
        installed.sh(
            runs + " --master local",
            "SPARK_HOME",
            spark.toString(),
            "JARS",
            System.getProperty("tunelens.spark.home") + "/jars");
    assertThat(loaded.out()).as(loaded.err()).isEqualTo(installed.sh(runs).out());
    assertThat(Rows.parse(loaded.out())).hasSize(2);
  }

  @Test
  void bashCompletesVerbsAndFlags() throws Exception {
    String complete =
        "set +e; source completion/tunelens.bash; COMP_WORDS=(%s); COMP_LINE=\"${COMP_WORDS[*]}\"; COMP_CWORD=%d; _complete_tunelens; echo \"${COMPREPLY[@]}\"";
    assertThat(installed.sh(complete.formatted("tunelens imp", 1)).out())
        .isEqualToIgnoringWhitespace("impact");
    assertThat(installed.sh(complete.formatted("tunelens replay --pol", 2)).out())
        .isEqualToIgnoringWhitespace("--policy");
  }

  @Test
  void everyBundledLibraryHasItsLicence() throws IOException {
    Path licences = installed.home().resolve("licenses");
    String bsd = Files.readString(licences.resolve("README.txt")).toLowerCase(Locale.ROOT);
    List<MatchResult> others =
        Pattern.compile("(?m)^ +\\((?!.*Apache).*\\([\\w.-]+:([\\w.-]+):([\\w.-]+) - ")
            .matcher(Files.readString(licences.resolve("THIRD-PARTY.txt")))
            .results()
            .toList();
    assertThat(others)
        .isNotEmpty()
        .allSatisfy(
            library ->
                assertThat(
                        Files.isDirectory(
                                licences.resolve(library.group(1) + "-" + library.group(2)))
                            || bsd.contains(library.group(1)))
                    .as(library.group())
                    .isTrue());
    assertThat(licences.resolve("plotly.js/LICENSE")).content().contains("MIT");
  }
}
