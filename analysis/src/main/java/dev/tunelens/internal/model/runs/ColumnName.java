package dev.tunelens.internal.model.runs;

import dev.tunelens.internal.base.Memo;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** A column's name as lower-case words: {@code valLoss}, {@code val/loss} and {@code Val loss}. */
public record ColumnName(List<String> words) {
  private static final Pattern BREAK = Pattern.compile("(?<=[a-z])(?=[A-Z])|[^\\p{L}\\p{N}]+");

  private static final Memo<String, ColumnName> KNOWN = new Memo<>(ColumnName::split);

  public static ColumnName of(String name) {
    return KNOWN.of(name);
  }

  private static ColumnName split(String name) {
    return new ColumnName(
        BREAK
            .splitAsStream(name)
            .filter(word -> !word.isEmpty())
            .map(word -> word.toLowerCase(Locale.ROOT))
            .toList());
  }

  /** A set of words, from a text that parts them with spaces. */
  public static Set<String> vocabulary(String words) {
    return Set.copyOf(List.of(words.strip().split("\\s+", -1)));
  }

  public boolean has(String word) {
    return words.contains(word);
  }

  public boolean hasAny(Set<String> vocabulary) {
    return !Collections.disjoint(vocabulary, words);
  }

  public boolean startsWithAny(Set<String> vocabulary) {
    return !words.isEmpty() && vocabulary.contains(words.get(0));
  }

  public boolean endsWithAny(Set<String> vocabulary) {
    return !words.isEmpty() && vocabulary.contains(words.get(words.size() - 1));
  }

  /** Whether the whole name, without its separators, is in the vocabulary. */
  public boolean isAny(Set<String> vocabulary) {
    return vocabulary.contains(joined());
  }

  public String joined() {
    return String.join("", words);
  }
}
