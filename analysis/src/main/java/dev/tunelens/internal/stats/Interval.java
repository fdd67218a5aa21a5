package dev.tunelens.internal.stats;

/** The bounds of an estimate; both NaN when the data allow none. */
public record Interval(double low, double high) {
  public static final Interval NONE = new Interval(Double.NaN, Double.NaN);

  /** A margin on either side of a value. A logarithmic one is a margin on its natural logarithm. */
  public static Interval around(double value, double margin, boolean logarithmic) {
    return logarithmic
        ? new Interval(value * Math.exp(-margin), value * Math.exp(margin))
        : new Interval(value - margin, value + margin);
  }

  public boolean excludesZero() {
    return low > 0 || high < 0;
  }

  /** From the smaller of two ends to the larger. */
  public static Interval between(double one, double other) {
    return new Interval(Math.min(one, other), Math.max(one, other));
  }
}
