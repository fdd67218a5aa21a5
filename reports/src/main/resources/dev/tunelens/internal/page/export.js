// Leaves each of `charts` in the document as SVG, in base64, for a headless browser to dump.

(async () => {
  const encoded = [];
  for (const chart of charts) {
    const bytes = new TextEncoder().encode(await svgOf(chart));
    encoded.push(btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")));
  }
  const result = document.body.appendChild(document.createElement("pre"));
  result.id = "svgs";
  result.textContent = encoded.join(",");
})();
