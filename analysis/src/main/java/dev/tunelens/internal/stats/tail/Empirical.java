package dev.tunelens.internal.stats.tail;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoublePredicate;
import org.apache.commons.math3.distribution.BinomialDistribution;
import org.apache.commons.math3.distribution.NormalDistribution;
import org.jspecify.annotations.Nullable;

/**
 * The distribution of some values, none of them negative. It is held as sorted blocks that are
 * never merged, so a union copies no values, and a percentile is found by bisection.
 */
public final class Empirical {
  /** Sorted values, with the count of those up to each; no counts if each stands for one. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
  record SortedBlock(double[] values, long @Nullable [] counts) {
    long countOfFirst(int places) {
      return counts == null || places == 0 ? places : counts[places - 1];
    }

    int placesAtMost(double limit) {
      int low = 0;
      for (int high = values.length; low < high; ) {
        int middle = (low + high) >>> 1;
        if (values[middle] <= limit) {
          low = middle + 1;
        } else {
          high = middle;
        }
      }
      return low;
    }
  }

  private final SortedBlock[] blocks;
  private final long[] ends;
  private final long size;
  private final double sum;

  Empirical(List<SortedBlock> blocks, double sum) {
    this.blocks = blocks.toArray(new SortedBlock[0]);
    this.ends = new long[blocks.size()];
    this.sum = sum;
    long total = 0;
    for (int i = 0; i < ends.length; i++) {
      total += this.blocks[i].countOfFirst(this.blocks[i].values().length);
      ends[i] = total;
    }
    this.size = total;
  }

  /** Takes sorted values and rising cumulative counts. The mean is NaN if it is not known. */
  public static Empirical histogram(double[] values, long[] counts, double mean) {
    return new Empirical(
        List.of(new SortedBlock(values, counts)), mean * (double) counts[counts.length - 1]);
  }

  public static Empirical union(List<Empirical> parts) {
    List<SortedBlock> all = new ArrayList<>();
    double sum = 0;
    for (Empirical part : parts) {
      all.addAll(Arrays.asList(part.blocks));
      sum += part.sum;
    }
    return new Empirical(all, sum);
  }

  public long size() {
    return size;
  }

  public double mean() {
    return sum / (double) size;
  }

  private long countAtMost(double limit) {
    long count = 0;
    for (SortedBlock block : blocks) {
      count += block.countOfFirst(block.placesAtMost(limit));
    }
    return count;
  }

  /** The share of values that are greater. */
  public double survival(double limit) {
    return (double) (size - countAtMost(limit)) / (double) size;
  }

  /** The least value that is greater; infinite if there is none. */
  double next(double limit) {
    double least = Double.POSITIVE_INFINITY;
    for (SortedBlock block : blocks) {
      int at = block.placesAtMost(limit);
      least = at < block.values().length ? Math.min(least, block.values()[at]) : least;
    }
    return least;
  }

  /** The greatest value that is less; NaN if there is none. */
  public double previous(double limit) {
    return at(countAtMost(Math.nextDown(limit)));
  }

  /** The value of this rank, from 1; NaN if there is none. */
  public double at(long rank) {
    return rank < 1 || rank > size ? Double.NaN : least(limit -> countAtMost(limit) >= rank);
  }

  /** By nearest rank: value number ⌈np⌉. */
  public double percentile(double p) {
    return at(rank(size, p));
  }

  static long rank(long n, double p) {
    // The product may come out a hair above a whole number.
    return Math.max(1, (long) Math.ceil((double) n * p * (1 - 1e-14)));
  }

  /** The lower end of a percentile's 95% interval; NaN if it is open. */
  public double low(double p) {
    return low(p, 0.025);
  }

  /** A value that the true percentile lies below with this chance; NaN if there is none. */
  public double low(double p, double chance) {
    return at(binomialQuantile(p, chance));
  }

  /** The upper end of a percentile's 95% interval; NaN if it is open. */
  public double high(double p) {
    return high(p, 0.025);
  }

  /** A value that the true percentile lies above with this chance; NaN if there is none. */
  public double high(double p, double chance) {
    return at(binomialQuantile(p, 1 - chance) + 1);
  }

  /** How many values give a percentile's interval an upper end. */
  public static long needed(double p) {
    return (long) Math.ceil(Math.log(0.025) / Math.log(p));
  }

  private long binomialQuantile(double p, double level) {
    if (size > Integer.MAX_VALUE) {
      double deviation = Math.sqrt((double) size * p * (1 - p));
      return Math.round(
          (double) size * p
              + new NormalDistribution(null, 0, 1).inverseCumulativeProbability(level) * deviation);
    }
    return new BinomialDistribution(null, (int) size, p).inverseCumulativeProbability(level);
  }

  /** One of the values, each as likely as any other. */
  public double draw(SplittableRandom random) {
    long index = random.nextLong(size);
    int at = firstAbove(ends, index);
    long offset = at == 0 ? index : index - ends[at - 1];
    long[] counts = blocks[at].counts();
    return blocks[at].values()[counts == null ? (int) offset : firstAbove(counts, offset)];
  }

  private static int firstAbove(long[] rising, long value) {
    return Math.abs(Arrays.binarySearch(rising, value) + 1);
  }

  /**
   * The least number from 0 on for which a rising condition holds. Doubles sort as their bits do.
   */
  static double least(DoublePredicate holds) {
    long low = 0;
    for (long high = Double.doubleToLongBits(Double.MAX_VALUE); low < high; ) {
      long middle = (low + high) >>> 1;
      if (holds.test(Double.longBitsToDouble(middle))) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return Double.longBitsToDouble(low);
  }
}
