package dev.tunelens.internal.analyses.recommend;

import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.estimate.Candidates;
import dev.tunelens.internal.estimate.Constraints;
import dev.tunelens.internal.estimate.Estimates;
import dev.tunelens.internal.estimate.Goal;
import dev.tunelens.internal.estimate.Reliability;
import dev.tunelens.internal.estimate.Selection;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.Configuration;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.Group;
import dev.tunelens.internal.model.runs.Level;
import dev.tunelens.internal.model.runs.LevelColumn;
import dev.tunelens.internal.model.runs.NumberText;
import dev.tunelens.internal.model.runs.Runs;
import dev.tunelens.internal.model.spark.DefaultName;
import dev.tunelens.internal.stats.Pareto;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * All that was found for one group.
 *
 * @param shipped the cell to ship
 */
record Recommendation(
    Candidates candidates,
    Selection selection,
    int shipped,
    List<LevelColumn> varied,
    Optional<ConfigurationModel> model,
    Optional<UntriedCandidate> untried) {
  /**
   * Past this many parameters, a configuration is described by what it changes, if that is less.
   */
  private static final int NAMED_IN_FULL = 6;

  private static final int RUNS_NAMED = 3;

  /** The most settings that a table's cell names. */
  static final int SETTINGS_IN_CELL = 12;

  /** How many are shown when none meets the constraints. */
  private static final int NEAREST = 5;

  Group group() {
    return candidates.group();
  }

  Goal goal() {
    return candidates.goal();
  }

  Estimates means() {
    return candidates.estimates();
  }

  Constraints constraints() {
    return candidates.constraints();
  }

  Reliability reliability() {
    return candidates.reliability();
  }

  Optional<Configuration> baseline() {
    return candidates.reference();
  }

  Configuration configuration(int cell) {
    return candidates.configuration(cell);
  }

  boolean hasWinner() {
    return !selection.ranked().isEmpty();
  }

  /** Whether more than one configuration was measured, or the only one misses the constraints. */
  boolean hasChoice() {
    return means().size() > 1 || !hasWinner();
  }

  /** Every eligible cell, best first; or the nearest ones, if none is eligible. */
  List<Integer> ranked() {
    return hasWinner()
        ? selection.ranked()
        : candidates.order().stream()
            .sorted(
                Comparator.comparingDouble(cell -> constraints().shortfall(configuration(cell))))
            .limit(NEAREST)
            .toList();
  }

  /** The cells on the Pareto front of the objectives, best first. */
  Set<Integer> front() {
    List<Integer> rivals = selection.rivals();
    boolean[] front = Pareto.front(rivals.stream().map(candidates::merits).toList());
    return IntStream.range(0, front.length)
        .filter(i -> front[i])
        .mapToObj(rivals::get)
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  /** The others that cannot be told from the winner. */
  List<Integer> tied() {
    return selection.ranked().stream().skip(1).filter(selection::isTied).toList();
  }

  /** The unreliable cells whose finished runs beat the winner's. */
  List<Integer> passedOver() {
    return selection.ranked().stream()
        .filter(
            cell ->
                reliability().unreliable(cell)
                    && candidates.merits(cell)[0] > candidates.merits(selection.winner())[0])
        .toList();
  }

  boolean isAllTied() {
    return selection.ranked().size() > 1 && tied().size() == selection.ranked().size() - 1;
  }

  /** Empty without a baseline, for the baseline itself, and against a baseline of 0. */
  Optional<Selection.Gain> gain(int cell) {
    int baseline = candidates.baseline();
    return baseline == Candidates.NONE || baseline == cell
        ? Optional.empty()
        : Optional.of(selection.gain(cell, baseline))
            .filter(gain -> Double.isFinite(gain.value() + gain.expected()));
  }

  /** What else explains a lead over the baseline or the first that is not tied; or empty. */
  String confounder(int cell) {
    Stream<Integer> next =
        selection.ranked().stream().skip(1).filter(rival -> !selection.isTied(rival)).limit(1);
    return Stream.concat(Stream.of(candidates.baseline()), next)
        .filter(
            rival ->
                rival != Candidates.NONE
                    && cell != candidates.baseline()
                    && rival != cell
                    && !selection.isTied(rival))
        .map(rival -> means().confounder(cell, rival))
        .filter(clause -> !clause.isEmpty())
        .findFirst()
        .orElse("");
  }

  /** Whether it is a change whose lead was tested, is more than noise, and is its own. */
  boolean proven(int cell) {
    return means().noise().known()
        && cell != candidates.baseline()
        && !isAllTied()
        && !reliability().unreliable(cell)
        && !mayMixPrograms()
        && confounder(cell).isEmpty();
  }

  /** Whether the runs are Spark applications that have nothing but a default name in common. */
  boolean mayMixPrograms() {
    int[] rows = group().rows();
    return rows.length > 1
        && group().runs().findLevels(Field.APP_NAME.name()).stream()
            .flatMap(names -> IntStream.of(rows).mapToObj(names::text))
            .distinct()
            .anyMatch(DefaultName::is);
  }

  /** "20 s, the mean of 3 runs, 12% better than the baseline". */
  String figures(int cell) {
    Estimates means = means();
    Unit unit = means.metric().field().unit();
    String measured = NumberText.number(means.measured(cell), unit);
    String estimate = NumberText.number(means.mean(cell), unit);
    return measured
        + (means.kept(cell) > 1 ? ", the mean of %s runs".formatted(means.kept(cell)) : "")
        + (estimate.equals(measured)
            ? ""
            : ", estimated at %s after allowing for %s"
                .formatted(estimate, Words.list(means.adjustedFor(), RUNS_NAMED)))
        + gain(cell)
            .map(
                gain ->
                    ", %s %s than the baseline"
                        .formatted(
                            NumberText.percent(Math.abs(gain.value())),
                            gain.value() < 0 ? "worse" : "better"))
            .orElse("");
  }

  /** The ids of the runs that measured a configuration. */
  List<String> ids(int chosen) {
    return IntStream.of(configuration(chosen).rows())
        .mapToObj(group().runs()::id)
        .distinct()
        .toList();
  }

  /** "trial 26" for each configuration; nothing unless each is one numbered run. */
  List<String> trials(List<Integer> cells) {
    List<Configuration> configurations = cells.stream().map(this::configuration).toList();
    Runs runs = group().runs();
    return configurations.stream()
            .allMatch(one -> one.rows().length == 1 && Level.isCount(runs.id(one.rows()[0])))
        ? configurations.stream().map(one -> "trial " + runs.id(one.rows()[0])).toList()
        : List.of();
  }

  /** " (trial 26)", where a configuration is one run. */
  String namesRun(int chosen) {
    List<String> ids = ids(chosen);
    return configuration(chosen).rows().length > 1
        ? ""
        : " (" + (Level.isCount(ids.get(0)) ? "trial " : "") + ids.get(0) + ")";
  }

  /** A configuration in words, naming at most so many settings. */
  String describe(Configuration configuration, int most) {
    int row = configuration.rows()[0];
    List<LevelColumn> set = varied.stream().filter(p -> !p.isMissing(row)).toList();
    if (set.size() > NAMED_IN_FULL && baseline().isPresent()) {
      List<LevelColumn> changed =
          varied.stream().filter(p -> p.code(row) != baseline().get().code(p)).toList();
      if (changed.size() < set.size()) {
        return changed.isEmpty() ? "the baseline" : list(changed, row, most);
      }
    }
    if (set.isEmpty()) {
      return varied.isEmpty() ? "the only configuration" : "the one with nothing set";
    }
    return list(set, row, most);
  }

  /** An untried combination, by what it changes in the winner. */
  String describe(UntriedCandidate untried, int most) {
    Configuration winner = configuration(selection.winner());
    List<String> changes =
        untried.sourceRows().keySet().stream()
            .filter(p -> untried.code(p) != winner.code(p))
            .map(p -> setting(p, untried.sourceRows().getOrDefault(p, -1)))
            .toList();
    return "the winner with " + Words.list(changes, most);
  }

  /** As {@link #describe}, but from the baseline whenever that leaves a setting out. */
  String describeChanges(Configuration configuration, int most) {
    int row = configuration.rows()[0];
    List<LevelColumn> changed =
        baseline()
            .map(from -> varied.stream().filter(p -> p.code(row) != from.code(p)).toList())
            .orElse(varied);
    return changed.isEmpty() || changed.size() == varied.size()
        ? describe(configuration, most)
        : list(changed, row, most);
  }

  /** The settings in which a cell differs from the baseline; all that vary, if there is none. */
  List<String> changes(int cell) {
    int row = configuration(cell).rows()[0];
    return varied.stream()
        .filter(p -> baseline().map(from -> p.code(row) != from.code(p)).orElse(!p.isMissing(row)))
        .map(p -> setting(p, row))
        .toList();
  }

  private static String list(List<LevelColumn> parameters, int row, int most) {
    return Words.list(parameters.stream().map(p -> setting(p, row)).toList(), most);
  }

  /** "depth=4", "rate≈0.003125" or "momentum unset". Row −1 has nothing set. */
  private static String setting(LevelColumn parameter, int row) {
    Level level = row < 0 ? null : parameter.level(row);
    if (level == null) {
      return parameter.name() + " unset";
    }
    return NumberText.setting(parameter.name(), level);
  }
}
