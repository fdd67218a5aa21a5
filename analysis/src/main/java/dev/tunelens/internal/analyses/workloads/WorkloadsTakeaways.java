package dev.tunelens.internal.analyses.workloads;

import dev.tunelens.internal.analyses.workloads.WorkloadsSpec.Alike;
import dev.tunelens.internal.analyses.workloads.WorkloadsSpec.Extent;
import dev.tunelens.internal.analyses.workloads.WorkloadsSpec.Kinship;
import dev.tunelens.internal.analyses.workloads.WorkloadsSpec.Reach;
import dev.tunelens.internal.analyses.workloads.WorkloadsSpec.Transfer;
import dev.tunelens.internal.analyses.workloads.WorkloadsSpec.Tried;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.findings.CitedTakeaway;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.findings.TakeawayCode;
import dev.tunelens.internal.findings.Verdict;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.NumberText;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What carries over, in words. */
final class WorkloadsTakeaways {
  private static final int NAMED = 4;
  private static final int TRIED = 3;

  private final Findings findings;
  private final List<CitedTakeaway> said = new ArrayList<>();

  private WorkloadsTakeaways(Findings findings) {
    this.findings = findings;
  }

  static List<CitedTakeaway> of(Findings findings, long workloads, SharedGrid grid) {
    WorkloadsTakeaways words = new WorkloadsTakeaways(findings);
    if (workloads < SharedGrid.FEWEST_WORKLOADS) {
      words.untold(
          "What carries over cannot be told from %s.\nThat takes %s. If a column tells workloads apart, name it with --by."
              .formatted(Words.count(workloads, "workload"), SharedGrid.FEWEST_WORKLOADS));
      words.clusters();
      return words.said;
    }
    Row.group(findings.rows(Reach.TABLE), Row::metric).values().forEach(words::reach);
    if (grid.isEmpty()) {
      words.untold(
          "What to try first on a new workload cannot be told.\nThat takes %s workloads with results for the same two or more configurations."
              .formatted(SharedGrid.FEWEST_WORKLOADS));
    } else {
      words.portfolio(workloads, grid);
      words.transfer();
      words.alike();
    }
    words.clusters();
    return words.said;
  }

  private void untold(String lines) {
    said.add(
        CitedTakeaway.of(
            WorkloadsSpec.UNTOLD,
            lines,
            "",
            Reach.TABLE.name(),
            IntStream.range(0, findings.main().size()).boxed().toList()));
  }

  private void say(TakeawayCode code, String lines, List<Row> rows) {
    said.add(CitedTakeaway.citing(code, lines, rows));
  }

  private void reach(List<Row> rows) {
    String metric = rows.get(0).metric();
    List<Row> everywhere = having(rows, Extent.EVERYWHERE);
    List<Row> some = having(rows, Extent.SOME);
    List<Row> nowhere = having(rows, Extent.NOWHERE);
    List<Row> shown = Stream.concat(everywhere.stream(), some.stream()).toList();
    if (!shown.isEmpty()) {
      say(
          WorkloadsSpec.EVERYWHERE,
          "%s for %s in nearly every workload.\nOf the workloads that vary it, a medium or high effect shows for %s."
              .formatted(
                  everywhere.isEmpty()
                      ? "No parameter is shown to matter"
                      : names(everywhere) + (everywhere.size() > 1 ? " matter" : " matters"),
                  metric,
                  counts(shown)),
          shown);
    }
    if (!nowhere.isEmpty()) {
      say(
          WorkloadsSpec.NOWHERE,
          "No workload shows a medium or high effect of %s on %s."
              .formatted(names(nowhere), metric),
          nowhere);
    }
  }

  private static List<Row> having(List<Row> rows, Extent extent) {
    return rows.stream().filter(row -> row.is(Reach.MATTERS, extent)).toList();
  }

  private static String names(List<Row> rows) {
    return Words.list(rows.stream().map(row -> row.text(Reach.PARAMETER)).toList(), NAMED);
  }

  private static String counts(List<Row> rows) {
    return Words.list(
        rows.stream()
            .map(
                row ->
                    "%s (%s of %s)"
                        .formatted(
                            row.text(Reach.PARAMETER),
                            row.shown(Reach.LARGE),
                            row.shown(Reach.WORKLOADS)))
            .toList(),
        NAMED);
  }

