package dev.tunelens.internal.analyses.search;

import dev.tunelens.internal.analyses.search.SearchHistory.Attempt;
import dev.tunelens.internal.analyses.search.SearchSpec.Ending;
import dev.tunelens.internal.analyses.search.SearchSpec.LearningCurves;
import dev.tunelens.internal.analyses.search.SearchSpec.Pruning;
import dev.tunelens.internal.analyses.search.SearchSpec.PruningPolicy;
import dev.tunelens.internal.findings.TableBuilder;
import dev.tunelens.internal.model.runs.Curve;
import dev.tunelens.internal.stats.Descriptive;
import dev.tunelens.internal.stats.Vectors;
import dev.tunelens.internal.stats.search.Pruner;
import dev.tunelens.internal.stats.search.Pruner.Reports;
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

  void addPolicies(TableBuilder<?> table, long seed) {
    // A pruned trial is taken to be as long as the finished ones usually are.
    long usual =
        Math.round(
            Descriptive.median(
                all().filter(t -> reports.get(t).complete()).mapToDouble(this::length).toArray()));
    long whole = all().mapToLong(t -> Math.max(length(t), wasPruned(t) ? usual : 0)).sum();
    long cut = all().filter(this::wasPruned).count();
    int[] never = new int[trials.size()];
    if (cut == 0) {
      add(table, PruningPolicy.NONE, never, whole);
    } else {
      // Whether a pruned trial would have won is not known.
      row(table, PruningPolicy.NONE, whole, whole).set(Pruning.STOPPED, 0).set(Pruning.CUT, cut);
      add(table, PruningPolicy.RECORDED, never, whole).set(Pruning.CUT, 0);
    }
    for (Pruner pruner : Pruner.values()) {
      add(table, PruningPolicy.valueOf(pruner.name()), pruner.replay(reports), whole)
          .set(Pruning.RISK, cut > 0 ? Double.NaN : risk(pruner, whole, seed));
    }
  }

  private TableBuilder.RowBuilder add(
      TableBuilder<?> table, PruningPolicy policy, int[] stops, long whole) {
    Optional<Attempt> best =
        SearchHistory.best(all().filter(t -> stops[t] == 0).mapToObj(trials::get));
    return row(
            table, policy, all().mapToLong(t -> stops[t] > 0 ? stops[t] : length(t)).sum(), whole)
        .set(Pruning.STOPPED, all().filter(t -> stops[t] > 0 || wasPruned(t)).count())
        .set(Pruning.BEST, best.map(Attempt::value).orElse(null))
        .set(Pruning.BEST_TRIAL, best.map(Attempt::number).orElse(null))
        .set(Pruning.CUT, all().filter(t -> stops[t] == 0 && wasPruned(t)).count());
  }

  private TableBuilder.RowBuilder row(
      TableBuilder<?> table, PruningPolicy policy, long steps, long whole) {
    return table
        .row(search.group().key())
        .set(Pruning.POLICY, policy)
        .set(Pruning.STEPS, steps)
        .set(Pruning.SAVED, 1 - (double) steps / whole)
        .set(Pruning.NAME, search.name())
        .set(Pruning.METRIC, history.metric().name())
        .set(Pruning.UNIT, history.metric().field().unit());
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

  /** Adds evenly spaced points of evenly spaced trials, with the best trial and each last point. */
  void addCurves(TableBuilder<?> table) {
    Optional<Attempt> best = history.best();
    int trialStride = 1 + (trials.size() - 1) / MOST_DRAWN_TRIALS;
    for (int t = 0; t < trials.size(); t++) {
      Attempt trial = trials.get(t);
      boolean leads = best.filter(trial::equals).isPresent();
      int stride = 1 + (length(t) - 1) / MOST_DRAWN_POINTS;
      for (int i = 0; i < length(t) && (leads || t % trialStride == 0); i++) {
        if (i % stride == 0 || i == length(t) - 1) {
          table
              .row(search.group().key())
              .standsFor(history.runs(), trial.row())
              .set(LearningCurves.TRIAL, trial.number())
              .set(LearningCurves.STATUS, trial.ending())
              .set(LearningCurves.BEST, leads)
              .set(LearningCurves.STEP, reports.get(t).steps()[i])
              .set(LearningCurves.VALUE, history.loss(reports.get(t).losses()[i]))
              .set(LearningCurves.NAME, search.name())
              .set(LearningCurves.METRIC, history.metric().name())
              .set(LearningCurves.UNIT, history.metric().field().unit());
        }
      }
    }
  }
}
