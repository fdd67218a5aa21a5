// The table of runs: those of the chosen workload, or any that the filter finds.

const RUNS_AT_FIRST = 50;
const RUNS_IN_PRINT = 2000;

/** @type {(payload: Payload) => Sheet | undefined} */
const runSheet = (payload) => payload.sheets.find((sheet) => sheet.listsRuns);

/** @type {(sheet: Sheet) => number[]} */
function filteredRuns({ columns }) {
  const tests = parseFilter(filter).map((term) => meets(columns, term));
  return [...columns[0].texts.keys()].filter((row) => tests.every((test) => test(row)));
}

/**
 * Narrows terms to a figure's group, since another group may have the same ids.
 * @type {(sheet: Sheet, within: { group?: string }, terms: Term[]) => string}
 */
const filterWithin = (sheet, { group }, terms) =>
  formatFilter(group ? [...terms, { name: sheet.columns[1].name, choices: [group] }] : terms);

/** @type {(sheet: Sheet, within: { group?: string }, ids: string[]) => void} */
function showRuns(sheet, within, ids) {
  // So that Back returns to the figure.
  history.pushState(null, "", location.href);
  setFilter(filterWithin(sheet, within, [{ name: sheet.columns[0].name, choices: ids }]));
  scrollToRuns();
}

function scrollToRuns() {
  all(".search").find(isShown)?.closest("section")?.scrollIntoView();
}

/**
 * Makes the table, and returns a function that brings it up to date.
 * @type {(sheet: Sheet, own: number[], parent: HTMLElement) => (printing: boolean) => void}
 */
function runTable(sheet, own, parent) {
  const bar = element("div", parent, { className: "search" });
  const input = element("input", bar, {
    type: "search",
    ariaLabel: "Filter the runs",
    placeholder: "Search, or filter: status=failed depth>=4 model!=tree",
    oninput: () => setFilter(input.value),
  });
  const count = element("span", bar, { role: "status" });
  const fill = sortableTable(sheet, parent);
  let most = RUNS_AT_FIRST;
  let drawn = "";
  const more = element("button", parent, { className: "more-runs", textContent: "Show more" });
  more.addEventListener("click", () => {
    most *= 4;
    update(false);
  });

  /** @param {boolean} printing */
  function update(printing) {
    const limit = printing ? RUNS_IN_PRINT : most;
    if (drawn === `${limit} ${filter}`) return;
    drawn = `${limit} ${filter}`;
    if (input.value !== filter) input.value = filter;
    const terms = parseFilter(filter);
    const rows = terms.length ? filteredRuns(sheet) : own;
    const total = sheet.columns[0].texts.length;
    const unknown = terms.find(({ name }) => name && !columnNamed(sheet.columns, name));
    count.textContent = unknown
      ? `No column is named ${unknown.name}.`
      : `${grouped(rows.length)} of ${grouped(total)} runs` +
        (terms.length || rows.length === total ? "" : "; a search covers all") +
        (rows.length > limit ? `. The first ${grouped(limit)} are shown.` : ".");
    more.hidden = rows.length <= limit;
    fill(rows, limit);
  }
  return update;
}
