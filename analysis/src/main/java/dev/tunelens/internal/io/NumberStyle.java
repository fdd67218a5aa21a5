package dev.tunelens.internal.io;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import dev.tunelens.internal.base.Words;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How a file writes numbers: which mark is the decimal one, judged from the values in it. */
public enum NumberStyle {
  POINT,
  COMMA,
  /** The file gives no evidence, or evidence for both. */
  UNSURE;

  private static final Set<String> MISSING =
      Set.of("", "na", "n/a", "#n/a", "nan", "none", "null", "<na>", "-", "--", "?");
  private static final Pattern PLAIN =
      Pattern.compile("[+-]?(\\d++\\.?\\d*+|\\.\\d++)([eE][+-]?\\d++)?");
  private static final Pattern INFINITE = Pattern.compile("(?i)[+-]?inf(inity)?");
  private static final Pattern DECIMAL_COMMA = Pattern.compile("[+-]?\\d*,\\d+([eE][+-]?\\d+)?");
  private static final Pattern COMMA_GROUPS =
      Pattern.compile("[+-]?[1-9]\\d{0,2}(,\\d{3}){1,9}(\\.\\d*)?");
  private static final Pattern POINT_GROUPS =
      Pattern.compile("[+-]?[1-9]\\d{0,2}(\\.\\d{3}){1,9}(,\\d*)?");
  private static final Pattern SPACE_GROUPS =
      Pattern.compile("[+-]?\\d{1,3}([ '\u2019\u00a0\u202f]\\d{3}){1,9}([.,]\\d*)?");

  /** Judges by the values that can be read in only one way. */
  public static NumberStyle of(Stream<String> values) {
    Set<NumberStyle> seen = new HashSet<>();
    values.forEach(
        value -> {
          String asPoint = POINT.plain(value);
          String asComma = COMMA.plain(value);
          if ((asPoint == null) != (asComma == null)) {
            seen.add(asPoint == null ? COMMA : POINT);
          }
        });
    return seen.size() == 1 ? seen.iterator().next() : UNSURE;
  }

  /** Whether the text is a number in either style. */
  public static boolean isNumber(String text) {
    return POINT.plain(text) != null || COMMA.plain(text) != null;
  }

  /** Whether the text is a number with no grouping, and a point if it has decimals. */
  public static boolean isPlain(String text) {
    return isDigits(text) || PLAIN.matcher(text).matches();
  }

  /** Whether the text is one of the usual spellings of "no value". */
  public static boolean isMissing(String text) {
    return text.length() <= 4 && MISSING.contains(text.toLowerCase(Locale.ROOT));
  }

  /**
   * The number in the text; NaN for a missing value.
   *
   * @throws NumberFormatException with a message for the user, if it is no number or is ambiguous
   */
  public double parse(String text) {
    String plain = normalize(text);
    if (isPlain(plain)) {
      return JavaDoubleParser.parseDouble(plain);
    }
    if (isMissing(text)) {
      return Double.NaN;
    }
    if (INFINITE.matcher(text).matches()) {
      return text.startsWith("-") ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
    }
    throw new NumberFormatException(
        Words.quote(text)
            + (isAmbiguous(text)
                ? " is ambiguous, as its comma may mark decimals or thousands; write it with a decimal point"
                : " is not a number"));
  }

  /** A number with a decimal point and no grouping; any other text as it is. */
  public String normalize(String text) {
    if (text.isEmpty() || Character.isLetter(text.charAt(0)) || isAmbiguous(text)) {
      return text;
    }
    String own = (this == COMMA ? COMMA : POINT).plain(text);
    String other = own != null ? own : (this == COMMA ? POINT : COMMA).plain(text);
    return other != null ? other : text;
  }

  /** Whether the text is like 1,234 in a file that does not show which mark is the decimal one. */
  public boolean isAmbiguous(String text) {
    return this == UNSURE
        && text.indexOf(',') > 0
        && POINT.plain(text) != null
        && COMMA.plain(text) != null;
  }

  private @Nullable String plain(String raw) {
    String text = raw.replace('\u2212', '-');
    if (text.isEmpty() || Character.isLetter(text.charAt(0))) {
      return null;
    }
    if (isDigits(text)) {
      int point = text.indexOf('.');
      if (this != COMMA || point < 0) {
        return text;
      }
      if (text.length() - point != ".000".length()) {
        return null;
      }
    }
    if (SPACE_GROUPS.matcher(text).matches()) {
      text = text.replaceAll("[^-+\\d.,]", "");
    }
    if (this == COMMA) {
      if (DECIMAL_COMMA.matcher(text).matches() || POINT_GROUPS.matcher(text).matches()) {
        return text.replace(".", "").replace(',', '.');
      }
      return text.indexOf('.') < 0 && PLAIN.matcher(text).matches() ? text : null;
    }
    if (PLAIN.matcher(text).matches()) {
      return text;
    }
    return COMMA_GROUPS.matcher(text).matches() ? text.replace(",", "") : null;
  }

  /**
   * The usual shape of a number, told without a pattern: a minus perhaps, digits, and at most one
   * point.
   */
  public static boolean isDigits(String text) {
    int signs = text.startsWith("-") ? 1 : 0;
    int points = 0;
    for (int i = signs; i < text.length(); i++) {
      char c = text.charAt(i);
      if ((c < '0' || c > '9') && (c != '.' || ++points > 1)) {
        return false;
      }
    }
    return text.length() > signs + points;
  }
}
