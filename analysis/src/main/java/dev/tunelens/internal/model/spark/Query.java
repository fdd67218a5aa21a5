package dev.tunelens.internal.model.spark;

import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * One SQL execution. Times are seconds from the application's start; NaN is unknown.
 *
 * @param root the execution that this one is nested in, or its own id
 * @param status completed, failed or unfinished
 * @param error Spark's class of its error, such as CAST_INVALID_INPUT; never the message
 * @param site the user's call that ran it; may be empty
 * @param signature a hash of its description without the literals, to find it in another run
 * @param description the SQL text or the job's description; empty unless it was asked for
 * @param plan its last plan, each operator at the index of its id; empty if that was refused
 */
public record Query(
    long id,
    long root,
    String status,
    String error,
    double start,
    double end,
    int jobs,
    String site,
    int signature,
    String description,
    List<Operator> plan)
    implements Serializable {
  public static final String COMPLETED = "completed";
  public static final String FAILED = "failed";
  public static final String UNFINISHED = "unfinished";

  public Query {
    plan = List.copyOf(plan);
    for (Operator operator : plan) {
      for (int input : operator.inputs()) {
        Objects.checkIndex(input, plan.size());
      }
    }
  }

  /** To the millisecond, as logged. */
  public double duration() {
    return Math.rint((end - start) * 1e3) / 1e3;
  }

  public boolean isNested() {
    return root != id;
  }

  public String label() {
    return "query " + id + (site.isEmpty() ? "" : " (" + site + ")");
  }

  /** The nearest operator that passes a test, from this one down to where the plan branches. */
  public Optional<Operator> below(int from, Predicate<Operator> test) {
    Operator at = plan.get(from);
    for (int step = 0; step < plan.size() && !test.test(at) && at.inputs().size() == 1; step++) {
      at = plan.get(at.inputs().get(0));
    }
    return Optional.of(at).filter(test);
  }

  /**
   * Whether it is a batch of a stream that keeps state, as an aggregate or a join of streams does.
   */
  public boolean isStateful() {
    return plan.stream()
        .anyMatch(
            one ->
                one.name()
                    .matches(
                        ".*(StateStore|WithState).*|Streaming(Dedup|SymmetricHashJoin|GlobalLimit).*"));
  }
}
