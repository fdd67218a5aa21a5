package dev.tunelens.internal.analyses.jobs;

import static java.util.Objects.requireNonNull;

import dev.tunelens.internal.analyses.cluster.JobColumns;
import dev.tunelens.internal.analyses.cluster.Rho;
import dev.tunelens.internal.analyses.jobs.JobsSpec.Breakdown;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.findings.CitedTakeaway;
import dev.tunelens.internal.findings.Column;
import dev.tunelens.internal.findings.ResultTable;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.findings.TableSpec;
import dev.tunelens.internal.findings.TakeawayCode;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.jobs.Coverage;
import dev.tunelens.internal.model.jobs.GpuBucket;
import dev.tunelens.internal.model.jobs.JobStatus;
import dev.tunelens.internal.model.runs.NumberText;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The takeaways about one group. A comparison is made only where 95% intervals do not overlap. */
final class UsageTakeaways {
  /** A difference in waits is not worth a sentence below a minute. */
  private static final double LEAST_WAIT = 60;

  private static final int FEWEST_FOR_TAIL = 30;

  /** Jobs that have been pending for under an hour are not starved. */
  private static final double STARVING_WAIT = 3600;

  private final Function<TableSpec<?>, List<Row>> tables;
  private final Row total;
  private final Map<OptionalFact, Coverage> coverage;
  private final List<CitedTakeaway> found = new ArrayList<>();

  private UsageTakeaways(
      Function<TableSpec<?>, List<Row>> tables, Map<OptionalFact, Coverage> coverage) {
    this.coverage = coverage;
    this.tables = tables;
    this.total = tables.apply(Breakdown.TOTAL).get(0);
  }

  static List<CitedTakeaway> of(
      List<ResultTable> tables,
      Map<Map<String, String>, Map<OptionalFact, Coverage>> coverage,
      Rho rho,
      boolean samplesTrusted) {
    Map<TableSpec<?>, Map<Map<String, String>, List<Row>>> grouped = new HashMap<>();
    tables.forEach(table -> grouped.put(table.spec(), Row.group(table.rows(), Row::context)));
    List<Row> totals =
        requireNonNull(grouped.get(Breakdown.TOTAL)).values().stream()
            .flatMap(List::stream)
            .toList();
    List<CitedTakeaway> all = new ArrayList<>();
    all.add(
        CitedTakeaway.citing(
            JobsSpec.OVERVIEW,
            "%s with GPUs used %s GPU-hours."
                .formatted(
                    Words.count((long) sum(totals, Breakdown.JOBS), "job"),
                    NumberText.digits(sum(totals, Breakdown.GPU_HOURS), 3)),
            totals));
    for (Row total : totals) {
      UsageTakeaways group =
          new UsageTakeaways(
              spec -> requireNonNull(grouped.get(spec)).getOrDefault(total.context(), List.of()),
              requireNonNull(coverage.get(total.context())));
      group.sizes();
      group.largest(Breakdown.BY_TENANT, JobColumns.TENANT, JobsSpec.TIME_BY_TENANT);
      group.largest(Breakdown.BY_USER, JobColumns.USER, JobsSpec.TIME_BY_USER);
      group.waste();
      group.starved();
      group.waits(
          Breakdown.BY_SIZE,
          row -> "jobs of " + GpuBucket.inWords(row.text(JobColumns.SIZE)),
          JobsSpec.WAIT_BY_SIZE);
      group.waits(
          Breakdown.BY_TENANT,
          row -> "jobs of tenant " + row.text(JobColumns.TENANT),
          JobsSpec.WAIT_BY_TENANT);
      group.fairness(rho);
      if (samplesTrusted) {
        group.utilization();
      }
      group.found.forEach(takeaway -> all.add(takeaway.about(total.context())));
    }
    return all;
  }

  private void say(TakeawayCode code, String text, List<Row> rows) {
    found.add(CitedTakeaway.citing(code, text, rows));
  }

  /** Says nothing if few jobs record the fact. If many lack it, adds how many have it. */
  private void say(OptionalFact fact, TakeawayCode code, String text, List<Row> rows) {
    Coverage known = requireNonNull(coverage.get(fact));
    if (!known.isScant()) {
      say(code, text + fact.caveat(known), rows);
    }
  }

  private void sizes() {
    List<Row> rows =
        having(tables.apply(Breakdown.BY_SIZE), Breakdown.GPU_TIME_SHARE).stream()
            .filter(row -> row.number(Breakdown.JOBS) > 0)
            .toList();
    if (rows.size() > 1) {
      Row top = most(rows, Breakdown.GPU_TIME_SHARE);
      say(
          JobsSpec.TIME_BY_SIZE,
          "Jobs of %s take the most GPU time.\nThey are %s of the jobs and take %s of the GPU time."
              .formatted(
                  GpuBucket.inWords(top.text(JobColumns.SIZE)),
                  top.shown(Breakdown.JOB_SHARE),
                  top.shown(Breakdown.GPU_TIME_SHARE)),
          rows);
    }
  }

