// Keeps the view in the address: #workload=…&metric=…&filter=…&figure=… (or table=… or section=…).

const PICKERS = ["workload", "metric"];

/** @type {(id: string) => HTMLSelectElement} */
const picker = (id) => /** @type {HTMLSelectElement} */ (document.getElementById(id));

/** @type {HTMLElement | undefined} The figure, table or section that the address names. */
let place;

/** Offers only the metrics that the chosen workload has something to show for. */
function offerMetrics() {
  const metrics = picker("metric");
  const own = new Set(
    all("[data-scope]")
      .map(scopeOf)
      .filter(([workload, metric]) => workload === picker("workload").selectedIndex && metric >= 0)
      .map(([, metric]) => metric),
  );
  for (const option of metrics.options) {
    option.disabled = option.hidden = own.size > 0 && !own.has(option.index);
  }
  if (metrics.selectedOptions[0]?.disabled) metrics.selectedIndex = Math.min(...own);
}

/** @param {Payload} payload */
function nameTables(payload) {
  for (const table of all("details[data-table]")) {
    table.dataset.name = payload.sheets[payload.tables[Number(table.dataset.table)].sheet].name;
  }
}

/** Another choice changes what stands above the place, and may hide the place itself. */
function keepPlace() {
  if (place && !isShown(place)) place = place.closest("section") ?? undefined;
  place?.scrollIntoView();
}

function applyPickers() {
  offerMetrics();
  const chosen = PICKERS.map((id) => picker(id).selectedIndex);
  for (const block of all("[data-scope]")) {
    const hidden = scopeOf(block).some((position, i) => position >= 0 && position !== chosen[i]);
    if (block.hidden !== hidden) block.hidden = hidden;
  }
  for (const nothing of all("section .nothing")) {
    nothing.hidden = Boolean(nothing.closest("section")?.querySelector("[data-scope]:not([hidden])"));
  }
}

/** @type {(node: HTMLElement) => number[]} */
const scopeOf = (node) => node.closest("[data-scope]")?.getAttribute("data-scope")?.split(",").map(Number) ?? [];

/**
 * Sets the pickers so that something shows, and scrolls to it.
 * @param {HTMLElement} node
 */
function reveal(node) {
  for (const [i, position] of scopeOf(node).entries()) {
    if (position >= 0) picker(PICKERS[i]).selectedIndex = position;
  }
  place = node.dataset.name ? node : (node.closest("section") ?? undefined);
  document.dispatchEvent(new Event("change"));
  node.scrollIntoView();
}

/** @param {string} name */
function showTable(name) {
  const named = all("details[data-table]").filter((table) => table.dataset.name === name);
  const table = named.find(isShown) ?? named[0];
  table.setAttribute("open", "");
  // So that Back returns to the finding.
  history.pushState(null, "", location.href);
  reveal(table);
}

/** Keeps the place while it is in sight. Otherwise takes the first figure in sight, or the section. */
function notePlace() {
  const inSight = (/** @type {HTMLElement} */ node) => {
    const { top, bottom } = node.getBoundingClientRect();
    return top < innerHeight / 2 && bottom > 160;
  };
  if (scrollY === 0) place = undefined;
  else if (!place?.dataset.name || !inSight(place))
    place = all("[data-scope]:not([hidden]) > figure").find(inSight) ?? all("section").find(inSight);
  writeAddress();
}

function writeAddress() {
  const view = new URLSearchParams();
  for (const id of PICKERS) {
    if (picker(id).length > 1) view.set(id, picker(id).value);
  }
  if (filter) view.set("filter", filter);
  if (place && isShown(place)) {
    view.set(place.matches("details") ? "table" : place.localName, place.dataset.name ?? place.id);
  }
  history.replaceState(null, "", `#${view}`);
}

/** A link within the page may name only what it changes. A bare word is a section. */
function readAddress() {
  const hash = location.hash.slice(1);
  const view = new URLSearchParams(hash && !hash.includes("=") ? { section: hash } : hash);
  const missing = [];
  for (const id of PICKERS.filter((id) => view.has(id))) {
    const index = [...picker(id).options].findIndex((option) => option.value === view.get(id));
    if (index >= 0) picker(id).selectedIndex = index;
    else missing.push(`the ${id} ${view.get(id)}`);
  }
  if (hash.includes("=") || !hash) filter = view.get("filter") ?? "";
  const figure = all("[data-scope] > figure").find((one) => one.dataset.name === view.get("figure"));
  if (view.has("figure") && !figure) missing.push(`the figure ${view.get("figure")}`);
  applyPickers();
  const tables = all("details[data-table]").filter((one) => one.dataset.name === view.get("table"));
  const table = tables.find(isShown) ?? tables[0];
  table?.setAttribute("open", "");
  if (view.has("table") && !table) missing.push(`the table ${view.get("table")}`);
  const [warning] = all("#not-found");
  warning.hidden = missing.length === 0;
  warning.textContent = `The link names ${missing.join(" and ")}, which this report does not have.`;

  const target = missing.length ? undefined : (figure ?? table ?? document.getElementById(view.get("section") ?? ""));
  if (target) {
    reveal(target);
  } else {
    place = undefined;
    document.dispatchEvent(new Event("change"));
    scrollTo(0, 0);
  }
}
