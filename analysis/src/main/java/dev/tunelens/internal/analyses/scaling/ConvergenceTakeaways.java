package dev.tunelens.internal.analyses.scaling;

import dev.tunelens.internal.analyses.scaling.ScalingSpec.CurveQuestion;
import dev.tunelens.internal.analyses.scaling.ScalingSpec.Reached;
import dev.tunelens.internal.analyses.scaling.ScalingSpec.ScaleBasis;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.findings.CitedTakeaway;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.model.runs.NumberText;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Names the best algorithm and scale for each question, and says how far to trust that. */
final class ConvergenceTakeaways {
  /** With more groups than this, takeaways stay with their groups. */
  private static final int MOST_NAMED = 4;

  private ConvergenceTakeaways() {}

  static List<CitedTakeaway> of(Findings findings, RunNumbers scale) {
    Map<Map<String, String>, List<Row>> groups = Row.group(findings.main().rows(), Row::context);
    List<CitedTakeaway> all = new ArrayList<>();
    groups.forEach(
        (key, rows) -> {
          List<CitedTakeaway> own = new ArrayList<>();
          Row.group(rows, row -> row.text(Reached.QUESTION))
              .values()
              .forEach(choices -> own.add(winner(choices, scale)));
          rows.stream()
              .filter(
                  row -> row.number(Reached.RANK) == 1 && row.get(Reached.BACKTEST_ERROR) != null)
              .findFirst()
              .ifPresent(row -> own.add(accuracy(row)));
          for (CitedTakeaway takeaway : own) {
            if (findings.labels().size() == 1) {
              all.add(takeaway);
            } else {
              all.add(
                  groups.size() > MOST_NAMED
                      ? takeaway.about(key)
                      : takeaway.introduced(findings.label(key)));
            }
          }
        });
    return all;
  }

  private static CitedTakeaway winner(List<Row> choices, RunNumbers scale) {
    Row any = choices.get(0);
    boolean soonest = any.is(Reached.QUESTION, CurveQuestion.TIME_TO_TARGET);
    String goal =
        soonest
            ? any.metric() + " " + NumberText.digits(any.number(Reached.TARGET), 4)
            : NumberText.number(any.number(Reached.DEADLINE), any.table().unit(Reached.DEADLINE));
    List<Row> ranked =
        choices.stream()
            .filter(row -> row.get(Reached.RANK) != null)
            .sorted(Comparator.comparingDouble(row -> row.number(Reached.RANK)))
            .toList();
    if (ranked.isEmpty()) {
      return soonest
          ? CitedTakeaway.citing(
              ScalingSpec.TARGET_MISSED,
              "No curve reaches " + goal + ".\nChoose an easier --target, or train for longer.",
              choices)
          : CitedTakeaway.citing(
              ScalingSpec.DEADLINE_MISSED, "No run records a value within " + goal + ".", choices);
    }
    Row best = ranked.get(0);
    String value = NumberText.number(best.number(Reached.VALUE), best.unit());
    String basis = Scales.inWords(best.text(Reached.BASIS));
    List<Row> tied = ranked.stream().skip(1).filter(row -> row.is(Reached.TIED, true)).toList();
    String text =
        (soonest
                ? "The soonest to reach "
                    + goal
                    + " is "
                    + name(best, scale)
                    + ". It takes "
                    + value
                : "The best %s within %s comes from %s. It is %s"
                    .formatted(any.metric(), goal, name(best, scale), value))
            + " ("
            + basis
            + ")."
            + bestMeasured(ranked, scale)
            + (tied.isEmpty()
                ? ""
                : " Within the error of that: "
                    + Words.list(tied.stream().map(row -> name(row, scale)).toList(), 3)
                    + ".")
            + (best.get(Reached.LOW) == null && best.get(Reached.HIGH) == null
                ? " There are too few curves to tell its lead from noise."
                : "")
            + (soonest && ranked.size() < choices.size()
                ? " Of %s choices, %s did not reach it within the recorded iterations."
                    .formatted(choices.size(), choices.size() - ranked.size())
                : "");
    return CitedTakeaway.citing(
        soonest ? ScalingSpec.SOONEST : ScalingSpec.FURTHEST,
        text,
        Stream.concat(Stream.of(best), tied.stream()).toList());
  }

  /** A winner that rests on a model is set beside the best that was really run. */
  private static String bestMeasured(List<Row> ranked, RunNumbers scale) {
    return ranked.stream()
        .filter(row -> row.is(Reached.BASIS, ScaleBasis.MEASURED))
        .findFirst()
        .filter(row -> row.index() != ranked.get(0).index())
        .map(
            row ->
                " The best measured is %s, with %s."
                    .formatted(
                        name(row, scale), NumberText.number(row.number(Reached.VALUE), row.unit())))
        .orElse("");
  }

  private static String name(Row row, RunNumbers scale) {
    return (row.text(Reached.ALGORITHM).isEmpty() ? "" : row.text(Reached.ALGORITHM) + " at ")
        + scale.format(row.number(Reached.SCALE));
  }

  private static CitedTakeaway accuracy(Row row) {
    return CitedTakeaway.citing(
        row.number(Reached.BACKTEST_ERROR) < row.number(Reached.NAIVE_ERROR)
            ? ScalingSpec.BACKTEST
            : ScalingSpec.NAIVE_UNBEATEN,
        "Predictions of the iterations needed are off by about %s.\nThat is the median error with one scale left out at a time. Reusing the nearest scale's missed by %s."
            .formatted(
                NumberText.percent(row.number(Reached.BACKTEST_ERROR)),
                NumberText.percent(row.number(Reached.NAIVE_ERROR))),
        List.of(row));
  }
}
