package dev.tunelens.internal.stats;

import java.io.Serializable;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A count for each bucket of a sketch. While values arrive it keeps a page for each run of 64
 * buckets in use. Packed, it takes under a byte for most buckets in use.
 */
final class BucketCounts implements Serializable {
  private static final int PAGE_BITS = 6;
  private static final int PAGE = 1 << PAGE_BITS;
  private static final long[][] NO_PAGES = {};

  /** Pages from number {@link #first} on. Bucket 0, which holds zero, lies far below them. */
  private long[] @Nullable [] pages = NO_PAGES;

  private int first;
  private long zeros;

  /** Elias gamma codes: for each bucket in use, its distance from the last, and its count. */
  private long @Nullable [] packed;

  interface Visitor {
    void visit(int bucket, long count);
  }

  void add(int bucket, long count) {
    int at = (bucket >>> PAGE_BITS) - first;
    long[] page = at >= 0 && at < pages.length ? pages[at] : null;
    if (page != null && bucket != 0) {
      page[bucket & (PAGE - 1)] += count;
    } else if (bucket == 0) {
      zeros += count;
    } else {
      openPage(bucket >>> PAGE_BITS);
      add(bucket, count);
    }
  }

  private void openPage(int number) {
    long[] codes = packed;
    if (codes != null) {
      packed = null;
      unpack(codes, this::add);
      return;
    }
    int from = pages.length == 0 ? number : Math.min(first, number);
    int to = pages.length == 0 ? number + 1 : Math.max(first + pages.length, number + 1);
    if (to - from > pages.length) {
      long[][] wider = new long[to - from][];
      System.arraycopy(pages, 0, wider, pages.length == 0 ? 0 : first - from, pages.length);
      pages = wider;
      first = from;
    }
    pages[number - first] = new long[PAGE];
  }

  /** Visits the buckets in use, in order. It changes nothing, so threads may share it. */
  void forEach(Visitor visitor) {
    if (zeros > 0) {
      visitor.visit(0, zeros);
    }
    if (packed != null) {
      unpack(packed, visitor);
    }
    for (int p = 0; p < pages.length; p++) {
      long[] page = pages[p];
      if (page == null) {
        continue;
      }
      for (int i = 0; i < PAGE; i++) {
        if (page[i] != 0) {
          visitor.visit((first + p) << PAGE_BITS | i, page[i]);
        }
      }
    }
  }

  /** Gives up the pages, until more is added. */
  void pack() {
    if (pages.length > 0) {
      Packer packer = new Packer();
      forEach(packer);
      packed = Arrays.copyOf(packer.words, (packer.length + 63) >>> 6);
      pages = NO_PAGES;
    }
  }

  private static final class Packer implements Visitor {
    long[] words = new long[32];
    int length;
    int last;

    @Override
    public void visit(int bucket, long count) {
      if (bucket != 0) {
        write(bucket - last);
        write(count);
        last = bucket;
      }
    }

    /** As many zeros as the number has bits below its highest, a one, and then those bits. */
    private void write(long number) {
      int bits = 63 - Long.numberOfLeadingZeros(number);
      length += bits;
      int word = length >>> 6;
      if (word + 1 >= words.length) {
        words = Arrays.copyOf(words, 2 * words.length);
      }
      long code = (number ^ 1L << bits) << 1 | 1;
      words[word] |= code << length;
      words[word + 1] |= code >>> 1 >>> ~length;
      length += bits + 1;
    }
  }

  private static void unpack(long[] words, Visitor visitor) {
    int bucket = 0;
    int at = 0;
    boolean counting = false;
    for (long ahead; (ahead = peek(words, at)) != 0; counting = !counting) {
      int bits = Long.numberOfTrailingZeros(ahead);
      long number = 1L << bits | (peek(words, at + bits + 1) & ((1L << bits) - 1));
      at += 2 * bits + 1;
      if (counting) {
        visitor.visit(bucket, number);
      } else {
        bucket += (int) number;
      }
    }
  }

  /** The 64 bits from this one on; zeros past the end. */
  private static long peek(long[] words, int at) {
    int word = at >>> 6;
    long low = word < words.length ? words[word] >>> at : 0;
    return word + 1 < words.length ? low | words[word + 1] << 1 << ~at : low;
  }
}
