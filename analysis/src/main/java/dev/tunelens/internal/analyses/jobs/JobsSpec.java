package dev.tunelens.internal.analyses.jobs;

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
import dev.tunelens.internal.model.jobs.GpuBucket;
import dev.tunelens.internal.model.jobs.JobStatus;

/** The tables and takeaways of {@code jobs}. */
public interface JobsSpec {
  AnalysisSpec ANALYSIS =
      new AnalysisSpec(
          "jobs",
          Breakdown.BY_SIZE,
          Breakdown.TOTAL,
          Breakdown.BY_STATE,
          Breakdown.BY_TENANT,
          Breakdown.BY_USER,
          Breakdown.BY_TENANT_AND_SIZE,
          Breakdown.BY_STATUS_AND_SIZE,
          Breakdown.BY_SERVERS,
          SizeQuantiles.TABLE,
          GpuLoad.TABLE,
          RecordedJob.TABLE,
          HostUse.TABLE,
          JobStarts.TABLE);

  TakeawayCode OVERVIEW = ANALYSIS.takeaway("overview", Topic.OVERVIEW);
  TakeawayCode TIME_BY_SIZE = ANALYSIS.takeaway("gpu-time-by-size", Topic.GPU_TIME);
  TakeawayCode TIME_BY_TENANT = ANALYSIS.takeaway("gpu-time-by-tenant", Topic.GPU_TIME);
  TakeawayCode TIME_BY_USER =
      ANALYSIS.takeaway("gpu-time-by-user", Topic.GPU_TIME, Priority.DETAIL);
  TakeawayCode TIME_UNSUCCESSFUL = ANALYSIS.takeaway("gpu-time-unsuccessful", Topic.WASTE);
  TakeawayCode TIME_LOST = ANALYSIS.takeaway("gpu-time-lost", Topic.WASTE);
  TakeawayCode UTILIZATION = ANALYSIS.takeaway("gpu-utilization", Topic.WASTE);
  TakeawayCode UTILIZATION_BY_SERVERS = ANALYSIS.takeaway("utilization-by-servers", Topic.WASTE);
  TakeawayCode STARVED = ANALYSIS.takeaway("tenant-starved", Topic.WAITING);
  TakeawayCode WAIT_BY_SIZE = ANALYSIS.takeaway("wait-by-size", Topic.WAITING);
  TakeawayCode WAIT_BY_TENANT = ANALYSIS.takeaway("wait-by-tenant", Topic.WAITING);
  TakeawayCode FAIRNESS = ANALYSIS.takeaway("recorded-fairness", Topic.WAITING);

  /** The same measures for all jobs, and for each way of dividing them. */
  interface Breakdown {
    TableSpec<?> TOTAL = new TableSpec<>("total");
    Column<Long> JOBS = TOTAL.add(JobColumns.JOBS);
    Column<Double> GPU_HOURS = TOTAL.number("gpu_hours", Unit.NONE, ESSENTIAL);
    Column<Double> MEDIAN_DURATION = TOTAL.seconds("median_duration", ESSENTIAL);
    Column<Double> MEDIAN_WAIT = TOTAL.seconds("median_wait", ESSENTIAL);
    Column<Double> JOB_SHARE = TOTAL.fraction("job_share", USEFUL);
    Column<Double> GPU_TIME_SHARE = TOTAL.fraction("gpu_time_share", ESSENTIAL);
    Column<Double> UTILIZATION = TOTAL.fraction("utilization", USEFUL);
    Column<Double> P95_DURATION = TOTAL.seconds("p95_duration", DETAIL);
    Column<Double> P95_WAIT = TOTAL.seconds("p95_wait", DETAIL);
    Column<Double> WAIT_LOW = TOTAL.seconds("median_wait_low", HIDDEN);
    Column<Double> WAIT_HIGH = TOTAL.seconds("median_wait_high", HIDDEN);
    Column<Double> UTILIZATION_ERROR = TOTAL.fraction("utilization_error", HIDDEN);
    Column<Double> FAILURE_RATE = TOTAL.fraction("failure_rate", DETAIL);
    Column<Long> RETRIES = TOTAL.count("retries", DETAIL);
    Column<Double> LOST_GPU_HOURS = TOTAL.number("lost_gpu_hours", Unit.NONE, DETAIL);
    Column<Double> RHO_MEDIAN = TOTAL.number("rho_median", Unit.NONE, DETAIL);
    Column<Double> RHO_MAX = TOTAL.number("rho_max", Unit.NONE, DETAIL);
    Column<Double> UNFAIR_SHARE = TOTAL.fraction("unfair_share", DETAIL);
    Column<Long> PENDING = TOTAL.count("jobs_pending", HIDDEN);