  private void largest(TableSpec<?> table, Column<String> owner, TakeawayCode code) {
    List<Row> rows = having(tables.apply(table), Breakdown.GPU_TIME_SHARE);
    if (rows.size() > 1 && !rows.get(0).text(owner).isEmpty()) {
      say(
          code,
          "The largest of %s, %s, takes %s of the GPU time."
              .formatted(
                  Words.count(rows.size(), owner.name()),
                  rows.get(0).text(owner),
                  rows.get(0).shown(Breakdown.GPU_TIME_SHARE)),
          rows.subList(0, 1));
    }
  }

  private void waste() {
    List<Row> states = having(tables.apply(Breakdown.BY_STATE), Breakdown.GPU_TIME_SHARE);
    List<String> kinds = new ArrayList<>();
    List<String> parts = new ArrayList<>();
    List<Row> wasted = new ArrayList<>();
    for (JobStatus status : List.of(JobStatus.KILLED, JobStatus.FAILED)) {
      List<Row> rows =
          states.stream()
              .filter(row -> row.is(JobColumns.STATUS, status) && row.number(Breakdown.JOBS) > 0)
              .toList();
      if (!rows.isEmpty()) {
        kinds.add(status.label());
        parts.add(
            status.label()
                + " jobs take "
                + NumberText.percent(sum(rows, Breakdown.GPU_TIME_SHARE)));
        wasted.addAll(rows);
      }
    }
    if (!wasted.isEmpty()) {
      say(
          OptionalFact.STATES,
          JobsSpec.TIME_UNSUCCESSFUL,
          "%s jobs take %s of the GPU time.\nThey are %s of the jobs.%s"
              .formatted(
                  Words.capitalized(Words.list(kinds, 2)),
                  NumberText.percent(sum(wasted, Breakdown.GPU_TIME_SHARE)),
                  NumberText.percent(sum(wasted, Breakdown.JOB_SHARE)),
                  parts.size() > 1 ? " Of the GPU time, " + Words.list(parts, 2) + "." : ""),
          states);
    }
    if (total.number(Breakdown.RETRIES) > 0) {
      say(
          OptionalFact.RETRIES,
          JobsSpec.TIME_LOST,
          "Jobs were retried %s.\nFailed jobs and abandoned attempts cost %s GPU-hours."
              .formatted(
                  Words.count((long) total.number(Breakdown.RETRIES), "time"),
                  NumberText.digits(total.number(Breakdown.LOST_GPU_HOURS), 3)),
          List.of(total));
    }
  }

  private static boolean isMostlyPending(Row row) {
    return 2 * row.number(Breakdown.PENDING) >= row.number(Breakdown.JOBS);
  }

  /** The tenant whose jobs mostly have not started, and wait far longer than any other's do. */
  private void starved() {
    List<Row> tenants = having(tables.apply(Breakdown.BY_TENANT), Breakdown.MEDIAN_WAIT);
    List<Row> served = tenants.stream().filter(row -> !isMostlyPending(row)).toList();
    if (served.isEmpty()) {
      return;
    }
    double usual = most(served, Breakdown.MEDIAN_WAIT).number(Breakdown.MEDIAN_WAIT);
    Row longest = most(tenants, Breakdown.MEDIAN_WAIT);
    if (longest.number(Breakdown.MEDIAN_WAIT) > 2 * usual + STARVING_WAIT) {
      say(
          JobsSpec.STARVED,
          "Tenant %s is starved.\n%s of its %s had not started when the log ends, and its median wait is at least %s."
              .formatted(
                  longest.text(JobColumns.TENANT),
                  longest.shown(Breakdown.PENDING),
                  Words.count((long) longest.number(Breakdown.JOBS), "job"),
                  longest.shown(Breakdown.MEDIAN_WAIT)),
          List.of(longest));
    }
  }

