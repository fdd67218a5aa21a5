package dev.tunelens.internal.analyses.suggest;

import dev.tunelens.TraceException;
import dev.tunelens.internal.analyses.suggest.NextRuns.Batch;
import dev.tunelens.internal.analyses.suggest.RankedSuggestion.RankedForecast;
import dev.tunelens.internal.analyses.suggest.SuggestSpec.Forecasts;
import dev.tunelens.internal.analyses.suggest.SuggestSpec.NextSettings;
import dev.tunelens.internal.analyses.suggest.SuggestSpec.Searched;
import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.base.Parallel;
import dev.tunelens.internal.estimate.AnalysisInput;
import dev.tunelens.internal.estimate.Costs;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.findings.FindingsBuilder;
import dev.tunelens.internal.findings.ResultTable;
import dev.tunelens.internal.findings.TableBuilder;
import dev.tunelens.internal.model.runs.Group;
import dev.tunelens.internal.model.runs.LevelColumn;
import dev.tunelens.internal.model.runs.Role;
import dev.tunelens.internal.model.runs.Runs;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Says what to run next in each group. */
public final class Suggest {
  /** The number of runs to suggest, unless the user asks for another. */
  public static final int USUAL_COUNT = 5;

  private static final int MOST = 100;

  /** A report suggests runs for no more groups than this, as each takes a model. */
  private static final int MOST_REPORTED = 4;

  /** A parameter with more values than this was sampled, and not set by hand. */
  private static final int MOST_BY_HAND = 12;

  /** One group's answer. With {@code between}, it goes between the values of a finished grid. */
  record Advice(NextRuns runs, Batch batch, boolean between) {}

  private Suggest() {}

  /** Whether the runs are a few searches, for a report to continue. */
  public static boolean applies(AnalysisInput input) {
    return isSampled(input.runs()) && input.groups().size() <= MOST_REPORTED;
  }

  /** Whether a parameter has more values than anyone would list by hand. */
  public static boolean isSampled(Runs runs) {
    return runs.levels(Role.PARAMETER).stream()
        .anyMatch(p -> p.levels().size() > MOST_BY_HAND && p.levels().get(0).isPlainNumber());
  }

  /** Refuses a number of runs that no input can be asked for. */
  public static void checkCount(int count) {
    if (count < 1 || count > MOST) {
      throw TraceException.usage(
          "The number of runs to suggest must be from 1 to " + MOST + ", not " + count + ".");
    }
  }

  /** Suggests runs that improve the first of the named metrics, or of the headline ones. */
  public static Findings of(AnalysisInput asked, List<String> names, int count) {
    checkCount(count);
    AnalysisInput input = new AnalysisInput(Costs.withCoreSeconds(asked.runs()), asked.options());
    List<Advice> all = Parallel.map(input.groups(), group -> advise(input, group, names, count));
    FindingsBuilder builder =
        new FindingsBuilder(
            input,
            all.stream()
                .map(one -> one.runs.metric().name())
                .distinct()
                .map(input.runs()::metric)
                .toList());
    List<Advice> given = new ArrayList<>();
    for (Advice advice : all) {
      Optional<NoteEntry> obstacle = obstacle(advice);
      if (obstacle.isPresent() && all.size() == 1) {
        throw TraceException.input(obstacle.get().message());
      }
      obstacle
          .map(Stream::of)
          .orElseGet(() -> notes(advice).stream())
          .forEach(note -> builder.note(advice.runs.group().own(note)));
      if (obstacle.isEmpty()) {
        given.add(advice);
      }
    }
    if (given.isEmpty()) {
      throw TraceException.input(
          all.stream()
              .findFirst()
              .flatMap(Suggest::obstacle)
              .map(NoteEntry::message)
              .orElse("There are no runs."));
    }
    return builder.findings(
        SuggestSpec.ANALYSIS,
        tables(given, input.runs(), builder),
        found -> SuggestTakeaways.of(given, found));
  }

