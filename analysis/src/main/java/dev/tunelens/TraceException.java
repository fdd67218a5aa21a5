package dev.tunelens;

import dev.tunelens.internal.base.Refusal;
import java.util.function.Supplier;

/**
 * No answer is possible: the input cannot be read or cannot support the analysis, or the question
 * names something that is not there. The message gives the place, the cause and the remedy.
 */
public final class TraceException extends RuntimeException {
  private final boolean usageError;

  private TraceException(Refusal refusal) {
    super(refusal.getMessage(), refusal.getCause());
    this.usageError = refusal.wrongUsage();
  }

  /** Does the work, and hands on any refusal as this public type. */
  static <T> T guard(Supplier<T> work) {
    try {
      return work.get();
    } catch (Refusal refusal) {
      throw new TraceException(refusal);
    }
  }

  /**
   * Tells a wrong question from an input that cannot answer it.
   *
   * @return true for an unknown column or a malformed option, where the command line exits with 2
   */
  public boolean isUsageError() {
    return usageError;
  }
}
