package dev.tunelens.internal.page;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.tunelens.TraceException;
import dev.tunelens.internal.base.Words;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How figures are written as files.
 *
 * @param print whether they are for a paper, with small type and no caption, or stand alone
 * @param width in CSS pixels, 96 to the inch; with {@code height}, 0 for each figure's own size
 */
public record FigureStyle(String format, boolean print, double width, double height) {
  public static final FigureStyle STANDALONE = new FigureStyle("svg", false, 0, 0);

  private static final Pattern SIZE =
      Pattern.compile(
          "(?i)(\\d+(?:\\.\\d+)?)(in|cm|mm|pt|px)? ?[x×] ?(\\d+(?:\\.\\d+)?) ?(in|cm|mm|pt|px)");
  private static final Map<String, Double> PIXELS =
      Map.of("in", 96.0, "cm", 96 / 2.54, "mm", 96 / 25.4, "pt", 96 / 72.0, "px", 1.0);

  /** Takes a format's name, and a size such as 3.3x2.2in or none. */
  public static FigureStyle forPrint(String format, String size) {
    String name = format.toLowerCase(Locale.ROOT);
    if (!name.matches("svg|pdf|png")) {
      throw TraceException.usage(
          "A figure is written as svg, pdf or png, not " + Words.quote(format) + ".");
    }
    if (size.isEmpty()) {
      return new FigureStyle(name, true, 0, 0);
    }
    Matcher parts = SIZE.matcher(size.strip());
    if (!parts.matches()) {
      throw TraceException.usage(
          "Cannot read the size "
              + Words.quote(size)
              + ". Write it like 3.3x2.2in, in in, cm, mm, pt or px.");
    }
    double width = pixels(parts.group(1), requireNonNullElse(parts.group(2), parts.group(4)));
    double height = pixels(parts.group(3), parts.group(4));
    if (Math.min(width, height) < 96 || Math.max(width, height) > 30 * 96) {
      throw TraceException.usage(
          "A figure's sides must be from 1 to 30 inches, and " + size + " is not.");
    }
    return new FigureStyle(name, true, width, height);
  }

  private static double pixels(String amount, String unit) {
    return Double.parseDouble(amount) * requireNonNull(PIXELS.get(unit.toLowerCase(Locale.ROOT)));
  }

  /** As export.js takes it. */
  JsonNode json() {
    return JsonNodeFactory.instance
        .objectNode()
        .put("png", format.equals("png"))
        .put("print", print)
        .put("width", width)
        .put("height", height);
  }
}
