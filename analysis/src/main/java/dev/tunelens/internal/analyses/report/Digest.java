package dev.tunelens.internal.analyses.report;

import static dev.tunelens.internal.findings.Column.Rank.HIDDEN;

import dev.tunelens.internal.estimate.AnalysisOptions;
import dev.tunelens.internal.findings.AnalysisSpec;
import dev.tunelens.internal.findings.CitedTakeaway;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.Provenance;
import dev.tunelens.internal.findings.TableBuilder;
import dev.tunelens.internal.findings.TableSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The takeaways of several analyses that speak for everything, as findings of their own. */
public final class Digest {
  private static final TableSpec<Answer.Point> TABLE = new TableSpec<>("report");

  static {
    TABLE.text("analysis", HIDDEN, point -> point.findings().main().name());
    TABLE.text("code", HIDDEN, point -> point.takeaway().code().name());
    TABLE.text("text", HIDDEN, point -> point.takeaway().text());
  }

  /** It has no codes of its own. */
  public static final AnalysisSpec ANALYSIS = new AnalysisSpec("report", TABLE);

  private Digest() {}

  /** Every takeaway that speaks for everything. */
  public static Findings of(List<Findings> all) {
    return findings(
        all,
        all.stream()
            .flatMap(
                findings -> findings.overall().stream().map(one -> new Answer.Point(one, findings)))
            .toList());
  }

  /** The {@link Answer}. */
  public static Findings answer(List<Findings> all) {
    Answer answer = Answer.of(all);
    return findings(
        all, Stream.concat(answer.overview().stream(), answer.points().stream()).toList());
  }

  private static Findings findings(List<Findings> all, List<Answer.Point> points) {
    TableBuilder<Answer.Point> rows = new TableBuilder<>(TABLE, List.of());
    List<CitedTakeaway> takeaways = new ArrayList<>();
    for (Answer.Point point : points) {
      CitedTakeaway one = point.takeaway();
      int row = rows.add(Map.of(), point);
      takeaways.add(
          new CitedTakeaway(
              one.code(), one.headline(), one.detail(), Map.of(), "", TABLE.name(), List.of(row)));
    }
    return new Findings(
        ANALYSIS,
        List.of(rows.build()),
        all.stream().flatMap(findings -> findings.notes().stream()).toList(),
        takeaways,
        Map.of(),
        all.isEmpty()
            ? new Provenance(List.of(), Map.of(), AnalysisOptions.DEFAULT.seed)
            : all.get(0).provenance());
  }
}
