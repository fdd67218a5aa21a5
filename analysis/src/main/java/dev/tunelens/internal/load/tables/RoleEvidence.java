package dev.tunelens.internal.load.tables;

import dev.tunelens.internal.load.rawtable.TextColumn;
import dev.tunelens.internal.model.runs.MetricNames;
import dev.tunelens.internal.model.runs.Role;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Weighs whether each open column is an output or an input, in log odds of an output. Inputs form a
 * design: they are round, crossed or evenly sampled. Outputs add nothing to the design, vary
 * between its repeats, depend on it, or move together. The weights are set by judgement.
 */
final class RoleEvidence {
  /** The share of all combinations from which columns count as crossed. Sweeps get cut short. */
  private static final double CROSSED = 0.7;

  /** How many columns any one is compared with, so that wide tables take linear time. */
  private static final int COMPARED = 8;

  private final ColumnRoles roles;
  private final RowSample sample;
  private final Map<TextColumn, Double> odds = new HashMap<>();

  /** The design so far: its columns' codes, each row's cell, and the cells of a full grid. */
  private final List<int[]> factors = new ArrayList<>();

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
    List<TextColumn> free = open.stream().filter(c -> roles.profile(c).isFree()).toList();
    for (int i = 0; i < free.size(); i++) {
      List<TextColumn> near =
          free.subList(Math.max(0, i - COMPARED / 2), Math.min(free.size(), i + 1 + COMPARED / 2));
      odds.merge(free.get(i), ofDependence(free.get(i), near), Double::sum);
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
      factors.add(codes);
      cells = RowSample.combined(cells, codes);
      grid *= RowSample.levels(codes);
    }
  }

  /** For a column of many values, which was either sampled or measured. */
  private double ofDependence(TextColumn column, List<TextColumn> near) {
    ValueProfile profile = roles.profile(column);
    int levels = RowSample.levels(sample.codes(column));
    if (factors.stream()
        .filter(codes -> 3 * RowSample.levels(codes) <= levels)
        .limit(COMPARED)
        .anyMatch(codes -> sample.dependsOn(column, codes))) {
      return 1.5;
    }
    // A sampled input may drive an output, so one partner proves less than two.
    long partners =
        near.stream()
            .filter(other -> other != column && Math.abs(sample.correlation(column, other)) > 0.7)
            .count();
    if (profile.looksSampled()) {
      // Any few values look evenly spread.
      return Math.min(partners, 2) * 0.5 - Math.min(3.5, profile.numbers.length / 12.0);
    }
    return Math.min(partners, 2) * 0.75 + (profile.numbers.length >= 30 ? 0.5 : 0);
  }
}