  private void waits(TableSpec<?> table, Function<Row, String> name, TakeawayCode code) {
    List<Row> rows = having(tables.apply(table), Breakdown.WAIT_LOW);
    if (rows.size() < 2) {
      return;
    }
    // Among many, the extremes differ by chance, so the longest must stand clear of all jobs too.
    Row longest = most(rows, Breakdown.WAIT_LOW);
    Row shortest =
        Collections.min(rows, Comparator.comparingDouble(row -> row.number(Breakdown.WAIT_HIGH)));
    double low = longest.number(Breakdown.WAIT_LOW);
    if (low > shortest.number(Breakdown.WAIT_HIGH) + LEAST_WAIT
        && (rows.size() <= GpuBucket.values().length
            || low > 2 * total.number(Breakdown.WAIT_HIGH))) {
      List<String> waits =
          NumberText.inOneUnit(
              Unit.SECONDS,
              longest.number(Breakdown.MEDIAN_WAIT),
              shortest.number(Breakdown.MEDIAN_WAIT));
      say(
          OptionalFact.WAITS,
          code,
          "%s wait longest.\nTheir median wait is %s%s, against %s for %s."
              .formatted(
                  Words.capitalized(name.apply(longest)),
                  isMostlyPending(longest) ? "at least " : "",
                  waits.get(0),
                  waits.get(1),
                  name.apply(shortest)),
          List.of(longest, shortest));
    } else {
      longestWaits(rows, name, code);
    }
  }

  /** Where most jobs start at once, the difference lies in the longest waits. */
  private void longestWaits(List<Row> all, Function<Row, String> name, TakeawayCode code) {
    List<Row> rows =
        all.stream().filter(row -> row.number(JobColumns.JOBS) >= FEWEST_FOR_TAIL).toList();
    if (rows.size() < 2 || rows.size() > GpuBucket.values().length) {
      return;
    }
    Row longest = most(rows, Breakdown.P95_WAIT);
    Row shortest =
        Collections.min(rows, Comparator.comparingDouble(row -> row.number(Breakdown.P95_WAIT)));
    double[] tails = {longest.number(Breakdown.P95_WAIT), shortest.number(Breakdown.P95_WAIT)};
    if (tails[0] > 2 * tails[1] + LEAST_WAIT) {
      List<String> waits = NumberText.inOneUnit(Unit.SECONDS, tails);
      say(
          OptionalFact.WAITS,
          code,
          "%s had the longest waits.\nOne in 20 waited %s or more, against %s for %s."
              .formatted(
                  Words.capitalized(name.apply(longest)),
                  waits.get(0),
                  waits.get(1),
                  name.apply(shortest)),
          List.of(longest, shortest));
    }
  }

  private void fairness(Rho rho) {
    if (total.number(Breakdown.UNFAIR_SHARE) > 0) {
      say(
          OptionalFact.WAITS,
          JobsSpec.FAIRNESS,
          "%s of the jobs were treated unfairly.\nThey took over 10%% longer than in an equal share of the pool, and the worst %s times as long (--rho %s)."
              .formatted(
                  total.shown(Breakdown.UNFAIR_SHARE),
                  NumberText.digits(total.number(Breakdown.RHO_MAX), 3),
                  rho.label()),
          List.of(total));
    }
  }

  private void utilization() {
    if (!Double.isNaN(total.number(Breakdown.UTILIZATION))) {
      say(
          OptionalFact.UTILIZATION,
          JobsSpec.UTILIZATION,
          "While jobs hold them, GPUs are " + total.shown(Breakdown.UTILIZATION) + " utilised.",
          List.of(total));
    }
    // Size is held fixed, since larger jobs both span more servers and behave otherwise.
    Row.group(
            having(tables.apply(Breakdown.BY_SERVERS), Breakdown.UTILIZATION_ERROR),
            row -> row.text(JobColumns.GPUS))
        .values()
        .stream()
        .filter(rows -> rows.size() > 1)
        .max(Comparator.comparingDouble(rows -> sum(rows, Breakdown.GPU_HOURS)))
        .ifPresent(rows -> spread(rows.get(0), rows.get(rows.size() - 1)));
  }

  private void spread(Row packed, Row spread) {
    if (Math.abs(packed.number(Breakdown.UTILIZATION) - spread.number(Breakdown.UTILIZATION))
        > packed.number(Breakdown.UTILIZATION_ERROR) + spread.number(Breakdown.UTILIZATION_ERROR)) {
      say(
          OptionalFact.UTILIZATION,
          JobsSpec.UTILIZATION_BY_SERVERS,
          "Jobs of %s GPUs utilise them %s on %s, and %s on %s."
              .formatted(
                  packed.text(JobColumns.GPUS),
                  packed.shown(Breakdown.UTILIZATION),
                  servers(packed),
                  spread.shown(Breakdown.UTILIZATION),
                  servers(spread)),
          List.of(packed, spread));
    }
  }

  private static String servers(Row row) {
    return Words.count((long) row.number(JobColumns.SERVERS), "server");
  }

  private static List<Row> having(List<Row> rows, Column<?> column) {
    return rows.stream().filter(row -> row.get(column) != null).toList();
  }

  private static Row most(List<Row> rows, Column<? extends Number> column) {
    return Collections.max(rows, Comparator.comparingDouble(row -> row.number(column)));
  }

  private static double sum(List<Row> rows, Column<? extends Number> column) {
    return rows.stream().mapToDouble(row -> row.number(column)).sum();
  }
}
