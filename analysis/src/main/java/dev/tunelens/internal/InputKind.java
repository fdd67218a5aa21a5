package dev.tunelens.internal;

import dev.tunelens.internal.analyses.Analysis;
import dev.tunelens.internal.analyses.report.ReportAnalyses;
import dev.tunelens.internal.findings.Findings;
import dev.tunelens.internal.load.input.Input;
import dev.tunelens.internal.load.input.Loader;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One kind of input: its formats, and its analyses.
 *
 * @param <M> what its loader gives
 * @param <Q> that, with the user's choices
 * @param id its name in the API
 * @param instead what to tell a user who gave it to a verb for runs, after "it is"
 * @param withDefaults adds the default choices
 * @param analyses in the order of a report; on demand, so that no other verb loads them all
 */
public record InputKind<M, Q>(
    String id,
    String instead,
    Loader<M> loader,
    Function<M, Q> withDefaults,
    Supplier<List<Analysis<Q>>> analyses) {
  /** The findings of every analysis that applies. */
  public List<Findings> survey(Q asked, List<String> names) {
    return ReportAnalyses.of(analyses.get(), asked, names);
  }

  /** The same for inputs that are still to be read, under the default choices. */
  public List<Findings> survey(List<Input> inputs, @Nullable String format) {
    return survey(withDefaults.apply(loader.load(inputs, format)), List.of());
  }
}
