package dev.tunelens.internal.chart;

import static java.util.Objects.requireNonNull;

import dev.tunelens.internal.analyses.summary.SummarySpec.Spread;
import dev.tunelens.internal.findings.Column;
import dev.tunelens.internal.findings.Row;
import dev.tunelens.internal.findings.write.Abbreviations;
import dev.tunelens.internal.findings.write.Terminal;
import dev.tunelens.internal.model.Unit;
import dev.tunelens.internal.model.runs.NumberText;
import dev.tunelens.internal.model.runs.UnitMultiple;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Builds a figure from rows and their columns, with five marks: bars, lines, points, boxes and the
 * {@link HeatMap}. The page supplies fonts, grids and margins.
 */
public final class Plot {
  private static final int LONGEST_LABEL = 34;

  /** The page folds the label of a row to fit, so it can be longer. */
  private static final int LONGEST_ROW_LABEL = 64;

  private static final int HOVER_WIDTH = 60;

  private final List<Mark> marks = new ArrayList<>();
  private final Set<String> inLegend = new HashSet<>();
  private final Node layout = new Node();
  private final Node spec = new Node();
  private final Map<String, Axis> axes = new TreeMap<>();
  private final Map<Unit, UnitMultiple> multiples = new EnumMap<>(Unit.class);
  private boolean wide;

  private record Axis(String title, Unit unit, boolean log, Node node) {
    /** Equal for the axes of panels that share a scale. */
    List<Object> sharedBy(String id) {
      return List.of(id.charAt(0), title, unit, log);
    }
  }

  public Plot(int height) {
    layout.set("height", height).set("barmode", "overlay");
  }

  /** Users' text as plotly must be given it, since plotly reads tags and entities in any label. */
  public static String text(String plain) {
    return Terminal.printable(plain)
        .replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;");
  }

  /** As {@link #text}, cut to fit beside an axis. */
  public static String label(String plain) {
    return text(Terminal.shorten(Terminal.printable(plain), LONGEST_LABEL));
  }

  /** Plain lines as one label, wrapped. */
  public static String lines(List<String> plain) {
    StringJoiner lines = new StringJoiner("<br>");
    for (String line : plain) {
      String wrapped = line.isEmpty() ? "" : Terminal.wrap("", line, HOVER_WIDTH);
      for (int from = 0, end; (end = wrapped.indexOf('\n', from)) >= 0; from = end + 1) {
        lines.add(text(wrapped.substring(from, end)));
      }
    }
    return lines.toString();
  }

  /** Marks of one name share an entry in the legend. One with no name has none. */
  Mark mark(String type, String name, List<Row> rows) {
    Mark mark =
        new Mark(type, rows)
            .style("name", text(name))
            .style("showlegend", !name.isEmpty() && inLegend.add(name));
    marks.add(mark);
    return name.isEmpty() ? mark : mark.style("legendgroup", text(name));
  }

  /** Bars that run from left to right. */
  public Mark bars(String name, List<Row> rows) {
    return columns(name, rows).style("orientation", "h");
  }

  /** Upright bars. */
  public Mark columns(String name, List<Row> rows) {
    return mark("bar", name, rows);
  }

  public Mark line(String name, List<Row> rows) {
    return mark("scatter", name, rows).mode("lines");
  }

  public Mark points(String name, List<Row> rows) {
    return mark("scatter", name, rows).mode("markers");
  }

  /** A box for each of the rows, which have the columns of a summary. */
  public Mark boxes(String name, List<Row> rows) {
    Mark mark = mark("box", name, rows).style("line.width", 1.3).style("hoverinfo", "y");
    List<String> parts = List.of("lowerfence", "q1", "median", "q3", "upperfence");
    List<Column<Double>> columns =
        List.of(Spread.MIN, Spread.P25, Spread.MEDIAN, Spread.P75, Spread.MAX);
    for (int i = 0; i < parts.size(); i++) {
      Column<Double> column = columns.get(i);
      mark.put("y", parts.get(i), mark.values(row -> row.number(column)));
    }
    return mark;
  }

  public Node layout() {
    return layout;
  }

  /** A numeric axis, such as "x" or "y2", titled with its unit. */
  public Node axis(String id, String title, Unit unit) {
    return axis(id, title, unit, false);
  }

