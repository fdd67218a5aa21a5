package dev.tunelens;

import dev.tunelens.internal.analyses.scaling.Scaling;
import dev.tunelens.internal.analyses.scaling.ScalingRequest;
import dev.tunelens.internal.estimate.Question;
import java.util.List;
import java.util.function.Supplier;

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
  private final Question question;
  private final ScalingRequest request;

  Sizing(Question question, ScalingRequest request) {
    this.question = question;
    this.request = request;
  }

  /**
   * Chooses the scale. The default is total cores, executors or machines, where the runs have them.
   *
   * @param column a column of numbers, of any role
   * @return the question with that scale
   */
  public Sizing over(String column) {
    return with(() -> request.withOver(column));
  }

  /**
   * Fits one model across amounts of data.
   *
   * @param column the amount of data in each run
   * @return the question with that column
   */
  public Sizing size(String column) {
    return with(() -> request.withSize(column));
  }

  /**
   * Chooses the amount of data to predict for. The default is the largest measured.
   *
   * @param amount in the unit of the {@link #size} column
   * @return the question with that amount
   */
  public Sizing atSize(double amount) {
    return with(() -> request.withAtSize(amount));
  }

  /**
   * Chooses the scales to predict.
   *
   * @param scales numbers above 0
   * @return the question with those scales
   */
  public Sizing predict(double... scales) {
    return with(() -> request.withPredict(scales));
  }

  /**
   * Chooses the model.
   *
   * @param name a name that {@code --model} takes; the default is {@code auto}
   * @return the question with that model
   */
  public Sizing model(String name) {
    return with(() -> request.withModel(name));
  }

  /**
   * Asks for the cheapest scale that finishes in time or, of curves, the best objective by then.
   *
   * @param limit a number in the metric's unit, or a duration such as {@code 10m}
   * @return the question with that deadline
   */
  public Sizing deadline(String limit) {
    return with(() -> request.withDeadline(limit));
  }

  /**
   * Asks which runs to make next.
   *
   * @param runs how many, for each group
   * @return the question with that number
   */
  public Sizing suggest(int runs) {
    return with(() -> request.withSuggest(runs));
  }

  /**
   * Chooses the values of the curves. The default is the history that was recorded with each run.
   *
   * @param column a loss or a score, in a table with a row for each iteration
   * @return the question about those curves
   */
  public Sizing objective(String column) {
    return with(() -> request.withObjective(column));
  }

  /**
   * Chooses the column that counts iterations. The default is found by its name.
   *
   * @param column iterations, steps or epochs
   * @return the question about those curves
   */
  public Sizing iteration(String column) {
    return with(() -> request.withIteration(column));
  }

  /**
   * Asks which algorithm and scale reach a value of the objective soonest.
   *
   * @param level the value to reach
   * @return the question with that target
   */
  public Sizing target(double level) {
    return with(() -> request.withTarget(level));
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
    return new Result(TraceException.guard(() -> Scaling.of(question, List.of(metrics), request)));
  }

  private Sizing with(Supplier<ScalingRequest> change) {
    return new Sizing(question, TraceException.guard(change));
  }
}
