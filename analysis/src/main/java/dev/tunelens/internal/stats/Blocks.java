package dev.tunelens.internal.stats;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.Array2DRowRealMatrix;
import org.apache.commons.math3.linear.DecompositionSolver;
import org.apache.commons.math3.linear.LUDecomposition;

/**
 * Compares the levels of one factor within blocks, in each of which everything else is fixed.
 *
 * <p>This is the least-squares fit of cell = block + level (the intra-block analysis). On a full
 * grid it gives the marginal means, and on a single block the cells themselves. Where cells are
 * missing, the other factors and their interactions cannot leak into the comparison, because each
 * block has a term of its own.
 */
public final class Blocks {
  private final int[] level;
  private final List<int[]> blocks;

  /** weights[i][c] is the weight of cell c in the mean of level i. */
  private final double[][] weights;

  private Blocks(int[] level, List<int[]> blocks, double[][] weights) {
    this.level = level;
    this.blocks = blocks;
    this.weights = weights;
  }

  /**
   * Fits the layout; empty when some levels never meet the others in a block, even indirectly.
   *
   * @param level the level of each cell, from 0
   * @param blocks the cells of each block
   */
  public static Optional<Blocks> fit(int[] level, List<int[]> blocks) {
    int k = IntStream.of(level).max().orElse(0) + 1;
    // The information matrix is singular, since effects sum to 0; adding a constant fixes that.
    double[][] information = new double[k][k];
    double[] presence = new double[k];
    for (int[] block : blocks) {
      for (int a : block) {
        information[level[a]][level[a]] += 1;
        presence[level[a]] += 1.0 / block.length / blocks.size();
        for (int b : block) {
          information[level[a]][level[b]] -= 1.0 / block.length;
        }
      }
    }
    DecompositionSolver solver =
        new LUDecomposition(new Array2DRowRealMatrix(information, false).scalarAdd(1.0 / k), 1e-9)
            .getSolver();
    if (!solver.isNonSingular()) {
      return Optional.empty();
    }
    double[][] inverse = solver.getInverse().getData();
    double[][] weights = new double[k][level.length];
    for (int[] block : blocks) {
      for (int i = 0; i < k; i++) {
        double centre = 0;
        for (int cell : block) {
          centre += inverse[i][level[cell]] / block.length;
        }
        for (int cell : block) {
          weights[i][cell] = inverse[i][level[cell]] - centre;
        }
      }
      for (int cell : block) {
        double shift = 1.0 / block.length / blocks.size();
        for (int i = 0; i < k; i++) {
          shift -= presence[i] * weights[i][cell];
        }
        for (int i = 0; i < k; i++) {
          weights[i][cell] += shift;
        }
      }
    }
    return Optional.of(new Blocks(level, blocks, weights));
  }

  public int levels() {
    return weights.length;
  }

  public int count() {
    return blocks.size();
  }

  /** Each level's mean, averaged over all blocks. */
  public double[] means(double[] cells) {
    return Arrays.stream(weights).mapToDouble(row -> Vectors.dot(row, cells)).toArray();
  }

  /**
   * The layout for these positive cells, whose effects multiply. A missing cell counts as its
   * block's factor times its level's, since a difference from small blocks would be lost in a large
   * one. The weights are the derivatives of those means. As the means are homogeneous in the cells,
   * the weights give them exactly, and their covariance by the delta method.
   */
  public Blocks ofRatios(double[] cells) {
    double[] logs = Vectors.map(cells, Math::log);
    double[] ofLevels = means(logs);
    double[][] slopes = new double[levels()][cells.length];
    // How each level's missing cells move with each level's factor.
    double[][] throughLevels = new double[levels()][levels()];
    for (int[] block : blocks) {
      double ofBlock = Descriptive.mean(Vectors.gather(block, c -> logs[c] - ofLevels[level[c]]));
      int[] counts = new int[levels()];
      IntStream.of(block).forEach(c -> counts[level[c]]++);
      for (int c : block) {
        slopes[level[c]][c] += 1.0 / counts[level[c]] / blocks.size();
      }
      for (int i = 0; i < levels(); i++) {
        if (counts[i] == 0) {
          double filled = Math.exp(ofBlock + ofLevels[i]) / blocks.size();
          throughLevels[i][i] += filled;
          for (int c : block) {
            slopes[i][c] += filled / block.length / cells[c];
            throughLevels[i][level[c]] -= filled / block.length;
          }
        }
      }
    }
    for (int i = 0; i < levels(); i++) {
      for (int j = 0; j < levels(); j++) {
        for (int c = 0; throughLevels[i][j] != 0 && c < cells.length; c++) {
          slopes[i][c] += throughLevels[i][j] * weights[j][c] / cells[c];
        }
      }
    }
    return new Blocks(level, blocks, slopes);
  }

  /**
   * The covariance of {@link #means}.
   *
   * @param variances of each cell's own error
   * @param shared for each further error, how far one deviation of it moves each cell
   */
  public double[][] covariance(double[] variances, List<double[]> shared) {
    List<double[]> moves = shared.stream().map(this::means).toList();
    double[][] covariance = new double[levels()][levels()];
    for (int i = 0; i < levels(); i++) {
      for (int j = 0; j <= i; j++) {
        double sum = 0;
        for (int c = 0; c < variances.length; c++) {
          sum += weights[i][c] * weights[j][c] * variances[c];
        }
        for (double[] move : moves) {
          sum += move[i] * move[j];
        }
        covariance[i][j] = sum;
        covariance[j][i] = sum;
      }
    }
    return covariance;
  }

  /** The degrees of freedom within blocks. */
  public int withinDf() {
    return level.length - blocks.size();
  }

  /** The squared deviations of cells from their block's weighted mean, each over its variance. */
  public double withinSquares(double[] cells, double[] variances) {
    double squares = 0;
    for (int[] block : blocks) {
      double precision = IntStream.of(block).mapToDouble(c -> 1 / variances[c]).sum();
      double mean = IntStream.of(block).mapToDouble(c -> cells[c] / variances[c]).sum() / precision;
      for (int c : block) {
        squares += (cells[c] - mean) * (cells[c] - mean) / variances[c];
      }
    }
    return squares;
  }

  /** The mean variance across levels within a block, as if every block held every level. */
  public double withinVariance(double[] cells) {
    double squares =
        blocks.stream().mapToDouble(block -> Descriptive.squares(Vectors.pick(cells, block))).sum();
    return squares / withinDf() * (levels() - 1) / levels();
  }

  /** The largest relative range within a block. */
  public double widestRange(double[] cells) {
    return blocks.stream()
        .mapToDouble(block -> Descriptive.relativeRange(Vectors.pick(cells, block)))
        .max()
        .orElse(0);
  }

  /** The degrees of freedom that block + level leaves unexplained. */
  public int residualDf() {
    return withinDf() - (levels() - 1);
  }

  /** The variance that block + level leaves unexplained: noise plus interactions. */
  public double residualVariance(double[] cells) {
    double[] means = means(cells);
    double[] rest = new double[cells.length];
    Arrays.setAll(rest, c -> cells[c] - means[level[c]]);
    return blocks.stream()
            .mapToDouble(block -> Descriptive.squares(Vectors.pick(rest, block)))
            .sum()
        / residualDf();
  }
}
