package dev.tunelens.internal.analyses.report;

import dev.tunelens.TraceException;
import dev.tunelens.internal.analyses.Analysis;
import dev.tunelens.internal.analyses.impact.ImpactSpec;
import dev.tunelens.internal.analyses.recommend.RecommendSpec;
import dev.tunelens.internal.analyses.replay.ReplaySpec;
import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.Parallel;
import dev.tunelens.internal.findings.AnalysisSpec;
import dev.tunelens.internal.findings.CitedTakeaway;
import dev.tunelens.internal.findings.Column;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.Provenance;
import dev.tunelens.internal.findings.ResultTable;
import dev.tunelens.internal.findings.TableBuilder;
import dev.tunelens.internal.findings.TableSpec;
import dev.tunelens.internal.findings.TakeawayCode;
import dev.tunelens.internal.findings.Topic;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** Runs each analysis that applies, and says why it left out those that had no answer. */
public final class ReportAnalyses {
  private static final TableSpec<Outcome> TABLE = new TableSpec<>("skipped");

  static {
    TABLE.text("analysis", Column.Rank.ESSENTIAL, outcome -> outcome.analysis.id());
    TABLE.text("reason", Column.Rank.ESSENTIAL, Outcome::refusal);
  }

  public static final AnalysisSpec ANALYSIS = new AnalysisSpec("skipped", TABLE);
  private static final TakeawayCode BLOCKED = ANALYSIS.takeaway("blocked", Topic.BLOCKED);

  /** Without one of these, a report lacks what it was made for. */
  private static final List<AnalysisSpec> ESSENTIAL =
      List.of(RecommendSpec.ANALYSIS, ImpactSpec.ANALYSIS, ReplaySpec.ANALYSIS);

  private record Outcome(AnalysisSpec analysis, List<Findings> findings, String refusal) {}

  private ReportAnalyses() {}

  /** The first that applies must have an answer, and carries the notes about the others. */
  public static <Q> List<Findings> of(List<Analysis<Q>> analyses, Q input, List<String> names) {
    List<Analysis<Q>> apt = analyses.stream().filter(one -> one.applies().test(input)).toList();
    List<Findings> all = new ArrayList<>(apt.get(0).run().apply(input, names));
    List<Outcome> outcomes =
        Parallel.map(apt.subList(1, apt.size()), one -> attempt(one, input, names));
    outcomes.forEach(outcome -> all.addAll(outcome.findings));
    List<Outcome> refused =
        outcomes.stream().filter(outcome -> !outcome.refusal.isEmpty()).toList();
    all.set(
        0,
        all.get(0)
            .with(
                refused.stream()
                    .map(
                        one ->
                            NoteCode.ANALYSIS_SKIPPED.note(
                                "The report has no %s section. %s"
                                    .formatted(one.analysis.id(), one.refusal)))
                    .toList()));
    refused.stream()
        .filter(one -> ESSENTIAL.contains(one.analysis))
        .min(Comparator.comparingInt(one -> ESSENTIAL.indexOf(one.analysis)))
        .ifPresent(one -> all.add(blocked(one, all.get(0).provenance())));
    return all;
  }

  private static <Q> Outcome attempt(Analysis<Q> analysis, Q input, List<String> names) {
    try {
      return new Outcome(analysis.spec(), analysis.run().apply(input, names), "");
    } catch (TraceException why) {
      return new Outcome(analysis.spec(), List.of(), String.valueOf(why.getMessage()));
    }
  }

  private static Findings blocked(Outcome outcome, Provenance provenance) {
    TableBuilder<Outcome> builder = new TableBuilder<>(TABLE, List.of());
    builder.add(Map.of(), outcome);
    ResultTable table = builder.build();
    String lacking =
        outcome.analysis.equals(RecommendSpec.ANALYSIS)
            ? "recommendation"
            : outcome.analysis.id() + " section";
    return new Findings(
        ANALYSIS,
        List.of(table),
        List.of(),
        List.of(
            CitedTakeaway.citing(
                BLOCKED,
                "There is no %s yet.\n%s".formatted(lacking, outcome.refusal),
                table.rows())),
        Map.of(),
        provenance);
  }
}
