package dev.tunelens.internal.model.runs;

import static java.util.Objects.requireNonNull;

import dev.tunelens.internal.base.Resources;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Properties;
import java.util.Set;

/** The lists in {@code words.properties}. */
public final class WordLists {
  private static final Properties LISTS = new Properties();

  static {
    try {
      LISTS.load(new StringReader(Resources.text(WordLists.class, "words.properties")));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private WordLists() {}

  public static Set<String> of(String key) {
    return Set.copyOf(inOrder(key));
  }

  public static List<String> inOrder(String key) {
    return List.of(requireNonNull(LISTS.getProperty(key), key).split(" ", -1));
  }
}
