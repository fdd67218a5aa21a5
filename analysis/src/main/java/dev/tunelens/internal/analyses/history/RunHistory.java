package dev.tunelens.internal.analyses.history;

import static java.util.Objects.requireNonNull;

import dev.tunelens.TraceException;
import dev.tunelens.internal.analyses.history.HistorySpec.Checks;
import dev.tunelens.internal.analyses.history.HistorySpec.Moments;
import dev.tunelens.internal.analyses.history.HistorySpec.Shifts;
import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.Parallel;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.estimate.AnalysisInput;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.FindingsBuilder;
import dev.tunelens.internal.findings.Gate;
import dev.tunelens.internal.findings.ResultTable;
import dev.tunelens.internal.findings.TableBuilder;
import dev.tunelens.internal.model.runs.ColumnName;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.Group;
import dev.tunelens.internal.model.runs.Layer;
import dev.tunelens.internal.model.runs.LevelColumn;
import dev.tunelens.internal.model.runs.Partition;
import dev.tunelens.internal.model.runs.Role;
import dev.tunelens.internal.model.runs.Runs;
import dev.tunelens.internal.stats.ChangePoints;
import dev.tunelens.internal.stats.PValues;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the steps and steady trends of each series of runs, and what changed there. */
public final class RunHistory {
  static final double DAY = 86_400;

  /** The values of such a parameter are different programs, and no rivals. */
  private static final Set<String> PROGRAMS = ColumnName.vocabulary("command benchmark");

  private final AnalysisInput input;
  private final Chronology order;
  private final FindingsBuilder builder;
  private final List<Track> tracks;

  private RunHistory(AnalysisInput asked, List<String> names, boolean gated) {
    order = new Chronology(asked.runs());
    input =
        order.exists()
            ? new AnalysisInput(asked.runs(), asked.options().groupedBy(series(asked, order)))
            : asked;
    builder =
        new FindingsBuilder(input, gated ? input.directedMetrics(names) : input.metrics(names));
    tracks =
        !order.exists()
            ? List.of()
            : Parallel.map(
                    builder.groups(),
                    group -> {
                      AnalysisInput own = input.about(group);
                      return (gated ? own.directedMetrics(names) : own.metrics(names))
                          .stream()
                              .filter(
                                  metric ->
                                      !names.isEmpty()
                                          || group.measured(metric).length > 0
                                          || IntStream.of(group.rows())
                                              .noneMatch(group.runs()::isFinished))
                              .map(
                                  metric ->
                                      new Track(
                                          group,
                                          metric,
                                          isSearch(group)
                                              ? List.of()
                                              : order.of(group.measured(metric))))
                              .toList();
                    })
                .stream()
                .flatMap(List::stream)
                .toList();
  }

  /**
   * The columns that tell series apart. A setting or a size that only changes now and then does
   * not, since that is what a change is explained by.
   */
  private static List<String> series(AnalysisInput input, Chronology order) {
    Runs runs = input.runs();
    List<LevelColumn> columns = new ArrayList<>(input.grouping());
    List<LevelColumn> open = new ArrayList<>(runs.levels(Role.PARAMETER));
    for (LevelColumn column :
        input.options().by == null ? input.grouping() : List.<LevelColumn>of()) {
      if (order.marks(column)
          || (column.field().guessed()
              && column.levels().stream().allMatch(level -> Double.isFinite(level.number())))) {
        columns.remove(column);
        open.add(column);
      }
    }
    open.removeIf(
        column ->
            order.marks(column) || columns.contains(column) || !column.varies(runs.allRows()));
    List<List<int[]>> moments =
        open.isEmpty()
            ? List.of()
            : Partition.of(runs.allRows(), columns).stream().map(order::of).toList();
    return Stream.concat(
            columns.stream(),
            open.stream()
                .filter(column -> moments.stream().anyMatch(own -> order.separates(column, own))))
        .map(LevelColumn::name)
        .toList();
  }

  /** Where a setting is new in most runs, they are trials of a search. */
  private boolean isSearch(Group group) {
    return group.varied().stream()
        .anyMatch(
            p ->
                !order.marks(p)
                    && p.field().layer() == Layer.HYPER
                    && Double.isFinite(p.levels().get(0).number())
                    && 2 * p.distinct(group.rows()) > order.of(group.rows()).size());
  }

