package dev.tunelens.internal.analyses.search;

import static java.util.Objects.requireNonNull;

import dev.tunelens.TraceException;
import dev.tunelens.internal.analyses.search.SearchHistory.Attempt;
import dev.tunelens.internal.analyses.search.SearchSpec.BestSoFar;
import dev.tunelens.internal.analyses.search.SearchSpec.Ending;
import dev.tunelens.internal.analyses.search.SearchSpec.LearningCurves;
import dev.tunelens.internal.analyses.search.SearchSpec.Members;
import dev.tunelens.internal.analyses.search.SearchSpec.NextSpace;
import dev.tunelens.internal.analyses.search.SearchSpec.Pruning;
import dev.tunelens.internal.analyses.search.SearchSpec.Searches;
import dev.tunelens.internal.analyses.suggest.NextRange;
import dev.tunelens.internal.analyses.suggest.NextRuns;
import dev.tunelens.internal.analyses.suggest.Suggest;
import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.Parallel;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.estimate.Costs;
import dev.tunelens.internal.estimate.Question;
import dev.tunelens.internal.findings.Column;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.FindingsBuilder;
import dev.tunelens.internal.findings.ResultTable;
import dev.tunelens.internal.findings.TableBuilder;
import dev.tunelens.internal.findings.TableSpec;
import dev.tunelens.internal.model.runs.Configuration;
import dev.tunelens.internal.model.runs.Group;
import dev.tunelens.internal.model.runs.MetricColumn;
import dev.tunelens.internal.model.runs.RunOrder;
import dev.tunelens.internal.model.runs.Runs;
import dev.tunelens.internal.stats.Hypervolume;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Tells how each search went, how the tuners compare, and what to search next. */
public final class Search {
  /** With more searches, the next space waits until it is asked for, as it takes a model. */
  private static final int MOST_MODELLED = 4;

  private final Question question;
  private final Map<Group, NextRuns> goals = new LinkedHashMap<>();
  private final List<NamedSearch> searches = new ArrayList<>();
  private final Map<SearchHistory, Front> fronts = new HashMap<>();
  private final List<String> names;
  private final FindingsBuilder builder;

  private Search(Question asked, List<String> names) {
    question = new Question(Costs.withCoreSeconds(asked.runs()), asked.options());
    this.names = names;
    for (Group group : question.groups()) {
      NextRuns goal = new NextRuns(question, group, names, false);
      goals.put(group, goal);
      searches.addAll(NamedSearch.in(question, group, goal.metric(), goal.constraints()::admit));
    }
    // Two names that differ in a number are more likely rivals than seeds with no rival.
    if (searches.size() == 2) {
      searches.replaceAll(NamedSearch::alone);
    }
    searches.stream()
        .filter(search -> objectives(search).size() > 1)
        .collect(
            Collectors.groupingBy(
                search ->
                    List.of(
                        search.task(),
                        objectives(search).stream()
                            .map(one -> one.name() + one.field().better())
                            .toList())))
        .values()
        .forEach(this::addFronts);
    builder =
        new FindingsBuilder(
            question,
            searches.stream()
                .map(search -> search.history().metric().name())
                .distinct()
                .map(question.runs()::metric)
                .toList());
  }

  /** Whether the runs are searches, for a report to follow: sampled, and in a known order. */
  public static boolean applies(Question question) {
    Runs runs = question.runs();
    boolean numbered = IntStream.of(runs.allRows()).allMatch(r -> runs.details(r).number() >= 0);
    return Suggest.isSampled(runs)
        && (numbered || RunOrder.of(runs, runs.allRows()).basis() == RunOrder.Basis.START_TIME);
  }

  /** Follows the first of the named metrics, or the one that {@code recommend} picks by. */
  public static Findings of(Question question, List<String> names) {
    Search search = new Search(question, names);
    return search.searches.size() <= MOST_MODELLED
        ? search.findings(true)
        : search.findings(false).offering(NextSpace.TABLE);
  }

  /** As {@link #of}, with the next space however many searches there are. */
  public static Findings withSpace(Question question, List<String> names) {
    return new Search(question, names).findings(true);
  }

