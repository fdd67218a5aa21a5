package dev.tunelens.internal.analyses.suggest;

import dev.tunelens.internal.analyses.suggest.Suggest.Advice;
import dev.tunelens.internal.analyses.suggest.SuggestSpec.Next;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.findings.CitedTakeaway;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.model.runs.NumberText;
import dev.tunelens.internal.stats.optimizer.Optimizer;
import dev.tunelens.internal.stats.optimizer.Proposal.Purpose;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleFunction;
import java.util.stream.Stream;

/** Says what the suggested runs are for, and how far their predictions can be trusted. */
final class SuggestTakeaways {
  private SuggestTakeaways() {}

  /** The advice is in the order of the groups in the main table. */
  static List<CitedTakeaway> of(List<Advice> all, Findings findings) {
    List<List<Row>> groups =
        List.copyOf(Row.group(findings.rows(Next.TABLE), Row::context).values());
    List<CitedTakeaway> said = new ArrayList<>();
    for (int i = 0; i < all.size(); i++) {
      Map<String, String> key = all.size() == 1 ? Map.of() : groups.get(i).get(0).context();
      of(all.get(i), groups.get(i)).forEach(takeaway -> said.add(takeaway.about(key)));
    }
    return said;
  }

  private static List<CitedTakeaway> of(Advice advice, List<Row> rows) {
    List<CitedTakeaway> said = new ArrayList<>();
    List<Row> repeats = rows.stream().filter(row -> row.is(Next.REASON, Purpose.REPEAT)).toList();
    List<Row> untried = rows.stream().filter(row -> !repeats.contains(row)).toList();
    if (!untried.isEmpty()) {
      said.add(
          advice.batch().informed() ? promising(advice, untried) : unpredicted(advice, untried));
    }
    if (!repeats.isEmpty()) {
      String text =
          "The best %2$s so far may be luck.\n%1$sNoise cannot tell it from its rivals, so %3$s."
              .formatted(
                  untried.isEmpty() ? "Every configuration has been tried. " : "",
                  rows.get(0).metric(),
                  repeats.size() == 1
                      ? "one suggested run is a repeat"
                      : repeats.size() + " suggested runs are repeats");
      said.add(CitedTakeaway.citing(SuggestSpec.NEXT_REPEATS, text, repeats));
    }
    String constraints = advice.runs().constraints().text();
    String aim =
        constraints.isEmpty()
            ? "finishing with a feasible result"
            : "finishing with " + constraints;
    if (advice.runs().measured() > 0 && rows.get(0).get(Next.BEST) == null) {
      String text =
          "No run has met %s yet. These are chosen for their chance of meeting the limits."
              .formatted(constraints.isEmpty() ? "the study's constraints" : constraints);
      said.add(CitedTakeaway.citing(SuggestSpec.NEXT_UNLIKELY, text, rows));
    } else if (rows.stream().allMatch(row -> row.number(Next.CHANCE) < 0.5)) {
      String text = "These runs may well fail. Each has less than an even chance of " + aim + ".";
      said.add(CitedTakeaway.citing(SuggestSpec.NEXT_UNLIKELY, text, rows));
    }
    return said;
  }

  private static CitedTakeaway promising(Advice advice, List<Row> rows) {
    Row first = rows.get(0);
    List<String> further =
        advice.batch().suggestions().get(0).further().stream()
            .map(
                one ->
                    one.metric().name()
                        + " "
                        + NumberText.number(one.predicted(), one.metric().unit()))
            .toList();
    if (!further.isEmpty()) {
      List<String> each =
          Stream.concat(
                  Stream.of(first.metric() + " " + first.shown(Next.PREDICTED)), further.stream())
              .toList();
      return CitedTakeaway.citing(
          SuggestSpec.TRY_NEXT,
          "Try %s next, in search of a better trade-off.\nThe model expects %s there.%s"
              .formatted(
                  first.text(Next.CONFIGURATION),
                  Words.list(each, each.size()),
                  first.get(Next.CHANCE) == null
                      ? ""
                      : " Its chance of a feasible result is " + first.shown(Next.CHANCE) + "."),
          List.of(first));
    }
    String constraints = advice.runs().constraints().text();
    DoubleFunction<String> shown =
        NumberText.sharing(
            first.unit(),
            Stream.of(Next.PREDICTED, Next.LOW, Next.HIGH, Next.BEST)
                .mapToDouble(first::number)
                .toArray());
    double predicted = first.number(Next.PREDICTED);
    String range =
        shown.apply(first.number(Next.LOW)) + " to " + shown.apply(first.number(Next.HIGH));
    // A prediction beyond what the metric can be was moved to that limit, and is no estimate.
    boolean atLimit =
        (predicted == first.number(Next.LOW)) != (predicted == first.number(Next.HIGH));
    String text =
        "Try %s next.\nThe model expects %s of %s%s.%s"
            .formatted(
                first.text(Next.CONFIGURATION),
                first.metric(),
                atLimit ? range + " there" : shown.apply(predicted) + " there (" + range + ")",
                first.get(Next.BEST) == null
                    ? ""
                    : "; the best so far is " + shown.apply(first.number(Next.BEST)),
                constraints.isEmpty() || first.get(Next.CHANCE) == null
                    ? ""
                    : " Its chance of meeting "
                        + constraints
                        + " is "
                        + first.shown(Next.CHANCE)
                        + ".");
    return CitedTakeaway.citing(SuggestSpec.TRY_NEXT, text, List.of(first));
  }

  private static CitedTakeaway unpredicted(Advice advice, List<Row> rows) {
    int measured = advice.runs().measured();
    String metric = rows.get(0).metric();
    String text =
        measured < Optimizer.FEWEST
            ? "There are too few runs to predict %s. That takes %d measured configurations, and the input has %d. These runs spread out over the ranges."
                .formatted(metric, Optimizer.FEWEST, measured)
            : "No trend in %s shows yet. In the %s so far the model finds none beyond chance, so it predicts the same for every new one. These runs explore."
                .formatted(metric, Words.count(measured, "configuration"));
    return CitedTakeaway.citing(SuggestSpec.NEXT_UNPREDICTED, text, rows);
  }
}
