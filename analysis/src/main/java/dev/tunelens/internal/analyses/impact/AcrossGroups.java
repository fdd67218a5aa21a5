package dev.tunelens.internal.analyses.impact;

import dev.tunelens.internal.analyses.impact.ImpactSpec.Impacts;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.estimate.AnalysisInput;
import dev.tunelens.internal.findings.CitedTakeaway;
import dev.tunelens.internal.findings.Column;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.findings.TakeawayCode;
import dev.tunelens.internal.findings.Verdict;
import dev.tunelens.internal.model.runs.NumberText;
import dev.tunelens.internal.stats.Descriptive;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What the rankings of several groups say together. Rules are silent without support. */
final class AcrossGroups {
  private static final int NAMED = 3;

  private final AnalysisInput input;
  private final Findings findings;
  private final List<Row> all;
  private final LowImpactCaveats caveats;
  private final String noun;

  AcrossGroups(AnalysisInput input, Findings findings, LowImpactCaveats caveats) {
    this.caveats = caveats;
    this.input = input;
    this.findings = findings;
    this.all = findings.main().rows();
    this.noun = findings.groupNoun();
  }

  List<CitedTakeaway> takeaways(int metricsInFull) {
    Map<String, List<Row>> byMetric = Row.group(all, Row::metric);
    List<List<Row>> metrics =
        findings.runOptions().metrics.stream()
            .filter(byMetric::containsKey)
            .map(byMetric::get)
            .toList();
    return Stream.of(
            metrics.stream().map(this::dominant),
            metrics.stream().limit(metricsInFull).map(this::leaveAlone),
            metrics.stream().map(this::confounded),
            Stream.of(noise(), untested()))
        .flatMap(rules -> rules.flatMap(Optional::stream))
        .toList();
  }

  private Optional<CitedTakeaway> dominant(List<Row> rows) {
    String metric = rows.get(0).metric();
    List<Row> winners =
        Row.group(rows.stream().filter(Verdict.EFFECT::of).toList(), Row::context).values().stream()
            .map(own -> own.get(0))
            .toList();
    if (winners.isEmpty()) {
      String where = groups(rows);
      String text = "No parameter is shown to move " + metric + " beyond noise in " + where + ".";
      return rows.stream().allMatch(Verdict.NOISE::of)
          ? say(ImpactSpec.NO_EFFECT, text, rows)
          : Optional.empty();
    }
    double medium = ImpactClass.medium(input.runs().metric(metric).field());
    List<List<Row>> ranked =
        Row.group(winners, row -> row.text(Impacts.PARAMETER)).values().stream()
            .sorted(Comparator.comparingInt(wins -> -wins.size()))
            .toList();
    // One that leads only where little matters is not worth naming.
    List<List<Row>> leaders =
        ranked.stream()
            .filter(wins -> median(wins, Impacts.IMPACT) >= medium)
            .limit(winners.size() <= NAMED ? NAMED : 2)
            .toList();
    if (leaders.isEmpty()) {
      Row top =
          Collections.max(winners, Comparator.comparingDouble(row -> row.number(Impacts.IMPACT)));
      return say(
          ImpactSpec.DOMINANT,
          "The proven impacts on %s are mostly small.\nThe largest is %s, of %s in %s."
              .formatted(
                  metric,
                  top.shown(Impacts.IMPACT),
                  WithinGroup.brief(top),
                  findings.label(top.context())),
          winners);
    }
    List<Row> evidence = leaders.stream().flatMap(List::stream).toList();
    boolean one = leaders.size() == 1;
    List<String> names = leaders.stream().map(wins -> WithinGroup.brief(wins.get(0))).toList();
    List<String> sizes =
        leaders.stream().map(wins -> NumberText.percent(median(wins, Impacts.IMPACT))).toList();
    String where =
        evidence.size() == 1
            ? ", in " + findings.label(evidence.get(0).context())
            : ". %s leads in %s of %s"
                .formatted(one ? "It" : "One of them", Words.number(evidence.size()), groups(rows));
    return say(
        ImpactSpec.DOMINANT,
        "%s %s most for %s.\n%s %s%s %s, beyond noise%s."
            .formatted(
                Words.list(names, NAMED),
                one ? "matters" : "matter",
                metric,
                evidence.size() > leaders.size()
                    ? (one ? "Where it leads, its" : "Where they lead, their")
                    : (one ? "Its" : "Their"),
                evidence.size() > leaders.size() ? "median " : "",
                one ? "impact is" : "impacts are",
                Words.list(sizes, NAMED),
                where),
        evidence);
  }

