package dev.tunelens.internal.sections;

import dev.tunelens.internal.analyses.cluster.JobColumns;
import dev.tunelens.internal.analyses.jobs.JobsSpec;
import dev.tunelens.internal.analyses.jobs.JobsSpec.Breakdown;
import dev.tunelens.internal.analyses.jobs.JobsSpec.GpuLoad;
import dev.tunelens.internal.analyses.jobs.JobsSpec.HostUse;
import dev.tunelens.internal.analyses.jobs.JobsSpec.JobStarts;
import dev.tunelens.internal.analyses.jobs.JobsSpec.RecordedJob;
import dev.tunelens.internal.analyses.jobs.JobsSpec.SizeQuantiles;
import dev.tunelens.internal.analyses.jobs.OptionalFact;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.chart.Palette;
import dev.tunelens.internal.chart.Plot;
import dev.tunelens.internal.findings.Column;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.jobs.GpuBucket;
import dev.tunelens.internal.model.runs.NumberText;
import dev.tunelens.internal.page.Section;
import dev.tunelens.internal.sections.JobCharts.NamedColumn;
import dev.tunelens.internal.sections.JobCharts.QuantileLines;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;

/** The figures of the Philly study. Each is left out if the log cannot fill it. */
final class ClusterSections {
  private static final NamedColumn[] SHARES = {
    new NamedColumn(Breakdown.JOB_SHARE, "jobs"),
    new NamedColumn(Breakdown.GPU_TIME_SHARE, "GPU time")
  };
  private static final NamedColumn[] WAITS = {
    new NamedColumn(Breakdown.MEDIAN_WAIT, "median"),
    new NamedColumn(Breakdown.P95_WAIT, "95th percentile")
  };
  private static final QuantileLines SIZES =
      new QuantileLines(
          SizeQuantiles.TABLE, SizeQuantiles.SIZE, List.of(GpuBucket.values()), GpuBucket::inWords);

  private static final int LEAST_JOBS = 10;
  private static final String PLACED =
      "Sizes that were placed in more than one way, each at least " + LEAST_JOBS + " times.";

  private ClusterSections() {}

  static Section gpuTime(ReportData data) {
    return JobCharts.section("GPU time", data, JobsSpec.ANALYSIS, ClusterSections::drawGpuTime);
  }

  private static void drawGpuTime(JobCharts charts) {
    List<Row> tenants = charts.rows(Breakdown.BY_TENANT);
    charts.bars(
        "Jobs and GPU time by size",
        "Each colour sums to 100%.",
        charts.rows(Breakdown.BY_SIZE),
        ClusterSections::size,
        "share",
        SHARES);
    charts.distributions(
        "Run time by size", "Further right is longer.", SIZES, SizeQuantiles.DURATION, "run time");
    charts.bars(
        "Jobs and GPU time by tenant",
        "The largest first.",
        tenants,
        ClusterSections::tenant,
        "share",
        SHARES);
    charts.bars(
        "Run time by tenant",
        "Medians.",
        tenants,
        ClusterSections::tenant,
        "run time",
        new NamedColumn(Breakdown.MEDIAN_DURATION, "median run time"));
    load(charts);
    charts.table("By size", Breakdown.BY_SIZE, true);
    charts.table("By tenant", Breakdown.BY_TENANT, false);
    charts.table("By user", Breakdown.BY_USER, false);
    charts.table("Each job", RecordedJob.TABLE, false);
  }

  static Section waiting(ReportData data) {
    return JobCharts.section("Waiting", data, JobsSpec.ANALYSIS, ClusterSections::drawWaiting)
        .about(JobsSpec.STARVED, JobsSpec.WAIT_BY_SIZE, JobsSpec.WAIT_BY_TENANT, JobsSpec.FAIRNESS);
  }

