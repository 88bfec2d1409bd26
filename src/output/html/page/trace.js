// The recording, read from the blocks of data that follow the page. html/block.h describes them.

/** As enum weir_span_kind. */
export const Kind = {
  SYSCALL: 0,
  CALL: 1,
  GATE: 2,
  PARK: 3,
  SAMPLE: 4,
  HIT: 5,
  LIFE: 6,
  WOKEN: 7,
  LOST: 8,
};
export const Flag = { FAILED: 1, UNFINISHED: 2, AGGREGATED: 4 };

const SPAN_NUMBERS = 9;

/**
 * @typedef {{pid: number, tid: number, comm: string, names: Name[], process?: Line}} Lane
 *   `comm` is its last name
 * @typedef {{first: number, comm: string}} Name that of a lane from the span `first` on
 * @typedef {{name: string, sampled: boolean, timed: boolean}} EventInfo
 * @typedef {{label: number, place: string}} Frame
 * @typedef {Record<string, any>} Line of an analysis, as `weir report --json` has it
 * @typedef {{first: number, text: string}} Captions one line for each span from `first` on
 *
 * @typedef {object} Block
 * @property {string[]} [labels]
 * @property {[number, number, number, string, number][]} [lanes]
 * @property {[number, string, number, number][]} [events]
 * @property {[number, number, string][]} [frames]
 * @property {number[][]} [stacks]
 * @property {number[]} [spans]
 * @property {string} [captions]
 * @property {number[][]} [arrows]
 * @property {number[][]} [profile]
 * @property {number[]} [range]
 * @property {string[]} [notices]
 * @property {Line[]} [summary]
 */

/** Spans are numbered, and each of their properties is an array. Times count from the start. */
export class Trace {
  /** @param {number} count of spans */
  constructor(count) {
    this.count = 0;
    this.kind = new Uint8Array(count);
    this.flags = new Uint8Array(count);
    this.lane = new Uint32Array(count);
    this.name = new Uint32Array(count);
    this.event = new Uint32Array(count);
    this.stack = new Uint32Array(count);
    this.start = new Float64Array(count);
    this.end = new Float64Array(count);
    /** How many events a span stands for. */
    this.weight = new Float64Array(count);
    /** The times of the earliest and the latest span. */
    this.first = count ? Infinity : 0;
    this.last = 0;
    /** @type {number[]} the times that the report was narrowed to */
    this.range = [];
    this.isCutShort = false;

    this.labels = [""];
    /** @type {number[][]} frame ids, innermost first */
    this.stacks = [[]];
    /** @type {Map<number, Frame>} */
    this.frames = new Map();
    /** @type {Map<number, Lane>} */
    this.lanes = new Map();
    /** @type {Map<number, EventInfo>} */
    this.events = new Map();
    /** @type {Captions[]} */
    this.captions = [];
    /** @type {number[][]} the waker's lane and time, and then those of the woken */
    this.arrows = [];
    /** @type {number[][]} an event, a count, a weight, and labels from the outside in */
    this.profile = [];
    /** @type {string[]} */
    this.notices = [];
    /** @type {Line[]} */
    this.summary = [];
  }

  /** @param {Block} block */
  add(block) {
    for (const label of block.labels || []) this.labels.push(label);
    for (const stack of block.stacks || []) this.stacks.push(stack);
    for (const arrow of block.arrows || []) this.arrows.push(arrow);
    for (const row of block.profile || []) this.profile.push(row);
    for (const notice of block.notices || []) this.notices.push(notice);
    for (const line of block.summary || []) this.summary.push(line);
    for (const [id, label, place] of block.frames || []) this.frames.set(id, { label, place });
    for (const time of block.range || []) this.range.push(time);
    for (const [id, pid, tid, comm, first] of block.lanes || []) {
      const names = this.lanes.get(id)?.names || [];
      names.push({ first: this.count + first, comm });
      this.lanes.set(id, { pid, tid, comm, names });
    }
    for (const [id, name, sampled, timed] of block.events || [])
      this.events.set(id, { name, sampled: sampled > 0, timed: timed > 0 });
    if (block.captions) this.captions.push({ first: this.count, text: block.captions });
    this.addSpans(block.spans || []);
  }

