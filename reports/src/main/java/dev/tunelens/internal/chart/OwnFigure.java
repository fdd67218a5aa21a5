package dev.tunelens.internal.chart;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.tunelens.internal.findings.write.Terminal;
import tech.tablesaw.plotly.components.Figure;
import tech.tablesaw.plotly.components.HoverLabel;
import tech.tablesaw.plotly.traces.Trace;

/** One of our charts as a jsplot figure. A layout that is set on it overlays the chart's own. */
public final class OwnFigure extends Figure {
  private final Chart chart;

  public OwnFigure(Chart chart) {
    super(
        Json.tree(chart.spec())
            .path("data")
            .valueStream()
            .map(JsonTrace::new)
            .toArray(Trace[]::new));
    this.chart = chart;
  }

  /** A trace that Jackson wrote, since jsplot's builders lack whiskers and hover text. */
  record JsonTrace(JsonNode json) implements Trace {
    @Override
    public String asJavascript(int index) {
      return "var trace" + index + " = " + script(json) + ";";
    }

    @Override
    public String name() {
      return json.path("name").asText();
    }

    @Override
    public HoverLabel hoverLabel() {
      return HoverLabel.builder().build();
    }

    @Override
    public boolean showLegend() {
      return json.path("showlegend").asBoolean();
    }
  }

  Chart chart() {
    return chart;
  }

  /** JSON that cannot end the script that it stands in. */
  private static String script(JsonNode json) {
    return Json.text(json).replace("<", "\\u003c");
  }

  @Override
  public String asJavascript(String div) {
    Chart drawn = Jsplot.chart(this);
    JsonNode spec = Json.tree(drawn.spec());
    ObjectNode layout = spec.withObjectProperty("layout");
    layout.putObject("title").put("text", Plot.text(drawn.title()));
    if (spec.has("panels")) {
      int panels = spec.path("panels").asInt();
      layout.put("height", 280 * ((panels + 1) / 2));
      layout
          .putObject("grid")
          .put("rows", (panels + 1) / 2)
          .put("columns", Math.min(2, panels))
          .put("pattern", "independent");
    }
    return "<script>Plotly.newPlot(%s, %s, %s);</script>"
        .formatted(script(TextNode.valueOf(div)), script(spec.path("data")), script(layout));
  }

  @Override
  public String toString() {
    return "Figure: " + Terminal.printable(Jsplot.chart(this).title());
  }
}
