package dev.tunelens.internal.analyses.latency;

import dev.tunelens.internal.analyses.latency.LatencySpec.Staleness;
import dev.tunelens.internal.analyses.latency.LatencySpec.Versions;
import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.model.requests.Requests;
import dev.tunelens.internal.model.runs.NumberText;
import dev.tunelens.internal.stats.tail.Empirical;
import dev.tunelens.internal.stats.tail.Quorum;
import java.util.List;

/** How stale a replicated store's reads would be, given a log's delays. */
final class StaleReads {
  /** A quorum's simulated reads and writes. */
  record SimulatedQuorum(String logName, Quorum quorum, Quorum.Waits waits) {
    /** The share of reads that are fresh just after a write commits. */
    double fresh() {
      return 1 - waits.untilFresh().survival(0);
    }

    /** How long after a write 99.9% of reads are fresh. */
    double untilFresh() {
      return waits.untilFresh().percentile(0.999);
    }
  }

  /** A read that may see any of the latest so many versions. */
  record VersionBound(Quorum quorum, int versions) {
    double chance() {
      return quorum.withinVersions(versions);
    }
  }

  private StaleReads() {}

  static void add(LatencyAnswer answer, Requests log, Quorum quorum) {
    Empirical trips = log.all().latency();
    boolean halved = log.oneWay().isEmpty();
    if (halved) {
      answer.note(
          NoteCode.ROUND_TRIPS_HALVED.note(
              "Staleness takes each latency for one replica's round trip, and half of one for each one-way delay. If writes are slower than reads, give a table of w, a, r and s."));
    }
    Quorum.Waits waits =
        quorum.simulate(
            halved ? List.of(trips, trips, trips, trips) : log.oneWay(),
            halved ? 0.5 : 1,
            answer.options.seed);
    SimulatedQuorum simulated = new SimulatedQuorum(answer.name(log), quorum, waits);
    answer.add(Staleness.TABLE, simulated);
    double fresh = simulated.fresh();
    double wait = simulated.untilFresh();
    String outcome =
        quorum.reads() + quorum.writes() > quorum.replicas()
            ? "every read is fresh, since the quorums overlap"
            : "%s%% of reads are fresh just after a write commits%s"
                .formatted(
                    fresh > 0.999 ? "over 99.9" : NumberText.digits(100 * fresh, 3),
                    wait > 0 ? ", and 99.9% after " + answer.time(wait) : "");
    answer.say(
        LatencySpec.STALE,
        log,
        Staleness.TABLE,
        1,
        "With N=%s, R=%s and W=%s, %s."
            .formatted(quorum.replicas(), quorum.reads(), quorum.writes(), outcome));
  }

  static void versions(LatencyAnswer answer, Quorum quorum) {
    for (int versions : new int[] {1, 2, 3, 5, 10}) {
      answer.add(Versions.TABLE, new VersionBound(quorum, versions));
    }
  }
}
