// The summary and the ledger.
import { byId, element, formatCount, formatPlural, formatTime } from "./dom.js";

/**
 * @typedef {import("./trace.js").Line} Line
 *
 * @typedef {object} Column
 * @property {string} key
 * @property {string} [title] if it is not the key
 * @property {(value: number) => string} [format] of a number; without one the column has text
 * @property {boolean} [bad] anything but 0 is
 */

const MOST_ROWS = 500;

/** @type {(key: string, title?: string) => Column} */
const countColumn = (key, title) => ({ key, title, format: formatCount });
/** @type {Column[]} */
const TIME_COLUMNS = ["total", "p50", "p90", "p99", "max"].map((key) => ({
  key,
  format: formatTime,
}));

/** @type {Record<string, Column[]>} by the type of their lines */
const SUMMARY_COLUMNS = {
  syscall_summary: [
    { key: "name", title: "syscall" },
    countColumn("count", "calls"),
    { ...countColumn("errors"), bad: true },
    ...TIME_COLUMNS,
  ],
  call_summary: [
    { key: "name", title: "function" },
    countColumn("count", "calls"),
    ...TIME_COLUMNS,
  ],
  function_summary: [
    { key: "function", title: "hottest functions" },
    countColumn("self", "samples in it"),
    countColumn("count", "with callees"),
    { key: "event" },
  ],
  event_summary: [{ key: "event" }, countColumn("count")],
};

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
   */
  constructor(columns, lines) {
    this.columns = columns.filter(({ key }) => lines.some((line) => key in line));
    this.lines = lines;
    /** @type {RegExp | null} */
    this.pattern = null;
    this.body = element("tbody", "");
    this.headings = this.columns.map((column) => {
      const heading = element("th", column.format ? "" : "text", column.title || column.key);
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
    this.lines.sort((left, right) =>
      format ? (right[key] || 0) - (left[key] || 0) : left[key].localeCompare(right[key]),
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
    const cells = this.columns.map(({ key, format, bad }) => {
      if (format)
        return element("td", bad && line[key] ? "bad" : "", key in line ? format(line[key]) : "-");
      return Object.assign(element("td", "text", line[key]), { title: line[key] });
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

/** @param {import("./trace.js").Trace} trace */
export function showSummary(trace) {
  const types = Object.keys(SUMMARY_COLUMNS).filter((type) => trace.linesOf(type).length);
  const tables = types.map((type) => new Table(SUMMARY_COLUMNS[type], trace.linesOf(type)));
  byId("summary-tables").append(
    ...(tables.length ? tables.map((table) => table.element) : ["No events."]),
  );
  return tables;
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
