package dev.tunelens.internal.analyses.recommend;

import static java.util.Objects.requireNonNull;

import dev.tunelens.internal.findings.CitedTakeaway;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.model.runs.Better;
import dev.tunelens.internal.model.runs.MetricColumn;
import dev.tunelens.internal.model.runs.NumberText;
import dev.tunelens.internal.model.runs.Runs;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Runs are judged by their last step. With early stopping, another might have won. */
final class PeakElsewhere {
  private static final int NAMED = 4;

  private PeakElsewhere() {}

  static Optional<CitedTakeaway> of(Recommendation found, List<Row> rows) {
    MetricColumn metric = found.goal().first();
    Runs runs = found.group().runs();
    Better better = metric.field().better();
    if (!found.hasWinner() || !metric.field().quality()) {
      return Optional.empty();
    }
    Map<Integer, Double> peaks = new HashMap<>();
    for (int cell : found.ranked()) {
      IntStream.of(found.configuration(cell).rows())
          .filter(runs::isFinished)
          .mapToDouble(row -> peak(runs, row, metric))
          .filter(Double::isFinite)
          .average()
          .ifPresent(peak -> peaks.put(cell, peak));
    }
    double own = peaks.getOrDefault(found.shipped(), Double.NaN);
    return found.ranked().stream()
        .filter(
            cell ->
                peaks.getOrDefault(cell, Double.NaN) > own
                    && peaks.getOrDefault(cell, Double.NaN)
                        > better.merit(found.configuration(cell).mean(metric)) + 1e-12)
        .max(Comparator.comparing(peaks::get))
        .map(
            cell ->
                CitedTakeaway.citing(
                    RecommendSpec.PEAK_ELSEWHERE,
                    "Runs are judged by their last step.\nAt its best step, %s beats the winner, with %s %s against %s."
                        .formatted(
                            found.describe(found.configuration(cell), NAMED),
                            metric.name(),
                            NumberText.number(
                                better.merit(requireNonNull(peaks.get(cell))),
                                metric.field().unit()),
                            NumberText.number(better.merit(own), metric.field().unit())),
                    rows));
  }

  /**
   * The best merit on the run's curve, if its value is that curve's last; else that of its value.
   */
  private static double peak(Runs runs, int row, MetricColumn metric) {
    Better better = metric.field().better();
    return runs.curve(row, metric.name())
        .filter(curve -> curve.value(curve.size() - 1) == metric.value(row))
        .map(
            curve ->
                IntStream.range(0, curve.size())
                    .mapToDouble(i -> better.merit(curve.value(i)))
                    .filter(Double::isFinite)
                    .max()
                    .orElse(Double.NaN))
        .orElse(better.merit(metric.value(row)));
  }
}
