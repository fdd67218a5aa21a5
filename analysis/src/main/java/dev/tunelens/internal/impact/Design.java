package dev.tunelens.internal.impact;

import dev.tunelens.internal.base.Notice;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.model.Configuration;
import dev.tunelens.internal.model.Group;
import dev.tunelens.internal.model.Layer;
import dev.tunelens.internal.model.LevelColumn;
import dev.tunelens.internal.model.MetricColumn;
import dev.tunelens.internal.model.Role;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How a group's runs were laid out, which decides what can be compared with what. */
public final class Design {
  static final String ONE_FACTOR = "one-factor";
  static final String GRID = "grid";
  static final String SCATTERED = "scattered";
  static final String CONSTANT = "constant";

  /** The share of a cross product's cells from which it counts as a grid. */
  private static final double NEARLY_FULL = 0.7;

  /** Past this many levels a parameter is a continuum, with no means to compare. */
  private static final int MOST_LEVELS = 100;

  private final int[] rows;
  private final List<LevelColumn> varied;
  private final List<Configuration> configurations;
  private final List<Factor> factors;
  private final List<Integer> centre;
  private final String name;
  private final List<Notice> notices = new ArrayList<>();

  public Design(Group group) {
    this.rows = known(group);
    this.varied = group.varied(rows);
    this.configurations = Configuration.of(rows, varied);
    this.factors = Factor.of(varied, configurations);
    this.centre = factors.stream().map(this::commonest).toList();
    this.name = detect();
    if (rows.length < group.rows().length) {
      notices.add(
          Notice.info(
                  "settings-unset",
                  "Runs with no recorded settings in a layer that others vary are left out of per-parameter effects.")
              .at(Words.count(group.rows().length - rows.length, "run")));
    }
    factors.stream()
        .filter(factor -> factor.parameters().size() > 1)
        .forEach(
            factor ->
                notices.add(
                    Notice.info(
                            "parameters-tied",
                            "Parameters that always move together are reported as one.")
                        .at(factor.name())));
  }

  /** The rows, less those for which nothing is known of a layer that others set. */
  private static int[] known(Group group) {
    int[] rows = group.rows();
    for (Layer layer : Layer.values()) {
      List<LevelColumn> own =
          group.runs().levels(Role.PARAMETER).stream()
              .filter(p -> p.field().layer() == layer)
              .toList();
      int[] set =
          IntStream.of(rows).filter(row -> own.stream().anyMatch(p -> !p.isMissing(row))).toArray();
      // If the others all agree, then set against unset is the very thing that was tried.
      rows = set.length > 0 && own.stream().anyMatch(p -> p.varies(set)) ? set : rows;
    }
    return rows;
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

  private String detect() {
    if (factors.isEmpty()) {
      return CONSTANT;
    }
    long[] levels =
        factors.stream()
            .mapToLong(
                f -> configurations.stream().mapToInt(c -> c.code(f.column())).distinct().count())
            .toArray();
    if (Arrays.stream(levels).anyMatch(count -> count > MOST_LEVELS)) {
      return SCATTERED;
    }
    if (configurations.stream().allMatch(c -> departures(c).count() <= 1)) {
      return ONE_FACTOR;
    }
    double cells = Arrays.stream(levels).asDoubleStream().reduce(1, (a, b) -> a * b);
    return configurations.size() >= NEARLY_FULL * cells ? GRID : SCATTERED;
  }

  /** The factors in which a configuration differs from the centre of a one-factor sweep. */
  private Stream<Factor> departures(Configuration configuration) {
    return IntStream.range(0, factors.size())
        .filter(f -> configuration.code(factors.get(f).column()) != centre.get(f))
        .mapToObj(factors::get);
  }

  /** Whether a configuration is among those that show these factors' effect. */
  boolean shows(List<Factor> compared, Configuration configuration) {
    return !name.equals(ONE_FACTOR) || departures(configuration).allMatch(compared::contains);
  }

  /** one-factor, grid or scattered; constant when no parameter varies. */
  public String name() {
    return name;
  }

  /** The configurations that were tried, whether or not their runs finished. */
  public List<Configuration> configurations() {
    return configurations;
  }

  /** The configurations with only those runs that have a value of the metric. */
  List<Configuration> measured(Group group, MetricColumn metric) {
    return Configuration.of(
        IntStream.of(rows)
            .filter(row -> group.runs().isFinished(row) && Double.isFinite(metric.value(row)))
            .toArray(),
        varied);
  }

  List<Factor> factors() {
    return factors;
  }

  List<Notice> notices() {
    return notices;
  }
}
