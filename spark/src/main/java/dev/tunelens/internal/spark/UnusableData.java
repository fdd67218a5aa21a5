package dev.tunelens.internal.spark;

/** The data set cannot be used as the sweep file describes it. The message gives the remedy. */
final class UnusableData extends RuntimeException {
  UnusableData(String message) {
    super(message);
  }
}
