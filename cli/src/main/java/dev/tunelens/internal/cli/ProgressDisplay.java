package dev.tunelens.internal.cli;

import dev.tunelens.internal.base.Progress;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.Optional;
import java.util.Timer;
import java.util.TimerTask;
import java.util.function.Supplier;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** Shows {@link Progress} as a bar on standard error, if that is a terminal. Closing erases it. */
final class ProgressDisplay implements AutoCloseable {
  private static final long UPDATE_MILLIS = 250;

  private final Timer timer = new Timer("progress", true);
  private final PrintWriter err;
  private final int width;
  private @Nullable ProgressBar bar;
  private boolean closed;

  private ProgressDisplay(PrintWriter err, int width) {
    this.err = err;
    this.width = width;
  }

  /** A bar for the bytes of the input, which shows only once reading has taken two seconds. */
  static Optional<ProgressDisplay> ofReading(PrintWriter err) {
    return start(
        err, 2000, () -> new ProgressBarBuilder().setTaskName("Reading").setUnit(" MB", 1_000_000));
  }

  static Optional<ProgressDisplay> ofRuns(PrintWriter err) {
    return start(err, 0, () -> new ProgressBarBuilder().setTaskName("Runs"));
  }

  /** The launcher gives the width if standard error is a terminal, as only a shell can tell. */
  private static Optional<ProgressDisplay> start(
      PrintWriter err, long delayMillis, Supplier<ProgressBarBuilder> style) {
    return Optional.ofNullable(Integer.getInteger("tunelens.progress"))
        .map(
            width -> {
              ProgressDisplay display =
                  new ProgressDisplay(err, Math.max(40, Math.min(100, width)) - 1);
              display.timer.schedule(
                  new TimerTask() {
                    @Override
                    public void run() {
                      display.update(style);
                    }
                  },
                  delayMillis,
                  UPDATE_MILLIS);
              return display;
            });
  }

  private synchronized void update(Supplier<ProgressBarBuilder> style) {
    if (closed) {
      return;
    }
    if (bar == null) {
      bar =
          style
              .get()
              .setInitialMax(Progress.total())
              .startsFrom(Progress.done(), Duration.ZERO)
              .setStyle(ProgressBarStyle.ASCII)
              .continuousUpdate()
              .setConsumer(new DelegatingProgressBarConsumer(this::draw, width))
              .build();
    }
    bar.maxHint(Progress.total()).stepTo(Progress.done());
  }

  /** Takes no lock, since closing the bar waits for the library's thread to call this. */
  private void draw(String line) {
    err.print("\r" + line);
    err.flush();
  }

  @Override
  public synchronized void close() {
    timer.cancel();
    if (bar != null && !closed) {
      bar.close();
      draw(" ".repeat(width) + "\r");
    }
    closed = true;
  }
}
