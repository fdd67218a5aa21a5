// Sortable tables. All text goes in through textContent, so it is never read as markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Element} parent
 * @param {Partial<HTMLElementTagNameMap[Tag]>} [properties]
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function element(tag, parent, properties) {
  const node = parent.appendChild(document.createElement(tag));
  Object.assign(node, properties);
  return node;
}

/** @type {(selector: string, within?: ParentNode) => HTMLElement[]} */
const all = (selector, within = document) => Array.from(within.querySelectorAll(selector));

/** @type {(node: Element) => boolean} */
const isShown = (node) => !node.closest("[hidden]");

/** @type {(value: number) => string} */
const grouped = (value) => value.toLocaleString("en");

const collator = new Intl.Collator("en", { numeric: true });
const threeDigits = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

/** @type {(column: Column, row: number) => number} */
const numberAt = (column, row) => column.values?.[row] ?? Number(column.texts[row] || Number.NaN);

/**
 * Formats cells, with one unit for all the durations among them.
 * @type {(columns: Column[], rows: number[]) => (column: Column, row: number) => string}
 */
function cellFormat(columns, rows) {
  const sizes = columns
    .flatMap((column) => rows.filter((row) => column.texts[row] === null).map((row) => Math.abs(numberAt(column, row))))
    .filter((size) => size > 0)
    .sort((a, b) => a - b);
  const suits = (/** @type {number} */ size, /** @type {number} */ from) =>
    sizes[sizes.length >> 1] >= from && sizes[0] >= size / 100;
  const [unit, size] = suits(3600, 7200)
    ? ["h", 3600]
    : suits(60, 600)
      ? ["min", 60]
      : sizes[sizes.length - 1] < 1e-6
        ? ["ns", 1e-9]
        : sizes[sizes.length - 1] < 1e-4
          ? ["µs", 1e-6]
          : sizes[sizes.length - 1] < 1
            ? ["ms", 0.001]
            : ["s", 1];
  return (column, row) => {
    const value = numberAt(column, row) / size;
    return (
      column.texts[row] ?? `${Math.abs(value) < 100 ? threeDigits.format(value) : grouped(Math.round(value))} ${unit}`
    );
  };
}

/**
 * Missing cells go last, whichever way the table is sorted.
 * @type {(column: Column, direction: number) => (a: number, b: number) => number}
 */
const rowOrder = (column, direction) => (a, b) => {
  const [first, second] = [column.texts[a], column.texts[b]];
  if (first === "" || second === "") return Number(first === "") - Number(second === "");
  const difference = numberAt(column, a) - numberAt(column, b);
  return direction * (Number.isNaN(difference) ? collator.compare(first ?? "", second ?? "") : difference);
};

/**
 * Makes a table, and returns a function that fills it with the first few of some rows.
 * @type {(sheet: Sheet, parent: Element) => (rows: number[], most: number, remark?: string) => void}
 */
function sortableTable(sheet, parent) {
  const table = element("table", element("div", parent, { className: "scroll" }));
  const verdicts = sheet.columns.find((column) => column.name === "verdict")?.texts;
  /** @type {Column | undefined} */
  let sortedBy;
  let direction = 1;

  return function fill(rows, most, remark = "") {
    const filled = sheet.columns.filter(({ texts, hidden }) => !hidden && rows.some((row) => texts[row] !== ""));
    // A key that all rows share is said once, above them.
    const shared = filled.filter(({ key, texts }) => key && rows.every((row) => texts[row] === texts[rows[0]]));
    const columns = filled.filter((column) => !shared.includes(column));
    const subject =
      shared
        .map(({ texts }) => texts[rows[0]])
        .filter((text) => text !== "all runs")
        .join(": ") + remark;
    const format = cellFormat(columns, rows);

    table.replaceChildren();
    if (subject) element("caption", table, { textContent: subject });
    const header = element("tr", element("thead", table));
    for (const column of columns) {
      const cell = element("th", header, { className: column.numeric ? "numeric" : "" });
      if (column === sortedBy) cell.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
      const button = element("button", cell);
      // A dotted name may break, so that it does not widen its column.
      for (const part of column.heading?.split(/(?<=\.)/) ?? []) button.append(part, document.createElement("wbr"));
      cell.addEventListener("click", () => {
        direction = column === sortedBy ? -direction : 1;
        sortedBy = column;
        fill(rows, most, remark);
        all("th[aria-sort] button", table)[0].focus({ preventScroll: true });
      });
    }
    const body = element("tbody", table);
    for (const row of (sortedBy ? [...rows].sort(rowOrder(sortedBy, direction)) : rows).slice(0, most)) {
      const verdict = verdicts?.[row];
      const line = element("tr", body, { className: verdict === "noise" || verdict === "confounded" ? verdict : "" });
      for (const column of columns) {
        const textContent = format(column, row);
        element("td", line, {
          textContent,
          className: column.numeric ? "numeric" : textContent.length > 44 ? "long" : "",
        });
      }
    }
  };
}

/** @type {(payload: Payload, number: number, parent: HTMLElement) => void} */
function drawTable(payload, number, parent) {
  const { sheet, rows, total } = payload.tables[number];
  const cut =
    total > rows.length ? ` (the first ${rows.length} of ${total} rows; the command line writes them all)` : "";
  sortableTable(payload.sheets[sheet], parent)(rows, rows.length, cut);
}

/** @type {(payload: Payload, link: HTMLElement) => void} */
function showEvidence(payload, link) {
  const dialog = element("dialog", document.body);
  element("button", dialog, { textContent: "Close", onclick: () => dialog.close() });
  element("p", dialog, { textContent: link.parentElement?.previousElementSibling?.textContent });
  drawTable(payload, Number(link.dataset.evidence), dialog);
  dialog.addEventListener("close", () => dialog.remove());
  dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
  dialog.showModal();
}
