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

/** Shows a bar on standard error, if that is a terminal, while some work is under way. */
final class ProgressDisplay implements AutoCloseable {
  private static final long UPDATE_MILLIS = 250;

  private final Timer timer = new Timer("progress", true);
  private final Progress work;
  private final Supplier<ProgressBarBuilder> style;
  private final PrintWriter err;
  private final int width;
  private @Nullable ProgressBar bar;
  private boolean closed;

  private ProgressDisplay(
      Progress work, Supplier<ProgressBarBuilder> style, PrintWriter err, int width) {
    this.work = work;
    this.style = style;
    this.err = err;
    this.width = width;
  }

  /** A bar for the bytes of the input, which shows only once reading has taken two seconds. */
  static Optional<ProgressDisplay> ofReading(PrintWriter err) {
    return start(
        Progress.READING,
        2000,
        () -> new ProgressBarBuilder().setTaskName("Reading").setUnit(" MB", 1_000_000),
        err);
  }

  static Optional<ProgressDisplay> ofRuns(PrintWriter err) {
    return start(Progress.RECORDING, 0, () -> new ProgressBarBuilder().setTaskName("Runs"), err);
  }

  /** The launcher gives the width if standard error is a terminal, as only a shell can tell. */
  private static Optional<ProgressDisplay> start(
      Progress work, long delayMillis, Supplier<ProgressBarBuilder> style, PrintWriter err) {
    return Optional.ofNullable(Integer.getInteger("tunelens.progress"))
        .filter(width -> width > 1)
        .map(
            width -> {
              ProgressDisplay display =
                  new ProgressDisplay(work, style, err, Math.min(100, width) - 1);
              display.timer.schedule(
                  new TimerTask() {
                    @Override
                    public void run() {
                      display.update();
                    }
                  },
                  delayMillis,
                  UPDATE_MILLIS);
              return display;
            });
  }

  private synchronized void update() {
    if (closed || !work.isUnderWay()) {
      erase();
      return;
    }
    // To the library, -1 is a size that is not known.
    long total = work.total() > 0 ? work.total() : -1;
    long done = Math.min(work.done(), work.total());
    if (bar == null) {
      bar =
          style
              .get()
              .setInitialMax(total)
              .startsFrom(done, Duration.ZERO)
              .setStyle(ProgressBarStyle.ASCII)
              .continuousUpdate()
              .setConsumer(new DelegatingProgressBarConsumer(this::draw, width))
              .build();
    }
    bar.maxHint(total).stepTo(done);
  }

  /** Takes no lock, since closing the bar waits for the library's thread to call this. */
  private void draw(String line) {
    err.print("\r" + line);
    err.flush();
  }

  private void erase() {
    if (bar != null) {
      bar.close();
      bar = null;
      draw(" ".repeat(width) + "\r");
    }
  }

  @Override
  public synchronized void close() {
    timer.cancel();
    closed = true;
    erase();
  }
}
