// The types that the JSDoc of the page's script refers to: what Payload.java writes, and plotly.

interface Payload {
  charts: Chart[];
  sheets: Sheet[];
  tables: { sheet: number; rows: number[]; total: number }[];
}

interface Sheet {
  name: string;
  /** If so, its first column is the run's id and its second the group. */
  listsRuns: boolean;
  columns: Column[];
}

interface Column {
  name: string;
  heading?: string;
  numeric?: boolean;
  key?: boolean;
  /** Only for the filter. */
  hidden?: boolean;
  /** Null for a duration, whose value is in seconds. */
  texts: (string | null)[];
  values?: (number | null)[];
}

interface Chart {
  name: string;
  title: string;
  subject: string;
  caption: string;
  csv: string;
  /** What the table of runs calls the group that it shows. */
  group?: string;
  data: Trace[];
  layout: Layout;
  leastWidth?: number;
  panels?: number;
  panelWidth?: number;
  coordinates?: Coordinates;
  /** What the user's own layout sets. */
  users?: Partial<Size> & { title?: { text: string; font?: Style } };
}

type Style = Record<string, unknown>;

/** In CSS pixels. */
interface Size {
  width: number;
  height: number;
}

/** Parallel coordinates. Each list but `axes` has an item for each line. */
interface Coordinates {
  axes: (Column & { texts: string[]; values: (number | null)[]; heights: number[] })[];
  leading: boolean[];
  runs: string[][];
}

/** A part of a filter: a column's name, or none for any, and the texts or ranges that it may hold. */
interface Term {
  name: string;
  operator?: string;
  choices: string[];
}

interface Trace {
  [attribute: string]: unknown;
  line?: Style;
  marker?: Style;
  textfont?: Style;
  hovertext?: string[];
  /** For each point, the ids of its runs. */
  customdata?: string[][];
}

interface Axis {
  [attribute: string]: unknown;
  ticktext?: string[];
  range?: number[];
}

interface Layout {
  [attribute: string]: unknown;
  [axis: `${"x" | "y"}axis${string}`]: Axis;
  font?: Style;
  height: number;
}

interface Plot {
  data: Trace[];
  layout: Layout;
  config: object;
}

interface PlotElement extends HTMLElement {
  on(
    event: "plotly_click",
    listener: (event: { points: { hovertext?: string; customdata?: string[] }[] }) => void,
  ): void;
}

declare const Plotly: {
  newPlot(parent: HTMLElement, plot: Plot): Promise<PlotElement>;
  toImage(plot: Plot, options: { format: "svg"; width: number; height: number }): Promise<string>;
};
