// The filter on runs, as it is typed: words, and what --where takes: `name=a,b`, `name!=a`, `name>=1`.
// `name=1..5` is a range. Quotes keep a text whole.

const QUOTED = /"(?:[^"\\]|\\.)*"/.source;
const TERM = new RegExp(`(?:(${QUOTED}|[^\\s=<>!"]+)(!=|[<>]=?|=))?((?:${QUOTED}|line \\d|,\\s+|[^\\s"])+)`, "g");
const CHOICE = new RegExp(`${QUOTED}|\\[[^\\]]*\\]|\\([^)]*\\)|line \\d+|[^|,"\\s]+`, "g");
/** Outside quotes: spaces around an operator, and a comma before another condition. */
const LOOSE = new RegExp(`${QUOTED}|\\s*(!=|[<>]=?|=)\\s*|,\\s*(?=[\\w./-]+\\s*(?:!=|[=<>]))`, "g");

let filter = "";

/** @type {(text: string) => void} */
function setFilter(text) {
  filter = text;
  document.dispatchEvent(new Event("change"));
}

/** @type {(text: string) => string} */
const quote = (text) => (/^[^\s"=|,<>![]+$/.test(text) ? text : `"${text.replace(/["\\]/g, "\\$&")}"`);

/** @type {(text: string) => string} */
const unquote = (text) => (text.startsWith('"') ? text.slice(1, -1).replace(/\\(.)/g, "$1") : text);

/** @type {(text: string) => Term[]} */
const parseFilter = (text) =>
  Array.from(
    text.replace(LOOSE, (whole, operator) => (whole[0] === '"' ? whole : (operator ?? " "))).matchAll(TERM),
    ([, name = "", operator = "=", choices]) => ({
      name: unquote(name),
      operator,
      choices: (choices.match(CHOICE) ?? []).map(unquote),
    }),
  );

/** @type {(terms: Term[]) => string} */
const formatFilter = (terms) =>
  terms
    .map(({ name, operator = "=", choices }) => (name && quote(name) + operator) + choices.map(quote).join("|"))
    .join(" ");

/**
 * Whether a row's cell is one of the choices, or in one of their ranges. Either end may be left out.
 * @type {(column: Column, choices: string[]) => (row: number) => boolean}
 */
function holds(column, choices) {
  const texts = new Set(choices.map((choice) => choice.toLowerCase()));
  const ranges = choices
    .map((choice) => (column.numeric && choice && !choice.includes("..") ? [choice, choice] : choice.split("..")))
    .filter((ends) => ends.length === 2)
    .map(([low, high]) => [Number(low || "-Infinity"), Number(high || "Infinity")]);
  return (row) => {
    const value = numberAt(column, row);
    return (
      texts.has(column.texts[row]?.toLowerCase() ?? `${value}`) ||
      ranges.some(([low, high]) => low <= value && value <= high)
    );
  };
}

/** @type {Record<string, number>} */
const SECONDS_IN = { ns: 1e-9, us: 1e-6, ms: 0.001, s: 1, m: 60, min: 60, h: 3600, d: 86400 };

/**
 * A number with a unit, as in 10m, 4g or 95%, in seconds, bytes or as a fraction.
 * @type {(text: string, timed: boolean) => number}
 */
function amount(text, timed) {
  const [, number, unit = ""] = /^([-+]?[\d.]+(?:e[-+]?\d+)?) ?([a-z%]*)$/.exec(text.toLowerCase()) ?? [];
  const power = /^([kmgtp](i?b)?|b)$/.test(unit) && !(timed && unit === "m") ? "bkmgtp".indexOf(unit[0]) : -1;
  return Number(number) * (power >= 0 ? 1024 ** power : unit === "%" ? 0.01 : unit ? SECONDS_IN[unit] : 1);
}

/**
 * Orders numbers, sizes and durations by their amount. Against a date alone, a time counts as its day.
 * @type {(column: Column, operator: string, bound: string) => (row: number) => boolean}
 */
function compares(column, operator, bound) {
  const timed = column.texts.includes(null) || /time|wait|interval|period|delay|duration/i.test(column.name);
  const dated = /^\d{4}-\d\d-\d\d/.test(bound);
  return (row) => {
    const text = column.texts[row] ?? "";
    const order = !dated
      ? (column.values?.[row] ?? amount(text, timed)) - amount(bound, timed)
      : text
        ? collator.compare(text.slice(0, bound.length).replace("T", " "), bound.replace("T", " "))
        : Number.NaN;
    return (
      (order < 0 && operator[0] === "<") || (order > 0 && operator[0] === ">") || (order === 0 && operator[1] === "=")
    );
  };
}

/** @type {(columns: Column[], name: string) => Column | undefined} */
const columnNamed = (columns, name) =>
  columns.find((column) => column.name === name) ??
  columns.find((column) => column.name.toLowerCase() === name.toLowerCase());

/**
 * Whether a row meets a term. One without a name is looked for in every cell.
 * @type {(columns: Column[], term: Term) => (row: number) => boolean}
 */
function meets(columns, { name, operator = "=", choices }) {
  const column = columnNamed(columns, name);
  if (name) {
    if (!column) return () => false;
    if (/[<>]/.test(operator)) return compares(column, operator, choices[0] ?? "");
    const equal = holds(column, choices);
    return (row) => equal(row) === (operator === "=");
  }
  const words = choices.map((choice) => choice.toLowerCase());
  return (row) => columns.some(({ texts }) => words.some((word) => texts[row]?.toLowerCase().includes(word)));
}
