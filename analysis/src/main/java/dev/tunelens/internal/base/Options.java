package dev.tunelens.internal.base;

import dev.tunelens.TraceException;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * What a user chose for one kind of input. A subclass has a field for each option, with its
 * default. Only {@link #with} assigns them, on a copy, so that options can be shared.
 *
 * @param <O> the subclass
 */
public abstract class Options<O extends Options<O>> implements Cloneable {
  /** Of every method that draws at random. */
  public long seed = 1;

  /** A copy with this change. */
  @SuppressWarnings("unchecked") // A clone has the class of the original.
  public final O with(Consumer<O> change) {
    try {
      O copy = (O) clone();
      change.accept(copy);
      return copy;
    } catch (CloneNotSupportedException e) {
      throw new AssertionError(e);
    }
  }

  /** A list with one more item, for an option that may be repeated. */
  public static <T> List<T> plus(List<T> items, T item) {
    return Stream.concat(items.stream(), Stream.of(item)).toList();
  }

  /** Refuses an option's value, with this message, unless the condition holds. */
  public static void require(boolean holds, String message) {
    if (!holds) {
      throw TraceException.usage(message);
    }
  }
}
