package dev.tunelens.internal.stats;

import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.Array2DRowRealMatrix;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.CholeskyDecomposition;
import org.apache.commons.math3.linear.DecompositionSolver;
import org.apache.commons.math3.linear.DiagonalMatrix;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.RealVector;
import org.apache.commons.math3.linear.SingularValueDecomposition;
import org.apache.commons.math3.stat.StatUtils;
import org.jspecify.annotations.Nullable;

/**
 * The linear mixed model: value = random terms + noise, once any fixed effects are projected out.
 * Its data come in strata, as in an analysis of variance, each with a noise of its own.
 *
 * <p>Variances maximise the restricted likelihood (REML), by the updates of Fellner (1986) and
 * Schall (1991). A few dozen runs say little of a trend's variances, so the fit is averaged over
 * those, each weighted by its restricted likelihood and its prior.
 */
public final class MixedModel {
  private static final int MOST_ROUNDS = 40;

  /** The updates stop when the log likelihood gains less. */
  private static final double CONVERGED = 1e-3;

  /** No variance is less than this part of the data's, which keeps the equations solvable. */
  private static final double LEAST = 1e-9;

  /**
   * A trend's prior is Student's t with these degrees of freedom, so a clear drift overrules it.
   */
  private static final double PRIOR_DF = 4;

  private final List<Stratum> strata;
  private final int[] termOf;
  private final double usualDrift;
  private final double least;
  private final double[] noises;
  private final double[] variances;

  /** The solutions that are averaged, with their weights. */
  private final Map<Solution, Double> weights = new LinkedHashMap<>();

  /**
   * The sums of squares and products of some observations.
   *
   * @param leastRatio its noise is at least this multiple of the first stratum's
   */
  public record Stratum(
      RealMatrix gram, RealVector products, double squares, int df, double leastRatio) {
    /** Takes the first columns of so many. The others are 0 here. */
    public static Stratum of(
        double[] values, List<double[]> columns, int size, Projection fixed, double leastRatio) {
      List<double[]> projected = columns.stream().map(fixed::residuals).toList();
      double[] rest = fixed.residuals(values);
      RealMatrix gram = new Array2DRowRealMatrix(size, size);
      gram.setSubMatrix(Vectors.gram(projected).getData(), 0, 0);
      double[] products =
          Arrays.copyOf(
              projected.stream().mapToDouble(column -> Vectors.dot(column, rest)).toArray(), size);
      return new Stratum(
          gram,
          new ArrayRealVector(products, false),
          Vectors.dot(rest, rest),
          fixed.df(),
          leastRatio);
    }
  }

  /**
   * Fits the model.
   *
   * @param termOf each column's term, from 0. The effects of a term have one variance
   * @param usualDrift the scale of a trend's prior, if term 0 is its slope and term 1 its walk;
   *     else 0
   */
  public MixedModel(List<Stratum> strata, int[] termOf, double usualDrift) {
    this.strata = strata;
    this.termOf = termOf;
    this.usualDrift = usualDrift;
    this.noises = strata.stream().mapToDouble(stratum -> stratum.squares / stratum.df).toArray();
    this.least = LEAST * StatUtils.max(noises);
    this.variances = new double[IntStream.of(termOf).max().orElseThrow() + 1];
    Arrays.setAll(noises, s -> Math.max(least, noises[s]));
    Arrays.fill(variances, StatUtils.max(noises));
    Solution solution = new Solution();
    double before = Double.NEGATIVE_INFINITY;
    for (int round = 0;
        round < MOST_ROUNDS && Math.abs(solution.likelihood - before) > CONVERGED;
        round++) {
      before = solution.likelihood;
      update(solution);
      solution = new Solution();
    }
    if (usualDrift > 0) {
      average(usualDrift);
    } else {
      weights.put(solution, 1.0);
    }
  }

  private void update(Solution from) {
    double[] squares = new double[variances.length];
    double[] dfs = new double[variances.length];
    for (int k = 0; k < termOf.length; k++) {
      squares[termOf[k]] += Math.pow(from.effects.getEntry(k), 2);
      dfs[termOf[k]] += 1 - from.covariance().getEntry(k, k) / variances[termOf[k]];
    }
    Arrays.setAll(
        variances, term -> dfs[term] > LEAST ? Math.max(least, squares[term] / dfs[term]) : least);
    if (usualDrift > 0) {
      variances[0] =
          (squares[0] + from.covariance().getEntry(0, 0) + PRIOR_DF * usualDrift * usualDrift)
              / (1 + PRIOR_DF);
    }
    for (int s = 0; s < noises.length; s++) {
      Stratum stratum = strata.get(s);
      double rest =
          stratum.squares
              - from.effects.dotProduct(
                  stratum.products.mapMultiply(2).subtract(stratum.gram.operate(from.effects)));
      noises[s] =
          Math.max(
              Math.max(least, stratum.leastRatio * noises[0]),
              rest / Math.max(Noise.ROUNDING, stratum.df - from.spent(s, k -> true)));
    }
  }

