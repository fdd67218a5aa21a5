package dev.tunelens.internal.analyses.compare;

import dev.tunelens.internal.analyses.compare.CompareSpec.Changes;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.findings.CitedTakeaway;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.Gate;
import dev.tunelens.internal.findings.Gate.Finding;
import dev.tunelens.internal.findings.Gate.Reason;
import dev.tunelens.internal.findings.Row;
import java.util.Collection;
import java.util.List;

/** What the gate decided, what it checked, and where it could not tell. */
final class GateTakeaways {
  private static final int NAMED = 4;

  private final Findings findings;
  private final List<Row> rows;
  private final String limit;
  private final List<Finding> found;
  private final Collection<String> unchecked;

  /**
   * Takes the gate's finding for each row of the main table.
   *
   * @param unchecked what the gate did not cover, in words
   */
  GateTakeaways(Findings findings, Gate gate, List<Finding> found, Collection<String> unchecked) {
    this.findings = findings;
    this.rows = findings.main().rows();
    this.limit = gate.label();
    this.found = found;
    this.unchecked = unchecked;
  }

  List<CitedTakeaway> takeaways() {
    List<Row> failed =
        rows.stream().filter(row -> row.is(Changes.GATE, Gate.Status.FAILED)).toList();
    if (!failed.isEmpty()) {
      String each = Words.list(failed.stream().map(this::failure).distinct().toList(), NAMED);
      return List.of(
          CitedTakeaway.citing(
              CompareSpec.GATE_FAILED,
              "The gate of %s fails: %s.%s%s".formatted(limit, each, remedy(failed), checked()),
              failed));
    }
    List<Row> open = having(rows, Reason.UNDECIDED);
    String doubt =
        open.isEmpty()
            ? ""
            : " It could not tell for %s, where the runs leave room for more; more repeats would."
                .formatted(Words.list(places(open), NAMED));
    return List.of(
        CitedTakeaway.citing(
            CompareSpec.GATE_PASSED,
            "The gate passes: nothing is shown to be more than %s worse.%s%s"
                .formatted(limit, doubt, checked()),
            rows));
  }

  private static List<Row> having(List<Row> rows, Reason reason) {
    return rows.stream().filter(row -> row.is(Changes.GATE_REASON, reason)).toList();
  }

  private String checked() {
    List<String> metrics =
        rows.stream()
            .filter(row -> row.get(Changes.BETTER) != null && isChecked(row))
            .map(row -> "%s (%s is better)".formatted(row.metric(), row.text(Changes.BETTER)))
            .distinct()
            .toList();
    return metrics.isEmpty()
        ? ""
        : " It checked %s%s.%s"
            .formatted(
                Words.list(metrics, 2 * NAMED),
                groups() > 1 ? " in " + Words.count(groups(), findings.groupNoun()) : "",
                unchecked.isEmpty()
                    ? ""
                    : " It did not check " + Words.list(unchecked, NAMED) + ".");
  }

  private int groups() {
    return Row.group(rows.stream().filter(GateTakeaways::isChecked).toList(), Row::context).size();
  }

  private static boolean isChecked(Row row) {
    return row.get(Changes.BASELINE) != null && row.get(Changes.CANDIDATE) != null;
  }

  private String subject(Row row) {
    boolean several = !rows.get(0).context().equals(rows.get(rows.size() - 1).context());
    return row.metric() + (several ? " in " + findings.label(row.context()) : "");
  }

  private String failure(Row row) {
    Finding finding = found.get(row.index());
    String worse =
        subject(row)
            + (finding.detail().isEmpty()
                ? " is " + CompareTakeaways.size(row) + "worse"
                : " is worse (" + finding.detail() + ")");
    return switch (finding.reason()) {
      case MISSING -> "%s is not checked, as %s".formatted(subject(row), finding.detail());
      case UNREAD -> finding.detail();
      case UNDECIDED -> worse + ", and the runs are too few or too noisy to rule that out";
      case RUNS_LOST ->
          "more of the candidate's runs gave no %s (%s)".formatted(subject(row), finding.detail());
      case PART_WORSE -> "%s is worse in one part (%s)".formatted(subject(row), finding.detail());
      case UNTESTED -> worse + ", with no repeats to show that this is noise";
      case UNEXPLAINED ->
          "%s moved (from %s to %s), and it is not known whether that is worse"
              .formatted(subject(row), row.shown(Changes.BASELINE), row.shown(Changes.CANDIDATE));
      default -> worse;
    };
  }

  private static String remedy(List<Row> failed) {
    return having(failed, Reason.UNEXPLAINED).stream()
        .findFirst()
        .map(
            row ->
                " Say what %s is with --maximize, --minimize, --param or --ignore."
                    .formatted(row.metric()))
        .orElse(
            having(failed, Reason.MISSING).isEmpty()
                ? ""
                : " If that is on purpose, select what both sides have with --where.");
  }

  /** "time in q1", or for many groups "time in 13 groups". */
  private List<String> places(List<Row> some) {
    return Row.group(some, Row::metric).values().stream()
        .map(
            own ->
                own.size() == 1
                    ? subject(own.get(0))
                    : own.get(0).metric() + " in " + Words.count(own.size(), findings.groupNoun()))
        .toList();
  }
}