  private static void drawWaiting(JobCharts charts) {
    List<Row> tenants = charts.rows(Breakdown.BY_TENANT);
    if (charts.rows(Breakdown.TOTAL).stream()
        .anyMatch(row -> row.get(Breakdown.MEDIAN_WAIT) == null)) {
      return;
    }
    charts.caveats(OptionalFact.WAITS);
    charts.distributions(
        "Wait by size",
        "From submission to first start. Waits under a second are drawn at a second.",
        SIZES,
        SizeQuantiles.WAIT,
        "wait");
    charts.distributions(
        "Finish-time fairness, as recorded",
        "Above 1, a job would have ended sooner in an equal share of the pool.",
        SIZES,
        SizeQuantiles.RHO,
        charts.rho());
    charts.bars(
        "Wait by tenant",
        "From submission to first start, longest median first. A pending job counts until the log's end.",
        descending(descending(tenants, Breakdown.P95_WAIT), Breakdown.MEDIAN_WAIT),
        ClusterSections::tenant,
        "wait",
        WAITS);
    charts.bars(
        "Unfairly treated jobs by tenant",
        "Jobs whose rho is above 1.1, and pending jobs that have waited too long to stay below it.",
        descending(tenants, Breakdown.UNFAIR_SHARE),
        ClusterSections::tenant,
        "jobs",
        new NamedColumn(Breakdown.UNFAIR_SHARE, "unfairly treated"));
    charts.bars(
        "Wait by servers spanned",
        PLACED,
        sizesWithSeveralPlacements(charts),
        ClusterSections::placement,
        "wait",
        WAITS);
    charts.table("By tenant and size", Breakdown.BY_TENANT_AND_SIZE, false);
    charts.table("By size and servers spanned", Breakdown.BY_SERVERS, false);
  }

  private static List<Row> descending(List<Row> rows, Column<Double> column) {
    return rows.stream().sorted(Comparator.comparingDouble(row -> -row.number(column))).toList();
  }

  static Section failures(ReportData data) {
    return JobCharts.section("Failures", data, JobsSpec.ANALYSIS, ClusterSections::drawFailures)
        .about(JobsSpec.TIME_LOST);
  }

  private static void drawFailures(JobCharts charts) {
    List<Row> sizes = charts.rows(Breakdown.BY_SIZE);
    charts.caveats(OptionalFact.STATES, OptionalFact.RETRIES);
    charts.bars(
        "Jobs and GPU time by final state",
        "Each colour sums to 100%. Cancelled jobs count as killed, and time-outs as failed.",
        charts.rows(Breakdown.BY_STATE).stream()
            .filter(row -> row.number(Breakdown.JOBS) > 0)
            .toList(),
        row -> row.get(JobColumns.STATE) == null ? "not recorded" : row.text(JobColumns.STATE),
        "share",
        SHARES);
    charts.bars(
        "Failed jobs by size",
        "Of the jobs that are over. Time-outs and node failures count.",
        sizes,
        ClusterSections::size,
        "jobs",
        new NamedColumn(Breakdown.FAILURE_RATE, "failed"));
    charts.bars(
        "GPU time lost, by size",
        "Failed jobs, and the abandoned attempts of others.",
        sizes,
        ClusterSections::size,
        "GPU-hours",
        new NamedColumn(Breakdown.LOST_GPU_HOURS, "GPU-hours lost"));
    if (sizes.stream().anyMatch(row -> row.number(Breakdown.RETRIES) > 0)) {
      charts.bars(
          "Retries by size",
          "Attempts after a job's first.",
          sizes,
          ClusterSections::size,
          "retries",
          new NamedColumn(Breakdown.RETRIES, "retries"));
    }
    charts.table("By final state", Breakdown.BY_STATE, false);
    charts.table("By status and size", Breakdown.BY_STATUS_AND_SIZE, false);
  }

  static Section utilization(ReportData data) {
    return JobCharts.section(
            "Utilisation", data, JobsSpec.ANALYSIS, ClusterSections::drawUtilization)
        .about(JobsSpec.UTILIZATION, JobsSpec.UTILIZATION_BY_SERVERS);
  }

