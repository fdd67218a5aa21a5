package dev.tunelens.internal.model.runs;

import java.text.Normalizer;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Words to look for in column names, whatever their accents, plural or number ({@code rmses},
 * {@code lr0}), at the end of a compound ({@code trainloss}), and in scripts without spaces.
 */
public final class WordList {
  private static final Pattern MARKS = Pattern.compile("\\p{M}+");
  private static final Pattern SUFFIX = Pattern.compile("(?<=\\p{L}{2})(\\d+|s)$");
  private static final int LONGEST = 40;

  private final Set<String> words;

  /** Takes a key of {@link WordLists}. */
  public WordList(String key) {
    this.words =
        WordLists.of(key).stream().map(WordList::folded).collect(Collectors.toUnmodifiableSet());
  }

  public boolean isIn(ColumnName name) {
    return lastIn(name) >= 0;
  }

  /** The position of the name's last word that is listed; −1 if none is. */
  int lastIn(ColumnName name) {
    int at = name.words().size() - 1;
    while (at >= 0 && !has(name.words().get(at))) {
      at--;
    }
    return at;
  }

  /** Whether the whole name, without its separators, is listed. */
  public boolean isWhole(ColumnName name) {
    return words.contains(folded(name.joined()));
  }

  private boolean has(String written) {
    if (written.length() > LONGEST) {
      return false;
    }
    String word = folded(written);
    int length = word.length();
    if (word.codePoints().anyMatch(Character::isIdeographic)) {
      return IntStream.range(0, length)
          .anyMatch(
              from ->
                  IntStream.rangeClosed(from + 1, length)
                      .anyMatch(to -> words.contains(word.substring(from, to))));
    }
    return words.contains(word)
        || words.contains(SUFFIX.matcher(word).replaceFirst(""))
        || IntStream.rangeClosed(3, length - 4).anyMatch(i -> words.contains(word.substring(i)));
  }

  private static String folded(String text) {
    return text.chars().allMatch(c -> c < 128)
        ? text
        : MARKS.matcher(Normalizer.normalize(text, Normalizer.Form.NFKD)).replaceAll("");
  }
}
