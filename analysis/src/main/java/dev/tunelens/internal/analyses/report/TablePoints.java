package dev.tunelens.internal.analyses.report;

import static dev.tunelens.internal.findings.Column.Rank.ESSENTIAL;

import dev.tunelens.TraceException;
import dev.tunelens.internal.base.NearMatches;
import dev.tunelens.internal.findings.Column;
import dev.tunelens.internal.findings.ResultTable;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.findings.TableBuilder;
import dev.tunelens.internal.findings.TableSpec;
import dev.tunelens.internal.model.Unit;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;

/**
 * A user's table as the points of a figure, with repeats averaged.
 *
 * @param rows in the table's order, or for a line in that of x
 */
public record TablePoints(
    Shape shape, String x, Unit xUnit, String y, Unit yUnit, boolean averaged, List<Row> rows) {
  /** What suits the values of x. */
  public enum Shape {
    BARS,
    LINE,
    TIMELINE,
    POINTS
  }

  /** The mean of the repeats at one x, and half the width of its 95% interval. */
  record MeanPoint(String series, String label, double x, double y, double margin, int count) {
    static MeanPoint of(String series, List<Row> repeats, Column<?> across, Column<?> up) {
      int count = repeats.size();
      SummaryStatistics values = new SummaryStatistics();
      repeats.forEach(row -> values.addValue(row.anyNumber(up)));
      double margin =
          count < 2
              ? Double.NaN
              : new TDistribution(null, count - 1).inverseCumulativeProbability(0.975)
                  * values.getStandardDeviation()
                  / Math.sqrt(count);
      Row first = repeats.get(0);
      double x = across.numeric() ? first.anyNumber(across) : Double.NaN;
      return new MeanPoint(series, first.text(across), x, values.getMean(), margin, count);
    }
  }

  public static final TableSpec<MeanPoint> TABLE = new TableSpec<>("figure");
  public static final Column<String> COLOUR = TABLE.text("series", ESSENTIAL, MeanPoint::series);
  public static final Column<String> LABEL = TABLE.text("label", ESSENTIAL, MeanPoint::label);
  public static final Column<Double> X = TABLE.number("x", Unit.NONE, ESSENTIAL, MeanPoint::x);
  public static final Column<Double> Y = TABLE.number("y", Unit.NONE, ESSENTIAL, MeanPoint::y);
  public static final Column<Double> LOW =
      TABLE.number("y_low", Unit.NONE, ESSENTIAL, p -> p.y - p.margin);
  public static final Column<Double> HIGH =
      TABLE.number("y_high", Unit.NONE, ESSENTIAL, p -> p.y + p.margin);
  public static final Column<Long> COUNT = TABLE.count("rows", ESSENTIAL, MeanPoint::count);

  private static final int MOST_COLOURS = 14;
  private static final int MOST_BARS = 200;

  public static TablePoints of(ResultTable table, String x, String y, List<String> colour) {
    Column<?> across = column(table, x);
    Column<?> up = column(table, y);
    List<Column<?>> split = colour.stream().<Column<?>>map(name -> column(table, name)).toList();
    List<Row> rows =
        table.rows().stream()
            .filter(
                row ->
                    up.numeric()
                        && Double.isFinite(row.anyNumber(up))
                        && (!across.numeric() || Double.isFinite(row.anyNumber(across))))
            .toList();
    if (rows.isEmpty()) {
      throw TraceException.usage(
          "Cannot draw %s against %s: no row has a number in %1$s and a value in %2$s. y comes second."
              .formatted(y, x));
    }
    Function<Row, String> name =
        row ->
            split.stream()
                .map(
                    by ->
                        (by.type() == Column.Type.TEXT && !row.text(by).isEmpty()
                                ? ""
                                : by.name() + "=")
                            + row.text(by))
                .collect(Collectors.joining(", "));
    Collection<List<Row>> repeats =
        Row.group(rows, row -> List.of(name.apply(row), row.text(across))).values();
    Shape shape = shape(rows, across, name, repeats.size());
    limit(rows, name, MOST_COLOURS, String.join(", ", colour));
    if (shape == Shape.BARS) {
      limit(rows, row -> row.text(across), MOST_BARS, x);
    }
    Comparator<List<Row>> order =
        shape == Shape.TIMELINE
            ? Comparator.comparing(own -> own.get(0).text(across))
            : Comparator.comparingDouble(
                own -> shape == Shape.LINE ? own.get(0).anyNumber(across) : 0);
    TableBuilder<MeanPoint> points = new TableBuilder<>(TABLE, List.of());
    for (List<Row> own :
        (shape == Shape.POINTS ? rows.stream().map(List::of) : repeats.stream())
            .sorted(order)
            .toList()) {
      points.add(Map.of(), MeanPoint.of(name.apply(own.get(0)), own, across, up));
    }
    return new TablePoints(
        shape,
        x,
        unit(rows, across),
        y,
        unit(rows, up),
        points.size() < rows.size(),
        points.build().rows());
  }

  private static Shape shape(
      List<Row> rows, Column<?> across, Function<Row, String> name, int distinct) {
    if (!across.numeric()) {
      return rows.stream().allMatch(row -> row.text(across).matches("\\d{4}-\\d\\d-\\d\\d.*"))
          ? Shape.TIMELINE
          : Shape.BARS;
    }
    boolean rising =
        Row.group(rows, name).values().stream()
            .allMatch(
                own ->
                    IntStream.range(1, own.size())
                        .allMatch(
                            i -> own.get(i - 1).anyNumber(across) < own.get(i).anyNumber(across)));
    // A few chance ties among measured values do not make them levels.
    return rising || 3 * distinct <= 2 * rows.size() ? Shape.LINE : Shape.POINTS;
  }

  private static Unit unit(List<Row> rows, Column<?> column) {
    List<Unit> units =
        rows.stream()
            .map(row -> column.type() == Column.Type.MEASURE ? row.unit() : column.unit())
            .distinct()
            .toList();
    if (units.size() > 1) {
      throw TraceException.usage(
          column.name() + " has rows in different units. Select one metric's rows first.");
    }
    return units.get(0);
  }

  private static void limit(List<Row> rows, Function<Row, String> value, int most, String column) {
    if (rows.stream().map(value).distinct().count() > most) {
      throw TraceException.usage(
          "%s has over %s values, which is too many to draw. Select some rows first."
              .formatted(column, most));
    }
  }

  private static Column<?> column(ResultTable table, String name) {
    return table.columns().stream()
        .filter(column -> column.name().equalsIgnoreCase(name))
        .findFirst()
        .orElseThrow(
            () ->
                NearMatches.unknown(
                    "column", name, table.columns().stream().map(Column::name).toList()));
  }
}
