package dev.tunelens.internal.analyses.compare;

import static java.util.Objects.requireNonNull;

import dev.tunelens.TraceException;
import dev.tunelens.internal.analyses.compare.CompareSpec.Changes;
import dev.tunelens.internal.analyses.compare.CompareSpec.SettingDiff;
import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.estimate.AnalysisInput;
import dev.tunelens.internal.estimate.AnalysisOptions;
import dev.tunelens.internal.findings.CitedTakeaway;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.FindingsBuilder;
import dev.tunelens.internal.findings.Gate;
import dev.tunelens.internal.findings.Gate.Finding;
import dev.tunelens.internal.findings.Gate.Reason;
import dev.tunelens.internal.findings.ResultTable;
import dev.tunelens.internal.findings.TableBuilder;
import dev.tunelens.internal.model.runs.Applications;
import dev.tunelens.internal.model.runs.Group;
import dev.tunelens.internal.model.runs.LevelColumn;
import dev.tunelens.internal.model.runs.MetricColumn;
import dev.tunelens.internal.model.runs.NumberText;
import dev.tunelens.internal.model.runs.Role;
import dev.tunelens.internal.model.runs.Runs;
import dev.tunelens.internal.model.runs.UnitColumn;
import dev.tunelens.internal.stats.Change;
import dev.tunelens.internal.stats.Vectors;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares a candidate's runs with a baseline's, in each context that they share. */
public final class Compare {
  private static final Set<String> BASELINES =
      Set.of("before", "old", "base", "baseline", "control");

  private static final NoteEntry UNDECIDED =
      NoteCode.GATE_UNDECIDED.note(
          "The gate could not rule out a loss beyond its tolerance. Add repeats.");

  private final FindingsBuilder builder;
  private final double confidence;
  private final @Nullable Gate gate;
  private final Finding damage;
  private final TableBuilder<MetricChange> changes;
  private final TableBuilder<GroupPair.Setting> settings;
  private final Map<Integer, String> searched = new HashMap<>();
  private final List<Finding> gated = new ArrayList<>();
  private final Set<String> unchecked = new LinkedHashSet<>();

  private Compare(
      AnalysisInput baseline, List<MetricColumn> metrics, @Nullable Gate gate, Finding damage) {
    this.builder = new FindingsBuilder(baseline, metrics);
    this.confidence = baseline.confidence();
    this.gate = gate;
    this.damage = damage;
    this.changes = builder.table(Changes.TABLE);
    this.settings = builder.table(SettingDiff.TABLE);
  }

  /**
   * Compares the two values of the only parameter that varies. The first run has the baseline's.
   */
  public static Findings ofTwo(AnalysisInput both, List<String> names, double tolerance) {
    Runs runs = both.runs();
    List<LevelColumn> varied =
        runs.levels(Role.PARAMETER).stream()
            .filter(column -> column.varies(runs.allRows()))
            .toList();
    if (varied.size() != 1 || varied.get(0).distinct(runs.allRows()) != 2) {
      throw TraceException.usage(
          "One input can be compared only if it holds exactly two configurations. Name a baseline and a candidate, select two with --where, or rank them all with recommend.");
    }
    LevelColumn side = varied.get(0);
    // The first row's side is the baseline, unless the two have names that say otherwise.
    int baseline =
        IntStream.of(runs.allRows())
            .filter(row -> BASELINES.contains(side.text(row).toLowerCase(Locale.ROOT)))
            .findFirst()
            .orElse(0);
    List<AnalysisInput> sides =
        Stream.of(true, false)
            .map(
                first ->
                    new AnalysisInput(
                        runs.select(
                            Vectors.filter(
                                runs.allRows(),
                                row -> (side.code(row) == side.code(baseline)) == first),
                            note -> true),
                        both.options()))
            .toList();
    return of(sides.get(0), sides.get(1), names, tolerance);
  }

