package dev.tunelens.internal.analyses.latency;

import dev.tunelens.TraceException;
import dev.tunelens.internal.analyses.latency.LatencySpec.Checks;
import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.findings.Gate;
import dev.tunelens.internal.findings.Gate.Finding;
import dev.tunelens.internal.findings.Gate.Reason;
import dev.tunelens.internal.model.requests.RequestGroup;
import dev.tunelens.internal.model.requests.Requests;
import dev.tunelens.internal.model.runs.NumberText;
import dev.tunelens.internal.stats.PValues;
import dev.tunelens.internal.stats.tail.Empirical;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Holds a later log to the {@link Gate}: as a whole, and each of its labels by itself. */
final class LatencyGate {
  private static final double FALSE_ALARMS = 0.01;
  private static final int NAMED = 4;

  /** What the gate found for one label, or for a whole log. */
  record LabelCheck(
      String logName, String label, double percent, double before, double after, Finding found) {
    double change() {
      return LatencyChanges.change(before, after);
    }
  }

  private final LatencyAnswer answer;
  private final Requests baseline;
  private final Requests candidate;
  private final Gate gate;
  private final Set<String> labels = new TreeSet<>();
  private final List<String> failures = new ArrayList<>();
  private final int checks;

  /** For one end of an interval. Two independent ends both miss with about its square. */
  private final double chance;

  LatencyGate(LatencyAnswer answer, Requests baseline, Requests candidate) {
    this.answer = answer;
    this.baseline = baseline;
    this.candidate = candidate;
    this.gate = new Gate(answer.options.tolerance);
    if (!baseline.labels().isEmpty() && !candidate.labels().isEmpty()) {
      Stream.of(baseline, candidate)
          .forEach(log -> log.labels().forEach(one -> labels.add(one.label())));
    }
    // A lone label is the whole log.
    if (labels.size() == 1) {
      labels.clear();
    }
    this.checks = 1 + labels.size();
    this.chance = Math.min(0.025, Math.sqrt(FALSE_ALARMS / checks));
  }

  void judge() {
    if (baseline.all().latency().size() == 0) {
      throw TraceException.input(
          "Cannot gate against %s: none of its requests succeeded. Name another baseline."
              .formatted(baseline.name()));
    }
    double asked = answer.options.percentile;
    Finding damage = Gate.ofInput(answer.options.files.notes());
    if (Stream.of(baseline, candidate).anyMatch(log -> log.labels().isEmpty() && !log.binned())) {
      damage =
          Finding.failing(
              Reason.UNTESTED,
              "a log has over 500 labels, too many to check each. Give requests of one kind one name");
    }
    add(
        baseline.all(),
        candidate.all(),
        asked,
        check(baseline.all(), candidate.all(), asked, true).or(damage));
    for (String label : labels) {
      RequestGroup before = find(baseline, label);
      RequestGroup after = find(candidate, label);
      // A rare label is checked at the highest percentile that its requests can bound.
      double percent =
          Stream.concat(Latency.USUAL.stream(), Stream.of(asked))
              .filter(one -> one <= asked && fewest(before, after) >= Empirical.needed(one / 100))
              .max(Double::compare)
              .orElse(Math.min(50, asked));
      add(before, after, percent, check(before, after, percent, false));
    }
    String text =
        failures.isEmpty()
            ? "The gate passes: nothing is shown to be more than %s worse. It checked the whole log%s."
                .formatted(
                    gate.label(),
                    labels.isEmpty() ? "" : " and " + Words.count(labels.size(), "label"))
            : "The gate failed: "
                + String.join("; ", failures.subList(0, Math.min(NAMED, failures.size())))
                + (failures.size() > NAMED
                    ? "; and " + Words.count(failures.size() - NAMED, "more label")
                    : "")
                + ".";
    answer.say(
        failures.isEmpty() ? LatencySpec.GATE_PASSED : LatencySpec.GATE_FAILED,
        candidate,
        Checks.TABLE,
        checks,
        text);
  }

