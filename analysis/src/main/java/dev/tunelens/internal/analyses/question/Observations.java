package dev.tunelens.internal.analyses.question;

import dev.tunelens.internal.stats.Vectors;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The independent draws of a metric in some configurations, which are here called cells.
 *
 * @param rows a run of each draw
 * @param cell the cell of each draw
 * @param cells the draws of each cell
 * @param values on the noise's scale
 * @param kept the draws that are no outliers
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
record Observations(int[] rows, int[] cell, List<int[]> cells, double[] values, int[] kept) {
  Observations without(BitSet outliers) {
    int[] rest = IntStream.range(0, rows.length).filter(i -> !outliers.get(i)).toArray();
    return new Observations(rows, cell, cells, values, rest);
  }

  Observations with(double[] others) {
    return new Observations(rows, cell, cells, others, kept);
  }

  /** A column's values at the kept draws. */
  double[] pick(double[] column) {
    return Vectors.pick(column, kept);
  }

  List<double[]> pick(List<double[]> columns) {
    return columns.stream().map(this::pick).toList();
  }

  /** The mean of a column over each cell's kept draws. */
  double[] cellMeans(double[] column) {
    double[] sums = new double[cells.size()];
    int[] counts = new int[sums.length];
    for (int i : kept) {
      sums[cell[i]] += column[i];
      counts[cell[i]]++;
    }
    Arrays.setAll(sums, c -> sums[c] / counts[c]);
    return sums;
  }

  /** A column's values at the kept draws, less their cell's mean. */
  double[] withinCells(double[] column) {
    double[] means = cellMeans(column);
    return Vectors.gather(kept, i -> column[i] - means[cell[i]]);
  }

  /** The degrees of freedom among repeats. */
  int withinDf() {
    return kept.length - (int) IntStream.of(kept).map(i -> cell[i]).distinct().count();
  }
}
