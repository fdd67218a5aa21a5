package dev.tunelens.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tunelens.testing.Launch;
import dev.tunelens.testing.Rows;
import dev.tunelens.testing.SharedData;
import dev.tunelens.testing.TraceTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The launcher, in a copy of the sources that has never been built. */
class LauncherIT {
  @TempDir Path root;

  @Test
  void itBuildsWhenNeededAndRunsFromAnywhere() throws Exception {
    Path clone = copyOfSources(root.resolve("a clone"));
    Path link = Files.createSymbolicLink(root.resolve("tl"), clone.resolve("tunelens"));
    TraceTree.grid(root.resolve("my traces"), "M");

    Launch first = Launch.in(root, Map.of(), link, "runs", "my traces", "--format", "csv");
    assertThat(first.err()).contains("building");
    assertThat(Rows.parse(first.out())).hasSize(36);
    assertThat(Launch.in(root, Map.of(), link, "--version").err()).isEmpty();
    assertThat(
            Launch.in(root, Map.of("JAVA_OPTS", "-Xmx64m -XshowSettings:vm"), link, "--version")
                .err())
        .contains("64.00M");

    Path data = SharedData.path("dml/traces");
    Launch release =
        Launch.in(root, Map.of("JAVA_OPTS", "-Xmx256m"), link, "report", data, "-o", "report.html");
    assertThat(release.code()).as(release.err()).isZero();
    assertThat(root.resolve("report.html").toFile().length()).isBetween(3_000_000L, 8_000_000L);

    Files.writeString(clone.resolve("analysis/src/main/java/Broken.java"), "not Java");
    Launch changed = Launch.in(root, Map.of(), link, "--version");
    assertThat(changed.err()).contains("building", "Broken.java", "the build failed");
    assertThat(changed.code()).isEqualTo(1);
  }

  private static Path copyOfSources(Path to) throws IOException {
    Path from = SharedData.checkout();
    try (Stream<Path> files = Files.walk(from)) {
      for (Path file : files.filter(Files::isRegularFile).map(from::relativize).toList()) {
        if (file.toString()
            .matches(
                "tunelens|\\.mvn/.*|(\\w+/){0,2}pom\\.xml|\\w+/src/main/.*|sample-traces/.*")) {
          Files.createDirectories(to.resolve(file).getParent());
          Files.copy(from.resolve(file), to.resolve(file), StandardCopyOption.COPY_ATTRIBUTES);
        }
      }
    }
    return to;
  }
}
