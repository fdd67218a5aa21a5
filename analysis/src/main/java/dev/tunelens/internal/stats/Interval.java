package dev.tunelens.internal.stats;

/** The bounds of an estimate; both NaN when the data allow none. */
public record Interval(double low, double high) {
  public static final Interval NONE = new Interval(Double.NaN, Double.NaN);
}
