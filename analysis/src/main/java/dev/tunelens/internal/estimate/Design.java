package dev.tunelens.internal.estimate;

import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.model.runs.Configuration;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.Group;
import dev.tunelens.internal.model.runs.Layer;
import dev.tunelens.internal.model.runs.LevelColumn;
import dev.tunelens.internal.model.runs.MetricColumn;
import dev.tunelens.internal.model.runs.Role;
import dev.tunelens.internal.stats.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How a group's runs were laid out, which decides what can be compared with what. */
public final class Design {

  /** The share of a cross product's cells from which it counts as a grid. */
  private static final double NEARLY_FULL = 0.7;

  /** One configuration, or this share of them, may lie off a grid of at least so many. */
  private static final double MOST_STRAY = 0.1;

  private static final int FEWEST_BESIDE_STRAYS = 5;

  /** Past this many levels a parameter is a continuum, with no means to compare. */
  public static final int MOST_LEVELS = 100;

  /** Without repeats, a line of so many levels is better served by a curve through them. */
  private static final int SMOOTHED_FROM = 15;

  /** So many wild runs can sway a search of up to so many configurations. */
  private static final int MOST_STRAYS = 2;

  private static final int MOST_SWAYED = 500;

  private final int[] rows;
  private final List<LevelColumn> varied;
  private final List<Configuration> configurations;
  private final List<Factor> factors;
  private final List<Integer> centre;
  private final long[] levels;
  private final DesignType type;
  private final List<NoteEntry> notes = new ArrayList<>();

  public Design(Group group) {
    this(group, group.rows());
  }

  /** The design of the runs at one budget, if a search gave larger ones only to its best. */
  public static Design withinBudget(Group group, List<MetricColumn> metrics) {
    Optional<LevelColumn> budget =
        metrics.stream()
            .limit(1)
            .flatMap(metric -> Budgets.find(group, metric).stream())
            .findFirst();
    if (budget.isEmpty()) {
      return new Design(group);
    }
    int[] rows = Budgets.commonest(group, budget.get());
    Design design = new Design(group, rows);
    design.notes.add(
        NoteCode.ONE_BUDGET
            .note(
                "Only the best configurations got larger budgets, so parameters are compared within one budget. Use --by to see each.")
            .at(
                "%s=%s, %s of %s"
                    .formatted(
                        budget.get().name(),
                        budget.get().text(rows[0]),
                        Words.number(rows.length),
                        Words.count(group.rows().length, "run"))));
    return design;
  }

  private Design(Group group, int[] among) {
    int[] known = known(group, among);
    this.rows = withoutStrays(group, known);
    this.varied = group.varied(rows);
    this.configurations = Configuration.of(rows, varied);
    this.factors = Factor.of(varied, configurations);
    this.centre = factors.stream().map(this::commonest).toList();
    this.levels = factors.stream().mapToLong(f -> f.levelsAmong(configurations)).toArray();
    this.type = detect();
    if (rows.length < known.length) {
      Set<Integer> kept = IntStream.of(rows).boxed().collect(Collectors.toSet());
      notes.add(
          NoteCode.RUNS_OFF_GRID
              .note(
                  "A run has a value that no other has, in what is otherwise a grid, and is left out. Check it for a typing error.")
              .at(
                  Words.list(
                      IntStream.of(known)
                          .filter(row -> !kept.contains(row))
                          .mapToObj(group.runs()::id)
                          .toList(),
                      4)));
    }
    if (known.length < among.length) {
      notes.add(
          NoteCode.SETTINGS_UNSET
              .note(
                  "Runs with no recorded settings in a layer that others vary are left out of per-parameter effects.")
              .at(Words.count(among.length - known.length, "run")));
    }
    // A sweep of the release lists every default, so there a constant is no news.
    if (!factors.isEmpty() && !group.key().containsKey(Field.SWEEP.name())) {
      noteConstants(group);
    }
    for (Factor factor : factors) {
      if (factor.parameters().size() > 1) {
        notes.add(
            NoteCode.PARAMETERS_TIED
                .note("Parameters that always move together are reported as one.")
                .at(factor.name()));
      }
    }
  }

  private void noteConstants(Group group) {
    List<String> constant =
        group.runs().levels(Role.PARAMETER).stream()
            .filter(
                p ->
                    !p.isMissing(rows[0])
                        && !p.varies(group.rows())
                        && !group.key().containsKey(p.name()))
            .map(LevelColumn::name)
            .toList();
    if (!constant.isEmpty()) {
      notes.add(
          NoteCode.PARAMETER_CONSTANT
              .note("A parameter that has one value in every run cannot be ranked.")
              .at(Words.list(constant, 4)));
    }
  }

  /** The rows, less those for which nothing is known of a layer that others set. */
  private static int[] known(Group group, int[] among) {
    int[] rows = among;
    for (Layer layer : Layer.values()) {
      List<LevelColumn> own =
          group.runs().levels(Role.PARAMETER).stream()
              .filter(p -> p.field().layer() == layer)
              .toList();
      List<LevelColumn> signs = new ArrayList<>(own);
      if (layer == Layer.PLATFORM) {
        group.runs().findLevels(Field.SETTINGS_RECORDED.name()).ifPresent(signs::add);
      }
      int[] set = Vectors.filter(rows, row -> signs.stream().anyMatch(p -> !p.isMissing(row)));
      // If the others all agree, then set against unset is the very thing that was tried.
      rows = set.length > 0 && own.stream().anyMatch(p -> p.varies(set)) ? set : rows;
    }
    return rows;
  }

