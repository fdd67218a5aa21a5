package dev.tunelens.internal.analyses.interconnect;

import dev.tunelens.TraceException;
import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.model.interconnect.LinkMatrix;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;

/** One machine's wiring, and what it allows any set of its GPUs. Bounds are in links. */
final class Machine {
  static final String SWITCH = "switch";
  static final String DIRECT = "direct";

  /** The most GPUs whose sets, divisions and rings are searched. */
  static final int MOST_SEARCHED = 16;

  /** No GPU has more NVLinks than this, and no bridge or board joins three by 8 each. */
  private static final int MOST_LINKS = 18;

  private static final int SWITCHED_LINKS = 8;
  private static final long LEAST_STEPS = 20_000;

  final String name;
  final LinkMatrix matrix;
  final String fabric;
  private final boolean inferred;
  private final int[][] links;
  private final Map<String, Integer> rings = new HashMap<>();
  private final Map<String, Boolean> ringed = new HashMap<>();
  private final Map<String, Double> allReduce = new HashMap<>();
  private final Map<String, Integer> broadcast = new HashMap<>();

  /** What the ring searches may still take together, so that an answer comes within seconds. */
  private long steps = 60_000_000;

  private boolean exact = true;

  Machine(String name, LinkMatrix matrix, String asked) {
    this.name = name;
    this.matrix = matrix;
    this.links = new int[matrix.size()][matrix.size()];
    for (int a = 0; a < links.length; a++) {
      for (int b = 0; b < links.length; b++) {
        links[a][b] = matrix.links(a, b);
      }
    }
    List<Integer> linked = gpus(List.of()).stream().filter(gpu -> group(gpu).size() > 1).toList();
    boolean complete = linked.stream().allMatch(gpu -> leastLinks(group(gpu)) > 0);
    if (asked.equals(SWITCH) && (linked.isEmpty() || !complete)) {
      throw TraceException.usage(
          "%s cannot be switched: behind a switch, every pair of GPUs shows NVLinks. Leave out --fabric."
              .formatted(name));
    }
    inferred = asked.isEmpty();
    boolean switched =
        inferred ? complete && linked.stream().allMatch(this::looksSwitched) : asked.equals(SWITCH);
    fabric = linked.isEmpty() ? "pcie" : switched ? SWITCH : DIRECT;
  }

  private boolean looksSwitched(int gpu) {
    List<Integer> group = group(gpu);
    return group.size() > 2
        && (leastLinks(group) >= SWITCHED_LINKS || IntStream.of(links[gpu]).sum() > MOST_LINKS);
  }

  /** A GPU and those that it has NVLinks to. */
  private List<Integer> group(int gpu) {
    return IntStream.range(0, links.length)
        .filter(b -> b == gpu || links[gpu][b] > 0)
        .boxed()
        .toList();
  }

  /** The chosen GPUs, or all if none is chosen. */
  List<Integer> gpus(List<Integer> chosen) {
    for (int gpu : chosen) {
      if (gpu < 0 || gpu >= links.length) {
        throw TraceException.usage(
            "%s has no GPU %s. Give --gpus from 0 to %s.".formatted(name, gpu, links.length - 1));
      }
    }
    return chosen.isEmpty() ? IntStream.range(0, links.length).boxed().toList() : chosen;
  }

  boolean switched() {
    return fabric.equals(SWITCH);
  }

  /** Whether every pair of these GPUs is connected in the same way. */
  boolean isUniform(List<Integer> set) {
    return pairs(set, (a, b) -> links[a][b] - matrix.distance(a, b)).distinct().count() <= 1;
  }

  IntStream distances(List<Integer> set) {
    return pairs(set, matrix::distance);
  }

  private int leastLinks(List<Integer> set) {
    return pairs(set, (a, b) -> links[a][b]).min().orElse(0);
  }

  private static IntStream pairs(List<Integer> set, IntBinaryOperator value) {
    IntStream.Builder values = IntStream.builder();
    for (int a = 0; a < set.size(); a++) {
      for (int b = 0; b < a; b++) {
        values.add(value.applyAsInt(set.get(a), set.get(b)));
      }
    }
    return values.build();
  }

