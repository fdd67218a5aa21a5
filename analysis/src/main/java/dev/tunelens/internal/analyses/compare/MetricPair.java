package dev.tunelens.internal.analyses.compare;

import dev.tunelens.internal.analyses.question.ConfigurationMeans;
import dev.tunelens.internal.analyses.question.Draws;
import dev.tunelens.internal.analyses.question.RepeatNotes;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.model.runs.Configuration;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.Group;
import dev.tunelens.internal.model.runs.LevelColumn;
import dev.tunelens.internal.model.runs.MetricColumn;
import dev.tunelens.internal.model.runs.Runs;
import dev.tunelens.internal.stats.Change;
import dev.tunelens.internal.stats.Descriptive;
import dev.tunelens.internal.stats.Interval;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One metric's values on both sides of a group.
 *
 * @param after has no values if the candidate lacks the metric
 * @param strata the runs that are compared with each other; none if a side has no values
 */
record MetricPair(
    GroupPair sides, MetricColumn before, MetricColumn after, List<GroupPair.Pair> strata) {

  /** Of fewer repeats than this, two can agree by luck and make the third look like an outlier. */
  private static final int ENOUGH = 5;

  /** So those are searched for outliers only if their range is over this part of the largest. */
  private static final double FAR = 0.25;

  private static final int FEWEST_OF_SEARCH = 10;

  /** Empty if the metric is not one that this group measures. */
  static Optional<MetricPair> of(GroupPair sides, MetricColumn before, Set<String> unpaired) {
    Runs theirs = sides.candidate().runs();
    double[] none = new double[theirs.size()];
    Arrays.fill(none, Double.NaN);
    MetricColumn after =
        theirs
            .findMetric(before.name())
            .orElseGet(() -> new MetricColumn(before.field(), none, Map.of(), Map.of()));
    return of(sides, before, after, unpaired);
  }

  static Optional<MetricPair> of(
      GroupPair sides, MetricColumn before, MetricColumn after, Set<String> unpaired) {
    int[] ours = sides.baseline().measured(before);
    int[] theirs = sides.candidate().measured(after);
    if (ours.length + theirs.length == 0 && sides.hasResults()) {
      return Optional.empty();
    }
    List<GroupPair.Pair> strata =
        ours.length == 0 || theirs.length == 0 ? List.of() : sides.pairs(ours, theirs, unpaired);
    return Optional.of(new MetricPair(sides, before, after, strata));
  }

  /**
   * The same, compared within the labels that bear on the metric, and without outliers.
   *
   * @param gated whether a gate judges it, so that the candidate's values must decide nothing here
   * @param notes takes what was done
   */
  MetricPair likeForLike(boolean gated, Consumer<NoteEntry> notes) {
    MetricPair pair = this;
    for (String label : new Circumstances(this).tellingLabels(!gated)) {
      List<List<GroupPair.Pair>> parts =
          pair.strata.stream().map(s -> sides.split(s, List.of(label))).toList();
      if (parts.stream().noneMatch(List::isEmpty)) {
        pair = new MetricPair(sides, before, after, parts.stream().flatMap(List::stream).toList());
        notes.accept(
            NoteEntry.info(
                    "compared-within",
                    "A label bears on a metric, so runs are compared with those of the same label.")
                .at(field().name() + " by " + label));
      }
    }
    IntPredicate ours = pair.ordinary(sides.baseline(), before, GroupPair.Pair::before, notes);
    IntPredicate theirs =
        gated ? row -> true : pair.ordinary(sides.candidate(), after, GroupPair.Pair::after, notes);
    return new MetricPair(
        sides,
        before,
        after,
        pair.strata.stream()
            .map(
                s ->
                    new GroupPair.Pair(
                        IntStream.of(s.before()).filter(ours).toArray(),
                        IntStream.of(s.after()).filter(theirs).toArray(),
                        s.name()))
            .toList());
  }

  /** Whether a row of one side is no outlier among its repeats. */
  private IntPredicate ordinary(
      Group side,
      MetricColumn metric,
      Function<GroupPair.Pair, int[]> rows,
      Consumer<NoteEntry> notes) {
    List<LevelColumn> varied = side.varied(side.rows());
    List<Configuration> repeats =
        strata.stream().flatMap(s -> Configuration.of(rows.apply(s), varied).stream()).toList();
    if (repeats.stream()
        .noneMatch(
            own ->
                Descriptive.relativeRange(own.values(metric)) > FAR
                    || own.rows().length >= ENOUGH)) {
      return row -> true;
    }
    int[] outliers = new ConfigurationMeans(side.runs(), repeats, metric).outliers();
    if (outliers.length > 0) {
      notes.accept(RepeatNotes.outliers(side.runs(), metric, outliers));
    }
    return row -> IntStream.of(outliers).noneMatch(outlier -> outlier == row);
  }

  Field field() {
    return before.field();
  }

  Change.Stratum values(GroupPair.Pair pair) {
    return new Change.Stratum(before.values(pair.before()), after.values(pair.after()));
  }

  int runsBefore() {
    return strata.isEmpty()
        ? sides.baseline().measured(before).length
        : strata.stream().mapToInt(pair -> pair.before().length).sum();
  }

  int runsAfter() {
    return strata.isEmpty()
        ? sides.candidate().measured(after).length
        : strata.stream().mapToInt(pair -> pair.after().length).sum();
  }

  /** The runs with a value whose configuration the other side lacks. */
  int unmatched() {
    int[] ours = sides.baseline().measured(before);
    int[] theirs = sides.candidate().measured(after);
    return ours.length + theirs.length - GroupPair.runs(sides.pairs(ours, theirs, Set.of()));
  }

  /** Whether some configurations were left out, or unlike ones pooled that are no searches. */
  boolean lacksCounterparts() {
    boolean searches =
        Stream.of(sides.baseline(), sides.candidate())
            .allMatch(
                side ->
                    Configuration.of(side.rows(), side.varied(side.rows())).size()
                        >= FEWEST_OF_SEARCH);
    return unmatched() > 0 || (!searches && strata.stream().anyMatch(sides::poolsStatedSettings));
  }

  /** Each stratum's runs by the seed or fold that the sides share; none if they share none. */
  List<GroupPair.Pair> blocks() {
    return sides.blocks(strata);
  }

  Change change(double confidence) {
    int[] ours = sides.baseline().measured(before);
    if (strata.isEmpty()) {
      double mean = Descriptive.mean(before.values(ours));
      return new Change(
          mean,
          Descriptive.mean(after.values(sides.candidate().measured(after))),
          Double.NaN,
          Interval.NONE,
          Interval.NONE);
    }
    double step =
        Math.max(resolution(before, ours), resolution(after, sides.candidate().measured(after)));
    List<GroupPair.Pair> parts = new Circumstances(this).seedsMatter() ? blocks() : strata;
    return Change.of(
        parts.stream()
            .map(
                p ->
                    new Change.Stratum(
                        draws(sides.baseline(), before, p.before()),
                        draws(sides.candidate(), after, p.after())))
            .toList(),
        step,
        confidence);
  }

  /** The mean of each independent draw: runs that share a seed are one draw of a score. */
  private static double[] draws(Group side, MetricColumn metric, int[] rows) {
    return Draws.of(side.runs(), rows, metric).stream()
        .mapToDouble(draw -> Descriptive.mean(metric.values(draw)))
        .toArray();
  }

  /** The step to which these rows' values are known. */
  static double resolution(MetricColumn metric, int[] rows) {
    double leastStep = metric.field().unit().evidentStep(DoubleStream.of(metric.values(rows)));
    return IntStream.of(rows).mapToDouble(metric::resolution).reduce(leastStep, Math::max);
  }
}
