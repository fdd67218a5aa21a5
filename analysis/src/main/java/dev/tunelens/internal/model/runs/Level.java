package dev.tunelens.internal.model.runs;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import com.fasterxml.jackson.core.io.NumberOutput;
import dev.tunelens.internal.io.NumberStyle;
import java.io.Serializable;
import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.Comparator;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * One value of a column that is not a metric.
 *
 * @param text how it is shown
 * @param key equal for values that mean the same: 4 and 4.0, True and true, 5g and 5120m
 * @param number its magnitude (bytes or seconds, for a quantity), or NaN
 * @param written what to hand back to a program: the text, but 1.0 and 007 keep their form
 */
public record Level(String text, String key, double number, String written)
    implements Serializable {
  /** Python's None, which is a value like any other. */
  public static final String NONE = "None";

  /** Numbers and quantities by size, then text. */
  public static final Comparator<Level> ORDER =
      (a, b) -> {
        int bySize = Double.compare(a.number, b.number);
        return bySize != 0 ? bySize : a.text.compareTo(b.text);
      };

  private static final Pattern NUMBER =
      Pattern.compile("[+-]?(\\d{1,40}\\.?\\d{0,40}|\\.\\d{1,40})([eE][+-]?\\d{1,3})?");

  public Level(String text, String key, double number) {
    this(text, key, number, text);
  }

  /** A value that is compared as plain text: an id, a name. */
  public static Level literal(String text) {
    if (isCount(text)) {
      return new Level(text, text, (double) Long.parseLong(text));
    }
    return new Level(
        text,
        composed(text),
        NUMBER.matcher(text).matches() ? Double.parseDouble(text) : Double.NaN);
  }

  /** A setting, read for its meaning. The column's name decides the unit of a bare number. */
  public static Level setting(String column, String value) {
    if (isShortestFraction(value) && !Quantity.mayHaveUnit(column)) {
      return new Level(value, value, JavaDoubleParser.parseDouble(value));
    }
    String text = value.strip();
    String string = Quoted.bare(text);
    if (!string.equals(text)) {
      return ofString(column, string, text);
    }
    String lower = text.toLowerCase(Locale.ROOT);
    if (lower.equals("true") || lower.equals("false")) {
      return new Level(lower, lower, Double.NaN);
    }
    BigDecimal number = NUMBER.matcher(text).matches() ? new BigDecimal(text) : null;
    String shown = number == null ? text : format(number);
    Level quantity = Quantity.read(column, shown);
    if (quantity != null) {
      return quantity;
    }
    return number == null
        ? new Level(text, composed(lower), Double.NaN)
        : new Level(shown, shown, number.doubleValue(), written(text, shown));
  }

  /** Spaces show only in quotes, and the versions "1.10" and "1.1" differ. */
  private static Level ofString(String column, String string, String cell) {
    if (string.isEmpty() || !string.equals(string.strip()) || string.startsWith("\"")) {
      return new Level(cell, cell, Double.NaN);
    }
    Level meant = setting(column, string);
    return string.matches("[\\d.]+") && !meant.text.equals(string)
        ? new Level(string, string, meant.number, cell)
        : new Level(meant.text, meant.key, meant.number, cell);
  }

  /**
   * Whether {@link #format} would leave this fraction as it is. Most values of a search are such.
   */
  private static boolean isShortestFraction(String text) {
    int first = text.startsWith("-") ? 1 : 0;
    int point = text.indexOf('.');
    return point > first
        && text.length() < 22
        && (text.charAt(first) != '0' || point == first + 1)
        && !text.startsWith("0.0000", first)
        && text.charAt(text.length() - 1) > '0'
        && NumberStyle.isDigits(text);
  }

  private static String written(String text, String shown) {
    if (shown.contains(".") || shown.contains("e") || text.equals(shown)) {
      return shown;
    }
    if (text.contains(".") || text.contains("e") || text.contains("E")) {
      return shown + ".0";
    }
    return text.startsWith("0") ? text : shown;
  }

  /** Whether it is a whole number that was written as a real one, as 1.0 is. */
  boolean isWholeReal() {
    return !written.equals(text) && written.endsWith(".0");
  }

  /** One form for an accented letter, which macOS writes as a letter and an accent. */
  public static String composed(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) >= 0x300) {
        return Normalizer.normalize(text, Normalizer.Form.NFC);
      }
    }
    return text;
  }

  /** The shortest form of a number: 4, 0.001, 1e-6. */
  public static String format(BigDecimal number) {
    BigDecimal bare = number.stripTrailingZeros();
    int exponent = bare.precision() - bare.scale() - 1;
    if (exponent >= -4 && exponent < 21) {
      return bare.toPlainString();
    }
    return bare.movePointLeft(exponent).stripTrailingZeros().toPlainString() + "e" + exponent;
  }

  /** Every digit of a finite number, with no grouping, and no ".0" on whole numbers. */
  public static String exact(double value) {
    if (value == Math.rint(value) && Math.abs(value) < 1e15) {
      return Long.toString((long) value);
    }
    // Unlike Double.toString, this is quick, and gives the same digits on every version of Java.
    String shortest = NumberOutput.toString(value, true);
    return shortest.indexOf('E') < 0 ? shortest : format(new BigDecimal(shortest));
  }

  /** The seconds in 600, 90s, 10m or 1.5h; NaN for anything else. */
  public static double seconds(String text) {
    Level time = setting("time", text);
    boolean bare = !Double.isNaN(literal(time.text()).number());
    return Double.isFinite(time.number()) && (bare || time.key().endsWith(" seconds"))
        ? time.number()
        : Double.NaN;
  }

  /**
   * Whether the text is a whole number as {@link #format} has it: digits, with no zero in front.
   */
  public static boolean isCount(String text) {
    int length = text.length();
    for (int i = 0; i < length; i++) {
      if (text.charAt(i) < '0' || text.charAt(i) > '9') {
        return false;
      }
    }
    return length == 1 || (length > 1 && length < 16 && text.charAt(0) != '0');
  }

  /** Whether the text is a number that a double holds without losing digits of an id. */
  public boolean isPlainNumber() {
    return Double.isFinite(number)
        && NUMBER.matcher(text).matches()
        && format(BigDecimal.valueOf(number)).equals(text);
  }

  public boolean isBoolean() {
    return text.equals("true") || text.equals("false");
  }
}
