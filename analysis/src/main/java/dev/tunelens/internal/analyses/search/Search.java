package dev.tunelens.internal.analyses.search;

import static java.util.Objects.requireNonNull;

import dev.tunelens.TraceException;
import dev.tunelens.internal.analyses.search.PruningReplay.LearningPoint;
import dev.tunelens.internal.analyses.search.PruningReplay.PruningOutcome;
import dev.tunelens.internal.analyses.search.SearchSpec.BestSoFar;
import dev.tunelens.internal.analyses.search.SearchSpec.Ending;
import dev.tunelens.internal.analyses.search.SearchSpec.LearningCurves;
import dev.tunelens.internal.analyses.search.SearchSpec.Members;
import dev.tunelens.internal.analyses.search.SearchSpec.NextSpace;
import dev.tunelens.internal.analyses.search.SearchSpec.Pruning;
import dev.tunelens.internal.analyses.search.SearchSpec.Searches;
import dev.tunelens.internal.analyses.suggest.NextRuns;
import dev.tunelens.internal.analyses.suggest.Suggest;
import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.Parallel;
import dev.tunelens.internal.estimate.AnalysisInput;
import dev.tunelens.internal.estimate.Costs;
import dev.tunelens.internal.findings.Column;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.FindingsBuilder;
import dev.tunelens.internal.findings.ResultTable;
import dev.tunelens.internal.findings.TableBuilder;
import dev.tunelens.internal.findings.TableSpec;
import dev.tunelens.internal.model.runs.Group;
import dev.tunelens.internal.model.runs.MetricColumn;
import dev.tunelens.internal.model.runs.RunOrder;
import dev.tunelens.internal.model.runs.Runs;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Tells how each search went, how the tuners compare, and what to search next. */
public final class Search {
  /** With more searches, the next space waits until it is asked for, as it takes a model. */
  private static final int MOST_MODELLED = 4;

  private final AnalysisInput input;
  private final Map<Group, NextRuns> goals = new LinkedHashMap<>();
  private final List<NamedSearch> searches = new ArrayList<>();
  private final SearchFronts fronts;
  private final List<String> names;
  private final FindingsBuilder builder;

  private Search(AnalysisInput asked, List<String> names) {
    input = new AnalysisInput(Costs.withCoreSeconds(asked.runs()), asked.options());
    this.names = names;
    for (Group group : input.groups()) {
      NextRuns goal = new NextRuns(input, group, names, false);
      goals.put(group, goal);
      searches.addAll(NamedSearch.in(input, group, goal.metric(), goal.constraints()::admit));
    }
    // Two names that differ in a number are more likely rivals than seeds with no rival.
    if (searches.size() == 2) {
      searches.replaceAll(NamedSearch::alone);
    }
    fronts = new SearchFronts(searches, this::objectives);
    builder =
        new FindingsBuilder(
            input,
            searches.stream()
                .map(search -> search.history().metric().name())
                .distinct()
                .map(input.runs()::metric)
                .toList());
  }

  /** Whether the runs are searches, for a report to follow: sampled, and in a known order. */
  public static boolean applies(AnalysisInput input) {
    Runs runs = input.runs();
    boolean numbered = IntStream.of(runs.allRows()).allMatch(r -> runs.details(r).number() >= 0);
    return Suggest.isSampled(runs)
        && (numbered || RunOrder.of(runs, runs.allRows()).basis() == RunOrder.Basis.START_TIME);
  }

  /** Follows the first of the named metrics, or the one that {@code recommend} picks by. */
  public static Findings of(AnalysisInput input, List<String> names) {
    Search search = new Search(input, names);
    return search.searches.size() <= MOST_MODELLED
        ? search.findings(true)
        : search.findings(false).offering(NextSpace.TABLE);
  }

  /** As {@link #of}, with the next space however many searches there are. */
  public static Findings withSpace(AnalysisInput input, List<String> names) {
    return new Search(input, names).findings(true);
  }

  private Findings findings(boolean withSpace) {
    if (searches.stream().allMatch(search -> search.history().count(Ending.FINISHED) == 0)) {
      throw TraceException.input(
          "No trial has finished with a value of the metric. See what was read with describe.");
    }
    goals.forEach(this::noteGoal);
    TableBuilder<SearchOutcome> main = table(Searches.TABLE, Column.Rank.ESSENTIAL);
    TableBuilder<SearchProgress> progress = table(BestSoFar.TABLE, Column.Rank.KEY);
    TableBuilder<PruningOutcome> pruning = table(Pruning.TABLE, Column.Rank.KEY);
    TableBuilder<LearningPoint> curves = builder.table(LearningCurves.TABLE);
    TableBuilder<FrontMember> members = table(Members.TABLE, Column.Rank.KEY);
    List<SearchOutcome> outcomes = Parallel.map(searches, this::outcome);
    for (SearchOutcome outcome : outcomes) {
      NamedSearch search = outcome.search();
      main.add(search.group().key(), outcome);
      noteTrials(search);
      addProgress(progress, search);
      addPruning(pruning, curves, search);
      for (FrontMember member : fronts.members(search)) {
        members.add(search.group().key(), member, input.runs(), member.trial().row());
      }
    }
    List<ResultTable> tables =
        new ArrayList<>(
            List.of(
                main.build(),
                progress.build(),
                TunerComparison.of(
                    searches.stream().map(fronts::compared).toList(), input.options(), builder),
                pruning.build()));
    if (withSpace) {
      tables.add(NextSearchRange.table(goals, searches, builder));
    }
    tables.add(curves.build());
    tables.add(members.build());
    return builder.findings(
        SearchSpec.ANALYSIS, tables, found -> new SearchTakeaways(found, outcomes).takeaways());
  }

