package dev.tunelens.internal.analyses.suggest;

import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.estimate.SampledScale;
import dev.tunelens.internal.model.runs.Level;
import dev.tunelens.internal.model.runs.LevelColumn;
import dev.tunelens.internal.model.runs.NumberText;
import dev.tunelens.internal.model.runs.SearchRange;
import dev.tunelens.internal.stats.optimizer.Dimension;
import dev.tunelens.internal.stats.optimizer.Dimension.Continuum;
import dev.tunelens.internal.stats.optimizer.Dimension.Listed;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The values that one parameter may be given, and their numbers in a {@link Dimension}. */
final class ParameterValues {
  /** Numbers that recur, with no more distinct values than this, were chosen from a list. */
  private static final int MOST_LISTED = 12;

  private static final Level UNSET = new Level("", "", Double.NaN);

  private final LevelColumn column;
  private final Dimension dimension;
  private final boolean declared;

  /** The list of a {@link Listed} dimension, and each key's place in it. */
  private final List<Level> levels;

  private final Map<String, Integer> indexes = new HashMap<>();

  private ParameterValues(LevelColumn column, Continuum range, boolean declared) {
    this.column = column;
    this.dimension = range;
    this.declared = declared;
    this.levels = List.of();
  }

  private ParameterValues(LevelColumn column, Stream<Level> choices, boolean declared) {
    this.column = column;
    this.declared = declared;
    this.levels = choices.distinct().sorted(Level.ORDER).toList();
    levels.forEach(level -> indexes.put(level.text(), indexes.size()));
    int numbers = (int) levels.stream().filter(level -> !Double.isNaN(level.number())).count();
    this.dimension = new Listed(numbers, levels.size() - numbers);
  }

  /** From the range that the tuner recorded. */
  static ParameterValues declared(LevelColumn column, SearchRange range, int[] rows) {
    List<Level> seen = seen(column, rows);
    if (range.isCategorical()) {
      Set<String> keys = seen.stream().map(Level::key).collect(Collectors.toSet());
      Stream<Level> untried =
          range.choices().stream()
              .map(choice -> Level.setting(column.name(), choice))
              .filter(
                  level ->
                      !keys.contains(level.key())
                          && seen.stream().noneMatch(own -> own.text().equals(level.text())));
      return new ParameterValues(column, Stream.concat(seen.stream(), untried), true);
    }
    boolean log = range.log() && seen.stream().allMatch(level -> level.number() > 0);
    return new ParameterValues(
        column, new Continuum(range.low(), range.high(), log, range.step()), true);
  }

  /**
   * From the values that were tried, and never beyond them: what lies there may not be legal.
   *
   * @param rows one for each configuration, the earliest first if that is known
   * @param unset whether leaving it unset is one of the choices
   * @param between whether to go between the numbers of a list
   */
  static ParameterValues observed(
      LevelColumn column, int[] rows, boolean ordered, boolean unset, boolean between) {
    List<Level> seen = seen(column, rows);
    double[] values =
        IntStream.of(rows)
            .mapToObj(column::level)
            .filter(Objects::nonNull)
            .mapToDouble(Level::number)
            .toArray();
    boolean list = seen.size() <= Math.min(MOST_LISTED, 0.75 * values.length);
    if (seen.size() < 2
        || !seen.stream().allMatch(ParameterValues::isNumber)
        || (list && !between)) {
      return new ParameterValues(
          column, Stream.concat(seen.stream(), unset ? Stream.of(UNSET) : Stream.empty()), false);
    }
    double low = seen.get(0).number();
    double high = seen.get(seen.size() - 1).number();
    boolean whole = DoubleStream.of(values).allMatch(value -> value == Math.rint(value));
    double step = between || seen.size() < 4 ? 0 : commonStep(seen);
    double[] telling =
        DoubleStream.of(values)
            .limit(ordered && !list ? SampledScale.RANDOM_TRIALS : values.length)
            .toArray();
    return new ParameterValues(
        column,
        new Continuum(
            low,
            high,
            SampledScale.isLogUniform(telling, low, high),
            whole ? Math.max(1, step) : step),
        false);
  }

  private static List<Level> seen(LevelColumn column, int[] rows) {
    return IntStream.of(rows)
        .map(column::code)
        .filter(code -> code != LevelColumn.UNSET)
        .distinct()
        .sorted()
        .mapToObj(column.levels()::get)
        .toList();
  }

  /** Not a size or a time with its unit. */
  private static boolean isNumber(Level level) {
    return Double.isFinite(level.number())
        && Level.literal(level.text()).number() == level.number();
  }

  /** What all the gaps are multiples of, such as 8 or 0.05; 0 if that is too fine to be meant. */
  private static double commonStep(List<Level> ascending) {
    List<BigDecimal> numbers =
        ascending.stream()
            .map(level -> new BigDecimal(level.text()).round(new MathContext(12)))
            .toList();
    int scale = numbers.stream().mapToInt(n -> n.stripTrailingZeros().scale()).max().orElse(0);
    BigInteger divisor = BigInteger.ZERO;
    BigInteger span = BigInteger.ZERO;
    for (BigDecimal number : numbers) {
      span = number.subtract(numbers.get(0)).movePointRight(scale).toBigInteger();
      divisor = divisor.gcd(span);
    }
    return span.doubleValue() > 500 * divisor.doubleValue()
        ? 0
        : new BigDecimal(divisor, scale).doubleValue();
  }

  LevelColumn column() {
    return column;
  }

  Dimension dimension() {
    return dimension;
  }

  boolean isDeclared() {
    return declared;
  }

  /** The values of a list, by their indexes; none for a range. */
  List<String> listed() {
    return levels.stream().map(Level::text).toList();
  }

  /** A run's value in the dimension; NaN if it has none. */
  double encode(int row) {
    if (dimension instanceof Continuum) {
      Level level = column.level(row);
      return level == null || Double.isInfinite(level.number()) ? Double.NaN : level.number();
    }
    Integer index = indexes.get(column.text(row));
    return index == null ? Double.NaN : index;
  }

  /** A value as a setting; empty for unset. */
  String decode(double value) {
    if (Double.isNaN(value)) {
      return "";
    }
    if (!(dimension instanceof Continuum range)) {
      return levels.get((int) value).written();
    }
    // Six digits of the range are more than a model can tell apart. Steps only lose float error.
    double size = range.logarithmic() ? value : range.high() - range.low();
    BigDecimal exact = BigDecimal.valueOf(value);
    BigDecimal rounded =
        size == 0
            ? exact
            : exact.setScale(
                (int) Math.ceil(5 - Math.log10(range.step() > 0 ? range.step() / 1e4 : size)),
                RoundingMode.HALF_EVEN);
    return Level.exact(Math.max(range.low(), Math.min(range.high(), rounded.doubleValue())));
  }

  /** "0.001 to 0.1, log scale" or "adam or sgd". */
  String describe() {
    if (!(dimension instanceof Continuum range)) {
      return Words.either(
          levels.stream().map(level -> level.equals(UNSET) ? "unset" : level.text()).toList(),
          MOST_LISTED);
    }
    return NumberText.digits(range.low(), 4)
        + " to "
        + NumberText.digits(range.high(), 4)
        + (range.step() > 0 ? " by " + Level.exact(range.step()) : "")
        + (range.logarithmic() ? ", log scale" : "");
  }
}
