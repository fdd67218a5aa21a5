package dev.tunelens.internal.analyses.recommend;

import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.estimate.Confounder;
import dev.tunelens.internal.estimate.Estimates;
import dev.tunelens.internal.estimate.QualityFloor;
import dev.tunelens.internal.estimate.Selection;
import dev.tunelens.internal.model.runs.Better;
import dev.tunelens.internal.model.runs.Configuration;
import dev.tunelens.internal.model.runs.Group;
import dev.tunelens.internal.model.runs.LevelColumn;
import dev.tunelens.internal.model.runs.MetricColumn;
import dev.tunelens.internal.model.runs.Role;
import dev.tunelens.internal.model.runs.Runs;
import dev.tunelens.internal.stats.Descriptive;
import dev.tunelens.internal.stats.Interval;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The one configuration to ship for a workload, chosen over its sweeps.
 *
 * @param workload the key that its sweeps share
 * @param sweep the one that measured the choice
 * @param compared the sweeps that it was chosen among
 * @param apart those that are not comparable with them
 */
record WorkloadChoice(
    Map<String, String> workload,
    Recommendation sweep,
    List<Recommendation> compared,
    List<Recommendation> apart) {

  /** Sweeps disagree if one configuration's means differ by more than this, and more than noise. */
  private static final double DISAGREEMENT = 0.1;

  /** A choice for each workload that has a winner. */
  static List<WorkloadChoice> of(List<Recommendation> all) {
    Map<Map<String, String>, List<Recommendation>> workloads = new LinkedHashMap<>();
    all.stream()
        .filter(one -> one.hasWinner())
        .forEach(
            one ->
                workloads
                    .computeIfAbsent(Group.workload(one.group().key()), key -> new ArrayList<>())
                    .add(one));
    return workloads.entrySet().stream()
        .map(entry -> choose(entry.getKey(), entry.getValue()))
        .toList();
  }

  private static WorkloadChoice choose(Map<String, String> workload, List<Recommendation> sweeps) {
    Recommendation largest =
        Collections.max(sweeps, Comparator.comparingInt(sweep -> sweep.means().size()));
    List<Recommendation> compared =
        sweeps.stream()
            .filter(sweep -> sweep.equals(largest) || comparable(sweep, largest))
            .toList();
    List<Recommendation> apart =
        sweeps.stream().filter(sweep -> !compared.contains(sweep)).toList();
    Better better = largest.goal().first().field().better();
    // A change that is shown to help comes before a better mean that may be luck.
    Recommendation best =
        Collections.max(
            compared,
            Comparator.<Recommendation, Boolean>comparing(one -> one.proven(one.shipped()))
                .thenComparingDouble(one -> better.merit(one.means().mean(one.shipped()))));
    return new WorkloadChoice(workload, best, compared, apart);
  }

  /** Whether they measured one metric on the same data, and agree where they ran the same. */
  private static boolean comparable(Recommendation a, Recommendation b) {
    Runs runs = a.group().runs();
    MetricColumn metric = a.goal().first();
    if (!metric.field().equals(b.goal().first().field())) {
      return false;
    }
    List<Configuration> both =
        Stream.of(a, b)
            .map(one -> one.baseline().orElse(one.configuration(one.selection().winner())))
            .toList();
    if (new Confounder(runs, metric, both).varies(both)) {
      return false;
    }
    List<LevelColumn> parameters = runs.levels(Role.PARAMETER);
    Estimates ours = a.means();
    Estimates theirs = b.means();
    Map<List<Integer>, Integer> cells = new HashMap<>();
    IntStream.range(0, ours.size())
        .forEach(c -> cells.put(ours.configurations().get(c).codes(parameters), c));
    int balance = 0;
    for (int other = 0; other < theirs.size(); other++) {
      Integer own = cells.get(theirs.configurations().get(other).codes(parameters));
      if (own != null) {
        Interval one = a.selection().interval(own);
        Interval two = b.selection().interval(other);
        boolean agree =
            Descriptive.relativeRange(new double[] {ours.mean(own), theirs.mean(other)})
                    <= DISAGREEMENT
                || (one.low() <= two.high() && two.low() <= one.high());
        balance += agree ? 1 : -1;
      }
    }
    return balance >= 0;
  }

  /** The cell to ship, among those of its sweep. */
  int candidate() {
    return sweep.shipped();
  }

  Configuration configuration() {
    return sweep.configuration(candidate());
  }

  MetricColumn metric() {
    return sweep.goal().first();
  }

  /** Over the baseline; NaN if there is none to give. */
  double gain() {
    return sweep.gain(candidate()).map(Selection.Gain::value).orElse(Double.NaN);
  }

  Interval gainInterval() {
    return sweep.gain(candidate()).map(Selection.Gain::interval).orElse(Interval.NONE);
  }

  double baselineMean() {
    return sweep.baseline().map(own -> own.mean(metric())).orElse(Double.NaN);
  }

  /** Where the floor on quality comes from; empty without one. */
  String floorOrigin() {
    return sweep.constraints().floor().map(QualityFloor::origin).orElse("");
  }

  String description() {
    return sweep.describe(configuration(), Recommendation.SETTINGS_IN_CELL);
  }

  /** The settings to change, in words. */
  String change() {
    return sweep.isAllTied() && sweep.baseline().isEmpty()
        ? "any, as all tie"
        : Words.list(sweep.changes(candidate()), Recommendation.SETTINGS_IN_CELL);
  }

  /** Whether the workload has more than one sweep to choose from. */
  boolean spansSweeps() {
    return compared.size() + apart.size() > 1;
  }
}