  /** A table that shows the search's name only where the group's does not say it. */
  private <S> TableBuilder<S> table(TableSpec<S> spec, Column.Rank rank) {
    Column.Rank shown = searches.size() > goals.size() ? rank : Column.Rank.HIDDEN;
    return builder.table(spec).change(Searches.NAME.ranked(shown));
  }

  private void note(NamedSearch search, NoteCode code, String message) {
    builder.note(code.note(message).about(search.group().key()).at(search.name()));
  }

  private void noteGoal(Group group, NextRuns goal) {
    if (goal.constraints().undefined()) {
      builder.note(
          group,
          NoteCode.CONSTRAINT_UNDEFINED.note(
              "A constraint is relative to a baseline that a group lacks, so no trial is feasible there. Name one with --baseline."));
    }
    if (goal.goal().objectives().size() > 1 && goal.objectives().size() == 1) {
      builder.note(
          group,
          NoteCode.ONE_OBJECTIVE
              .note(
                  "A search is judged by one metric. Name several with -m for their front, or hold the others with --require.")
              .at(goal.metric().name()));
    }
  }

  private void noteTrials(NamedSearch search) {
    SearchHistory history = search.history();
    for (MetricColumn objective : objectives(search)) {
      if (history.trials().stream()
          .anyMatch(
              trial ->
                  trial.ending() == Ending.FINISHED
                      && Double.isNaN(history.mean(trial, objective)))) {
        note(
            search,
            NoteCode.VALUES_MISSING,
            "Trials with no value of one of the objectives are left off the front.");
      }
    }
    if (history.basis() == RunOrder.Basis.LINE) {
      note(
          search,
          NoteCode.ORDER_ASSUMED,
          "The trials have no numbers or start times, so they are taken to have run in the order of the file.");
    }
    if (history.count(Ending.UNFINISHED) > 0) {
      note(
          search,
          NoteCode.TRIALS_UNFINISHED,
          "Trials that are still going, or ended for an unknown reason, count among the trials and have no result.");
    }
  }

  private void addProgress(TableBuilder<SearchProgress> table, NamedSearch search) {
    SearchHistory history = search.history();
    if (!history.isOrdered()) {
      note(
          search,
          NoteCode.ORDER_UNKNOWN,
          "The order of the trials is not known, so progress cannot be told. Their numbers start again, or they have none and their file is sorted or not one file.");
      return;
    }
    int task = searches.stream().map(NamedSearch::task).distinct().toList().indexOf(search.task());
    for (SearchProgress after : SearchProgress.of(search, task + 1, fronts.of(search))) {
      table.add(search.group().key(), after, history.runs(), after.trial().row());
    }
  }

  private void addPruning(
      TableBuilder<PruningOutcome> policies,
      TableBuilder<LearningPoint> curves,
      NamedSearch search) {
    PruningReplay replay = new PruningReplay(search);
    if (!replay.isPossible()) {
      note(
          search,
          NoteCode.CURVES_MISSING,
          "No finished trial has a curve of the metric, so what pruning saved or would save cannot be told. A tuner's own store has the curves that its export lacks.");
      return;
    }
    Map<String, String> key = search.group().key();
    replay
        .points()
        .forEach(point -> curves.add(key, point, search.history().runs(), point.trial().row()));
    replay.outcomes(input.seed(search.group())).forEach(outcome -> policies.add(key, outcome));
    if (replay.lacking() > 0) {
      note(
          search,
          NoteCode.CURVES_MISSING,
          "Finished trials with no curve are left out of the pruning replay.");
    }
    if (search.history().count(Ending.PRUNED) > 0) {
      note(
          search,
          NoteCode.CURVES_CUT,
          "Pruning has already cut the curves, so only a stricter policy can be replayed. Each replay also stops a trial where its curve ends.");
    }
  }

  private List<MetricColumn> objectives(NamedSearch search) {
    return requireNonNull(goals.get(search.group())).objectives();
  }

  private SearchOutcome outcome(NamedSearch search) {
    SearchHistory history = search.history();
    Optional<Front> front = fronts.of(search);
    Supplier<NextRuns> model =
        () -> new NextRuns(input, search.group().only(history.rows()), names, false);
    StopRule rule =
        front.map(own -> StopRule.of(history, own)).orElseGet(() -> StopRule.of(history, model));
    return new SearchOutcome(search, history.best(), rule, front);
  }
}
