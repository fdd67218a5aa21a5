package dev.tunelens.internal.collect;

import dev.tunelens.TraceException;
import dev.tunelens.internal.analyses.suggest.NextRuns;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.collect.FolderPlan.Factor;
import dev.tunelens.internal.estimate.AnalysisInput;
import dev.tunelens.internal.estimate.AnalysisOptions;
import dev.tunelens.internal.estimate.Requirement;
import dev.tunelens.internal.load.dml.DmlMetrics;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.Group;
import dev.tunelens.internal.model.runs.Level;
import dev.tunelens.internal.model.runs.MetricColumn;
import dev.tunelens.internal.model.runs.Role;
import dev.tunelens.internal.model.runs.RunDetails;
import dev.tunelens.internal.model.runs.Runs;
import dev.tunelens.internal.model.runs.RunsBuilder;
import dev.tunelens.internal.model.runs.SearchRange;
import dev.tunelens.internal.model.runs.Status;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Chooses a folder's next configuration as {@code suggest} would, from the runs in the journal. */
final class AdaptiveDesign {
  private final FolderPlan folder;
  private final Objective objective;
  private final long seed;

  /** For each factor, a name for each level that keeps its order and needs no parsing back. */
  private final List<List<String>> labels;

  private final Map<String, SearchRange> ranges = new HashMap<>();
  private final Map<PlannedRun, Map<String, Double>> results = new HashMap<>();

  AdaptiveDesign(FolderPlan folder, long seed) {
    this.folder = folder;
    this.objective = folder.strategy.objective();
    this.seed = seed;
    this.labels = folder.factors.stream().map(factor -> labels(factor.parameter())).toList();
    for (int f = 0; f < labels.size(); f++) {
      ranges.put(column(f), SearchRange.ofChoices(labels.get(f)));
    }
  }

  private static List<String> labels(Parameter parameter) {
    List<Level> levels =
        parameter.levels().stream().map(text -> Level.setting(parameter.name(), text)).toList();
    List<Level> sorted = levels.stream().sorted(Level.ORDER).toList();
    return levels.stream()
        .map(level -> (Double.isNaN(level.number()) ? "choice " : "") + sorted.indexOf(level))
        .toList();
  }

  private static String column(int factor) {
    return "factor " + factor;
  }

  /** The point to run next, which has not been run. All the planned runs must be in the journal. */
  List<Integer> next(List<PlannedRun> planned, Journal journal) throws IOException {
    Runs runs = table(planned.stream().filter(folder::owns).toList(), journal);
    AnalysisOptions options = AnalysisOptions.DEFAULT.with(copy -> copy.seed = seed);
    Group group = Group.by(runs, List.of()).get(0);
    if (IntStream.of(runs.allRows()).anyMatch(runs::isFinished)) {
      objective.metrics().keySet().forEach(metric -> needs(metric, group));
      for (String text : objective.requirements()) {
        needs(text.replaceFirst("(?s)[<>].*", "").strip(), group);
        options = options.requiring(Requirement.parse(text, runs));
      }
    }
    NextRuns next =
        new NextRuns(
            new AnalysisInput(runs, options),
            group,
            List.copyOf(objective.metrics().keySet()),
            false);
    if (next.constraints().undefined()) {
      throw refuse("a constraint is relative to the baseline, which has no value for it");
    }
    Map<String, String> settings = new HashMap<>();
    next.batch(1)
        .suggestions()
        .get(0)
        .settings()
        .forEach((parameter, label) -> settings.put(parameter.name(), label));
    return IntStream.range(0, labels.size())
        .mapToObj(f -> labels.get(f).indexOf(settings.get(column(f))))
        .toList();
  }

  private void needs(String metric, Group group) {
    if (group.runs().findMetric(metric).filter(own -> group.measured(own).length > 0).isEmpty()) {
      List<String> known =
          group.runs().metrics().stream()
              .filter(own -> group.measured(own).length > 0)
              .map(MetricColumn::name)
              .toList();
      throw refuse("its runs report no " + Words.quote(metric) + ", only " + Words.list(known, 12));
    }
  }

  private TraceException refuse(String why) {
    return TraceException.input(
        "%s: cannot choose the next run of %s: %s. Correct the sweep file, and name a new folder."
            .formatted(objective.place(), folder.workload.name(), why));
  }

  private Runs table(List<PlannedRun> own, Journal journal) throws IOException {
    RunsBuilder runs = new RunsBuilder();
    Map<String, Field> aims = new LinkedHashMap<>();
    objective
        .metrics()
        .forEach((name, better) -> aims.put(name, DmlMetrics.named(name).withBetter(better)));
    aims.values().forEach(runs::keep);
    for (PlannedRun run : own) {
      if (!results.containsKey(run)) {
        results.put(run, RecordedRun.read(run, journal).metrics());
      }
      int row =
          runs.add(
              journal.outcome(run).succeeded() ? Status.FINISHED : Status.FAILED,
              RunDetails.NONE.sampledFrom(ranges));
      boolean baseline = true;
      for (int f = 0; f < labels.size(); f++) {
        Factor factor = folder.factors.get(f);
        Parameter parameter = factor.parameter();
        int level =
            parameter
                .levels()
                .indexOf((factor.hyper() ? run.hyper() : run.platform()).get(parameter.name()));
        runs.set(row, Field.of(column(f), Role.PARAMETER), labels.get(f).get(level));
        baseline &= level == 0;
      }
      runs.set(row, Field.BASELINE, String.valueOf(baseline));
      results
          .get(run)
          .forEach(
              (name, value) ->
                  runs.set(
                      row,
                      aims.containsKey(name) ? aims.get(name) : runs.admit(DmlMetrics.named(name)),
                      value));
    }
    return runs.build();
  }
}
