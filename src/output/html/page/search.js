// The filter: words, a failure, a thread and a duration, which must all hold. It marks what passes.
import { byId, formatCount, formatPlural } from "./dom.js";
import { Flag, Kind } from "./trace.js";

/**
 * @typedef {import("./trace.js").Trace} Trace
 * @typedef {{words?: string, failed?: boolean, thread?: string, duration?: string}} Filter
 */

const TYPING_PAUSE = 150;
/** A word that starts with this is the whole name of a call or of a function on its stack. */
export const EXACT = "name:";
const NANOSECONDS = new Map([
  ["ns", 1],
  ["us", 1e3],
  ["µs", 1e3],
  ["ms", 1e6],
  ["", 1e6],
  ["s", 1e9],
]);

/**
 * @param {Trace} trace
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

/** @param {string} word */
function patternOf(word) {
  const isExact = word.startsWith(EXACT);
  const text = word.slice(isExact ? EXACT.length : 0).replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  return new RegExp(isExact ? `^(?:syscall:)?${text}$` : text, "i");
}

/**
 * @param {Trace} trace
 * @param {string} word
 * @returns {Uint8Array} by span
 */
function findWord(trace, word) {
  const pattern = patternOf(word);
  const isExact = word.startsWith(EXACT);
  const labels = trace.labels.map((label) => pattern.test(label));
  const frames = new Set(
    [...trace.frames]
      .filter(([, { label, place }]) => labels[label] || (!isExact && pattern.test(place)))
      .map(([id]) => id),
  );
  const stacks = trace.stacks.map((stack) => stack.some((id) => frames.has(id)));
  const matches = new Uint8Array(trace.count);
  for (let span = 0; span < trace.count; span++) {
    // The C library has a function of the same name for most syscalls, and for some another one.
    const onStack = stacks[trace.stack[span]] && !(isExact && trace.kind[span] === Kind.SYSCALL);
    if (labels[trace.name[span]] || onStack) matches[span] = 1;
  }
  if (!isExact) searchCaptions(trace, pattern, matches);
  return matches;
}

/**
 * An exact name goes to the end of the text, since that of a function can have spaces.
 * @param {string} text
 */
function splitWords(text) {
  const [, words, exact] = text.match(new RegExp(`^(.*?)(?:(?:^|\\s)(${EXACT}.+))?$`)) || [];
  return [...(words || "").split(/\s+/), (exact || "").trim()].filter(Boolean);
}

/**
 * NaN for text that is no duration.
 * @param {string} text
 */
function parseDuration(text) {
  const [, number, unit] = text.toLowerCase().match(/^[>≥=\s]*([\d.,]+)\s*(\S*)\s*$/) || [];
  return text.trim() ? Number(number?.replace(",", ".")) * Number(NANOSECONDS.get(unit)) : 0;
}

/** @param {string} id */
function inputById(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/** Sends "change" when `found` is new. */
export class Search extends EventTarget {
  /** @param {import("./timeline.js").Timeline} timeline */
  constructor(timeline) {
    super();
    this.timeline = timeline;
    this.inputs = ["query", "failed", "thread", "duration", "order"].map(inputById);
    this.state = "";
    /** @type {number[]} all spans, if nothing is asked for */
    this.found = [];
    this.position = -1;
    /** @type {RegExp | null} any of the words */
    this.pattern = null;

    let timer = 0;
    for (const input of this.inputs) {
      input.addEventListener("input", () => {
        clearTimeout(timer);
        timer = setTimeout(() => this.update(), input.type === "search" ? TYPING_PAUSE : 0);
      });
      input.addEventListener("keydown", (event) => {
        if (event.key === "Enter") this.step(event.shiftKey ? -1 : 1);
        if (event.key !== "Escape") return;
        event.preventDefault();
        byId("scroller").focus({ preventScroll: true });
      });
    }
    byId("search").addEventListener("submit", (event) => event.preventDefault());
    byId("next").addEventListener("click", () => this.step(1));
    byId("previous").addEventListener("click", () => this.step(-1));
    byId("clear").addEventListener("click", () => this.set({}));
    document.addEventListener("keydown", (event) => {
      const isTyping = /** @type {Element} */ (event.target).matches("[type=search]");
      if (event.key !== "/" || isTyping) return;
      event.preventDefault();
      this.inputs[0].focus();
      this.inputs[0].select();
    });
  }

  /** @param {Filter} filter */
  set({ words = "", failed = false, thread = "", duration = "" }) {
    inputById("query").value = words;
    inputById("failed").checked = failed;
    inputById("thread").value = thread;
    inputById("duration").value = duration;
    this.update();
  }

  /**
   * Leads from another part of the page to the calls that pass.
   * @param {Filter} filter
   * @param {number} direction 1 for the first of them, -1 for the last
   */
  lead(filter, direction = 1) {
    this.set(filter);
    this.position = -1;
    this.step(direction);
    byId("calls").focus({ preventScroll: true });
  }

  /** @returns {Uint8Array | null} by span */
  match() {
    const { trace } = this.timeline;
    const words = splitWords(inputById("query").value);
    const failed = inputById("failed").checked;
    const thread = inputById("thread").value.trim().toLowerCase();
    const least = parseDuration(inputById("duration").value);
    inputById("duration").setAttribute("aria-invalid", String(Number.isNaN(least)));
    const sources = words.map((word) => patternOf(word).source);
    this.pattern = words.length ? new RegExp(sources.join("|"), "i") : null;
    if (!words.length && !failed && !thread && !least) return null;

    const lanes = new Set(
      [...trace.lanes]
        .filter(([, { pid, tid, names }]) =>
          /^\d+$/.test(thread)
            ? [pid, tid].includes(Number(thread))
            : names.some(({ comm }) => comm.toLowerCase().includes(thread)),
        )
        .map(([id]) => id),
    );
    const ofWords = words.map((word) => findWord(trace, word));
    return new Uint8Array(trace.count).map((_, span) =>
      Number(
        (!failed || (trace.flags[span] & Flag.FAILED) > 0) &&
          lanes.has(trace.lane[span]) &&
          !(trace.end[span] - trace.start[span] < least) &&
          ofWords.every((matches) => matches[span]),
      ),
    );
  }

  update() {
    const state = JSON.stringify(this.inputs.map(({ value, checked }) => [value, checked]));
    if (state === this.state) return;
    const { start, end, count } = this.timeline.trace;
    const matches = this.match();
    this.state = state;
    this.found = [];
    this.position = -1;
    for (let span = 0; span < count; span++) {
      if (!matches || matches[span]) this.found.push(span);
    }
    this.found.sort(
      inputById("order").value === "slowest"
        ? (left, right) => end[right] - start[right] - (end[left] - start[left])
        : (left, right) => start[left] - start[right],
    );
    byId("matches").textContent = matches
      ? formatPlural(this.found.length, "match", "matches")
      : "";
    this.timeline.highlight(matches);
    this.dispatchEvent(new Event("change"));
  }

  /** @param {number} direction 1 or -1 */
  step(direction) {
    this.update();
    const count = this.found.length;
    const from = this.position < 0 && direction < 0 ? 0 : this.position;
    if (count) this.goTo((from + direction + count) % count);
  }

  /** @param {number} position among those that were found */
  goTo(position) {
    const span = this.found[position];
    this.position = position;
    byId("matches").textContent =
      `${formatCount(position + 1)} of ${formatCount(this.found.length)}`;
    this.timeline.reveal(span, this.timeline.trace.kind[span] === Kind.SYSCALL ? 0.05 : 0.3);
    byId("timeline").scrollIntoView({ block: "nearest" });
  }
}
