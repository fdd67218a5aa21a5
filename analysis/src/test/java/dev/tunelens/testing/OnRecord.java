package dev.tunelens.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.TreeSet;

/** Holds a part of the public surface to its list in {@code cli/src/test/resources}. */
public final class OnRecord {
  private OnRecord() {}

  /** A change must be made on purpose: -Dupdate rewrites the list. */
  public static void holds(String list, Collection<String> surface) throws IOException {
    Path file = SharedData.checkout().resolve("cli/src/test/resources").resolve(list);
    if (System.getProperty("update") != null) {
      Files.write(file, new TreeSet<>(surface));
    }
    assertThat(new TreeSet<>(surface))
        .as("%s; rewrite it with -Dupdate, and put any removal in CHANGELOG.md", list)
        .containsExactlyInAnyOrderElementsOf(Files.readAllLines(file));
  }
}
