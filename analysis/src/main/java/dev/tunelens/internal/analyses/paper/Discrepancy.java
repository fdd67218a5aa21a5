package dev.tunelens.internal.analyses.paper;

import dev.tunelens.internal.analyses.impact.ImpactClass;
import dev.tunelens.internal.model.runs.NumberText;

/** Why a recomputed cell has another class than the published one. */
public final class Discrepancy {
  /** An impact is near a threshold when it is within this share of it. */
  private static final double NEAR = 0.1;

  private Discrepancy() {}

  /** The thresholds and the reasons, for a reader. */
  public static String rules() {
    return "A class is medium from an impact of %s and high from %s; for quality, from %s and %s. A cell that differs is near a threshold if it is within a tenth of the one that parts it from the published class. Missing levels can only lower an impact."
        .formatted(
            NumberText.percent(ImpactClass.MEDIUM.from(false)),
            NumberText.percent(ImpactClass.HIGH.from(false)),
            NumberText.percent(ImpactClass.MEDIUM.from(true)),
            NumberText.percent(ImpactClass.HIGH.from(true)));
  }

  /**
   * The reason for a cell that differs.
   *
   * @param lacksLevels whether the paper tried levels of the parameter that the input lacks
   */
  static String reason(double impact, ImpactClass published, boolean quality, boolean lacksLevels) {
    boolean lower = impact < published.from(quality);
    ImpactClass above = published == ImpactClass.LOW ? ImpactClass.MEDIUM : ImpactClass.HIGH;
    double threshold = (lower ? published : above).from(quality);
    if (Math.abs(impact - threshold) <= NEAR * threshold) {
      return "near a threshold";
    }
    return lower && lacksLevels ? "levels missing from the release" : "unexplained";
  }
}
