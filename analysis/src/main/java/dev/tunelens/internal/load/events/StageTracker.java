package dev.tunelens.internal.load.events;

import dev.tunelens.internal.io.DamagedRow;
import dev.tunelens.internal.model.spark.CoreTimeline;
import dev.tunelens.internal.model.spark.Stage;
import dev.tunelens.internal.stats.Sketch;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** An application's stages and tasks, summed while they stream past. */
final class StageTracker {
  private static final long TEN_YEARS = 10 * 365 * 86_400_000L;

  private final Map<Long, StageTotals> stages = new HashMap<>();
  private final Occupancy busy = new Occupancy();
  final Sketch taskTimes = new Sketch();

  /** The instant that times count from; 0 until one is seen. */
  private long start;

  private long earliest = Long.MAX_VALUE;
  private long latest;

  /** Refuses what cannot be milliseconds since 1970. Spark writes 0 or −1 for an unknown time. */
  static void checkInstant(long time) {
    if (time < -1 || time >= 10_000_000_000_000L) {
      throw new DamagedRow("a time is out of range; it must be milliseconds since 1970");
    }
    // As seconds these are the years from 2001 on, and as milliseconds a few weeks of 1970.
    if (time >= 1_000_000_000L && time < 10_000_000_000L) {
      throw new DamagedRow("a time is in seconds since 1970; it must be milliseconds");
    }
  }

  /** Notes an instant at which the application was running. */
  void see(long time) {
    checkInstant(time);
    if (time > 0) {
      earliest = Math.min(earliest, time);
      start = start == 0 ? time : start;
      latest = Math.max(latest, time);
    }
  }

  /** Moves the start, unless tasks have been placed by it already. */
  void begin(long time) {
    start = stages.isEmpty() && time > 0 ? time : start;
    see(time);
  }

  long start() {
    return start;
  }

  long latest() {
    return latest;
  }

  StageTotals stage(int id, int attempt) {
    return stages.computeIfAbsent(
        (long) id << 32 | Integer.toUnsignedLong(attempt), key -> new StageTotals(id, attempt));
  }

  Collection<StageTotals> stages() {
    return stages.values();
  }

  void add(StageTotals stage, Task task, boolean successful) {
    stage.add(task, successful);
    checkInstant(task.launch());
    checkInstant(task.finish());
    if (task.isTimed()) {
      see(task.launch());
      see(task.finish());
      busy.add(task.launch() - start, task.finish() - start, stage.cpus);
    }
    if (successful) {
      taskTimes.add(task.run() / 1e3);
    }
  }

  List<Stage> build(UnaryOperator<String> scrub) {
    if (latest - earliest > TEN_YEARS) {
      throw new DamagedRow("its times lie more than ten years apart");
    }
    Map<String, String> scrubbed = new HashMap<>();
    return stages.values().stream()
        .sorted(
            Comparator.<StageTotals>comparingInt(stage -> stage.id)
                .thenComparingInt(stage -> stage.attempt))
        .map(stage -> stage.build(start, name -> scrubbed.computeIfAbsent(name, scrub)))
        .toList();
  }

  /** Busy cores beside these allocated ones, which must reach to {@link #latest} too. */
  CoreTimeline timeline(List<Double> allocated) {
    boolean lacking = stages().stream().anyMatch(stage -> stage.lacksTasks || stage.unstarted);
    List<Double> used =
        busy.seconds(latest - start).stream().map(sum -> lacking ? Double.NaN : sum).toList();
    return new CoreTimeline(busy.stepSeconds(), allocated, used);
  }
}
