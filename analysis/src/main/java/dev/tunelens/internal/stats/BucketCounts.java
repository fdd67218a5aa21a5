package dev.tunelens.internal.stats;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * A count for each bucket of a sketch, in under a byte for most buckets in use. New values wait in
 * a list and are counted in batches, as a file's sketches together outgrow the processor's cache.
 */
final class BucketCounts implements Serializable {
  private static final int SMALLEST_BATCH = 64;
  private static final int LARGEST_BATCH = 4096;
  private static final int PAGE = 256;
  private static final int[] NO_BUCKETS = {};
  private static final long[] NO_CODES = {};

  private int[] waiting = NO_BUCKETS;
  private int size;

  /** Elias gamma codes: for each bucket in use, its distance from the last, and its count. */
  private long[] packed = NO_CODES;

  interface Visitor {
    void visit(int bucket, long count);
  }

  void add(int bucket) {
    if (size == waiting.length) {
      makeRoom();
    }
    waiting[size++] = bucket;
  }

  private void makeRoom() {
    if (size < LARGEST_BATCH) {
      waiting = Arrays.copyOf(waiting, Math.max(SMALLEST_BATCH, 2 * size));
    } else {
      packed = codes();
      size = 0;
    }
  }

  void addAll(SortedMap<Integer, Long> counts) {
    Packer packer = new Packer(counts.size());
    counts.forEach(packer::put);
    packed = sum(packed, packer.codes());
  }

  void addAll(BucketCounts other) {
    packed = sum(packed, other.codes());
  }

  /** Adds many at once, so that the total is packed only once. */
  void addAll(List<BucketCounts> others) {
    Map<Integer, long[]> pages = new TreeMap<>();
    for (BucketCounts other : others) {
      long[] page = {};
      int number = -1;
      for (Unpacker codes = new Unpacker(other.codes());
          codes.bucket != Unpacker.END;
          codes.next()) {
        if (codes.bucket / PAGE != number) {
          number = codes.bucket / PAGE;
          page = pages.computeIfAbsent(number, key -> new long[PAGE]);
        }
        page[codes.bucket % PAGE] += codes.count;
      }
    }
    Packer packer = new Packer(pages.size() * PAGE);
    pages.forEach(
        (number, page) ->
            IntStream.range(0, PAGE)
                .filter(i -> page[i] > 0)
                .forEach(i -> packer.put(number * PAGE + i, page[i])));
    packed = sum(packed, packer.codes());
  }

  /** Visits the buckets in use, in order. It changes nothing, so threads may share it. */
  void forEach(Visitor visitor) {
    for (Unpacker codes = new Unpacker(codes()); codes.bucket != Unpacker.END; codes.next()) {
      visitor.visit(codes.bucket, codes.count);
    }
  }

  /** Gives up the list, until more is added. */
  void pack() {
    packed = codes();
    waiting = NO_BUCKETS;
    size = 0;
  }

  private long[] codes() {
    return size == 0 ? packed : sum(packed, countWaiting());
  }

  /** Counts without sorting: a bit marks each bucket in use, and the bits before it rank it. */
  private long[] countWaiting() {
    // Bucket 0, which holds zero, lies far below the others, so it is moved up to just below them.
    int below = Integer.MAX_VALUE;
    int highest = 0;
    for (int i = 0; i < size; i++) {
      below = Math.min(below, (waiting[i] - 1) & Integer.MAX_VALUE);
      highest = Math.max(highest, waiting[i]);
    }
    long[] used = new long[Math.max(0, highest - below) / Long.SIZE + 1];
    for (int i = 0; i < size; i++) {
      int place = Math.max(0, waiting[i] - below);
      used[place >>> 6] |= 1L << place;
    }
    int[] before = new int[used.length + 1];
    for (int word = 0; word < used.length; word++) {
      before[word + 1] = before[word] + Long.bitCount(used[word]);
    }
    int[] counts = new int[before[used.length]];
    for (int i = 0; i < size; i++) {
      int place = Math.max(0, waiting[i] - below);
      counts[before[place >>> 6] + Long.bitCount(used[place >>> 6] & ~(-1L << place))]++;
    }
    return encode(used, below, counts);
  }

  private static long[] encode(long[] used, int below, int[] counts) {
    Packer packer = new Packer(counts.length);
    int rank = 0;
    for (int word = 0; word < used.length; word++) {
      for (long bits = used[word]; bits != 0; bits &= bits - 1) {
        int place = word * Long.SIZE + Long.numberOfTrailingZeros(bits);
        packer.put(place == 0 ? 0 : below + place, counts[rank++]);
      }
    }
    return packer.codes();
  }

  private static long[] sum(long[] some, long[] others) {
    if (some.length == 0) {
      return others;
    }
    Packer packer = new Packer(Long.SIZE);
    Unpacker a = new Unpacker(some);
    Unpacker b = new Unpacker(others);
    for (int bucket; (bucket = Math.min(a.bucket, b.bucket)) != Unpacker.END; ) {
      packer.put(bucket, a.take(bucket) + b.take(bucket));
    }
    return packer.codes();
  }

  private static final class Packer {
    private long[] words;
    private int length;
    private int last = -1;

    /** Takes about how many buckets there will be. */
    Packer(int buckets) {
      words = new long[buckets / 4 + 4];
    }

    void put(int bucket, long count) {
      if ((length >>> 6) + 4 > words.length) {
        words = Arrays.copyOf(words, 2 * words.length);
      }
      write(bucket - last);
      write(count);
      last = bucket;
    }

    /** As many zeros as the number has bits below its highest, a one, and then those bits. */
    private void write(long number) {
      int bits = 63 - Long.numberOfLeadingZeros(number);
      int at = length + bits;
      long code = (number ^ 1L << bits) << 1 | 1;
      words[at >>> 6] |= code << at;
      words[(at >>> 6) + 1] = code >>> 1 >>> ~at;
      length = at + bits + 1;
    }

    long[] codes() {
      return Arrays.copyOf(words, (length + 63) >>> 6);
    }
  }

  private static final class Unpacker {
    static final int END = Integer.MAX_VALUE;

    private final long[] words;
    private int at;
    int bucket = -1;
    long count;

    Unpacker(long[] words) {
      this.words = words;
      next();
    }

    void next() {
      if (peek(at) == 0) {
        bucket = END;
      } else {
        bucket += (int) read();
        count = read();
      }
    }

    /** The count of this bucket, and moves past it; 0 if the next one in use is a later one. */
    long take(int wanted) {
      if (bucket != wanted) {
        return 0;
      }
      long taken = count;
      next();
      return taken;
    }

    private long read() {
      int bits = Long.numberOfTrailingZeros(peek(at));
      long number = 1L << bits | (peek(at + bits + 1) & ((1L << bits) - 1));
      at += 2 * bits + 1;
      return number;
    }

    /** The 64 bits from this one on; zeros past the end. */
    private long peek(int bit) {
      int word = bit >>> 6;
      long low = word < words.length ? words[word] >>> bit : 0;
      return word + 1 < words.length ? low | words[word + 1] << 1 << ~bit : low;
    }
  }
}
