package dev.tunelens.internal.chart;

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
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Builds a figure. The page supplies fonts, grids and margins. */
public final class Plot {
  private static final int LONGEST_LABEL = 34;

  /** The page folds the label of a row to fit, so it can be longer. */
  private static final int LONGEST_ROW_LABEL = 64;

  private static final int HOVER_WIDTH = 60;

  private final List<Node> traces = new ArrayList<>();
  private final Node layout = new Node();
  private final Node spec = new Node();
  private final Map<String, Unit> units = new HashMap<>();
  private final Map<Unit, UnitMultiple> multiples = new EnumMap<>(Unit.class);
  private boolean wide;

  public Plot(int height) {
    layout.set("height", height);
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

  /** Adds a trace, which is in the legend if it has a name. */
  public Node trace(String type, String name) {
    Node trace =
        new Node().set("type", type).set("name", text(name)).set("showlegend", !name.isEmpty());
    traces.add(trace);
    return trace;
  }

  /** Adds a trace of bars that run from left to right. */
  public Node horizontalBars(String name) {
    return trace("bar", name).set("orientation", "h");
  }

  public Node layout() {
    return layout;
  }

  /** A numeric axis, such as "x" or "y2", titled with its unit. */
  public Node axis(String id, String title, Unit unit) {
    units.put(id, unit);
    Node axis = axis(id).set("title.text", text(title) + suffix(unit));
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
    return axis(id, title, unit)
        .set("type", "log")
        .set("title.text", text(title) + suffix(unit) + ", log scale")
        .set("dtick", range.getMax() > 1000 * range.getMin() ? (Object) 1 : "D2")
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
      trace("scatter", name)
          .set("mode", "lines")
          .set("line.color", Palette.INK)
          .set("line.dash", axis.equals("x") ? "longdashdot" : "longdash")
          .set("line.width", 1.2)
          .set("hoverinfo", "skip")
          .set(axis, List.of(at, at))
          .set(axis.equals("x") ? "y" : "x", List.of(span.getMin(), span.getMax()));
    }
  }

  private Node axis(String id) {
    Node axis = new Node();
    layout.set(axisName(id), axis);
    return axis;
  }

  static String axisName(String id) {
    return id.charAt(0) + "axis" + id.substring(1);
  }

  /** A value for a point's hover text. A duration is in the unit of the figure's axes. */
  public String shown(double value, Unit unit) {
    UnitMultiple multiple = multiples.get(unit);
    return multiple != null && Double.isFinite(value)
        ? multiple.spell(value)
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

  /** Whether any interval has been drawn. */
  public boolean hasWhiskers() {
    return new Whiskers("x", traces).exist() || new Whiskers("y", traces).exist();
  }

  /** The figure, which shows these rows. There must be some. */
  public Chart chart(String title, String caption, List<Row> rows) {
    for (Unit unit : List.of(Unit.SECONDS, Unit.CORE_SECONDS)) {
      new TimeAxes(unit, units, traces, layout.json())
          .rescale(suffix(unit))
          .ifPresent(multiple -> multiples.put(unit, multiple));
    }
    traces.forEach(Node::writeHover);
    boolean clipped = false;
    for (String axis : List.of("x", "y")) {
      clipped |= new Whiskers(axis, traces).clip(layout.json());
    }
    return new Chart(
        title,
        clipped
            ? caption + " Whiskers that reach the edge run far beyond it; the CSV has their ends."
            : caption,
        Json.text(spec.set("data", traces).set("layout", layout).json()),
        rows.get(0).table().select(rows),
        wide);
  }
}