  private Findings findings(boolean withSpace) {
    if (searches.stream().allMatch(search -> search.history().count(Ending.FINISHED) == 0)) {
      throw TraceException.input(
          "No trial has finished with a value of the metric. See what was read with describe.");
    }
    goals.forEach(this::noteGoal);
    TableBuilder<?> main = table(Searches.TABLE, Column.Rank.ESSENTIAL);
    TableBuilder<?> progress = table(BestSoFar.TABLE, Column.Rank.KEY);
    TableBuilder<?> pruning = table(Pruning.TABLE, Column.Rank.KEY);
    TableBuilder<?> curves = builder.table(LearningCurves.TABLE);
    List<StopRule> rules = Parallel.map(searches, this::rule);
    for (int i = 0; i < searches.size(); i++) {
      addSearch(main, searches.get(i), rules.get(i));
      addProgress(progress, searches.get(i));
      addPruning(pruning, curves, searches.get(i));
    }
    List<ResultTable> tables =
        new ArrayList<>(
            List.of(
                main.build(),
                progress.build(),
                TunerComparison.of(
                    searches.stream().map(this::compared).toList(), question.options(), builder),
                pruning.build()));
    if (withSpace) {
      tables.add(space());
    }
    tables.add(curves.build());
    tables.add(members());
    return builder.findings(
        SearchSpec.ANALYSIS,
        tables,
        found -> new SearchTakeaways(found, searches, rules).takeaways());
  }

