package dev.tunelens.internal.base;

import java.util.concurrent.atomic.AtomicLong;

/**
 * How far this process has got: in bytes of input, or in runs of a sweep. Only a progress bar reads
 * it.
 */
public final class Progress {
  private static final AtomicLong DONE = new AtomicLong();
  private static final AtomicLong TOTAL = new AtomicLong();

  private Progress() {}

  public static void add(long done, long total) {
    DONE.addAndGet(done);
    TOTAL.addAndGet(total);
  }

  public static void set(long done, long total) {
    DONE.set(done);
    TOTAL.set(total);
  }

  public static long done() {
    return DONE.get();
  }

  public static long total() {
    return TOTAL.get();
  }
}
