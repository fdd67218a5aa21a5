package dev.tunelens.internal.load.tables;

import static dev.tunelens.internal.load.tables.MetricCell.number;

import dev.tunelens.internal.load.rawtable.TextColumn;
import dev.tunelens.internal.model.runs.Better;
import dev.tunelens.internal.model.runs.Role;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Ray Tune marks a trial as done when it stops it. A training function that returns by itself has
 * made its last report by then, so the trials that ran to their end may be those not marked.
 */
final class RayEndings {
  private RayEndings() {}

  static boolean isDone(String cell) {
    return cell.equalsIgnoreCase("true") || cell.equals("1");
  }

  /**
   * Sets the statuses from how far each trial got, if some that got to the end are not done, or a
   * scheduler stopped the others.
   */
  static void amend(ColumnRoles roles, TextColumn iterations) {
    TextColumn done = roles.statusColumn().orElse(null);
    if (done == null) {
      return;
    }
    IntPredicate marked = row -> isDone(done.text(row));
    double most =
        rows(roles).mapToDouble(row -> number(iterations, row)).filter(n -> n > 0).max().orElse(0);
    // A tuned number of epochs gives each trial an end of its own.
    TextColumn budget =
        roles.with(Role.PARAMETER).stream()
            .filter(
                column ->
                    rows(roles).allMatch(row -> number(iterations, row) <= number(column, row))
                        && rows(roles)
                            .anyMatch(
                                row ->
                                    number(column, row) == most && number(iterations, row) == most))
            .findFirst()
            .orElse(null);
    IntPredicate whole =
        row -> number(iterations, row) == (budget == null ? most : number(budget, row));
    IntPredicate stopped = marked.and(whole.negate()).and(row -> number(iterations, row) > 0);
    boolean target = outscore(roles, stopped, whole);
    if (rows(roles).noneMatch(whole.and(marked.negate()))
        && (target || !wereScheduled(roles, iterations, stopped, whole))) {
      return;
    }
    String early = target ? "COMPLETE" : "PRUNED";
    TextColumn states = new TextColumn("state");
    rows(roles)
        .forEach(
            row ->
                states.add(
                    row, whole.test(row) ? "COMPLETE" : marked.test(row) ? early : "RUNNING"));
    roles.status(states, StatusWords::ofWord);
  }

  /**
   * A trial may also end when it converges, or after as many steps as its settings make. A
   * scheduler shows by stopping several at one rung, with each rung at least twice the last, or by
   * stopping only those that trail all of several others.
   */
  private static boolean wereScheduled(
      ColumnRoles roles, TextColumn iterations, IntPredicate stopped, IntPredicate whole) {
    double[] ends = rows(roles).filter(stopped).mapToDouble(r -> number(iterations, r)).toArray();
    if (ends.length == 0
        || roles.with(Role.PARAMETER).stream()
            .anyMatch(column -> setsLength(roles, column, iterations, stopped.or(whole)))) {
      return false;
    }
    double[] rungs = DoubleStream.of(ends).sorted().distinct().toArray();
    return (rungs.length < ends.length
            && IntStream.range(1, rungs.length).allMatch(i -> rungs[i] >= 2 * rungs[i - 1]))
        || (rows(roles).filter(whole).count() > 1 && outscore(roles, whole, stopped));
  }

  /** Whether the iterations are about proportional to a parameter, or to its inverse. */
  private static boolean setsLength(
      ColumnRoles roles, TextColumn parameter, TextColumn iterations, IntPredicate ended) {
    return IntStream.of(-1, 1)
        .mapToObj(
            power ->
                rows(roles)
                    .filter(ended)
                    .mapToDouble(r -> number(iterations, r) * Math.pow(number(parameter, r), power))
                    .summaryStatistics())
        .anyMatch(ratios -> ratios.getMax() < 1.25 * ratios.getMin());
  }

  /** Whether these trials all beat the others on some score. Stopped ones then met a target. */
  private static boolean outscore(ColumnRoles roles, IntPredicate these, IntPredicate others) {
    for (TextColumn score : roles.with(Role.METRIC)) {
      Better better = roles.field(score).better();
      if (roles.field(score).quality() && better != Better.UNKNOWN) {
        IntToDoubleFunction merit = row -> better.merit(number(score, row));
        double best = rows(roles).filter(others).mapToDouble(merit).max().orElse(0);
        if (rows(roles).filter(these).mapToDouble(merit).allMatch(own -> own > best)) {
          return true;
        }
      }
    }
    return false;
  }

  private static IntStream rows(ColumnRoles roles) {
    return IntStream.range(0, roles.table.size());
  }
}
