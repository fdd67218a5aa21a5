package dev.tunelens.internal.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class SketchTest {
  @Property(seed = "1", tries = 300)
  void packingKeepsEveryCount(@ForAll long seed, @ForAll @IntRange(min = 0, max = 200) int size) {
    Random random = new Random(seed);
    Map<Integer, Long> buckets = new TreeMap<>();
    int span = 1 << (1 + random.nextInt(18));
    for (int i = 0; i < size; i++) {
      buckets.put(random.nextInt(span), 1 + random.nextLong(1L << random.nextInt(41)));
    }
    Sketch packed = Sketch.of(buckets, 0, 0, 0).orElseThrow();
    assertThat(packed.buckets()).isEqualTo(buckets);
    packed.add(1);
    // 1.0 has the exponent 1023, and no mantissa.
    buckets.merge(1023 << 6, 1L, Long::sum);
    assertThat(packed.buckets()).isEqualTo(buckets);
  }

  @Property(seed = "1", tries = 20)
  void everyBatchIsCounted(@ForAll long seed, @ForAll @IntRange(min = 0, max = 10_000) int size) {
    Random random = new Random(seed);
    Sketch sketch = new Sketch();
    Map<Integer, Long> buckets = new TreeMap<>();
    for (int i = 0; i < size; i++) {
      double value = random.nextInt(-1, 3) * Math.exp(random.nextGaussian());
      sketch.add(value);
      // The sign, the exponent and six bits of the mantissa.
      buckets.merge((int) (Double.doubleToLongBits(value) >>> 46), 1L, Long::sum);
    }
    assertThat(sketch.buckets()).isEqualTo(buckets);
  }

  @Property(seed = "1", tries = 100)
  void mergedQuantilesAreWithinOnePercent(
      @ForAll long seed, @ForAll @IntRange(min = 1, max = 3000) int size) {
    Random random = new Random(seed);
    double[] values =
        DoubleStream.generate(
                () -> random.nextInt(10) == 0 ? 0 : Math.exp(5 * random.nextGaussian()))
            .limit(size)
            .toArray();
    Sketch one = new Sketch();
    Sketch other = new Sketch();
    DoubleStream.of(values).forEach(value -> (random.nextBoolean() ? one : other).add(value));
    other.pack();
    if (random.nextBoolean()) {
      one.pack();
    }
    Sketch pooled = Sketch.pooled(List.of(one, other));
    one.merge(other);
    assertThat(pooled.buckets()).isEqualTo(one.buckets());
    for (double p : new double[] {0, 0.1, 0.5, 0.75, 0.99, 1}) {
      double exact = Descriptive.quantiles(values, p)[0];
      assertThat(one.quantiles(p)[0]).isCloseTo(exact, within(0.01 * exact));
    }
  }
}
