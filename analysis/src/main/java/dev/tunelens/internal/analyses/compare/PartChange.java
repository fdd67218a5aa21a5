package dev.tunelens.internal.analyses.compare;

import java.util.ArrayList;
import java.util.List;

/**
 * A part of the duration on each side.
 *
 * @param name its call site or operator; empty for a whole query
 * @param query {@link MatchedQuery#NONE} for a call site
 */
record PartChange(String name, MatchedQuery query, Effort before, Effort after) {
  double difference() {
    return after.seconds() - before.seconds();
  }

  /** In words, what differs in the work, and for a whole query in its plan. */
  String changes() {
    List<String> changes = new ArrayList<>(name.isEmpty() ? query.planChanges() : List.of());
    changes.addAll(before.changesTo(after));
    return String.join("; ", changes);
  }
}
