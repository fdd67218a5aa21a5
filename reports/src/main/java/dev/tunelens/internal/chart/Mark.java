package dev.tunelens.internal.chart;

import static java.util.Objects.requireNonNull;

import dev.tunelens.internal.findings.Column;
import dev.tunelens.internal.findings.Row;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Rows drawn as bars, a line, points or boxes. It holds the values as they are in the table, and
 * becomes a plotly trace once the axes have their units and ranges.
 */
public final class Mark {
  private final List<Row> rows;
  private final Node trace;
  private final boolean bars;

  /** The arrays that lie along x and along y, by their names in the trace. */
  private final Map<String, Map<String, double[]>> along =
      Map.of("x", new LinkedHashMap<>(), "y", new LinkedHashMap<>());

  private final Map<String, String> axes = new HashMap<>(Map.of("x", "x", "y", "y"));
  private final Map<String, Function<Row, String>> texts = new LinkedHashMap<>();
  private final Set<String> modes = new TreeSet<>();
  private @Nullable Ends ends;
  private String colour = Palette.BLUE;
  private double @Nullable [] starts;

  /**
   * An interval at each row, drawn as whiskers, or as a band if {@code band} is its name in the
   * legend.
   */
  @SuppressWarnings("ArrayRecordComponent")
  private record Ends(String along, double[] low, double[] high, @Nullable String band) {}

  Mark(String type, List<Row> rows) {
    this.rows = rows;
    this.trace = new Node().set("type", type);
    this.bars = type.equals("bar");
  }

  public Mark x(Column<? extends Number> column) {
    return x(row -> row.number(column));
  }

  public Mark x(ToDoubleFunction<Row> value) {
    return put("x", "x", values(value));
  }

  public Mark y(Column<? extends Number> column) {
    return y(row -> row.number(column));
  }

  public Mark y(ToDoubleFunction<Row> value) {
    return put("y", "y", values(value));
  }

  /** Draws through points that are not rows. NaN breaks a line. */
  public Mark through(List<Double> x, List<Double> y) {
    put("x", "x", x.stream().mapToDouble(Double::doubleValue).toArray());
    return put("y", "y", y.stream().mapToDouble(Double::doubleValue).toArray());
  }

  Mark put(String letter, String name, double[] values) {
    requireNonNull(along.get(letter)).put(name, values);
    return this;
  }

  double[] values(ToDoubleFunction<Row> value) {
    return rows.stream().mapToDouble(value).toArray();
  }

  /** Starts horizontal bars here, and not at 0. */
  public Mark from(Column<? extends Number> start) {
    starts = values(row -> row.number(start));
    return this;
  }

  /** Draws each row's interval along "x" or "y". */
  public Mark whiskers(String letter, Column<Double> low, Column<Double> high) {
    ends = new Ends(letter, values(row -> row.number(low)), values(row -> row.number(high)), null);
    return this;
  }

  /** Shades the interval around a line, where a row has both ends. The name is for the legend. */
  public Mark band(String name, ToDoubleFunction<Row> low, ToDoubleFunction<Row> high) {
    ends = new Ends("y", values(low), values(high), name);
    return this;
  }

  /** Takes a colour as #RRGGBB. */
  public Mark colour(String colour) {
    this.colour = colour;
    return this;
  }

  /** Sets the shape and size of points, or puts points on a line. */
  public Mark dots(String symbol, double size) {
    return dotted().style("marker.symbol", symbol).style("marker.size", size);
  }

  /** As above, with a shape for each row. An empty one leaves the point out. */
  public Mark dots(Function<Row, String> symbol, double size) {
    List<String> symbols = rows.stream().map(symbol).toList();
    return dotted()
        .style(
            "marker.symbol", symbols.stream().map(one -> one.isEmpty() ? "circle" : one).toList())
        .style(
            "marker.size",
            symbols.contains("")
                ? symbols.stream().map(one -> one.isEmpty() ? 0 : size).toList()
                : size);
  }

  private Mark dotted() {
    modes.add("markers");
    return this;
  }

  Mark mode(String mode) {
    modes.add(mode);
    return this;
  }

  public Mark dash(String dash) {
    return style("line.dash", dash);
  }

  /** The width of a line in pixels, or of a bar or box as a share of its place. */
  public Mark width(double width) {
    return style(modes.isEmpty() ? "width" : "line.width", width);
  }

  /** Draws a line as steps. */
  public Mark steps() {
    return style("line.shape", "hv");
  }

  /** Writes plain text beside each point or bar. */
  public Mark labels(Function<Row, String> label) {
    texts.put("text", row -> Plot.text(label.apply(row)));
    return (bars ? style("constraintext", "none") : mode("text"))
        .style("textposition", bars ? "outside" : "top right")
        .style("cliponaxis", false);
  }