  private static List<ResultTable> tables(List<Advice> given, Runs runs, FindingsBuilder builder) {
    List<RankedSuggestion> ranked = new ArrayList<>();
    TableBuilder<AllowedRange> ranges = builder.table(Searched.TABLE);
    for (Advice advice : given) {
      ranked.addAll(RankedSuggestion.of(advice.runs, advice.batch.suggestions()));
      for (LevelColumn parameter : advice.runs.space().parameters()) {
        ranges.add(advice.runs.group().key(), AllowedRange.of(runs, parameter, advice.runs));
      }
    }
    TableBuilder<RankedSetting> settings = builder.table(NextSettings.TABLE);
    TableBuilder<RankedForecast> forecasts = builder.table(Forecasts.TABLE);
    for (RankedSuggestion one : ranked) {
      one.settings(runs).forEach(setting -> settings.add(one.key(), setting));
      one.forecasts().forEach(forecast -> forecasts.add(one.key(), forecast));
    }
    return List.of(
        RankedSuggestion.table(ranked, runs, builder),
        settings.build(),
        ranges.build(),
        forecasts.build());
  }

  private static Advice advise(AnalysisInput input, Group group, List<String> names, int count) {
    NextRuns runs = new NextRuns(input, group, names, false);
    if (!runs.space().hasChoice() || runs.constraints().undefined() || isUnrecorded(runs)) {
      return new Advice(runs, new Batch(List.of(), false), false);
    }
    Batch batch = runs.batch(count);
    if (!batch.hasUntried()) {
      NextRuns finer = new NextRuns(input, group, names, true);
      Batch more = finer.batch(count);
      if (more.hasUntried()) {
        return new Advice(finer, more, true);
      }
    }
    return new Advice(runs, batch, false);
  }

  /** Whether runs finished, and yet none has the metric or one that a constraint names. */
  private static boolean isUnrecorded(NextRuns runs) {
    Group group = runs.group();
    return IntStream.of(group.rows()).anyMatch(group.runs()::isFinished)
        && (runs.measured() == 0
            || runs.constraints().bounds().stream()
                .anyMatch(b -> group.measured(b.metric()).length == 0));
  }

  /** Why a group gets no suggestions. */
  private static Optional<NoteEntry> obstacle(Advice advice) {
    NextRuns runs = advice.runs;
    if (!advice.batch.suggestions().isEmpty()) {
      return Optional.empty();
    }
    if (runs.constraints().undefined()) {
      return Optional.of(
          NoteCode.CONSTRAINT_UNDEFINED.note(
              "A constraint is relative to a baseline that a group lacks, so nothing is suggested there. Name one with --baseline."));
    }
    String why =
        !runs.space().hasChoice()
            ? "No parameter varies, so there are no values to choose among. Run two values of each, or name the parameters with --param."
            : isUnrecorded(runs)
                ? "No finished run has a value of the metric, or of one that a constraint names, so nothing can be suggested. See what was read with describe."
                : "Every configuration has been tried, and noise leaves no tie to settle. See the winner with recommend, or try other values.";
    return Optional.of(NoteCode.NOTHING_TO_SUGGEST.note(why));
  }

  private static List<NoteEntry> notes(Advice advice) {
    NextRuns runs = advice.runs;
    RunSpace space = runs.space();
    List<NoteEntry> notes = new ArrayList<>();
    if (advice.between) {
      notes.add(
          NoteCode.GRID_REFINED.note(
              "Every combination of the values has been tried, so the suggestions lie between them. Check that your program accepts such values."));
    } else if (space.parameters().stream().anyMatch(p -> space.varies(p) && !space.isDeclared(p))) {
      notes.add(
          NoteCode.RANGES_INFERRED.note(
              "The input does not say what the parameters were sampled from, so suggestions stay within the values that were tried. The table ranges lists them."));
    }
    if (runs.goal().objectives().size() > 1 && runs.objectives().size() == 1) {
      notes.add(
          NoteCode.ONE_OBJECTIVE
              .note(
                  "Suggestions aim at one metric. Name several with -m for their front, or hold the others with --require.")
              .at(runs.metric().name()));
    }
    return notes;
  }
}
