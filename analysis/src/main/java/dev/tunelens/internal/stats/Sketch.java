package dev.tunelens.internal.stats;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.DoubleStream;

/**
 * A mergeable sketch of a distribution, whose quantiles are within 0.8% of a true value.
 *
 * <p>A value's bucket is its sign, its exponent and the first six bits of its mantissa, so adding
 * one needs no logarithm. Only buckets in use take memory, since every run keeps several sketches.
 */
public final class Sketch implements java.io.Serializable {
  private static final int DROPPED_BITS = 46;

  /** A hash table of buckets. A slot holds the count above 20 bits of bucket; 0 is empty. */
  private long[] slots = new long[8];

  private int used;
  private long count;
  private double sum;
  private double min = Double.POSITIVE_INFINITY;
  private double max = Double.NEGATIVE_INFINITY;

  /** The sketch that has these {@link #buckets}; nothing if none could. */
  public static Optional<Sketch> of(
      Map<Integer, Long> buckets, double sum, double min, double max) {
    Sketch sketch = new Sketch();
    for (Map.Entry<Integer, Long> bucket : buckets.entrySet()) {
      if (bucket.getKey() >>> (Long.SIZE - DROPPED_BITS) != 0
          || bucket.getValue() < 1
          || bucket.getValue() > 1L << 40) {
        return Optional.empty();
      }
      sketch.tally(bucket.getKey(), bucket.getValue());
      sketch.count += bucket.getValue();
    }
    sketch.sum = sum;
    sketch.min = min;
    sketch.max = max;
    return Optional.of(sketch);
  }

  /**
   * The count in each bucket, in order. Saved studies hold these, so a bucket's meaning is fixed.
   */
  public Map<Integer, Long> buckets() {
    Map<Integer, Long> buckets = new TreeMap<>();
    occupied().forEach(slot -> buckets.put(bucket(slot), slot >>> 20));
    return buckets;
  }

  /** Adds a finite value. */
  public void add(double value) {
    count++;
    sum += value;
    if (value < min) {
      min = value;
    }
    if (value > max) {
      max = value;
    }
    tally((int) (Double.doubleToRawLongBits(value) >>> DROPPED_BITS), 1);
  }

  public void merge(Sketch other) {
    count += other.count;
    sum += other.sum;
    min = Math.min(min, other.min);
    max = Math.max(max, other.max);
    for (long slot : other.slots) {
      if (slot != 0) {
        tally(bucket(slot), slot >>> 20);
      }
    }
  }

  private void tally(int bucket, long n) {
    int mask = slots.length - 1;
    int at = (bucket * 0x9E3779B1) >>> 12 & mask;
    while (slots[at] != 0 && bucket(slots[at]) != bucket) {
      at = (at + 1) & mask;
    }
    boolean fresh = slots[at] == 0;
    slots[at] = (slots[at] | bucket) + (n << 20);
    if (fresh && ++used * 4 > slots.length * 3) {
      long[] old = slots;
      slots = new long[old.length * 2];
      used = 0;
      for (long slot : old) {
        if (slot != 0) {
          tally(bucket(slot), slot >>> 20);
        }
      }
    }
  }

  private static int bucket(long slot) {
    return (int) slot & 0xFFFFF;
  }

  private static double centre(long slot) {
    long bits = (long) bucket(slot) << DROPPED_BITS;
    return bits << 1 == 0 ? 0 : Double.longBitsToDouble(bits | 1L << (DROPPED_BITS - 1));
  }

  public long count() {
    return count;
  }

  public double sum() {
    return sum;
  }

  public double mean() {
    return sum / count;
  }

  /** Quantiles, interpolated at p(n − 1). The extremes are exact. */
  public double[] quantiles(double... ps) {
    List<Long> sorted =
        occupied().stream().sorted(Comparator.comparingDouble(Sketch::centre)).toList();
    return DoubleStream.of(ps)
        .map(
            p -> {
              double position = p * (count - 1);
              long below = (long) position;
              double low = ranked(sorted, below);
              return low + (position - below) * (ranked(sorted, below + 1) - low);
            })
        .toArray();
  }

  private double ranked(List<Long> sorted, long rank) {
    if (count == 0) {
      return Double.NaN;
    }
    long seen = 0;
    for (int i = 0; rank > 0 && rank < count - 1; i++) {
      seen += sorted.get(i) >>> 20;
      if (seen > rank) {
        return Math.max(min, Math.min(max, centre(sorted.get(i))));
      }
    }
    return rank <= 0 ? min : max;
  }

  private List<Long> occupied() {
    return java.util.stream.LongStream.of(slots).filter(slot -> slot != 0).boxed().toList();
  }
}
