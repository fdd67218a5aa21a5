package dev.tunelens.internal.base;

import java.util.List;
import java.util.concurrent.ForkJoinTask;
import java.util.function.Function;
import java.util.function.Supplier;

/** Works on all cores. Results keep the list's order, so threads change nothing. */
public final class Parallel {
  private Parallel() {}

  public static <T, R> List<R> map(List<T> items, Function<? super T, R> work) {
    return items.parallelStream().map(work).toList();
  }

  /** Starts work on another core, if one is free. The result waits for it, or else does it. */
  public static <R> Supplier<R> start(Supplier<R> work) {
    return ForkJoinTask.adapt(work::get).fork()::join;
  }
}
