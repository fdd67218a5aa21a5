package dev.tunelens.internal.analyses.impact;

import dev.tunelens.internal.analyses.impact.ImpactSpec.Impacts;
import dev.tunelens.internal.analyses.impact.ImpactSpec.Interactions;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.estimate.DesignType;
import dev.tunelens.internal.findings.CitedTakeaway;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.findings.Verdict;
import dev.tunelens.internal.model.runs.NumberText;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What one ranking of a scattered design says beyond its leaders. Rules are silent without support.
 */
final class SurrogateTakeaways {
  /** A share below this is real, at best, and of no use to a reader. */
  static final double NOTABLE_SHARE = 0.03;

  /** Below this R², most of the metric is beyond the surrogate. */
  static final double WEAK = 0.5;

  /** Below this R², its shares are not worth quoting. */
  static final double FAINT = 0.1;

  private static final int NAMED = 3;

  private final List<Row> rows;
  private final List<Row> effects;
  private final List<Row> pairs;
  private final String metric;

  /** Takes the impact rows and the interaction rows of one group and metric. */
  SurrogateTakeaways(List<Row> rows, List<Row> pairs) {
    this.rows = rows;
    this.effects = rows.stream().filter(Verdict.EFFECT::of).toList();
    this.pairs = pairs;
    this.metric = rows.get(0).metric();
  }

  List<CitedTakeaway> takeaways() {
    return rows.get(0).is(Impacts.DESIGN, DesignType.SCATTERED)
        ? Stream.of(conditional(), explained(), interaction()).flatMap(Optional::stream).toList()
        : interaction().stream().toList();
  }

  private Optional<CitedTakeaway> conditional() {
    List<Row> conditional =
        effects.stream().filter(row -> row.get(Impacts.CONDITION) != null).toList();
    if (conditional.isEmpty()) {
      return Optional.empty();
    }
    List<String> each =
        conditional.stream()
            .map(row -> WithinGroup.brief(row) + " is set only when " + row.text(Impacts.CONDITION))
            .toList();
    String subject = Words.list(each, NAMED) + (each.size() == 1 ? ", so its" : ", so their");
    String text = subject + " impact on " + metric + " holds for those runs alone.";
    return Optional.of(CitedTakeaway.citing(ImpactSpec.CONDITIONAL, text, conditional));
  }

  private Optional<CitedTakeaway> explained() {
    double explained = rows.get(0).number(Impacts.EXPLAINED);
    List<Row> largest =
        effects.stream()
            .filter(row -> row.number(Impacts.TOTAL_SHARE) >= NOTABLE_SHARE)
            .sorted(Comparator.comparingDouble(row -> -row.number(Impacts.TOTAL_SHARE)))
            .toList();
    if (largest.isEmpty()) {
      return Optional.empty();
    }
    List<String> each =
        largest.stream()
            .limit(NAMED)
            .map(row -> row.shown(Impacts.TOTAL_SHARE) + " for " + WithinGroup.brief(row))
            .toList();
    return Optional.of(
        CitedTakeaway.citing(
            ImpactSpec.EXPLAINED,
            (explained < FAINT
                    ? "The parameters explain little of "
                        + metric
                        + ".\nShares and best levels say little, as a"
                    : "%2$s accounts for the largest share of %1$s.\nCounting interactions, the shares are %3$s. A"
                        .formatted(
                            metric, WithinGroup.brief(largest.get(0)), Words.list(each, NAMED)))
                + " model of the parameters explains "
                + (explained < WEAK ? "only " : "")
                + NumberText.percent(explained)
                + " of the variance in runs that it has not seen.",
            largest));
  }

  private Optional<CitedTakeaway> interaction() {
    return pairs.stream()
        .filter(pair -> Verdict.EFFECT.of(pair) && pair.number(Interactions.SHARE) >= NOTABLE_SHARE)
        .findFirst()
        .map(this::interaction);
  }

  private CitedTakeaway interaction(Row pair) {
    List<String> both = List.of(pair.text(Interactions.PARAMETER), pair.text(Interactions.OTHER));
    List<String> dependent =
        effects.stream()
            .filter(row -> both.contains(row.text(Impacts.PARAMETER)))
            .filter(row -> row.number(Impacts.SHARE) < row.number(Impacts.TOTAL_SHARE) / 10)
            .map(WithinGroup::brief)
            .toList();
    String alone = dependent.size() == 1 ? " does little by itself." : " do little alone.";
    return CitedTakeaway.citing(
        ImpactSpec.INTERACTION,
        "Tune %s together.\nTheir interaction accounts for %s of the explained variation in %s%s"
            .formatted(
                Words.list(both, 2),
                pair.shown(Interactions.SHARE),
                metric,
                dependent.isEmpty() ? "." : ", and " + Words.list(dependent, 2) + alone),
        List.of(pair));
  }
}
