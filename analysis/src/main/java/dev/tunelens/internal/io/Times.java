package dev.tunelens.internal.io;

import dev.tunelens.internal.base.Words;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads times and lengths of time as seconds. What is missing is NaN. */
public final class Times {
  private static final String CLOCK =
      "(?:[T, ]+(?<h>\\d\\d?):(?<min>\\d\\d)(?::(?<s>\\d\\d(?:[.,]\\d+)?))?)? ?(?<half>[AP]M)? ?(?<zone>Z|UTC|GMT|P[DS]T|[+-]\\d\\d(?::?\\d\\d)?)?";
  private static final Pattern YEAR_FIRST =
      Pattern.compile("(?<y>\\d{4})[-/.](?<m>\\d\\d?)[-/.](?<d>\\d\\d?)" + CLOCK);
  private static final Pattern DOTTED =
      Pattern.compile("(?<d>\\d\\d?)\\.(?<m>\\d\\d?)\\.(?<y>\\d{4})" + CLOCK);
  private static final Pattern SLASHED =
      Pattern.compile("(\\d\\d?)[-/](\\d\\d?)[-/](\\d{2,4})\\b(.*)");
  private static final Pattern ELAPSED =
      Pattern.compile(
          "(?:(\\d{1,6})(?:-| days?,? ))?(?:(\\d{1,9}):)?(\\d{1,9}):(\\d\\d(?:\\.\\d+)?)");

  /** As seconds this is the year 5138, and as milliseconds 1973. */
  private static final double MILLISECONDS_FROM = 1e11;

  private final ZoneId zone;

  public Times(ZoneId zone) {
    this.zone = zone;
  }

  public static boolean isMissing(String text) {
    return NumberStyle.isMissing(text) || text.equalsIgnoreCase("Unknown") || text.equals("NaT");
  }

  /**
   * Puts the year first in a column's dates, if a day past the 12th shows which of 4/5/2026 is the
   * month.
   */
  public static UnaryOperator<String> yearFirst(Stream<String> column) {
    List<Matcher> dates = column.map(SLASHED::matcher).filter(Matcher::matches).toList();
    boolean dayFirst = dates.stream().anyMatch(date -> Integer.parseInt(date.group(1)) > 12);
    boolean monthFirst = dates.stream().anyMatch(date -> Integer.parseInt(date.group(2)) > 12);
    return dayFirst == monthFirst || dates.stream().anyMatch(date -> date.group(3).length() < 4)
        ? UnaryOperator.identity()
        : text -> SLASHED.matcher(text).replaceFirst(dayFirst ? "$3-$2-$1$4" : "$3-$1-$2$4");
  }

  /** A date, or a number of seconds or milliseconds from any origin. */
  public double instant(String column, String text, NumberStyle numbers) {
    if (isMissing(text)) {
      return Double.NaN;
    }
    Matcher date = YEAR_FIRST.matcher(text.replace('\u00a0', ' '));
    if (date.matches() || date.usePattern(DOTTED).matches()) {
      try {
        return seconds(date);
      } catch (DateTimeException e) {
        throw new DamagedRow(column + " " + Words.quote(text) + " is not a date that exists");
      }
    }
    if (SLASHED.matcher(text).matches()) {
      throw new DamagedRow(
          "%s %s may have the day or the month first; write dates as 2024-01-31 08:30:00"
              .formatted(column, Words.quote(text)));
    }
    double number = number(column, text, numbers, "a time such as 2024-01-31 08:30:00");
    double seconds = number >= MILLISECONDS_FROM ? number / 1000 : number;
    return plausible(column, text, seconds);
  }

  private double seconds(Matcher date) {
    int hour = part(date, "h");
    if (date.group("half") != null) {
      hour = hour % 12 + (date.group("half").equals("PM") ? 12 : 0);
    }
    LocalDateTime minute =
        LocalDateTime.of(
            part(date, "y"), part(date, "m"), part(date, "d"), hour, part(date, "min"));
    String named = date.group("zone");
    ZoneId own =
        named == null
            ? zone
            : switch (named) {
              case "PDT" -> ZoneOffset.ofHours(-7);
              case "PST" -> ZoneOffset.ofHours(-8);
              case "UTC", "GMT" -> ZoneOffset.UTC;
              default -> ZoneOffset.of(named);
            };
    String second = date.group("s");
    return (double) minute.atZone(own).toEpochSecond()
        + (second == null ? 0 : Double.parseDouble(second.replace(',', '.')));
  }

  private static int part(Matcher date, String name) {
    String digits = date.group(name);
    return digits == null ? 0 : Integer.parseInt(digits);
  }

  /** Seconds, or [days-][hh:]mm:ss. */
  public static double length(String column, String text, NumberStyle numbers) {
    if (isMissing(text)) {
      return Double.NaN;
    }
    Matcher parts = ELAPSED.matcher(text);
    if (!parts.matches()) {
      return plausible(
          column, text, number(column, text, numbers, "a number of seconds or hh:mm:ss"));
    }
    double total = 0;
    int[] scale = {86_400, 3600, 60, 1};
    for (int i = 0; i < scale.length; i++) {
      total += parts.group(i + 1) == null ? 0 : scale[i] * Double.parseDouble(parts.group(i + 1));
    }
    return plausible(column, text, total);
  }

  /** A whole number of things; −1 if it is missing. */
  public static int count(String column, String text, NumberStyle numbers) {
    if (isMissing(text)) {
      return -1;
    }
    double count = number(column, text, numbers, "a number");
    if (count < 0 || count > 1e7 || count != Math.rint(count)) {
      throw new DamagedRow(
          column + " " + Words.quote(text) + " is not a whole number from 0 to 10,000,000");
    }
    return (int) count;
  }

  private static double plausible(String column, String text, double seconds) {
    if (Math.abs(seconds) >= MILLISECONDS_FROM) {
      throw new DamagedRow(column + " " + Words.quote(text) + " is too large; write it in seconds");
    }
    return seconds;
  }

  private static double number(String column, String text, NumberStyle numbers, String wanted) {
    try {
      return numbers.parse(text);
    } catch (NumberFormatException e) {
      throw new DamagedRow(
          column
              + " "
              + (numbers.isAmbiguous(text)
                  ? e.getMessage()
                  : Words.quote(text) + " is not " + wanted));
    }
  }
}
