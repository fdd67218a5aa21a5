package dev.tunelens.internal.base;

import dev.tunelens.TraceException;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Suggests what a mistyped name may have meant. */
public final class NearMatches {
  private NearMatches() {}

  /** Refuses a name that is none of the choices, which are each a {@code noun}. */
  public static TraceException unknown(String noun, String typed, Collection<String> choices) {
    return TraceException.usage(
        "No " + noun + " is named " + Words.quote(typed) + ". " + hint(typed, choices));
  }

  /** "Did you mean ...?" when something is close, and otherwise the choices. */
  public static String hint(String typed, Collection<String> choices) {
    String wanted = typed.toLowerCase(Locale.ROOT);
    List<String> near =
        choices.stream()
            .filter(choice -> isNear(wanted, choice.toLowerCase(Locale.ROOT)))
            .sorted(Comparator.comparingInt(c -> distance(wanted, c.toLowerCase(Locale.ROOT))))
            .limit(3)
            .toList();
    if (!near.isEmpty()) {
      return "Did you mean " + String.join(" or ", near) + "?";
    }
    return choices.isEmpty() ? "There are none." : "There are: " + Words.list(choices, 12) + ".";
  }

  private static boolean isNear(String typed, String choice) {
    return (typed.length() >= 3 && choice.contains(typed))
        || distance(typed, choice) <= Math.max(1, typed.length() / 3);
  }

  private static int distance(String a, String b) {
    return LevenshteinDistance.getDefaultInstance().apply(a, b);
  }
}
