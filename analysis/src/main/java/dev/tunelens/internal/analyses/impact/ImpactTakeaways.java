package dev.tunelens.internal.analyses.impact;

import dev.tunelens.internal.analyses.impact.ImpactSpec.Interactions;
import dev.tunelens.internal.analyses.impact.ImpactSpec.RunNoise;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.estimate.AnalysisInput;
import dev.tunelens.internal.findings.CitedTakeaway;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.Row;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Applies the takeaway rules to each group, and across groups when there are several. */
final class ImpactTakeaways {
  /** Further metrics get only their leading sentence, so that the answer stays short. */
  private static final int METRICS_IN_FULL = 2;

  /** The spread among batches of one configuration from which a reader must be told. */
  private static final double UNSTEADY = 0.1;

  private ImpactTakeaways() {}

  static List<CitedTakeaway> of(AnalysisInput input, Findings findings) {
    Map<Map<String, String>, List<Row>> groups = Row.group(findings.main().rows(), Row::context);
    LowImpactCaveats caveats = new LowImpactCaveats(findings);
    List<CitedTakeaway> all = new ArrayList<>();
    if (groups.size() > 1) {
      all.addAll(new AcrossGroups(input, findings, caveats).takeaways(METRICS_IN_FULL));
    }

    Map<List<Object>, List<Row>> interactions =
        Row.group(findings.rows(Interactions.TABLE), row -> List.of(row.context(), row.metric()));
    groups.forEach(
        (key, rows) -> {
          int position = 0;
          for (List<Row> ranking : Row.group(rows, Row::metric).values()) {
            WithinGroup rules = new WithinGroup(input, ranking, caveats);
            boolean inFull = groups.size() > 1 || position++ < METRICS_IN_FULL;
            List<CitedTakeaway> own = new ArrayList<>(rules.takeaways(inFull));
            if (inFull) {
              List<Row> pairs =
                  interactions.getOrDefault(List.of(key, ranking.get(0).metric()), List.of());
              own.addAll(
                  Math.min(1, own.size()), new SurrogateTakeaways(ranking, pairs).takeaways());
            }
            own.forEach(c -> all.add(groups.size() > 1 ? c.about(key) : c));
          }
        });
    unsteady(findings).ifPresent(all::add);
    all.addAll(Failures.takeaways(input, findings));
    all.addAll(unranked(findings));
    // Those that speak for everything come first.
    all.sort(Comparator.comparing(takeaway -> !takeaway.context().isEmpty()));
    return all;
  }

  /** An empty table is no answer, so say why it is empty. */
  private static List<CitedTakeaway> unranked(Findings findings) {
    List<Row> rows = findings.rows(RunNoise.TABLE);
    if (findings.main().size() > 0) {
      return List.of();
    }
    String why;
    if (rows.stream().allMatch(row -> row.number(RunNoise.RUNS) == 1)) {
      why = "only one run has a result";
    } else if (rows.stream().allMatch(row -> row.number(RunNoise.CONFIGURATIONS) == 1)) {
      why = "the runs that have a result share one configuration";
    } else {
      why = "no parameter has two levels that can be compared";
    }
    String each = findings.labels().size() > 1 ? "in each " + findings.groupNoun() + ", " : "";
    return List.of(
        CitedTakeaway.citing(
            ImpactSpec.NOTHING_TO_RANK,
            "There is nothing to rank.\n" + Words.capitalized(each + why) + ".",
            rows));
  }

  private static Optional<CitedTakeaway> unsteady(Findings findings) {
    List<Row> rows =
        findings.rows(RunNoise.TABLE).stream()
            .filter(row -> row.number(RunNoise.BATCH_NOISE) >= UNSTEADY)
            .sorted(Comparator.comparingDouble(row -> -row.number(RunNoise.BATCH_NOISE)))
            .toList();
    if (rows.isEmpty()) {
      return Optional.empty();
    }
    String metrics = Words.list(Row.group(rows, Row::metric).keySet(), 3);
    long groups = rows.stream().map(Row::context).distinct().count();
    return Optional.of(
        CitedTakeaway.citing(
            ImpactSpec.UNSTEADY,
            "Identical configurations disagree on %s in %s.\nThey differ by up to ±%s (%s), so only larger differences count there."
                .formatted(
                    metrics,
                    Words.count(groups, findings.groupNoun()),
                    rows.get(0).shown(RunNoise.BATCH_NOISE),
                    findings.label(rows.get(0).context())),
            rows));
  }
}
