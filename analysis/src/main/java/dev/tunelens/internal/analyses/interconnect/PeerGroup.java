package dev.tunelens.internal.analyses.interconnect;

import dev.tunelens.internal.model.interconnect.CollectiveTest;
import dev.tunelens.internal.stats.Descriptive;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The finished tests that should be equally fast, and the median that each is held against. */
final class PeerGroup {
  /** A test is slow below this share of the median peak. */
  static final double SLOW = 0.8;

  private final List<CollectiveTest> tests;
  private final long usualSize;
  private final List<CollectiveTest> reference;
  private final Map<Long, Double> medians = new HashMap<>();

  /** Takes at least one test, all with the same {@link #key}. */
  PeerGroup(List<CollectiveTest> tests) {
    this.tests = tests;
    usualSize =
        tests.stream()
            .mapToLong(CollectiveTest::largest)
            .sorted()
            .toArray()[(tests.size() - 1) / 2];
    reference = reference(tests, usualSize);
  }

  /** Where the log lacks the collective, what follows from it stands in. */
  static List<Object> key(CollectiveTest test) {
    return List.of(
        test.collective().isEmpty()
            ? List.of(
                test.reduction(), test.timings().stream().anyMatch(t -> t.busbw() < t.algbw()))
            : test.collective(),
        test.ranks(),
        test.groups(),
        test.hosts().size(),
        test.gpu());
  }

  /** A few bad hosts can slow most pairs, and the median with them. Then only the others count. */
  private static List<CollectiveTest> reference(List<CollectiveTest> tests, long size) {
    List<CollectiveTest> full =
        tests.stream().filter(test -> test.largest() >= size && test.peak(size) >= 0).toList();
    double bar = SLOW * full.stream().mapToDouble(test -> test.peak(size)).max().orElse(0);
    List<CollectiveTest> fast = full.stream().filter(test -> test.peak(size) >= bar).toList();
    if (tests.get(0).hosts().size() != 2 || 2 * fast.size() > full.size()) {
      return tests;
    }
    SuspectHosts hosts = new SuspectHosts();
    full.forEach(test -> hosts.add(test.hosts(), test.peak(size) < bar));
    return hosts.isFullyExplained() ? fast : tests;
  }

  /** A test's peak over the median of those up to the same size. NaN if it has no peer. */
  double ofMedian(CollectiveTest test) {
    return tests.size() < 2
        ? Double.NaN
        : test.peak() / medians.computeIfAbsent(Math.min(test.largest(), usualSize), this::median);
  }

  private double median(long size) {
    double[] peaks =
        reference.stream()
            .filter(test -> test.largest() >= size)
            .mapToDouble(test -> test.peak(size))
            .filter(peak -> peak > 0)
            .toArray();
    return peaks.length == 0 ? Double.NaN : Descriptive.median(peaks);
  }

  /** Whether the median itself would be slow beside this test, at the same sizes. */
  boolean isFarAhead(CollectiveTest test) {
    return SLOW * test.peak(usualSize) > medians.computeIfAbsent(usualSize, this::median);
  }
}
