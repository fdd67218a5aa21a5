package dev.tunelens.internal.analyses.paper;

import dev.tunelens.internal.analyses.impact.ImpactClass;
import dev.tunelens.internal.analyses.impact.ImpactSpec.Impacts;
import dev.tunelens.internal.analyses.paper.PaperSpec.CellBasis;
import dev.tunelens.internal.findings.Column;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.findings.Verdict;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A cell of a heat map.
 *
 * @param published null if the paper has no such cell
 * @param recomputed null if the input cannot give it
 */
record HeatCell(
    PaperFigure figure,
    String workload,
    String parameter,
    String library,
    @Nullable ImpactClass published,
    @Nullable Recomputed recomputed) {
  /**
   * Two rows of the impact analysis.
   *
   * @param impact by the paper's conventions
   * @param tested from all the runs
   * @param difference why the class is not the published one; null if it is, or if there is none
   */
  record Recomputed(Row impact, Row tested, CellBasis basis, @Nullable String difference) {}

  CellBasis basis() {
    return recomputed == null ? CellBasis.ABSENT : recomputed.basis();
  }

  double impact() {
    return recomputed == null ? Double.NaN : recomputed.impact().number(Impacts.IMPACT);
  }

  @Nullable ImpactClass impactClass() {
    return recomputed == null
        ? null
        : constant(recomputed.impact(), Impacts.CLASS, ImpactClass.values());
  }

  @Nullable Boolean agrees() {
    if (recomputed == null || published == null) {
      return null;
    }
    return impactClass() == published;
  }

  @Nullable Verdict verdict() {
    return recomputed == null
        ? null
        : constant(recomputed.tested(), Impacts.VERDICT, Verdict.values());
  }

  /** A cell of the row that has the verdict. */
  @Nullable String tested(Column<String> column) {
    return recomputed == null ? null : recomputed.tested().text(column);
  }

  /** A part of the key of the workload's group. */
  @Nullable String context(String name) {
    return recomputed == null ? null : recomputed.impact().context().get(name);
  }

  @Nullable String difference() {
    return recomputed == null ? null : recomputed.difference();
  }

  private static <T> @Nullable T constant(Row row, Column<T> column, T[] constants) {
    return Stream.of(constants).filter(one -> row.is(column, one)).findFirst().orElse(null);
  }
}
