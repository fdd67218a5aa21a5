package dev.tunelens.internal.base;

import java.util.List;
import java.util.regex.Pattern;

/** Counts and divides prose. */
public final class Sentences {
  private static final Pattern END = Pattern.compile("(?<=[.?])\\s+");
  private static final int LONGEST_HEADLINE = 14;
  private static final int SHORTEST_HEADLINE = 3;

  private Sentences() {}

  public static int words(String text) {
    return text.isBlank() ? 0 : text.strip().split("\\s+").length;
  }

  public static String first(String text) {
    return END.split(text, 2)[0];
  }

  /** The first sentence; of a long one, the part up to a colon. */
  public static String headline(String text) {
    String first = first(text);
    if (words(first) > LONGEST_HEADLINE) {
      for (int at = first.indexOf(": "); at >= 0; at = first.indexOf(": ", at + 1)) {
        String opening = first.substring(0, at + 1);
        if (words(opening) >= SHORTEST_HEADLINE
            && opening.lastIndexOf('(') <= opening.lastIndexOf(')')) {
          return opening;
        }
      }
    }
    return first;
  }

  /** For a text that begins with a word of ours, and not with a user's name for something. */
  public static String capitalized(String text) {
    return Character.toUpperCase(text.charAt(0)) + text.substring(1);
  }

  /** What follows the headline. */
  public static String support(String text) {
    return text.substring(headline(text).length()).strip();
  }

  /** As many whole sentences as fit in so many words. A first one that is too long is cut. */
  public static String within(String text, int most) {
    String kept = "";
    for (String sentence : END.split(text, -1)) {
      String longer = (kept + " " + sentence).strip();
      if (words(longer) > most) {
        return kept.isEmpty()
            ? String.join(" ", List.of(longer.split("\\s+")).subList(0, most)) + "…"
            : kept;
      }
      kept = longer;
    }
    return kept;
  }
}
