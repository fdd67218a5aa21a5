package dev.tunelens.internal.load.tables;

import dev.tunelens.internal.io.NumberStyle;
import dev.tunelens.internal.load.rawtable.TextColumn;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.ColumnName;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What a column's values look like, read from an even sample of them. */
final class ValueProfile {
  private static final int SAMPLE = 2_000;
  private static final Pattern DATE =
      Pattern.compile(
          "(\\d{4}[-/.]\\d\\d?[-/.]\\d\\d?|\\d\\d?[-/.]\\d\\d?[-/.]\\d{4}|\\d\\d?/\\d\\d?/\\d\\d)([ T_].*)?");
  private static final Pattern FLAG = Pattern.compile("(?i)true|false|yes|no");

  final TextColumn column;
  final ColumnName name;

  /** The sampled cells that hold a value. */
  final List<String> values;

  /** The finite numbers among them. */
  final double[] numbers;

  /** Each of those once, in order. */
  private final double[] levels;

  final int distinct;
  final boolean numeric;

  /** The unit that values are written with, as in 2.2min or 900 MB. */
  final Unit unit;

  ValueProfile(TextColumn column) {
    this.column = column;
    this.name = ColumnName.of(column.name());
    int n = Math.min(column.count(), SAMPLE);
    this.values =
        IntStream.range(0, n)
            .mapToObj(i -> column.cell((int) ((long) i * column.count() / n)))
            .filter(cell -> !NumberStyle.isMissing(cell))
            .toList();
    List<MetricCell> read = values.stream().map(MetricCell::of).filter(Objects::nonNull).toList();
    long excused =
        values.stream()
            .filter(v -> StatusWords.isFailure(v) || NumberStyle.UNSURE.isAmbiguous(v))
            .count();
    boolean ambiguous = values.stream().anyMatch(NumberStyle.UNSURE::isAmbiguous);
    this.numbers = read.stream().mapToDouble(MetricCell::value).filter(Double::isFinite).toArray();
    this.levels = DoubleStream.of(numbers).sorted().distinct().toArray();
    this.distinct = new HashSet<>(values).size();
    this.numeric = (ambiguous || !read.isEmpty()) && 2 * (read.size() + excused) > values.size();
    this.unit =
        read.stream()
            .map(MetricCell::unit)
            .filter(own -> own != Unit.NONE)
            .findFirst()
            .orElse(Unit.NONE);
  }

  /** Whether it takes so few values that someone seems to have chosen them. */
  boolean isDiscrete() {
    return distinct <= Math.max(2, values.size() / 3);
  }

  boolean isUnique() {
    return distinct == values.size();
  }

  boolean isWhole() {
    return DoubleStream.of(numbers).allMatch(number -> number == Math.rint(number));
  }

  /** Whether it has many numbers that nobody would type: it was sampled or measured. */
  boolean isFree() {
    return numeric && distinct > 2 && !isRound() && (!isDiscrete() || distinct > 20);
  }

  /** Whether nearly all its numbers are such as people choose: 0.01, 250, 768, or even steps. */
  boolean isRound() {
    long round = DoubleStream.of(levels).filter(ValueProfile::isRound).count();
    boolean even =
        levels.length >= 4
            && IntStream.range(2, levels.length)
                .allMatch(
                    i ->
                        Math.abs((levels[i] - levels[i - 1]) / (levels[1] - levels[0]) - 1) < 1e-6);
    return levels.length > 0 && (even || round >= 0.8 * levels.length);
  }

  private static boolean isRound(double number) {
    String digits = digits(number);
    boolean whole = number == Math.rint(number);
    return digits.matches("\\d|\\d5|[1368][27]5|9+")
        || (whole && (Math.abs(number) <= 12 || Long.bitCount((long) number) <= 2))
        || (whole && number % 10 == 0 && digits.length() == 2);
  }

  /** Whether it goes up through round numbers to four times the least, perhaps again and again. */
  boolean climbsInRoundSteps() {
    return levels.length >= 4
        && levels[levels.length - 1] >= 4 * levels[0]
        && IntStream.range(1, numbers.length)
            .allMatch(i -> numbers[i] >= numbers[i - 1] || numbers[i] == levels[0])
        && isRound();
  }

  boolean hasFewDigits() {
    return DoubleStream.of(levels).allMatch(level -> digits(level).length() <= 3 || isRound(level));
  }

  /** The significant digits, less the error of binary fractions. */
  private static String digits(double number) {
    return new BigDecimal(Math.abs(number), MathContext.DECIMAL32)
        .stripTrailingZeros()
        .unscaledValue()
        .toString();
  }

  /** Whether the numbers are spread evenly on a linear or a log scale, as a random search's are. */
  boolean looksSampled() {
    double[] sorted = DoubleStream.of(numbers).sorted().toArray();
    return levels.length >= 8
        && (isUniform(sorted)
            || (sorted[0] > 0 && isUniform(DoubleStream.of(sorted).map(Math::log).toArray())));
  }

  /** By the Kolmogorov–Smirnov test at 5%, with room for rounding. */
  private boolean isUniform(double[] sorted) {
    int n = sorted.length;
    double range = sorted[n - 1] - sorted[0];
    double allowed = 1.36 / Math.sqrt(n) + 0.5 / levels.length;
    return IntStream.range(0, n)
        .allMatch(i -> Math.abs((sorted[i] - sorted[0]) / range - i / (n - 1.0)) <= allowed);
  }

  /** Whether it counts the rows: 0, 1, 2 or 1, 2, 3. */
  boolean isCounter(int rows) {
    return rows > 3 && countsUp(rows);
  }

  /** Whether so many of its first cells count up from 0 or 1. */
  boolean countsUp(int cells) {
    return column.count() >= cells
        && Stream.of(0, 1)
            .anyMatch(
                from ->
                    IntStream.range(0, cells)
                        .allMatch(i -> column.cell(i).equals(String.valueOf(from + i))));
  }

  /**
   * Whether it holds job numbers or clock times: large, close together, and rising down the rows.
   */
  boolean isSerial() {
    int n = numbers.length;
    if (n < 5 || !isUnique() || levels[0] < 10_000 || levels[levels.length - 1] > 1.2 * levels[0]) {
      return false;
    }
    long rises = IntStream.range(1, n).filter(i -> numbers[i] > numbers[i - 1]).count();
    return !isInHundreds() && rises >= 0.9 * (n - 1) && (isWhole() || levels[0] > 1e9);
  }

  private boolean isInHundreds() {
    return DoubleStream.of(levels).allMatch(level -> level % 100 == 0 && level < 1e9);
  }

  /** Whether every value matches. */
  boolean all(Pattern pattern) {
    return !values.isEmpty() && values.stream().allMatch(value -> pattern.matcher(value).matches());
  }

  boolean isFlags() {
    return all(FLAG);
  }

  boolean isDates() {
    return all(DATE);
  }

  /** Whether the values are lists or mappings. */
  boolean isNested() {
    return !values.isEmpty()
        && values.stream().allMatch(v -> v.startsWith("[") || v.startsWith("{"));
  }
}
