package dev.tunelens.internal.estimate;

import dev.tunelens.TraceException;
import dev.tunelens.internal.base.NoteCode;
import dev.tunelens.internal.base.NoteEntry;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.Better;
import dev.tunelens.internal.model.runs.Field;
import dev.tunelens.internal.model.runs.Level;
import dev.tunelens.internal.model.runs.LevelColumn;
import dev.tunelens.internal.model.runs.MetricColumn;
import dev.tunelens.internal.model.runs.NameClashes;
import dev.tunelens.internal.model.runs.NumberText;
import dev.tunelens.internal.model.runs.Runs;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Adds what runs cost as metrics: core-seconds, and money once there are prices. */
public final class Costs {
  private static final Pattern CORES =
      Pattern.compile("(?i)((n|num|total)[._ ]?)?(cores|v?cpus)|(core|v?cpu)[._ ]count");
  private static final Pattern CORES_EACH =
      Pattern.compile(
          "(?i)(spark\\.)?(executor|worker)[._ ]cores|(cores|v?cpus)[._ ]per[._ ](executor|worker|node|machine|instance)");
  private static final Pattern MACHINES =
      Pattern.compile(
          "(?i)(spark\\.)?executor[._ ]instances|((n|num)[._ ]?)?(executor|worker|node|machine|instance)(s|[._ ]count)");
  private static final Pattern CORES_IN_ALL = Pattern.compile("spark\\.cores\\.max");

  private Costs() {}

  /** The runs, with core-seconds worked out from their settings if they record none. */
  public static Runs withCoreSeconds(Runs runs) {
    List<LevelColumn> factors = coreCount(runs);
    if (runs.inUnit(Unit.CORE_SECONDS).isPresent() || factors.isEmpty() || runs.time().isEmpty()) {
      return runs;
    }
    MetricColumn time = runs.time().get();
    String formula =
        time.name() + factors.stream().map(f -> " × " + f.name()).collect(Collectors.joining());
    return with(
        runs,
        Field.metric(NameClashes.free("core_seconds", runs::has), Unit.CORE_SECONDS, Better.LOW),
        row ->
            factors.stream()
                .mapToDouble(f -> number(f, row))
                .reduce(time.value(row), (a, b) -> a * b),
        formula);
  }

  /** The columns whose product is the number of cores; none if that is not known. */
  private static List<LevelColumn> coreCount(Runs runs) {
    Optional<LevelColumn> machines = named(runs, MACHINES);
    Optional<LevelColumn> each = named(runs, CORES_EACH);
    if (machines.isPresent() && each.isPresent()) {
      return List.of(each.get(), machines.get());
    }
    Optional<LevelColumn> cores = named(runs, CORES);
    // Beside a count of machines, plain "cores" are those of one machine.
    if (machines.isPresent()
        && cores.filter(c -> !c.name().toLowerCase(Locale.ROOT).startsWith("total")).isPresent()) {
      return List.of(cores.get(), machines.get());
    }
    return named(runs, CORES_IN_ALL).or(() -> cores).or(() -> each).stream().toList();
  }

  /** The runs with the metric {@code cost}, in the currency of the prices. */
  public static Runs priced(Runs given, double perCoreHour, double perKwh) {
    if (!(perCoreHour >= 0 && perKwh >= 0 && Double.isFinite(perCoreHour + perKwh))) {
      throw TraceException.usage("A price must be a number, 0 or more, such as 0.05.");
    }
    if (perCoreHour + perKwh == 0) {
      throw TraceException.usage(
          "With every price at 0 there is no cost to compare. Give one above 0.");
    }
    Runs runs = withCoreSeconds(given);
    Map<MetricColumn, Double> rates = new LinkedHashMap<>();
    List<String> terms = new ArrayList<>();
    if (perCoreHour > 0) {
      MetricColumn used =
          runs.inUnit(Unit.CORE_SECONDS)
              .orElseThrow(
                  () ->
                      TraceException.input(
                          "A price per core-hour needs core-seconds, and these runs have none. Give them a time and a column named cores, for example with --join."));
      rates.put(used, perCoreHour / 3600);
      terms.add(used.name() + " at " + NumberText.exact(perCoreHour) + " a core-hour");
    }
    if (perKwh > 0) {
      MetricColumn used =
          runs.inUnit(Unit.JOULES)
              .orElseThrow(
                  () ->
                      TraceException.input(
                          "A price per kWh needs energy in joules, and these runs record none. See their metrics with describe."));
      rates.put(used, perKwh / 3.6e6);
      terms.add(used.name() + " at " + NumberText.exact(perKwh) + " a kWh");
    }
    return with(
        runs,
        Field.metric(NameClashes.free("cost", runs::has), Unit.MONEY, Better.LOW),
        row ->
            rates.entrySet().stream().mapToDouble(r -> r.getKey().value(row) * r.getValue()).sum(),
        String.join(" plus ", terms));
  }

  private static Optional<LevelColumn> named(Runs runs, Pattern name) {
    return runs.columns().stream()
        .filter(column -> name.matcher(column.name()).matches())
        .flatMap(column -> runs.findLevels(column.name()).stream())
        .filter(column -> column.levels().stream().anyMatch(Level::isPlainNumber))
        .findFirst();
  }

  private static double number(LevelColumn column, int row) {
    Level level = column.level(row);
    return level != null && level.number() > 0 ? level.number() : Double.NaN;
  }

  private static Runs with(Runs runs, Field field, IntToDoubleFunction value, String formula) {
    double[] values = IntStream.range(0, runs.size()).mapToDouble(value).toArray();
    MetricColumn column = new MetricColumn(field, values, Map.of(), Map.of());
    NoteEntry note =
        NoteCode.COST_DERIVED
            .note("A cost is worked out from other columns.")
            .at(field.name() + " is " + formula);
    return runs.plus(runs.with(List.of(column), List.of(note)).from(List.of()));
  }
}
