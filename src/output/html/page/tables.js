// The tables: the summary, the processes, the I/O and the ledger.
import { commandOf } from "./details.js";
import { byId, element, formatCount, formatPlural, formatTime, link } from "./dom.js";
import { EXACT } from "./search.js";

/**
 * @typedef {import("./trace.js").Line} Line
 *
 * @typedef {object} Column
 * @property {string} key
 * @property {string} [title] if it is not the key
 * @property {(value: number) => string} [format] of a number; without one the column has text
 * @property {boolean} [bad] anything but 0 is
 * @property {(line: Line) => import("./search.js").Filter} [filter] for the calls that it leads to
 */

const MOST_ROWS = 500;

/** @type {(key: string, title?: string) => Column} */
const countColumn = (key, title) => ({ key, title, format: formatCount });
/** @type {Column[]} */
const TIME_COLUMNS = ["total", "p50", "p90", "p99", "max"].map((key) => ({
  key,
  format: formatTime,
}));

/** @type {(key: string, title?: string) => Column} */
const nameColumn = (key, title) => ({
  key,
  title,
  filter: (line) => ({ words: EXACT + line[key] }),
});

/** @type {Record<string, Column[]>} by the type of their lines */
const SUMMARY_COLUMNS = {
  syscall_summary: [
    nameColumn("name", "syscall"),
    countColumn("count", "calls"),
    {
      ...countColumn("errors"),
      bad: true,
      filter: ({ name }) => ({ words: EXACT + name, failed: true }),
    },
    ...TIME_COLUMNS,
  ],
  call_summary: [
    nameColumn("name", "function"),
    countColumn("count", "calls"),
    ...TIME_COLUMNS,
  ],
  function_summary: [
    nameColumn("function", "hottest functions"),
    countColumn("self", "samples in it"),
    countColumn("count", "with callees"),
    { key: "event" },
  ],
  event_summary: [nameColumn("event"), countColumn("count")],
  thread_time: [
    { key: "comm", title: "thread", filter: ({ tid }) => ({ thread: String(tid) }) },
    { key: "tid", format: String },
    ...["running", "runnable", "blocked", "parked"].map((key) => ({ key, format: formatTime })),
  ],
};

/** @type {Column[]} */
const PROCESS_COLUMNS = [
  { key: "shown", title: "command", filter: ({ pid }) => ({ thread: String(pid) }) },
  { key: "pid", format: String },
  { key: "parent_pid", title: "parent", format: String },
  {
    key: "end",
    title: "status",
    format: String,
    bad: true,
    filter: ({ pid }) => ({ thread: String(pid), failed: true }),
  },
  { key: "duration", title: "wall", format: formatTime },
  { key: "cpu_time", title: "cpu", format: formatTime },
];
const DEEPEST_INDENT = 20;

/** @type {Column[]} */
const IO_COLUMNS = [
  { key: "object" },
  countColumn("read_bytes", "read"),
  countColumn("written_bytes", "written"),
  countColumn("calls"),
  { ...countColumn("errors"), bad: true },
  { key: "duration", title: "time", format: formatTime },
];

/** @type {Column[]} */
const LEDGER_COLUMNS = [
  { key: "event" },
  { key: "guarantee" },
  ...["produced", "delivered", "filtered", "gated"].map((key) => countColumn(key)),
  ...["lost", "truncated"].map((key) => ({ ...countColumn(key), bad: true })),
];

/** A table that sorts by the heading that is clicked. */
class Table {
  /**
   * @param {Column[]} columns
   * @param {Line[]} lines
   * @param {import("./search.js").Search} [search]
   */
  constructor(columns, lines, search) {
    this.search = search;
    this.columns = columns.filter(({ key }) => lines.some((line) => key in line));
    this.lines = lines;
    /** @type {RegExp | null} */
    this.pattern = null;
    this.body = element("tbody", "");
    this.headings = this.columns.map((column) => {
      const title = element("button", "link", column.title || column.key);
      const heading = element("th", column.format ? "" : "text", title);
      heading.addEventListener("click", () => this.sort(column, heading));
      return heading;
    });
    this.element = element(
      "div",
      "table",
      element("table", "", element("thead", "", element("tr", "", ...this.headings)), this.body),
    );
    this.fill();
  }

