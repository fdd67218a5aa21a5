package dev.tunelens.internal.cli;

import dev.tunelens.TraceException;
import dev.tunelens.internal.base.Words;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a flag's percentage. */
final class Percentage {
  private static final Pattern SHAPE = Pattern.compile("(\\d+\\.?\\d*|\\.\\d+) ?(%?)");

  private Percentage() {}

  /** A bare 5 could be 5% or 500%, so it is refused. */
  static double fraction(String flag, String text) {
    Matcher parts = SHAPE.matcher(text.strip());
    if (parts.matches()) {
      double number = Double.parseDouble(parts.group(1));
      if (!parts.group(2).isEmpty() || number < 1) {
        return parts.group(2).isEmpty() ? number : number / 100;
      }
    }
    throw TraceException.usage(
        "%s takes a percentage such as 5%%, or a fraction below 1 such as 0.05, not %s."
            .formatted(flag, Words.quote(text)));
  }
}
