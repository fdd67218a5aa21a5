package dev.tunelens.internal.page;

import dev.tunelens.internal.findings.Column;
import dev.tunelens.internal.findings.TableSpec;
import dev.tunelens.internal.model.runs.Role;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A column's heading on the page: words for our own columns, and a user's names as they are. */
final class ColumnHeading {
  private static final Map<String, String> NAMES =
      Map.of(
          "n", "count",
          "p_adjusted", "adjusted p-value",
          "noise_df", "degrees of freedom",
          "pareto", "on the Pareto front",
          "app_id", "application",
          "p999", "99.9th percentile");
  private static final Map<String, String> WORDS =
      Map.of(
          "gpu",
          "GPU",
          "gpus",
          "GPUs",
          "cpu",
          "CPU",
          "gc",
          "GC",
          "rdd",
          "RDD",
          "rss",
          "RSS",
          "sql",
          "SQL",
          "jct",
          "completion time",
          "min",
          "minimum",
          "max",
          "maximum");

  private ColumnHeading() {}

  static String of(Column<?> column, TableSpec<?> table) {
    Object role = column.attributes().get("role");
    Object bound = column.attributes().get("bound");
    if (bound != null) {
      return column
          .name()
          .replaceFirst("_(low|high)_*$", bound.equals("low") ? ", lower bound" : ", upper bound");
    }
    boolean ours =
        role == null
            ? table.columns().stream().anyMatch(own -> own.name().equals(column.name()))
            : role.equals(Role.STATUS.label());
    return ours ? words(column.name()) : column.name();
  }

  static String words(String name) {
    String words =
        Stream.of(NAMES.getOrDefault(name, name).split("_", -1))
            .map(
                word ->
                    WORDS
                        .getOrDefault(word, word)
                        .replaceFirst("^p(\\d[04-9])$", "$1th percentile"))
            .collect(Collectors.joining(" "))
            .replaceFirst(" low$", ", lower bound")
            .replaceFirst(" high$", ", upper bound");
    return words.substring(0, 1).toUpperCase(Locale.ROOT) + words.substring(1);
  }
}