  /** A table that shows the search's name only where the group's does not say it. */
  private TableBuilder<?> table(TableSpec<?> spec, Column.Rank rank) {
    Column.Rank shown = searches.size() > goals.size() ? rank : Column.Rank.HIDDEN;
    return builder.table(spec, spec.columnsWith(Searches.NAME.ranked(shown)));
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

  private void addSearch(TableBuilder<?> table, NamedSearch search, StopRule rule) {
    SearchHistory history = search.history();
    List<Attempt> trials = history.trials();
    Optional<Attempt> best = history.best();
    table
        .row(search.group().key())
        .set(Searches.METRIC, history.metric().name())
        .set(Searches.TRIALS, trials.size())
        .set(Searches.FINISHED, history.count(Ending.FINISHED))
        .set(Searches.PRUNED, history.count(Ending.PRUNED))
        .set(Searches.FAILED, history.count(Ending.FAILED))
        .set(Searches.BEST, history.bestValue())
        .set(Searches.BEST_TRIAL, best.map(Attempt::number).orElse(null))
        .set(
            Searches.BEST_SECONDS,
            best.filter(trial -> history.isOrdered()).map(Attempt::spent).orElse(null))
        .set(Searches.TOTAL_SECONDS, trials.get(trials.size() - 1).spent())
        .set(Searches.VERDICT, rule.outlook())
        .set(Searches.NAME, search.name())
        .set(Searches.TOLERANCE, rule.tolerance())
        .set(Searches.BEST_RUN, best.map(trial -> history.runs().id(trial.row())).orElse(null))
        .set(Searches.GAIN, rule.gain())
        .set(Searches.GAIN_LOW, rule.interval().low())
        .set(Searches.GAIN_HIGH, rule.interval().high())
        .set(Searches.FRONT, front(search).map(own -> (long) own.members().size()).orElse(null))
        .set(Searches.HYPERVOLUME, front(search).map(Front::volume).orElse(null))
        .set(Searches.REFERENCE, front(search).map(Front::describeReference).orElse(null))
        .set(Searches.ORDER, history.basis())
        .set(Searches.UNIT, history.metric().field().unit());
    for (MetricColumn objective : objectives(search)) {
      if (trials.stream()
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

  private void addProgress(TableBuilder<?> table, NamedSearch search) {
    SearchHistory history = search.history();
    if (!history.isOrdered()) {
      note(
          search,
          NoteCode.ORDER_UNKNOWN,
          "The order of the trials is not known, so progress cannot be told. Their numbers start again, or they have none and their file is sorted or not one file.");
      return;
    }
    double best = Double.POSITIVE_INFINITY;
    int count = 0;
    double[] volumes = front(search).map(own -> own.volumes).orElse(new double[0]);
    int task = searches.stream().map(NamedSearch::task).distinct().toList().indexOf(search.task());
    for (Attempt trial : history.trials()) {
      best = Math.min(best, trial.loss());
      table
          .row(search.group().key())
          .standsFor(history.runs(), trial.row())
          .set(BestSoFar.TRIAL, trial.number())
          .set(BestSoFar.SECONDS, trial.spent())
          .set(BestSoFar.BEST, history.loss(best))
          .set(BestSoFar.VALUE, trial.value())
          .set(BestSoFar.STATUS, trial.ending())
          .set(BestSoFar.HYPERVOLUME, volumes.length > 0 ? volumes[count] : Double.NaN)
          .set(BestSoFar.TRIALS, ++count)
          .set(BestSoFar.FEASIBLE, Double.isFinite(trial.loss()))
          .set(BestSoFar.RUN, history.runs().id(trial.row()))
          .set(BestSoFar.NAME, search.name())
          .set(BestSoFar.TASK, task + 1)
          .set(BestSoFar.TUNER, search.tuner())
          .set(BestSoFar.METRIC, history.metric().name())
          .set(BestSoFar.UNIT, history.metric().field().unit());
    }
  }

  private void addPruning(TableBuilder<?> policies, TableBuilder<?> curves, NamedSearch search) {
    PruningReplay replay = new PruningReplay(search);
    if (!replay.isPossible()) {
      note(
          search,
          NoteCode.CURVES_MISSING,
          "No finished trial has a curve of the metric, so what pruning saved or would save cannot be told. A tuner's own store has the curves that its export lacks.");
      return;
    }
    replay.addCurves(curves);
    replay.addPolicies(policies, question.seed(search.group()));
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

  /** Whether a parameter varies within a search, and not only between a group's searches. */
  private boolean wasSearched(Group group, String parameter) {
    return searches.stream()
        .filter(search -> search.group().equals(group))
        .flatMap(search -> search.history().varied().stream())
        .anyMatch(column -> column.name().equals(parameter));
  }

  private ResultTable space() {
    TableBuilder<?> table = builder.table(NextSpace.TABLE);
    List<Group> groups = List.copyOf(goals.keySet());
    List<NextRuns> all = List.copyOf(goals.values());
    List<Optional<List<NextRange>>> fitted = Parallel.map(all, NextRuns::nextSpace);
    for (int i = 0; i < all.size(); i++) {
      if (fitted.get(i).isEmpty() && all.get(i).objectives().size() == 1) {
        builder.note(
            groups.get(i),
            NoteCode.SPACE_KEPT.note(
                "Too few trials have a feasible result, or they show no trend beyond chance, so the next search space is the old one."));
      }
      for (NextRange range : fitted.get(i).orElseGet(all.get(i)::sameSpace)) {
        if (!wasSearched(groups.get(i), range.parameter())) {
          continue;
        }
        table
            .row(groups.get(i).key())
            .set(NextSpace.PARAMETER, range.parameter())
            .set(NextSpace.ACTION, range.action())
            .set(NextSpace.LOW, range.low())
            .set(NextSpace.HIGH, range.high())
            .set(NextSpace.VALUES, String.join(",", range.values()))
            .set(NextSpace.LOG, range.logarithmic())
            .set(NextSpace.BEFORE, range.before())
            .set(NextSpace.CONDITION, range.condition())
            .set(NextSpace.METRIC, all.get(i).metric().name());
      }
    }
    return table.build();
  }

  private List<MetricColumn> objectives(NamedSearch search) {
    return requireNonNull(goals.get(search.group())).objectives();
  }

  /** Rivals share a reference point, so that their hypervolumes compare. */
  private void addFronts(List<NamedSearch> rivals) {
    // Only the fronts count, so that one hung trial does not stretch an axis.
    List<double[]> points =
        rivals.stream()
            .flatMap(one -> Front.points(one.history(), objectives(one)).stream())
            .toList();
    if (!points.isEmpty()) {
      double[] reference = Hypervolume.beyond(points);
      rivals.forEach(
          one -> fronts.put(one.history(), new Front(one.history(), objectives(one), reference)));
    }
  }

  private Optional<Front> front(NamedSearch search) {
    return Optional.ofNullable(fronts.get(search.history()));
  }

  private StopRule rule(NamedSearch search) {
    SearchHistory history = search.history();
    return front(search)
        .map(front -> StopRule.of(history, front))
        .orElseGet(
            () ->
                StopRule.of(
                    history,
                    () ->
                        new NextRuns(question, search.group().only(history.rows()), names, false)));
  }

  /** The search as tuners are compared on it: by its hypervolume, if it has several objectives. */
  private NamedSearch compared(NamedSearch search) {
    return front(search)
        .map(
            front ->
                new NamedSearch(
                    search.group(),
                    search.name(),
                    search.tuner(),
                    Stream.concat(
                            search.task().stream(),
                            front.objectives().stream().map(MetricColumn::name))
                        .toList(),
                    new SearchHistory(search.history(), front.volumes)))
        .orElse(search);
  }

  private ResultTable members() {
    TableBuilder<?> table = table(Members.TABLE, Column.Rank.KEY);
    for (NamedSearch search : searches) {
      front(search)
          .ifPresent(
              front -> {
                Optional<Attempt> knee = front.knee();
                for (Attempt trial : front.members()) {
                  List<String> best =
                      front.objectives().stream()
                          .filter(one -> front.bestIn(one).equals(trial))
                          .map(MetricColumn::name)
                          .toList();
                  table
                      .row(search.group().key())
                      .standsFor(question.runs(), trial.row())
                      .set(Members.TRIAL, trial.number())
                      .set(
                          Members.PLACE,
                          !best.isEmpty()
                              ? "best " + Words.list(best, best.size())
                              : knee.equals(Optional.of(trial)) ? "knee" : "")
                      .set(Members.VALUES, front.describe(trial))
                      .set(
                          Members.CONFIGURATION,
                          Configuration.of(new int[] {trial.row()}, List.of())
                              .get(0)
                              .format(search.history().varied()))
                      .set(Members.NAME, search.name());
                }
              });
    }
    return table.build();
  }
}
