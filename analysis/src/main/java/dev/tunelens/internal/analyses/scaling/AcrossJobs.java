package dev.tunelens.internal.analyses.scaling;

import dev.tunelens.internal.analyses.scaling.ScalingSpec.Evidence;
import dev.tunelens.internal.analyses.scaling.ScalingSpec.Predicted;
import dev.tunelens.internal.analyses.scaling.ScalingSpec.Sizes;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.findings.CitedTakeaway;
import dev.tunelens.internal.findings.Column;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.findings.TakeawayCode;
import dev.tunelens.internal.model.runs.NumberText;
import dev.tunelens.internal.stats.Descriptive;
import dev.tunelens.internal.stats.Noise;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/** What the tables of {@code scaling} say of many jobs together. */
final class AcrossJobs {
  private final RunNumbers scale;
  private final Collection<List<Row>> predictions;
  private final List<CitedTakeaway> takeaways;

  /** Takes the main table's rows for each job, and the list to add takeaways to. */
  AcrossJobs(RunNumbers scale, Collection<List<Row>> predictions, List<CitedTakeaway> takeaways) {
    this.takeaways = takeaways;
    this.scale = scale;
    this.predictions = predictions;
  }

  /** Sums up the rows of {@code sizing} for one metric. */
  void sumUp(List<Row> sizing) {
    String metric = sizing.get(0).metric();
    String of = " of " + Words.count(sizing.size(), "job");
    List<Row> firsts =
        predictions.stream()
            .map(rows -> rows.get(0))
            .filter(row -> row.metric().equals(metric))
            .toList();
    long beaten =
        firsts.stream()
            .filter(
                row ->
                    row.number(Predicted.BACKTEST_ERROR)
                        < row.number(Predicted.NAIVE_ERROR) - Noise.ROUNDING)
            .count();
    add(
        2 * beaten > firsts.size() ? ScalingSpec.BACKTEST : ScalingSpec.NAIVE_UNBEATEN,
        "Predictions of %s are off by about %s.\nThat is the median for the %s model on runs that it had not seen. It beat reusing the nearest measured time, which missed by %s, in %s%s."
            .formatted(
                metric,
                NumberText.percent(median(firsts, Predicted.BACKTEST_ERROR)),
                firsts.get(0).text(Predicted.MODEL),
                NumberText.percent(median(firsts, Predicted.NAIVE_ERROR)),
                beaten,
                of),
        firsts);
    if (sizing.get(0).get(Sizes.DEADLINE) != null) {
      takeaways.add(0, deadline(sizing, of));
    }
    payoff(sizing, of);
    List<Row> cliffs = having(sizing, Sizes.CLIFF_TO);
    if (!cliffs.isEmpty()) {
      add(
          ScalingSpec.CLIFF,
          "There is a cliff below %s.\nIn %s%s, the step up to it gains far more than it adds. The times do not show why."
              .formatted(range(cliffs, Sizes.CLIFF_TO), cliffs.size(), of),
          cliffs);
    }
  }

  private CitedTakeaway deadline(List<Row> sizing, String of) {
    List<Row> predicted = having(sizing, Sizes.CHEAPEST);
    List<Row> met = supported(predicted, Sizes.DEADLINE_BASIS);
    String limit =
        "The deadline of "
            + NumberText.number(sizing.get(0).number(Sizes.DEADLINE), sizing.get(0).unit());
    int unproven = sizing.size() - supported(sizing, Sizes.DEADLINE_BASIS).size();
    String doubt =
        unproven == 0
            ? ""
            : " In "
                + Words.count(unproven, "job")
                + " that is open: no run there settles it, and the model did not beat the naive guess.";
    long measured = met.stream().filter(row -> row.is(Sizes.DEADLINE_SEEN, true)).count();
    String claim =
        measured == met.size()
            ? " is met in " + measured + of
            : measured == 0
                ? " is predicted, but not measured, to be met in " + met.size() + of
                : " is met by measured runs in %s%s, and predicted to be in %s more"
                    .formatted(measured, of, met.size() - measured);
    return met.isEmpty()
        ? CitedTakeaway.citing(
            ScalingSpec.DEADLINE_MISSED,
            limit + " is known to be met in none" + of + ".\n" + doubt,
            sizing)
        : CitedTakeaway.citing(
            ScalingSpec.DEADLINE,
            "The cheapest way to finish in time is %s.\n%s%s.%s The table sizing of scaling has each."
                .formatted(range(met, Sizes.CHEAPEST), limit, claim, doubt),
            met);
  }

  private void payoff(List<Row> sizing, String of) {
    String worthwhile = NumberText.percent(ScalingJob.WORTHWHILE) + " of " + sizing.get(0).metric();
    Map<Boolean, List<Row>> byKnee =
        Row.group(supported(sizing, Sizes.KNEE_BASIS), row -> row.get(Sizes.KNEE) != null);
    List<Row> knees = byKnee.getOrDefault(true, List.of());
    List<Row> paying = byKnee.getOrDefault(false, List.of());
    List<Row> open =
        sizing.stream().filter(row -> row.is(Sizes.KNEE_BASIS, Evidence.UNPROVEN)).toList();
    if (!knees.isEmpty()) {
      add(
          ScalingSpec.KNEE,
          "Scaling up stops paying in %s%s.\nIt does so at %s, where doubling saves under %s. %s"
              .formatted(
                  Words.number(knees.size()),
                  of,
                  range(knees, Sizes.KNEE),
                  worthwhile,
                  grounds(knees)),
          knees);
    }
    if (!paying.isEmpty()) {
      add(
          ScalingSpec.STILL_PAYS,
          "Scaling up still pays in %s%s.\nA model that beat the naive guess predicts that doubling the largest measured %s saves at least %s."
              .formatted(paying.size(), of, scale.name(), worthwhile),
          paying);
    }
    if (!open.isEmpty()) {
      add(
          ScalingSpec.PAYOFF_UNKNOWN,
          "Where scaling up stops paying is unknown in %s%s.\nThe runs do not show it, and the model is not good enough to predict it."
              .formatted(open.size(), of),
          open);
    }
  }

  private void add(TakeawayCode code, String text, List<Row> rows) {
    takeaways.add(CitedTakeaway.citing(code, text, rows));
  }

  private static String grounds(List<Row> knees) {
    long measured =
        knees.stream().filter(row -> row.is(Sizes.KNEE_BASIS, Evidence.MEASURED)).count();
    if (measured == 0) {
      return "That is predicted, by a model that beat the naive guess in each.";
    }
    return measured == knees.size()
        ? "The measured times show that in each."
        : "The measured times show that in %s, and a model that beat the naive guess predicts it in %s."
            .formatted(Words.number(measured), Words.number(knees.size() - measured));
  }

  private static List<Row> supported(List<Row> rows, Column<Evidence> basis) {
    return rows.stream().filter(row -> !row.is(basis, Evidence.UNPROVEN)).toList();
  }

  private static List<Row> having(List<Row> rows, Column<Double> column) {
    return rows.stream().filter(row -> row.get(column) != null).toList();
  }

  private static double median(List<Row> rows, Column<Double> column) {
    return Descriptive.median(rows.stream().mapToDouble(row -> row.number(column)).toArray());
  }

  private String range(List<Row> rows, Column<Double> column) {
    double[] values = rows.stream().mapToDouble(row -> row.number(column)).sorted().toArray();
    double most = values[values.length - 1];
    return scale.format(values[0])
        + (most == values[0] ? "" : " to " + NumberText.exact(most) + ", depending on the job");
  }
}
