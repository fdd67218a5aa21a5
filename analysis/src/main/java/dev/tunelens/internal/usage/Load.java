package dev.tunelens.internal.usage;

import dev.tunelens.internal.cluster.Coverage;
import dev.tunelens.internal.cluster.Job;
import dev.tunelens.internal.cluster.JobSheet;
import dev.tunelens.internal.cluster.Timeline;
import dev.tunelens.internal.findings.Heading;
import dev.tunelens.internal.model.Unit;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Load over time, in at most 200 periods of a round length. */
final class Load {
  static final List<Heading> HEADINGS =
      List.of(
          Heading.text("time"),
          Heading.number("offset", Unit.SECONDS),
          Heading.count("jobs_submitted"),
          Heading.number("gpus_busy", Unit.NONE),
          Heading.number("gpus_waiting", Unit.NONE),
          Heading.number("gpus_demanded", Unit.NONE));

  private static final int MOST_PERIODS = 200;

  private Load() {}

  static void add(JobSheet sheet, Map<String, String> key, Population population) {
    List<Job> jobs = population.jobs;
    double first =
        DoubleStream.concat(
                jobs.stream().mapToDouble(Job::submit),
                jobs.stream().mapToDouble(job -> job.life().start()))
            .filter(Double::isFinite)
            .min()
            .orElse(Double.NaN);
    double span = population.horizon - first;
    if (!(span > 0)) {
      return;
    }
    double step =
        DoubleStream.concat(
                DoubleStream.of(60, 300, 900, 3600, 3 * 3600, 6 * 3600),
                DoubleStream.iterate(86_400, days -> 2 * days))
            .filter(seconds -> span / seconds < MOST_PERIODS - 1)
            .findFirst()
            .orElseThrow();
    double origin = Math.floor(first / step) * step;
    int[] submitted = new int[(int) ((population.horizon - origin) / step) + 1];
    Timeline.Builder queue = new Timeline.Builder();
    for (Job job : jobs) {
      if (!Double.isNaN(job.submit())) {
        submitted[(int) ((job.submit() - origin) / step)]++;
      }
      queue.add(
          job.submit(),
          job.life().progress() == Job.Progress.NEVER_STARTED
              ? population.left(job)
              : job.life().start(),
          job.gpus());
    }
    Timeline busy = Timeline.held(jobs);
    Timeline waiting = queue.build();
    Timeline demanded = Timeline.demanded(jobs);
    boolean starts = busy.peak() > 0 && !Coverage.ofStartTimes(jobs).mostLack();
    boolean submits = IntStream.of(submitted).sum() > 0;
    for (int i = 0; i < submitted.length; i++) {
      double from = origin + i * step;
      sheet.add(
          key,
          first < Job.DATED_FROM ? "" : Instant.ofEpochSecond((long) from).toString(),
          i * step,
          submits ? Integer.valueOf(submitted[i]) : null,
          starts ? busy.mean(from, from + step) : Double.NaN,
          starts && submits ? waiting.mean(from, from + step) : Double.NaN,
          submits ? demanded.mean(from, from + step) : Double.NaN);
    }
  }
}
