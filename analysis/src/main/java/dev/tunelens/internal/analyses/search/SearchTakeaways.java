package dev.tunelens.internal.analyses.search;

import dev.tunelens.internal.analyses.search.SearchSpec.Evidence;
import dev.tunelens.internal.analyses.search.SearchSpec.Members;
import dev.tunelens.internal.analyses.search.SearchSpec.NextSpace;
import dev.tunelens.internal.analyses.search.SearchSpec.Outlook;
import dev.tunelens.internal.analyses.search.SearchSpec.Pruning;
import dev.tunelens.internal.analyses.search.SearchSpec.PruningPolicy;
import dev.tunelens.internal.analyses.search.SearchSpec.Searches;
import dev.tunelens.internal.analyses.search.SearchSpec.TunerPairs;
import dev.tunelens.internal.analyses.search.SearchSpec.TunerVerdict;
import dev.tunelens.internal.analyses.suggest.NextRange.Action;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.findings.CitedTakeaway;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Says whether to go on, which tuner did better, what pruning saves, and where to search next.
 *
 * @param searches in the order of the main table
 */
record SearchTakeaways(Findings findings, List<SearchOutcome> searches) {
  /** More searches than this are counted, and each one's sentences stay with its group. */
  private static final int MOST_NAMED = 4;

  List<CitedTakeaway> takeaways() {
    List<CitedTakeaway> all = new ArrayList<>();
    findings.rows(TunerPairs.TABLE).forEach(row -> all.add(tuners(row)));
    List<Row> rows = findings.main().rows();
    if (rows.size() > MOST_NAMED) {
      all.add(tally(rows));
    }
    for (Row row : rows) {
      placed(outlook(row), row, row.text(Searches.NAME)).ifPresent(all::add);
    }
    Row.group(findings.rows(Members.TABLE), row -> row.text(Members.NAME))
        .forEach((name, own) -> placed(front(own), own.get(0), name).ifPresent(all::add));
    Row.group(findings.rows(Pruning.TABLE), row -> row.text(Pruning.NAME))
        .forEach((name, own) -> placed(pruning(own), own.get(0), name).ifPresent(all::add));
    Row.group(findings.rows(NextSpace.TABLE), Row::context)
        .forEach(
            (key, own) ->
                space(own)
                    .flatMap(
                        said ->
                            key.isEmpty()
                                ? Optional.of(said)
                                : placed(said, own.get(0), findings.label(key)))
                    .ifPresent(all::add));
    return all;
  }

  private Optional<CitedTakeaway> placed(CitedTakeaway said, Row row, String name) {
    if (searches.size() == 1) {
      return Optional.of(said);
    }
    CitedTakeaway named = said.introduced(name);
    return searches.size() <= MOST_NAMED
        ? Optional.of(named)
        : Optional.of(named.about(row.context())).filter(one -> !one.context().isEmpty());
  }

  private static CitedTakeaway tally(List<Row> rows) {
    List<String> counts = new ArrayList<>();
    Row.group(rows, row -> row.text(Searches.VERDICT))
        .forEach((verdict, own) -> counts.add(verdict + " for " + own.size()));
    return CitedTakeaway.citing(
        SearchSpec.TALLY,
        "Of %s searches, the verdict is %s.".formatted(rows.size(), Words.list(counts, 3)),
        rows);
  }

  private CitedTakeaway outlook(Row row) {
    StopRule rule = searches.get(row.index()).rule();
    String best =
        row.get(Searches.BEST) == null
            ? "No trial has a feasible " + row.metric() + "."
            : "The best %s is %s."
                .formatted(row.metric(), searches.get(row.index()).history().describeBest());
    if (rule.outlook() == Outlook.UNKNOWN) {
      return CitedTakeaway.citing(
          SearchSpec.UNKNOWN,
          "It cannot be told whether to search on.\n%s. %s"
              .formatted(Words.capitalized(rule.obstacle()), best),
          List.of(row));
    }
    boolean stop = rule.outlook() == Outlook.STOP;
    if (row.get(Searches.FRONT) != null) {
      return CitedTakeaway.citing(
          SearchSpec.CONTINUE,
          "Keep searching.\nThe front still grew in the later half of the trials.",
          List.of(row));
    }
    String reason =
        "as many trials again are expected to gain %s (%s to %s), against %s of %s."
            .formatted(
                row.shown(Searches.GAIN),
                row.shown(Searches.GAIN_LOW),
                row.shown(Searches.GAIN_HIGH),
                rule.noisy() ? "a noise between repeats" : "a tolerance",
                row.shown(Searches.TOLERANCE));
    return CitedTakeaway.citing(
        stop ? SearchSpec.STOP : SearchSpec.CONTINUE,
        (stop ? "Stop the search.\n" : "Keep searching.\n")
            + Words.capitalized(reason)
            + " "
            + best,
        List.of(row));
  }

