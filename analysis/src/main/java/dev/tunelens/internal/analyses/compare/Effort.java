package dev.tunelens.internal.analyses.compare;

import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.NumberText;
import dev.tunelens.internal.model.spark.TaskTotals;
import java.util.ArrayList;
import java.util.List;

/**
 * A part of an application's duration, and the work that was done in it. Seconds and bytes.
 *
 * @param waiting the seconds of it in which stages waited for an executor
 * @param driver the seconds of it in which no stage ran
 * @param busy core-seconds of tasks
 * @param fetched shuffle bytes read
 * @param shuffled shuffle bytes written
 */
record Effort(
    double seconds,
    double waiting,
    double driver,
    double stages,
    double tasks,
    double busy,
    double input,
    double fetched,
    double shuffled,
    double spilled) {
  static final Effort NONE = driver(0);

  private static final double NOTABLE = 1.2;
  private static final double NOTABLE_BYTES = 1 << 20;

  static Effort driver(double seconds) {
    return new Effort(seconds, 0, seconds, 0, 0, 0, 0, 0, 0, 0);
  }

  static Effort waiting(double seconds) {
    return new Effort(seconds, seconds, 0, 0, 0, 0, 0, 0, 0, 0);
  }

  static Effort running(double seconds, TaskTotals tasks) {
    // Sums over the tasks are unknown if the log lacks some.
    double known = tasks.hasSums() ? 1 : Double.NaN;
    return new Effort(
        seconds,
        0,
        0,
        1,
        known * tasks.count(),
        tasks.busy(),
        known * tasks.input(),
        known * tasks.shuffleRead(),
        known * tasks.shuffleWrite(),
        known * tasks.diskSpill());
  }

  Effort plus(Effort other) {
    return new Effort(
        seconds + other.seconds,
        waiting + other.waiting,
        driver + other.driver,
        stages + other.stages,
        tasks + other.tasks,
        busy + other.busy,
        input + other.input,
        fetched + other.fetched,
        shuffled + other.shuffled,
        spilled + other.spilled);
  }

  Effort over(int runs) {
    return new Effort(
        seconds / runs,
        waiting / runs,
        driver / runs,
        stages / runs,
        tasks / runs,
        busy / runs,
        input / runs,
        fetched / runs,
        shuffled / runs,
        spilled / runs);
  }

  /** In words, what is notably different in the work that took the place of this. */
  List<String> changesTo(Effort after) {
    List<String> changes = new ArrayList<>();
    if ((stages == 0) != (after.stages == 0)) {
      return List.of(
          "only the %s ran stages here".formatted(stages == 0 ? "candidate" : "baseline"));
    }
    note(changes, "input", input, after.input, NOTABLE_BYTES, Unit.BYTES);
    note(changes, "tasks", tasks, after.tasks, 2, Unit.COUNT);
    note(
        changes,
        "shuffled data",
        Math.max(fetched, shuffled),
        Math.max(after.fetched, after.shuffled),
        NOTABLE_BYTES,
        Unit.BYTES);
    note(changes, "spill", spilled, after.spilled, NOTABLE_BYTES, Unit.BYTES);
    double least = Math.max(0.05, Math.abs(after.seconds - seconds) / 4);
    if (changes.isEmpty()) {
      note(changes, "task time", busy, after.busy, least, Unit.CORE_SECONDS);
    }
    if (Math.abs(after.running() - running()) >= least) {
      note(changes, "busy cores", busy / running(), after.busy / after.running(), 0.5, Unit.COUNT);
    }
    if (stages > 0) {
      note(changes, "waiting for executors", waiting, after.waiting, least, Unit.SECONDS);
      note(changes, "time on the driver", driver, after.driver, least, Unit.SECONDS);
    }
    return changes;
  }

  private double running() {
    return seconds - waiting - driver;
  }

  private static void note(
      List<String> changes, String what, double from, double to, double least, Unit unit) {
    if (Double.isFinite(to - from)
        && Math.abs(to - from) >= least
        && Math.max(from, to) >= NOTABLE * Math.min(from, to)) {
      changes.add(
          "%s %s from %s to %s"
              .formatted(what, to > from ? "rose" : "fell", shown(from, unit), shown(to, unit)));
    }
  }

  private static String shown(double value, Unit unit) {
    return unit == Unit.COUNT ? NumberText.digits(value, 2) : NumberText.number(value, unit);
  }
}
