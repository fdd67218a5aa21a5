package dev.tunelens.internal.analyses.scaling;

import dev.tunelens.TraceException;
import dev.tunelens.internal.model.runs.Level;
import dev.tunelens.internal.model.runs.LevelColumn;
import dev.tunelens.internal.model.runs.MetricColumn;
import dev.tunelens.internal.model.runs.NumberText;
import dev.tunelens.internal.model.runs.RunColumn;
import dev.tunelens.internal.model.runs.Runs;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntToDoubleFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A number for each run, from columns of any role; NaN where a run has none.
 *
 * @param sources the columns that it is made from
 */
record RunNumbers(String name, List<String> sources, IntToDoubleFunction values) {
  static final RunNumbers ONE = new RunNumbers("", List.of(), row -> 1);

  private static final String EXECUTORS = "spark.executor.instances";
  private static final String EXECUTOR_CORES = "spark.executor.cores";
  private static final String TOTAL_CORES = "total_cores";
  private static final String LOCAL_MASTER = "spark.master";
  private static final Pattern THREADS = Pattern.compile("local\\[(\\d{1,6})(,\\d+)?]");

  /** Names for the size of a cluster, without case or punctuation, the likeliest first. */
  private static final List<Pattern> CLUSTER_SIZE =
      Stream.of(
              counted("core|v?cpu") + "|sparkcoresmax",
              counted("executor") + "|sparkexecutorinstances",
              counted("gpu|replica|worker") + "|worldsize",
              counted("machine|instance|node|host|server|vm") + "|clustersize|scaleout",
              counted("thread|proc|processe?|processor|slot") + "|sparkexecutorcores|parallelism")
          .map(Pattern::compile)
          .toList();

  private static String counted(String nouns) {
    return "(n|num|number|numberof|total)?(" + nouns + ")s|(" + nouns + ")count";
  }

  double at(int row) {
    return values.applyAsDouble(row);
  }

  boolean isPositive(int row) {
    return at(row) > 0 && Double.isFinite(at(row));
  }

  /** A value as it stands in a sentence. */
  String format(double value) {
    return name + "=" + NumberText.exact(value);
  }

  /** The column that a flag names. */
  static RunNumbers named(Runs runs, String flag, String name) {
    RunNumbers axis = of(runs.column(name));
    if (IntStream.range(0, runs.size()).allMatch(row -> Double.isNaN(axis.at(row)))) {
      throw TraceException.usage(flag + " needs a column of numbers, and " + name + " holds none.");
    }
    return axis;
  }

  private static RunNumbers of(RunColumn column) {
    IntToDoubleFunction values =
        column instanceof MetricColumn metric
            ? metric::value
            : row -> number(((LevelColumn) column).level(row));
    return new RunNumbers(column.name(), List.of(column.name()), values);
  }

  private static double number(@Nullable Level level) {
    if (level == null) {
      return Double.NaN;
    }
    if (!Double.isNaN(level.number())) {
      return level.number();
    }
    Matcher local = THREADS.matcher(level.text());
    return local.matches()
        ? Double.parseDouble(local.group(1))
        : Level.setting("", level.text()).number();
  }

  /** The column that the user named, or else the one that {@link #guess} finds. */
  static RunNumbers scale(Runs runs, String name) {
    if (name.isEmpty()) {
      return guess(runs)
          .orElseThrow(
              () ->
                  TraceException.usage(
                      "No column is known to count cores, executors or machines. Name one with --over; 'describe' lists the columns."));
    }
    boolean derived =
        name.equals(TOTAL_CORES) && runs.columns().stream().noneMatch(c -> c.name().equals(name));
    return (derived ? totalCores(runs) : Optional.<RunNumbers>empty())
        .orElseGet(() -> named(runs, "--over", name));
  }

  /** Total cores, executors or machines, whichever the runs have; one that varies comes first. */
  static Optional<RunNumbers> guess(Runs runs) {
    List<RunNumbers> found = new ArrayList<>();
    totalCores(runs).ifPresent(found::add);
    for (Pattern pattern : CLUSTER_SIZE) {
      runs.columns().stream()
          .filter(column -> pattern.matcher(bare(column.name())).matches())
          .map(RunNumbers::of)
          .forEach(found::add);
    }
    runs.findLevels(LOCAL_MASTER).map(RunNumbers::of).ifPresent(found::add);
    return Stream.concat(
            found.stream().filter(axis -> axis.distinct(runs.allRows()) > 1),
            found.stream().filter(axis -> axis.distinct(runs.allRows()) > 0))
        .findFirst();
  }

  /** A name without case or punctuation. */
  static String bare(String name) {
    return name.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]", "");
  }

  private static Optional<RunNumbers> totalCores(Runs runs) {
    return runs.findLevels(EXECUTORS)
        .map(RunNumbers::of)
        .flatMap(
            executors ->
                runs.findLevels(EXECUTOR_CORES)
                    .map(RunNumbers::of)
                    .map(
                        cores ->
                            new RunNumbers(
                                TOTAL_CORES,
                                List.of(EXECUTORS, EXECUTOR_CORES),
                                row -> executors.at(row) * cores.at(row))));
  }

  /** The number of different positive values. */
  long distinct(int[] rows) {
    return IntStream.of(rows).filter(this::isPositive).mapToDouble(this::at).distinct().count();
  }

  /** The rows with each value, rising. */
  Collection<int[]> split(int[] rows) {
    Map<Double, List<Integer>> parts = new TreeMap<>();
    for (int row : rows) {
      parts.computeIfAbsent(at(row), value -> new ArrayList<>()).add(row);
    }
    return parts.values().stream()
        .map(part -> part.stream().mapToInt(Integer::intValue).toArray())
        .toList();
  }
}