  private static CitedTakeaway tuners(Row row) {
    boolean seeds = row.number(TunerPairs.SEARCHES) + row.number(TunerPairs.OTHER_SEARCHES) > 2;
    String facts =
        "After %s each, the best %s is %s for %s and %s for %s%s."
            .formatted(
                Words.count((long) row.number(TunerPairs.BUDGET), "trial"),
                row.metric(),
                row.get(TunerPairs.BEST) == null ? "missing" : row.shown(TunerPairs.BEST),
                row.text(TunerPairs.NAME),
                row.get(TunerPairs.OTHER_BEST) == null
                    ? "missing"
                    : row.shown(TunerPairs.OTHER_BEST),
                row.text(TunerPairs.OTHER),
                seeds
                    ? ", as means over %s and %s searches"
                        .formatted(
                            row.shown(TunerPairs.SEARCHES), row.shown(TunerPairs.OTHER_SEARCHES))
                    : "");
    if (row.is(TunerPairs.VERDICT, TunerVerdict.UNTESTED)) {
      String why =
          row.get(TunerPairs.DIFFERENCE) == null
              ? " A search had no feasible result by then, so they cannot be compared."
              : " %s cannot tell which tuner is better: run each with several seeds."
                  .formatted(seeds ? "So few searches" : "One search each");
      return CitedTakeaway.citing(
          SearchSpec.TUNERS_UNTESTED,
          "The tuners cannot be ranked yet.\n" + facts + why,
          List.of(row));
    }
    String chance =
        "%s (difference %s to %s)"
            .formatted(
                row.is(TunerPairs.BASIS, Evidence.SEEDS)
                    ? "the spread between seeds"
                    : "the luck of a random search",
                row.shown(TunerPairs.LOW),
                row.shown(TunerPairs.HIGH));
    if (row.is(TunerPairs.VERDICT, TunerVerdict.NOISE)) {
      return CitedTakeaway.citing(
          SearchSpec.TUNERS_ALIKE,
          "Neither tuner is shown to be better.\n" + facts + " That is within " + chance + ".",
          List.of(row));
    }
    boolean first = row.is(TunerPairs.VERDICT, TunerVerdict.BETTER);
    return CitedTakeaway.citing(
        SearchSpec.TUNER_BETTER,
        "The better tuner is %s.\n%s That is beyond %s."
            .formatted(row.text(first ? TunerPairs.NAME : TunerPairs.OTHER), facts, chance),
        List.of(row));
  }

  private static CitedTakeaway pruning(List<Row> rows) {
    Row second = rows.get(1);
    if (second.is(Pruning.POLICY, PruningPolicy.RECORDED)) {
      return CitedTakeaway.citing(
          SearchSpec.PRUNING_SAVED,
          "Pruning stopped %s and saved about %s of the steps.\nWhether one of them would have won cannot be told."
              .formatted(
                  Words.count((long) second.number(Pruning.STOPPED), "trial"),
                  second.shown(Pruning.SAVED)),
          List.of(second));
    }
    double best = rows.get(0).number(Pruning.BEST);
    String text =
        rows.stream()
            .skip(1)
            .map(
                row ->
                    "The %s pruner would have saved %s of the steps%s."
                        .formatted(
                            row.text(Pruning.POLICY),
                            row.shown(Pruning.SAVED),
                            Double.isNaN(best) ? "" : cost(row, best)))
            .collect(Collectors.joining(" "));
    return CitedTakeaway.citing(
        SearchSpec.PRUNING_REPLAYED, "A pruner could have stopped trials early.\n" + text, rows);
  }

  private static String cost(Row row, double best) {
    String instead = row.get(Pruning.BEST) == null ? "" : ", ending at " + row.shown(Pruning.BEST);
    return " and %s (lost in %s of other orders)"
        .formatted(
            row.number(Pruning.BEST) == best
                ? "kept the best trial"
                : "lost the best trial" + instead,
            row.shown(Pruning.RISK));
  }

  private static Optional<CitedTakeaway> space(List<Row> rows) {
    List<String> steps =
        rows.stream()
            .filter(
                row ->
                    Stream.of(Action.WIDEN, Action.NARROW, Action.FIX)
                        .anyMatch(action -> row.is(NextSpace.ACTION, action)))
            .map(
                row ->
                    row.text(NextSpace.PARAMETER)
                        + (row.number(NextSpace.LOW) < row.number(NextSpace.HIGH)
                            ? " " + row.shown(NextSpace.LOW) + " to " + row.shown(NextSpace.HIGH)
                            : "="
                                + (row.text(NextSpace.VALUES).isEmpty()
                                    ? row.shown(NextSpace.LOW)
                                    : row.text(NextSpace.VALUES))))
            .toList();
    String text =
        "Search next around the best trial.\nTry %s.%s"
            .formatted(
                Words.list(steps, MOST_NAMED),
                steps.size() > MOST_NAMED ? " The table space has all." : "");
    return steps.isEmpty()
        ? Optional.empty()
        : Optional.of(CitedTakeaway.citing(SearchSpec.NEXT_SPACE, text, rows));
  }

  private static CitedTakeaway front(List<Row> rows) {
    return CitedTakeaway.citing(
        SearchSpec.FRONT,
        "The Pareto front has %s.\n%s"
            .formatted(
                Words.count(rows.size(), "trial"),
                rows.stream()
                    .filter(row -> !row.text(Members.PLACE).isEmpty())
                    .map(
                        row ->
                            "%s: trial %s, with %s."
                                .formatted(
                                    Words.capitalized(row.text(Members.PLACE)),
                                    row.text(Members.TRIAL),
                                    row.text(Members.VALUES)))
                    .collect(Collectors.joining(" "))),
        rows);
  }
}
