package dev.tunelens.internal.estimate;

import dev.tunelens.TraceException;
import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.io.DamagedRow;
import dev.tunelens.internal.io.NumberStyle;
import dev.tunelens.internal.io.Times;
import dev.tunelens.internal.model.runs.Level;
import dev.tunelens.internal.model.runs.LevelColumn;
import dev.tunelens.internal.model.runs.MetricColumn;
import dev.tunelens.internal.model.runs.RowFilter;
import dev.tunelens.internal.model.runs.RunColumn;
import dev.tunelens.internal.model.runs.Runs;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.ToDoubleFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/** A selection of runs, such as {@code train_time<60} or {@code model!=linear}. */
public record Condition(String column, String operator, String value) {
  private static final Pattern SHAPE =
      Pattern.compile("(?s)([^<>=]*?[^<>=\\s])\\s*(!=|[<>]=?|=)(.*)");
  private static final Pattern DATE = Pattern.compile("\\d{4}-\\d\\d-\\d\\d");
  private static final double DAY = 86_400;

  public static Condition parse(String text) {
    Matcher parts = SHAPE.matcher(text);
    if (!parts.matches() || (!parts.group(2).equals("=") && parts.group(3).isBlank())) {
      throw TraceException.usage(
          "--where takes COLUMN=VALUE, or one of != < <= > >= in quotes, not "
              + Words.quote(text)
              + ".");
    }
    return new Condition(
        parts.group(1).strip(),
        parts.group(2),
        parts.group(2).equals("=") ? parts.group(3) : parts.group(3).strip());
  }

  public boolean isEquality() {
    return operator.equals("=");
  }

  public String text() {
    return column + operator + value;
  }

  /** The runs that meet it. A run with no value is in no range, and differs from every value. */
  public Runs select(Runs runs) {
    if (isEquality()) {
      return RowFilter.where(runs, column, List.of(value));
    }
    RunColumn chosen = runs.column(column);
    int[] rows =
        IntStream.range(0, runs.size())
            .filter(chosen instanceof LevelColumn levels ? meets(levels) : meets(runs))
            .toArray();
    if (rows.length == 0) {
      throw TraceException.input("No run has " + text() + ".");
    }
    return RowFilter.keep(runs, chosen, rows);
  }

  private IntPredicate meets(Runs runs) {
    MetricColumn metric = runs.metric(column);
    double bound = Requirement.amount(value, metric, runs);
    return row -> holds(metric.value(row), bound);
  }

  private IntPredicate meets(LevelColumn levels) {
    if (operator.equals("!=")) {
      // A misspelt value would leave every run in.
      int code = levels.find(value).orElseThrow(() -> RowFilter.noMatch(levels, value));
      return row -> levels.code(row) != code;
    }
    boolean dated = DATE.matcher(value).lookingAt();
    Level limit = Level.setting(column, value);
    ToDoubleFunction<Level> size =
        level ->
            dated ? instant(level) : unit(level).equals(unit(limit)) ? level.number() : Double.NaN;
    double bound = size.applyAsDouble(limit);
    double[] sizes = levels.levels().stream().mapToDouble(size).toArray();
    boolean ordered = !Double.isNaN(bound) && !DoubleStream.of(sizes).allMatch(Double::isNaN);
    for (int i = 0; i < sizes.length; i++) {
      Level level = levels.levels().get(i);
      // A word such as None is in no range, but a number or date of another kind would be lost
      // unseen.
      if (!ordered || (Double.isNaN(sizes[i]) && level.text().matches("[-+.]?\\d.*"))) {
        throw TraceException.usage(
            "Cannot order %s, which holds values such as %s, against %s. Give a number, size or date of the same kind, or use = or !=."
                .formatted(column, Words.quote(level.text()), Words.quote(value)));
      }
    }
    return row -> !levels.isMissing(row) && holds(sizes[levels.code(row)], bound);
  }

  private static String unit(Level level) {
    return StringUtils.substringAfterLast(level.key(), " ");
  }

  /** In seconds. Against a date alone, a time counts as the day that it names. */
  private double instant(Level level) {
    boolean daily = DATE.matcher(value).matches();
    Matcher day = DATE.matcher(level.text());
    try {
      double seconds =
          new Times(ZoneOffset.UTC)
              .instant(
                  column,
                  daily && day.lookingAt() ? day.group() : level.text(),
                  NumberStyle.UNSURE);
      return daily ? Math.floor(seconds / DAY) * DAY : seconds;
    } catch (DamagedRow e) {
      return Double.NaN;
    }
  }

  private boolean holds(double own, double bound) {
    return switch (operator) {
      case "<" -> own < bound;
      case "<=" -> own <= bound;
      case ">" -> own > bound;
      case ">=" -> own >= bound;
      default -> own != bound;
    };
  }
}
