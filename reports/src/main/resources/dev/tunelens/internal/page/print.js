// A figure for a paper: an exact size, type of 7 and 8 points, no caption, and series that differ in grey too.

const INCH = 96;
const [SMALL_TYPE, TYPE] = [7, 8].map((points) => (points * INCH) / 72);
const DASHES = ["solid", "dash", "dot", "dashdot", "longdash"];
const SYMBOLS = ["circle", "square", "triangle-up", "diamond", "x", "triangle-down", "star"];
/** In grey, these are too like the palette's blue or orange. */
const FOR_GREY = { "#009E73": "#A8E6CF", "#CC79A7": "#4A1238" };

/** @type {(chart: Chart, width: number) => number} */
const printColumns = ({ panels = 1, panelWidth }, width) => {
  const most = Math.max(1, Math.floor(width / (panelWidth ? 0.55 * panelWidth : 105)));
  return Math.ceil(panels / Math.ceil(panels / most));
};

/**
 * The user's size; or one column of a paper, and two for a wide figure.
 * @type {(chart: Chart) => Size}
 */
function printSize(chart) {
  const { panels = 1, panelWidth, leastWidth = 0, users } = chart;
  const width = users?.width ?? (panels > 2 || panelWidth || leastWidth > 450 ? 7 : 3.3) * INCH;
  const rows = Math.ceil(panels / printColumns(chart, width));
  const labelled = 90 + 14 * (chart.layout.yaxis?.ticktext?.length ?? 0);
  return { width, height: users?.height ?? Math.max(2.2 * INCH, labelled, 25 + rows * (panelWidth ? 170 : 125)) };
}

/**
 * Gives named series their own dashes or symbols, unless they have some already.
 * @param {Trace[]} data
 */
function tellApart(data) {
  const named = data.filter(
    (trace) => trace.name && (trace.type ?? "scatter") === "scatter" && !trace.fill && trace.hoverinfo !== "skip",
  );
  const names = [...new Set(named.map((trace) => trace.name))];
  /** @type {(part: "line" | "marker", key: string, styles: string[]) => void} */
  const vary = (part, key, styles) => {
    if (named.some((trace) => (trace[part]?.[key] ?? styles[0]) !== styles[0])) return;
    for (const trace of named)
      trace[part] = { ...trace[part], [key]: styles[names.indexOf(trace.name) % styles.length] };
  };
  vary("line", "dash", DASHES);
  vary("marker", "symbol", SYMBOLS);
}

/** @type {(layout: Layout, chart: Chart, size: Size) => void} */
function printPanels(layout, chart, { width, height }) {
  const { panels = 1, panelWidth } = chart;
  const columns = printColumns(chart, width);
  const rows = Math.ceil(panels / columns);
  const [across, down] = [(panelWidth ? 74 : 12) / (width - 50), (panelWidth ? 72 : 56) / (height - 60)];
  /** @type {(at: number, count: number, gap: number) => number[]} */
  const share = (at, count, gap) => [(at * (1 + gap)) / count, Math.min(1, ((at + 1) * (1 + gap)) / count - gap)];
  for (let i = 0; i < panels; i++) {
    const id = i === 0 ? "" : i + 1;
    const first = i % columns === 0;
    Object.assign(layout[`xaxis${id}`], { anchor: `y${id}`, domain: share(i % columns, columns, across) });
    Object.assign(layout[`yaxis${id}`], {
      anchor: `x${id}`,
      domain: share(rows - 1 - Math.floor(i / columns), rows, down),
    });
    if (!first && !panelWidth) Object.assign(layout[`yaxis${id}`], { showticklabels: false, title: null });
  }
}

/** @type {(chart: Chart, size: Size) => Promise<string>} */
async function printSvg(chart, size) {
  const { width, height } = size;
  const own = JSON.stringify({ data: chart.data, layout: chart.layout });
  /** @type {Plot} */
  const plot = JSON.parse(
    Object.entries(FOR_GREY).reduce((text, [from, to]) => text.replaceAll(`"${from}"`, `"${to}"`), own),
  );
  const { data, layout } = plot;
  if (chart.coordinates) addLines(chart, chart.coordinates, data, layout);
  if (chart.panels) printPanels(layout, chart, size);
  tellApart(data);
  for (const trace of data) if (trace.textfont) trace.textfont.size = SMALL_TYPE;
  if (layout.yaxis?.ticktext && height > 28 * layout.yaxis.ticktext.length) {
    layout.yaxis.ticktext = layout.yaxis.ticktext.map((label) =>
      fold(fromLabel(label), Math.round(width / 14))
        .map(toLabel)
        .join("<br>"),
    );
  }
  const upright = height / Math.ceil((chart.panels ?? 1) / printColumns(chart, width));
  for (const [name, axis] of Object.entries(layout)) {
    const own = name.startsWith("yaxis") ? /** @type {{ title?: { text?: string } }} */ (axis).title : undefined;
    if (own?.text)
      own.text = fold(fromLabel(own.text), Math.round(upright / 7))
        .map(toLabel)
        .join("<br>");
  }
  const title = chart.users?.title;
  const type = Number(layout.font?.size ?? TYPE);
  const ticks = { size: layout.font?.size ?? SMALL_TYPE };
  const axis = { ...AXIS, ticklabelstandoff: 2, tickfont: ticks, title: { standoff: 4, font: { size: type } } };
  const named = data.some((trace) => trace.showlegend);
  const titleType = Number(title?.font?.size ?? 1.15 * type);
  const lines = fold(fromLabel(title?.text ?? ""), Math.floor(width / (0.56 * titleType)));
  const top = title ? 8 + 1.3 * titleType * lines.length : 4;
  layout.showlegend ??= named || undefined;
  Object.assign(layout, {
    title: title && { ...title, text: lines.map(toLabel).join("<br>") },
    template: {
      layout: {
        font: { family: "Helvetica, Arial, sans-serif", size: TYPE, color: "#000" },
        title: {
          font: { size: 1.15 * type },
          y: 1 - (4 + (lines.length > 1 ? titleType : 0)) / height,
          yanchor: "top",
        },
        colorway: ["#0072B2", "#E69F00", ...Object.values(FOR_GREY), "#56B4E9", "#D55E00"],
        margin: { l: 4, r: 10, t: top, b: 4 },
        // Under a title, the legend goes to the foot.
        legend: {
          orientation: "h",
          x: 0.5,
          xanchor: "center",
          font: ticks,
          tracegroupgap: 0,
          yref: "container",
          y: title ? 0 : 1,
          yanchor: title ? "bottom" : "top",
        },
        xaxis: axis,
        yaxis: axis,
      },
    },
  });
  const svg = await drawn(plot, Math.ceil(width), Math.ceil(height));
  for (const [name, value] of Object.entries({ width, height, viewBox: `0 0 ${width} ${height}` })) {
    svg.setAttribute(name, typeof value === "number" ? `${Number(value.toFixed(3))}` : value);
  }
  return new XMLSerializer().serializeToString(svg);
}
