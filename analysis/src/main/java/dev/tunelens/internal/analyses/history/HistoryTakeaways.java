package dev.tunelens.internal.analyses.history;

import dev.tunelens.internal.analyses.history.HistorySpec.Checks;
import dev.tunelens.internal.analyses.history.HistorySpec.Moments;
import dev.tunelens.internal.analyses.history.HistorySpec.ShiftKind;
import dev.tunelens.internal.analyses.history.HistorySpec.Shifts;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.estimate.AnalysisInput;
import dev.tunelens.internal.findings.CitedTakeaway;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.Gate;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.findings.TakeawayCode;
import dev.tunelens.internal.model.runs.NumberText;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A history in words: the gate, the largest changes, and what did not change or cannot be told. */
record HistoryTakeaways(
    Findings findings, AnalysisInput input, Chronology order, List<Track> tracks) {
  private static final int MOST_CHANGES = 5;
  private static final int NAMED = 3;

  /** Takes what else changed, for each row of the main table. */
  List<CitedTakeaway> of(List<ConcurrentChanges> causes, Optional<Gate> gate) {
    List<CitedTakeaway> said = new ArrayList<>();
    gate.ifPresent(own -> said.add(gate(own)));
    String first = tracks.isEmpty() ? "" : tracks.get(0).metric.name();
    List<Row> largest =
        findings.main().rows().stream()
            .sorted(
                Comparator.comparing((Row row) -> !row.metric().equals(first))
                    .thenComparing(row -> !row.is(Shifts.VERDICT, "worse"))
                    .thenComparingDouble(row -> -Math.abs(row.number(Shifts.CHANGE))))
            .toList();
    // A change is said once, for the first metric that shows it.
    for (List<Row> alike :
        Row.group(largest, row -> List.of(row.context(), row.text(Shifts.POSITION)))
            .values()
            .stream()
            .limit(MOST_CHANGES)
            .toList()) {
      Row row = alike.get(0);
      ConcurrentChanges cause = causes.get(row.index());
      said.add(change(row, cause));
      if (row.equals(largest.get(0))) {
        cause
            .inApplications(input.options(), input.runs().metric(row.metric()))
            .forEach(
                one ->
                    said.add(CitedTakeaway.citing(HistorySpec.WHERE, one.lines(), List.of(row))));
      }
    }
    Map<Boolean, List<Track>> enough =
        tracks.stream()
            .collect(Collectors.partitioningBy(track -> track.moments.size() >= Track.FEWEST));
    List<Track> steady =
        enough.getOrDefault(true, List.of()).stream()
            .filter(track -> track.shifts().isEmpty())
            .toList();
    if (!steady.isEmpty()) {
      said.add(
          uncited(
              HistorySpec.STEADY,
              "No step or trend of %s or more is shown for %s."
                  .formatted(NumberText.percent(Track.LEAST), names(steady))));
    }
    List<Track> few = enough.getOrDefault(false, List.of());
    if (!order.exists()) {
      said.add(
          uncited(
              HistorySpec.UNTOLD,
              "The runs have no order, so changes cannot be told.\nAdd a column with each run's start time, commit or build, or give a file for each in order."));
    } else if (!few.isEmpty()) {
      said.add(
          uncited(
              HistorySpec.UNTOLD,
              "Changes cannot be told for %s.\nThat takes %s runs or commits of one configuration, and there are at most %s."
                  .formatted(
                      names(few),
                      Track.FEWEST,
                      few.stream()
                          .mapToInt(track -> Math.max(1, track.moments.size()))
                          .max()
                          .orElseThrow())));
    }
    return said;
  }

  /** It rests on the start of the timeline, or on there being none. */
  private CitedTakeaway uncited(TakeawayCode code, String lines) {
    return CitedTakeaway.of(
        code,
        lines,
        "",
        Moments.TABLE.name(),
        IntStream.range(0, Math.min(100, findings.table(Moments.TABLE.name()).size()))
            .boxed()
            .toList());
  }

  private String names(List<Track> some) {
    return Words.list(
        some.stream().map(track -> subject(track.group.key(), track.metric.name())).toList(),
        NAMED);
  }

  private String subject(Map<String, String> key, String metric) {
    return findings.labels().size() > 1 ? metric + " of " + findings.label(key) : metric;
  }

  private CitedTakeaway change(Row row, ConcurrentChanges cause) {
    boolean step = row.is(Shifts.KIND, ShiftKind.STEP);
    List<String> levels =
        NumberText.inOneUnit(row.unit(), row.number(Shifts.BEFORE), row.number(Shifts.AFTER));
    boolean sized = row.get(Shifts.CHANGE) != null && Double.isFinite(row.number(Shifts.CHANGE));
    return CitedTakeaway.citing(
        step ? HistorySpec.STEP : HistorySpec.TREND,
        "%s %s%s %s %s.\nIt went from %s to %s%s. %s"
            .formatted(
                subject(row.context(), row.metric()),
                row.number(Shifts.AFTER) > row.number(Shifts.BEFORE) ? "rose" : "fell",
                sized ? " by " + NumberText.percent(Math.abs(row.number(Shifts.CHANGE))) : "",
                step ? "at" : "little by little, from",
                order.inWords(row.text(Shifts.RUN)),
                levels.get(0),
                levels.get(1),
                sized
                    ? " (a change of %s to %s)"
                        .formatted(row.shown(Shifts.LOW), row.shown(Shifts.HIGH))
                    : "",
                cause.changes.isEmpty()
                    ? "No recorded setting changed there."
                    : (cause.followsInput ? "It only follows the input: " : "What changed there: ")
                        + Words.list(cause.changes, NAMED)
                        + "."),
        List.of(row));
  }

  private CitedTakeaway gate(Gate gate) {
    List<Row> rows = findings.rows(Checks.TABLE);
    if (rows.isEmpty()) {
      return uncited(HistorySpec.GATE_FAILED, "The gate fails, as nothing could be checked.");
    }
    List<Row> failed =
        rows.stream().filter(row -> row.is(Checks.GATE, Gate.Status.FAILED)).toList();
    return failed.isEmpty()
        ? CitedTakeaway.citing(
            HistorySpec.GATE_PASSED,
            "The gate passes: the latest runs are not shown to be more than %s worse.\nIt checked %s.%s"
                .formatted(
                    gate.label(),
                    names(tracks),
                    findings.main().size() == 0
                        ? ""
                        : " A step that has lasted for over %s runs counts as accepted."
                            .formatted(LatestGate.FRESH)),
            rows)
        : CitedTakeaway.citing(
            HistorySpec.GATE_FAILED,
            "The gate of %s fails in %s of %s.\n%s"
                .formatted(
                    gate.label(),
                    Words.number(failed.size()),
                    Words.count(rows.size(), "check"),
                    failed.stream()
                        .limit(NAMED)
                        .map(
                            row ->
                                "For %s, %s."
                                    .formatted(
                                        subject(row.context(), row.metric()), row.text(Checks.WHY)))
                        .collect(Collectors.joining(" "))),
            failed);
  }
}