  int rings(List<Integer> set) {
    return switched() ? leastLinks(set) : direct(set, rings, 0, this::searchRings);
  }

  /** No fewer than {@link #rings}, and quick to find: every ring uses a link of each GPU. */
  int mostRings(List<Integer> set) {
    return switched()
        ? leastLinks(set)
        : set.stream().mapToInt(a -> set.stream().mapToInt(b -> links[a][b]).sum()).min().orElse(0);
  }

  boolean hasRing(List<Integer> set) {
    return switched() ? leastLinks(set) > 0 : direct(set, ringed, false, RingSearch::fitsOne);
  }

  int broadcast(List<Integer> set) {
    return switched() ? leastLinks(set) : direct(set, broadcast, 0, TreeBounds::broadcast);
  }

  double allReduce(List<Integer> set) {
    return switched() ? ringAllReduce(set) : direct(set, allReduce, 0.0, TreeBounds::allReduce);
  }

  /** A ring sends each byte 2(n − 1)/n times. */
  double ringAllReduce(List<Integer> set) {
    return set.size() < 2 ? 0 : rings(set) * set.size() / (2.0 * (set.size() - 1));
  }

  private int searchRings(int[][] among) {
    RingSearch.Count count = RingSearch.of(among, Math.max(LEAST_STEPS, steps / 4));
    steps -= count.steps();
    exact &= count.exact();
    return count.rings();
  }

  /** Sets that are wired alike share one search. */
  private <T> T direct(
      List<Integer> set, Map<String, T> known, T unconnected, Function<int[][], T> search) {
    if (set.size() < 2 || !isConnected(set)) {
      return unconnected;
    }
    if (set.size() > MOST_SEARCHED) {
      throw tooLarge(set.size());
    }
    int[][] among = new int[set.size()][set.size()];
    for (int a = 0; a < among.length; a++) {
      for (int b = 0; b < among.length; b++) {
        among[a][b] = links[set.get(a)][set.get(b)];
      }
    }
    return known.computeIfAbsent(Arrays.deepToString(among), key -> search.apply(among));
  }

  private boolean isConnected(List<Integer> set) {
    List<Integer> reached = new ArrayList<>(set.subList(0, 1));
    for (int i = 0; i < reached.size(); i++) {
      for (int gpu : set) {
        if (links[reached.get(i)][gpu] > 0 && !reached.contains(gpu)) {
          reached.add(gpu);
        }
      }
    }
    return reached.size() == set.size();
  }

  TraceException tooLarge(int gpus) {
    return TraceException.input(
        "%s: %s GPUs are too many to search, unless all share a switch alike. Name up to %s with --gpus."
            .formatted(name, gpus, MOST_SEARCHED));
  }

  /** What weakens the bounds that were asked for so far. */
  List<NoteEntry> notes() {
    List<NoteEntry> notes = new ArrayList<>();
    List<Integer> all = gpus(List.of());
    // The first NVSwitch gave each GPU six links, and four-way bridges give each pair as many.
    if (inferred && !switched() && all.size() > 2 && isUniform(all) && leastLinks(all) >= 6) {
      notes.add(
          NoteCode.FABRIC_ASSUMED
              .note(
                  "The links were taken as direct, but a switch would look the same. If there is one, give --fabric switch.")
              .at(name));
    }
    if (switched() && !isUniform(all)) {
      notes.add(
          NoteCode.SWITCH_UNEVEN
              .note(
                  "The GPUs are behind switches, but not all pairs have the same number of links. A set is bound by its weakest pair. Check nvidia-smi nvlink --status for links that are down.")
              .at(name));
    }
    if (!exact) {
      notes.add(
          NoteCode.RINGS_AT_LEAST
              .note(
                  "The search for rings reached its limit, so a set may have more rings than shown. Name fewer GPUs with --gpus.")
              .at(name));
    }
    return notes;
  }
}
