package dev.tunelens.internal.model.runs;

import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.stats.Noise;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.stream.DoubleStream;

/** Numbers as people read them. */
public final class NumberText {
  private NumberText() {}

  /** The value, rounded, with its unit; empty for NaN. */
  public static String number(double value, Unit unit) {
    if (!Double.isFinite(value)) {
      return Double.isNaN(value) ? "" : value > 0 ? "inf" : "-inf";
    }
    return switch (unit) {
      case SECONDS, CORE_SECONDS, JOULES, BYTES -> UnitMultiple.suiting(value, unit).format(value);
      case RECORDS_PER_SECOND -> digits(value, 3) + "/s";
      case BYTES_PER_SECOND -> digits(value / 1e9, 3) + " GB/s";
      case FRACTION -> percent(value);
      case PROBABILITY -> value < 0.001 ? "<0.001" : digits(value, 2);
      case COUNT, MONEY, NONE -> digits(value, 4);
    };
  }

  /** Values for one sentence, in one multiple of their unit if that leaves each readable. */
  public static List<String> inOneUnit(Unit unit, double... values) {
    return DoubleStream.of(values).mapToObj(sharing(unit, values)).toList();
  }

  /** As above, as a function that formats any one of them. */
  public static DoubleFunction<String> sharing(Unit unit, double... values) {
    Optional<UnitMultiple> shared = UnitMultiple.shared(DoubleStream.of(values), unit);
    return value ->
        shared.isPresent() && Double.isFinite(value)
            ? shared.get().format(value)
            : number(value, unit);
  }

  /** Formats the durations of one sentence, given in seconds, in one unit. */
  public static DoubleFunction<String> durations(double... seconds) {
    return sharing(Unit.SECONDS, seconds);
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
        ? Level.format(BigDecimal.valueOf(level.number()).round(new MathContext(4)))
        : text;
  }

  /** Every digit, as CSV holds it: no grouping, and no ".0" on whole numbers. */
  public static String exact(Number number) {
    if (!(number instanceof Double value)) {
      return number.toString();
    }
    return Double.isFinite(value) ? Level.exact(value) : number(value, Unit.NONE);
  }

  /** Rounds to significant digits, but never inside the whole part. */
  public static String digits(double value, int significant) {
    double size = Math.abs(value);
    double least = Math.pow(10, significant - 1);
    if (size >= least && size < 1e15) {
      return Words.number(Math.round(value));
    }
    if (size >= 1e-4 && size < least && significant < 8) {
      int decimals = 0;
      double scaled = size;
      for (; scaled < least; scaled *= 10) {
        decimals++;
      }
      // Near a tie, binary arithmetic could round the other way from the decimal digits.
      if (Math.abs(scaled - Math.floor(scaled) - 0.5) > 1e-6) {
        return pointed(Math.round(scaled) * (value < 0 ? -1 : 1), decimals);
      }
    }
    return Level.format(BigDecimal.valueOf(value).round(new MathContext(significant)));
  }

  /** The digits with a point before the last so many, less trailing zeros. */
  private static String pointed(long digits, int decimals) {
    return decimals > 0 && digits % 10 == 0
        ? pointed(digits / 10, decimals - 1)
        : BigDecimal.valueOf(digits, decimals).toPlainString();
  }

  /** "depth=4", or "rate≈0.003125" where it is rounded. */
  public static String setting(String name, Level level) {
    String shown = level(level);
    return name + (shown.equals(level.text()) ? "=" : "≈") + shown;
  }
}
