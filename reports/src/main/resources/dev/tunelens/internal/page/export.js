const DOTS_PER_PIXEL = 300 / 96;

/** @type {(svg: string, size: Size) => Promise<string>} */
async function pngOf(svg, { width, height }) {
  const image = new Image();
  await new Promise((onload, onerror) =>
    Object.assign(image, { onload, onerror, src: `data:image/svg+xml,${encodeURIComponent(svg)}` }),
  );
  const canvas = Object.assign(document.createElement("canvas"), {
    width: Math.round(DOTS_PER_PIXEL * width),
    height: Math.round(DOTS_PER_PIXEL * height),
  });
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.toDataURL().split(",")[1];
}

/**
 * Leaves a line for each chart in the document, for a headless browser to dump: its size, and its file in base64.
 * @type {(charts: Chart[], style: Size & { png: boolean, print: boolean }) => Promise<void>}
 */
async function exportAll(charts, style) {
  const lines = [];
  for (const chart of charts) {
    const size = style.width ? style : printSize(chart);
    const svg = await (style.print ? printSvg(chart, size) : svgOf(chart));
    const bytes = Array.from(new TextEncoder().encode(svg), (byte) => String.fromCharCode(byte));
    lines.push(`${size.width} ${size.height} ${style.png ? await pngOf(svg, size) : btoa(bytes.join(""))}`);
  }
  element("pre", document.body, { id: "drawn", textContent: lines.join("\n") });
}
