package dev.tunelens.internal.analyses.search;

import dev.tunelens.internal.analyses.search.SearchHistory.Attempt;
import dev.tunelens.internal.analyses.search.SearchSpec.Ending;
import dev.tunelens.internal.analyses.search.SearchSpec.PruningPolicy;
import dev.tunelens.internal.model.runs.Curve;
import dev.tunelens.internal.stats.Descriptive;
import dev.tunelens.internal.stats.Vectors;
import dev.tunelens.internal.stats.search.Pruner;
import dev.tunelens.internal.stats.search.Pruner.Reports;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** What pruning saved in one search, and what other pruners would have done with its curves. */
final class PruningReplay {
  /** The risk is taken over so many orders of the trials; fewer, down to the least, if large. */
  private static final int MOST_ORDERS = 200;

  private static final int FEWEST_ORDERS = 20;
  private static final int MOST_REPLAYED_POINTS = 2_000_000;
  private static final int MOST_DRAWN_TRIALS = 150;
  private static final int MOST_DRAWN_POINTS = 40;

  private final NamedSearch search;
  private final SearchHistory history;
  private final List<Attempt> trials;
  private final List<Reports> reports;

  /**
   * A search under one way of pruning.
   *
   * @param whole the steps that it would take with no pruning
   * @param cut the trials that the policy lets go on, but whose curves end early
   * @param risk of losing the best trial; NaN if it is not known
   */
  record PruningOutcome(
      NamedSearch search,
      PruningPolicy policy,
      long steps,
      long whole,
      long stopped,
      long cut,
      Optional<Attempt> best,
      double risk) {
    double saved() {
      return 1 - (double) steps / whole;
    }
  }

  /** A point of a trial's learning curve, and whether that trial is the search's best. */
  record LearningPoint(
      NamedSearch search, Attempt trial, boolean best, double step, double value) {}

  PruningReplay(NamedSearch search) {
    this.search = search;
    this.history = search.history();
    this.trials = history.trials().stream().filter(trial -> curve(trial).isPresent()).toList();
    this.reports = trials.stream().map(this::reports).toList();
  }

  private Optional<Curve> curve(Attempt trial) {
    return history.runs().curve(trial.row(), history.metric().name()).filter(c -> c.size() > 0);
  }

  private Reports reports(Attempt trial) {
    Curve curve = curve(trial).orElseThrow();
    int[] points =
        IntStream.range(0, curve.size()).filter(i -> curve.pointAt(curve.step(i)) == i).toArray();
    return new Reports(
        IntStream.of(points).mapToDouble(curve::step).toArray(),
        IntStream.of(points).mapToDouble(i -> history.loss(curve.value(i))).toArray(),
        trial.ending() == Ending.FINISHED);
  }

  /** Whether any trial that finished has a curve, which shows how long a whole one is. */
  boolean isPossible() {
    return reports.stream().anyMatch(one -> one.complete() && one.steps().length > 1);
  }

  /** The trials that have a value and no curve, and so are not replayed. */
  long lacking() {
    return history.count(Ending.FINISHED) - reports.stream().filter(Reports::complete).count();
  }

  private int length(int trial) {
    return reports.get(trial).steps().length;
  }

  private boolean wasPruned(int trial) {
    return trials.get(trial).ending() == Ending.PRUNED;
  }

  private IntStream all() {
    return IntStream.range(0, trials.size());
  }

  /** With no pruning, with the recorded pruning if there was any, and with each pruner. */
  List<PruningOutcome> outcomes(long seed) {
    // A pruned trial is taken to be as long as the finished ones usually are.
    long usual =
        Math.round(
            Descriptive.median(
                all().filter(t -> reports.get(t).complete()).mapToDouble(this::length).toArray()));
    long whole = all().mapToLong(t -> Math.max(length(t), wasPruned(t) ? usual : 0)).sum();
    long cut = all().filter(this::wasPruned).count();
    int[] never = new int[trials.size()];
    List<PruningOutcome> outcomes = new ArrayList<>();
    if (cut == 0) {
      outcomes.add(outcome(PruningPolicy.NONE, never, whole, Double.NaN));
    } else {
      // Whether a pruned trial would have won is not known.
      outcomes.add(
          new PruningOutcome(
              search, PruningPolicy.NONE, whole, whole, 0, cut, Optional.empty(), Double.NaN));
      outcomes.add(outcome(PruningPolicy.RECORDED, never, whole, Double.NaN));
    }
    for (Pruner pruner : Pruner.values()) {
      double risk = cut > 0 ? Double.NaN : risk(pruner, whole, seed);
      outcomes.add(
          outcome(PruningPolicy.valueOf(pruner.name()), pruner.replay(reports), whole, risk));
    }
    return outcomes;
  }

  private PruningOutcome outcome(PruningPolicy policy, int[] stops, long whole, double risk) {
    long steps = all().mapToLong(t -> stops[t] > 0 ? stops[t] : length(t)).sum();
    long stopped = all().filter(t -> stops[t] > 0 || wasPruned(t)).count();
    long cut =
        policy == PruningPolicy.RECORDED
            ? 0
            : all().filter(t -> stops[t] == 0 && wasPruned(t)).count();
    Optional<Attempt> best =
        SearchHistory.best(all().filter(t -> stops[t] == 0).mapToObj(trials::get));
    return new PruningOutcome(search, policy, steps, whole, stopped, cut, best, risk);
  }

  /** How often a pruner stops every best trial, when the same trials come in another order. */
  private double risk(Pruner pruner, long points, long seed) {
    Optional<Attempt> best = SearchHistory.best(trials.stream());
    if (best.isEmpty()) {
      return Double.NaN;
    }
    long orders = Math.max(FEWEST_ORDERS, Math.min(MOST_ORDERS, MOST_REPLAYED_POINTS / points));
    SplittableRandom random = new SplittableRandom(seed);
    int[] order = all().toArray();
    int lost = 0;
    for (int i = 0; i < orders; i++) {
      Vectors.shuffle(order, random);
      int[] stops = pruner.replay(IntStream.of(order).mapToObj(reports::get).toList());
      if (all().noneMatch(t -> stops[t] == 0 && trials.get(order[t]).loss() == best.get().loss())) {
        lost++;
      }
    }
    return (double) lost / orders;
  }

  /** Evenly spaced points of evenly spaced trials, with the best trial and each last point. */
  List<LearningPoint> points() {
    List<LearningPoint> points = new ArrayList<>();
    Optional<Attempt> best = history.best();
    int trialStride = 1 + (trials.size() - 1) / MOST_DRAWN_TRIALS;
    for (int t = 0; t < trials.size(); t++) {
      Attempt trial = trials.get(t);
      boolean leads = best.filter(trial::equals).isPresent();
      int stride = 1 + (length(t) - 1) / MOST_DRAWN_POINTS;
      for (int i = 0; i < length(t) && (leads || t % trialStride == 0); i++) {
        if (i % stride == 0 || i == length(t) - 1) {
          double value = history.loss(reports.get(t).losses()[i]);
          points.add(new LearningPoint(search, trial, leads, reports.get(t).steps()[i], value));
        }
      }
    }
    return points;
  }
}
