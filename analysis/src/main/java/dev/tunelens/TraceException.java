package dev.tunelens;

import dev.tunelens.internal.base.Secrets;
import org.jspecify.annotations.Nullable;

/**
 * No answer is possible: the input cannot be read or cannot support the analysis, or the question
 * names something that is not there. The message gives the place, the cause and the remedy.
 */
public final class TraceException extends RuntimeException {
  private final boolean usageError;

  private TraceException(String message, boolean usageError, @Nullable Throwable cause) {
    super(Secrets.hide(message), cause);
    this.usageError = usageError;
  }

  /**
   * Says that the input cannot give the answer.
   *
   * @param message the place, the cause and the remedy; credentials in it are hidden
   * @return the exception
   */
  public static TraceException input(String message) {
    return new TraceException(message, false, null);
  }

  /**
   * Says that the input cannot give the answer, for a lower-level reason.
   *
   * @param message the place, the cause and the remedy; credentials in it are hidden
   * @param cause that reason
   * @return the exception
   */
  public static TraceException input(String message, Throwable cause) {
    return new TraceException(message, false, cause);
  }

  /**
   * Says that the question was put wrongly.
   *
   * @param message the fault and the remedy; credentials in it are hidden
   * @return the exception
   */
  public static TraceException usage(String message) {
    return new TraceException(message, true, null);
  }

  /**
   * Tells a wrong question from an input that cannot answer it.
   *
   * @return true for an unknown column or a malformed option, where the command line exits with 2
   */
  public boolean isUsageError() {
    return usageError;
  }

  /** Returns the place, the cause and the remedy. */
  @Override
  public String getMessage() {
    return String.valueOf(super.getMessage());
  }
}
