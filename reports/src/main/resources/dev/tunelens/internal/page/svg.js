// A figure as an SVG that stands alone: under its title and subject, and over its caption.

const SVG = "http://www.w3.org/2000/svg";
const PADDING = 20;

/** @type {(tag: string, parent: Element | null, attributes: Record<string, string | number>) => SVGElement} */
function svgElement(tag, parent, attributes) {
  const node = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  parent?.append(node);
  return node;
}

/** @type {(chart: Chart) => Promise<string>} */
async function svgOf(chart) {
  if (chart.users?.width || chart.users?.height) return printSvg(chart, printSize(chart));
  const width = Math.max(chart.leastWidth ?? 0, (chart.panels ?? 0) > 1 ? 1100 : 720);
  const plot = plotAt(chart, width, width);
  const drawing = await drawn(plot, width, plot.layout.height);

  const svg = svgElement("svg", null, { width: width + 2 * PADDING, "font-family": TEMPLATE.layout.font.family });
  svgElement("title", svg, {}).textContent = chart.title;
  svgElement("rect", svg, { width: "100%", height: "100%", fill: "#fff" });
  let y = PADDING / 2;
  /** @type {(text: string, size: number, style: Record<string, string>) => void} */
  const write = (text, size, style) => {
    for (const line of fold(text, Math.floor(width / (0.62 * size)))) {
      y += 1.4 * size;
      svgElement("text", svg, { x: PADDING, y: Math.round(y), "font-size": size, ...style }).textContent = line;
    }
  };
  write(chart.title, 15, { fill: "#22303c", "font-weight": "bold" });
  write(chart.subject, 13, { fill: "#22303c" });
  // Not as an svg within the svg, which would cut off a label at its edge.
  svgElement("g", svg, { transform: `translate(${PADDING} ${Math.round(y + 8)})` }).append(...drawing.children);
  y += plot.layout.height + 8;
  write(chart.caption, 12, { fill: "#5a6672" });
  const height = Math.ceil(y + PADDING);
  svg.setAttribute("height", String(height));
  svg.setAttribute("viewBox", `0 0 ${width + 2 * PADDING} ${height}`);
  return new XMLSerializer().serializeToString(svg);
}

/** @type {(plot: Plot, width: number, height: number) => Promise<Element>} */
async function drawn(plot, width, height) {
  const url = await Plotly.toImage(plot, { format: "svg", width, height });
  return new DOMParser().parseFromString(decodeURIComponent(url.slice(url.indexOf(",") + 1)), "image/svg+xml")
    .documentElement;
}