  /**
   * @param {Column} column
   * @param {HTMLElement} heading
   */
  sort({ key, format }, heading) {
    /** A signal, in place of a status, comes first. */
    const number = (/** @type {any} */ value) => (typeof value === "string" ? 1e3 : value || 0);
    this.lines.sort((left, right) =>
      format ? number(right[key]) - number(left[key]) : left[key].localeCompare(right[key]),
    );
    for (const other of this.headings) other.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", format ? "descending" : "ascending");
    this.fill();
  }

  /** @param {Line} line */
  matches(line) {
    return this.pattern !== null && this.pattern.test(line[this.columns[0].key]);
  }

  /** @param {Line} line */
  makeRow(line) {
    const cells = this.columns.map(({ key, format, bad, filter }) => {
      const text = key in line ? (format || String)(line[key]) : "-";
      const content =
        filter && line[key] ? link(text, () => this.search?.lead(filter(line))) : text;
      return element("td", format ? (bad && line[key] ? "bad" : "") : "text", content);
    });
    return element("tr", this.matches(line) ? "match" : "", ...cells);
  }

  /** During a search, matches come first. */
  fill() {
    const lines = [...this.lines].sort(
      (left, right) => Number(this.matches(right)) - Number(this.matches(left)),
    );
    this.body.replaceChildren(...lines.slice(0, MOST_ROWS).map((line) => this.makeRow(line)));
    if (lines.length > MOST_ROWS)
      this.body.append(
        element(
          "tr",
          "",
          element("td", "text faint", `and ${formatCount(lines.length - MOST_ROWS)} more`),
        ),
      );
  }

  /** @param {RegExp | null} pattern */
  highlight(pattern) {
    this.pattern = pattern;
    this.fill();
  }
}

/**
 * Fills the sections, and hides those that have no lines.
 * @param {import("./trace.js").Trace} trace
 * @param {import("./search.js").Search} search
 */
export function showTables(trace, search) {
  const processes = trace.linesOf("process").map((line) => ({
    ...line,
    shown: "  ".repeat(Math.min(line.depth, DEEPEST_INDENT)) + commandOf(line),
    ...((line.signal || "status" in line) && { end: line.signal || line.status }),
  }));
  const sections = {
    summary: Object.entries(SUMMARY_COLUMNS).map(
      ([type, columns]) => new Table(columns, trace.linesOf(type), search),
    ),
    processes: [new Table(PROCESS_COLUMNS, processes, search)],
    io: [new Table(IO_COLUMNS, trace.linesOf("io"))],
  };
  return Object.entries(sections).flatMap(([id, all]) => {
    const tables = all.filter(({ lines }) => lines.length);
    byId(id).lastElementChild?.append(...tables.map((table) => table.element));
    byId(id).hidden = !tables.length;
    return tables;
  });
}

/** @param {Line | undefined} ledger */
export function showLedger(ledger) {
  if (!ledger) {
    byId("ledger-table").append("The recording is unfinished, so it has no ledger.");
    return;
  }
  byId("ledger-table").append(new Table(LEDGER_COLUMNS, ledger.events).element);
  byId("parks").textContent = [
    "produced = delivered + filtered + gated + lost",
    ledger.parks
      ? `${formatPlural(ledger.parks, "park")} held threads for ${formatTime(ledger.parked_ns)}`
      : "no thread was parked",
    ledger.skipped_probes
      ? `the kernel skipped ${formatPlural(ledger.skipped_probes, "probe")}`
      : "",
  ]
    .filter(Boolean)
    .join(" · ");
}