  /** The slope and the walk's deviation both have Student's t as their prior. */
  private void average(double usual) {
    Map<Solution, Double> logs = new LinkedHashMap<>();
    for (double walk = Math.min(usual, Math.sqrt(noises[0])) / 2; walk < 20 * usual; walk *= 2) {
      double prior =
          Math.log(walk) - (PRIOR_DF + 1) / 2 * Math.log1p(Math.pow(walk / usual, 2) / PRIOR_DF);
      // Student's t is a normal whose variance has an inverse gamma distribution.
      for (double times = 0.7; times < 10; times *= 2.5) {
        variances[0] = Math.pow(times * usual, 2);
        variances[1] = walk * walk;
        Solution solution = new Solution();
        logs.put(
            solution,
            solution.likelihood + prior - PRIOR_DF * (Math.log(times) + 0.5 / (times * times)));
      }
    }
    double best = Collections.max(logs.values());
    logs.values().removeIf(log -> log < best - 8);
    double sum = logs.values().stream().mapToDouble(log -> Math.exp(log - best)).sum();
    logs.forEach((solution, log) -> weights.put(solution, Math.exp(log - best) / sum));
  }

  /** Henderson's equations at the present variances. */
  private final class Solution {
    final double[] ownNoises = noises.clone();
    final double[] ownVariances = variances.clone();
    final DecompositionSolver solver;
    final RealVector effects;
    final double likelihood;
    private @Nullable RealMatrix covariance;

    Solution() {
      RealMatrix precision =
          new Array2DRowRealMatrix(
              new DiagonalMatrix(Vectors.gather(termOf, term -> 1 / variances[term]), false)
                  .getData(),
              false);
      RealVector products = new ArrayRealVector(termOf.length);
      double deviance = IntStream.of(termOf).mapToDouble(term -> Math.log(variances[term])).sum();
      for (int s = 0; s < noises.length; s++) {
        Stratum stratum = strata.get(s);
        for (int k = 0; k < termOf.length; k++) {
          Vectors.add(
              ((Array2DRowRealMatrix) precision).getDataRef()[k],
              1 / noises[s],
              stratum.gram.getRow(k));
        }
        products.combineToSelf(1, 1 / noises[s], stratum.products);
        deviance += stratum.df * Math.log(noises[s]) + stratum.squares / noises[s];
      }
      CholeskyDecomposition root = new CholeskyDecomposition(precision, 1e-9, 0);
      RealMatrix upper = root.getLT();
      solver = root.getSolver();
      effects = solver.solve(products);
      likelihood =
          (effects.dotProduct(products) - deviance) / 2
              - IntStream.range(0, termOf.length)
                  .mapToDouble(k -> Math.log(upper.getEntry(k, k)))
                  .sum();
    }

    RealMatrix covariance() {
      if (covariance == null) {
        covariance = solver.getInverse();
      }
      return covariance;
    }

    double spent(int stratum, IntPredicate columns) {
      return IntStream.range(0, termOf.length)
              .filter(columns)
              .mapToDouble(
                  k -> Vectors.dot(covariance().getRow(k), strata.get(stratum).gram.getRow(k)))
              .sum()
          / ownNoises[stratum];
    }
  }

  /** The first so many effects. */
  public double[] effects(int count) {
    double[] mean = new double[count];
    weights.forEach((solution, weight) -> Vectors.add(mean, weight, solution.effects.toArray()));
    return mean;
  }

  /** Their independent errors: how far one deviation of each moves them. */
  public List<double[]> errors(int count) {
    double[] mean = effects(count);
    double[][] covariance = new double[count][count];
    weights.forEach(
        (solution, weight) -> {
          double[] off =
              solution
                  .effects
                  .getSubVector(0, count)
                  .subtract(new ArrayRealVector(mean, false))
                  .toArray();
          for (int k = 0; k < count; k++) {
            Vectors.add(covariance[k], weight, solution.covariance().getRow(k));
            Vectors.add(covariance[k], weight * off[k], off);
          }
        });
    SingularValueDecomposition axes =
        new SingularValueDecomposition(new Array2DRowRealMatrix(covariance, false));
    double[] sizes = axes.getSingularValues();
    return IntStream.range(0, count)
        .mapToObj(k -> axes.getU().getColumnVector(k).mapMultiply(Math.sqrt(sizes[k])).toArray())
        .toList();
  }

  /** The variance of a stratum's noise. */
  public double noise(int stratum) {
    return noises[stratum];
  }

  /** The variance among a term's effects. */
  public double variance(int term) {
    return variances[term];
  }

  /**
   * The degrees of freedom that the terms take from a stratum. A walk takes none, as its variance
   * is estimated from them just as the noise's is.
   */
  public double spent(int stratum) {
    return weights.entrySet().stream()
        .mapToDouble(
            one ->
                one.getValue()
                    * one.getKey().spent(stratum, k -> usualDrift == 0 || termOf[k] != 1))
        .sum();
  }

  /** Those that the first so many effects take from all strata. */
  public double spentOn(int count) {
    return weights.entrySet().stream()
        .mapToDouble(
            one ->
                one.getValue()
                    * IntStream.range(0, count)
                        .mapToDouble(
                            k ->
                                1
                                    - one.getKey().covariance().getEntry(k, k)
                                        / one.getKey().ownVariances[termOf[k]])
                        .sum())
        .sum();
  }
}
