// Sorts spans into tracks, in which none overlap, and tracks into a row for each thread.
import { Kind } from "./trace.js";

/**
 * @typedef {import("./trace.js").Trace} Trace
 * @typedef {import("./trace.js").Lane} Lane
 *
 * @typedef {object} Track
 * @property {number} kind
 * @property {number[]} spans in order of time
 * @property {number} top within the row
 * @property {number} height
 *
 * @typedef {object} Row
 * @property {Lane} lane
 * @property {Track[]} tracks
 * @property {number} top
 * @property {number} height
 * @property {number} middle where arrows start and end, within the row
 * @property {boolean} isCut some of its spans found no track
 */

const ROW_PADDING = 4;
const LEAST_ROW_HEIGHT = 24;
export const MOST_TRACKS = 32;

/** From the top of a row down, and from back to front. A track without a height fills the row. */
const TRACK_HEIGHTS = new Map([
  [Kind.PARK, 0],
  [Kind.GATE, 14],
  [Kind.CALL, 16],
  [Kind.SYSCALL, 16],
  [Kind.SAMPLE, 6],
  [Kind.HIT, 7],
  [Kind.LIFE, 0],
  [Kind.LOST, 0],
]);

/**
 * Puts each span into the first track that has room, so a call comes below its caller.
 * @param {Trace} trace
 * @param {number[]} spans
 */
function pack({ start, end }, spans) {
  /** @type {number[][]} */
  const tracks = [];
  spans.sort((left, right) => start[left] - start[right] || end[right] - end[left]);
  for (const span of spans) {
    const free = tracks.find((track) => end[track[track.length - 1]] <= start[span]);
    if (free) free.push(span);
    else if (tracks.length < MOST_TRACKS) tracks.push([span]);
  }
  return tracks;
}

/**
 * @param {Trace} trace
 * @param {Lane} lane
 * @param {number[][]} spansByKind
 * @returns {Row}
 */
function makeRow(trace, lane, spansByKind) {
  /** @type {Track[]} */
  const tracks = [];
  let top = ROW_PADDING;
  let unplaced = 0;
  for (const [kind, height] of TRACK_HEIGHTS) {
    const all = spansByKind[kind] || [];
    unplaced += all.length;
    for (const spans of pack(trace, all)) {
      unplaced -= spans.length;
      tracks.push({ kind, spans, top, height });
      if (height) top += height + 1;
    }
  }
  const height = Math.max(top + ROW_PADDING - 1, LEAST_ROW_HEIGHT);
  for (const track of tracks) {
    if (!track.height) Object.assign(track, { top: 0, height });
  }
  const calls = tracks.find((track) => track.kind === Kind.SYSCALL);
  return {
    lane,
    tracks,
    isCut: unplaced > 0,
    top: 0,
    height,
    middle: calls ? calls.top + calls.height / 2 : height / 2,
  };
}

/**
 * @param {Trace} trace
 * @returns {Map<number, Row>} by lane, from the top down: processes in the order of their start
 */
export function layOut(trace) {
  /** @type {Map<number, number[][]>} */
  const spansByLane = new Map([...trace.lanes.keys()].map((id) => [id, []]));
  for (let span = 0; span < trace.count; span++) {
    const byKind = /** @type {number[][]} */ (spansByLane.get(trace.lane[span]));
    (byKind[trace.kind[span]] = byKind[trace.kind[span]] || []).push(span);
  }

  const firstLanes = new Map();
  for (const [id, { pid }] of trace.lanes) {
    if (!firstLanes.has(pid)) firstLanes.set(pid, id);
  }
  const lanes = [...trace.lanes].sort(
    ([, left], [, right]) => firstLanes.get(left.pid) - firstLanes.get(right.pid),
  );

  const rows = new Map();
  let top = 0;
  for (const [id, lane] of lanes) {
    const row = makeRow(trace, lane, spansByLane.get(id) || []);
    if (!id && !row.tracks.length) continue;
    row.top = top;
    top += row.height;
    rows.set(id, row);
  }
  return rows;
}
