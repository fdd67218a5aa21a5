package dev.tunelens.internal.load.tables;

import dev.tunelens.internal.io.NumberStyle;
import dev.tunelens.internal.load.rawtable.TextColumn;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.Level;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A metric's cell as a number.
 *
 * @param value NaN when the cell says that there is none; seconds for a duration
 * @param step the step to which a rounded duration is known; 0 if it is exact
 * @param unit what the cell itself says of its unit
 */
record MetricCell(double value, double step, Unit unit) {
  private static final Pattern CLOCK =
      Pattern.compile(
          "(?i)(?:(\\d{1,6}) days?,? )?(\\d{1,6}):([0-5]\\d):([0-5]\\d(?:[.,]\\d{1,12})?)");
  private static final Pattern PART =
      Pattern.compile(
          "(?i)\\G\\s*(\\d{1,12}(?:[.,](\\d{1,18}))?) ?(ms|us|µs|s|secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?|d|days?)(?![a-z])");
  private static final Pattern ISO = Pattern.compile("P(\\d{1,6}D)?T([\\d.]{1,20}[HMS]){1,3}");
  private static final Pattern MARKED =
      Pattern.compile("[$€£]\\s?([-+\\d.,]{1,40})|([-+\\d.,]{1,40})[\\s\u00a0\u202f]?[%$€£x×]");
  private static final Pattern WITH_SPREAD =
      Pattern.compile("(-?[\\d.]{1,40})%? ?(?:±|\\+/-) ?[\\d.]{1,40}(%?)");
  private static final Pattern SIZE = Pattern.compile("\\d{1,12}(\\.\\d{1,12})? ?[kKMGT]i?B");
  private static final Pattern INFINITE = Pattern.compile("(?i)[+-]?(inf(inity)?|∞)");

  /** The number in the text; null if it holds something else. */
  static @Nullable MetricCell of(String text) {
    if (NumberStyle.isPlain(text)) {
      return plain(NumberStyle.POINT.parse(text));
    }
    if (NumberStyle.isMissing(text)) {
      return plain(Double.NaN);
    }
    if (INFINITE.matcher(text).matches()) {
      return plain(text.startsWith("-") ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY);
    }
    Matcher mean = WITH_SPREAD.matcher(text);
    if (mean.matches()) {
      return of(mean.group(1) + mean.group(2));
    }
    Matcher marked = MARKED.matcher(text);
    if (marked.matches()) {
      String number = NumberStyle.UNSURE.normalize(marked.group(marked.group(1) == null ? 2 : 1));
      if (!NumberStyle.isPlain(number)) {
        return null;
      }
      return plain(new BigDecimal(number).movePointLeft(text.endsWith("%") ? 2 : 0).doubleValue());
    }
    if (SIZE.matcher(text).matches()) {
      return new MetricCell(
          Level.setting("", text.replace(" ", "").replace("i", "")).number(), 0, Unit.BYTES);
    }
    return duration(text);
  }

  /** The number in the text; NaN if there is none. */
  static double number(String text) {
    MetricCell cell = text.isEmpty() ? null : of(text);
    return cell == null ? Double.NaN : cell.value();
  }

  static double number(TextColumn column, int row) {
    return number(column.text(row));
  }

  private static MetricCell plain(double value) {
    return new MetricCell(value, 0, Unit.NONE);
  }

  /** "0 days 00:01:54.8", "2.2min", "1h 2m 3s" or "PT1M54.8S". */
  private static @Nullable MetricCell duration(String text) {
    Matcher clock = CLOCK.matcher(text);
    if (clock.matches()) {
      long days = clock.group(1) == null ? 0 : Long.parseLong(clock.group(1));
      long minutes =
          (days * 24 + Long.parseLong(clock.group(2))) * 60 + Long.parseLong(clock.group(3));
      return new MetricCell(
          decimal(clock.group(4)).add(BigDecimal.valueOf(60 * minutes)).doubleValue(),
          0,
          Unit.SECONDS);
    }
    if (ISO.matcher(text).matches()) {
      try {
        Duration span = Duration.parse(text);
        return new MetricCell(span.toSeconds() + span.toNanosPart() / 1e9, 0, Unit.SECONDS);
      } catch (DateTimeParseException e) {
        return null;
      }
    }
    BigDecimal total = BigDecimal.ZERO;
    double step = 0;
    int end = 0;
    for (Matcher part = PART.matcher(text); part.find(); end = part.end()) {
      BigDecimal unit = new BigDecimal(seconds(part.group(3).toLowerCase(Locale.ROOT)));
      total = total.add(decimal(part.group(1)).multiply(unit));
      step = unit.movePointLeft(part.group(2) == null ? 0 : part.group(2).length()).doubleValue();
    }
    return end == text.length() ? new MetricCell(total.doubleValue(), step, Unit.SECONDS) : null;
  }

  private static BigDecimal decimal(String text) {
    return new BigDecimal(text.replace(',', '.'));
  }

  private static String seconds(String unit) {
    return switch (unit.charAt(0)) {
      case 's' -> "1";
      case 'm' -> unit.equals("ms") ? "0.001" : "60";
      case 'h' -> "3600";
      case 'd' -> "86400";
      default -> "0.000001";
    };
  }
}