  /**
   * Gives each row's point lines of plain text to show on hover. A point whose row stands for runs
   * names them too, and leads to them in the table of runs.
   */
  public Mark hover(Function<Row, List<String>> lines) {
    List<List<String>> runs = rows.stream().map(Node::runs).toList();
    if (runs.stream().anyMatch(ids -> !ids.isEmpty())) {
      style("customdata", runs);
    }
    texts.put("hovertext", row -> Plot.lines(lines.apply(row)));
    return style("hoverinfo", "text");
  }

  /** Draws on other axes, such as "x2" and "y2". */
  public Mark on(String x, String y) {
    axes.putAll(Map.of("x", x, "y", y));
    return style("xaxis", x).style("yaxis", y);
  }

  /** Sets any other attribute of plotly's that holds no value of an axis. */
  public Mark style(String path, @Nullable Object value) {
    trace.set(path, value);
    return this;
  }

  boolean isOn(String axis) {
    return axes.containsValue(axis);
  }

  /** What is drawn along one of its axes, intervals apart. Bars start at zero. */
  DoubleStream values(String axis) {
    double[] from = starts;
    if (from != null && axis.equals(axes.get("x"))) {
      return IntStream.range(0, from.length).mapToDouble(i -> from[i] + positions("x")[i]);
    }
    return DoubleStream.concat(
            requireNonNull(along.get(axis.substring(0, 1))).values().stream()
                .flatMapToDouble(DoubleStream::of),
            bars ? DoubleStream.of(0) : DoubleStream.empty())
        .filter(Double::isFinite);
  }

  /** The ends of the intervals along an axis. */
  DoubleStream ends(String axis) {
    Ends own = ends;
    return own != null && axis.equals(axes.get(own.along))
        ? IntStream.range(0, rows.size())
            .filter(i -> !(own.low[i] >= own.high[i]))
            .mapToObj(i -> DoubleStream.of(own.low[i], own.high[i]))
            .flatMapToDouble(both -> both)
            .filter(Double::isFinite)
        : DoubleStream.empty();
  }

  boolean hasLabelledBars() {
    return bars && texts.containsKey("text");
  }

  /** The traces, the mark's own last. Labels are asked for now, when the units are known. */
  List<Node> traces(Function<String, AxisScale> scales) {
    Function<String, AxisScale> scale = letter -> scales.apply(requireNonNull(axes.get(letter)));
    for (String letter : List.of("x", "y")) {
      requireNonNull(along.get(letter))
          .forEach(
              (name, values) ->
                  trace.set(name, scale.apply(letter).drawn(DoubleStream.of(values))));
    }
    if (starts != null) {
      trace.set("base", scale.apply("x").drawn(DoubleStream.of(starts)));
    }
    texts.forEach((path, text) -> trace.set(path, rows.stream().map(text).toList()));
    if (!modes.isEmpty()) {
      trace.set("mode", String.join("+", modes));
    }
    if (!rows.isEmpty() || !modes.isEmpty()) {
      trace.setIfAbsent(
          bars || (!modes.isEmpty() && !modes.contains("lines")) ? "marker" : "line",
          "color",
          colour);
    }
    Ends own = ends;
    if (own == null || ends(requireNonNull(axes.get(own.along))).findAny().isEmpty()) {
      // plotly would draw a missing interval as caps on the point, as if it were exact.
      return List.of(trace);
    }
    return own.band == null
        ? List.of(trace.set("error_" + own.along, whiskers(own, scale.apply(own.along))))
        : List.of(
            edge(own, own.low, scale),
            edge(own, own.high, scale)
                .set("fill", "tonexty")
                .set("fillcolor", colour + "28")
                .set("name", Plot.text(own.band))
                .set("showlegend", !own.band.isEmpty()),
            trace);
  }

  private double[] positions(String letter) {
    return requireNonNull(requireNonNull(along.get(letter)).get(letter));
  }

  private Node whiskers(Ends own, AxisScale scale) {
    double[] at = positions(own.along);
    return new Node()
        .set("type", "data")
        .set("symmetric", false)
        .set("color", modes.contains("lines") ? colour : Palette.INK)
        .set("thickness", 1.2)
        .set("width", 3)
        .set(
            "array",
            scale.drawn(
                IntStream.range(0, at.length).mapToDouble(i -> scale.near(own.high[i]) - at[i])))
        .set(
            "arrayminus",
            scale.drawn(
                IntStream.range(0, at.length).mapToDouble(i -> at[i] - scale.near(own.low[i]))));
  }

  private Node edge(Ends own, double[] edge, Function<String, AxisScale> scale) {
    int[] whole = IntStream.range(0, edge.length).filter(i -> own.low[i] <= own.high[i]).toArray();
    double[] x = positions("x");
    return new Node()
        .set("type", "scatter")
        .set("mode", "lines")
        .set("line.width", 0)
        .set("hoverinfo", "skip")
        .set("showlegend", false)
        .set("x", scale.apply("x").drawn(IntStream.of(whole).mapToDouble(i -> x[i])))
        .set(
            "y",
            scale
                .apply("y")
                .drawn(IntStream.of(whole).mapToDouble(i -> scale.apply("y").near(edge[i]))));
  }
}
