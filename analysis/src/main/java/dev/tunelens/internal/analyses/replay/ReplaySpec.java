package dev.tunelens.internal.analyses.replay;

import static dev.tunelens.internal.findings.Column.Rank.DETAIL;
import static dev.tunelens.internal.findings.Column.Rank.ESSENTIAL;
import static dev.tunelens.internal.findings.Column.Rank.HIDDEN;
import static dev.tunelens.internal.findings.Column.Rank.USEFUL;

import dev.tunelens.internal.analyses.cluster.JobColumns;
import dev.tunelens.internal.analyses.replay.PolicyOutcome.PolicyQuantile;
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
    TableSpec<PolicyOutcome> TOTAL = new TableSpec<>("replay");
    Column<Scheduler> POLICY = TOTAL.text("policy", ESSENTIAL, o -> o.schedule.scheduler);
    Column<Long> JOBS = TOTAL.add(JobColumns.JOBS, o -> (long) o.jobs.size());
    Column<Double> MEAN_JCT = TOTAL.seconds("mean_jct", ESSENTIAL, PolicyOutcome::meanJct);
    Column<Double> MEAN_WAIT = TOTAL.seconds("mean_wait", ESSENTIAL, PolicyOutcome::meanWait);
    Column<Double> RHO_MEDIAN = TOTAL.number("rho_median", Unit.NONE, ESSENTIAL, o -> o.medianRho);
    Column<Double> RHO_MAX = TOTAL.number("rho_max", Unit.NONE, ESSENTIAL, o -> o.maxRho);
    Column<Double> RHO_P95 = TOTAL.number("rho_p95", Unit.NONE, DETAIL, o -> o.p95Rho);
    Column<Double> UNFAIR_SHARE =
        TOTAL.fraction("unfair_share", USEFUL, PolicyOutcome::unfairShare);
    Column<Double> MEAN_DELAY = TOTAL.seconds("mean_delay", USEFUL, PolicyOutcome::meanDelay);
    Column<Double> MEDIAN_JCT = TOTAL.seconds("median_jct", DETAIL, o -> o.medianJct);
    Column<Double> P95_JCT = TOTAL.seconds("p95_jct", DETAIL, o -> o.p95Jct);
    Column<Long> JOBS_THAT_WAITED =
        TOTAL.count("jobs_that_waited", DETAIL, PolicyOutcome::jobsThatWaited);
    TableSpec<PolicyOutcome> BY_TENANT =
        new TableSpec<PolicyOutcome>("tenants")
            .with(JobColumns.TENANT, o -> o.first().owner().tenant())
            .withAll(TOTAL, o -> o);
    TableSpec<PolicyOutcome> BY_SIZE =
        new TableSpec<PolicyOutcome>("sizes")
            .with(JobColumns.SIZE, o -> o.first().size())
            .withAll(TOTAL, o -> o);

    // Only for all jobs together.
    Column<Double> UTILIZATION =
        TOTAL.fraction("utilization", ESSENTIAL, o -> o.schedule.utilization());
    Column<Double> MAKESPAN = TOTAL.seconds("makespan", DETAIL, o -> o.schedule.makespan());
    Column<Long> PREEMPTIONS = TOTAL.count("preemptions", DETAIL, o -> o.schedule.preemptions());
    Column<Long> POOL = TOTAL.count("pool", DETAIL, o -> o.schedule.poolSize());
  }

  /** Distributions over the jobs, under each policy. */
  interface PolicyQuantiles {
    TableSpec<PolicyQuantile> TABLE = new TableSpec<>("quantiles");
    Column<Scheduler> POLICY = TABLE.add(PolicyResult.POLICY, PolicyQuantile::scheduler);
    Column<Double> QUANTILE = TABLE.add(JobColumns.QUANTILE, PolicyQuantile::quantile);
    Column<Double> JCT = TABLE.seconds("jct", ESSENTIAL, PolicyQuantile::jct);
    Column<Double> RHO = TABLE.number("rho", Unit.NONE, ESSENTIAL, PolicyQuantile::rho);
  }

  /** Each job under each policy, on request. */
  interface ReplayedJob {
    TableSpec<ScheduledJob> TABLE = new TableSpec<>("per_job");
    Column<Scheduler> POLICY = TABLE.add(PolicyResult.POLICY, j -> j.schedule().scheduler);
    Column<String> ID = TABLE.text("job_id", ESSENTIAL, j -> j.job().id());
    Column<String> USER = TABLE.add(JobColumns.USER, j -> j.job().owner().user());
    Column<String> TENANT = TABLE.add(JobColumns.TENANT, j -> j.job().owner().tenant());
    Column<Long> GPUS = TABLE.add(JobColumns.GPUS, j -> (long) j.job().gpus());
    Column<Double> DURATION = TABLE.seconds("duration", ESSENTIAL, j -> j.job().duration());
    Column<Double> WAIT = TABLE.seconds("wait", ESSENTIAL, j -> j.schedule().waited(j.index()));
    Column<Double> JCT = TABLE.seconds("jct", ESSENTIAL, j -> j.schedule().jct(j.index()));
    Column<Double> RHO =
        TABLE.number("rho", Unit.NONE, ESSENTIAL, j -> j.schedule().rho(j.index()));
    Column<Double> SUBMIT = TABLE.seconds("submit", HIDDEN, j -> j.job().submit());
    Column<Double> START = TABLE.seconds("start", HIDDEN, j -> j.schedule().start(j.index()));
    Column<Double> END = TABLE.seconds("end", HIDDEN, j -> j.schedule().end(j.index()));
  }
}
