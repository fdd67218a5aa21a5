package dev.tunelens.internal.analyses.impact;

import static java.util.Objects.requireNonNull;

import dev.tunelens.internal.estimate.Confounder;
import dev.tunelens.internal.estimate.Design;
import dev.tunelens.internal.estimate.Estimates;
import dev.tunelens.internal.estimate.Factor;
import dev.tunelens.internal.model.runs.Configuration;
import dev.tunelens.internal.model.runs.Level;
import dev.tunelens.internal.model.runs.LevelColumn;
import dev.tunelens.internal.model.runs.Partition;
import dev.tunelens.internal.stats.Blocks;
import dev.tunelens.internal.stats.Contrasts;
import dev.tunelens.internal.stats.Descriptive;
import dev.tunelens.internal.stats.Interval;
import dev.tunelens.internal.stats.LevelMeans;
import dev.tunelens.internal.stats.Noise;
import dev.tunelens.internal.stats.PValues;
import dev.tunelens.internal.stats.Significance;
import dev.tunelens.internal.stats.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The levels of a factor, or of a pair of them, compared while all other factors are fixed. */
final class Comparison {
  /** With no repeats, a grid's residual stands in for noise from this many degrees of freedom. */
  private static final int LEAST_RESIDUAL_DF = 4;

  private final Estimates means;
  private final int[] members;
  private final int[] level;
  private final List<int[]> blockMembers;
  private final Blocks blocks;
  private final double[] raw;

  /** The same blocks, for means of the values as they were measured. */
  private final Blocks ofRaw;

  private final double[] scaled;
  private final double[] variances;
  private final List<double[]> shared;
  private final int df;

  private Comparison(
      Estimates means, int[] members, int[] level, List<int[]> blockMembers, Blocks blocks) {
    this.means = means;
    this.members = members;
    this.level = level;
    this.blockMembers = blockMembers;
    this.blocks = blocks;
    this.raw = Vectors.gather(members, means::mean);
    this.ofRaw = means.noise().logarithmic() ? blocks.ofRatios(raw) : blocks;
    this.scaled = Vectors.gather(members, means::scaledMean);
    this.shared = means.sharedErrors().stream().map(error -> Vectors.pick(error, members)).toList();
    int residualDf = blocks.residualDf() - means.adjustedDf();
    // Whoever repeated one seed meant those repeats as the test, and is told that they are none.
    boolean residual =
        !means.noise().known() && !means.sharesSeeds() && residualDf >= LEAST_RESIDUAL_DF;
    double residualVariance =
        residual ? blocks.residualVariance(scaled) * blocks.residualDf() / residualDf : Double.NaN;
    double[] estimates =
        Vectors.gather(members, member -> residual ? residualVariance : means.variance(member));
    // Without this floor, repeats that agree exactly would turn rounding error into effects.
    double size =
        means.noise().logarithmic() ? 1 : DoubleStream.of(raw).map(Math::abs).max().orElse(1);
    double least =
        Math.max(
            Math.pow(size * Noise.ROUNDING / 100, 2),
            DoubleStream.of(estimates).max().orElse(0) * 1e-10);
    this.variances = Vectors.map(estimates, v -> Math.max(v, Math.max(least, 1e-200)));
    this.df = residual ? residualDf : means.noise().df();
  }

  /** Empty when fewer than two levels were measured, or when they cannot be compared fairly. */
  static Optional<Comparison> of(Design design, Estimates means, List<Factor> compared) {
    return among(design, means, compared, configuration -> true);
  }

  /** For one factor. If being unset cannot be compared with its values, those alone are. */
  static Optional<Comparison> whereSet(Design design, Estimates means, Factor factor) {
    return of(design, means, List.of(factor))
        .or(
            () ->
                among(
                    design,
                    means,
                    List.of(factor),
                    one -> one.code(factor.column()) != LevelColumn.UNSET));
  }

