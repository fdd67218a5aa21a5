package dev.tunelens.internal.analyses.report;

import static dev.tunelens.internal.findings.Column.Rank.HIDDEN;

import dev.tunelens.internal.analyses.recommend.RecommendSpec;
import dev.tunelens.internal.estimate.Choices;
import dev.tunelens.internal.findings.AnalysisSpec;
import dev.tunelens.internal.findings.CitedTakeaway;
import dev.tunelens.internal.findings.Column;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.Provenance;
import dev.tunelens.internal.findings.TableBuilder;
import dev.tunelens.internal.findings.TableSpec;
import dev.tunelens.internal.findings.TakeawayCode;
import dev.tunelens.internal.findings.Topic;
import dev.tunelens.internal.model.runs.Group;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The takeaways of several analyses that speak for everything, as findings of their own. */
public final class Digest {
  private static final TableSpec TABLE = new TableSpec("report");
  private static final Column<String> SOURCE = TABLE.text("analysis", HIDDEN);
  private static final Column<String> CODE = TABLE.text("code", HIDDEN);
  private static final Column<String> TEXT = TABLE.text("text", HIDDEN);

  /** It has no codes of its own. */
  public static final AnalysisSpec ANALYSIS = new AnalysisSpec("report", TABLE);

  private Digest() {}

  private static final TakeawayCode BLOCKED = new TakeawayCode("blocked", Topic.BLOCKED);
  private static final TakeawayCode OVERVIEW = new TakeawayCode("overview", Topic.OVERVIEW);

  private record Line(String source, TakeawayCode code, String text) {}

  /** Every takeaway that speaks for everything, in full. */
  public static Findings of(List<Findings> all) {
    List<Line> lines = new ArrayList<>();
    for (Findings findings : all) {
      findings
          .overall()
          .forEach(one -> lines.add(new Line(findings.main().name(), one.code(), one.text())));
    }
    return findings(all, lines);
  }

  /** The {@link Answer}. */
  public static Findings answer(List<Findings> all) {
    Answer answer = Answer.of(all);
    List<Line> lines = new ArrayList<>();
    if (!answer.overview().isEmpty()) {
      lines.add(new Line(all.get(0).main().name(), OVERVIEW, answer.overview()));
    }
    answer.blockers().forEach(text -> lines.add(new Line(TABLE.name(), BLOCKED, text)));
    for (Answer.Point point : answer.points()) {
      lines.add(new Line(point.findings().main().name(), point.takeaway().code(), point.text()));
    }

    return findings(all, lines);
  }

  /** The keys of the workloads that a recommendation was sought for. */
  static Set<Map<String, String>> workloads(List<Findings> all) {
    return all.stream()
        .filter(findings -> findings.analysis().equals(RecommendSpec.ANALYSIS))
        .flatMap(findings -> findings.labels().keySet().stream())
        .map(Group::workload)
        .collect(Collectors.toSet());
  }

  private static Findings findings(List<Findings> all, List<Line> lines) {
    TableBuilder rows = new TableBuilder(TABLE, List.of());
    List<CitedTakeaway> takeaways = new ArrayList<>();
    for (Line line : lines) {
      takeaways.add(
          new CitedTakeaway(
              line.code(), line.text(), Map.of(), "", TABLE.name(), List.of(rows.size())));
      rows.row(Map.of())
          .set(SOURCE, line.source())
          .set(CODE, line.code().name())
          .set(TEXT, line.text());
    }
    return new Findings(
        ANALYSIS,
        List.of(rows.build()),
        all.stream().flatMap(findings -> findings.notes().stream()).toList(),
        takeaways,
        Map.of(),
        all.isEmpty()
            ? new Provenance(List.of(), Map.of(), Choices.DEFAULT.seed())
            : all.get(0).provenance());
  }
}
