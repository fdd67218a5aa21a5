package dev.tunelens.internal.analyses.describe;

import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.Level;
import dev.tunelens.internal.model.runs.LevelColumn;
import dev.tunelens.internal.model.runs.MetricColumn;
import dev.tunelens.internal.model.runs.NumberText;
import dev.tunelens.internal.model.runs.RunColumn;
import dev.tunelens.internal.stats.Descriptive;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What a column holds, over this many runs. */
record ColumnProfile(RunColumn column, int size) {
  Field field() {
    return column.field();
  }

  /** Null for a metric. */
  @Nullable Integer levels() {
    return column instanceof LevelColumn own ? own.levels().size() : null;
  }

  long missing() {
    return IntStream.range(0, size).filter(column::isMissing).count();
  }

  /** Its range, or its first few levels. */
  String values() {
    if (column instanceof LevelColumn own) {
      List<Level> levels = own.levels();
      boolean range =
          levels.size() > 3 && levels.stream().allMatch(level -> !Double.isNaN(level.number()));
      return range
          ? levels.get(0).text() + " to " + levels.get(levels.size() - 1).text()
          : Words.list(levels.stream().map(Level::text).toList(), 3);
    }
    MetricColumn metric = (MetricColumn) column;
    double[] finite =
        IntStream.range(0, size).mapToDouble(metric::value).filter(Double::isFinite).toArray();
    return DoubleStream.of(Descriptive.quantiles(finite, 0, 1))
        .mapToObj(end -> NumberText.number(end, column.field().unit()))
        .distinct()
        .collect(Collectors.joining(" to "));
  }
}
