package dev.tunelens.internal.analyses.replay;

import dev.tunelens.internal.analyses.cluster.JobOptions;
import dev.tunelens.internal.base.Labelled;
import dev.tunelens.internal.base.NearMatches;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.NumberText;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The policies that can be replayed, and what each assumes. */
public enum Scheduler implements Labelled {
  FIFO,
  SJF,
  BACKFILL,
  LAS,
  THEMIS;

  static Scheduler named(String name) {
    List<String> labels = Stream.of(values()).map(Scheduler::label).toList();
    int at = labels.indexOf(name.toLowerCase(Locale.ROOT));
    if (at < 0) {
      throw NearMatches.unknown("policy", name, labels);
    }
    return values()[at];
  }

  Policy on(Pool pool, JobOptions options, long seed) {
    return switch (this) {
      case FIFO -> StrictQueue.firstInFirstOut(pool);
      case SJF -> StrictQueue.shortestFirst(pool);
      case BACKFILL -> new Backfill(pool);
      case LAS -> new LeastAttained(pool, options.lease);
      case THEMIS -> new Themis(pool, options, seed);
    };
  }

  String assumption(JobOptions options) {
    String lease = NumberText.number(options.lease, Unit.SECONDS);
    return label()
        + switch (this) {
          case FIFO -> " starts jobs in order of arrival; while the first does not fit, all wait.";
          case SJF ->
              " starts the shortest job first, knowing true run times; while it does not fit, all wait.";
          case BACKFILL ->
              " is fifo, but starts a later job that will not delay the first, knowing true run times.";
          case LAS ->
              " runs the jobs that have had the least GPU time, and chooses anew every "
                  + lease
                  + ". Pre-emption costs nothing.";
          case THEMIS ->
              " auctions free GPUs among the worst-off %s of jobs, and all GPUs every %s. It knows true run times, a job's speed is linear in its GPUs up to its demand, and pre-emption costs nothing."
                  .formatted(NumberText.percent(1 - options.fairness), lease);
        };
  }
}
