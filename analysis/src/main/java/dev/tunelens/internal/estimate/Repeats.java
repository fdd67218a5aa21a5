package dev.tunelens.internal.estimate;

import dev.tunelens.internal.base.Memo;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.LevelColumn;
import dev.tunelens.internal.model.runs.Role;
import dev.tunelens.internal.stats.Descriptive;
import dev.tunelens.internal.stats.Noise;
import dev.tunelens.internal.stats.Outliers;
import dev.tunelens.internal.stats.Projection;
import dev.tunelens.internal.stats.Vectors;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The draws of each configuration, less the outliers. */
final class Repeats {
  /** With fewer degrees of freedom left by the covariates, no run could be far enough. */
  private static final int FEWEST_DF = 6;

  /** Four outliers share one of two levels about this often. */
  private static final double BY_CHANCE = 0.15;

  final List<int[]> kept;

  /** Among the kept draws, as they were measured. */
  final Noise noise;

  /**
   * A further variance of each mean. Where the one outlier of three is like most other runs, the
   * two that were kept may be the stragglers.
   */
  final double[] doubts;

  private final Sample sample;
  private final Supplier<BitSet> odd;

  Repeats(Sample sample, Covariates covariates, boolean robust) {
    this.sample = sample;

    List<double[]> rigid = covariates.rigidColumns();
    BitSet outliers =
        robust && sample.withinDf() > 1
            ? outliers(sample.values, Projection.onGroups(sample.cellOfDraw()), rigid)
            : new BitSet();
    // A configuration most of whose runs are far off is unsteady, and that is a result.
    sample.cells.stream()
        .filter(own -> 2 * IntStream.of(own).filter(outliers::get).count() > own.length)
        .flatMapToInt(IntStream::of)
        .forEach(outliers::clear);
    if (followASetting(outliers)) {
      outliers.clear();
    }
    this.kept =
        sample.cells.stream().map(own -> Vectors.filter(own, i -> !outliers.get(i))).toList();
    this.noise =
        sample.reproposed
            ? new Noise(sample.logarithmic, Double.NaN, 0, false)
            : Noise.pooled(
                kept.stream().map(own -> Vectors.pick(sample.raw, own)).toList(),
                sample.logarithmic);
    this.doubts = new double[kept.size()];
    double usual = outliers.isEmpty() ? Double.NaN : Descriptive.median(sample.raw);
    for (int cell = 0; cell < doubts.length; cell++) {
      for (int draw : sample.cells.get(cell)) {
        if (outliers.get(draw)
            && kept.get(cell).length == 2
            && Math.abs(sample.raw[draw] / usual - 1) < Outliers.LEAST_GAP / 3) {
          doubts[cell] = Math.pow(sample.values[draw] - sample.values[kept.get(cell)[0]], 2);
        }
      }
    }
    this.odd =
        Memo.once(
            () ->
                covariates
                    .mainEffects()
                    .filter(fit -> robust)
                    .map(
                        fit ->
                            outliers(
                                means(sample.values),
                                fit,
                                rigid.stream().map(this::means).toList()))
                    .orElseGet(BitSet::new));
  }

  /** Stragglers that all have one level of a parameter are its doing. */
  private boolean followASetting(BitSet outliers) {
    int[] rows = outliers.stream().map(draw -> sample.rows[draw]).toArray();
    return rows.length > 2
        && sample.runs.levels(Role.PARAMETER).stream()
            .filter(p -> !p.varies(rows))
            .anyMatch(
                p -> {
                  double share =
                      (double)
                              Vectors.filter(sample.rows, row -> p.code(row) == p.code(rows[0]))
                                  .length
                          / sample.rows.length;
                  return Math.pow(share, rows.length - 1) < BY_CHANCE;
                });
  }

  /** A mix of hosts hides outliers, and a few runs on another host look like some. */
  private BitSet outliers(double[] values, Projection plain, List<double[]> covariates) {
    Projection full = plain.plus(covariates);
    return Outliers.among(
        values, full.df() >= FEWEST_DF ? full : plain, sample.logarithmic, sample.step());
  }

  /** The configurations that are outliers from the sum of the parameters' main effects. */
  BitSet oddCells() {
    return odd.get();
  }

  /** The mean of each configuration's kept draws. */
  double[] means(double[] ofDraws) {
    return kept.stream().mapToDouble(own -> Descriptive.mean(Vectors.pick(ofDraws, own))).toArray();
  }

  /**
   * The variance among batches of one configuration, beyond that of their runs, by the ANOVA
   * estimator. Repeats made back to back can agree better than batches do.
   */
  double amongBatches(double[] adjusted) {
    LevelColumn batch = sample.runs.findLevels(Field.BATCH.name()).orElse(null);
    if (batch == null || noise.identical()) {
      return 0;
    }
    double between = 0;
    double within = 0;
    double weight = 0;
    int df = 0;
    int withinDf = 0;
    for (int[] own : kept) {
      Collection<List<Integer>> parts =
          IntStream.of(own)
              .boxed()
              .collect(Collectors.groupingBy(i -> batch.code(sample.rows[i])))
              .values();
      double squares =
          parts.stream()
              .mapToDouble(
                  part ->
                      Descriptive.squares(part.stream().mapToDouble(i -> adjusted[i]).toArray()))
              .sum();
      between += Descriptive.squares(Vectors.pick(adjusted, own)) - squares;
      within += squares;
      weight +=
          own.length
              - parts.stream().mapToDouble(part -> Math.pow(part.size(), 2)).sum() / own.length;
      df += parts.size() - 1;
      withinDf += own.length - parts.size();
    }
    return df == 0 || withinDf == 0 ? 0 : Math.max(0, (between - df * within / withinDf) / weight);
  }
}
