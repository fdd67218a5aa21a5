package dev.tunelens.internal.load.requests;

import dev.tunelens.internal.model.requests.Requests;
import dev.tunelens.internal.model.runs.ColumnName;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/** Puts the logs of a folder in the order in which their tests ran. */
final class LogOrder {
  private static final Set<String> EARLIER =
      ColumnName.vocabulary("before old base baseline main master previous");

  private LogOrder() {}

  /**
   * Sorts by the logs' own times. Where those are missing or equal, a name such as "before" leads.
   *
   * @return whether that shows which log is the first
   */
  static boolean sort(List<Requests> logs) {
    boolean timed = logs.stream().noneMatch(log -> Double.isNaN(log.start()));
    Comparator<Requests> order =
        Comparator.<Requests>comparingDouble(log -> timed ? log.start() : 0)
            .thenComparingLong(
                log ->
                    -ColumnName.of(log.name()).words().stream().filter(EARLIER::contains).count());
    logs.sort(order);
    return logs.size() < 2 || order.compare(logs.get(0), logs.get(1)) < 0;
  }
}
