// Fits a chart to a width, as plotly takes it.

const AXIS = {
  automargin: true,
  gridcolor: "#e9ecef",
  zerolinecolor: "#b9c0c7",
  ticks: "",
  ticklabeloverflow: "allow",
  ticklabelstandoff: 5,
  title: { standoff: 8, font: { size: 12 } },
};
const TEMPLATE = {
  layout: {
    font: { family: "system-ui, -apple-system, Segoe UI, Roboto, sans-serif", size: 12, color: "#22303c" },
    colorway: ["#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#22303C"],
    margin: { l: 16, r: 16, t: 34, b: 16 },
    legend: { orientation: "h", x: 1, xanchor: "right", y: 1.02, yanchor: "bottom" },
    hoverlabel: { align: "left", bgcolor: "#fff", font: { color: "#22303c" } },
    xaxis: AXIS,
    yaxis: AXIS,
  },
};
/** Placed by the container on one axis only, a legend would push the plot aside by its whole width. */
const CORNER_LEGEND = { x: 0, xref: "container", xanchor: "left", y: 1, yref: "container", yanchor: "top" };
const PANEL = { width: 250, height: 215, below: 70, beside: 22 };

/**
 * Plotly wraps a legend at the figure's width. One that is wider than the screen gets a line for each key.
 * @type {(data: Trace[], room: number) => object}
 */
const stacked = (data, room) =>
  data.reduce((sum, { showlegend, name }) => sum + (showlegend ? 45 + 7 * `${name}`.length : 0), 0) > room
    ? { entrywidthmode: "fraction", entrywidth: 1, tracegroupgap: 0 }
    : {};

/**
 * Small multiples fill as many columns as the width allows. Unless each has a width and a scale of
 * its own, they share the first column's y axis.
 * @type {(layout: Layout, chart: Chart, width: number, tallest: number) => void}
 */
function arrangePanels(layout, { panels: count = 1, panelWidth }, width, tallest) {
  const pitch = panelWidth ? 380 : PANEL.height;
  const fewest = Math.max(1, Math.ceil(count / Math.floor(tallest / (0.75 * pitch))));
  const most = Math.max(fewest, Math.min(count, Math.floor(width / (panelWidth ?? PANEL.width))));
  const rows = Math.ceil(count / most);
  const columns = Math.ceil(count / rows);
  const gap = (panelWidth ? 90 : PANEL.beside) / width;
  const height = rows * pitch - PANEL.below;
  layout.margin = { l: 62, r: 12, t: 34, b: PANEL.below };
  layout.height = height + 34 + PANEL.below;
  for (let i = 0; i < count; i++) {
    const id = i === 0 ? "" : i + 1;
    const column = i % columns;
    const top = 1 - (Math.floor(i / columns) * pitch) / height;
    const across = [(column * (1 + gap)) / columns, Math.min(1, ((column + 1) * (1 + gap)) / columns - gap)];
    const down = [Math.max(0, top - (pitch - PANEL.below) / height), top];
    Object.assign(layout[`xaxis${id}`], {
      domain: across,
      anchor: `y${id}`,
      automargin: false,
      tickfont: { size: 11 },
    });
    Object.assign(layout[`yaxis${id}`], { domain: down, anchor: `x${id}` });
    if (column > 0 && !panelWidth) Object.assign(layout[`yaxis${id}`], { showticklabels: false, title: null });
  }
}

/** @type {(plain: string) => string} */
const toLabel = (plain) => plain.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

/** @type {(label: string) => string} */
const fromLabel = (label) =>
  label.replaceAll("<br>", "\n").replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&amp;", "&");

/**
 * Breaks text into lines of at most so many letters, after a space or a separator where it can.
 * @type {(text: string, most: number) => string[]}
 */
const fold = (text, most) =>
  (
    text.match(new RegExp(`.{1,${most}}$|.{1,${most}} |.{${most >> 2},${most - 1}}[._/=-]|.{1,${most}}`, "gmu")) ?? []
  ).map((line) => line.trimEnd());

/**
 * Long labels would leave the bars no room. They are folded and never cut, and the rows grow to fit.
 * @type {(layout: Layout, room: number) => void}
 */
function foldRowLabels(layout, room) {
  const axis = layout.yaxis;
  if (!axis?.ticktext) return;
  const [size, letters] = room < 480 ? [10, 22] : [12, 36];
  const labels = axis.ticktext.map((label) => fold(fromLabel(label), letters));
  const lines = Math.max(...labels.map((label) => label.length));
  axis.ticktext = labels.map((label) => label.map(toLabel).join("<br>"));
  axis.tickfont = { size };
  if (lines > 1) layout.height = Math.max(layout.height, 110 + labels.length * (lines * 1.3 * size + 3));
}

/** @type {(ids: string[]) => string} */
function nameRuns(ids) {
  const more = ids.length > 3 ? ` and ${ids.length - 3} more` : "";
  return fold(`${ids.length > 1 ? "Runs" : "Run"}: ${ids.slice(0, 3).join(", ")}${more}`, 60)
    .map(toLabel)
    .join("<br>");
}

/**
 * `room` is how much of the width is in sight at once. Only paper limits the height.
 * @type {(chart: Chart, width: number, room: number, tallest?: number) => Plot}
 */
function plotAt(chart, width, room, tallest = Number.POSITIVE_INFINITY) {
  const { data, layout } = structuredClone({ data: chart.data, layout: chart.layout });
  Object.assign(layout, { template: TEMPLATE, width });
  layout.showlegend ??= data.some((trace) => trace.showlegend) || undefined;
  if (chart.coordinates) addLines(chart, chart.coordinates, data, layout);
  if (chart.panels) arrangePanels(layout, chart, width, tallest);
  foldRowLabels(layout, room);
  if (layout.height > tallest) layout.height = tallest;
  // Plotly draws a log axis's minor labels a quarter smaller, and none may be under 7 points.
  for (const axis of /** @type {Axis[]} */ (Object.values(layout))) {
    if (axis?.type === "log") axis.tickfont = { size: 12.5 };
  }
  // At the right, the legend would be scrolled out of sight.
  if (width > room) layout.legend = Object.assign({}, layout.legend, CORNER_LEGEND, stacked(data, room));
  for (const trace of data) {
    const runs = trace.customdata;
    if (runs)
      trace.hovertext = trace.hovertext?.map((text, i) => (runs[i].length ? `${nameRuns(runs[i])}<br>${text}` : text));
  }
  return { data, layout, config: { displayModeBar: false, showTips: false } };
}
