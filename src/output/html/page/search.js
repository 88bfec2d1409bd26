// Finds text, in any case, in the names, the captions and the stacks of spans.
import { byId, formatCount, formatPlural } from "./dom.js";
import { Kind } from "./trace.js";

const TYPING_PAUSE = 150;

/**
 * @param {import("./trace.js").Trace} trace
 * @param {RegExp} pattern
 * @param {Uint8Array} matches
 */
function searchCaptions(trace, pattern, matches) {
  const everywhere = new RegExp(pattern, "gi");
  for (const { first, text } of trace.captions) {
    let span = first;
    let lineEnd = text.indexOf("\n");
    while (everywhere.test(text)) {
      for (; lineEnd < everywhere.lastIndex; span++) lineEnd = text.indexOf("\n", lineEnd + 1);
      matches[span] = 1;
      everywhere.lastIndex = lineEnd;
    }
  }
}

/**
 * @param {import("./trace.js").Trace} trace
 * @param {RegExp} pattern
 * @returns {Uint8Array} by span
 */
function findSpans(trace, pattern) {
  const labels = trace.labels.map((label) => pattern.test(label));
  const frames = new Set(
    [...trace.frames].filter(([, { label }]) => labels[label]).map(([id]) => id),
  );
  const stacks = trace.stacks.map((stack) => stack.some((id) => frames.has(id)));
  const matches = new Uint8Array(trace.count);
  for (let span = 0; span < trace.count; span++) {
    if (labels[trace.name[span]] || stacks[trace.stack[span]]) matches[span] = 1;
  }
  searchCaptions(trace, pattern, matches);
  return matches;
}

export class Search {
  /**
   * @param {import("./timeline.js").Timeline} timeline
   * @param {(pattern: RegExp | null) => void} onChange
   */
  constructor(timeline, onChange) {
    this.timeline = timeline;
    this.onChange = onChange;
    this.input = /** @type {HTMLInputElement} */ (byId("query"));
    this.query = "";
    /** @type {number[]} in order of time */
    this.found = [];
    this.position = -1;

    let timer = 0;
    this.input.addEventListener("input", () => {
      clearTimeout(timer);
      timer = setTimeout(() => this.update(), TYPING_PAUSE);
    });
    this.input.addEventListener("keydown", (event) => {
      if (event.key === "Enter") this.step(event.shiftKey ? -1 : 1);
    });
    byId("search").addEventListener("submit", (event) => event.preventDefault());
    byId("next").addEventListener("click", () => this.step(1));
    byId("previous").addEventListener("click", () => this.step(-1));
    document.addEventListener("keydown", (event) => {
      if (event.key !== "/" || event.target === this.input) return;
      event.preventDefault();
      this.input.select();
    });
  }

  update() {
    if (this.input.value === this.query) return;
    const { trace } = this.timeline;
    this.query = this.input.value;
    const pattern = this.query
      ? new RegExp(this.query.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"), "i")
      : null;
    const matches = pattern && findSpans(trace, pattern);
    this.found = [];
    this.position = -1;
    for (let span = 0; matches && span < trace.count; span++) {
      if (matches[span]) this.found.push(span);
    }
    this.found.sort((left, right) => trace.start[left] - trace.start[right]);
    byId("matches").textContent = pattern
      ? formatPlural(this.found.length, "match", "matches")
      : "";
    this.timeline.highlight(matches);
    this.onChange(pattern);
  }

  /** @param {number} direction 1 or -1 */
  step(direction) {
    this.update();
    const count = this.found.length;
    if (!count) return;
    this.position =
      ((this.position < 0 && direction < 0 ? 0 : this.position) + direction + count) % count;
    byId("matches").textContent = `${formatCount(this.position + 1)} of ${formatCount(count)}`;
    const span = this.found[this.position];
    this.timeline.reveal(span, this.timeline.trace.kind[span] === Kind.SYSCALL ? 0.05 : 0.3);
    byId("timeline").scrollIntoView({ block: "nearest" });
  }
}
