package dev.tunelens.internal.impact;

import dev.tunelens.internal.base.Notice;
import java.util.List;

/**
 * All effects on one metric in one group.
 *
 * @param explained the share of the metric's variance that the parameters explain
 */
record Ranking(
    List<Effect> effects, List<Interaction> interactions, double explained, List<Notice> notices) {

  /** What two factors do together beyond what each does alone. */
  record Interaction(Factor first, Factor second, double share, double p) {}
}
