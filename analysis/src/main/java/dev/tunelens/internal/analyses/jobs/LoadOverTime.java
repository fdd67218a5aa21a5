package dev.tunelens.internal.analyses.jobs;

import dev.tunelens.internal.analyses.cluster.StepFunction;
import dev.tunelens.internal.model.jobs.Coverage;
import dev.tunelens.internal.model.jobs.Job;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Load over time, in at most 200 periods of a round length. */
final class LoadOverTime {
  private static final int MOST_PERIODS = 200;

  /** The jobs submitted in a period, and its mean numbers of GPUs. Its time is empty if undated. */
  record LoadPeriod(
      String time,
      double offset,
      @Nullable Integer submitted,
      double busy,
      double waiting,
      double demanded) {}

  private LoadOverTime() {}

  static List<LoadPeriod> of(GroupUsage group) {
    List<Job> jobs = group.jobs;
    double first =
        jobs.stream()
            .flatMapToDouble(job -> DoubleStream.of(job.submit(), job.life().start()))
            .filter(Double::isFinite)
            .min()
            .orElse(Double.NaN);
    double span = group.horizon - first;
    if (!(span > 0)) {
      return List.of();
    }
    double step =
        DoubleStream.concat(
                DoubleStream.of(60, 300, 900, 3600, 3 * 3600, 6 * 3600),
                DoubleStream.iterate(86_400, days -> 2 * days))
            .filter(seconds -> span / seconds < MOST_PERIODS - 1)
            .findFirst()
            .orElseThrow();
    double origin = Math.floor(first / step) * step;
    int[] submitted = new int[(int) ((group.horizon - origin) / step) + 1];
    StepFunction.Builder queue = new StepFunction.Builder();
    for (Job job : jobs) {
      if (!Double.isNaN(job.submit())) {
        submitted[(int) ((job.submit() - origin) / step)]++;
      }
      boolean started = job.life().progress() != Job.Progress.NEVER_STARTED;
      queue.add(job.submit(), started ? job.life().start() : group.left(job), job.gpus());
    }
    StepFunction busy = StepFunction.held(jobs);
    StepFunction waiting = queue.build();
    StepFunction demanded = StepFunction.demanded(jobs);
    boolean starts = busy.peak() > 0 && !Coverage.ofStartTimes(jobs).mostLack();
    boolean submits = IntStream.of(submitted).sum() > 0;
    List<LoadPeriod> periods = new ArrayList<>();
    for (int i = 0; i < submitted.length; i++) {
      double from = origin + i * step;
      periods.add(
          new LoadPeriod(
              first < Job.DATED_FROM ? "" : Instant.ofEpochSecond((long) from).toString(),
              i * step,
              submits ? submitted[i] : null,
              starts ? busy.mean(from, from + step) : Double.NaN,
              starts && submits ? waiting.mean(from, from + step) : Double.NaN,
              submits ? demanded.mean(from, from + step) : Double.NaN));
    }
    return periods;
  }
}