  private Node axis(String id, String title, Unit unit, boolean log) {
    Node axis = axis(id);
    axes.put(id, new Axis(title, unit, log, axis));
    return unit == Unit.FRACTION
        ? axis.set("tickformat", ".3~%")
        : axis.set("exponentformat", "SI");
  }

  /** As above, and logarithmic if the values are positive and span a wide range. */
  public Node axis(String id, String title, Unit unit, DoubleStream values) {
    DoubleSummaryStatistics range = values.filter(Double::isFinite).summaryStatistics();
    return range.getMin() > 0 && range.getMax() > 30 * range.getMin()
        ? logAxis(id, title, unit, range)
        : axis(id, title, unit);
  }

  /** A logarithmic axis for positive values in this range. */
  public Node logAxis(String id, String title, Unit unit, DoubleSummaryStatistics range) {
    return axis(id, title, unit, true)
        .set("type", "log")
        .set(
            "dtick",
            range.getMax() > 1000 * range.getMin()
                ? (Object) 1
                : range.getMax() > 5 * range.getMin() ? "D2" : null)
        .set("minorloglabels", "complete");
  }

  /**
   * An axis of labels at 0, 1, 2 and so on. By position, so that labels that look alike stay apart.
   */
  public Node categories(String id, List<String> labels) {
    double last = labels.size() - 0.5;
    List<String> printable = labels.stream().map(Terminal::printable).toList();
    Map<String, String> cut =
        Abbreviations.of(printable, id.startsWith("y") ? LONGEST_ROW_LABEL : LONGEST_LABEL);
    return axis(id)
        .set("tickvals", IntStream.range(0, labels.size()).boxed().toList())
        .set(
            "ticktext",
            printable.stream().map(label -> text(cut.getOrDefault(label, label))).toList())
        .set("range", id.startsWith("y") ? List.of(last, -0.5) : List.of(-0.5, last))
        .set("showgrid", false)
        .set("zeroline", false);
  }

  /** Marks a deadline or a target across the plot, at a value of "x" or "y". */
  public void rule(String name, String axis, double at, DoubleSummaryStatistics span) {
    if (!Double.isNaN(at)) {
      List<Double> fixed = List.of(at, at);
      List<Double> across = List.of(span.getMin(), span.getMax());
      boolean upright = axis.equals("x");
      line(name, List.of())
          .through(upright ? fixed : across, upright ? across : fixed)
          .colour(Palette.INK)
          .dash(upright ? "longdashdot" : "longdash")
          .width(1.2)
          .style("hoverinfo", "skip");
    }
  }

  private Node axis(String id) {
    Node axis = new Node();
    layout.set(id.charAt(0) + "axis" + id.substring(1), axis);
    return axis;
  }

  /** A value for a point's hover text. A duration is in the unit of the figure's axes. */
  public String shown(double value, Unit unit) {
    UnitMultiple multiple = multiples.get(unit);
    return multiple != null && Double.isFinite(value)
        ? multiple.format(value)
        : NumberText.number(value, unit);
  }

  /** As above, for a cell. */
  public String shown(Row row, Column<?> column) {
    Unit unit = column.type() == Column.Type.MEASURE ? row.unit() : column.unit();
    return multiples.containsKey(unit) && row.get(column) instanceof Number number
        ? shown(number.doubleValue(), unit)
        : row.shown(column);
  }

  /** "45 s (40 s to 50 s)" for a point's hover text, from a value and its bounds. */
  public String withInterval(
      Row row, Column<Double> value, Column<Double> low, Column<Double> high, Unit unit) {
    double[] values = {row.number(value), row.number(low), row.number(high)};
    List<String> shown =
        multiples.containsKey(unit)
            ? DoubleStream.of(values).mapToObj(one -> shown(one, unit)).toList()
            : NumberText.inOneUnit(unit, values);
    return shown.get(0)
        + (values[1] < values[2] ? " (" + shown.get(1) + " to " + shown.get(2) + ")" : "");
  }

  private static String suffix(Unit unit) {
    return switch (unit) {
      case NONE, COUNT, PROBABILITY -> "";
      case FRACTION -> " (%)";
      case SECONDS -> " (s)";
      case JOULES -> " (J)";
      default -> " (" + unit.label() + ")";
    };
  }

