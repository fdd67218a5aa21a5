package dev.tunelens.internal.load.stores;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tunelens.internal.model.runs.Curve;
import dev.tunelens.internal.model.runs.SearchRange;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One trial, from any of Optuna's stores. */
final class OptunaTrial {
  static final String CONSTRAINTS = "constraints";

  final long number;

  final Map<String, String> parameters = new LinkedHashMap<>();
  final Map<String, SearchRange> ranges = new LinkedHashMap<>();
  final Map<String, JsonNode> attributes = new LinkedHashMap<>();
  String state;

  /** On the clock of the machine that ran it, as 2025-01-31 08:30:00.123456; may be empty. */
  String start = "";

  String end = "";

  /** Whether each constraint that was recorded is met, by its key. */
  final Map<String, Boolean> constraints = new HashMap<>();

  @Nullable Curve curve;
  private double[] values = {};

  OptunaTrial(long number, String state) {
    this.number = number;
    this.state = state;
  }

  void setParameter(String name, OptunaDistribution distribution, double stored) {
    parameters.put(name, distribution.text(stored));
    if (distribution.range() != null) {
      ranges.put(name, distribution.range());
    }
  }

  void setValue(int objective, double value) {
    int known = values.length;
    if (objective >= known) {
      values = Arrays.copyOf(values, objective + 1);
      Arrays.fill(values, known, objective, Double.NaN);
    }
    values[objective] = value;
  }

  double value(int objective) {
    return objective < values.length ? values[objective] : Double.NaN;
  }

  /** Up to Optuna 4 the constraints are one list. Since 5 each has a key, "constraints:NAME". */
  void setSystemAttribute(String key, JsonNode value) {
    if (key.equals(CONSTRAINTS) && value.isArray()) {
      constraints.put(key, value.valueStream().allMatch(c -> c.asDouble(Double.NaN) <= 0));
    } else if (key.startsWith(CONSTRAINTS + ":")) {
      constraints.put(key, value.asDouble(Double.NaN) <= 0);
    }
  }

  /** Whether this is the other trial, as it was then or later. */
  boolean continues(OptunaTrial other) {
    return (other.start.isEmpty() || start.equals(other.start))
        && (other.end.isEmpty() || end.equals(other.end))
        && parameters.entrySet().containsAll(other.parameters.entrySet());
  }
}
