package dev.tunelens.internal.analyses.scaling;

import dev.tunelens.internal.analyses.scaling.ScalingSpec.ScaleBasis;
import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.NoteEntry;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** The scales that are worth considering for a job. */
final class Scales {
  /** A prediction more than this factor outside the measured range is far from it. */
  static final double FAR = 2;

  private static final int STEPS = 64;

  private Scales() {}

  /** Every whole scale in the range, or a geometric selection of a wide or fractional one. */
  static Set<Double> between(double from, double to) {
    boolean whole = from == Math.rint(from) && to == Math.rint(to);
    Set<Double> scales = new TreeSet<>(List.of(from, to));
    for (int i = 1; i < STEPS; i++) {
      double geometric = from * Math.pow(to / from, (double) i / STEPS);
      if (whole) {
        scales.add(to - from <= STEPS ? Math.min(to, from + i) : Math.rint(geometric));
      } else {
        scales.add(BigDecimal.valueOf(geometric).round(new MathContext(3)).doubleValue());
      }
    }
    return scales;
  }

  /** How a prediction relates to the runs, given the factor by which it lies outside them. */
  static ScaleBasis basis(boolean measured, double reach) {
    if (measured) {
      return ScaleBasis.MEASURED;
    }
    return reach > FAR
        ? ScaleBasis.FAR
        : reach > 1 ? ScaleBasis.EXTRAPOLATED : ScaleBasis.INTERPOLATED;
  }

  /** The label of a {@link #basis} as it stands in a sentence. */
  static String inWords(String basis) {
    return basis.equals(ScaleBasis.FAR.label()) ? "far outside the measured range" : basis;
  }

  static NoteEntry far() {
    return NoteCode.PREDICTION_FAR.note(
        "A prediction lies more than a factor of 2 outside the measured range, where no backtest reaches. Treat it as a guess, and measure nearer to it.");
  }
}
