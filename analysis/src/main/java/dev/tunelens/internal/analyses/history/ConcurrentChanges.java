package dev.tunelens.internal.analyses.history;

import static java.util.Objects.requireNonNull;

import dev.tunelens.internal.analyses.compare.Compare;
import dev.tunelens.internal.analyses.compare.CompareSpec;
import dev.tunelens.internal.analyses.history.HistorySpec.ShiftKind;
import dev.tunelens.internal.estimate.AnalysisInput;
import dev.tunelens.internal.estimate.AnalysisOptions;
import dev.tunelens.internal.estimate.Draws;
import dev.tunelens.internal.findings.CitedTakeaway;
import dev.tunelens.internal.model.runs.Applications;
import dev.tunelens.internal.model.runs.ColumnName;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.LevelColumn;
import dev.tunelens.internal.model.runs.MetricColumn;
import dev.tunelens.internal.model.runs.NumberText;
import dev.tunelens.internal.model.runs.RunColumn;
import dev.tunelens.internal.model.runs.Runs;
import dev.tunelens.internal.stats.Descriptive;
import dev.tunelens.internal.stats.Vectors;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/** What else changed across a step or along a trend. */
final class ConcurrentChanges {
  /** So many moments on each side are looked at. */
  private static final int SIDE = 3;

  private static final Set<String> SIZES =
      ColumnName.vocabulary(
          "inputsize inputbytes inputrows inputgb inputmb datasize datasetsize rows records size sizegb sizemb nrows numrows");

  private final Runs runs;
  private final int[] before;
  private final int[] after;

  /** The settings, versions and hosts, and then the input's size. */
  final List<String> changes = new ArrayList<>();

  /** Whether the input grew or shrank by at least about as much as the metric. */
  final boolean followsInput;

  ConcurrentChanges(Track track, Track.Shift shift, Chronology order) {
    runs = track.group.runs();
    boolean step = shift.kind() == ShiftKind.STEP;
    before = rows(track, step ? shift.position() - SIDE : shift.position() - 1);
    after = rows(track, step ? shift.position() : shift.end() + 1 - SIDE);
    double moved = Math.log(size(track.metric, after) / size(track.metric, before));
    List<String> sizes = new ArrayList<>();
    boolean follows = false;
    for (RunColumn column : runs.columns()) {
      if (ColumnName.of(column.name()).isAny(SIZES) && !column.name().equals(track.metric.name())) {
        double from = size(column, before);
        double to = size(column, after);
        if (Math.abs(Math.log(to / from)) >= Math.log1p(Track.LEAST) && sizes.isEmpty()) {
          sizes.add(
              words(
                  column,
                  NumberText.number(from, column.field().unit()),
                  NumberText.number(to, column.field().unit())));
          follows = Draws.isCost(track.metric.field()) && follows(moved, Math.log(to / from));
        }
      } else if (column instanceof LevelColumn levels
          && !order.marks(column)
          && !column.field().equals(Field.REPEAT)
          && !levels.varies(before)
          && !levels.varies(after)
          && levels.code(before[0]) != levels.code(after[0])) {
        changes.add(words(column, text(levels, before[0]), text(levels, after[0])));
      }
    }
    followsInput = follows && changes.isEmpty();
    changes.addAll(sizes);
  }

  private static int[] rows(Track track, int from) {
    return track.moments.subList(from, from + SIDE).stream().flatMapToInt(IntStream::of).toArray();
  }

  private static double size(RunColumn column, int[] rows) {
    return Descriptive.median(
        column instanceof LevelColumn levels
            ? Vectors.gather(
                rows,
                row ->
                    levels.isMissing(row) ? Double.NaN : requireNonNull(levels.level(row)).number())
            : ((MetricColumn) column).values(rows));
  }

  private static String text(LevelColumn column, int row) {
    return column.isMissing(row) ? "unset" : column.text(row);
  }

  private static String words(RunColumn column, String from, String to) {
    return "%s from %s to %s".formatted(column.name(), from, to);
  }

  /** What {@code compare} says of the stages and queries of the event logs on the two sides. */
  List<CitedTakeaway> inApplications(AnalysisOptions options, MetricColumn metric) {
    if (!Applications.byRow(runs).containsKey(before[0])) {
      return List.of();
    }
    Function<int[], AnalysisInput> side =
        rows ->
            new AnalysisInput(
                runs.select(IntStream.of(rows).sorted().toArray(), note -> false), options);
    return Compare.of(side.apply(before), side.apply(after), List.of(metric.name()), Double.NaN)
        .takeaways()
        .stream()
        .filter(
            one ->
                one.code().equals(CompareSpec.QUERY_DIFFERS)
                    || one.code().equals(CompareSpec.STAGES_DIFFER))
        .toList();
  }

  /**
   * Takes logarithms. A fixed overhead makes a cost grow less than its input, but it should not
   * grow more.
   */
  private static boolean follows(double cost, double input) {
    return cost / input >= 0.25
        && Math.abs(cost) - Math.abs(input) <= Math.min(0.1, Math.abs(cost) / 4);
  }
}
