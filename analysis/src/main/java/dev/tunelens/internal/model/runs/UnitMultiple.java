package dev.tunelens.internal.model.runs;

import dev.tunelens.internal.model.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;

/**
 * A multiple of a unit, such as minutes or GiB.
 *
 * @param size how many of the unit it holds
 * @param from the least value that is shown in it, when a value stands alone
 */
public record UnitMultiple(String name, double size, double from) {
  private static final List<UnitMultiple> SECONDS =
      List.of(
          new UnitMultiple("ns", 1e-9, 0),
          new UnitMultiple("µs", 1e-6, 0.9995e-6),
          new UnitMultiple("ms", 0.001, 1e-4),
          new UnitMultiple("s", 1, 0.9995),
          new UnitMultiple("min", 60, 600),
          new UnitMultiple("h", 3600, 7200));
  private static final List<UnitMultiple> CORE_SECONDS =
      List.of(new UnitMultiple("core-s", 1, 0), new UnitMultiple("core-h", 3600, 36_000));
  private static final List<UnitMultiple> JOULES = powers(1000, "J", "kJ", "MJ", "GJ");
  private static final List<UnitMultiple> BYTES =
      powers(1024, "B", "KiB", "MiB", "GiB", "TiB", "PiB");

  /** The numbers that are easy to read, and then those to put up with for the sake of one unit. */
  private static final List<Range> READABLE =
      List.of(
          new Range(0.1, 1000),
          new Range(0.01, 1000),
          new Range(0.1, 100_000),
          new Range(0.001, 100_000));

  private record Range(double least, double most) {}

  private static List<UnitMultiple> powers(int base, String... names) {
    List<UnitMultiple> all = new ArrayList<>();
    double size = 1;
    for (String name : names) {
      all.add(new UnitMultiple(name, size, size));
      size *= base;
    }
    return List.copyOf(all);
  }

  /** A unit's multiples, rising; none if it has none. */
  public static List<UnitMultiple> of(Unit unit) {
    return switch (unit) {
      case SECONDS -> SECONDS;
      case CORE_SECONDS -> CORE_SECONDS;
      case JOULES -> JOULES;
      case BYTES -> BYTES;
      default -> List.of();
    };
  }

  /** The one for a value that stands alone. The unit must have multiples. */
  static UnitMultiple suiting(double value, Unit unit) {
    List<UnitMultiple> all = of(unit);
    double size = value == 0 ? 1 : Math.abs(value);
    int at = all.size() - 1;
    while (at > 0 && size < all.get(at).from) {
      at--;
    }
    return all.get(at);
  }

  /** One in which all the values are easy to read, if there is one. */
  public static Optional<UnitMultiple> shared(DoubleStream values, Unit unit) {
    List<UnitMultiple> all = of(unit);
    double[] sizes = sizes(values);
    if (all.isEmpty() || sizes.length == 0) {
      return Optional.empty();
    }
    List<UnitMultiple> choices = new ArrayList<>(all);
    choices.add(0, suiting(sizes[sizes.length / 2], unit));
    for (Range range : READABLE) {
      for (UnitMultiple choice : choices) {
        // Beyond the ends of the list, no other would do better.
        if ((sizes[0] >= range.least() * choice.size || choice.equals(all.get(0)))
            && (sizes[sizes.length - 1] < range.most() * choice.size
                || choice.equals(all.get(all.size() - 1)))) {
          return Optional.of(choice);
        }
      }
    }
    return Optional.empty();
  }

  /** The one that suits the typical value of a figure, and keeps its largest short. */
  public static Optional<UnitMultiple> forAxis(DoubleStream values, Unit unit) {
    List<UnitMultiple> all = of(unit);
    double[] sizes = sizes(values);
    if (all.isEmpty() || sizes.length == 0) {
      return Optional.empty();
    }
    double typical = suiting(sizes[sizes.length / 2], unit).size;
    return all.stream()
        .filter(one -> one.size >= typical)
        .filter(one -> sizes[sizes.length - 1] < one.size * (one.size < 1 ? 10_000 : 100_000))
        .findFirst()
        .or(() -> Optional.of(all.get(all.size() - 1)));
  }

  private static double[] sizes(DoubleStream values) {
    return values.map(Math::abs).filter(v -> v > 0 && Double.isFinite(v)).sorted().toArray();
  }

  /** The value, which is finite and in the plain unit, rounded and with this name. */
  public String format(double value) {
    return NumberText.digits(size < 1 ? value * Math.rint(1 / size) : value / size, 3) + " " + name;
  }
}
