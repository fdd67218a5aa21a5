package dev.tunelens.internal.analyses.latency;

import static dev.tunelens.internal.findings.Column.Rank.DETAIL;
import static dev.tunelens.internal.findings.Column.Rank.ESSENTIAL;
import static dev.tunelens.internal.findings.Column.Rank.USEFUL;

import dev.tunelens.internal.analyses.latency.LatencyChanges.Shift;
import dev.tunelens.internal.analyses.latency.LatencyGate.LabelCheck;
import dev.tunelens.internal.analyses.latency.StaleReads.SimulatedQuorum;
import dev.tunelens.internal.analyses.latency.StaleReads.VersionBound;
import dev.tunelens.internal.analyses.latency.TailPolicies.BestCase;
import dev.tunelens.internal.analyses.latency.TailPolicies.QueuedPolicy;
import dev.tunelens.internal.findings.AnalysisSpec;
import dev.tunelens.internal.findings.Column;
import dev.tunelens.internal.findings.Gate;
import dev.tunelens.internal.findings.TableSpec;
import dev.tunelens.internal.findings.TakeawayCode;
import dev.tunelens.internal.findings.Topic;
import dev.tunelens.internal.model.Unit;

/**
 * The tables and takeaways of {@code latency}. The column {@code log} stands only among several
 * logs.
 */
public interface LatencySpec {

  AnalysisSpec ANALYSIS =
      new AnalysisSpec(
          "latency",
          Labels.TABLE,
          Labels.FIRST_TOKEN,
          Percentiles.TABLE,
          Percentiles.TAIL,
          Changes.TABLE,
          Checks.TABLE,
          WhatIf.TABLE,
          UnderLoad.TABLE,
          Staleness.TABLE,
          Versions.TABLE);

  TakeawayCode TAIL = ANALYSIS.takeaway("latency-tail", Topic.TAIL);
  TakeawayCode FIRST_TOKEN = ANALYSIS.takeaway("latency-first-token", Topic.TAIL);
  TakeawayCode FAILURES = ANALYSIS.takeaway("latency-failures", Topic.TAIL);
  TakeawayCode CORRELATED = ANALYSIS.takeaway("latency-correlated", Topic.DOUBT);
  TakeawayCode CHANGE = ANALYSIS.takeaway("latency-change", Topic.CHANGED);
  TakeawayCode GATE_PASSED = ANALYSIS.takeaway("latency-gate-passed", Topic.CHANGED);
  TakeawayCode GATE_FAILED = ANALYSIS.takeaway("latency-gate-failed", Topic.CHANGED);
  TakeawayCode REDUNDANCY = ANALYSIS.takeaway("latency-redundancy", Topic.POLICY);
  TakeawayCode LOAD = ANALYSIS.takeaway("latency-load", Topic.POLICY);
  TakeawayCode STALE = ANALYSIS.takeaway("latency-staleness", Topic.POLICY);

  /** What the tables start with. */
  interface LogColumn {
    Column<String> LOG = Column.of("log", Column.Type.TEXT, Unit.NONE, ESSENTIAL);

    static <S> TableSpec<S> table(String name, TableSpec.Getter<S, String> log) {
      return new TableSpec<S>(name).with(LOG, log);
    }
  }