  private static RequestGroup find(Requests log, String label) {
    Empirical none = Empirical.union(List.of());
    return log.labels().stream()
        .filter(one -> one.label().equals(label))
        .findFirst()
        .orElse(new RequestGroup(label, 0, none, none));
  }

  private static long fewest(RequestGroup before, RequestGroup after) {
    return Math.min(before.latency().size(), after.latency().size());
  }

  private Finding check(RequestGroup before, RequestGroup after, double percent, boolean whole) {
    if (after.requests() == 0 || before.latency().size() == 0) {
      return Finding.failing(
          Reason.MISSING,
          "the %s has no such request that succeeded"
              .formatted(after.requests() == 0 ? "candidate" : "baseline"));
    }
    // Failures leave the percentiles, so a service that sheds its slow requests would look faster.
    if (after.latency().size() == 0 || (!baseline.binned() && failsMore(before, after))) {
      return Finding.failing(
          Reason.RUNS_LOST,
          "%s of %s failed, against %s of %s"
              .formatted(
                  Words.number(after.failed()),
                  Words.count(after.requests(), "request"),
                  Words.number(before.failed()),
                  Words.number(before.requests())));
    }
    double p = percent / 100;
    String name = "p" + NumberText.exact(percent);
    Empirical ours = before.latency();
    Empirical theirs = after.latency();
    double loss = LatencyChanges.change(ours.percentile(p), theirs.percentile(p));
    String moved =
        "%s went from %s to %s"
            .formatted(name, answer.time(ours.percentile(p)), answer.time(theirs.percentile(p)));
    double least =
        candidate.binned() ? theirs.previous(theirs.low(p, chance)) : theirs.low(p, chance);
    if (loss > gate.tolerance() && least > ours.high(p, chance)) {
      return Finding.failing(
          Reason.WORSE,
          "%s, which is over %s worse and more than noise".formatted(moved, gate.label()));
    }
    if (whole && fewest(before, after) < Empirical.needed(p)) {
      return Finding.failing(
          Reason.UNTESTED,
          "%s, but checking it takes %s successful requests a side, and one has %s. Send more, or gate a lower --percentile"
              .formatted(
                  moved, Words.number(Empirical.needed(p)), Words.number(fewest(before, after))));
    }
    if (LatencyChanges.change(Latency.low(baseline, ours, p), theirs.high(p)) <= gate.tolerance()) {
      return Finding.WITHIN;
    }
    boolean large = gate.undecided(loss, checks).fails();
    return new Finding(
        Reason.UNDECIDED,
        large,
        large ? moved + ", and the requests are too few or too noisy to rule that out" : moved);
  }

  private void add(RequestGroup before, RequestGroup after, double percent, Finding found) {
    double ours = before.latency().percentile(percent / 100);
    double theirs = after.latency().percentile(percent / 100);
    answer.add(
        Checks.TABLE,
        new LabelCheck(answer.name(candidate), before.label(), percent, ours, theirs, found));
    String detail =
        (before.equals(baseline.all()) ? "" : "for " + Words.quote(before.label()) + ", ")
            + found.detail();
    if (found.fails()) {
      failures.add(detail);
    } else if (found.reason() == Reason.UNDECIDED) {
      answer.note(
          NoteCode.LATENCY_GATE_UNDECIDED
              .note(
                  "The gate could not rule out a slowdown beyond its limit. Send more requests, or gate a lower --percentile.")
              .at(candidate.name() + ": " + detail));
    }
  }

  private boolean failsMore(RequestGroup before, RequestGroup after) {
    if (after.failed() * before.requests() <= before.failed() * after.requests()) {
      return false;
    }
    return PValues.fisher(
            (int) after.failed(),
            (int) after.requests(),
            (int) (before.failed() + after.failed()),
            Math.toIntExact(before.requests() + after.requests()))
        < FALSE_ALARMS / (before.equals(baseline.all()) ? 1 : checks);
  }
}
