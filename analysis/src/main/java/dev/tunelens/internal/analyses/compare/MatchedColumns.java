package dev.tunelens.internal.analyses.compare;

import dev.tunelens.TraceException;
import dev.tunelens.internal.estimate.AnalysisInput;
import dev.tunelens.internal.model.runs.ColumnName;
import dev.tunelens.internal.model.runs.Level;
import dev.tunelens.internal.model.runs.LevelColumn;
import dev.tunelens.internal.model.runs.Role;
import dev.tunelens.internal.model.runs.Runs;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Chooses the columns whose values must match for two runs to be compared. */
final class MatchedColumns {
  /** These say which problem was solved. Another one is never the change under test. */
  private static final Set<String> PROBLEMS =
      ColumnName.vocabulary(
          "dataset workload benchmark bench benchmarkname query task problem scenario test testname case testcase endpoint operation");

  /** These may say so too, or may name single runs. */
  private static final Set<String> NAMES = ColumnName.vocabulary("command cmd label name");

  private MatchedColumns() {}

  /**
   * The context, and what names the thing measured. Context with a single value on each side, and
   * not the same, is the very difference, as a version is.
   */
  static List<String> of(AnalysisInput baseline, AnalysisInput candidate, boolean gated) {
    Set<String> matched = new LinkedHashSet<>();
    for (AnalysisInput side : List.of(baseline, candidate)) {
      Runs other = (side.equals(baseline) ? candidate : baseline).runs();
      for (LevelColumn column : side.grouping()) {
        Set<String> ours = meanings(side.runs(), column.name());
        Set<String> theirs = meanings(other, column.name());
        if (gated && theirs.isEmpty() && ours.size() > 1) {
          throw TraceException.input(
              "Cannot gate each %s, as only one side records it. Record it on both, or pool them with --by."
                  .formatted(column.name()));
        }
        if (!theirs.isEmpty()
            && !ours.isEmpty()
            && (ours.size() + theirs.size() > 2
                || ours.equals(theirs)
                || (gated && isProblem(column)))) {
          matched.add(column.name());
        }
      }
      Stream.of(Role.PARAMETER, Role.LABEL)
          .flatMap(role -> side.runs().levels(role).stream())
          .filter(
              column -> side.options().by == null && isSubject(column, side.runs(), other, gated))
          .forEach(column -> matched.add(column.name()));
    }
    return List.copyOf(matched);
  }

  private static boolean isSubject(LevelColumn column, Runs own, Runs other, boolean gated) {
    ColumnName name = ColumnName.of(column.name());
    if (!name.isAny(NAMES) && !isProblem(column)) {
      return false;
    }
    Set<String> ours = meanings(own, column.name());
    Set<String> theirs = meanings(other, column.name());
    if (ours.isEmpty() || theirs.isEmpty() || column.levels().get(0).isPlainNumber()) {
      return false;
    }
    if (Collections.disjoint(ours, theirs)) {
      boolean stated = column.field().role() == Role.PARAMETER && !column.field().guessed();
      return (gated && isProblem(column)) || (stated && ours.size() > 1);
    }
    // Run names such as run-1 recur on the other side too, but only among themselves.
    boolean serial =
        column.levels().stream()
                    .map(level -> level.text().replaceAll("\\d+", ""))
                    .distinct()
                    .count()
                == 1
            && ours.size() == own.size();
    return ours.size() > 1 && (column.field().role() == Role.PARAMETER || !serial);
  }

  private static boolean isProblem(LevelColumn column) {
    return ColumnName.of(column.name()).isAny(PROBLEMS);
  }

  private static Set<String> meanings(Runs runs, String name) {
    return runs.findLevels(name).stream()
        .flatMap(column -> column.levels().stream())
        .map(level -> Level.setting(name, level.text()).key())
        .collect(Collectors.toSet());
  }
}
