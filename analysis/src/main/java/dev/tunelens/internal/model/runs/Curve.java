package dev.tunelens.internal.model.runs;

import dev.tunelens.internal.stats.Vectors;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What one run reported under one name as it went: points of (step, time, value), in the order of
 * their steps. A step that was reported twice has two points, the later one last.
 *
 * <p>A point takes 8 bytes, 8 more if there are times, and 8 more if the steps are uneven.
 */
public final class Curve implements Serializable {
  private final String name;
  private final double firstStep;
  private final double stride;
  private final double @Nullable [] unevenSteps;
  private final double @Nullable [] times;
  private final double[] values;

  private Curve(String name, double[] steps, double[] times, double[] values) {
    this.name = name;
    this.firstStep = steps.length == 0 ? 0 : steps[0];
    this.stride = steps.length < 2 ? 0 : steps[1] - steps[0];
    boolean even = true;
    boolean timed = false;
    for (int i = 0; i < steps.length; i++) {
      even &= steps[i] == firstStep + i * stride;
      timed |= !Double.isNaN(times[i]);
    }
    this.unevenSteps = even ? null : steps;
    this.times = timed ? times : null;
    this.values = values;
  }

  private Curve(String name, Curve same) {
    this.name = name;
    this.firstStep = same.firstStep;
    this.stride = same.stride;
    this.unevenSteps = same.unevenSteps;
    this.times = same.times;
    this.values = same.values;
  }

  /** The same points under another name. */
  public Curve renamed(String other) {
    return new Curve(other, this);
  }

  public static Builder named(String name) {
    return new Builder(name);
  }

  public String name() {
    return name;
  }

  public int size() {
    return values.length;
  }

  public double step(int point) {
    return unevenSteps == null ? firstStep + point * stride : unevenSteps[point];
  }

  /** Seconds since the run began; NaN if the format does not say. */
  public double time(int point) {
    return times == null ? Double.NaN : times[point];
  }

  /** As it was reported, so it may be NaN or infinite. */
  public double value(int point) {
    return values[point];
  }

  /** The last point at exactly this step; −1 if there is none. */
  public int pointAt(double step) {
    int low = 0;
    int high = size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (step(middle) <= step) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low > 0 && step(low - 1) == step ? low - 1 : -1;
  }

  /** Collects points in any order. Build each curve once it is whole, which frees the slack. */
  public static final class Builder {
    private final String name;
    private double[] steps = {};
    private double[] times = {};
    private double[] values = {};
    private int size;
    private boolean sorted = true;

    private Builder(String name) {
      this.name = name;
    }

    /** Adds a point that has no time. */
    public Builder add(double step, double value) {
      return add(step, Double.NaN, value);
    }

    /** Adds a point. Its step must be finite; its time is in seconds since the run began. */
    public Builder add(double step, double time, double value) {
      if (size == steps.length) {
        steps = Arrays.copyOf(steps, size + size / 2 + 4);
        times = Arrays.copyOf(times, steps.length);
        values = Arrays.copyOf(values, steps.length);
      }
      sorted &= size == 0 || step >= steps[size - 1];
      steps[size] = step;
      times[size] = time;
      values[size++] = value;
      return this;
    }

    public Curve build() {
      if (sorted) {
        return new Curve(
            name,
            Arrays.copyOf(steps, size),
            Arrays.copyOf(times, size),
            Arrays.copyOf(values, size));
      }
      int[] order =
          IntStream.range(0, size)
              .boxed()
              .sorted(Comparator.comparingDouble(i -> steps[i]))
              .mapToInt(i -> i)
              .toArray();
      return new Curve(
          name,
          Vectors.pick(steps, order),
          Vectors.pick(times, order),
          Vectors.pick(values, order));
    }
  }
}
