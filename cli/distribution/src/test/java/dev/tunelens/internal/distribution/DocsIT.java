package dev.tunelens.internal.distribution;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertLinesMatch;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tunelens.internal.cli.CommandLoop;
import dev.tunelens.testing.Launch;
import dev.tunelens.testing.SharedData;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs the commands in every {@code sh} block of the manual, on the unpacked archive. A {@code
 * text} block right after one is what they print, where a line of {@code ...} stands for any lines.
 * A command must succeed, unless its comment says {@code # exits with N}. The commands in the
 * README's table run too.
 */
class DocsIT {
  private static final Pattern BLOCK =
      Pattern.compile("(?ms)^```sh\\R(.*?)^```(?:\\s+^```text\\R(.*?)^```)?");
  private static final Pattern TABLE_COMMAND =
      Pattern.compile("\\| `(\\w+ sample-traces/[^`]+)` \\|");
  private static final Pattern EXIT = Pattern.compile("# exits with (\\d)");
  private static final Pattern LINK = Pattern.compile("]\\((?!https:)([^)#]*)(?:#([^)]+))?\\)");
  private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.*)");
  private static final String LAUNCHER = "./tunelens ";
  private static final ObjectMapper JSON = new ObjectMapper();

  private static Installation installed;

  /** All pages share this JVM. {@link ArchiveIT} covers the launcher. */
  private static Process tunelens;

  @BeforeAll
  static void install(@TempDir Path root) throws Exception {
    installed = Installation.under(root);
    Path tests =
        Path.of(CommandLoop.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    tunelens =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Djava.io.tmpdir=" + root,
                "-cp",
                installed.home().resolve("lib/tunelens.jar") + File.pathSeparator + tests,
                CommandLoop.class.getName())
            .directory(installed.home().toFile())
            .redirectError(root.resolve("errors.txt").toFile())
            .start();
  }

  @AfterAll
  static void stop() throws Exception {
    tunelens.outputWriter(UTF_8).close();
    tunelens.waitFor();
    assertThat(installed.root().resolve("errors.txt"))
        .content()
        .doesNotContain("WARNING", "Exception");
  }

  static List<Path> pages() throws IOException {
    try (Stream<Path> docs = Files.walk(installed.home().resolve("docs"))) {
      return Stream.concat(
              Stream.of(installed.home().resolve("README.md")),
              docs.filter(page -> page.toString().endsWith(".md")).sorted())
          .toList();
    }
  }

  @ParameterizedTest
  @MethodSource("pages")
  void itsCommandsPrintWhatItShows(Path page) throws Exception {
    for (MatchResult block : BLOCK.matcher(Files.readString(page)).results().toList()) {
      String printed = run(block.group(1));
      if (block.group(2) != null) {
        assertLinesMatch(
            block.group(2).lines().map(line -> line.equals("...") ? ">> any lines >>" : line),
            printed.lines().map(String::stripTrailing),
            "Update %s. Its example%n%snow prints%n%s"
                .formatted(page.getFileName(), block.group(1), printed));
      }
    }
  }

  @Test
  void theCommandsInTheReadmesTableRun() throws Exception {
    String readme = Files.readString(installed.home().resolve("README.md"));
    List<MatchResult> commands = TABLE_COMMAND.matcher(readme).results().toList();
    assertThat(commands).isNotEmpty();
    for (MatchResult command : commands) {
      assertThat(run(LAUNCHER + command.group(1))).isNotBlank();
    }
  }

  @ParameterizedTest
  @MethodSource("pages")
  void itsLinksLeadSomewhere(Path page) throws IOException {
    for (MatchResult link : LINK.matcher(Files.readString(page)).results().toList()) {
      Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
      assertThat(target).as("a link in %s", page.getFileName()).exists();
      if (link.group(2) != null) {
        assertThat(HEADING.matcher(Files.readString(target)).results().map(DocsIT::anchor))
            .as("the headings of %s, for a link in %s", target.getFileName(), page.getFileName())
            .contains(link.group(2));
      }
    }
  }

  /** As GitHub makes it. */
  private static String anchor(MatchResult heading) {
    return heading.group(1).toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").replace(' ', '-');
  }

  private static String run(String commands) throws Exception {
    StringBuilder printed = new StringBuilder();
    for (String command : commands.lines().filter(line -> !line.startsWith("mvn ")).toList()) {
      Launch run = command.startsWith(LAUNCHER) ? runVerb(command) : installed.sh(command);
      Matcher exit = EXIT.matcher(command);
      assertThat(run.code())
          .as("%s%n%s", command, run.err())
          .isEqualTo(exit.find() ? Integer.parseInt(exit.group(1)) : 0);
      assertThat(run.out() + run.err())
          .as(command)
          .doesNotContain("WARNING", "Exception", "has no effect on");
      printed.append(run.out());
    }
    return printed.toString();
  }

  private static Launch runVerb(String command) throws Exception {
    Path release = installed.home().resolve("DMLCharacterization");
    if (command.contains("DMLCharacterization/") && !Files.exists(release)) {
      Files.createSymbolicLink(release, SharedData.path("dml"));
    }
    // bash splits the words, so that a missing quote fails here as it would for a reader.
    Launch words = installed.sh("printf '%s\\n' " + command.substring(LAUNCHER.length()));
    tunelens
        .outputWriter(UTF_8)
        .write(JSON.writeValueAsString(words.out().lines().toList()) + "\n");
    tunelens.outputWriter(UTF_8).flush();
    return JSON.readValue(tunelens.inputReader(UTF_8).readLine(), Launch.class);
  }
}
