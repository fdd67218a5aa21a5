package dev.tunelens.internal.distribution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertLinesMatch;

import dev.tunelens.testing.Launch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs the commands in every {@code sh} block of the manual, on the unpacked archive. A {@code
 * text} block right after one is what they print, where a line of {@code ...} stands for any lines.
 */
class DocsIT {
  private static final Pattern BLOCK =
      Pattern.compile("(?ms)^```sh\\R(.*?)^```(?:\\s+^```text\\R(.*?)^```)?");
  private static final Pattern LINK = Pattern.compile("]\\((?!https:)([^)#]+)");

  private static Installation installed;

  @BeforeAll
  static void install(@TempDir Path root) throws Exception {
    installed = Installation.under(root);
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
  void itsCommandsRunAndItsLinksLeadSomewhere(Path page) throws Exception {
    String text = Files.readString(page);
    for (MatchResult block : BLOCK.matcher(text).results().toList()) {
      String printed = run(block.group(1));
      if (block.group(2) != null) {
        assertLinesMatch(
            block.group(2).lines().map(line -> line.equals("...") ? ">> any lines >>" : line),
            printed.lines().map(String::stripTrailing),
            "Update %s. Its example%n%snow prints%n%s"
                .formatted(page.getFileName(), block.group(1), printed));
      }
    }
    assertThat(LINK.matcher(text).results().map(link -> page.resolveSibling(link.group(1))))
        .allMatch(Files::exists);
  }

  private static String run(String commands) throws Exception {
    StringBuilder printed = new StringBuilder();
    for (String command : commands.lines().filter(line -> !line.startsWith("mvn ")).toList()) {
      Launch run = installed.sh(command);
      assertThat(run.code()).as("%s%n%s", command, run.err()).isZero();
      assertThat(run.out() + run.err()).as(command).doesNotContain("WARNING", "Exception");
      printed.append(run.out());
    }
    return printed.toString();
  }
}
