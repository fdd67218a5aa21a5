package dev.tunelens.internal.analyses.interconnect;

import dev.tunelens.internal.stats.Vectors;
import java.util.HashSet;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the most directed cycles through all GPUs that fit the links together, by backtracking. */
final class RingSearch {
  private static final int STEPS_PER_LINK = 10;
  private static final int MOST_RESTARTS = 2_000;

  private final int n;
  private final int[][] free;

  /** For each GPU, as bits: those that it still has a link to, and a link from. */
  private final int[] to;

  private final int[] from;
  private final Set<String> failed = new HashSet<>();
  private long steps;

  /**
   * The result.
   *
   * @param exact false if the steps ran out, so that there may be more rings
   */
  record Count(int rings, boolean exact, long steps) {}

  private RingSearch(int[][] links, long steps) {
    this.n = links.length;
    this.free = new int[n][n];
    this.to = new int[n];
    this.from = new int[n];
    this.steps = steps;
    for (int a = 0; a < n; a++) {
      for (int b = 0; b < n; b++) {
        add(a, b, links[a][b]);
      }
    }
  }

  /** Takes a symmetric matrix of link counts that connects two or more GPUs. */
  static Count of(int[][] links, long steps) {
    int most = Stream.of(links).mapToInt(row -> IntStream.of(row).sum()).min().orElseThrow();
    if (links.length == 2) {
      return new Count(most, true, 0);
    }
    if (!fitsOne(links)) {
      return new Count(0, true, 0);
    }
    RingSearch search = new RingSearch(links, steps);
    if (most > 2 && search.fitsAfterRestarts(links, most)) {
      return new Count(most, true, steps - search.steps);
    }
    // The same ring fits backwards too.
    int rings = 2;
    most = most > rings ? TreeBounds.broadcast(links) : most;
    while (rings < most && search.fits(rings + 1)) {
      rings++;
    }
    return new Count(rings, search.steps > 0, steps - search.steps);
  }

  /** Whether any ring fits such a matrix, by Held and Karp's method. It takes n 2^n steps. */
  static boolean fitsOne(int[][] links) {
    int[] to = new RingSearch(links, 0).to;
    // For each set with GPU 0, as bits: where a path from 0 through all of it can end.
    int[] ends = new int[1 << links.length];
    ends[1] = 1;
    for (int set = 3; set < ends.length; set += 2) {
      for (int rest = set - 1; rest != 0; rest &= rest - 1) {
        int gpu = Integer.numberOfTrailingZeros(rest);
        ends[set] |= (ends[set ^ (1 << gpu)] & to[gpu]) == 0 ? 0 : 1 << gpu;
      }
    }
    return (ends[ends.length - 1] & to[0]) != 0;
  }

  /**
   * Dense wiring nearly always fits a ring for each link of its least connected GPU, but
   * backtracking seldom undoes a poor first ring. So half of the steps may go to short searches,
   * each with the GPUs in another order.
   */
  private boolean fitsAfterRestarts(int[][] links, int rings) {
    SplittableRandom random = new SplittableRandom(0);
    int[] order = IntStream.range(0, n).toArray();
    long allowed = (long) STEPS_PER_LINK * n * rings;
    for (long left = Math.min(MOST_RESTARTS, steps / 2 / allowed); left > 0; left--) {
      int[][] renumbered = new int[n][n];
      for (int a = 0; a < n; a++) {
        for (int b = 0; b < n; b++) {
          renumbered[a][b] = links[order[a]][order[b]];
        }
      }
      RingSearch search = new RingSearch(renumbered, allowed);
      boolean found = search.fits(rings);
      steps -= allowed - search.steps;
      if (found || search.steps > 0) {
        return found;
      }
      Vectors.shuffle(order, random);
    }
    return false;
  }

  private void add(int a, int b, int links) {
    free[a][b] += links;
    to[a] = free[a][b] > 0 ? to[a] | (1 << b) : to[a] & ~(1 << b);
    from[b] = free[a][b] > 0 ? from[b] | (1 << a) : from[b] & ~(1 << a);
  }

  /** Whether this many more rings fit. It leaves the links as it found them. */
  private boolean fits(int rings) {
    if (rings == 0) {
      return true;
    }
    steps -= n;
    StringBuilder state = new StringBuilder().append((char) rings);
    int root = 0;
    int least = Integer.MAX_VALUE;
    for (int a = 0; a < n; a++) {
      int out = 0;
      for (int b = 0; b < n; b++) {
        out += free[a][b];
        state.append((char) free[a][b]);
      }
      if (out < least) {
        least = out;
        root = a;
      }
    }
    String key = state.toString();
    if (least < rings || steps <= 0 || failed.contains(key)) {
      return false;
    }
    // Either some ring leaves the root by this link, or none does.
    int next = Integer.numberOfTrailingZeros(to[root]);
    boolean found = follow(root, next, root, ((1 << n) - 1) ^ (1 << root), rings);
    if (!found) {
      int links = free[root][next];
      add(root, next, -links);
      found = fits(rings);
      add(root, next, links);
    }
    if (!found && failed.size() < 200_000) {
      failed.add(key);
    }
    return found;
  }

  /** Takes the link from a to b, and tries every way to close the ring and to fit the others. */
  private boolean follow(int a, int b, int root, int unvisited, int rings) {
    int left = unvisited & ~(1 << b);
    if (--steps <= 0 || strands(b, root, left)) {
      return false;
    }
    add(a, b, -1);
    boolean found = b == root && fits(rings - 1);
    int choices = b == root ? 0 : to[b] & (left == 0 ? 1 << root : left);
    while (choices != 0 && !found) {
      int next = widest(b, choices);
      choices ^= 1 << next;
      found = follow(b, next, root, left, rings);
    }
    add(a, b, 1);
    return found;
  }

  /** Taking the pair with the most free links first leaves later rings the most ways to go. */
  private int widest(int a, int choices) {
    int best = Integer.numberOfTrailingZeros(choices);
    for (int rest = choices; rest != 0; rest &= rest - 1) {
      int b = Integer.numberOfTrailingZeros(rest);
      best = free[a][b] > free[a][best] ? b : best;
    }
    return best;
  }

  /** Whether some GPU that the ring has yet to visit has no way in, or no way out. */
  private boolean strands(int at, int root, int left) {
    for (int rest = left; rest != 0; rest &= rest - 1) {
      int gpu = Integer.numberOfTrailingZeros(rest);
      if ((from[gpu] & (left | (1 << at))) == 0 || (to[gpu] & (left | (1 << root))) == 0) {
        return true;
      }
    }
    return left != 0 && (from[root] & left) == 0;
  }
}
