package dev.tunelens.internal.analyses.impact;

import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.estimate.Factor;
import java.util.List;

/**
 * All effects on one metric in one group.
 *
 * @param explained the share of the metric's variance that the parameters explain
 */
record Ranking(
    List<Effect> effects, List<Interaction> interactions, double explained, List<NoteEntry> notes) {

  /** What two factors do together beyond what each does alone. */
  record Interaction(Factor first, Factor second, double share, double p) {}
}
