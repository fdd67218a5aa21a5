package dev.tunelens.internal.model.runs;

import static java.util.Objects.requireNonNull;

import dev.tunelens.TraceException;
import dev.tunelens.internal.base.Memo;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.model.Unit;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A column that gives the unit of a metric's value in each row, as benchmark harnesses write. */
public final class UnitColumn {
  public static final Pattern GENERAL = Pattern.compile("(?i)(time[_ ]?)?units?(_\\d+)?");
  private static final Set<String> VALUES =
      ColumnName.vocabulary("value score result mean avg average median min max error stddev std");
  private static final Pattern SIZE = Pattern.compile("([kKMGT]?)(i?)(B|[bB]ytes?|bit|b)");
  private static final Map<String, Integer> PREFIXES =
      Map.of(
          "n", -9, "nano", -9, "u", -6, "µ", -6, "μ", -6, "micro", -6, "m", -3, "milli", -3, "", 0);
  private static final Pattern TIME =
      Pattern.compile("(nano|micro|milli|[nuµμm]?)(s|secs?|seconds?)");

  /** So much of a base unit, such as "s", "B/s" or "ops/s". */
  private record Amount(double size, String base) {}

  private UnitColumn() {}

  /** How many of the second unit make one of the first; NaN if they measure different things. */
  public static double factor(String from, String to) {
    return amount(from).base.equals(amount(to).base)
        ? amount(from).size / amount(to).size
        : Double.NaN;
  }

  /** Whether the text is a unit of time or size, or one for each of something. */
  public static boolean isUnit(String text) {
    return amount(text).base.matches("s|B|.+/.+");
  }

  private static Amount amount(String unit) {
    int slash = unit.indexOf('/');
    if (slash < 0) {
      return simple(unit.strip());
    }
    Amount top = simple(unit.substring(0, slash).strip());
    Amount bottom = simple(unit.substring(slash + 1).strip());
    return new Amount(top.size / bottom.size, top.base + "/" + bottom.base);
  }

  private static Amount simple(String unit) {
    String word = unit.toLowerCase(Locale.ROOT);
    Matcher time = TIME.matcher(word);
    Matcher size = SIZE.matcher(unit);
    if (time.matches()) {
      return new Amount(Math.pow(10, requireNonNull(PREFIXES.get(time.group(1)))), "s");
    }
    if (size.matches()) {
      int power =
          size.group(1).isEmpty() ? 0 : "KMGT".indexOf(size.group(1).toUpperCase(Locale.ROOT)) + 1;
      return new Amount(
          Math.pow(size.group(2).isEmpty() ? 1000 : 1024, power)
              / (size.group(3).matches("bit|b") ? 8 : 1),
          "B");
    }
    return switch (word) {
      case "min", "mins", "minute", "minutes" -> new Amount(60, "s");
      case "h", "hr", "hour", "hours" -> new Amount(3600, "s");
      case "day", "days" -> new Amount(86_400, "s");
      default -> new Amount(1, word);
    };
  }

  /** The column that has a metric's units. A recurrent network's "unit" is a setting. */
  private static Optional<LevelColumn> find(Runs runs, Field metric) {
    ColumnName name = ColumnName.of(metric.name());
    boolean bare = runs.metrics().size() == 1 || name.hasAny(VALUES) || MetricNames.isTime(name);
    boolean stated = (metric.quality() && !name.hasAny(VALUES)) || DirectionWords.hasTimeUnit(name);
    return Stream.of(Role.LABEL, Role.PARAMETER, Role.CONTEXT)
        .flatMap(role -> runs.levels(role).stream())
        .filter(
            column ->
                ColumnName.of(column.name()).joined().equals(name.joined() + "unit")
                    || (bare
                        && !stated
                        && column.field().role() == Role.LABEL
                        && GENERAL.matcher(column.name()).matches()))
        .filter(column -> column.levels().stream().anyMatch(level -> isUnit(level.text())))
        .findFirst();
  }

  /**
   * The runs with each metric in one unit of its kind: the first that the reference has, or seconds
   * for what is shown as a time. The column of units says so too.
   */
  public static Runs convert(Runs runs, Runs reference) {
    Map<String, RunColumn> changed = new HashMap<>();
    for (MetricColumn metric : runs.metrics()) {
      find(runs, metric.field())
          .ifPresent(
              units ->
                  convert(runs, metric, units, reference).forEach(c -> changed.put(c.name(), c)));
    }
    return changed.isEmpty()
        ? runs
        : runs.with(runs.columns().stream().map(c -> changed.getOrDefault(c.name(), c)).toList());
  }

  private static List<RunColumn> convert(
      Runs runs, MetricColumn metric, LevelColumn units, Runs reference) {
    Map<String, String> targets = new HashMap<>();
    if (metric.field().unit() == Unit.SECONDS) {
      targets.putAll(Map.of("s", "s", "s/op", "s/op"));
    }
    for (Runs side : List.of(reference, runs)) {
      find(side, metric.field())
          .ifPresent(
              own ->
                  IntStream.of(side.allRows())
                      .mapToObj(own::text)
                      .distinct()
                      .forEach(unit -> targets.putIfAbsent(amount(unit).base, unit)));
    }
    Memo<String, String> target =
        new Memo<>(unit -> requireNonNull(targets.get(amount(unit).base)));
    Memo<String, Double> factor = new Memo<>(unit -> factor(unit, target.of(unit)));
    GrowingColumn names = new GrowingColumn(units.field());
    IntStream.of(runs.allRows())
        .filter(row -> !units.isMissing(row))
        .forEach(row -> names.put(row, target.of(units.text(row))));
    return List.of(
        names.build(runs.size()), metric.scaled(runs.size(), row -> factor.of(units.text(row))));
  }

  /** Refuses groups whose values of a metric are in units that {@link #convert} cannot unify. */
  public static void checkAlike(Field metric, Group... groups) {
    Set<String> units = new TreeSet<>();
    String column = "";
    for (Group group : groups) {
      Optional<LevelColumn> own = find(group.runs(), metric);
      int[] rows = group.runs().findMetric(metric.name()).map(group::measured).orElse(new int[0]);
      IntStream.of(rows)
          .mapToObj(row -> own.map(c -> c.text(row)).orElse(""))
          .map(unit -> !unit.isEmpty() ? unit : metric.unit() == Unit.SECONDS ? "s" : "no unit")
          .forEach(units::add);
      column = own.map(LevelColumn::name).orElse(column);
    }
    if (units.size() > 1) {
      throw TraceException.input(
          "Cannot compare %s in %s. Record both sides in one unit, or add %s to --by."
              .formatted(metric.name(), Words.list(units, 3), column));
    }
  }
}
