package dev.tunelens.internal.analyses.interconnect;

import dev.tunelens.TraceException;
import dev.tunelens.internal.base.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.math3.util.CombinatoricsUtils;

/**
 * The sets of k GPUs, ranked by rings, since NCCL uses those, then all-reduce, then broadcast. Sets
 * with no ring then go by their PCIe paths. The lowest indices break ties.
 *
 * @param best the leading sets, best first
 * @param sets how many there are; this and the other counts can pass the range of a long
 * @param tied how many are as good as the first, itself included
 */
record GpuChoice(List<List<Integer>> best, double sets, double tied, double ringless) {
  /** Enough for every set on a machine of eight. */
  private static final int MOST_LISTED = 70;

  private record Ranked(
      List<Integer> gpus, int rings, double allReduce, int broadcast, int worst, int paths) {}

  private static final Comparator<Ranked> ORDER =
      Comparator.comparingInt(Ranked::rings)
          .thenComparingDouble(Ranked::allReduce)
          .thenComparingInt(Ranked::broadcast)
          .reversed()
          .thenComparingInt(Ranked::worst)
          .thenComparingInt(Ranked::paths);

  static GpuChoice of(Machine machine, List<Integer> among, int k) {
    if (k < 1 || k > among.size()) {
      throw TraceException.usage(
          "Cannot pick %s of %s in %s. Give --pick from 1 to %s."
              .formatted(k, Words.count(among.size(), "GPU"), machine.name, among.size()));
    }
    if (k == 1 || k == among.size() || machine.isUniform(among)) {
      double count = CombinatoricsUtils.binomialCoefficientDouble(among.size(), k);
      List<Integer> first = among.subList(0, k);
      return new GpuChoice(List.of(first), count, count, machine.rings(first) == 0 ? count : 0);
    }
    if (among.size() > Machine.MOST_SEARCHED) {
      throw machine.tooLarge(among.size());
    }
    List<List<Integer>> sets = new ArrayList<>();
    extend(List.of(), among, k, sets);
    NavigableMap<Integer, List<List<Integer>>> byRings = leading(machine, sets);
    // Trees are needed only for the sets that have enough rings to be listed.
    List<Ranked> ranked = new ArrayList<>();
    for (Map.Entry<Integer, List<List<Integer>>> alike : byRings.descendingMap().entrySet()) {
      if (!ranked.isEmpty() && ranked.size() + alike.getValue().size() > MOST_LISTED) {
        break;
      }
      alike.getValue().forEach(set -> ranked.add(rank(machine, set, alike.getKey())));
    }
    ranked.sort(
        ORDER.thenComparing(
            set -> set.gpus().stream().mapToInt(among::indexOf).toArray(), Arrays::compare));
    return new GpuChoice(
        ranked.stream().limit(MOST_LISTED).map(Ranked::gpus).toList(),
        sets.size(),
        (double) ranked.stream().filter(set -> ORDER.compare(set, ranked.get(0)) == 0).count(),
        (double) sets.stream().filter(set -> !machine.hasRing(set)).count());
  }

  /** The sets by their rings, as far down as any could be listed. The rest are not searched. */
  private static NavigableMap<Integer, List<List<Integer>>> leading(
      Machine machine, List<List<Integer>> sets) {
    NavigableMap<Integer, List<List<Integer>>> byBound =
        sets.stream()
            .collect(Collectors.groupingBy(machine::mostRings, TreeMap::new, Collectors.toList()));
    NavigableMap<Integer, List<List<Integer>>> byRings = new TreeMap<>();
    for (int bound : byBound.descendingKeySet()) {
      for (List<Integer> set : byBound.getOrDefault(bound, List.of())) {
        int found = byRings.tailMap(bound).values().stream().mapToInt(List::size).sum();
        if (found > MOST_LISTED && byRings.lastKey() > bound) {
          return byRings;
        }
        byRings.computeIfAbsent(machine.rings(set), rings -> new ArrayList<>()).add(set);
      }
    }
    return byRings;
  }

  private static Ranked rank(Machine machine, List<Integer> set, int rings) {
    IntSummaryStatistics paths =
        (rings > 0 ? IntStream.of(0) : machine.distances(set)).summaryStatistics();
    return new Ranked(
        set,
        rings,
        machine.allReduce(set),
        machine.broadcast(set),
        paths.getMax(),
        (int) paths.getSum());
  }

  /** Lists the sets in order of their indices. */
  private static void extend(
      List<Integer> start, List<Integer> rest, int k, List<List<Integer>> sets) {
    if (start.size() == k) {
      sets.add(start);
      return;
    }
    for (int i = 0; start.size() + rest.size() - i >= k; i++) {
      List<Integer> longer = new ArrayList<>(start);
      longer.add(rest.get(i));
      extend(longer, rest.subList(i + 1, rest.size()), k, sets);
    }
  }
}
