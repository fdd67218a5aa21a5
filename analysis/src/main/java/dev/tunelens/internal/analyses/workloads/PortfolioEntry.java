package dev.tunelens.internal.analyses.workloads;

import static java.util.Objects.requireNonNull;

import dev.tunelens.internal.analyses.suggest.RankedSetting;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.NumberText;
import dev.tunelens.internal.model.runs.Runs;
import dev.tunelens.internal.stats.Descriptive;
import dev.tunelens.internal.stats.PValues;
import java.util.List;
import java.util.stream.DoubleStream;

/**
 * A configuration to try on a new workload.
 *
 * @param unit that of the losses
 * @param run a run of the configuration
 * @param heldOut each workload's loss with the entries up to this one, chosen without it
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
record PortfolioEntry(
    SharedGrid grid,
    String metric,
    Unit unit,
    int rank,
    int run,
    double[] heldOut,
    double confidence,
    double baselineLoss) {
  double loss() {
    return Descriptive.mean(heldOut);
  }

  /** Only the noise of repeats takes a loss below zero. */
  double low() {
    return Math.max(loss() - margin(), DoubleStream.of(heldOut).reduce(0, Math::min));
  }

  double high() {
    return loss() + margin();
  }

  private double margin() {
    return PValues.criticalT(confidence, heldOut.length - 1)
        * Math.sqrt(Descriptive.variance(heldOut) / (heldOut.length - 1));
  }

  /** The settings that differ from the common baseline, or all if there is none. */
  String configuration() {
    int baseline = grid.commonBaseline();
    List<String> settings =
        grid.parameters().stream()
            .filter(p -> baseline < 0 ? !p.isMissing(run) : p.code(run) != p.code(baseline))
            .map(
                p ->
                    p.isMissing(run)
                        ? p.name() + " unset"
                        : NumberText.setting(p.name(), requireNonNull(p.level(run))))
            .toList();
    return settings.isEmpty() ? "the baseline" : String.join(", ", settings);
  }

  List<RankedSetting> settings(Runs runs) {
    return grid.parameters().stream()
        .filter(p -> !p.isMissing(run))
        .map(p -> RankedSetting.of(rank, p, p.text(run), runs))
        .toList();
  }
}
