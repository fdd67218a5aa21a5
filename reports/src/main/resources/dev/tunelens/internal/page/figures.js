// Draws figures with plotly, and offers each as CSV and SVG.

const AXIS = { automargin: true, gridcolor: "#e9ecef", zerolinecolor: "#b9c0c7", ticks: "", ticklabelstandoff: 5, title: { standoff: 8, font: { size: 12 } } };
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
const PANEL = { width: 250, height: 215, below: 70, beside: 22 };

// Small multiples fill as many columns as the width allows. Unless each has a width and a scale of
// its own, they share the first column's y axis.
function arrangePanels(layout, { panels: count, panelWidth }, width) {
  const most = Math.max(1, Math.min(count, Math.floor(width / (panelWidth ?? PANEL.width))));
  const rows = Math.ceil(count / most);
  const columns = Math.ceil(count / rows);
  const pitch = panelWidth ? 380 : PANEL.height;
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
    Object.assign(layout[`xaxis${id}`], { domain: across, anchor: `y${id}`, automargin: false, tickfont: { size: 11 } });
    Object.assign(layout[`yaxis${id}`], { domain: down, anchor: `x${id}` });
    if (column > 0 && !panelWidth) Object.assign(layout[`yaxis${id}`], { showticklabels: false, title: null });
  }
}

// On a phone, long labels would leave the bars no room. They are cut if their ends tell them apart.
function shortenLabels(axis) {
  if (!axis?.ticktext) return;
  axis.tickfont = { size: 10 };
  const cut = axis.ticktext.map((label) => {
    const letters = label.match(/&\w+;|./gu) ?? [];
    return letters.length > 22 ? `…${letters.slice(-21).join("")}` : label;
  });
  if (new Set(cut).size === new Set(axis.ticktext).size) axis.ticktext = cut;
}

function plotAt(chart, width) {
  const { data, layout } = structuredClone({ data: chart.data, layout: chart.layout });
  Object.assign(layout, { template: TEMPLATE, width });
  layout.showlegend ??= data.some((trace) => trace.showlegend) || undefined;
  if (chart.panels) arrangePanels(layout, chart, width);
  if (width < 480) shortenLabels(layout.yaxis);
  return { data, layout, config: { displayModeBar: false, showTips: false } };
}

async function svgOf(chart) {
  const plot = plotAt(chart, Math.max(chart.leastWidth ?? 0, chart.panels > 1 ? 1100 : 720));
  const url = await Plotly.toImage(plot, { format: "svg", width: plot.layout.width, height: plot.layout.height });
  return decodeURIComponent(url.slice(url.indexOf(",") + 1));
}

function download(figure, ending, type, content) {
  const name = figure.querySelector("b").textContent.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-") || "figure";
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type }));
  link.download = `${name}.${ending}`;
  link.click();
}

function prepareFigure(figure, chart) {
  const buttons = document.createElement("div");
  buttons.className = "downloads";
  figure.prepend(buttons);
  element("button", buttons, "CSV").addEventListener("click", () => download(figure, "csv", "text/csv", chart.csv));
  element("button", buttons, "SVG").addEventListener("click", async () => download(figure, "svg", "image/svg+xml", await svgOf(chart)));
  const canvas = element("div", figure);
  canvas.className = "canvas";
  element("div", canvas);
  return canvas;
}

// Draws at the given width, or else to fit. Does nothing if the figure is already that wide.
function drawFigure(payload, figure, fixedWidth) {
  const chart = payload.charts[figure.dataset.chart];
  const canvas = figure.querySelector(".canvas") ?? prepareFigure(figure, chart);
  const width = fixedWidth ?? Math.max(canvas.clientWidth, chart.leastWidth ?? 0);
  if (figure.dataset.drawn === String(width)) return;
  figure.dataset.drawn = width;
  Plotly.newPlot(canvas.firstChild, plotAt(chart, width));
}
