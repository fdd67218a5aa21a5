package dev.tunelens.internal.sweep;

import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.function.DoublePredicate;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** The values that a setting accepts, and how to say so in an error. */
public record Domain(String description, Predicate<String> accepts) {
  static final Domain ANY = new Domain("text", text -> true);
  static final Domain FLAG = matching("true or false", "(?i)true|false");
  static final Domain POSITIVE = number("a number above 0", x -> x > 0);
  static final Domain SHARE = number("a number above 0, up to 1", x -> x > 0 && x <= 1);

  /** Text that is safe as the name of a folder on any system. */
  static final Domain NAME =
      matching(
          "a name of at most 60 letters, digits, '-', '_' and '.', starting with a letter or digit",
          "[\\p{L}\\p{N}][\\p{L}\\p{N}_.-]{0,59}");

  static Domain whole(long min, long max) {
    String range =
        min == Long.MIN_VALUE
            ? ""
            : max >= Integer.MAX_VALUE ? ", " + min + " or more" : " from " + min + " to " + max;
    return new Domain(
        "a whole number" + range,
        text -> {
          try {
            long value = new BigDecimal(text).longValueExact();
            return value >= min && value <= max;
          } catch (NumberFormatException | ArithmeticException notWhole) {
            return false;
          }
        });
  }

  static Domain number(String description, DoublePredicate range) {
    return new Domain(
        description,
        text -> {
          try {
            double value = new BigDecimal(text).doubleValue();
            return Double.isFinite(value) && range.test(value);
          } catch (NumberFormatException notANumber) {
            return false;
          }
        });
  }

  static Domain oneOf(String... words) {
    return new Domain("one of " + String.join(", ", words), List.of(words)::contains);
  }

  /** For a domain of upper-case words. */
  Domain inAnyCase() {
    return new Domain(description, text -> accepts.test(text.toUpperCase(Locale.ROOT)));
  }

  static Domain matching(String description, String regex) {
    return new Domain(description, Pattern.compile(regex).asMatchPredicate());
  }
}