  private static Optional<Comparison> among(
      Design design, Estimates means, List<Factor> compared, Predicate<Configuration> wanted) {
    List<Configuration> all = means.configurations();
    int[] members =
        IntStream.range(0, means.size())
            .filter(
                member -> design.shows(compared, all.get(member)) && wanted.test(all.get(member)))
            .toArray();
    Map<Integer, Integer> memberOfRow = new HashMap<>();
    for (int m = 0; m < members.length; m++) {
      memberOfRow.put(all.get(members[m]).rows()[0], m);
    }
    int[] rows = memberOfRow.keySet().stream().mapToInt(row -> row).sorted().toArray();
    Function<Stream<Factor>, List<int[]>> split =
        factors ->
            Partition.of(rows, factors.map(Factor::column).toList()).stream()
                .map(
                    part ->
                        IntStream.of(part)
                            .map(row -> requireNonNull(memberOfRow.get(row)))
                            .toArray())
                .toList();
    List<int[]> levels = split.apply(compared.stream());
    int[] level = new int[members.length];
    for (int i = 0; i < levels.size(); i++) {
      for (int member : levels.get(i)) {
        level[member] = i;
      }
    }
    List<int[]> blockMembers =
        split.apply(design.factors().stream().filter(f -> !compared.contains(f)));
    return levels.size() < 2
        ? Optional.empty()
        : Blocks.fit(level, blockMembers)
            .map(fit -> new Comparison(means, members, level, blockMembers, fit));
  }

  int levels() {
    return blocks.levels();
  }

  /** The variance of the level means. */
  double variance() {
    return Descriptive.variance(ofRaw.means(raw));
  }

  /** The variance that is left when all other factors are fixed. */
  double totalVariance() {
    return blocks.withinVariance(raw);
  }

  /** The effect, with its shares left for the caller, who knows the other factors. */
  Effect effect(Factor factor, Confounder confounder, double confidence) {
    double[] levelMeans = ofRaw.means(raw);
    double range = Descriptive.relativeRange(levelMeans);
    double impact = range < Noise.ROUNDING ? 0 : range;
    LevelMeans estimates =
        new LevelMeans(ofRaw, raw, variances, shared, means.noise().logarithmic(), df);
    List<Effect.Response> curve = new ArrayList<>();
    for (int i = 0; i < levelMeans.length; i++) {
      int[] own = membersAt(i);
      int row = means.configurations().get(own[0]).rows()[0];
      Level value = factor.column().level(row);
      curve.add(
          new Effect.Response(
              factor.format(row),
              row,
              value == null ? Double.NaN : value.number(),
              IntStream.of(own).map(means::runs).sum(),
              levelMeans[i],
              levelMeans[i],
              estimates.interval(i, confidence)));
    }

    Interval interval = isExact() ? new Interval(impact, impact) : estimates.impact(confidence);
    return Effect.untested(factor, impact, interval, curve)
        .tested(Effect.Test.of(this::test, shared), confound(confounder));
  }

  private int[] membersAt(int wanted) {
    return IntStream.range(0, members.length)
        .filter(m -> level[m] == wanted)
        .map(m -> members[m])
        .toArray();
  }

  private boolean isExact() {
    return means.noise().identical()
        && IntStream.of(members).allMatch(member -> means.variance(member) == 0);
  }

  private Significance test(List<double[]> errors) {
    if (df == 0) {
      return Significance.UNTESTED;
    }
    if (blocks.widestRange(raw) < Noise.ROUNDING || isExact()) {
      return Significance.of(blocks.widestRange(raw) < Noise.ROUNDING ? 1 : 0);
    }
    double main = contrasts(errors).pEqual();
    if (blocks.count() == 1 || !means.noise().known()) {
      return Significance.of(main);
    }
    double[] widened = variances.clone();
    // Errors that cells share count in full for each, which errs on the side of noise.
    errors.forEach(error -> Arrays.setAll(widened, c -> widened[c] + error[c] * error[c]));
    return new Significance(
        main,
        PValues.ofF(
            blocks.withinSquares(scaled, widened) / blocks.withinDf(), blocks.withinDf(), df));
  }

  /** For a pair with all its combinations: the test that its two factors act independently. */
  double pIndependent(int levelsOfSecond) {
    return df == 0 ? Double.NaN : contrasts(shared).pAdditive(levelsOfSecond);
  }

  private Contrasts contrasts(List<double[]> errors) {
    return new Contrasts(blocks.means(scaled), blocks.covariance(variances, errors), df);
  }

  private String confound(Confounder confounder) {
    List<Configuration> affected =
        blockMembers.stream()
            .map(
                block ->
                    IntStream.of(block)
                        .mapToObj(m -> means.configurations().get(members[m]))
                        .toList())
            .filter(confounder::varies)
            .flatMap(List::stream)
            .toList();
    return affected.isEmpty() ? "" : confounder.explain(affected);
  }
}
