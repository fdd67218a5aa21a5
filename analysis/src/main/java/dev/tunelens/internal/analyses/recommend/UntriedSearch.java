package dev.tunelens.internal.analyses.recommend;

import static dev.tunelens.internal.analyses.recommend.ConfigurationModel.repeated;
import static java.util.Objects.requireNonNull;

import dev.tunelens.internal.analyses.recommend.ConfigurationModel.MetricModel;
import dev.tunelens.internal.estimate.Candidates;
import dev.tunelens.internal.estimate.Constraints;
import dev.tunelens.internal.estimate.Estimates;
import dev.tunelens.internal.estimate.PossibleRange;
import dev.tunelens.internal.model.runs.LevelColumn;
import dev.tunelens.internal.model.runs.MetricColumn;
import dev.tunelens.internal.stats.Interval;
import dev.tunelens.internal.stats.surrogate.Domain;
import dev.tunelens.internal.stats.surrogate.Scale;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Climbs from the winner over surrogates, one parameter at a time, among values that were tried.
 */
final class UntriedSearch {
  /** A step must gain this part of the surrogate's typical error, or it only follows noise. */
  private static final double LEAST_STEP = 0.25;

  private static final int MOST_STEPS = 6;

  private final ConfigurationModel model;
  private final Domain domain;
  private final MetricModel objective;
  private final Map<Constraints.Bound, MetricModel> bounds = new LinkedHashMap<>();

  private UntriedSearch(ConfigurationModel model, List<Constraints.Bound> constraints) {
    this.model = model;
    this.domain = model.domain();
    this.objective = model.objective();
    constraints.forEach(bound -> bounds.put(bound, model.fit(bound.metric())));
  }

  /** Empty unless the surrogate finds an untried combination that beats the winner. */
  static Optional<UntriedCandidate> find(
      Candidates candidates, int winner, ConfigurationModel model) {
    // Nothing models the constraints of a tuner, whose values are not kept.
    if (candidates.constraints().hasTunersOwn()) {
      return Optional.empty();
    }
    Estimates means = candidates.estimates();

    PossibleRange range = candidates.range();
    UntriedSearch search = new UntriedSearch(model, candidates.constraints().bounds());
    int[] start = model.donors(candidates.configuration(winner)).orElseThrow();
    UntriedCandidate found = search.describe(search.climb(start), range);
    double expected = requireNonNull(found.expected().get(means.metric()));
    Scale scale = search.objective.fit().scale();
    boolean beats =
        search.objective.merit(scale.to(expected) - scale.to(means.mean(winner)))
            > LEAST_STEP * search.objective.typical();
    boolean tried =
        IntStream.of(candidates.group().rows())
            .anyMatch(
                row ->
                    found.sourceRows().keySet().stream()
                        .allMatch(p -> p.code(row) == found.code(p)));
    return beats && !tried && range.contains(expected) ? Optional.of(found) : Optional.empty();
  }

  /** Changes the donors of the features that matter, for as long as that gains. */
  private int[] climb(int[] at) {
    List<int[]> moves = new ArrayList<>();
    for (int f = 0; f < domain.width(); f++) {
      for (int[] level : domain.levels(f)) {
        if (model.matters(f)) {
          moves.add(new int[] {f, level[level.length / 2]});
        }
      }
    }
    for (int step = 0; step < MOST_STEPS; step++) {
      int[] move = bestMove(at, moves);
      if (move.length == 0) {
        break;
      }
      at[move[0]] = move[1];
    }
    return at;
  }

  /** A feature and its new donor; empty when no move gains enough and keeps the constraints. */
  private int[] bestMove(int[] at, List<int[]> moves) {
    int[][] donors = repeated(at, moves.size() + 1);
    for (int i = 0; i < moves.size(); i++) {
      donors[moves.get(i)[0]][i] = moves.get(i)[1];
    }
    double[] values = objective.surrogate().at(donors).values();
    BitSet unsafe = new BitSet();
    bounds.forEach(
        (bound, fitted) -> {
          double[] predicted = fitted.surrogate().at(donors).values();
          for (int i = 0; i < moves.size(); i++) {
            Interval range = fitted.around(predicted[i]);
            if (!bound.holds(range.low()) || !bound.holds(range.high())) {
              unsafe.set(i);
            }
          }
        });
    double least = objective.merit(values[moves.size()]) + LEAST_STEP * objective.typical();
    return IntStream.range(0, moves.size())
        .filter(i -> !unsafe.get(i) && objective.merit(values[i]) > least)
        .boxed()
        .max(Comparator.comparingDouble(i -> objective.merit(values[i])))
        .map(moves::get)
        .orElse(new int[0]);
  }

  private UntriedCandidate describe(int[] at, PossibleRange range) {
    int[][] point = repeated(at, 1);
    Map<LevelColumn, Integer> rows = new LinkedHashMap<>();
    for (int f = 0; f < at.length; f++) {
      int row = domain.isActive(point, f, 0) ? domain.row(at[f]) : -1;
      model.factors().get(f).forEach(parameter -> rows.put(parameter, row));
    }
    Map<MetricColumn, Double> expected = new LinkedHashMap<>();
    Stream.concat(bounds.values().stream(), Stream.of(objective))
        .forEach(m -> expected.put(m.metric(), m.fit().scale().from(m.scaledAt(at))));
    double scaled = objective.scaledAt(at);
    return new UntriedCandidate(
        rows, expected, range.clip(objective.around(scaled), objective.fit().scale().from(scaled)));
  }
}