  private void portfolio(long workloads, SharedGrid grid) {
    List<Row> rows = findings.rows(Tried.TABLE).stream().limit(TRIED).toList();
    Row first = rows.get(0);
    Row last = rows.get(rows.size() - 1);
    String sweep = grid.workloads().get(0).group().key().getOrDefault(Field.SWEEP.name(), "");
    say(
        WorkloadsSpec.PORTFOLIO,
        "On a new workload, try %s.\nOn workloads that it was not chosen from, %s loses %s of %s (%s to %s) against their own winners%s%s. That rests on %s shared by %s%s."
            .formatted(
                rows.stream()
                    .map(row -> row.text(Tried.CONFIGURATION))
                    .collect(Collectors.joining("; then ")),
                rows.size() > 1 ? "the best of these" : "that",
                last.shown(Tried.LOSS),
                last.metric(),
                last.shown(Tried.LOW),
                last.shown(Tried.HIGH),
                rows.size() > 1 ? ", the first alone " + first.shown(Tried.LOSS) : "",
                first.get(Tried.BASELINE) == null
                    ? ""
                    : ", and the baseline " + first.shown(Tried.BASELINE),
                Words.count(grid.configurations().size(), "configuration"),
                (grid.workloads().size() < workloads
                        ? Words.number(grid.workloads().size()) + " of "
                        : "")
                    + Words.count(workloads, "workload"),
                sweep.isEmpty() ? "" : ", in their " + sweep + " sweeps"),
        rows);
  }

  private void transfer() {
    List<Row> rows =
        findings.rows(Transfer.TABLE).stream()
            .filter(row -> row.is(Transfer.CLUSTERS, false))
            .toList();
    if (rows.isEmpty()) {
      return;
    }
    Row worst = Collections.max(rows, Comparator.comparingDouble(row -> row.number(Transfer.LOSS)));
    long failed = rows.stream().filter(row -> row.is(Transfer.FAILED, true)).count();
    say(
        WorkloadsSpec.TRANSFER,
        "Another workload's winner loses %s of %s on average.\n%s"
            .formatted(
                meanLoss(rows),
                worst.metric(),
                failed > 0
                    ? "It fails in %s of %s, which count as worse than any result."
                        .formatted(Words.number(failed), Words.count(rows.size(), "move"))
                    : "At worst it loses %s, from %s to %s."
                        .formatted(
                            worst.shown(Transfer.LOSS),
                            worst.text(Transfer.FROM),
                            worst.text(Transfer.TO))),
        rows);
  }

  private void clusters() {
    List<Row> moved =
        findings.rows(Transfer.TABLE).stream()
            .filter(row -> row.is(Transfer.CLUSTERS, true))
            .toList();
    if (!moved.isEmpty()) {
      say(
          WorkloadsSpec.CLUSTERS,
          "A workload's winner from another cluster loses %s on average.\nThat rests on %s."
              .formatted(meanLoss(moved), Words.count(moved.size(), "move")),
          moved);
    } else if (findings.labels().keySet().stream().map(SharedGrid::onAnyCluster).distinct().count()
        < findings.labels().size()) {
      untold(
          "What a cluster loses with another's winner cannot be told.\nNo workload ran the same two configurations on both.");
    }
  }

  private static String meanLoss(List<Row> rows) {
    return NumberText.number(
        rows.stream().mapToDouble(row -> row.number(Transfer.LOSS)).average().orElseThrow(),
        rows.get(0).unit());
  }

  private void alike() {
    List<Row> tests = findings.rows(Kinship.TABLE);
    List<Row> workloads = findings.rows(Alike.TABLE);
    if (workloads.isEmpty()) {
      return;
    }
    List<List<Row>> kin =
        Row.group(workloads, row -> row.text(Alike.FAMILY)).values().stream()
            .filter(own -> own.size() > 1)
            .toList();
    String families =
        kin.isEmpty()
            ? "No two workloads are shown to behave alike"
            : "%s of %s form %s, within which the same settings help"
                .formatted(
                    Words.number(kin.stream().mapToInt(List::size).sum()),
                    Words.count(workloads.size(), "workload"),
                    kin.size() == 1 ? "one family" : kin.size() + " families");
    List<Row> shown = tests.stream().filter(Verdict.EFFECT::of).toList();
    String detail =
        shown.isEmpty()
            ? tests.isEmpty()
                ? ""
                : "Sharing the %s is not shown to make them alike."
                    .formatted(
                        Words.either(
                            tests.stream().map(row -> row.text(Kinship.COLUMN)).toList(), NAMED))
            : shown.stream()
                .map(
                    row ->
                        "Those of one %s are more alike: their losses correlate by %s, and others' by %s."
                            .formatted(
                                row.text(Kinship.COLUMN),
                                NumberText.digits(row.number(Kinship.WITHIN), 2),
                                NumberText.digits(row.number(Kinship.BETWEEN), 2)))
                .collect(Collectors.joining(" "));
    say(WorkloadsSpec.ALIKE, families + ".\n" + detail, workloads);
  }
}