  /**
   * Compares the named metrics, or the headline ones, under the baseline's options.
   *
   * @param tolerance the fraction by which a metric may get worse; NaN for no gate
   */
  public static Findings of(
      AnalysisInput baseline, AnalysisInput candidate, List<String> names, double tolerance) {
    Gate gate = Double.isNaN(tolerance) ? null : new Gate(tolerance);
    AnalysisOptions options =
        baseline.options().groupedBy(MatchedColumns.of(baseline, candidate, gate != null));
    AnalysisInput before =
        new AnalysisInput(Applications.withSharedSettings(baseline.runs()), options);
    Runs theirs =
        UnitColumn.convert(Applications.withSharedSettings(candidate.runs()), before.runs());
    List<MetricColumn> metrics =
        before.groups().stream()
            .flatMap(group -> metricsOf(before, group, names).stream())
            .map(MetricColumn::name)
            .distinct()
            .map(before.runs()::metric)
            .toList();
    FindingsBuilder other = new FindingsBuilder(new AnalysisInput(theirs, options), metrics);
    Compare compare =
        new Compare(
            before,
            metrics,
            gate,
            Gate.ofInput(before.runs().notes()).or(Gate.ofInput(theirs.notes())));
    compare.builder.accountFor(metrics);
    other.accountFor(metrics.stream().flatMap(m -> theirs.findMetric(m.name()).stream()).toList());
    StageChanges stages = new StageChanges(compare.builder, baseline.runs(), candidate.runs());
    List<GroupPair> groups = compare.match(before, other.groups(), theirs);
    for (GroupPair sides : groups) {
      if (sides.baseline().rows().length > 0 && sides.candidate().rows().length > 0) {
        compare.addSettings(sides);
        stages.add(sides.baseline(), sides.candidate());
      }
    }
    compare.addChanges(before, groups, names);
    List<ResultTable> tables =
        new ArrayList<>(List.of(compare.changes.build(), compare.settings.build()));
    tables.addAll(stages.build());
    boolean any =
        tables.get(0).rows().stream()
            .anyMatch(
                row -> row.get(Changes.CANDIDATE) != null && row.get(Changes.BASELINE) != null);
    if (tables.get(0).size() == 0 || (!any && gate == null)) {
      throw TraceException.input(
          "The two sets have no finished runs of one context with a value of "
              + Words.list(metrics.stream().map(MetricColumn::name).toList(), 3)
              + ". See what each holds with describe; --by chooses the columns that must match, and --ignore status lets failed runs in.");
    }
    compare.builder.include(other);
    if (gate != null) {
      compare.builder.option("fail_if_worse", tolerance);
    }
    return compare.builder.findings(CompareSpec.ANALYSIS, tables, compare::takeaways);
  }

  private List<CitedTakeaway> takeaways(Findings found) {
    List<CitedTakeaway> all = new ArrayList<>();
    if (gate != null) {
      all.addAll(new GateTakeaways(found, gate, gated, unchecked).takeaways());
    }
    all.addAll(new CompareTakeaways(found, searched, confidence).takeaways());
    return all;
  }

  /** The metrics to compare in a group, each in the direction that it has there. */
  private static List<MetricColumn> metricsOf(
      AnalysisInput input, Group group, List<String> names) {
    AnalysisInput own = input.about(group);
    boolean measured = own.metrics(names).stream().anyMatch(m -> group.measured(m).length > 0);
    return measured ? own.directedMetrics(names) : own.metrics(names);
  }

  /** A group that one side lacks is left out, but a gate gets it with no runs on that side. */
  private List<GroupPair> match(AnalysisInput baseline, List<Group> candidates, Runs theirs) {
    Map<List<String>, Group> open = new LinkedHashMap<>();
    candidates.forEach(group -> open.put(GroupPair.identity(group), group));
    List<GroupPair> pairs = new ArrayList<>();
    for (Group group : builder.groups()) {
      Group other = open.remove(GroupPair.identity(group));
      pairs.add(new GroupPair(group, other == null ? group.emptyIn(theirs) : other));
    }
    open.values().forEach(group -> pairs.add(new GroupPair(group.emptyIn(baseline.runs()), group)));
    List<GroupPair> alone =
        pairs.stream()
            .filter(p -> p.baseline().rows().length == 0 || p.candidate().rows().length == 0)
            .toList();
    for (GroupPair sides : alone) {
      builder.note(
          sides.baseline(),
          NoteCode.GROUP_UNMATCHED
              .note("A group is on one side only, so it is not compared.")
              .at(sides.candidate().rows().length == 0 ? "baseline" : "candidate"));
    }
    pairs.removeIf(sides -> gate == null && alone.contains(sides));
    return pairs;
  }

  private void addSettings(GroupPair sides) {
    Group group = sides.baseline();
    sides.differences().forEach(setting -> settings.add(group.key(), setting));
    if (sides.candidateFailsMore()) {
      builder.note(
          group,
          NoteCode.CANDIDATE_FAILS_MORE
              .note(
                  "More of the candidate's runs failed than of the baseline's, and only finished runs are compared.")
              .at(
                  NumberText.percent(GroupPair.failureRate(sides.candidate()))
                      + " against "
                      + NumberText.percent(GroupPair.failureRate(group))));
    }
  }

