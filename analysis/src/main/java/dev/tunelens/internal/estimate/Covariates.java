package dev.tunelens.internal.estimate;

import dev.tunelens.internal.base.Memo;
import dev.tunelens.internal.model.runs.ColumnName;
import dev.tunelens.internal.model.runs.LevelColumn;
import dev.tunelens.internal.model.runs.Role;
import dev.tunelens.internal.model.runs.Runs;
import dev.tunelens.internal.stats.Projection;
import dev.tunelens.internal.stats.Vectors;
import dev.tunelens.internal.stats.surrogate.Domain;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What differs among runs besides their settings. The design alone decides what counts. */
public final class Covariates {
  /** A label with more levels than this is an id. */
  private static final int MOST_LEVELS = 100;

  /** Columns squared times runs, which is what a fit costs, stays below this. */
  private static final double MOST_WORK = 2e8;

  /** Among more configurations a number gets a parabola, as covariates then hardly follow it. */
  private static final int MOST_CURVED = 500;

  /** Configurations keep their place if no more than one in so many ran in several. */
  private static final int MOSTLY = 4;

  /** Labels that say where or when a run was made. */
  private static final Set<String> PLACES =
      ColumnName.vocabulary(
          """
          host hostname node nodeip ip machine server worker instance gpu cpu device zone region rack
          cluster runner agent pod vm partition queue session batch block day date week version commit sha revision build image driver kernel os
          """);

  /** A trend's two terms, if there is one, and then the blocks. */
  final List<Term> terms = new ArrayList<>();

  final boolean timed;

  /** Whether the terms can be estimated from repeats, and not only between configurations. */
  final boolean repeated;

  /** The places that cannot be told from the parameters' main effects. */
  final List<LevelColumn> aliased = new ArrayList<>();

  /** Whether all repeats of each configuration share a place, and so its luck. */
  final boolean nested;

  private final Sample sample;
  final Scope scope;
  private final Supplier<List<Factor>> factors;
  private final Supplier<Domain> domain;
  private final Supplier<Optional<Projection>> mainEffects;

  /** Which terms a model may have. Each has those before it too. */
  enum Scope {
    NONE,
    BLOCKS,
    WITHIN,
    ALL
  }

  Covariates(Sample sample, Scope scope) {
    this.scope = scope;
    this.sample = sample;
    this.factors =
        Memo.once(
            () ->
                Factor.of(
                    sample.runs.levels(Role.PARAMETER).stream()
                        .filter(p -> p.varies(sample.rows))
                        .toList(),
                    sample.configurations));
    this.domain =
        Memo.once(
            () ->
                ParameterDomain.of(
                    factors.get().stream().map(Factor::column).toList(), sample.cellRows()));
    this.mainEffects = Memo.once(() -> mainEffectsWithout(-1));
    this.repeated =
        scope != Scope.ALL
            || (sample.withinDf() > 0 && 2 * sample.withinDf() >= sample.cells.size());
    if (scope.compareTo(Scope.WITHIN) >= 0) {
      sample.order().map(Term::trend).ifPresent(terms::addAll);
    }
    this.timed = !terms.isEmpty();
    if (timed && sample.withinDf() > 0) {
      // A cold first repeat would otherwise pass for a steep drift.
      terms.add(Term.block("the order of repeats", sample.turns(), false));
    }
    boolean sharesPlace = false;
    for (LevelColumn label : scope == Scope.NONE ? List.<LevelColumn>of() : labels(sample.runs)) {
      int levels = label.distinct(sample.rows);
      int[] codes = IntStream.of(sample.rows).map(label::code).toArray();
      boolean sampled = Draws.isSeed(label) || Draws.isFold(label);
      boolean recurs =
          levels <= Math.min(MOST_LEVELS, codes.length / 2) && isAffordable(codes.length, levels);
      long mixed =
          sample.cells.stream()
              .filter(own -> IntStream.of(own).anyMatch(i -> codes[i] != codes[own[0]]))
              .count();
      if (mixed * (scope == Scope.ALL && !sampled ? MOSTLY : sample.cells.size() + 1)
          > sample.cells.size()) {
        if (recurs) {
          terms.add(Term.block(label.name(), codes, sampled));
        }
      } else if (scope == Scope.ALL && levels > 1 && (!sampled || recurs)) {

        if (mainEffects().filter(fit -> fit.spans(signature(label))).isPresent()) {
          aliased.add(label);
        } else {
          sharesPlace |= !sampled && mainEffects().isPresent();
          if (recurs && 2 * levels <= sample.cells.size()) {
            terms.add(Term.block(label.name(), codes, sampled));
          }
        }
      }
    }
    this.nested = sharesPlace && sample.withinDf() > 0;
    if (scope == Scope.ALL && repeated) {
      sample.stopped().map(Term::stopping).ifPresent(terms::add);
    }
  }

