package dev.tunelens.internal.load.tables;

import dev.tunelens.internal.io.NumberStyle;
import dev.tunelens.internal.load.rawtable.TextColumn;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.Field;
import java.util.regex.Pattern;

/** Finds the bare numbers in a metric's column that seem to have lost the others' unit. */
final class MixedUnits {
  /** A bare number this many times the largest percentage, as a fraction, is no fraction. */
  private static final double OUT_OF_SCALE = 10;

  private static final Pattern BOUNDED =
      Pattern.compile("(?i)(?<![a-z])(acc|accuracy|f1|auc|precision|recall)(?![a-z])");

  private final boolean durations;
  private final boolean bounded;
  private final double largestFraction;

  MixedUnits(TextColumn column, Field field) {
    boolean timed = false;
    double largestPercentage = Double.NaN;
    int fractions = 0;
    int between = 0;
    for (int i = 0; i < column.count(); i++) {
      String cell = column.cell(i);
      MetricCell number =
          field.quality() || !NumberStyle.isPlain(cell) ? MetricCell.of(cell) : null;
      double size = number == null ? Double.NaN : Math.abs(number.value());
      timed |= number != null && number.unit() != Unit.NONE;
      if (number != null && cell.endsWith("%")) {
        largestPercentage = size < largestPercentage ? largestPercentage : size;
      }
      fractions += size <= 1 ? 1 : 0;
      between += (size > 1 && size <= OUT_OF_SCALE) || size > 100 ? 1 : 0;
    }
    // With no sign at all, a percentage can be recognised only in a score that cannot exceed 1.
    this.bounded =
        BOUNDED.matcher(field.name()).find() && between == 0 && 2 * fractions > column.count();
    this.durations = timed;
    this.largestFraction = largestPercentage;
  }

  /**
   * Whether a bare number looks like a percentage among fractions, or stands among durations or
   * sizes.
   */
  boolean lacksUnit(String cell, double value) {
    boolean percentage =
        (bounded && value > OUT_OF_SCALE) || (value > 1 && value > OUT_OF_SCALE * largestFraction);
    return (percentage || (durations && value != 0)) && NumberStyle.isPlain(cell);
  }
}
