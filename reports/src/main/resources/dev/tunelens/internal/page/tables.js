// Sortable tables. All text goes in through textContent, so it is never read as markup.

function element(tag, parent, text) {
  const node = parent.appendChild(document.createElement(tag));
  if (text !== undefined) node.textContent = text;
  return node;
}

const shown = (cell) => (Array.isArray(cell) ? cell[0] : cell);
const collator = new Intl.Collator("en", { numeric: true });

// Missing cells go last, whichever way the table is sorted.
function compareCells(a, b, direction) {
  if (a === "" || b === "") return (a === "") - (b === "");
  return direction * (Array.isArray(a) && Array.isArray(b) ? a[1] - b[1] : collator.compare(shown(a), shown(b)));
}

function drawTable(payload, number, parent) {
  const { sheet: id, rows: indexes, total } = payload.tables[number];
  const sheet = payload.sheets[id];
  const rows = indexes.map((index) => sheet.rows[index]);
  const verdict = sheet.columns.findIndex((column) => column.name === "verdict");
  const filled = sheet.columns
    .map((column, at) => ({ ...column, at }))
    .filter(({ at }) => rows.some((row) => row[at] !== ""));
  // A key that all rows share is said once, above them.
  const shared = ({ key, at }) => key && rows.every((row) => row[at] === rows[0][at]);
  const columns = filled.filter((column) => !shared(column));
  const subject = filled.filter(shared).map(({ at }) => rows[0][at]).join(": ");
  const cut = total > rows.length ? ` (the first ${rows.length} of ${total} rows; the command line writes them all)` : "";

  const frame = element("div", parent);
  frame.className = "scroll";
  const table = element("table", frame);
  if (subject || cut) element("caption", table, subject + cut);
  const header = element("tr", element("thead", table));
  const body = element("tbody", table);

  function fill() {
    body.replaceChildren();
    for (const row of rows) {
      const line = element("tr", body);
      if (["noise", "confounded"].includes(row[verdict])) line.className = row[verdict];
      for (const { at, numeric } of columns) {
        const text = shown(row[at]);
        element("td", line, text).className = numeric ? "numeric" : text.length > 44 ? "long" : "";
      }
    }
  }

  for (const { name, at, numeric } of columns) {
    const cell = element("th", header);
    cell.className = numeric ? "numeric" : "";
    element("button", cell, name);
    cell.addEventListener("click", () => {
      const direction = cell.getAttribute("aria-sort") === "ascending" ? -1 : 1;
      for (const other of header.children) other.removeAttribute("aria-sort");
      cell.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
      rows.sort((a, b) => compareCells(a[at], b[at], direction));
      fill();
    });
  }
  fill();
}

function showEvidence(payload, link) {
  const dialog = element("dialog", document.body);
  element("button", dialog, "Close").addEventListener("click", () => dialog.close());
  element("p", dialog, link.previousSibling.textContent);
  drawTable(payload, link.dataset.evidence, dialog);
  dialog.addEventListener("close", () => dialog.remove());
  dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
  dialog.showModal();
}