  /** The rows, less the few whose lone values are all that keeps the others from being a grid. */
  private static int[] withoutStrays(Group group, int[] rows) {
    List<LevelColumn> varied = group.varied(rows);
    if (varied.size() < 2 || varied.stream().anyMatch(p -> p.distinct(rows) > MOST_LEVELS)) {
      return rows;
    }
    List<Configuration> all = Configuration.of(rows, varied);
    Set<Configuration> strays = new HashSet<>();
    for (LevelColumn parameter : varied) {
      all.stream().collect(Collectors.groupingBy(c -> c.code(parameter))).values().stream()
          .filter(having -> having.size() == 1)
          .forEach(strays::addAll);
    }
    List<Configuration> rest = all.stream().filter(c -> !strays.contains(c)).toList();
    if (strays.isEmpty()
        || strays.size() > Math.max(1, MOST_STRAY * all.size())
        || rest.size() < FEWEST_BESIDE_STRAYS
        || isNearlyFull(varied, all)
        || !isNearlyFull(varied, rest)) {
      return rows;
    }
    return rest.stream().flatMapToInt(c -> IntStream.of(c.rows())).sorted().toArray();
  }

  private static boolean isNearlyFull(List<LevelColumn> varied, List<Configuration> some) {
    double[] counts =
        Factor.of(varied, some).stream()
            .mapToDouble(f -> f.levelsAmong(some))
            .filter(count -> count > 1)
            .toArray();
    return counts.length > 1
        && some.size() >= NEARLY_FULL * DoubleStream.of(counts).reduce(1, (a, b) -> a * b);
  }

  /** The level that most configurations have; unset wins a tie. */
  private int commonest(Factor factor) {
    int[] counts = new int[factor.column().levels().size() + 1];
    configurations.forEach(c -> counts[c.code(factor.column()) + 1]++);
    return IntStream.range(0, counts.length)
            .reduce((a, b) -> counts[b] > counts[a] ? b : a)
            .orElseThrow()
        - 1;
  }

  private DesignType detect() {
    if (factors.isEmpty()) {
      return DesignType.CONSTANT;
    }

    boolean lone = levels.length == 1 && configurations.size() == rows.length;
    if (Arrays.stream(levels).anyMatch(count -> count > MOST_LEVELS)
        || (lone
            && levels[0] >= SMOOTHED_FROM
            && !Double.isNaN(factors.get(0).column().levels().get(0).number()))) {
      return DesignType.SCATTERED;
    }
    if (configurations.stream().allMatch(c -> departures(c).count() <= 1)) {
      return DesignType.ONE_FACTOR;
    }
    return configurations.size() >= NEARLY_FULL * combinations()
        ? DesignType.GRID
        : DesignType.SCATTERED;
  }

  private double combinations() {
    return Arrays.stream(levels).asDoubleStream().reduce(1, (a, b) -> a * b);
  }

  /** Whether parameters were varied together, yet some combination of their values was not run. */
  public boolean leavesUntried() {
    return type != DesignType.ONE_FACTOR && configurations.size() < combinations();
  }

  /** The parameters that vary, with those that always move together in one list. */
  public List<List<LevelColumn>> movingTogether() {
    return factors.stream().map(Factor::parameters).toList();
  }

  /** The factors in which a configuration differs from the centre of a one-factor sweep. */
  private Stream<Factor> departures(Configuration configuration) {
    return IntStream.range(0, factors.size())
        .filter(f -> configuration.code(factors.get(f).column()) != centre.get(f))
        .mapToObj(factors::get);
  }

  /** Whether a configuration is among those that show these factors' effect. */
  public boolean shows(List<Factor> compared, Configuration configuration) {
    for (int f = 0; type == DesignType.ONE_FACTOR && f < factors.size(); f++) {
      Factor factor = factors.get(f);
      if (configuration.code(factor.column()) != centre.get(f) && !compared.contains(factor)) {
        return false;
      }
    }
    return true;
  }

  public DesignType type() {
    return type;
  }

  public boolean isScattered() {
    return type == DesignType.SCATTERED;
  }

  /** The configurations that were tried, whether or not their runs finished. */
  public List<Configuration> configurations() {
    return configurations;
  }

  /** The configurations with only those runs that have a value of the metric. */
  public List<Configuration> measured(Group group, Censoring censoring) {
    MetricColumn metric = censoring.metric();
    return Configuration.of(
        Vectors.filter(
            rows,
            row ->
                (group.runs().isFinished(row) || censoring.counted().get(row))
                    && Double.isFinite(metric.value(row))),
        varied);
  }

  public int[] rows() {
    return rows;
  }

  public List<Factor> factors() {
    return factors;
  }

  public List<NoteEntry> notes() {
    return notes;
  }

  /**
   * Whether a configuration that the main effects cannot explain stands alone. In a grid, odd cells
   * side by side are an interaction. In a search, more than a few are a cliff.
   */
  boolean isStray(List<Configuration> all, int cell, Supplier<BitSet> odd) {
    return switch (type) {
      case GRID ->
          odd.get().get(cell)
              && odd.get().stream()
                  .noneMatch(
                      other ->
                          factors.stream()
                                  .filter(
                                      f ->
                                          all.get(cell).code(f.column())
                                              != all.get(other).code(f.column()))
                                  .count()
                              == 1);
      case SCATTERED ->
          all.size() <= MOST_SWAYED
              && odd.get().get(cell)
              && odd.get().cardinality() <= MOST_STRAYS;
      default -> false;
    };
  }
}