    TableSpec<?> BY_SIZE = TOTAL.copyAfter("jobs", JobColumns.SIZE);
    TableSpec<?> BY_TENANT = TOTAL.copyAfter("tenants", JobColumns.TENANT);
    TableSpec<?> BY_USER = TOTAL.copyAfter("users", JobColumns.USER);
    TableSpec<?> BY_TENANT_AND_SIZE = BY_SIZE.copyAfter("tenant_sizes", JobColumns.TENANT);
    TableSpec<?> BY_STATUS_AND_SIZE = BY_SIZE.copyAfter("status_sizes", JobColumns.STATUS);
    TableSpec<?> BY_SERVERS = TOTAL.copyAfter("servers", JobColumns.GPUS, JobColumns.SERVERS);
    TableSpec<?> BY_STATE = TOTAL.copyAfter("status", JobColumns.STATE, JobColumns.STATUS);
    Column<Long> JOBS_WITHOUT_GPUS = BY_STATE.count("jobs_without_gpus", USEFUL);
  }

  /** Distributions over the jobs of each size. */
  interface SizeQuantiles {
    TableSpec<?> TABLE = new TableSpec<>("quantiles");
    Column<GpuBucket> SIZE = TABLE.add(JobColumns.SIZE);
    Column<Double> QUANTILE = TABLE.add(JobColumns.QUANTILE);
    Column<Double> DURATION = TABLE.seconds("duration", ESSENTIAL);
    Column<Double> WAIT = TABLE.seconds("wait", ESSENTIAL);
    Column<Double> RHO = TABLE.number("rho", Unit.NONE, ESSENTIAL);
    Column<Double> UTILIZATION = TABLE.fraction("utilization", ESSENTIAL);
  }

  /** The load in each period. */
  interface GpuLoad {
    TableSpec<?> TABLE = new TableSpec<>("load");
    Column<String> TIME = TABLE.text("time", ESSENTIAL);
    Column<Double> OFFSET = TABLE.seconds("offset", ESSENTIAL);
    Column<Long> SUBMITTED = TABLE.count("jobs_submitted", ESSENTIAL);
    Column<Double> BUSY = TABLE.number("gpus_busy", Unit.NONE, ESSENTIAL);
    Column<Double> WAITING = TABLE.number("gpus_waiting", Unit.NONE, ESSENTIAL);
    Column<Double> DEMANDED = TABLE.number("gpus_demanded", Unit.NONE, ESSENTIAL);
  }

  /** Each job, on request. */
  interface RecordedJob {
    TableSpec<?> TABLE = new TableSpec<>("per_job");
    Column<String> ID = TABLE.text("job_id", ESSENTIAL);
    Column<String> NAME = TABLE.text("name", DETAIL);
    Column<String> USER = TABLE.add(JobColumns.USER);
    Column<String> TENANT = TABLE.add(JobColumns.TENANT.ranked(USEFUL));
    Column<String> STATE = TABLE.add(JobColumns.STATE);
    Column<JobStatus> STATUS = TABLE.add(JobColumns.STATUS.ranked(HIDDEN));
    Column<Long> GPUS = TABLE.add(JobColumns.GPUS);
    Column<Long> SERVERS = TABLE.add(JobColumns.SERVERS.ranked(DETAIL));
    Column<Double> SUBMIT = TABLE.seconds("submit", HIDDEN);
    Column<Double> START = TABLE.seconds("start", HIDDEN);
    Column<Double> END = TABLE.seconds("end", HIDDEN);
    Column<Double> WAIT = TABLE.seconds("wait", ESSENTIAL);
    Column<Double> DURATION = TABLE.seconds("duration", ESSENTIAL);
    Column<Double> GPU_HOURS = TABLE.number("gpu_hours", Unit.NONE, ESSENTIAL);
    Column<Long> RETRIES = TABLE.count("retries", DETAIL);
    Column<Double> UTILIZATION = TABLE.fraction("utilization", USEFUL);
    Column<Double> RHO = TABLE.number("rho", Unit.NONE, ESSENTIAL);
  }

  /** The share of each host resource in use, over all machines and minutes. */
  interface HostUse {
    TableSpec<?> TABLE = new TableSpec<>("hosts");
    Column<String> RESOURCE = TABLE.text("resource", ESSENTIAL);
    Column<Long> SAMPLES = TABLE.count("samples", ESSENTIAL);
    Column<Double> MEAN = TABLE.fraction("mean", ESSENTIAL);
    Column<Double> P5 = TABLE.fraction("p5", ESSENTIAL);
    Column<Double> P25 = TABLE.fraction("p25", ESSENTIAL);
    Column<Double> MEDIAN = TABLE.fraction("median", ESSENTIAL);
    Column<Double> P75 = TABLE.fraction("p75", ESSENTIAL);
    Column<Double> P95 = TABLE.fraction("p95", ESSENTIAL);
  }

  /** GPU utilisation in the minutes around job starts. */
  interface JobStarts {
    TableSpec<?> TABLE = new TableSpec<>("job_starts");
    Column<Long> MINUTE = TABLE.count("minute", ESSENTIAL);
    Column<Long> SAMPLES = TABLE.count("samples", ESSENTIAL);
    Column<Double> UTILIZATION = TABLE.fraction("utilization", ESSENTIAL);
  }
}