  private Optional<CitedTakeaway> leaveAlone(List<Row> rows) {
    String metric = rows.get(0).metric();
    double medium = ImpactClass.medium(input.runs().metric(metric).field());
    Map<String, List<Row>> quiet =
        Row.group(
            rows.stream().filter(row -> !Verdict.UNTESTED.of(row)).toList(),
            row -> row.text(Impacts.PARAMETER));
    Predicate<Row> matters =
        row -> !Verdict.NOISE.of(row) && !row.is(Impacts.CLASS, ImpactClass.LOW);
    quiet.values().removeIf(own -> own.stream().anyMatch(matters.or(caveats::applyTo)));
    // Silence proves little where noise is large, so most of the intervals must be narrow too.
    quiet.values().removeIf(own -> !(median(own, Impacts.IMPACT_HIGH) < medium));
    List<Row> evidence = quiet.values().stream().flatMap(List::stream).toList();
    if (evidence.isEmpty()) {
      return Optional.empty();
    }
    return say(
        ImpactSpec.LEAVE_ALONE,
        Words.list(quiet.keySet(), NAMED)
            + (quiet.size() == 1 ? " is" : " are")
            + " the safest to leave alone for "
            + metric
            + ".\nNo impact of "
            + NumberText.percent(medium)
            + " or more was found wherever "
            + (quiet.size() == 1 ? "it was" : "they were")
            + " varied, and "
            + evidence.stream().filter(row -> row.number(Impacts.IMPACT_HIGH) < medium).count()
            + " of "
            + Words.count(evidence.size(), "interval")
            + " are narrow enough to exclude one.",
        evidence);
  }

  private Optional<CitedTakeaway> confounded(List<Row> rows) {
    List<Row> confounded =
        rows.stream()
            .filter(Verdict.CONFOUNDED::of)
            .sorted(Comparator.comparingDouble(row -> -row.number(Impacts.IMPACT)))
            .toList();
    if (confounded.isEmpty()) {
      return Optional.empty();
    }
    Row top = confounded.get(0);
    String parameters = Words.list(Row.group(confounded, WithinGroup::brief).keySet(), NAMED);
    return say(
        ImpactSpec.CONFOUNDED,
        "Do not trust the impact of %s on %s in %s.\nIt reaches %s in %s, but %s."
            .formatted(
                parameters,
                top.metric(),
                groups(confounded),
                top.shown(Impacts.IMPACT),
                findings.label(top.context()),
                top.text(Impacts.REASON)),
        confounded);
  }

  private Optional<CitedTakeaway> noise() {
    List<Row> large =
        all.stream()
            .filter(row -> !row.is(Impacts.CLASS, ImpactClass.LOW) && !Verdict.UNTESTED.of(row))
            .toList();
    List<Row> noise = large.stream().filter(Verdict.NOISE::of).toList();
    return noise.isEmpty()
        ? Optional.empty()
        : say(
            ImpactSpec.NOISE,
            "Some large differences are only noise.\nOf the %s that look medium or high, %s cannot be told from it."
                .formatted(Words.count(large.size(), "difference"), noise.size()),
            noise);
  }

  private Optional<CitedTakeaway> untested() {
    List<Row> untested =
        all.stream()
            .filter(row -> Verdict.UNTESTED.of(row) && row.number(Impacts.IMPACT) > 0)
            .toList();
    return untested.isEmpty()
        ? Optional.empty()
        : say(
            ImpactSpec.UNTESTED,
            "%s may matter for %s.\nIt shows a difference of up to %s, but in %s the runs are too few to tell that from noise."
                .formatted(
                    WithinGroup.brief(largest(untested)),
                    largest(untested).metric(),
                    largest(untested).shown(Impacts.IMPACT),
                    groups(untested)),
            untested);
  }

  private static Row largest(List<Row> rows) {
    return rows.stream()
        .filter(row -> row.metric().equals(rows.get(0).metric()))
        .max(Comparator.comparingDouble(row -> row.number(Impacts.IMPACT)))
        .orElseThrow();
  }

  private String groups(List<Row> rows) {
    return Words.count(rows.stream().map(Row::context).distinct().count(), noun);
  }

  private static double median(List<Row> rows, Column<Double> column) {
    return Descriptive.median(rows.stream().mapToDouble(row -> row.number(column)).toArray());
  }

  private static Optional<CitedTakeaway> say(TakeawayCode code, String text, List<Row> evidence) {
    return Optional.of(CitedTakeaway.citing(code, text, evidence));
  }
}
