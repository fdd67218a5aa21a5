package dev.tunelens.internal.io;

import java.util.Arrays;
import java.util.BitSet;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A cache keyed by the raw bytes of a row's key columns, so that a lookup allocates nothing. */
public final class KeyCache<V> {
  private static final long GOLDEN = 0x9E3779B97F4A7C15L;

  /** Neighbouring columns are read as one: the first of each run, and the one after its last. */
  private final int[] spans;

  private final Function<Line, V> create;

  /** Open addressing, at most a quarter full. */
  private @Nullable Slot<V>[] slots = table(64);

  private int size;

  /** The row's key fields, in words of seven bytes. The eighth says how many of them count. */
  private long[] key = new long[16];

  @SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
  private record Slot<V>(long hash, byte separator, long[] key, V value) {}

  /** Takes the key columns (−1 is ignored), and what to do on meeting a new spelling of a key. */
  public KeyCache(int[] columns, Function<Line, V> create) {
    BitSet used = new BitSet();
    IntStream.of(columns).filter(column -> column >= 0).forEach(used::set);
    this.spans =
        IntStream.rangeClosed(0, used.length())
            .filter(at -> used.get(at) != (at > 0 && used.get(at - 1)))
            .toArray();
    this.create = create;
  }

  public V get(Line line) {
    byte[] bytes = line.bytes;
    int[] bounds = line.bounds;
    long[] words = key;
    int length = 0;
    long hash = 0;
    // One loop over the words of all spans is much quicker than a loop for each.
    for (int span = 0, at = -1; span < spans.length; ) {
      at = at < 0 ? bounds[spans[span]] + 1 : at;
      int left = bounds[spans[span + 1]] - at;
      long word = EightBytes.at(bytes, at) << 8;
      if (left < 8) {
        word = word << (8 * (7 - left)) | left;
        span += 2;
        at = -1;
      } else {
        word |= 8;
        at += 7;
      }
      if (length == words.length) {
        words = Arrays.copyOf(words, 2 * length);
        key = words;
      }
      words[length++] = word;
      hash = (hash ^ hash >>> 29 ^ word) * GOLDEN;
    }
    @Nullable Slot<V>[] table = slots;
    for (int at = place(hash); ; at++) {
      Slot<V> entry = table[at & (table.length - 1)];
      if (entry == null) {
        return add(
            new Slot<>(hash, line.separator, Arrays.copyOf(words, length), create.apply(line)));
      }
      // Two lines' bytes mean the same only if they separate their fields alike.
      if (entry.hash == hash
          && entry.separator == line.separator
          && isSame(entry.key, words, length)) {
        return entry.value;
      }
    }
  }

  /** On a few words, this is quicker than {@code Arrays.equals} with its checks. */
  private static boolean isSame(long[] key, long[] words, int length) {
    long differing = key.length ^ length;
    for (int i = 0; differing == 0 && i < length; i++) {
      differing = key[i] ^ words[i];
    }
    return differing == 0;
  }

  /** The hash's highest bits, which are its best. */
  private int place(long hash) {
    return (int) (hash >>> (Long.numberOfLeadingZeros(slots.length) + 1));
  }

  private V add(Slot<V> entry) {
    if (++size * 4 > slots.length) {
      @Nullable Slot<V>[] old = slots;
      slots = table(old.length * 2);
      for (Slot<V> known : old) {
        if (known != null) {
          insert(known);
        }
      }
    }
    insert(entry);
    return entry.value;
  }

  private void insert(Slot<V> entry) {
    int at = place(entry.hash);
    while (slots[at & (slots.length - 1)] != null) {
      at++;
    }
    slots[at & (slots.length - 1)] = entry;
  }

  @SuppressWarnings("unchecked")
  private static <V> @Nullable Slot<V>[] table(int size) {
    return (Slot<V>[]) new Slot<?>[size];
  }
}
