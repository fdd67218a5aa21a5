package dev.tunelens.internal.estimate;

import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.model.runs.Level;
import dev.tunelens.internal.model.runs.MetricColumn;
import dev.tunelens.internal.model.runs.NumberText;
import dev.tunelens.internal.model.runs.Runs;
import dev.tunelens.internal.stats.Descriptive;
import dev.tunelens.internal.stats.Noise;
import dev.tunelens.internal.stats.Vectors;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Tells the reader what was done to the runs before their means were taken. */
public final class RepeatNotes {
  /** Owed whenever a difference is believed because its repeats agree exactly. */
  public static final NoteEntry IDENTICAL =
      NoteCode.REPEATS_IDENTICAL.note(
          "Repeats give identical values, so any difference counts as an effect. They share a seed, and say nothing about other seeds.");

  private static final int NAMED = 5;

  private RepeatNotes() {}

  /** The note that differences are believed because repeats agree exactly, if that is so. */
  static Optional<NoteEntry> identical(Estimates means) {
    int[] cells = IntStream.range(0, means.size()).toArray();
    return means.noise().identical()
            && IntStream.of(cells).allMatch(cell -> means.variance(cell) == 0)
            && Descriptive.relativeRange(Vectors.gather(cells, means::mean)) >= Noise.ROUNDING
        ? Optional.of(IDENTICAL.at(means.metric().name()))
        : Optional.empty();
  }

  static List<NoteEntry> of(Runs runs, Estimates means) {
    String metric = means.metric().name();
    List<NoteEntry> notes = new ArrayList<>();
    if (means.sharesSeeds()) {
      notes.add(
          NoteCode.REPEATS_ONE_SEED
              .note(
                  "Repeats that share a seed count as one draw of a score. Vary the seed to measure its noise.")
              .at(metric));
    }
    if (means.isReproposed()) {
      notes.add(
          NoteCode.REPEATS_REPROPOSED
              .note(
                  "Some configurations were tried again, but too few or with identical results, so noise is unknown.")
              .at(metric));
    }
    if (means.outliers().length > 0) {
      notes.add(outliers(runs, means.metric(), means.outliers()));
    }
    if (!means.adjustedFor().isEmpty()) {
      notes.add(
          NoteCode.METRIC_ADJUSTED
              .note(
                  "Something other than the parameters differed among the runs, so estimates are adjusted for it.")
              .at(metric + " for " + Words.list(means.adjustedFor(), NAMED)));
    }
    if (means.relativeBatchNoise() > means.relativeNoise() / 2) {
      notes.add(
          NoteCode.BATCHES_DISAGREE
              .note(
                  "Runs of one configuration agree better within a batch or a host than across them. That spread is counted as noise.")
              .at(metric + " by ±" + NumberText.percent(means.relativeBatchNoise())));
    }
    return notes;
  }

  /** The note that these runs were left out. */
  public static NoteEntry outliers(Runs runs, MetricColumn metric, int[] rows) {
    return NoteCode.OUTLIERS_LEFT_OUT
        .note(
            "Outliers are left out of means and noise. Check why these runs differ so much from their like.")
        .at(name(runs, metric, rows));
  }

  /** "loss of 10 (line 7) and 12 (line 31)". */
  public static String name(Runs runs, MetricColumn metric, int[] rows) {
    List<String> each =
        IntStream.of(rows)
            .mapToObj(
                row ->
                    "%s (%s)"
                        .formatted(
                            NumberText.number(metric.value(row), metric.field().unit()),
                            (Level.isCount(runs.id(row)) ? "run " : "") + runs.id(row)))
            .toList();
    return metric.name() + " of " + Words.list(each, NAMED);
  }
}
