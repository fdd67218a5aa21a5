package dev.tunelens.internal.model;

import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/** The unit of a number. */
public enum Unit {
  NONE(""),
  SECONDS("seconds"),
  CORE_SECONDS("core-seconds"),
  JOULES("joules"),
  BYTES("bytes"),
  /** In the currency of the prices that the user gave. */
  MONEY("money"),
  RECORDS_PER_SECOND("records/s"),
  BYTES_PER_SECOND("bytes/s"),
  FRACTION("fraction"),
  COUNT("count"),
  PROBABILITY("probability");

  private final String label;

  Unit(String label) {
    this.label = label;
  }

  /** The unit with this label, or {@link #NONE}. */
  public static Unit named(String label) {
    for (Unit unit : values()) {
      if (unit.label.equals(label)) {
        return unit;
      }
    }
    return NONE;
  }

  public @Nullable String label() {
    return this == NONE ? null : label;
  }

  /** Whether noise grows with the value, as it does for times, energies and rates. */
  public boolean multiplicative() {
    return switch (this) {
      case SECONDS, CORE_SECONDS, JOULES, BYTES, MONEY, RECORDS_PER_SECOND -> true;
      default -> false;
    };
  }

  /** The step that values show they were rounded to: 1 for times that are all whole, or else 0. */
  public double evidentStep(DoubleStream values) {
    return this == SECONDS && values.allMatch(value -> value == Math.rint(value)) ? 1 : 0;
  }
}
