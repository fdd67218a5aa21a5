package dev.tunelens.internal.estimate;

import dev.tunelens.internal.base.Parallel;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.model.runs.Level;
import dev.tunelens.internal.model.runs.LevelColumn;
import dev.tunelens.internal.model.runs.NumberText;
import dev.tunelens.internal.stats.surrogate.Domain;
import dev.tunelens.internal.stats.surrogate.Feature;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Translates between parameter columns and the arrays that a surrogate model is fitted on. */
public final class ParameterDomain {
  private ParameterDomain() {}

  /** Takes the parameters, and one row for each configuration. */
  public static Domain of(List<LevelColumn> columns, int[] rows) {
    return new Domain(Parallel.map(columns, column -> feature(column, rows)), rows);
  }

  private static Feature feature(LevelColumn column, int[] rows) {
    return new Feature(
        IntStream.of(rows).map(column::code).toArray(),
        column.levels().stream().mapToDouble(Level::number).toArray());
  }

  /** When a feature is set: "optimizer is sgd", "layers >= 3"; empty if it is not conditional. */
  public static String condition(Domain domain, int feature, IntFunction<LevelColumn> columns) {
    int parent = domain.parent(feature);
    if (parent < 0) {
      return "";
    }
    LevelColumn column = columns.apply(parent);
    int[] all = domain.codesWhereSet(parent, parent);
    int[] some = domain.codesWhereSet(parent, feature);
    List<String> levels =
        IntStream.of(some).mapToObj(column.levels()::get).map(NumberText::level).toList();
    int k = some.length;
    if (k > 1 && !Double.isNaN(column.levels().get(all[all.length - 1]).number())) {
      if (some[0] == all[all.length - k]) {
        return column.name() + " >= " + levels.get(0);
      }
      if (some[k - 1] == all[k - 1]) {
        return column.name() + " <= " + levels.get(k - 1);
      }
    }
    return column.name() + " is " + Words.either(levels, 4);
  }
}