  /** Each whole log, and then each label. */
  interface Labels {
    TableSpec<LabelTimes> TABLE = LogColumn.table("latency", LabelTimes::logName);
    Column<String> LABEL = TABLE.text("label", ESSENTIAL, t -> t.group().label());
    Column<Long> REQUESTS = TABLE.count("requests", ESSENTIAL, LabelTimes::requests);
    Column<Long> FAILED = TABLE.count("failed", ESSENTIAL, LabelTimes::failed);
    Column<Double> MEAN = TABLE.seconds("mean", DETAIL, t -> t.times().mean());
    Column<Double> P50 = TABLE.seconds("p50", ESSENTIAL, t -> t.times().percentile(0.5));
    Column<Double> P90 = TABLE.seconds("p90", DETAIL, t -> t.times().percentile(0.9));
    Column<Double> P95 = TABLE.seconds("p95", USEFUL, t -> t.times().percentile(0.95));
    Column<Double> P99 = TABLE.seconds("p99", ESSENTIAL, t -> t.times().percentile(0.99));
    Column<Double> P999 = TABLE.seconds("p999", DETAIL, t -> t.times().percentile(0.999));
    Column<Double> P99_LOW = TABLE.seconds("p99_low", USEFUL, t -> t.low(0.99));
    Column<Double> P99_HIGH = TABLE.seconds("p99_high", USEFUL, t -> t.times().high(0.99));
    Column<Double> MIN = TABLE.seconds("min", DETAIL, t -> t.times().at(1));
    Column<Double> MAX = TABLE.seconds("max", DETAIL, LabelTimes::max);
    Column<Double> TAIL_RATIO =
        TABLE.number("tail_ratio", Unit.NONE, DETAIL, LabelTimes::tailRatio);
    TableSpec<LabelTimes> FIRST_TOKEN = TABLE.copy("first_token");
    Column<Double> CORRELATION =
        TABLE.number("correlation", Unit.NONE, DETAIL, LabelTimes::correlation);
  }

  /** Percentiles with their intervals: the usual ones, and enough to draw the tail. */
  interface Percentiles {
    TableSpec<LatencyPercentile> TABLE = LogColumn.table("percentiles", p -> p.whole().logName());
    Column<String> MEASURE = TABLE.text("measure", ESSENTIAL, LatencyPercentile::measure);
    Column<Double> PERCENTILE =
        TABLE.number("percentile", Unit.NONE, ESSENTIAL, LatencyPercentile::percent);
    Column<Double> VALUE = TABLE.seconds("value", ESSENTIAL, LatencyPercentile::value);
    Column<Double> LOW = TABLE.seconds("value_low", ESSENTIAL, LatencyPercentile::low);
    Column<Double> HIGH = TABLE.seconds("value_high", ESSENTIAL, LatencyPercentile::high);
    TableSpec<LatencyPercentile> TAIL = TABLE.copy("tail");
    Column<Double> ABOVE = TABLE.seconds("above", USEFUL, LatencyPercentile::above);
  }

  /** Each later log against the first. */
  interface Changes {
    TableSpec<Shift> TABLE = LogColumn.table("changes", Shift::logName);
    Column<Double> PERCENTILE = TABLE.number("percentile", Unit.NONE, ESSENTIAL, Shift::percent);
    Column<Double> BASELINE = TABLE.seconds("baseline", ESSENTIAL, Shift::before);
    Column<Double> CANDIDATE = TABLE.seconds("candidate", ESSENTIAL, Shift::after);
    Column<Double> CHANGE = TABLE.fraction("change", ESSENTIAL, Shift::relative);
    Column<Double> LOW = TABLE.fraction("change_low", USEFUL, Shift::low);
    Column<Double> HIGH = TABLE.fraction("change_high", USEFUL, Shift::high);
    Column<String> VERDICT = TABLE.text("verdict", ESSENTIAL, Shift::verdict);
  }

  /** What the gate found for each later log as a whole, and for each label. */
  interface Checks {
    TableSpec<LabelCheck> TABLE = LogColumn.table("gate", LabelCheck::logName);
    Column<String> LABEL = TABLE.text("label", ESSENTIAL, LabelCheck::label);
    Column<Double> PERCENTILE =
        TABLE.number("percentile", Unit.NONE, ESSENTIAL, LabelCheck::percent);
    Column<Double> BASELINE = TABLE.seconds("baseline", ESSENTIAL, LabelCheck::before);
    Column<Double> CANDIDATE = TABLE.seconds("candidate", ESSENTIAL, LabelCheck::after);
    Column<Double> CHANGE = TABLE.fraction("change", ESSENTIAL, LabelCheck::change);
    Column<Gate.Status> GATE = TABLE.text("gate", ESSENTIAL, c -> c.found().status());
    Column<Gate.Reason> GATE_REASON = TABLE.text("gate_reason", USEFUL, c -> c.found().reason());
  }

