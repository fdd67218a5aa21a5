package dev.tunelens.internal.analyses.latency;

import dev.tunelens.internal.analyses.latency.LatencySpec.Staleness;
import dev.tunelens.internal.analyses.latency.LatencySpec.Versions;
import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.findings.TableBuilder;
import dev.tunelens.internal.model.requests.Requests;
import dev.tunelens.internal.model.runs.NumberText;
import dev.tunelens.internal.stats.tail.Empirical;
import dev.tunelens.internal.stats.tail.Quorum;
import java.util.List;

/** How stale a replicated store's reads would be, given a log's delays. */
final class StaleReads {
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
    double fresh = 1 - waits.untilFresh().survival(0);
    double wait = waits.untilFresh().percentile(0.999);
    setting(answer.row(Staleness.TABLE, log), quorum)
        .set(Staleness.FRESH, fresh)
        .set(Staleness.WAIT, wait)
        .set(Staleness.READ, waits.read().percentile(0.999))
        .set(Staleness.WRITE, waits.write().percentile(0.999));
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
      setting(answer.row(Versions.TABLE), quorum)
          .set(Versions.VERSIONS, versions)
          .set(Versions.CHANCE, quorum.withinVersions(versions));
    }
  }

  private static TableBuilder.RowBuilder setting(TableBuilder.RowBuilder row, Quorum quorum) {
    return row.set(Staleness.REPLICAS, quorum.replicas())
        .set(Staleness.READS, quorum.reads())
        .set(Staleness.WRITES, quorum.writes());
  }
}
