package dev.tunelens.internal.sections;

import dev.tunelens.internal.analyses.replay.ReplaySpec;
import dev.tunelens.internal.analyses.replay.ReplaySpec.PolicyQuantiles;
import dev.tunelens.internal.analyses.replay.ReplaySpec.PolicyResult;
import dev.tunelens.internal.analyses.replay.ReplaySpec.ReplayedJob;
import dev.tunelens.internal.analyses.replay.Scheduler;
import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.page.Section;
import dev.tunelens.internal.sections.JobCharts.NamedColumn;
import dev.tunelens.internal.sections.JobCharts.QuantileLines;
import java.util.List;

/** What other scheduling policies would have done. */
final class ReplaySection {
  private static final QuantileLines POLICIES =
      new QuantileLines(
          PolicyQuantiles.TABLE,
          PolicyQuantiles.POLICY,
          List.of(Scheduler.values()),
          label -> label);

  private ReplaySection() {}

  static Section of(ReportData data) {
    return JobCharts.section("Replay", data, ReplaySpec.ANALYSIS, ReplaySection::draw);
  }

  private static void draw(JobCharts charts) {
    charts.table("Policies", PolicyResult.TOTAL, true);
    charts.bars(
        "Mean completion time",
        "From submission to end. Delay is the part beyond a job's run time.",
        charts.rows(PolicyResult.TOTAL),
        ReplaySection::policy,
        "time",
        new NamedColumn(PolicyResult.MEAN_JCT, "completion time"),
        new NamedColumn(PolicyResult.MEAN_DELAY, "delay"));
    charts.distributions(
        "Finish-time fairness",
        "Above 1, a job would have ended sooner in an equal share of the pool.",
        POLICIES,
        PolicyQuantiles.RHO,
        charts.rho());
    charts.distributions(
        "Completion times",
        "Further left is sooner.",
        POLICIES,
        PolicyQuantiles.JCT,
        "completion time");
    charts.bars(
        "Unfairly treated jobs",
        "Jobs whose rho is above 1.1.",
        charts.rows(PolicyResult.TOTAL),
        ReplaySection::policy,
        "jobs",
        new NamedColumn(PolicyResult.UNFAIR_SHARE, "unfairly treated"));
    charts.table("By tenant", PolicyResult.BY_TENANT, false);
    charts.table("By size", PolicyResult.BY_SIZE, false);
    charts.table("Each job", ReplayedJob.TABLE, false);
    charts.notes("Assumptions", NoteCode.REPLAY_ASSUMPTION);
  }

  private static String policy(Row row) {
    return row.text(PolicyResult.POLICY);
  }
}
