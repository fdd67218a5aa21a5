package dev.tunelens.internal.sections;

import dev.tunelens.internal.analyses.impact.ImpactSpec;
import dev.tunelens.internal.analyses.impact.ImpactSpec.Impacts;
import dev.tunelens.internal.analyses.recommend.RecommendSpec;
import dev.tunelens.internal.analyses.recommend.RecommendSpec.Ship;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.findings.Verdict;
import dev.tunelens.internal.model.runs.NumberText;
import dev.tunelens.internal.page.AnswerBlock;
import dev.tunelens.internal.page.Scope;
import dev.tunelens.internal.page.Section;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleToLongFunction;
import java.util.function.Function;

/**
 * A row for each of several workloads: the change to ship, what it gains, and what matters most.
 */
final class OverviewSection {
  private record Cell(String heading, Function<Row, String> text) {}

  private static final List<Cell> CELLS =
      List.of(
          new Cell("Change to ship", OverviewSection::change),
          new Cell("Baseline", row -> row.get(Ship.BASELINE) == null ? "" : values(row).get(0)),
          new Cell("Expected", row -> values(row).get(1)));

  private OverviewSection() {}

  static Section of(ReportData data) {
    Map<String, Row> shipped = new HashMap<>();
    data.of(RecommendSpec.ANALYSIS)
        .forEach(
            found ->
                found
                    .rows(Ship.TABLE)
                    .forEach(row -> shipped.put(data.workload(row.context()), row)));
    Map<String, Row> leaders = leaders(data, shipped);
    List<Cell> cells =
        CELLS.stream()
            .filter(
                cell -> shipped.values().stream().anyMatch(row -> !cell.text.apply(row).isEmpty()))
            .toList();
    boolean mixed = shipped.values().stream().map(Row::metric).distinct().count() > 1;
    double least =
        shipped.values().stream()
                .anyMatch(row -> row.number(Ship.GAIN_LOW) < 0 || row.number(Ship.GAIN) < 0)
            ? -0.25
            : 0;
    List<AnswerBlock.Workload> rows = new ArrayList<>();
    for (String workload : data.workloads()) {
      Optional<Row> choice = Optional.ofNullable(shipped.get(workload));
      Row leader = leaders.get(workload);
      List<String> texts =
          new ArrayList<>(cells.stream().map(cell -> choice.map(cell.text).orElse("")).toList());
      if (mixed) {
        texts.add(1, choice.map(Row::metric).orElse(""));
      }
      if (choice.isPresent() || leader != null) {
        rows.add(
            new AnswerBlock.Workload(
                workload,
                texts,
                choice.filter(row -> row.get(Ship.GAIN) != null).map(row -> bar(row, least)),
                leader == null
                    ? ""
                    : "%s (%s)"
                        .formatted(leader.text(Impacts.PARAMETER), leader.shown(Impacts.IMPACT))));
      }
    }
    List<String> headings = new ArrayList<>(cells.stream().map(Cell::heading).toList());
    if (mixed) {
      headings.add(1, "Metric");
    } else if (!shipped.isEmpty()) {
      headings.set(headings.size() - 1, "Expected " + shipped.values().iterator().next().metric());
    }
    return new Section(
        "Workloads",
        "",
        rows.size() < 2
            ? List.of()
            : List.of(new AnswerBlock.Overview(Scope.ALWAYS, headings, rows)));
  }

  private static String change(Row row) {
    return row.text(Ship.CHANGE).isEmpty() ? "none" : row.text(Ship.CHANGE);
  }

  /** The baseline's value and the expected one, in one unit. */
  private static List<String> values(Row row) {
    double expected = row.number(row.get(Ship.EXPECTED) == null ? Ship.BEST : Ship.EXPECTED);
    return NumberText.inOneUnit(
        row.unit(),
        row.get(Ship.BASELINE) == null ? expected : row.number(Ship.BASELINE),
        expected);
  }

  /** Each workload's largest effect on the metric that picks its winner, or else on the first. */
  private static Map<String, Row> leaders(ReportData data, Map<String, Row> shipped) {
    Map<String, Row> leaders = new HashMap<>();
    for (Findings findings : data.of(ImpactSpec.ANALYSIS)) {
      Row.group(findings.rows(Impacts.TABLE), row -> data.workload(row.context()))
          .forEach(
              (workload, rows) -> {
                String metric = shipped.getOrDefault(workload, rows.get(0)).metric();
                rows.stream()
                    .filter(row -> Verdict.EFFECT.of(row) && row.metric().equals(metric))
                    .max(Comparator.comparingDouble(row -> row.number(Impacts.IMPACT)))
                    .ifPresent(row -> leaders.put(workload, row));
              });
    }
    return leaders;
  }

  /** On one scale for all rows, from {@code least} to 100%. */
  private static AnswerBlock.GainBar bar(Row row, double least) {
    DoubleToLongFunction at =
        gain -> Math.round(100 * (Math.max(least, Math.min(1, gain)) - least) / (1 - least));
    boolean bounded = row.get(Ship.GAIN_LOW) != null && row.get(Ship.GAIN_HIGH) != null;
    return new AnswerBlock.GainBar(
        VerdictStyle.withInterval(row, Ship.GAIN, Ship.GAIN_LOW, Ship.GAIN_HIGH),
        at.applyAsLong(0),
        at.applyAsLong(row.number(Ship.GAIN)),
        at.applyAsLong(row.number(bounded ? Ship.GAIN_LOW : Ship.GAIN)),
        at.applyAsLong(row.number(bounded ? Ship.GAIN_HIGH : Ship.GAIN)));
  }
}
