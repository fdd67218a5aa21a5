package dev.tunelens.internal.load.rawtable;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tunelens.internal.model.runs.Level;
import dev.tunelens.internal.model.runs.Quoted;
import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.regex.Pattern;

/** Writes the values of binary formats as the text that a table's cells hold. */
public final class Cells {
  private static final double LARGEST_WHOLE = 1e15;

  private static final Pattern FULL_WIDTH = Pattern.compile("[\\uff01-\\uff5e.,-]+");

  private Cells() {}

  /** Turns digits and letters as an East Asian keyboard types them into the usual ones. */
  public static String narrow(String cell) {
    boolean wide =
        !cell.isEmpty() && cell.charAt(0) >= '\uff01' && FULL_WIDTH.matcher(cell).matches();
    return wide ? Normalizer.normalize(cell, Normalizer.Form.NFKC) : cell;
  }

  /** A whole number has no decimals, and a small one no exponent until Python would use one. */
  public static String of(double value) {
    if (!Double.isFinite(value)) {
      return Double.isNaN(value) ? "" : value > 0 ? "inf" : "-inf";
    }
    double size = Math.abs(value);
    return size == 0 || (size >= 1e-4 && size < LARGEST_WHOLE)
        ? BigDecimal.valueOf(value).stripTrailingZeros().toPlainString()
        : Double.toString(value).replace(".0E", "E").replace('E', 'e');
  }

  /** A JSON value with its type kept. Null is a choice like any other, and a list is one cell. */
  public static String of(JsonNode value) {
    if (value.isNull()) {
      return Level.NONE;
    }
    return value.isTextual()
        ? Quoted.of(value.asText())
        : value.isContainerNode() ? value.toString() : value.asText();
  }

  /** A floating-point number. To Python, 1.0 and 1 may be different settings. */
  static String ofReal(double value) {
    String cell = of(value);
    return cell.matches("-?\\d+") ? cell + ".0" : cell;
  }
}