  private static void drawUtilization(JobCharts charts) {
    charts.caveats(OptionalFact.UTILIZATION);
    charts.distributions(
        "GPU utilisation by size",
        "Each job's mean over its GPUs and minutes.",
        SIZES,
        SizeQuantiles.UTILIZATION,
        "utilisation");
    jobStarts(charts);
    charts.bars(
        "GPU utilisation by status and size",
        "Means over GPU-minutes.",
        charts.rows(Breakdown.BY_STATUS_AND_SIZE),
        row -> row.text(JobColumns.STATUS) + ", " + size(row),
        "utilisation",
        new NamedColumn(Breakdown.UTILIZATION, "utilisation"));
    charts.bars(
        "GPU utilisation by servers spanned",
        PLACED,
        sizesWithSeveralPlacements(charts),
        ClusterSections::placement,
        "utilisation",
        new NamedColumn(Breakdown.UTILIZATION, "utilisation"));
    charts.bars(
        "Host CPU and memory in use",
        "Over all machines and minutes.",
        charts.rows(HostUse.TABLE),
        row -> row.text(HostUse.RESOURCE),
        "in use",
        new NamedColumn(HostUse.MEDIAN, "median"),
        new NamedColumn(HostUse.P95, "95th percentile"));
    charts.table("Host CPU and memory", HostUse.TABLE, false);
  }

  private static List<Row> sizesWithSeveralPlacements(JobCharts charts) {
    List<Row> common =
        charts.rows(Breakdown.BY_SERVERS).stream()
            .filter(row -> row.number(Breakdown.JOBS) >= LEAST_JOBS)
            .toList();
    return Row.group(common, row -> row.text(JobColumns.GPUS)).values().stream()
        .filter(rows -> rows.size() > 1)
        .flatMap(List::stream)
        .toList();
  }

  private static void load(JobCharts charts) {
    List<Row> rows = charts.rows(GpuLoad.TABLE);
    if (rows.size() < 2) {
      return;
    }
    boolean dated = rows.get(0).get(GpuLoad.TIME) != null;
    boolean recorded = rows.get(0).get(GpuLoad.BUSY) != null;
    Plot plot = new Plot(320).wide(300);
    List<NamedColumn> series =
        recorded
            ? List.of(
                new NamedColumn(GpuLoad.BUSY, "busy"), new NamedColumn(GpuLoad.WAITING, "waiting"))
            : List.of(new NamedColumn(GpuLoad.DEMANDED, ""));
    Function<Row, Object> time =
        row ->
            dated ? row.text(GpuLoad.TIME).replace("Z", "") : row.number(GpuLoad.OFFSET) / 86_400;
    for (NamedColumn one : series) {
      if (rows.get(0).get(one.column()) != null) {
        plot.line(one.name(), rows)
            .y(one.column())
            .style("stackgroup", "load")
            .width(1)
            .colour(Palette.series(series.indexOf(one)))
            .style("x", rows.stream().map(time).toList());
      }
    }
    plot.axis("x", dated ? "time (UTC)" : "days", Unit.NONE);
    plot.axis("y", "GPUs", Unit.NONE);
    String period =
        "Means over " + NumberText.number(rows.get(1).number(GpuLoad.OFFSET), Unit.SECONDS) + ". ";
    charts.figure(
        plot.chart(
            "Load over time",
            period
                + (recorded
                    ? "What waiting jobs ask for is stacked on what is in use."
                    : "Most or all jobs have no start time, so this is the load if no job waited."),
            rows));
  }

  private static void jobStarts(JobCharts charts) {
    List<Row> rows = charts.rows(JobStarts.TABLE);
    if (rows.size() > 1) {
      Plot plot = new Plot(320);
      plot.line("", rows).x(JobStarts.MINUTE).y(JobStarts.UTILIZATION).dots("circle", 6);
      plot.axis("x", "minutes from a job's start", Unit.NONE);
      plot.axis("y", "utilisation", Unit.FRACTION).set("range", List.of(0, 1));
      charts.figure(
          plot.chart(
              "GPU utilisation around job starts",
              "It rises at 0 if the job log's time zone is right.",
              rows));
    }
  }

  private static String size(Row row) {
    return GpuBucket.inWords(row.text(JobColumns.SIZE));
  }

  private static String tenant(Row row) {
    return row.text(JobColumns.TENANT).isEmpty() ? "no tenant" : row.text(JobColumns.TENANT);
  }

  private static String placement(Row row) {
    return Words.count((long) row.number(JobColumns.GPUS), "GPU")
        + " on "
        + Words.count((long) row.number(JobColumns.SERVERS), "server");
  }
}