  /** Takes the page's full width, and scrolls sideways when there are fewer pixels than this. */
  public Plot wide(int leastWidth) {
    wide = true;
    spec.set("leastWidth", leastWidth);
    return this;
  }

  /** Has this many panels, on axes x, x2, x3 and so on. The page arranges them to fit its width. */
  public Plot panels(int count) {
    wide = count > 2;
    spec.set("panels", count);
    return this;
  }

  /** As {@link #panels}, where each has a y axis of its own and needs this many pixels. */
  public Plot separatePanels(int count, int width) {
    spec.set("panelWidth", width);
    panels(count);
    wide = true;
    return this;
  }

  /** Has parallel axes, from which the page draws the lines. page.d.ts says what they hold. */
  public Plot coordinates(Node coordinates) {
    spec.set("coordinates", coordinates);
    return this;
  }

  /** The suffix of a panel's axes, from 0: "", "2", "3". */
  public static String panel(int index) {
    return index == 0 ? "" : Integer.toString(index + 1);
  }

  /** Whether any interval has been drawn on the axes so far. */
  public boolean hasWhiskers() {
    return axes.keySet().stream()
        .anyMatch(id -> along(id::equals, Mark::ends).findAny().isPresent());
  }

  /** The figure, which shows these rows. There must be some. */
  public Chart chart(String title, String caption, List<Row> rows) {
    for (Unit unit : List.of(Unit.SECONDS, Unit.CORE_SECONDS)) {
      UnitMultiple.forAxis(
              along(id -> requireNonNull(axes.get(id)).unit == unit, Mark::values), unit)
          .ifPresent(multiple -> multiples.put(unit, multiple));
    }
    Map<String, AxisScale> scales = new HashMap<>();
    axes.keySet().stream()
        .collect(Collectors.groupingBy(id -> requireNonNull(axes.get(id)).sharedBy(id)))
        .values()
        .forEach(
            alike -> {
              AxisScale scale = scale(alike);
              alike.forEach(id -> scales.put(id, scale));
            });
    List<Node> traces =
        marks.stream()
            .flatMap(mark -> mark.traces(id -> scales.getOrDefault(id, AxisScale.PLAIN)).stream())
            .toList();
    return new Chart(
        title,
        scales.values().stream().anyMatch(AxisScale::clips)
            ? caption + " Intervals that reach the edge run far beyond it; the CSV has their ends."
            : caption,
        Json.text(spec.set("data", traces).set("layout", layout).json()),
        rows.get(0).table().select(rows),
        wide);
  }

  private DoubleStream along(
      Predicate<String> chosen, BiFunction<Mark, String, DoubleStream> part) {
    return axes.keySet().stream()
        .filter(chosen)
        .flatMapToDouble(
            id ->
                marks.stream()
                    .filter(mark -> mark.isOn(id))
                    .flatMapToDouble(mark -> part.apply(mark, id)));
  }

  /** Gives their title and range to the axes of panels that share a scale. */
  private AxisScale scale(List<String> ids) {
    List<Axis> alike = ids.stream().map(id -> requireNonNull(axes.get(id))).toList();
    Unit unit = alike.get(0).unit;
    UnitMultiple multiple = multiples.get(unit);
    double size = multiple == null ? 1 : multiple.size();
    AxisScale scale =
        AxisScale.fitted(
            size,
            unit,
            along(ids::contains, Mark::values),
            alike.get(0).log ? DoubleStream.empty() : along(ids::contains, Mark::ends));
    for (Axis axis : alike) {
      axis.node.set(
          "title.text",
          text(axis.title)
              + (multiple == null ? suffix(unit) : " (" + multiple.name() + ")")
              + (axis.log ? ", log scale" : ""));
      if (scale.clips()) {
        axis.node.set("range", scale.drawn(DoubleStream.of(scale.low(), scale.high())));
      } else if (marks.stream().anyMatch(Mark::hasLabelledBars)) {
        // The longest bar leaves room for its label.
        double longest = along(ids::contains, Mark::values).max().orElse(0);
        axis.node.set("range", List.of(0, longest > 0 ? 1.3 * longest / size : 1));
      }
    }
    return scale;
  }
}
