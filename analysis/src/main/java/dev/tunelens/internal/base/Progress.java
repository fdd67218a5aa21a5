package dev.tunelens.internal.base;

import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/** How far this process has got with some work. Only a progress bar reads it. */
public final class Progress {
  /** The bytes of the inputs. */
  public static final Progress READING = new Progress();

  /** The runs of a sweep. */
  public static final Progress RECORDING = new Progress();

  private final AtomicLong done = new AtomicLong();
  private final AtomicLong total = new AtomicLong();
  private volatile boolean underWay;

  private Progress() {}

  /** Does work of this size, or of an unknown one if that is 0. */
  public <T> T during(long size, Supplier<T> work) {
    total.addAndGet(size);
    underWay = true;
    try {
      return work.get();
    } finally {
      underWay = false;
    }
  }

  public void advance(long amount) {
    done.addAndGet(amount);
  }

  public void set(long done, long total) {
    this.done.set(done);
    this.total.set(total);
    underWay = done < total;
  }

  public boolean isUnderWay() {
    return underWay;
  }

  public long done() {
    return done.get();
  }

  public long total() {
    return total.get();
  }
}
