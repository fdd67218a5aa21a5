package dev.tunelens.internal.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tunelens.testing.Launch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the commands in every {@code sh} block of the manual, on the unpacked archive. */
class DocsIT {
  private static final Pattern BLOCK = Pattern.compile("(?ms)^```sh\\R(.*?)^```");
  private static final Pattern LINK = Pattern.compile("]\\((?!https:)([^)#]+)");

  private static Installation installed;

  @BeforeAll
  static void install(@TempDir Path root) throws Exception {
    installed = Installation.under(root);
  }

  static List<Path> pages() throws IOException {
    try (Stream<Path> docs = Files.list(installed.home().resolve("docs"))) {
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
    List<String> commands =
        BLOCK
            .matcher(text)
            .results()
            .flatMap(block -> block.group(1).lines())
            .filter(line -> !line.startsWith("mvn "))
            .toList();
    for (String command : commands) {
      Launch run = installed.sh(command);
      assertThat(run.code()).as("%s%n%s", command, run.err()).isZero();
      assertThat(run.out() + run.err()).as(command).doesNotContain("WARNING", "Exception");
    }
    assertThat(LINK.matcher(text).results().map(link -> page.resolveSibling(link.group(1))))
        .allMatch(Files::exists);
  }
}
