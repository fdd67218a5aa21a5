package dev.tunelens.internal.io;

/** One row cannot be used. The reader counts it, and goes on to the next. */
public final class DamagedRow extends RuntimeException {
  public DamagedRow(String cause) {
    super(cause, null, false, false);
  }
}
