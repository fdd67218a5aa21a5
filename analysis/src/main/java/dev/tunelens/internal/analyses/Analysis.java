package dev.tunelens.internal.analyses;

import dev.tunelens.internal.findings.AnalysisSpec;
import dev.tunelens.internal.findings.Findings;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Predicate;

/**
 * An entry in the list of an input kind's analyses.
 *
 * @param <Q> what was read, with the user's choices
 * @param applies whether a report includes it
 * @param run takes the metrics, policies or the like that the user named for the report
 */
public record Analysis<Q>(
    AnalysisSpec spec, Predicate<Q> applies, BiFunction<Q, List<String>, List<Findings>> run) {
  public static <Q> Analysis<Q> of(
      AnalysisSpec spec, Predicate<Q> applies, BiFunction<Q, List<String>, Findings> run) {
    return new Analysis<>(spec, applies, (input, names) -> List.of(run.apply(input, names)));
  }

  /** One that only its verb runs. */
  public static <Q> Analysis<Q> notInReports(AnalysisSpec spec) {
    return new Analysis<>(spec, input -> false, (input, names) -> List.of());
  }
}
