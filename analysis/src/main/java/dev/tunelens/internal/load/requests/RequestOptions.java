package dev.tunelens.internal.load.requests;

import static java.util.Objects.requireNonNull;

import dev.tunelens.TraceException;
import dev.tunelens.internal.base.NearMatches;
import dev.tunelens.internal.base.Words;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What the user said about files that do not explain themselves.
 *
 * @param columns a column's name for each role that was given
 * @param perSecond how many of the given unit make a second; NaN if none was given
 */
record RequestOptions(Map<String, String> columns, double perSecond) {
  static final Map<String, Double> UNITS = Map.of("s", 1.0, "ms", 1e3, "us", 1e6, "ns", 1e9);

  private static final List<String> ROLES =
      List.of("latency", "start", "end", "ttft", "first_token", "label", "status", "failed");

  static RequestOptions of(Map<String, String> flags) {
    for (String flag : flags.keySet()) {
      if (!flag.equals("columns") && !flag.equals("unit")) {
        throw NearMatches.unknown("option", flag, List.of("columns", "unit"));
      }
    }
    Map<String, String> columns = new LinkedHashMap<>();
    for (String pair : flags.getOrDefault("columns", "").split(",", -1)) {
      String[] parts = pair.strip().split("=", 2);
      if (parts.length == 2 && ROLES.contains(parts[0])) {
        columns.put(parts[0], parts[1]);
      } else if (!pair.isBlank()) {
        throw TraceException.usage(
            "--columns takes pairs such as latency=took, not %s. The roles are %s."
                .formatted(Words.quote(pair), Words.list(ROLES, ROLES.size())));
      }
    }
    String unit = flags.get("unit");
    if (unit != null && !UNITS.containsKey(unit)) {
      throw TraceException.usage("--unit takes s, ms, us or ns, not " + Words.quote(unit) + ".");
    }
    return new RequestOptions(columns, unit == null ? Double.NaN : requireNonNull(UNITS.get(unit)));
  }
}
