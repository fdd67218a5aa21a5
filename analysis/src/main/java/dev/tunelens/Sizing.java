package dev.tunelens;

import dev.tunelens.internal.analyses.scaling.Scaling;
import dev.tunelens.internal.base.Options;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.estimate.AnalysisInput;
import dev.tunelens.internal.estimate.AnalysisOptions;
import dev.tunelens.internal.model.runs.Level;
import dev.tunelens.internal.model.runs.NumberText;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.stream.DoubleStream;

/**
 * A question about how many machines to use. It is immutable: each choice returns a new one.
 *
 * <pre>{@code
 * study.sizing().over("instance_count").predict(12, 16).deadline("10m").scaling("runtime").print();
 * study.sizing().over("workers").objective("loss").target(0.1).scaling("step_time").print();
 * }</pre>
 *
 * <p>{@link #objective}, {@link #iteration} and {@link #target} make it a question about
 * convergence curves. Any method may throw {@link TraceException}.
 */
public final class Sizing {
  private final AnalysisInput input;

  Sizing(AnalysisInput input) {
    this.input = input;
  }

  /**
   * Chooses the scale. The default is total cores, executors or machines, where the runs have them.
   *
   * @param column a column of numbers, of any role
   * @return the question with that scale
   */
  public Sizing over(String column) {
    return with(options -> options.over = column);
  }

  /**
   * Fits one model across amounts of data.
   *
   * @param column the amount of data in each run
   * @return the question with that column
   */
  public Sizing size(String column) {
    return with(options -> options.size = column);
  }

  /**
   * Chooses the amount of data to predict for. The default is the largest measured.
   *
   * @param amount in the unit of the {@link #size} column
   * @return the question with that amount
   */
  public Sizing atSize(double amount) {
    requirePositive("--at-size", amount);
    return with(options -> options.atSize = amount);
  }

  /**
   * Chooses the scales to predict.
   *
   * @param scales numbers above 0
   * @return the question with those scales
   */
  public Sizing predict(double... scales) {
    DoubleStream.of(scales).forEach(scale -> requirePositive("--predict", scale));
    return with(
        options -> options.predict = DoubleStream.of(scales).distinct().sorted().boxed().toList());
  }

  /**
   * Chooses the model.
   *
   * @param name a name that {@code --model} takes; the default is {@code auto}
   * @return the question with that model
   */
  public Sizing model(String name) {
    return with(options -> options.model = name.toLowerCase(Locale.ROOT));
  }

  /**
   * Asks for the cheapest scale that finishes in time or, of curves, the best objective by then.
   *
   * @param limit a number in the metric's unit, or a duration such as {@code 10m}
   * @return the question with that deadline
   */
  public Sizing deadline(String limit) {
    Options.require(
        Level.seconds(limit) > 0,
        "--deadline takes a time above 0, such as 600, 90s, 10m or 1.5h, not "
            + Words.quote(limit)
            + ".");
    return with(options -> options.deadline = limit);
  }

  /**
   * Asks which runs to make next.
   *
   * @param runs how many, for each group
   * @return the question with that number
   */
  public Sizing suggest(int runs) {
    requirePositive("--suggest", runs);
    return with(options -> options.suggest = runs);
  }

  /**
   * Chooses the values of the curves. The default is the history that was recorded with each run.
   *
   * @param column a loss or a score, in a table with a row for each iteration
   * @return the question about those curves
   */
  public Sizing objective(String column) {
    return with(options -> options.objective = column);
  }

  /**
   * Chooses the column that counts iterations. The default is found by its name.
   *
   * @param column iterations, steps or epochs
   * @return the question about those curves
   */
  public Sizing iteration(String column) {
    return with(options -> options.iteration = column);
  }

  /**
   * Asks which algorithm and scale reach a value of the objective soonest.
   *
   * @param level the value to reach
   * @return the question with that target
   */
  public Sizing target(double level) {
    Options.require(Double.isFinite(level), "--target takes a finite value of the objective.");
    return with(options -> options.target = level);
  }

  /**
   * Answers the question.
   *
   * @param metrics the times to model; none for the runs' main one
   * @return the tables {@code scaling}, {@code sizing}, {@code backtest}, {@code coefficients},
   *     {@code curve} and {@code suggestions}; of curves, {@code scaling}, {@code backtest} and
   *     {@code convergence}
   */
  public Result scaling(String... metrics) {
    return new Result(Scaling.of(input, List.of(metrics)));
  }

  private Sizing with(Consumer<AnalysisOptions> change) {
    return new Sizing(input.with(change));
  }

  private static void requirePositive(String flag, double value) {
    Options.require(
        value > 0 && Double.isFinite(value),
        "%s takes a number above 0, not %s."
            .formatted(flag, Double.isNaN(value) ? "NaN" : NumberText.exact(value)));
  }
}
