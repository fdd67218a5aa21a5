package dev.tunelens.internal.analyses.strategies;

import dev.tunelens.internal.analyses.strategies.StrategiesSpec.Replayed;
import dev.tunelens.internal.base.Parallel;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.findings.CitedTakeaway;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.findings.Verdict;
import dev.tunelens.internal.model.runs.NumberText;
import dev.tunelens.internal.stats.Descriptive;
import dev.tunelens.internal.stats.PValues;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** What each tuner can expect on a recorded grid after so many trials, averaged over replays. */
final class TunerCurves {
  /** Multiples of six, so that two or three repeats are shown equally often. */
  private static final int REPLAYS = 120;

  private static final int MODELLED_REPLAYS = 24;

  /** The part of the grid's cost that the takeaway is about. */
  private static final double TENTH = 0.1;

  /** After each trial of one replay. */
  @SuppressWarnings("ArrayRecordComponent")
  private record Progress(double[] best, double[] seconds) {}

  private TunerCurves() {}

  static List<TunerBudget> of(RecordedGrid grid, long seed, double confidence) {
    StrategyComparison comparison = grid.comparison;
    LayerSpace space = comparison.space();

    LayerSpace.Search search = comparison.search(Strategy.JOINT);
    double gridGain =
        Verdict.on(comparison.candidates().selection().gain(search.winner(), space.baseline()))
                == Verdict.EFFECT
            ? new HeldOut(comparison).gain(Strategy.JOINT, Strategy.BASELINE)
            : Double.NaN;
    TunerBudget.WholeGrid whole =
        new TunerBudget.WholeGrid(
            comparison.metric(),
            comparison.means().runs(),
            comparison.seconds(search.tried()),
            gridGain);
    List<GridReplay> replays =
        Parallel.map(
            IntStream.range(0, REPLAYS).boxed().toList(), i -> new GridReplay(grid, seed, i));
    List<TunerBudget> budgets = new ArrayList<>();
    for (Tuner tuner : tuners(space)) {
      List<Progress> all =
          Parallel.map(
              replays.subList(0, tuner == Tuner.BAYESIAN ? MODELLED_REPLAYS : REPLAYS),
              replay -> {
                List<Integer> trials = replay.trials(tuner);
                return new Progress(replay.bestSoFar(trials), replay.seconds(trials));
              });
      double atBaseline = Descriptive.mean(after(1, all, Progress::best));
      int last = all.stream().mapToInt(own -> own.best.length).max().orElseThrow();
      for (int k = 1; k <= last; k = k == last ? k + 1 : Math.min(last, k + 1 + k / 12)) {
        double[] best = after(k, all, Progress::best);
        double mean = Descriptive.mean(best);
        double margin =
            PValues.criticalT(confidence, best.length - 1)
                * Math.sqrt(Descriptive.variance(best) / (best.length - 1));
        double seconds = Descriptive.mean(after(k, all, Progress::seconds));
        double gain = comparison.improvement(mean, atBaseline);
        budgets.add(new TunerBudget(whole, tuner, k, seconds, mean, margin, gain));
      }
    }
    return budgets;
  }

  private static List<Tuner> tuners(LayerSpace space) {
    List<Tuner> tuners = new ArrayList<>(List.of(Tuner.values()));
    if (!space.strategies().contains(Strategy.HYPER_THEN_PLATFORM)) {
      tuners.remove(Tuner.HYPER_THEN_PLATFORM);
    }
    if (!space.strategies().contains(Strategy.PLATFORM_THEN_HYPER)) {
      tuners.remove(Tuner.PLATFORM_THEN_HYPER);
    }
    return tuners;
  }

  /** Each replay's value after k trials. A tuner that has stopped stays where it was. */
  private static double[] after(int k, List<Progress> all, Function<Progress, double[]> series) {
    return all.stream().map(series).mapToDouble(own -> own[Math.min(k, own.length) - 1]).toArray();
  }

  /** For each metric, how much of the whole grid's gain the tuners get for a tenth of its cost. */
  static List<CitedTakeaway> takeaways(Findings findings) {
    List<CitedTakeaway> said = new ArrayList<>();
    List<Row> telling =
        findings.rows(Replayed.TABLE).stream()
            .filter(
                row ->
                    row.get(Replayed.GAIN_SHARE) != null
                        && row.number(Replayed.COST_SHARE) <= TENTH)
            .toList();
    for (List<Row> rows : Row.group(telling, Row::metric).values()) {
      List<Row> lasts =
          Row.group(rows, row -> List.of(row.context(), row.text(Replayed.TUNER))).values().stream()
              .map(own -> own.get(own.size() - 1))
              .toList();
      int grids = Row.group(lasts, Row::context).size();
      List<String> shares =
          Row.group(lasts, row -> row.text(Replayed.TUNER)).values().stream()
              .filter(own -> own.size() == grids)
              .sorted(Comparator.comparingDouble(own -> -gainShare(own, 0.5)))
              .map(TunerCurves::describe)
              .toList();
      String where =
          grids > 1
              ? " These are medians over the " + grids + " grids whose gain is beyond noise."
              : findings.labels().size() > 1
                  ? " That is in " + findings.label(rows.get(0).context()) + "."
                  : "";
      String text =
          "Tuners were replayed on the recorded grid.\nFor a tenth of what a grid cost with its repeats, they get this much of its held-out gain in %s: %s.%s"
              .formatted(rows.get(0).metric(), Words.list(shares, shares.size()), where);
      said.add(CitedTakeaway.citing(StrategiesSpec.TUNERS_REPLAYED, text, lasts));
    }
    return said;
  }

  /** Takes one tuner's row for each grid. A median would hide the grids on which it gets stuck. */
  private static String describe(List<Row> rows) {
    return rows.get(0).text(Replayed.TUNER)
        + " "
        + NumberText.percent(gainShare(rows, 0.5))
        + (rows.size() > 1 ? " (at worst " + NumberText.percent(gainShare(rows, 0)) + ")" : "");
  }

  private static double gainShare(List<Row> rows, double quantile) {
    return Descriptive.quantiles(
        rows.stream().mapToDouble(row -> row.number(Replayed.GAIN_SHARE)).toArray(), quantile)[0];
  }
}
