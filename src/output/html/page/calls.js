// The list beside the timeline: what passes the filter, one page at a time.
import { byId, element, formatCount, formatTime } from "./dom.js";
import { Flag } from "./trace.js";

const PAGE_ROWS = 200;
const KEY_STEPS = new Map([
  ["ArrowDown", 1],
  ["ArrowUp", -1],
  ["PageDown", 15],
  ["PageUp", -15],
  ["End", Infinity],
  ["Home", -Infinity],
]);

export class CallList {
  /**
   * @param {import("./timeline.js").Timeline} timeline
   * @param {import("./search.js").Search} search
   */
  constructor(timeline, search) {
    this.trace = timeline.trace;
    this.timeline = timeline;
    this.search = search;
    this.list = byId("calls");
    this.first = 0;

    search.addEventListener("change", () => this.show(0));
    timeline.addEventListener("select", () => this.followSelection());
    byId("earlier").addEventListener("click", () => this.show(this.first - PAGE_ROWS));
    byId("later").addEventListener("click", () => this.show(this.first + PAGE_ROWS));
    this.list.addEventListener("keydown", (event) => {
      const step = KEY_STEPS.get(event.key);
      const last = search.found.length - 1;
      if (!step || last < 0) return;
      event.preventDefault();
      const from = search.position < 0 ? this.first - 1 : search.position;
      search.goTo(Math.min(Math.max(from + step, 0), last));
    });
  }

  /** @param {number} position */
  makeRow(position) {
    const { trace } = this;
    const span = this.search.found[position];
    const duration = trace.end[span] - trace.start[span];
    const facts = [
      formatTime(trace.start[span], trace.duration / 1e5),
      `${trace.commOf(span)} ${trace.laneOf(span).tid || ""}`,
      duration ? `for ${formatTime(duration)}` : "",
      trace.flags[span] & Flag.AGGREGATED ? `×${formatCount(trace.weight[span])}` : "",
    ];
    const row = element(
      "div",
      trace.flags[span] & Flag.FAILED ? "call failed" : "call",
      element("div", "caption", trace.captionOf(span) || trace.nameOf(span)),
      element("div", "faint", facts.filter(Boolean).join(" · ")),
    );
    row.id = `call-${position}`;
    row.setAttribute("role", "option");
    row.addEventListener("click", () => this.search.goTo(position));
    return row;
  }

  /** @param {number} first */
  show(first) {
    const count = this.search.found.length;
    const end = Math.min(first + PAGE_ROWS, count);
    this.first = first;
    this.list.replaceChildren(
      ...Array.from({ length: end - first }, (_, index) => this.makeRow(first + index)),
    );
    this.list.scrollTop = 0;
    byId("listed").textContent = count
      ? `${formatCount(first + 1)} to ${formatCount(end)} of ${formatCount(count)}`
      : "Nothing passes the filter.";
    byId("earlier").toggleAttribute("disabled", first === 0);
    byId("later").toggleAttribute("disabled", end === count);
  }

  followSelection() {
    const { list, search } = this;
    const position = (search.position = search.found.indexOf(this.timeline.selected));
    list.querySelector("[aria-selected]")?.removeAttribute("aria-selected");
    list.removeAttribute("aria-activedescendant");
    if (position < 0) return;
    const first = position - (position % PAGE_ROWS);
    if (first !== this.first) this.show(first);
    const row = byId(`call-${position}`);
    row.setAttribute("aria-selected", "true");
    list.setAttribute("aria-activedescendant", row.id);
    const lowest = row.offsetTop + row.offsetHeight - list.clientHeight;
    list.scrollTop = Math.min(Math.max(list.scrollTop, lowest), row.offsetTop);
  }
}
