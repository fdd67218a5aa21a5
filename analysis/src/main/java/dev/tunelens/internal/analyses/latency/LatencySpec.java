package dev.tunelens.internal.analyses.latency;

import static dev.tunelens.internal.findings.Column.Rank.DETAIL;
import static dev.tunelens.internal.findings.Column.Rank.ESSENTIAL;
import static dev.tunelens.internal.findings.Column.Rank.USEFUL;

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
    TableSpec<?> TABLE = new TableSpec<>("log");
    Column<String> LOG = TABLE.text("log", ESSENTIAL);
  }

  /** Each whole log, and then each label. */
  interface Labels {
    TableSpec<?> TABLE = LogColumn.TABLE.copy("latency");
    Column<String> LABEL = TABLE.text("label", ESSENTIAL);
    Column<Long> REQUESTS = TABLE.count("requests", ESSENTIAL);
    Column<Long> FAILED = TABLE.count("failed", ESSENTIAL);
    Column<Double> MEAN = TABLE.seconds("mean", DETAIL);
    Column<Double> P50 = TABLE.seconds("p50", ESSENTIAL);
    Column<Double> P90 = TABLE.seconds("p90", DETAIL);
    Column<Double> P95 = TABLE.seconds("p95", USEFUL);
    Column<Double> P99 = TABLE.seconds("p99", ESSENTIAL);
    Column<Double> P999 = TABLE.seconds("p999", DETAIL);
    Column<Double> P99_LOW = TABLE.seconds("p99_low", USEFUL);
    Column<Double> P99_HIGH = TABLE.seconds("p99_high", USEFUL);
    Column<Double> MIN = TABLE.seconds("min", DETAIL);
    Column<Double> MAX = TABLE.seconds("max", DETAIL);
    Column<Double> TAIL_RATIO = TABLE.number("tail_ratio", Unit.NONE, DETAIL);
    TableSpec<?> FIRST_TOKEN = TABLE.copy("first_token");
    Column<Double> CORRELATION = TABLE.number("correlation", Unit.NONE, DETAIL);
  }

  /** Percentiles with their intervals: the usual ones, and enough to draw the tail. */
  interface Percentiles {
    TableSpec<?> TABLE = LogColumn.TABLE.copy("percentiles");
    Column<String> MEASURE = TABLE.text("measure", ESSENTIAL);
    Column<Double> PERCENTILE = TABLE.number("percentile", Unit.NONE, ESSENTIAL);
    Column<Double> VALUE = TABLE.seconds("value", ESSENTIAL);
    Column<Double> LOW = TABLE.seconds("value_low", ESSENTIAL);
    Column<Double> HIGH = TABLE.seconds("value_high", ESSENTIAL);
    TableSpec<?> TAIL = TABLE.copy("tail");
    Column<Double> ABOVE = TABLE.seconds("above", USEFUL);
  }

  /** Each later log against the first. */
  interface Changes {
    TableSpec<?> TABLE = LogColumn.TABLE.copy("changes");
    Column<Double> PERCENTILE = TABLE.number("percentile", Unit.NONE, ESSENTIAL);
    Column<Double> BASELINE = TABLE.seconds("baseline", ESSENTIAL);
    Column<Double> CANDIDATE = TABLE.seconds("candidate", ESSENTIAL);
    Column<Double> CHANGE = TABLE.fraction("change", ESSENTIAL);
    Column<Double> LOW = TABLE.fraction("change_low", USEFUL);
    Column<Double> HIGH = TABLE.fraction("change_high", USEFUL);
    Column<String> VERDICT = TABLE.text("verdict", ESSENTIAL);
  }

  /** What the gate found for each later log as a whole, and for each label. */
  interface Checks {
    TableSpec<?> TABLE = LogColumn.TABLE.copy("gate");
    Column<String> LABEL = TABLE.text("label", ESSENTIAL);
    Column<Double> PERCENTILE = TABLE.number("percentile", Unit.NONE, ESSENTIAL);
    Column<Double> BASELINE = TABLE.seconds("baseline", ESSENTIAL);
    Column<Double> CANDIDATE = TABLE.seconds("candidate", ESSENTIAL);
    Column<Double> CHANGE = TABLE.fraction("change", ESSENTIAL);
    Column<Gate.Status> GATE = TABLE.text("gate", ESSENTIAL);
    Column<Gate.Reason> GATE_REASON = TABLE.text("gate_reason", USEFUL);
  }

  /** The best case of each policy. */
  interface WhatIf {
    TableSpec<?> TABLE = LogColumn.TABLE.copy("what_if");
    Column<String> POLICY = TABLE.text("policy", ESSENTIAL);
    Column<Double> DELAY = TABLE.seconds("delay", USEFUL);
    Column<Double> EXTRA_LOAD = TABLE.fraction("extra_load", ESSENTIAL);
    Column<Double> P50 = TABLE.seconds("p50", USEFUL);
    Column<Double> P99 = TABLE.seconds("p99", ESSENTIAL);
    Column<Double> P999 = TABLE.seconds("p999", ESSENTIAL);
    Column<Double> CHANGED_LOW = TABLE.fraction("changed_low", USEFUL);
    Column<Double> CHANGED_HIGH = TABLE.fraction("changed_high", USEFUL);
    Column<Double> REBUILT = TABLE.fraction("rebuilt", DETAIL);
  }

  /** Each policy behind a queue. One that overloads the servers has no times. */
  interface UnderLoad {
    TableSpec<?> TABLE = LogColumn.TABLE.copy("under_load");
    Column<String> POLICY = TABLE.text("policy", ESSENTIAL);
    Column<Long> SERVERS = TABLE.count("servers", ESSENTIAL);
    Column<Double> UTILIZATION = TABLE.fraction("utilization", ESSENTIAL);
    Column<Double> WAITED = TABLE.fraction("waited", USEFUL);
    Column<Double> MEAN = TABLE.seconds("mean", USEFUL);
    Column<Double> P50 = TABLE.seconds("p50", USEFUL);
    Column<Double> P99 = TABLE.seconds("p99", ESSENTIAL);
    Column<Double> P999 = TABLE.seconds("p999", USEFUL);
  }

  /** How stale the reads of each quorum are, and what it costs. */
  interface Staleness {
    TableSpec<?> TABLE = LogColumn.TABLE.copy("staleness");
    Column<Long> REPLICAS = TABLE.count("replicas", ESSENTIAL);
    Column<Long> READS = TABLE.count("read_quorum", ESSENTIAL);
    Column<Long> WRITES = TABLE.count("write_quorum", ESSENTIAL);
    Column<Double> FRESH = TABLE.fraction("fresh", ESSENTIAL);
    Column<Double> WAIT = TABLE.seconds("wait_999", ESSENTIAL);
    Column<Double> READ = TABLE.seconds("read_999", USEFUL);
    Column<Double> WRITE = TABLE.seconds("write_999", USEFUL);
  }

  /** The least chance that a read sees one of the latest so many versions. */
  interface Versions {
    TableSpec<?> TABLE =
        new TableSpec<>("versions")
            .copyAfter("versions", Staleness.REPLICAS, Staleness.READS, Staleness.WRITES);
    Column<Long> VERSIONS = TABLE.count("versions", ESSENTIAL);
    Column<Double> CHANCE = TABLE.fraction("chance", ESSENTIAL);
  }
}
