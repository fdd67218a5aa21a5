package dev.tunelens.internal.load.tables;

import dev.tunelens.internal.load.rawtable.TextColumn;
import dev.tunelens.internal.model.runs.MetricNames;
import dev.tunelens.internal.model.runs.Role;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Weighs whether each open column is an output or an input, in log odds of an output. Inputs form a
 * design: they are round, crossed or evenly sampled. Outputs add nothing to the design, or vary
 * between its repeats. The weights are set by judgement.
 */
final class RoleEvidence {
  /** The share of all combinations from which columns count as crossed. Sweeps get cut short. */
  private static final double CROSSED = 0.7;

  private final ColumnRoles roles;
  private final RowSample sample;
  private final Map<TextColumn, Double> odds = new HashMap<>();

  /** The design so far: each row's cell, and the cells of a full grid. */
  private int[] cells;

  private double grid = 1;

  private RoleEvidence(ColumnRoles roles) {
    this.roles = roles;
    this.sample = roles.sample();
    this.cells = new int[sample.size()];
  }

  static Map<TextColumn, Double> of(ColumnRoles roles, List<TextColumn> open) {
    return new RoleEvidence(roles).weigh(open);
  }

  private Map<TextColumn, Double> weigh(List<TextColumn> open) {
    for (TextColumn column : open) {
      ValueProfile profile = roles.profile(column);
      odds.put(column, Vocabulary.evidence(profile) + ofValues(profile));
    }
    for (TextColumn column : open) {
      if (odds(column) > 0 && isSwept(column, open)) {
        odds.put(column, ofValues(roles.profile(column)));
        roles.doubt(column, Role.METRIC);
      }
    }
    for (Role role : List.of(Role.CONTEXT, Role.PARAMETER, Role.REPEAT)) {
      roles.with(role).forEach(column -> join(sample.codes(column)));
    }
    // The likeliest inputs get the first chance to explain the rest.
    List<TextColumn> varied =
        open.stream()
            .filter(column -> roles.profile(column).distinct > 1)
            .sorted(Comparator.comparingDouble(column -> Math.signum(odds(column))))
            .toList();
    varied.forEach(column -> odds.merge(column, ofDesign(column), Double::sum));
    for (TextColumn column : open) {
      ValueProfile profile = roles.profile(column);
      // Any few values look evenly spread.
      if (profile.isFree() && profile.looksSampled()) {
        odds.merge(column, -Math.min(3.5, profile.numbers.length / 12.0), Double::sum);
      }
    }
    return odds;
  }

  /**
   * A load or a delay may be set as well as measured. One that was set climbs through round numbers
   * over a wide range, stands before the irregular results, and tells apart rows that the columns
   * before it do not.
   */
  private boolean isSwept(TextColumn column, List<TextColumn> open) {
    ValueProfile profile = roles.profile(column);
    int at = open.indexOf(column);
    if (!profile.climbsInRoundSteps()
        || MetricNames.field(column.name()).quality()
        || open.subList(0, at).stream().anyMatch(c -> roles.profile(c).isFree())
        || open.stream().noneMatch(c -> roles.profile(c).isFree())) {
      return false;
    }
    int[] before = new int[sample.size()];
    for (TextColumn other : open.subList(0, at)) {
      before = RowSample.combined(before, sample.codes(other));
    }
    return RowSample.levels(RowSample.combined(before, sample.codes(column)))
        >= 3 * RowSample.levels(before);
  }

  private double odds(TextColumn column) {
    return odds.getOrDefault(column, 0.0);
  }

  private static double ofValues(ValueProfile column) {
    if (!column.numeric) {
      return column.isFlags() ? -1 : -3;
    }
    if (column.distinct < 2) {
      return column.isRound() ? -0.25 : 0.25;
    }
    if (column.isRound()) {
      return column.isDiscrete() ? -2 : -1.5;
    }
    return column.isDiscrete() && column.hasFewDigits() ? -0.5 : 1;
  }

  /** Sets a column against the design so far, which it joins if it is an input. */
  private double ofDesign(TextColumn column) {
    ValueProfile profile = roles.profile(column);
    int[] codes = sample.codes(column);
    int rows = sample.size();
    int levels = RowSample.levels(codes);
    int before = RowSample.levels(cells);
    int after = RowSample.levels(RowSample.combined(cells, codes));
    if (after == before) {
      boolean complete = before >= CROSSED * grid && rows >= 4;
      boolean follows = 3 * before <= 2 * rows && 4 * before >= grid;
      return complete && !profile.isRound() ? 2 : complete || follows ? 1 : 0;
    }
    boolean balanced = RowSample.isBalanced(codes);
    if (2 * levels <= rows
        && after >= CROSSED * before * levels
        && (balanced || !profile.isFree())) {
      boolean first = before == 1;
      if (balanced || odds(column) < 0) {
        join(codes);
        return (balanced ? -2 : -1) - (first ? 0 : 1.5);
      }
    }
    // A measurement does not repeat to the last digit, and equally often, unless its inputs do.
    boolean repeated = balanced && 2 * levels <= rows && levels >= 4;
    if (odds(column) < 0 || repeated) {
      join(codes);
      // Values that were drawn at random tell the rows apart without making a grid.
      grid *= !profile.hasFewDigits() || profile.isFree() ? rows : 1;
      return repeated ? -2 : profile.isDiscrete() ? -0.5 : 0;
    }
    return before > 1 && 3 * before <= 2 * rows && !profile.looksSampled() ? 1 : 0;
  }

  private void join(int[] codes) {
    if (RowSample.levels(codes) > 1) {

      cells = RowSample.combined(cells, codes);
      grid *= RowSample.levels(codes);
    }
  }
}