  /** The best case of each policy. */
  interface WhatIf {
    TableSpec<BestCase> TABLE = LogColumn.table("what_if", BestCase::logName);
    Column<String> POLICY = TABLE.text("policy", ESSENTIAL, b -> b.policy().name());
    Column<Double> DELAY = TABLE.seconds("delay", USEFUL, b -> b.policy().delay());
    Column<Double> EXTRA_LOAD = TABLE.fraction("extra_load", ESSENTIAL, BestCase::extraLoad);
    Column<Double> P50 = TABLE.seconds("p50", USEFUL, b -> b.percentile(0.5));
    Column<Double> P99 = TABLE.seconds("p99", ESSENTIAL, BestCase::p99);
    Column<Double> P999 = TABLE.seconds("p999", ESSENTIAL, b -> b.percentile(0.999));
    Column<Double> CHANGED_LOW = TABLE.fraction("changed_low", USEFUL, BestCase::changedLow);
    Column<Double> CHANGED_HIGH = TABLE.fraction("changed_high", USEFUL, BestCase::changedHigh);
    Column<Double> REBUILT = TABLE.fraction("rebuilt", DETAIL, BestCase::rebuilt);
  }

  /** Each policy behind a queue. One that overloads the servers has no times. */
  interface UnderLoad {
    TableSpec<QueuedPolicy> TABLE = LogColumn.table("under_load", QueuedPolicy::logName);
    Column<String> POLICY = TABLE.text("policy", ESSENTIAL, q -> q.policy().name());
    Column<Long> SERVERS = TABLE.count("servers", ESSENTIAL, q -> q.served().servers());
    Column<Double> UTILIZATION =
        TABLE.fraction("utilization", ESSENTIAL, q -> q.served().utilization());
    Column<Double> WAITED = TABLE.fraction("waited", USEFUL, QueuedPolicy::waited);
    Column<Double> MEAN = TABLE.seconds("mean", USEFUL, QueuedPolicy::mean);
    Column<Double> P50 = TABLE.seconds("p50", USEFUL, q -> q.percentile(0.5));
    Column<Double> P99 = TABLE.seconds("p99", ESSENTIAL, q -> q.percentile(0.99));
    Column<Double> P999 = TABLE.seconds("p999", USEFUL, q -> q.percentile(0.999));
  }

  /** How stale the reads of each quorum are, and what it costs. */
  interface Staleness {
    TableSpec<SimulatedQuorum> TABLE = LogColumn.table("staleness", SimulatedQuorum::logName);
    Column<Long> REPLICAS = TABLE.count("replicas", ESSENTIAL, s -> s.quorum().replicas());
    Column<Long> READS = TABLE.count("read_quorum", ESSENTIAL, s -> s.quorum().reads());
    Column<Long> WRITES = TABLE.count("write_quorum", ESSENTIAL, s -> s.quorum().writes());
    Column<Double> FRESH = TABLE.fraction("fresh", ESSENTIAL, SimulatedQuorum::fresh);
    Column<Double> WAIT = TABLE.seconds("wait_999", ESSENTIAL, SimulatedQuorum::untilFresh);
    Column<Double> READ =
        TABLE.seconds("read_999", USEFUL, s -> s.waits().read().percentile(0.999));
    Column<Double> WRITE =
        TABLE.seconds("write_999", USEFUL, s -> s.waits().write().percentile(0.999));
  }

  /** The least chance that a read sees one of the latest so many versions. */
  interface Versions {
    TableSpec<VersionBound> TABLE =
        new TableSpec<VersionBound>("versions")
            .with(Staleness.REPLICAS, v -> (long) v.quorum().replicas())
            .with(Staleness.READS, v -> (long) v.quorum().reads())
            .with(Staleness.WRITES, v -> (long) v.quorum().writes());
    Column<Long> VERSIONS = TABLE.count("versions", ESSENTIAL, VersionBound::versions);
    Column<Double> CHANCE = TABLE.fraction("chance", ESSENTIAL, VersionBound::chance);
  }
}
