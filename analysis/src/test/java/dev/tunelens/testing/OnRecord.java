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

  /** What is listed must keep working. With -Dupdate, additions are written to the list. */
  public static void holds(String list, Collection<String> surface) throws IOException {
    Path file = SharedData.checkout().resolve("cli/src/test/resources").resolve(list);
    assertThat(surface).as("what %s promises", list).containsAll(Files.readAllLines(file));
    if (System.getProperty("update") != null) {
      Files.write(file, new TreeSet<>(surface));
    }
    assertThat(Files.readAllLines(file))
        .as("%s; add to it with -Dupdate", list)
        .containsAll(surface);
  }
}
