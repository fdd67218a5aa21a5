package dev.tunelens.internal.text;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Finds what belongs to a row's key columns from their raw bytes, so that a row makes no garbage.
 */
public final class KeyCache<V> {
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private final int[] columns;
  private final Function<Line, V> create;
  private final List<V> values = new ArrayList<>();
  private final List<long[]> keys = new ArrayList<>();

  /** Open addressing: the hash in the high half, and 1 + the index into values in the low. */
  private long[] slots = new long[256];

  private long[] key = new long[16];

  /** Takes the key columns (−1 is ignored), and what to do on meeting a new spelling of a key. */
  public KeyCache(int[] columns, Function<Line, V> create) {
    this.columns = IntStream.of(columns).filter(column -> column >= 0).toArray();
    this.create = create;
  }

  public V get(Line line) {
    int length = pack(line);
    long mixed = 0;
    for (int i = 0; i < length; i++) {
      mixed = Long.rotateLeft((mixed ^ key[i]) * 0x9E3779B97F4A7C15L, 29);
    }
    int hash = (int) ((mixed * 0x9E3779B97F4A7C15L) >>> 32);
    int mask = slots.length - 1;
    for (int at = hash & mask; slots[at] != 0; at = (at + 1) & mask) {
      if ((int) (slots[at] >>> 32) == hash) {
        long[] known = keys.get((int) slots[at] - 1);
        if (Arrays.equals(known, 0, known.length, key, 0, length)) {
          return values.get((int) slots[at] - 1);
        }
      }
    }
    V value = create.apply(line);
    values.add(value);
    keys.add(Arrays.copyOf(key, length));
    if (values.size() * 2 > slots.length) {
      long[] old = slots;
      slots = new long[old.length * 2];
      LongStream.of(old).filter(slot -> slot != 0).forEach(this::insert);
    }
    insert((long) hash << 32 | values.size());
    return value;
  }

  private void insert(long slot) {
    int mask = slots.length - 1;
    int at = (int) (slot >>> 32) & mask;
    while (slots[at] != 0) {
      at = (at + 1) & mask;
    }
    slots[at] = slot;
  }

  /** Copies the key fields into words of seven bytes. The eighth says how many of them count. */
  private int pack(Line line) {
    int length = 0;
    for (int column : columns) {
      int end = line.bounds[column + 1];
      int at = line.bounds[column] + 1;
      do {
        if (length == key.length) {
          key = Arrays.copyOf(key, length * 2);
        }
        int left = Math.min(end - at, 8);
        long bytes = (long) WORDS.get(line.bytes, at) & ((1L << (8 * Math.min(left, 7))) - 1);
        key[length++] = bytes | (long) left << 56;
        at += 7;
      } while (at < end);
    }
    return length;
  }
}
