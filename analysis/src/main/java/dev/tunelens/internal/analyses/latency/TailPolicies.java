package dev.tunelens.internal.analyses.latency;

import dev.tunelens.TraceException;
import dev.tunelens.internal.analyses.latency.LatencySpec.UnderLoad;
import dev.tunelens.internal.analyses.latency.LatencySpec.WhatIf;
import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.model.requests.Requests;
import dev.tunelens.internal.model.runs.NumberText;
import dev.tunelens.internal.stats.tail.Empirical;
import dev.tunelens.internal.stats.tail.QueueSimulation;
import dev.tunelens.internal.stats.tail.Redundancy;
import java.util.ArrayList;
import java.util.List;

/** What redundancy would do to a tail: at best, and under load. */
final class TailPolicies {
  /**
   * The accuracy of rebuilt answers on image classifiers: Kosaian et al., Learning a Code (2018).
   */
  private static final double LEAST_RECOVERY = 0.64;

  private static final double MOST_RECOVERY = 0.98;

  /** Closer to full, the queue does not settle within a simulation. */
  private static final double MOST_UTILIZATION = 0.98;

  /** A policy's best case: independent copies, and no new queueing. */
  record BestCase(
      String logName, Redundancy policy, Empirical latency, double p99, double rebuilt) {
    static BestCase of(String logName, Redundancy policy, Empirical latency) {
      return new BestCase(
          logName, policy, latency, policy.percentile(latency, 0.99), policy.rebuiltShare(latency));
    }

    double percentile(double p) {
      return policy.percentile(latency, p);
    }

    double extraLoad() {
      return policy.extraLoad(latency);
    }

    /** The least share of answers that change. */
    double changedLow() {
      return rebuilt * (1 - MOST_RECOVERY);
    }

    double changedHigh() {
      return rebuilt * (1 - LEAST_RECOVERY);
    }
  }

  /** A policy behind a simulated queue. Its measures are NaN if it overloads the servers. */
  record QueuedPolicy(String logName, Redundancy policy, QueueSimulation.Served served) {
    boolean stable() {
      return served.utilization() < MOST_UTILIZATION;
    }

    double waited() {
      return stable() ? served.waited() : Double.NaN;
    }

    double mean() {
      return stable() ? served.response().mean() : Double.NaN;
    }

    double percentile(double p) {
      return stable() ? served.response().percentile(p) : Double.NaN;
    }
  }

  private TailPolicies() {}

  static void add(LatencyAnswer answer, Requests log) {
    LatencyOptions options = answer.options;
    if (log.binned()) {
      if (options.servers > 0 || !options.quorums.isEmpty() || !Double.isNaN(options.delay)) {
        throw TraceException.input(
            "%s is a histogram, which is too coarse for --delay, --rate and --quorum. Name a log of single requests."
                .formatted(log.name()));
      }
      return;
    }
    Empirical latency = log.all().latency();
    double delay = Double.isNaN(options.delay) ? latency.percentile(0.95) : options.delay;
    List<Redundancy> policies = Redundancy.all(delay);
    List<String> gains = new ArrayList<>();
    for (Redundancy policy : policies) {
      BestCase best = BestCase.of(answer.name(log), policy, latency);
      answer.add(WhatIf.TABLE, best);
      // Generated text cannot be rebuilt from a parity query.
      boolean suits = policy.k() == 0 || (policy.k() == 4 && log.all().firstToken().size() == 0);
      if (suits && best.p99() < 0.9 * latency.percentile(0.99) && best.p99() < latency.low(0.99)) {
        gains.add(gain(answer, best));
      }
    }
    answer.note(
        NoteCode.REDUNDANCY_ASSUMED.note(
            "The table what_if holds best cases: copies are independent and add no queueing, though a long request is long on every replica. Parity suits outputs of fixed size, not generated text."));
    if (!gains.isEmpty() && latency.size() >= 100 && options.files.logs().size() == 1) {
      answer.say(
          LatencySpec.REDUNDANCY,
          log,
          WhatIf.TABLE,
          policies.size(),
          "At best, p99 would fall to " + String.join("; to ", gains) + ".");
    }
    if (options.servers > 0) {
      underLoad(answer, log, policies);
    }
  }

  private static String gain(LatencyAnswer answer, BestCase best) {
    Redundancy policy = best.policy();
    String load = NumberText.percent(best.extraLoad()) + " more load";
    if (policy.k() > 0) {
      return "%s with a parity model for every %s requests (%s, and %s to %s of answers change)"
          .formatted(
              answer.time(best.p99()),
              policy.k(),
              load,
              NumberText.percent(best.changedLow()),
              NumberText.percent(best.changedHigh()));
    }
    return "%s with %s (%s)"
        .formatted(
            answer.time(best.p99()),
            policy.delay() == 0 ? "two copies" : "a copy sent after " + answer.time(policy.delay()),
            load);
  }

  private static void underLoad(LatencyAnswer answer, Requests log, List<Redundancy> policies) {
    int servers = answer.options.servers;
    List<String> results = new ArrayList<>();
    for (Redundancy policy : policies) {
      int used = simulate(answer, log, policy, servers, results);
      if (used > servers) {
        simulate(answer, log, Redundancy.NONE, used, results);
      }
    }
    answer.say(
        LatencySpec.LOAD,
        log,
        UnderLoad.TABLE,
        results.size(),
        "Simulated p99 at %s requests a second, by policy: %s."
            .formatted(
                NumberText.exact(answer.options.rate),
                String.join("; ", results.stream().distinct().toList())));
    answer.note(
        NoteCode.QUEUE_ASSUMED.note(
            "The table under_load takes the log's latencies for service times, which holds only if it was lightly loaded. Arrivals are Poisson, and no copy is cancelled."));
  }

  /** Adds a row and a phrase, and returns how many servers the policy used. */
  private static int simulate(
      LatencyAnswer answer, Requests log, Redundancy policy, int servers, List<String> results) {
    QueueSimulation.Served served =
        QueueSimulation.run(
            log.all().latency(), servers, answer.options.rate, policy, answer.options.seed);
    QueuedPolicy queued = new QueuedPolicy(answer.name(log), policy, served);
    answer.add(UnderLoad.TABLE, queued);
    results.add(
        "%s on %s, %s"
            .formatted(
                policy.name(),
                Words.count(served.servers(), "server"),
                queued.stable() ? answer.time(queued.percentile(0.99)) : "overloaded"));
    return served.servers();
  }
}
