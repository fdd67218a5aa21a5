package dev.tunelens.internal.stats.surrogate;

import dev.tunelens.internal.stats.Vectors;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** A random split of some points, for cross-validation. */
final class Folds {
  /** Folds are as few as leave each model this many points, since each costs a fit. */
  private static final int ENOUGH_TO_TRAIN = 4000;

  private final int[] order;
  private final int count;

  Folds(int points, long seed) {
    this.order = IntStream.range(0, points).toArray();
    Vectors.shuffle(order, new SplittableRandom(seed));
    int folds = Math.min(points, points < 100 ? 10 : 5);
    while (folds > 2 && points - points / (folds - 1) >= ENOUGH_TO_TRAIN) {
      folds--;
    }
    this.count = folds;
  }

  int count() {
    return count;
  }

  int[] get(int fold) {
    return Arrays.copyOfRange(
        order, fold * order.length / count, (fold + 1) * order.length / count);
  }

  /** At most so many points, at random. */
  int[] first(int most) {
    return Arrays.copyOf(order, Math.min(most, order.length));
  }

  int[] others(int fold) {
    return IntStream.range(0, count)
        .filter(k -> k != fold)
        .flatMap(k -> IntStream.of(get(k)))
        .toArray();
  }
}
