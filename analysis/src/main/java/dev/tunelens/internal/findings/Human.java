package dev.tunelens.internal.findings;

import dev.tunelens.internal.model.Level;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.stats.Noise;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;

/** Numbers as people read them. */
public final class Human {
  private static final List<String> BYTES = List.of("B", "KiB", "MiB", "GiB", "TiB", "PiB");
  private static final List<String> JOULES = List.of("J", "kJ", "MJ", "GJ");

  private Human() {}

  /** The value, rounded, with its unit; empty for NaN. */
  public static String number(double value, Unit unit) {
    if (!Double.isFinite(value)) {
      return Double.isNaN(value) ? "" : value > 0 ? "inf" : "-inf";
    }
    return switch (unit) {
      case SECONDS -> duration(value);
      case CORE_SECONDS ->
          Math.abs(value) < 36_000
              ? digits(value, 3) + " core-s"
              : digits(value / 3600, 3) + " core-h";
      case JOULES -> scaled(value, 1000, JOULES);
      case BYTES -> scaled(value, 1024, BYTES);
      case RECORDS_PER_SECOND -> digits(value, 3) + "/s";
      case FRACTION -> percent(value);
      case PROBABILITY -> value < 0.001 ? "<0.001" : digits(value, 2);
      case COUNT, MONEY, NONE -> digits(value, 4);
    };
  }

  /** "45%", "3.2%", "0.04%". A value just short of the whole is not rounded up to it. */
  public static String percent(double fraction) {
    double size = Math.abs(fraction);
    if (size < 0.0001) {
      return size < Noise.ROUNDING ? "0%" : fraction > 0 ? "<0.01%" : ">-0.01%";
    }
    if (size > 0.995 && size < 1) {
      return (fraction < 0 ? "-" : "") + digits(Math.floor(size * 1000) / 10, 3) + "%";
    }
    return digits(fraction * 100, size < 0.001 ? 1 : 2) + "%";
  }

  /**
   * A setting as it was given, unless it is a sampled number with more digits than anyone reads.
   */
  public static String level(Level level) {
    String text = level.text();
    boolean lengthy =
        text.length() > 8 && text.contains(".") && Double.isFinite(Level.literal(text).number());
    return lengthy
        ? Level.spell(BigDecimal.valueOf(level.number()).round(new MathContext(4)))
        : text;
  }

  /** Every digit, as CSV holds it: no grouping, and no ".0" on whole numbers. */
  public static String exact(Number number) {
    double value = number.doubleValue();
    if (!(number instanceof Double)) {
      return number.toString();
    }
    return Double.isFinite(value)
        ? Level.spell(BigDecimal.valueOf(value))
        : number(value, Unit.NONE);
  }

  private static String duration(double seconds) {
    double size = Math.abs(seconds);
    if (size > 0 && size < 0.9995) {
      return digits(seconds * 1000, 3) + " ms";
    }
    if (size < 600) {
      return digits(seconds, 3) + " s";
    }
    return size < 7200 ? digits(seconds / 60, 3) + " min" : digits(seconds / 3600, 3) + " h";
  }

  private static String scaled(double value, int base, List<String> units) {
    int power = 0;
    double rest = value;
    while (Math.abs(rest) >= base && power < units.size() - 1) {
      rest /= base;
      power++;
    }
    return digits(rest, 3) + " " + units.get(power);
  }

  /** Rounds to significant digits, but never inside the whole part. */
  public static String digits(double value, int significant) {
    double size = Math.abs(value);
    if (size >= Math.pow(10, significant - 1) && size < 1e15) {
      return String.format(Locale.ROOT, "%,d", Math.round(value));
    }
    return Level.spell(BigDecimal.valueOf(value).round(new MathContext(significant)));
  }
}
