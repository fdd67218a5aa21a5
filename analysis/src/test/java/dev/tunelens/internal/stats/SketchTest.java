package dev.tunelens.internal.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import java.util.stream.DoubleStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class SketchTest {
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
    one.merge(other);
    for (double p : new double[] {0, 0.1, 0.5, 0.75, 0.99, 1}) {
      double exact = Descriptive.quantiles(values, p)[0];
      assertThat(one.quantiles(p)[0]).isCloseTo(exact, within(0.01 * exact));
    }
  }
}
