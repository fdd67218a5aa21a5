// Unpacks the page's data, and draws what the pickers choose as it is scrolled to.

/** What A4 leaves between the margins of page.css, less a figure's frame, in pixels. */
const PRINT_WIDTH = 670;
const LANDSCAPE_WIDTH = 1020;

/**
 * Unpacks pieces that are gzipped and in base64. It uses no Blob or Response, which would put the
 * rest off until after the load event, when a headless browser takes its screenshot or prints.
 * @param {string[]} pieces
 */
async function gunzip(pieces) {
  const decoder = new TextDecoder();
  let text = "";
  for (const piece of pieces) {
    const binary = atob(piece);
    const bytes = new Uint8Array(binary.length);
    for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
    const { readable, writable } = new DecompressionStream("gzip");
    const writer = writable.getWriter();
    writer.write(bytes);
    writer.close();
    const reader = readable.getReader();
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      text += decoder.decode(part.value, { stream: true });
    }
  }
  return text;
}

/**
 * An element's text: JSON as it stands, or else packed pieces, a line each.
 * @param {string} id
 */
async function unpack(id) {
  const text = document.getElementById(id)?.textContent ?? "";
  return text.startsWith("{") ? text : gunzip(text.split("\n"));
}

/** On a phone the navigation scrolls sideways, and fades into an arrow while there is more of it. */
function markMore() {
  const [nav] = all("nav");
  const mark = () => nav.classList.toggle("more", nav.scrollLeft + nav.clientWidth < nav.scrollWidth - 2);
  nav.addEventListener("scroll", mark);
  addEventListener("resize", mark);
  mark();
}

/**
 * Returns a function that draws the open tables, each when it is first shown.
 * @type {(payload: Payload) => (printing: boolean) => void}
 */
function tableDrawer(payload) {
  /** @type {Map<HTMLElement, ((printing: boolean) => void) | undefined>} */
  const updates = new Map();
  return (printing) => {
    for (const details of all("details[data-table][open]").filter(isShown)) {
      if (!updates.has(details)) {
        const number = Number(details.dataset.table);
        const { sheet, rows } = payload.tables[number];
        const { listsRuns } = payload.sheets[sheet];
        if (!listsRuns) drawTable(payload, number, details);
        updates.set(details, listsRuns ? runTable(payload.sheets[sheet], rows, details) : undefined);
      }
      updates.get(details)?.(printing);
    }
  };
}

/**
 * Prints a table that is wider than the paper in parts, each of which repeats the first column.
 * @type {(table: HTMLElement, widths: number[]) => void}
 */
function splitTable(table, widths) {
  for (let from = 1, to = 1; from < widths.length; from = to) {
    for (let used = widths[0]; to < widths.length && (to === from || used + widths[to] <= LANDSCAPE_WIDTH); to++) {
      used += widths[to];
    }
    const part = /** @type {HTMLTableElement} */ (table.cloneNode(true));
    part.className = "part";
    for (const cell of [...part.rows].flatMap((row) =>
      [...row.cells].filter((_, i) => i > 0 && (i < from || i >= to)),
    )) {
      cell.remove();
    }
    table.before(part);
  }
  table.hidden = widths.length > 1;
}

/**
 * Opens every table, and fits tables and figures to the paper. Returns a function that undoes it.
 * @type {(payload: Payload, drawTables: (printing: boolean) => void) => () => void}
 */
function preparePrint(payload, drawTables) {
  const closed = all("main details:not([open])").filter(isShown);
  for (const details of closed) details.toggleAttribute("open");
  drawTables(true);
  document.body.classList.add("printing", "measuring");
  const tables = all("main .scroll table").filter(isShown);
  const widths = tables.map((table) => all("thead th", table).map((cell) => cell.offsetWidth));
  document.body.classList.remove("measuring");
  for (const [i, table] of tables.entries()) {
    const turned = widths[i].reduce((sum, width) => sum + width, 0) > PRINT_WIDTH;
    // A table that is all of its section takes the heading with it.
    (table.closest("#runs, #workloads") ?? table.closest("details"))?.classList.toggle("landscape", turned);
    if (turned && table.closest("details")) splitTable(table, widths[i]);
  }
  for (const figure of all("figure[data-chart]").filter(isShown)) drawFigure(payload, figure, PRINT_WIDTH);
  return () => {
    for (const details of closed) details.toggleAttribute("open");
    for (const part of all("table.part")) part.remove();
    for (const table of tables) table.hidden = false;
    document.body.classList.remove("printing");
  };
}

async function start() {
  markMore();
  history.scrollRestoration = "manual";
  const [data, plotly] = await Promise.all([unpack("payload"), unpack("plotly")]);
  /** @type {Payload} */
  const payload = JSON.parse(data);
  element("script", document.head, { textContent: plotly });
  const figures = all("figure[data-chart]");
  for (const figure of figures) captionFigure(figure, chartOf(payload, figure));
  nameTables(payload);

  /** @type {Set<Element>} */
  const near = new Set();
  /** @type {(() => void) | undefined} */
  let undoPrint;
  const drawTables = tableDrawer(payload);
  const draw = () => {
    if (undoPrint) return;
    drawTables(false);
    for (const figure of figures.filter((one) => near.has(one) && isShown(one))) drawFigure(payload, figure);
  };
  const observer = new IntersectionObserver(
    (entries) => {
      for (const { target, isIntersecting } of entries) near[isIntersecting ? "add" : "delete"](target);
      draw();
    },
    { rootMargin: "600px" },
  );
  for (const figure of figures) observer.observe(figure);

  document.addEventListener("toggle", draw, true);
  document.addEventListener("click", ({ target }) => {
    const table = target instanceof HTMLElement ? target.closest("summary")?.parentElement : undefined;
    if (!table?.dataset.name) return;
    place = table.hasAttribute("open") ? (table.closest("section") ?? undefined) : table;
    writeAddress();
  });
  document.addEventListener("change", ({ target }) => {
    const picked = target instanceof HTMLElement && target.matches(".pickers select");
    // So that Back returns to the earlier choice.
    if (picked) history.pushState(null, "", location.href);
    applyPickers();
    draw();
    if (picked) keepPlace();
    writeAddress();
  });
  document.addEventListener("click", (event) => {
    const { target } = event;
    if (!(target instanceof HTMLElement) || !target.matches("[data-evidence], [data-further], a.run")) return;
    event.preventDefault();
    const runs = runSheet(payload);
    if (target.dataset.evidence) showEvidence(payload, target);
    else if (target.dataset.further) showTable(target.dataset.further);
    else if (runs) showRuns(runs, { group: target.dataset.group }, [target.textContent ?? ""]);
  });
  let settling = 0;
  addEventListener("scroll", () => {
    clearTimeout(settling);
    settling = setTimeout(notePlace, 200);
  });
  addEventListener("popstate", readAddress);
  addEventListener("resize", () => requestAnimationFrame(draw));
  addEventListener("beforeprint", () => {
    undoPrint ??= preparePrint(payload, drawTables);
  });
  addEventListener("afterprint", () => {
    undoPrint?.();
    undoPrint = undefined;
    draw();
  });

  readAddress();
  // The observer first reports after a frame, which is too late for such a screenshot.
  for (const figure of figures.filter(isShown)) {
    const { top, bottom } = figure.getBoundingClientRect();
    if (bottom > 0 && top < innerHeight) near.add(figure);
  }
  draw();
  document.body.dataset.ready = "true";
}
