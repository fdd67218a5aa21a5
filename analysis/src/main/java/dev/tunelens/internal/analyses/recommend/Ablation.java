package dev.tunelens.internal.analyses.recommend;

import dev.tunelens.internal.analyses.recommend.RecommendSpec.RowBasis;
import dev.tunelens.internal.estimate.Candidates;
import dev.tunelens.internal.estimate.Estimates;
import dev.tunelens.internal.estimate.Selection;
import dev.tunelens.internal.findings.Verdict;
import dev.tunelens.internal.model.runs.Configuration;
import dev.tunelens.internal.model.runs.Level;
import dev.tunelens.internal.model.runs.LevelColumn;
import dev.tunelens.internal.model.runs.NumberText;
import dev.tunelens.internal.stats.Interval;
import dev.tunelens.internal.stats.Noise;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Goes from the baseline to the winner, making the most useful change first (Fawcett and Hoos,
 * 2016), to show which changes earn the gain.
 */
final class Ablation {
  private final Estimates means;
  private final int baseline;
  private final Selection selection;
  private final List<LevelColumn> differing;
  private final Optional<ConfigurationModel> model;
  private final Configuration from;
  private final Configuration to;

  /**
   * The measured configurations between the two, by the parameters that have the winner's value.
   */
  private final Map<Set<LevelColumn>, Integer> measured = new LinkedHashMap<>();

  /**
   * One change. It has several parameters if nothing tells their parts apart.
   *
   * @param gain the improvement, as a fraction of the baseline
   */
  record Step(
      List<LevelColumn> parameters,
      double gain,
      Interval interval,
      RowBasis basis,
      Verdict verdict) {}

  /**
   * A step in its place on the way from one configuration to the other.
   *
   * @param total the gain of all steps
   */
  record NumberedStep(int number, Step step, Configuration from, Configuration to, double total) {
    double share() {
      return total > Noise.ROUNDING ? step.gain() / total : Double.NaN;
    }

    String names() {
      return joined(LevelColumn::name);
    }

    /** The values that the step's parameters have in a configuration. */
    String values(Configuration configuration) {
      return joined(
          parameter -> {
            Level level = parameter.level(configuration.rows()[0]);
            return level == null ? "(unset)" : NumberText.level(level);
          });
    }

    private String joined(Function<LevelColumn, String> text) {
      return step.parameters().stream().map(text).collect(Collectors.joining(" + "));
    }
  }

  private Ablation(Recommendation found, int baseline, int winner) {
    this.means = found.means();
    this.baseline = baseline;
    this.selection = found.selection();
    this.from = means.configurations().get(baseline);
    this.to = means.configurations().get(winner);
    this.differing = found.varied().stream().filter(p -> from.code(p) != to.code(p)).toList();
    this.model = found.model().filter(fitted -> fitted.donors(from).isPresent());
    for (int cell = 0; cell < means.size(); cell++) {
      Configuration own = means.configurations().get(cell);
      if (found.varied().stream()
          .allMatch(p -> own.code(p) == from.code(p) || own.code(p) == to.code(p))) {
        measured.put(
            differing.stream().filter(p -> own.code(p) == to.code(p)).collect(Collectors.toSet()),
            cell);
      }
    }
  }

  /** None without a baseline that differs from the winner. */
  static List<NumberedStep> of(Recommendation found) {
    int baseline = found.candidates().baseline();
    return baseline == Candidates.NONE || !found.hasWinner()
        ? List.of()
        : new Ablation(found, baseline, found.selection().winner()).steps();
  }

  private List<NumberedStep> steps() {
    List<Step> steps = new ArrayList<>();
    Set<LevelColumn> done = new HashSet<>();
    while (done.size() < differing.size()) {
      Step best =
          moves(done).stream()
              .map(move -> step(done, move))
              .max(Comparator.comparingDouble(Step::gain))
              .orElseThrow();
      steps.add(best);
      done.addAll(best.parameters());
    }
    double total = steps.stream().mapToDouble(Step::gain).sum();
    return IntStream.range(0, steps.size())
        .mapToObj(i -> new NumberedStep(i + 1, steps.get(i), from, to, total))
        .toList();
  }

