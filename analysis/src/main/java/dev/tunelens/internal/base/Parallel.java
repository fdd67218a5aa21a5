package dev.tunelens.internal.base;

import java.util.List;
import java.util.function.Function;

/** Maps a list on all cores. Results keep the list's order, so threads change nothing. */
public final class Parallel {
  private Parallel() {}

  public static <T, R> List<R> map(List<T> items, Function<? super T, R> work) {
    return items.parallelStream().map(work).toList();
  }
}
