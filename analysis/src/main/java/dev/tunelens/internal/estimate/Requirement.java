package dev.tunelens.internal.estimate;

import dev.tunelens.TraceException;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.Better;
import dev.tunelens.internal.model.runs.Level;
import dev.tunelens.internal.model.runs.MetricColumn;
import dev.tunelens.internal.model.runs.NumberText;
import dev.tunelens.internal.model.runs.Runs;
import dev.tunelens.internal.stats.Noise;
import java.math.BigDecimal;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** A constraint on a configuration's mean, such as {@code quality>=0.99*baseline}. */
public record Requirement(
    String text, String metric, boolean atLeast, boolean strict, double amount, boolean relative) {
  private static final String NUMBER = "[+-]?(?:\\d+\\.?\\d*|\\.\\d+)(?:[eE][+-]?\\d+)?";
  private static final Pattern SHAPE =
      Pattern.compile(
          "(?<metric>[^<>]+)(?<sign>[<>])(?<equal>=?)\\s*(?:(?<plain>"
              + NUMBER
              + ") ?(?<unit>%|[A-Za-z]{1,3})?|(?:(?<before>"
              + NUMBER
              + ")\\s*\\*\\s*)?baseline|baseline\\s*\\*\\s*(?<after>"
              + NUMBER
              + "))\\s*");

  /** Refuses what is no constraint on any runs, so that it need not wait for them to be read. */
  public static void checkShape(String text) {
    parts(text);
  }

  private static Matcher parts(String text) {
    Matcher parts = SHAPE.matcher(text);
    if (!parts.matches()) {
      throw TraceException.usage(
          "Cannot read the constraint "
              + Words.quote(text)
              + ". Write it like 'f1>=0.9' or 'quality>=0.99*baseline', in quotes.");
    }
    return parts;
  }

  /** Parses a constraint on one of the runs' metrics. */
  public static Requirement parse(String text, Runs runs) {
    Matcher parts = parts(text);
    String amount =
        Stream.of("plain", "before", "after")
            .map(parts::group)
            .filter(Objects::nonNull)
            .findFirst()
            .orElse("1");
    MetricColumn metric = runs.metric(parts.group("metric").strip());
    return new Requirement(
        text.strip(),
        metric.name(),
        parts.group("sign").equals(">"),
        parts.group("equal").isEmpty(),
        parts.group("unit") == null
            ? Double.parseDouble(amount)
            : inUnitOf(metric, runs.allRows(), amount, parts.group("unit")),
        parts.group("plain") == null);
  }

  /** 95%, 10m or 2g, in the unit of the metric's own values. */
  private static double inUnitOf(MetricColumn metric, int[] rows, String amount, String suffix) {
    Unit unit = metric.field().unit();
    Level read = Level.setting(unit == Unit.SECONDS ? "time" : "size", amount + suffix);
    if ((unit == Unit.SECONDS || unit == Unit.BYTES) && read.key().endsWith(" " + unit.label())) {
      return read.number();
    }
    boolean fractions =
        unit == Unit.FRACTION
            || (unit == Unit.NONE
                && DoubleStream.of(metric.values(rows))
                    .noneMatch(value -> value > 1 && Double.isFinite(value)));
    if (suffix.equals("%") && fractions) {
      return new BigDecimal(amount).movePointLeft(2).doubleValue();
    }
    throw TraceException.usage(
        "%s is not known as a unit of %s. Give the limit as a bare number, as its values are."
            .formatted(Words.quote(suffix), metric.name()));
  }

  /** No more than 1% worse than a reference value, whichever way the metric points. */
  public static Requirement withinOnePercent(MetricColumn metric, double reference) {
    boolean high = metric.field().better() == Better.HIGH;
    double bound = reference + (high ? -0.01 : 0.01) * Math.abs(reference);
    return new Requirement(
        metric.name() + (high ? ">=" : "<=") + NumberText.digits(bound, 4),
        metric.name(),
        high,
        false,
        bound,
        false);
  }

  /** The value that a mean is held to. */
  public double limit(double baselineMean) {
    // 0.99*baseline is 1% below the baseline, also where that is negative, as an r2 can be.
    return relative ? baselineMean + (amount - 1) * Math.abs(baselineMean) : amount;
  }

  /** By how much a mean misses it: 0 or less exactly if it holds, and NaN for a missing one. */
  public double excess(double mean, double baselineMean) {
    double gap = Math.abs(mean - limit(baselineMean));
    return holds(mean, baselineMean) ? -gap : Math.max(gap, Double.MIN_NORMAL);
  }

  /** Whether a mean meets it. A missing one never does. */
  public boolean holds(double mean, double baselineMean) {
    double bound = limit(baselineMean);
    double margin = atLeast ? mean - bound : bound - mean;
    // A mean of equal values can round to just beside them.
    double rounding = Noise.ROUNDING * Math.abs(bound);
    return strict ? margin > rounding : margin >= -rounding;
  }

  /** A bound on a metric, such as 60, 10m or 95%, in the unit of its values. */
  static double amount(String bound, MetricColumn metric, Runs runs) {
    Matcher parts = Pattern.compile("(" + NUMBER + ") ?(%|[A-Za-z]{1,3})?").matcher(bound);
    if (!parts.matches()) {
      throw TraceException.usage(
          "%s is a metric, and %s is not a number.".formatted(metric.name(), Words.quote(bound)));
    }
    return parts.group(2) == null
        ? Double.parseDouble(parts.group(1))
        : inUnitOf(metric, runs.allRows(), parts.group(1), parts.group(2));
  }
}
