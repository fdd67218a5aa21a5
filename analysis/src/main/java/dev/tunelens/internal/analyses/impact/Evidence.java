package dev.tunelens.internal.analyses.impact;

import dev.tunelens.internal.analyses.question.Censoring;
import dev.tunelens.internal.analyses.question.ConfigurationMeans;
import dev.tunelens.internal.analyses.question.Question;
import dev.tunelens.internal.analyses.question.RepeatNotes;
import dev.tunelens.internal.base.NoteEntry;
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
record Evidence(Design design, ConfigurationMeans means, BitSet censored, List<NoteEntry> notes) {
  /** Every finished run, as it stands. */
  static Evidence asMeasured(Group group, Design design, MetricColumn metric) {
    List<Configuration> measured = design.measured(group, Censoring.none(metric));
    return new Evidence(
        design,
        ConfigurationMeans.asMeasured(group.runs(), measured, metric),
        new BitSet(),
        List.of());
  }

  /** The runs of a design, with those that were cut short and without outliers. */
  static Evidence of(Question question, Group group, Design design, MetricColumn metric) {
    Runs runs = group.runs();
    Censoring censoring = Censoring.of(runs, design.rows(), metric);
    List<NoteEntry> notes = new ArrayList<>(censoring.note().stream().toList());
    List<Configuration> measured = design.measured(group, censoring);
    ConfigurationMeans means = question.means(measured, censoring.metric());
    List<Configuration> wild = GridOutliers.of(design, means);
    if (!wild.isEmpty()) {
      notes.add(
          RepeatNotes.outliers(
              runs, censoring.metric(), wild.stream().mapToInt(c -> c.rows()[0]).toArray()));
      means =
          question.means(
              measured.stream().filter(c -> !wild.contains(c)).toList(), censoring.metric());
    }
    return new Evidence(design, means, censoring.counted(), notes);
  }
}
