package dev.tunelens.internal.stats;

import java.io.Serializable;
import java.util.ArrayList;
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
 * one needs no logarithm. Every run keeps several sketches, so {@link #pack} those that are
 * complete.
 */
public final class Sketch implements Serializable {
  private static final int DROPPED_BITS = 46;

  private final BucketCounts counts = new BucketCounts();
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
      sketch.count += bucket.getValue();
    }
    sketch.sum = sum;
    sketch.min = min;
    sketch.max = max;
    sketch.counts.addAll(new TreeMap<>(buckets));
    return Optional.of(sketch);
  }

  /**
   * The count in each bucket, in order. Saved studies hold these, so a bucket's meaning is fixed.
   */
  public Map<Integer, Long> buckets() {
    Map<Integer, Long> buckets = new TreeMap<>();
    counts.forEach(buckets::put);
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
    counts.add((int) (Double.doubleToRawLongBits(value) >>> DROPPED_BITS));
  }

  /** The sketch of all their values. */
  public static Sketch pooled(List<Sketch> sketches) {
    Sketch all = new Sketch();
    sketches.forEach(all::mergeTotals);
    all.counts.addAll(sketches.stream().map(sketch -> sketch.counts).toList());
    return all;
  }

  public void merge(Sketch other) {
    mergeTotals(other);
    counts.addAll(other.counts);
  }

  private void mergeTotals(Sketch other) {
    count += other.count;
    sum += other.sum;
    min = Math.min(min, other.min);
    max = Math.max(max, other.max);
  }

  /** Shrinks it. Adding to it afterwards is correct, but undoes that. */
  public void pack() {
    counts.pack();
  }

  private static double centre(int bucket) {
    long bits = (long) bucket << DROPPED_BITS;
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
    List<Bin> sorted = new ArrayList<>();
    counts.forEach((bucket, n) -> sorted.add(new Bin(centre(bucket), n)));
    sorted.sort(Comparator.comparingDouble(Bin::centre));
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

  private record Bin(double centre, long count) {}

  private double ranked(List<Bin> sorted, long rank) {
    if (count == 0) {
      return Double.NaN;
    }
    long seen = 0;
    for (int i = 0; rank > 0 && rank < count - 1; i++) {
      seen += sorted.get(i).count();
      if (seen > rank) {
        return Math.max(min, Math.min(max, sorted.get(i).centre()));
      }
    }
    return rank <= 0 ? min : max;
  }
}
