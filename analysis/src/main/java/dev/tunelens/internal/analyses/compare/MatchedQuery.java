package dev.tunelens.internal.analyses.compare;

import dev.tunelens.internal.model.spark.Query;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The same query on each side; null on a side that did not run it. */
record MatchedQuery(@Nullable Query before, @Nullable Query after) {
  static final MatchedQuery NONE = new MatchedQuery(null, null);
  static final String OUTSIDE = "(outside queries)";

  /** By the candidate's id, where it ran the query. */
  String label() {
    return after != null
        ? after.label()
        : before != null ? "the baseline's " + before.label() : OUTSIDE;
  }

  @Nullable Long baselineId() {
    return before == null ? null : before.id();
  }

  @Nullable Long candidateId() {
    return after == null ? null : after.id();
  }

  List<String> planChanges() {
    return before == null || after == null ? List.of() : QueryMatches.planChanges(before, after);
  }
}
