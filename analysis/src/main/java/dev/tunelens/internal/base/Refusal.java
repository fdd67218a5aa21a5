package dev.tunelens.internal.base;

import org.jspecify.annotations.Nullable;

/**
 * No answer is possible. The message names the place, the cause and the remedy. The public types
 * hand it on as a {@code TraceException}.
 */
public final class Refusal extends RuntimeException {
  private final boolean wrongUsage;

  private Refusal(String message, boolean wrongUsage, @Nullable Throwable cause) {
    super(Secrets.hide(message), cause);
    this.wrongUsage = wrongUsage;
  }

  /** The input cannot give the answer. */
  public static Refusal input(String message) {
    return new Refusal(message, false, null);
  }

  /** The input cannot give the answer, for a lower-level reason. */
  public static Refusal input(String message, Throwable cause) {
    return new Refusal(message, false, cause);
  }

  /** The question was put wrongly: an unknown column, a malformed constraint. */
  public static Refusal usage(String message) {
    return new Refusal(message, true, null);
  }

  public boolean wrongUsage() {
    return wrongUsage;
  }

  @Override
  public String getMessage() {
    return String.valueOf(super.getMessage());
  }
}
