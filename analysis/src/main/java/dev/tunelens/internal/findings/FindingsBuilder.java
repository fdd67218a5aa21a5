package dev.tunelens.internal.findings;

import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.estimate.AnalysisInput;
import dev.tunelens.internal.estimate.AnalysisOptions;
import dev.tunelens.internal.model.Origin;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.Group;
import dev.tunelens.internal.model.runs.GuessedRoles;
import dev.tunelens.internal.model.runs.LevelColumn;
import dev.tunelens.internal.model.runs.MetricColumn;
import dev.tunelens.internal.model.runs.Partition;
import dev.tunelens.internal.model.runs.Role;
import dev.tunelens.internal.model.runs.Runs;
import dev.tunelens.internal.stats.Vectors;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Assembles an analysis's findings, with the notes and provenance that every analysis owes. */
public final class FindingsBuilder {
  private final AnalysisInput input;
  private final List<Group> groups;
  private final List<NoteEntry> notes;
  private final List<Origin> inputs;
  private final AnalysisOptions options;
  private final Map<String, Object> recorded;

  public FindingsBuilder(AnalysisInput input, List<MetricColumn> metrics) {
    this(input, input.groups(), metrics);
  }

  /** For an analysis that gives the input's groups labels of its own. */
  public FindingsBuilder(AnalysisInput input, List<Group> groups, List<MetricColumn> metrics) {
    this.input = input;
    this.groups = groups;
    this.notes = new ArrayList<>(input.runs().notes());
    this.inputs = new ArrayList<>(input.runs().origins());
    this.options =
        input
            .options()
            .with(copy -> copy.metrics = metrics.stream().map(MetricColumn::name).toList());
    this.recorded = options.recorded();
  }

  public List<Group> groups() {
    return groups;
  }

  /** A table whose rows begin with their group's key. */
  public <S> TableBuilder<S> table(TableSpec<S> spec) {
    return new TableBuilder<>(spec, input.grouping().stream().map(LevelColumn::name).toList());
  }

  public void note(NoteEntry note) {
    notes.add(note);
  }

  /** Adds a note about a group. */
  public void note(Group group, NoteEntry note) {
    notes.add(group.own(note));
  }

  /** Records an option of the analysis in the provenance. */
  public void option(String name, Object value) {
    recorded.put(name, value);
  }

  /** Adds the notes and inputs of a second set of runs. */
  public void include(FindingsBuilder other) {
    notes.addAll(other.notes);
    inputs.addAll(other.inputs);
  }

  /** Accounts for the runs that an analysis of these metrics leaves out, or pools though unlike. */
  public void accountFor(List<MetricColumn> analysed) {
    accountFor(analysed, row -> false);
  }

  /** The same, for an analysis that counts some runs though they did not finish. */
  public void accountFor(List<MetricColumn> analysed, IntPredicate counted) {
    accountFor(analysed, counted, true);
  }

  /** The same, for an analysis whose answer does not depend on which way is better. */
  public void accountForUndirected(List<MetricColumn> analysed) {
    accountFor(analysed, row -> false, false);
  }

  private void accountFor(List<MetricColumn> analysed, IntPredicate counted, boolean directed) {
    Runs runs = input.runs();
    for (Group group : groups) {
      int[] finished = Vectors.filter(group.rows(), runs::isFinished);
      int[] left = Vectors.filter(group.rows(), row -> !runs.isFinished(row) && !counted.test(row));
      if (left.length > 0) {
        note(
            group,
            NoteCode.RUNS_UNFINISHED
                .note("Runs that did not finish are left out.")
                .at(outcomes(group, left)));
      }
      Runs own = runs.among(group.rows());
      GuessedRoles.directions(
              analysed.stream()
                  .map(metric -> own.findMetric(metric.name()).orElse(metric))
                  .toList())
          .filter(stated -> directed && !notes.contains(stated))
          .ifPresent(notes::add);
      for (MetricColumn metric : analysed) {
        int measured = group.measured(metric).length;
        boolean recorded = IntStream.of(finished).anyMatch(row -> !metric.isMissing(row));
        if (measured < finished.length
            && !isPerConfiguration(group, metric)
            && (recorded || own.findMetric(metric.name()).orElse(metric).field().headline())) {
          String lacking = metric.name() + " in " + Words.count(finished.length - measured, "run");
          note(
              group,
              NoteCode.VALUES_MISSING
                  .note(
                      "Runs with no finite value of a metric are left out of that metric's results.")
                  .at(lacking));
        }
      }
      List<String> hidden =
          runs.levels(Role.CONTEXT).stream()
              .filter(column -> column.varies(group.rows()))
              .map(LevelColumn::name)
              .toList();
      if (!hidden.isEmpty()) {
        note(
            group,
            NoteCode.GROUP_MIXED
                .note(
                    "A group pools runs of different contexts, so differences may come from those. Add them to --by, or select one with --where.")
                .at(Words.list(hidden, 4)));
      }
    }
  }

  /** A search gives some metrics once for all folds of a configuration, so none is missing. */
  private static boolean isPerConfiguration(Group group, MetricColumn metric) {
    Optional<LevelColumn> fold = group.runs().findLevels(Field.FOLD.name());
    int[] finished = Vectors.filter(group.rows(), group.runs()::isFinished);
    Set<Double> shares = new HashSet<>();
    for (int[] rows : Partition.of(finished, fold.stream().toList())) {
      shares.add(
          DoubleStream.of(metric.values(rows)).filter(Double::isFinite).count()
              / (double) rows.length);
    }
    return shares.equals(Set.of(0.0, 1.0));
  }

  /** "2 failed and 1 timeout". */
  private static String outcomes(Group group, int[] rows) {
    LevelColumn status = group.runs().levels(Role.STATUS).get(0);
    return Words.list(
        Partition.of(rows, List.of(status)).stream()
            .map(own -> own.length + " " + status.text(own[0]))
            .toList(),
        4);
  }

  public Findings findings(
      AnalysisSpec analysis, List<ResultTable> tables, List<CitedTakeaway> takeaways) {
    Map<Map<String, String>, String> labels = new LinkedHashMap<>();
    groups.forEach(group -> labels.put(group.key(), group.label()));
    return new Findings(
        analysis,
        tables,
        notes,
        takeaways,
        labels,
        new Provenance(inputs, recorded, options.seed),
        List.of(),
        options);
  }

  /** The findings, with takeaways that are read from their tables. */
  public Findings findings(
      AnalysisSpec analysis,
      List<ResultTable> tables,
      Function<Findings, List<CitedTakeaway>> takeaways) {
    return findings(analysis, tables, takeaways.apply(findings(analysis, tables, List.of())));
  }
}
