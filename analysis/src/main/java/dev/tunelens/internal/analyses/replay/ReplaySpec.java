package dev.tunelens.internal.analyses.replay;

import static dev.tunelens.internal.findings.Column.Rank.DETAIL;
import static dev.tunelens.internal.findings.Column.Rank.ESSENTIAL;
import static dev.tunelens.internal.findings.Column.Rank.HIDDEN;
import static dev.tunelens.internal.findings.Column.Rank.USEFUL;

import dev.tunelens.internal.analyses.cluster.JobColumns;
import dev.tunelens.internal.findings.AnalysisSpec;
import dev.tunelens.internal.findings.Column;
import dev.tunelens.internal.findings.Priority;
import dev.tunelens.internal.findings.TableSpec;
import dev.tunelens.internal.findings.TakeawayCode;
import dev.tunelens.internal.findings.Topic;
import dev.tunelens.internal.model.Unit;

/** The tables and takeaways of {@code replay}. */
public interface ReplaySpec {
  AnalysisSpec ANALYSIS =
      new AnalysisSpec(
          "replay",
          PolicyResult.TOTAL,
          PolicyResult.BY_TENANT,
          PolicyResult.BY_SIZE,
          PolicyQuantiles.TABLE,
          ReplayedJob.TABLE);

  TakeawayCode UNCONTENDED = ANALYSIS.takeaway("replay-uncontended", Topic.POLICY);
  TakeawayCode FASTEST = ANALYSIS.takeaway("replay-fastest", Topic.POLICY);
  TakeawayCode FAIREST = ANALYSIS.takeaway("replay-fairest", Topic.POLICY, Priority.DETAIL);

  /** What a policy did with all jobs, and with those of each tenant and size. */
  interface PolicyResult {
    TableSpec<?> TOTAL = new TableSpec<>("replay");
    Column<Scheduler> POLICY = TOTAL.text("policy", ESSENTIAL);
    Column<Long> JOBS = TOTAL.add(JobColumns.JOBS);
    Column<Double> MEAN_JCT = TOTAL.seconds("mean_jct", ESSENTIAL);
    Column<Double> MEAN_WAIT = TOTAL.seconds("mean_wait", ESSENTIAL);
    Column<Double> RHO_MEDIAN = TOTAL.number("rho_median", Unit.NONE, ESSENTIAL);
    Column<Double> RHO_MAX = TOTAL.number("rho_max", Unit.NONE, ESSENTIAL);
    Column<Double> RHO_P95 = TOTAL.number("rho_p95", Unit.NONE, DETAIL);
    Column<Double> UNFAIR_SHARE = TOTAL.fraction("unfair_share", USEFUL);
    Column<Double> MEAN_DELAY = TOTAL.seconds("mean_delay", USEFUL);
    Column<Double> MEDIAN_JCT = TOTAL.seconds("median_jct", DETAIL);
    Column<Double> P95_JCT = TOTAL.seconds("p95_jct", DETAIL);
    Column<Long> JOBS_THAT_WAITED = TOTAL.count("jobs_that_waited", DETAIL);
    TableSpec<?> BY_TENANT = TOTAL.copyAfter("tenants", JobColumns.TENANT);
    TableSpec<?> BY_SIZE = TOTAL.copyAfter("sizes", JobColumns.SIZE);

    // Only for all jobs together.
    Column<Double> UTILIZATION = TOTAL.fraction("utilization", ESSENTIAL);
    Column<Double> MAKESPAN = TOTAL.seconds("makespan", DETAIL);
    Column<Long> PREEMPTIONS = TOTAL.count("preemptions", DETAIL);
    Column<Long> POOL = TOTAL.count("pool", DETAIL);
  }

  /** Distributions over the jobs, under each policy. */
  interface PolicyQuantiles {
    TableSpec<?> TABLE = new TableSpec<>("quantiles");
    Column<Scheduler> POLICY = TABLE.add(PolicyResult.POLICY);
    Column<Double> QUANTILE = TABLE.add(JobColumns.QUANTILE);
    Column<Double> JCT = TABLE.seconds("jct", ESSENTIAL);
    Column<Double> RHO = TABLE.number("rho", Unit.NONE, ESSENTIAL);
  }

  /** Each job under each policy, on request. */
  interface ReplayedJob {
    TableSpec<?> TABLE = new TableSpec<>("per_job");
    Column<Scheduler> POLICY = TABLE.add(PolicyResult.POLICY);
    Column<String> ID = TABLE.text("job_id", ESSENTIAL);
    Column<String> USER = TABLE.add(JobColumns.USER);
    Column<String> TENANT = TABLE.add(JobColumns.TENANT);
    Column<Long> GPUS = TABLE.add(JobColumns.GPUS);
    Column<Double> DURATION = TABLE.seconds("duration", ESSENTIAL);
    Column<Double> WAIT = TABLE.seconds("wait", ESSENTIAL);
    Column<Double> JCT = TABLE.seconds("jct", ESSENTIAL);
    Column<Double> RHO = TABLE.number("rho", Unit.NONE, ESSENTIAL);
    Column<Double> SUBMIT = TABLE.seconds("submit", HIDDEN);
    Column<Double> START = TABLE.seconds("start", HIDDEN);
    Column<Double> END = TABLE.seconds("end", HIDDEN);
  }
}
