// Draws figures with plotly, and offers each as CSV and SVG.

const SQUEEZED = 0.56;
/** What an A4 page leaves for a figure below its heading and caption, in pixels. */
const PRINT_HEIGHT = 860;

/** @type {(payload: Payload, figure: HTMLElement) => Chart} */
const chartOf = (payload, figure) => payload.charts[Number(figure.dataset.chart)];

/** @type {(name: string, type: string, content: string) => void} */
function download(name, type, content) {
  const href = URL.createObjectURL(new Blob([content], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
}

/** @type {(figure: HTMLElement, chart: Chart) => void} */
function captionFigure(figure, chart) {
  figure.dataset.name = chart.name;
  const caption = element("figcaption", figure);
  element("b", caption, { textContent: chart.title });
  caption.append(" ");
  element("span", caption, { textContent: chart.caption });
}

/** @type {(figure: HTMLElement, chart: Chart, runs?: Sheet) => HTMLElement} */
function prepareFigure(figure, chart, runs) {
  const buttons = element("div", figure, { className: "downloads" });
  figure.prepend(buttons);
  element("button", buttons, {
    textContent: "CSV",
    onclick: () => download(`${chart.name}.csv`, "text/csv", chart.csv),
  });
  element("button", buttons, {
    textContent: "SVG",
    onclick: async () => download(`${chart.name}.svg`, "image/svg+xml", await svgOf(chart)),
  });
  const canvas = element("div", figure, { className: "canvas" });
  element("p", figure, { className: "readout" });
  // plotly would take a swipe for a zoom. A tap still reaches it, as a click.
  canvas.addEventListener("touchstart", (event) => event.stopPropagation(), { capture: true, passive: true });
  canvas.addEventListener("pointerdown", (event) => {
    canvas.dataset.pointer = event.pointerType;
  });
  if (runs && chart.coordinates) allowBrushing(runs, chart, chart.coordinates, canvas);
  return canvas;
}

/**
 * Pins a copy of the y axis and the legend to the left edge of a figure that scrolls sideways.
 * @param {HTMLElement} plot
 */
function pinKeys(plot) {
  const [labels, area] = [".yaxislayer-above", ".nsewdrag"].map((selector) => plot.querySelector(selector));
  if (!labels || !area) return;
  const size = (/** @type {string} */ name) => Number(area.getAttribute(name));
  const pinned = svgElement("svg", null, { class: "pinned", width: size("x"), height: size("y") + size("height") });
  svgElement("rect", pinned, { y: size("y") - 8, width: size("x"), height: size("height") + 16, fill: "#fff" });
  pinned.append(labels.cloneNode(true));
  for (const key of all(".g-ytitle, .legend", plot)) {
    pinned.append(key.cloneNode(true));
    key.style.visibility = "hidden";
  }
  plot.append(pinned);
}

/**
 * Draws to fit the figure, or else the paper. Does nothing if it is already drawn so.
 * @type {(payload: Payload, figure: HTMLElement, paperWidth?: number) => Promise<void>}
 */
async function drawFigure(payload, figure, paperWidth) {
  const chart = chartOf(payload, figure);
  const runs = runSheet(payload);
  const canvas = all(".canvas", figure)[0] ?? prepareFigure(figure, chart, runs);
  const [readout] = all(".readout", figure);
  const room = paperWidth ?? canvas.clientWidth;
  // Paper does not scroll, and on a screen a figure may be squeezed a little before it does.
  const least = chart.leastWidth ?? 0;
  const width = paperWidth || room >= SQUEEZED * least ? room : least;
  const state = `${room} ${chart.coordinates ? filter : ""}`;
  if (figure.dataset.drawn === state) return;
  figure.dataset.drawn = state;

  const parent = all(".js-plotly-plot", canvas)[0] ?? element("div", canvas);
  parent.querySelector(".pinned")?.remove();
  parent.style.cssText = `width: ${width}px`;
  const drawing = Plotly.newPlot(parent, plotAt(chart, width, room, paperWidth && PRINT_HEIGHT));
  if (runs && chart.coordinates) describeBrushes(runs, axisTerms(chart, chart.coordinates), readout);

  const plot = await drawing;
  if (figure.dataset.drawn !== state) return;
  if (width > room) pinKeys(plot);
  plot.on("plotly_click", ({ points: [{ hovertext, customdata: ids }] }) => {
    const follow = runs && ids?.length ? () => showRuns(runs, chart, ids) : undefined;
    if (canvas.dataset.pointer !== "touch") {
      if (!canvas.dataset.dragged) follow?.();
      return;
    }
    // A phone has no room for a tooltip, so its text goes under the figure.
    readout.textContent = hovertext ? `${fromLabel(hovertext)} ` : "";
    canvas.classList.toggle("read-out", Boolean(hovertext));
    if (follow) element("button", readout, { textContent: "Show in the table", onclick: follow });
  });
}