  /**
   * Adds a row for each metric of each group. If the user named any, no other may fail the gate.
   */
  private void addChanges(AnalysisInput baseline, List<GroupPair> groups, List<String> names) {
    List<MetricPair> asked = new ArrayList<>();
    for (GroupPair sides : groups) {
      for (MetricColumn metric : metricsOf(baseline, sides.baseline(), names)) {
        MetricPair.of(sides, metric, Set.of()).ifPresent(asked::add);
      }
    }
    asked.forEach(
        pair ->
            UnitColumn.checkAlike(pair.field(), pair.sides().baseline(), pair.sides().candidate()));
    Map<MetricPair, List<Change>> strata = MetricPair.changes(asked);
    if (gate == null) {
      asked.forEach(pair -> add(pair, strata, null));
      return;
    }
    boolean named = !names.isEmpty();
    List<MetricPair> others =
        OtherNumbers.of(groups, asked.stream().map(MetricPair::before).toList());
    strata.putAll(MetricPair.changes(others));
    RegressionGate checks = new RegressionGate(asked, named ? List.of() : others, gate, confidence);
    RegressionGate rest = named ? new RegressionGate(List.of(), others, gate, confidence) : checks;
    List<MetricPair> moved = others.stream().filter(p -> rest.finding(p).fails()).toList();
    for (GroupPair sides : groups) {
      Stream.concat(asked.stream(), named ? Stream.empty() : moved.stream())
          .filter(pair -> pair.sides().equals(sides))
          .forEach(pair -> add(pair, strata, checks.finding(pair)));
    }
    if (named) {
      moved.forEach(
          pair ->
              unchecked.add(
                  pair.field().name()
                      + (pair.strata().isEmpty()
                          ? ", which the candidate lacks"
                          : ", which moved but is not in -m")));
    }
  }

  private void add(MetricPair pair, Map<MetricPair, List<Change>> strata, @Nullable Finding found) {
    GroupPair sides = pair.sides();
    Group group = sides.baseline();
    String metric = pair.field().name();

    if (pair.strata().isEmpty()) {
      if (pair.runsBefore() > 0 || found != null) {
        row(pair, pair.measured(), pair.measured(), found, "");
      }
      if (pair.runsBefore() > 0 && sides.candidate().rows().length > 0) {
        builder.note(
            group,
            NoteCode.CANDIDATE_UNMEASURED
                .note("The candidate has no value of a metric.")
                .at(metric));
      }
      return;
    }
    Change change = Change.ofMean(requireNonNull(strata.get(pair)));
    String confounder =
        !change.real(confidence)
            ? ""
            : pair.drifts(change) ? "drift in time explains as much" : sides.otherPlace();
    // What else changed excuses no failure, but it may hide one.
    Finding gate =
        found != null && found.reason() == Reason.WITHIN && !confounder.isEmpty()
            ? Finding.UNDECIDED
            : found;
    // A gate that fails on the means shows them.
    Optional<SearchPair> searches = SearchPair.of(pair);
    if (searches.isPresent() && (gate == null || !gate.fails())) {
      addSearches(searches.get(), gate);
      return;
    }
    row(
        pair,
        pair.measured(),
        change,
        gate,
        confounder.isEmpty() ? sides.otherPlace() : confounder);
    if (gate != null && gate.reason() == Reason.UNDECIDED) {
      builder.note(group, UNDECIDED.at(metric));
    }
    CompareCaveats.of(pair, confidence).forEach(note -> builder.note(group, note));
  }

  private void addSearches(SearchPair searches, @Nullable Finding ofMeans) {
    Finding gate =
        ofMeans == null ? null : searches.gate(ofMeans, requireNonNull(this.gate).tolerance());
    if (gate != null && gate.reason() == Reason.UNDECIDED) {
      builder.note(
          searches.pair().sides().baseline(), UNDECIDED.at(searches.pair().field().name()));
    }
    searched.put(changes.size(), searches.sentence());
    row(searches.pair(), searches.change(), searches.change(), gate, "");
  }

  private void row(
      MetricPair pair, Change measured, Change change, @Nullable Finding found, String confounder) {
    Finding gate = found == null || found.fails() ? found : found.or(damage);
    if (gate != null) {
      gated.add(gate);
    }
    changes.add(
        pair.sides().baseline().key(),
        new MetricChange(pair, measured, change, gate, confounder, confidence));
  }
}