  /** The terms' columns, in order. */
  List<double[]> columns() {
    return terms.stream().flatMap(term -> term.columns().stream()).toList();
  }

  /** Those that an outlier is held against: not the walk, which would bend toward it. */
  List<double[]> rigidColumns() {
    return IntStream.range(0, terms.size())
        .filter(t -> !timed || t != 1)
        .mapToObj(t -> terms.get(t).columns())
        .flatMap(List::stream)
        .toList();
  }

  /**
   * The columns that may be blocks. Any other label may restate the settings or be an outcome, such
   * as the last epoch, and would then absorb its cause.
   */
  public static List<LevelColumn> labels(Runs runs) {
    return Stream.of(Role.REPEAT, Role.LABEL)
        .flatMap(role -> runs.levels(role).stream())
        .filter(label -> isPlace(label) || Draws.isSeed(label) || Draws.isFold(label))
        .toList();
  }

  private static boolean isPlace(LevelColumn label) {
    return ColumnName.of(label.name()).hasAny(PLACES);
  }

  /** An irregular number for each configuration's level. A fit that spans it spans the label. */
  private double[] signature(LevelColumn label) {
    return Vectors.gather(sample.cellRows(), row -> Math.sin(Math.pow(label.code(row) + 2.0, 2)));
  }

  /** The sum of the parameters' main effects on the configurations, unless they are too many. */
  Optional<Projection> mainEffects() {
    return mainEffects.get();
  }

  /** The columns of each of those. */
  List<List<double[]>> factorColumns() {
    return mainEffects().isEmpty()
        ? List.of()
        : IntStream.range(0, factors.get().size())
            .mapToObj(this::terms)
            .filter(own -> !own.isEmpty())
            .toList();
  }

  private List<double[]> terms(int factor) {
    return sample.cells.size() > MOST_CURVED
        ? domain.get().terms(factor, 2)
        : domain.get().terms(factor);
  }

  private Optional<Projection> mainEffectsWithout(int factor) {
    List<double[]> columns = new ArrayList<>();
    for (int f = 0; f < factors.get().size(); f++) {
      columns.addAll(f == factor ? List.of() : terms(f));
      if (!isAffordable(sample.cells.size(), columns.size())) {
        return Optional.empty();
      }
    }
    return Optional.of(Projection.onMean(sample.cells.size()).plus(columns));
  }

  /** A label that cannot be told from this parameter. */
  Optional<LevelColumn> aliasOf(LevelColumn parameter) {
    return aliased.stream()
        .filter(
            label ->
                IntStream.range(0, factors.get().size())
                    .filter(f -> factors.get().get(f).parameters().contains(parameter))
                    .anyMatch(
                        f ->
                            mainEffectsWithout(f)
                                .filter(fit -> !fit.spans(signature(label)))
                                .isPresent()))
        .findFirst();
  }

  private static boolean isAffordable(int rows, int columns) {
    return columns <= 2 * MOST_LEVELS && (double) columns * columns * rows <= MOST_WORK;
  }
}
