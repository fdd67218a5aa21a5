package dev.tunelens.internal.model.runs;

import dev.tunelens.TraceException;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.io.DamagedRow;
import java.math.BigDecimal;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * A run's objective at each iteration. It is kept as the text of a label, {@code 0:2.3 1:0.9}, so
 * that it follows its run through selections, joins and every saved form.
 */
public final class History {
  public static final Field FIELD = Field.of("objective_history", Role.LABEL);

  private History() {}

  /** Adds one row of a file to a run's values. */
  public static void add(Map<Double, Double> values, double iteration, double value) {
    if (!(iteration >= 0 && Double.isFinite(iteration))) {
      throw new DamagedRow("iteration is missing or below 0");
    }
    if (values.putIfAbsent(iteration, value) != null) {
      throw new DamagedRow("an earlier row has the same run and iteration");
    }
  }

  /** The label for these values, by iteration. */
  public static String format(SortedMap<Double, Double> values) {
    return values.entrySet().stream()
        .map(entry -> number(entry.getKey()) + ":" + number(entry.getValue()))
        .collect(Collectors.joining(" "));
  }

  private static String number(double value) {
    return Double.isFinite(value) ? Level.format(BigDecimal.valueOf(value)) : "NaN";
  }

  /** The curve in a label, unless it is malformed. */
  static Optional<Curve> curve(String label) {
    try {
      Curve.Builder curve = Curve.named(FIELD.name());
      parse(label).forEach(curve::add);
      return Optional.of(curve.build());
    } catch (TraceException e) {
      // Whoever needs the curve parses the label, and so reports it.
      return Optional.empty();
    }
  }

  /** The values of a label, by iteration. One that was not finite is NaN. */
  public static SortedMap<Double, Double> parse(String label) {
    SortedMap<Double, Double> values = new TreeMap<>();
    for (String pair : label.split(" ", -1)) {
      String[] parts = pair.split(":", -1);
      double iteration = Level.literal(parts[0]).number();
      if (parts.length != 2 || Double.isNaN(iteration)) {
        throw TraceException.input(
            "%s holds %s where ITERATION:VALUE belongs. Fix it, or name another column with --objective."
                .formatted(FIELD.name(), Words.quote(pair)));
      }
      values.put(iteration, Level.literal(parts[1]).number());
    }
    return values;
  }
}