  /** @param {number[]} numbers */
  addSpans(numbers) {
    let start = 0;
    for (let at = 0; at < numbers.length; at += SPAN_NUMBERS) {
      const span = this.count++;
      this.kind[span] = numbers[at];
      this.flags[span] = numbers[at + 1];
      this.lane[span] = numbers[at + 2];
      this.name[span] = numbers[at + 3];
      this.event[span] = numbers[at + 4];
      this.stack[span] = numbers[at + 5];
      this.weight[span] = numbers[at + 6];
      this.start[span] = start += numbers[at + 7];
      this.end[span] = start + numbers[at + 8];
      this.first = Math.min(this.first, start);
      this.last = Math.max(this.last, this.end[span]);
    }
  }

  /** Calls that were in progress reach beyond --since and --until, which still bound the page. */
  keepToRange() {
    const [since, until] = this.range;
    if (since) this.first = since;
    if (until) this.last = Math.min(until, Math.max(this.last, this.first));
  }

  /** Gives each lane its line of the tree. Where a pid has been used again, the time decides. */
  findProcesses() {
    /** @type {Map<number, Line[]>} */
    const byPid = new Map();
    for (const line of this.linesOf("process"))
      byPid.set(line.pid, [...(byPid.get(line.pid) || []), line]);
    const seen = new Set();
    for (let span = 0; span < this.count; span++) {
      if (seen.has(this.lane[span])) continue;
      seen.add(this.lane[span]);
      const lane = this.laneOf(span);
      const lines = (byPid.get(lane.pid) || []).sort((left, right) => right.time - left.time);
      lane.process = lines.find(({ time }) => time <= this.end[span]) || lines[0];
    }
  }

  /** The times of the first and the last span that is more than a thread's start or end. */
  get busyTime() {
    let [from, to] = [Infinity, -Infinity];
    for (let span = 0; span < this.count; span++) {
      if (this.kind[span] === Kind.LIFE || this.kind[span] === Kind.PARK) continue;
      from = Math.min(from, this.start[span]);
      to = Math.max(to, this.end[span]);
    }
    return { from, to };
  }

  get duration() {
    return Math.max(this.last - this.first, 1);
  }

  /** @param {number} span */
  nameOf(span) {
    return this.labels[this.name[span]];
  }

  /** @param {number} span */
  laneOf(span) {
    return /** @type {Lane} */ (this.lanes.get(this.lane[span]));
  }

  /**
   * The name that the span's thread had at the time.
   * @param {number} span
   */
  commOf(span) {
    const { names } = this.laneOf(span);
    return names[firstWhere(names.length, (index) => names[index].first > span, 1) - 1].comm;
  }

  /**
   * @param {number} span
   * @returns {Frame[]} innermost first
   */
  framesOf(span) {
    return this.stacks[this.stack[span]].map((id) => /** @type {Frame} */ (this.frames.get(id)));
  }

  /** @param {number} span */
  captionOf(span) {
    const after = firstWhere(this.captions.length, (index) => this.captions[index].first > span);
    const { first, text } = this.captions[after - 1];
    let start = 0;
    for (let line = first; line < span; line++) start = text.indexOf("\n", start) + 1;
    return text.slice(start, text.indexOf("\n", start));
  }

  /** @param {string} type */
  linesOf(type) {
    return this.summary.filter((line) => line.type === type);
  }
}

/** @param {Line | undefined} process */
export function hasFailed(process) {
  return Boolean(process && (process.status || process.signal));
}

/**
 * Binary search: the first index from `low` on for which `holds`, or else `count`.
 * @param {number} count
 * @param {(index: number) => boolean} holds
 */
export function firstWhere(count, holds, low = 0) {
  let high = count;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (holds(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** @param {string} base64 of a gzip file */
function inflate(base64) {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  // TypeScript 4.8 does not know this class yet.
  const gunzip = new /** @type {any} */ (window).DecompressionStream("gzip");
  return new Response(
    /** @type {ReadableStream} */ (new Response(bytes).body).pipeThrough(gunzip),
  ).text();
}

/** @param {(part: number) => void} onProgress */
export async function loadTrace(onProgress) {
  const scripts = [
    .../** @type {NodeListOf<HTMLScriptElement>} */ (
      document.querySelectorAll("script[data-spans]")
    ),
  ];
  const trace = new Trace(
    scripts.reduce((count, script) => count + Number(script.dataset.spans), 0),
  );
  trace.isCutShort = !document.getElementById("end");
  for (const [index, script] of scripts.entries()) {
    onProgress(index / scripts.length);
    if (trace.isCutShort && index === scripts.length - 1) break;
    trace.add(
      JSON.parse(script.type === "application/json" ? script.text : await inflate(script.text)),
    );
    script.remove();
  }
  if (trace.isCutShort && !trace.count) throw new Error("the file is cut short");
  trace.keepToRange();
  trace.findProcesses();
  return trace;
}