  /**
   * The changes that can be judged: each feature of the model, or else the smallest measured ones.
   */
  private List<List<LevelColumn>> moves(Set<LevelColumn> done) {
    List<LevelColumn> left = differing.stream().filter(p -> !done.contains(p)).toList();
    if (model.isPresent()) {
      Map<Integer, List<LevelColumn>> byFeature = new TreeMap<>();
      left.forEach(p -> byFeature.computeIfAbsent(leader(p), f -> new ArrayList<>()).add(p));
      return List.copyOf(byFeature.values());
    }
    List<List<LevelColumn>> known =
        measured.keySet().stream()
            .filter(set -> set.size() > done.size() && set.containsAll(done))
            .map(set -> left.stream().filter(set::contains).toList())
            .toList();
    int fewest = known.stream().mapToInt(List::size).min().orElseThrow();
    return known.stream().filter(move -> move.size() == fewest).toList();
  }

  /** A parameter's feature; but one that is set at only one end changes with its parent. */
  private int leader(LevelColumn parameter) {
    ConfigurationModel fitted = model.orElseThrow();
    int feature =
        IntStream.range(0, fitted.factors().size())
            .filter(f -> fitted.factors().get(f).contains(parameter))
            .findFirst()
            .orElse(-1);
    int parent = feature < 0 ? -1 : fitted.domain().parent(feature);
    boolean switched =
        from.code(parameter) == LevelColumn.UNSET || to.code(parameter) == LevelColumn.UNSET;
    return parent >= 0 && switched ? leader(fitted.factors().get(parent).get(0)) : feature;
  }

  private Step step(Set<LevelColumn> done, List<LevelColumn> move) {
    Set<LevelColumn> next = new HashSet<>(done);
    next.addAll(move);
    Integer before = measured.get(done);
    Integer after = measured.get(next);
    return before != null && after != null
        ? measure(move, before, after)
        : predict(move, done, next);
  }

  private Step measure(List<LevelColumn> move, int before, int after) {
    Selection.Gain gain = selection.gain(after, before);
    double size = Math.abs(means.mean(before) / means.mean(baseline));
    Interval interval = new Interval(gain.interval().low() * size, gain.interval().high() * size);
    return new Step(
        move,
        gain(means.mean(before), means.mean(after)),
        interval,
        RowBasis.MEASURED,
        Verdict.on(gain));
  }

  /** Both ends are predicted, or the model's error at a measured one would count as a gain. */
  private Step predict(List<LevelColumn> move, Set<LevelColumn> done, Set<LevelColumn> next) {
    ConfigurationModel fitted = model.orElseThrow();
    ConfigurationModel.MetricModel objective = fitted.objective();
    double before = objective.fit().scale().from(objective.scaledAt(donors(done)));
    double after = objective.scaledAt(donors(next));
    Interval interval = gains(before, objective.around(after));
    int feature = leader(move.get(0));
    boolean real = interval.excludesZero() && feature >= 0 && fitted.matters(feature);
    return new Step(
        move,
        gain(before, objective.fit().scale().from(after)),
        interval,
        RowBasis.PREDICTED,
        real ? Verdict.EFFECT : Verdict.NOISE);
  }

  private int[] donors(Set<LevelColumn> changed) {
    ConfigurationModel fitted = model.orElseThrow();
    int[] donors = fitted.donors(from).orElseThrow();
    int[] winners = fitted.donors(to).orElseThrow();
    Arrays.setAll(
        donors, f -> changed.contains(fitted.factors().get(f).get(0)) ? winners[f] : donors[f]);
    return donors;
  }

  private double gain(double before, double after) {
    double size = Math.abs(means.mean(baseline));
    return means.metric().field().better().merit(after - before) / (size == 0 ? 1 : size);
  }

  private Interval gains(double before, Interval after) {
    return Interval.between(gain(before, after.low()), gain(before, after.high()));
  }
}
