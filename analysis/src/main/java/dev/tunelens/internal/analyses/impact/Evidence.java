package dev.tunelens.internal.analyses.impact;

import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.estimate.AnalysisInput;
import dev.tunelens.internal.estimate.Censoring;
import dev.tunelens.internal.estimate.Design;
import dev.tunelens.internal.estimate.Estimates;
import dev.tunelens.internal.model.runs.Configuration;
import dev.tunelens.internal.model.runs.Group;
import dev.tunelens.internal.model.runs.MetricColumn;
import dev.tunelens.internal.model.runs.Runs;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * What one metric of one group is ranked from: comparable runs, and their means.
 *
 * @param censored the runs that count though they did not finish
 * @param notes what was left out or filled in on the way
 */
record Evidence(Design design, Estimates means, BitSet censored, List<NoteEntry> notes) {
  /** Every finished run, as it stands. */
  static Evidence asMeasured(Group group, Design design, MetricColumn metric) {
    List<Configuration> measured = design.measured(group, Censoring.none(metric));
    return new Evidence(
        design, Estimates.asMeasured(group.runs(), measured, metric), new BitSet(), List.of());
  }

  /** The runs of a design, with those that were cut short and without outliers. */
  static Evidence of(AnalysisInput input, Group group, Design design, MetricColumn metric) {
    Runs runs = group.runs();
    Censoring censoring = Censoring.of(runs, design.rows(), metric);
    List<NoteEntry> notes = new ArrayList<>(censoring.note().stream().toList());
    List<Configuration> measured = design.measured(group, censoring);
    Estimates means = input.means(measured, censoring.metric()).forEffects(design);
    return new Evidence(design, means, censoring.counted(), notes);
  }
}