  /** Whether the runs are one configuration, or a suite of benchmarks, over days or commits. */
  public static boolean applies(AnalysisInput input) {
    Runs runs = input.runs();
    if (runs.size() < Track.FEWEST
        || runs.has(Field.SWEEP.name())
        || runs.has(Field.STUDY.name())) {
      return false;
    }
    DoubleSummaryStatistics starts =
        IntStream.range(0, runs.size())
            .mapToDouble(row -> runs.details(row).start())
            .summaryStatistics();
    Chronology order;
    try {
      order = new Chronology(runs);
    } catch (TraceException unordered) {
      return false;
    }
    boolean suite = isSuite(runs);
    if (!order.exists()
        || !(starts.getMax() - starts.getMin() > 2 * DAY || suite || order.isOfBuilds())) {
      return false;
    }
    List<String> series = series(input, order);
    return new AnalysisInput(runs, input.options().groupedBy(series))
        .groups().stream()
            .anyMatch(
                group ->
                    order.of(group.rows()).size() >= Track.FEWEST
                        && (suite
                            || (series.size() <= input.grouping().size()
                                && group.varied().stream()
                                    .allMatch(
                                        p ->
                                            order.marks(p)
                                                || p.distinct(group.rows())
                                                    <= ChangePoints.SHORTEST))));
  }

  private static boolean isSuite(Runs runs) {
    return runs.levels(Role.PARAMETER).stream()
        .anyMatch(p -> ColumnName.of(p.name()).isAny(PROGRAMS));
  }

  /** Whether a report has nothing to rank beside the history. */
  public static boolean isAll(AnalysisInput input) {
    Runs runs = input.runs();
    if (!applies(input)) {
      return false;
    }
    Chronology order = new Chronology(runs);
    return isSuite(runs)
        || runs.levels(Role.PARAMETER).stream()
            .noneMatch(p -> !order.marks(p) && p.varies(runs.allRows()));
  }

  /** Takes the fraction by which a metric may get worse; NaN for no gate. */
  public static Findings of(AnalysisInput input, List<String> names, double tolerance) {
    Optional<Gate> gate =
        Double.isNaN(tolerance) ? Optional.empty() : Optional.of(new Gate(tolerance));
    return new RunHistory(input, names, gate.isPresent()).findings(gate);
  }

  private Findings findings(Optional<Gate> gate) {
    Runs runs = input.runs();
    long unfinished = IntStream.range(0, runs.size()).filter(row -> !runs.isFinished(row)).count();
    if (unfinished > 0) {
      builder.note(
          NoteCode.RUNS_UNFINISHED
              .note("Runs that did not finish are left out.")
              .at(Words.count(unfinished, "run")));
    }
    TableBuilder<ExplainedShift> shifts = builder.table(Shifts.TABLE);
    List<ConcurrentChanges> causes = new ArrayList<>();
    for (Track track : tracks) {
      for (Track.Shift shift : track.shifts()) {
        ConcurrentChanges cause = new ConcurrentChanges(track, shift, order);
        causes.add(cause);
        int[] first = track.moments.get(shift.position());
        double margin = PValues.criticalT(input.confidence(), shift.df()) * shift.error();
        shifts.add(
            track.group.key(),
            new ExplainedShift(track, shift, cause, order.name(first), margin),
            runs,
            first);
      }
    }
    TableBuilder<TrackCheck> checks = builder.table(Checks.TABLE);
    gate.ifPresent(own -> check(checks, own));
    return builder.findings(
        HistorySpec.ANALYSIS,
        List.of(shifts.build(), timeline(), checks.build()),
        found -> new HistoryTakeaways(found, input, order, tracks).of(causes, gate));
  }

  private void check(TableBuilder<TrackCheck> table, Gate gate) {
    builder.option("fail_if_worse", gate.tolerance());
    Gate.Finding damage = Gate.ofInput(input.runs().notes());
    LatestGate latest = new LatestGate(gate, order, tracks.size(), input.confidence());
    for (Track track : tracks) {
      Gate.Finding found = latest.check(track).or(damage);
      table.add(track.group.key(), new TrackCheck(track, found));
      if (found.equals(Gate.Finding.UNDECIDED)) {
        builder.note(
            track.group,
            NoteCode.GATE_UNDECIDED
                .note("The gate could not rule out a loss beyond its tolerance. Add repeats.")
                .at(track.metric.name()));
      }
    }
  }

  /** Its cells are worked out on demand, as there may be a million rows. */
  private ResultTable timeline() {
    ResultTable shape = builder.table(Moments.TABLE).build();
    NavigableMap<Integer, Track> starts = new TreeMap<>();
    int size = 0;
    for (Track track : tracks) {
      starts.put(size, track);
      size += track.moments.size();
    }
    IntFunction<TrackMoment> moment =
        row -> {
          Map.Entry<Integer, Track> start = requireNonNull(starts.floorEntry(row));
          return new TrackMoment(start.getValue(), row - start.getKey(), order);
        };
    ResultTable.Cells all =
        (row, at) ->
            at < shape.context().size()
                ? moment.apply(row).track().group.key().get(shape.context().get(at))
                : TableBuilder.stored(
                    Moments.TABLE.read(at - shape.context().size(), moment.apply(row)));
    return new ResultTable(
        Moments.TABLE,
        shape.columns(),
        shape.context(),
        size,
        all.standingFor(
            row -> IntStream.of(moment.apply(row).rows()).mapToObj(input.runs()::id).toList()));
  }
}
