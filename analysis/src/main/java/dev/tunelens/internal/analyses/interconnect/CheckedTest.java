package dev.tunelens.internal.analyses.interconnect;

import dev.tunelens.internal.analyses.interconnect.CollectivesSpec.Health;
import dev.tunelens.internal.model.interconnect.CollectiveTest;
import dev.tunelens.internal.model.interconnect.CollectiveTest.Timing;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * A test, held against its peers and its wiring.
 *
 * @param ofMedian its peak over that of its peers; NaN if it has none
 * @param ceiling the bus bandwidth that the wiring allows; NaN if not known
 */
record CheckedTest(CollectiveTest test, double ofMedian, double ceiling, AlphaBetaFit fit) {
  /** A test that sent {@link #LARGE} bytes or more is slow below this share of its ceiling. */
  static final double LEAST_SHARE = 0.5;

  private static final long LARGE = 1_000_000_000;

  double share() {
    return ceiling > 0 ? test.peak() / ceiling : Double.NaN;
  }

  Health health() {
    if (test.wrong()) {
      return Health.WRONG;
    }
    if (!test.finished() || test.timings().isEmpty()) {
      return Health.UNFINISHED;
    }
    boolean slow = ofMedian < PeerGroup.SLOW || (share() < LEAST_SHARE && test.largest() >= LARGE);
    return slow ? Health.SLOW : Health.OK;
  }

  @Nullable Integer ranks() {
    return test.ranks() > 0 ? test.ranks() : null;
  }

  @Nullable Integer hostCount() {
    return test.ranks() > 0 ? test.hosts().size() : null;
  }

  @Nullable Integer groups() {
    return test.groups() > 1 ? test.groups() : null;
  }

  @Nullable Long peakSize() {
    return test.timings().stream()
        .max(Comparator.comparingDouble(Timing::busbw))
        .map(Timing::size)
        .orElse(null);
  }
}
