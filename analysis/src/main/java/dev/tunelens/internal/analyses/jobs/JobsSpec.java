package dev.tunelens.internal.analyses.jobs;

import static dev.tunelens.internal.findings.Column.Rank.DETAIL;
import static dev.tunelens.internal.findings.Column.Rank.ESSENTIAL;
import static dev.tunelens.internal.findings.Column.Rank.HIDDEN;
import static dev.tunelens.internal.findings.Column.Rank.USEFUL;

import dev.tunelens.internal.analyses.cluster.JobColumns;
import dev.tunelens.internal.analyses.jobs.LoadOverTime.LoadPeriod;
import dev.tunelens.internal.analyses.jobs.SubsetUsage.OfSize;
import dev.tunelens.internal.analyses.jobs.SubsetUsage.OfState;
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
    TableSpec<SubsetUsage> TOTAL = new TableSpec<>("total");
    Column<Long> JOBS = TOTAL.add(JobColumns.JOBS, u -> (long) u.jobs.size());
    Column<Double> GPU_HOURS =
        TOTAL.number("gpu_hours", Unit.NONE, ESSENTIAL, SubsetUsage::gpuHours);
    Column<Double> MEDIAN_DURATION =
        TOTAL.seconds("median_duration", ESSENTIAL, u -> u.medianDuration);
    Column<Double> MEDIAN_WAIT = TOTAL.seconds("median_wait", ESSENTIAL, u -> u.medianWait);
    Column<Double> JOB_SHARE = TOTAL.fraction("job_share", USEFUL, SubsetUsage::jobShare);
    Column<Double> GPU_TIME_SHARE =
        TOTAL.fraction("gpu_time_share", ESSENTIAL, SubsetUsage::gpuTimeShare);
    Column<Double> UTILIZATION = TOTAL.fraction("utilization", USEFUL, u -> u.utilization);
    Column<Double> P95_DURATION = TOTAL.seconds("p95_duration", DETAIL, u -> u.p95Duration);
    Column<Double> P95_WAIT = TOTAL.seconds("p95_wait", DETAIL, u -> u.p95Wait);
    Column<Double> WAIT_LOW = TOTAL.seconds("median_wait_low", HIDDEN, u -> u.medianWaitLow);
    Column<Double> WAIT_HIGH = TOTAL.seconds("median_wait_high", HIDDEN, u -> u.medianWaitHigh);
    Column<Double> UTILIZATION_ERROR =
        TOTAL.fraction("utilization_error", HIDDEN, SubsetUsage::utilizationError);
    Column<Double> FAILURE_RATE = TOTAL.fraction("failure_rate", DETAIL, SubsetUsage::failureRate);
    Column<Long> RETRIES = TOTAL.count("retries", DETAIL, SubsetUsage::retries);
    Column<Double> LOST_GPU_HOURS =
        TOTAL.number("lost_gpu_hours", Unit.NONE, DETAIL, SubsetUsage::lostGpuHours);
    Column<Double> RHO_MEDIAN = TOTAL.number("rho_median", Unit.NONE, DETAIL, u -> u.medianRho);
    Column<Double> RHO_MAX = TOTAL.number("rho_max", Unit.NONE, DETAIL, u -> u.maxRho);
    Column<Double> UNFAIR_SHARE = TOTAL.fraction("unfair_share", DETAIL, SubsetUsage::unfairShare);
    Column<Long> PENDING = TOTAL.count("jobs_pending", HIDDEN, SubsetUsage::pending);

    TableSpec<OfSize> BY_SIZE =
        new TableSpec<OfSize>("jobs")
            .with(JobColumns.SIZE, OfSize::size)
            .withAll(TOTAL, OfSize::usage);
    TableSpec<SubsetUsage> BY_TENANT =
        new TableSpec<SubsetUsage>("tenants")
            .with(JobColumns.TENANT, u -> u.first().owner().tenant())
            .withAll(TOTAL, u -> u);
    TableSpec<SubsetUsage> BY_USER =
        new TableSpec<SubsetUsage>("users")
            .with(JobColumns.USER, u -> u.first().owner().user())
            .withAll(TOTAL, u -> u);
    TableSpec<OfSize> BY_TENANT_AND_SIZE =
        new TableSpec<OfSize>("tenant_sizes")
            .with(JobColumns.TENANT, s -> s.usage().first().owner().tenant())
            .withAll(BY_SIZE, s -> s);
    TableSpec<OfSize> BY_STATUS_AND_SIZE =
        new TableSpec<OfSize>("status_sizes")
            .with(JobColumns.STATUS, s -> s.usage().first().outcome())
            .withAll(BY_SIZE, s -> s);
    TableSpec<SubsetUsage> BY_SERVERS =
        new TableSpec<SubsetUsage>("servers")
            .with(JobColumns.GPUS, u -> (long) u.first().gpus())
            .with(JobColumns.SERVERS, u -> (long) u.first().servers())
            .withAll(TOTAL, u -> u);
    TableSpec<OfState> BY_STATE =
        new TableSpec<OfState>("status")
            .with(JobColumns.STATE, s -> s.first().state())
            .with(JobColumns.STATUS, s -> s.first().outcome())
            .withAll(TOTAL, OfState::usage);
    Column<Long> JOBS_WITHOUT_GPUS =
        BY_STATE.count("jobs_without_gpus", USEFUL, OfState::withoutGpus);
  }

  /** Distributions over the jobs of each size. */
  interface SizeQuantiles {
    TableSpec<SizeQuantile> TABLE = new TableSpec<>("quantiles");
    Column<GpuBucket> SIZE = TABLE.add(JobColumns.SIZE, SizeQuantile::size);
    Column<Double> QUANTILE = TABLE.add(JobColumns.QUANTILE, SizeQuantile::quantile);
    Column<Double> DURATION = TABLE.seconds("duration", ESSENTIAL, SizeQuantile::duration);
    Column<Double> WAIT = TABLE.seconds("wait", ESSENTIAL, SizeQuantile::waited);
    Column<Double> RHO = TABLE.number("rho", Unit.NONE, ESSENTIAL, SizeQuantile::rho);
    Column<Double> UTILIZATION =
        TABLE.fraction("utilization", ESSENTIAL, SizeQuantile::utilization);
  }

  /** The load in each period. */
  interface GpuLoad {
    TableSpec<LoadPeriod> TABLE = new TableSpec<>("load");
    Column<String> TIME = TABLE.text("time", ESSENTIAL, LoadPeriod::time);
    Column<Double> OFFSET = TABLE.seconds("offset", ESSENTIAL, LoadPeriod::offset);
    Column<Long> SUBMITTED = TABLE.count("jobs_submitted", ESSENTIAL, LoadPeriod::submitted);
    Column<Double> BUSY = TABLE.number("gpus_busy", Unit.NONE, ESSENTIAL, LoadPeriod::busy);
    Column<Double> WAITING =
        TABLE.number("gpus_waiting", Unit.NONE, ESSENTIAL, LoadPeriod::waiting);
    Column<Double> DEMANDED =
        TABLE.number("gpus_demanded", Unit.NONE, ESSENTIAL, LoadPeriod::demanded);
  }

  /** Each job, on request. */
  interface RecordedJob {
    TableSpec<JobFairness> TABLE = new TableSpec<>("per_job");
    Column<String> ID = TABLE.text("job_id", ESSENTIAL, j -> j.job().id());
    Column<String> NAME = TABLE.text("name", DETAIL, j -> j.job().owner().name());
    Column<String> USER = TABLE.add(JobColumns.USER, j -> j.job().owner().user());
    Column<String> TENANT =
        TABLE.add(JobColumns.TENANT.ranked(USEFUL), j -> j.job().owner().tenant());
    Column<String> STATE = TABLE.add(JobColumns.STATE, j -> j.job().state());
    Column<JobStatus> STATUS = TABLE.add(JobColumns.STATUS.ranked(HIDDEN), j -> j.job().outcome());
    Column<Long> GPUS = TABLE.add(JobColumns.GPUS, j -> (long) j.job().gpus());
    Column<Long> SERVERS = TABLE.add(JobColumns.SERVERS.ranked(DETAIL), JobFairness::servers);
    Column<Double> SUBMIT = TABLE.seconds("submit", HIDDEN, j -> j.job().submit());
    Column<Double> START = TABLE.seconds("start", HIDDEN, j -> j.job().life().start());
    Column<Double> END = TABLE.seconds("end", HIDDEN, j -> j.job().life().end());
    Column<Double> WAIT = TABLE.seconds("wait", ESSENTIAL, j -> j.job().waited());
    Column<Double> DURATION = TABLE.seconds("duration", ESSENTIAL, j -> j.job().duration());
    Column<Double> GPU_HOURS =
        TABLE.number("gpu_hours", Unit.NONE, ESSENTIAL, JobFairness::gpuHours);
    Column<Long> RETRIES = TABLE.count("retries", DETAIL, JobFairness::retries);
    Column<Double> UTILIZATION = TABLE.fraction("utilization", USEFUL, j -> j.job().utilization());
    Column<Double> RHO = TABLE.number("rho", Unit.NONE, ESSENTIAL, JobFairness::rho);
  }

  /** The share of each host resource in use, over all machines and minutes. */
  interface HostUse {
    TableSpec<HostResource> TABLE = new TableSpec<>("hosts");
    Column<String> RESOURCE = TABLE.text("resource", ESSENTIAL, HostResource::name);
    Column<Long> SAMPLES = TABLE.count("samples", ESSENTIAL, r -> r.samples().count());
    Column<Double> MEAN = TABLE.fraction("mean", ESSENTIAL, r -> r.samples().mean());
    Column<Double> P5 = TABLE.fraction("p5", ESSENTIAL, r -> r.quantile(0.05));
    Column<Double> P25 = TABLE.fraction("p25", ESSENTIAL, r -> r.quantile(0.25));
    Column<Double> MEDIAN = TABLE.fraction("median", ESSENTIAL, r -> r.quantile(0.5));
    Column<Double> P75 = TABLE.fraction("p75", ESSENTIAL, r -> r.quantile(0.75));
    Column<Double> P95 = TABLE.fraction("p95", ESSENTIAL, r -> r.quantile(0.95));
  }

  /** GPU utilisation in the minutes around job starts. */
  interface JobStarts {
    TableSpec<StartMinute> TABLE = new TableSpec<>("job_starts");
    Column<Long> MINUTE = TABLE.count("minute", ESSENTIAL, StartMinute::minute);
    Column<Long> SAMPLES = TABLE.count("samples", ESSENTIAL, StartMinute::samples);
    Column<Double> UTILIZATION = TABLE.fraction("utilization", ESSENTIAL, StartMinute::utilization);
  }
}
