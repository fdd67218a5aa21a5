package dev.tunelens.internal.analyses.latency;

import dev.tunelens.internal.analyses.latency.LatencySpec.Labels;
import dev.tunelens.internal.analyses.latency.LatencySpec.Percentiles;
import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.model.requests.RequestGroup;
import dev.tunelens.internal.model.requests.Requests;
import dev.tunelens.internal.model.runs.NumberText;
import dev.tunelens.internal.stats.tail.Empirical;
import java.util.List;

/** The percentiles of each log and label, and then whatever else was asked of the logs. */
public final class Latency {
  static final List<Double> USUAL = List.of(50.0, 90.0, 95.0, 99.0, 99.9);

  private static final double HIGH_CORRELATION = 0.3;

  private Latency() {}

  public static Findings of(LatencyOptions options) {
    LatencyAnswer answer = new LatencyAnswer(options);
    List<Requests> logs = options.files.logs();
    logs.forEach(log -> whole(answer, log));
    for (Requests log : logs) {
      for (RequestGroup label : log.labels().size() > 1 ? log.labels() : List.<RequestGroup>of()) {
        answer.add(Labels.TABLE, new LabelTimes(answer.name(log), log, label, label.latency()));
        if (label.firstToken().size() > 0) {
          answer.add(
              Labels.FIRST_TOKEN, new LabelTimes(answer.name(log), log, label, label.firstToken()));
        }
      }
    }
    for (Requests log : logs.subList(1, logs.size())) {
      LatencyChanges.add(answer, logs.get(0), log);
      if (!Double.isNaN(options.tolerance)) {
        new LatencyGate(answer, logs.get(0), log).judge();
      }
    }
    for (Requests log : logs) {
      if (log.all().latency().size() > 0) {
        TailPolicies.add(answer, log);
        options.quorums.forEach(quorum -> StaleReads.add(answer, log, quorum));
      }
    }
    options.quorums.forEach(quorum -> StaleReads.versions(answer, quorum));
    return answer.findings();
  }

  private static void whole(LatencyAnswer answer, Requests log) {
    RequestGroup all = log.all();
    Empirical latency = all.latency();
    LabelTimes whole = new LabelTimes(answer.name(log), log, all, latency);
    answer.add(Labels.TABLE, whole);
    if (latency.size() > 0) {
      answer.say(LatencySpec.TAIL, log, Labels.TABLE, 1, sentence(answer, "Latency", log, latency));
      percentiles(answer, "latency", whole);
    } else {
      answer.note(
          NoteCode.REQUESTS_ALL_FAILED
              .note(
                  "Every request failed, so there are no latencies. For a table, check the columns status and failed.")
              .at(log.name()));
    }
    if (all.failed() > 0) {
      answer.say(
          LatencySpec.FAILURES,
          log,
          Labels.TABLE,
          1,
          "%s of %s failed (%s).\nThe percentiles leave failures out."
              .formatted(
                  Words.number(all.failed()),
                  Words.count(all.requests(), "request"),
                  NumberText.percent((double) all.failed() / (double) all.requests())));
    }
    if (all.firstToken().size() > 0) {
      LabelTimes firstToken = new LabelTimes(answer.name(log), log, all, all.firstToken());
      answer.add(Labels.FIRST_TOKEN, firstToken);
      answer.say(
          LatencySpec.FIRST_TOKEN,
          log,
          Labels.FIRST_TOKEN,
          1,
          sentence(answer, "Time to first token", log, all.firstToken()));
      percentiles(answer, "first_token", firstToken);
    }
    // Without any dependence, the correlation has a standard error of 1/√n.
    if (log.correlation() > Math.max(HIGH_CORRELATION, 2 / Math.sqrt((double) latency.size()))) {
      answer.say(
          LatencySpec.CORRELATED,
          log,
          Labels.TABLE,
          1,
          "Slow requests come together (rank correlation %s), as with queueing or drift. The intervals are then too narrow, and copies would help less than shown."
              .formatted(NumberText.digits(log.correlation(), 2)));
    }
  }

  private static String sentence(LatencyAnswer answer, String what, Requests log, Empirical times) {
    double median = times.percentile(0.5);
    double p99 = times.percentile(0.99);
    double high = times.high(0.99);
    return "%s is %s%s at the median and %s at p99%s.\n%s"
        .formatted(
            what,
            log.binned() ? "at most " : "",
            answer.time(median),
            answer.time(p99),
            median > 0 && p99 >= 1.1 * median
                ? ", " + NumberText.digits(p99 / median, 2) + " times as long"
                : "",
            Double.isNaN(high)
                ? "The true p99 may be far higher: bounding it takes %s successful requests, and the log has %s."
                    .formatted(Empirical.needed(0.99), times.size())
                : "The 95%% interval of p99 is %s to %s."
                    .formatted(answer.time(low(log, times, 0.99)), answer.time(high)));
  }

  /** In a histogram, a value may lie anywhere above the row before its own. */
  static double low(Requests log, Empirical times, double p) {
    double low = times.low(p);
    return log.binned() ? times.previous(low) : low;
  }

  private static void percentiles(LatencyAnswer answer, String measure, LabelTimes whole) {
    for (double percent : USUAL) {
      answer.add(Percentiles.TABLE, new LatencyPercentile(whole, measure, percent));
    }
    // Six points for each tenfold step into the tail, as far as there are requests.
    double requests = (double) whole.times().size();
    for (double oneIn = 1; oneIn < requests; oneIn *= 10) {
      for (double step : new double[] {1.25, 2, 3, 5, 7, 10}) {
        if (oneIn * step <= requests) {
          answer.add(
              Percentiles.TAIL, new LatencyPercentile(whole, measure, 100 - 100 / (oneIn * step)));
        }
      }
    }
  }
}
