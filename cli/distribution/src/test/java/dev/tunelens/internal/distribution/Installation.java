package dev.tunelens.internal.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tunelens.testing.Launch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** The archive, unpacked under a path with a space in it, with a cache of its own. */
record Installation(Path root, Path home) {
  static Installation under(Path root) throws IOException, InterruptedException {
    Path home = Files.createDirectory(root.resolve("my tools"));
    Launch tar =
        Launch.in(
            root,
            Map.of(),
            "tar",
            "-xzf",
            System.getProperty("tunelens.archive"),
            "-C",
            home,
            "--strip-components=1");
    assertThat(tar.code()).as(tar.err()).isZero();
    Files.createSymbolicLink(home.resolve("tunelens"), Path.of("bin/tunelens"));
    return new Installation(root, home);
  }

  /** Runs a line of shell in the unpacked folder, where ./tunelens is a link to the launcher. */
  Launch sh(String line, String... variables) throws IOException, InterruptedException {
    Map<String, String> environment =
        new HashMap<>(
            Map.of(
                "XDG_CACHE_HOME",
                root.resolve("cache").toString(),
                "SPARK_HOME",
                "",
                "JAVA_OPTS",
                "",
                "CI",
                "true"));
    for (int i = 0; i < variables.length; i += 2) {
      environment.put(variables[i], variables[i + 1]);
    }
    return Launch.in(home, environment, "bash", "-ec", line);
  }
}
