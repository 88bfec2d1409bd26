// The lanes of the threads, and what the mouse and the keys do to them.
import { describeLane, describeSpan, describeStack } from "./details.js";
import { byId, formatCount, formatTime, hideTooltip, showTooltip } from "./dom.js";
import { layOut, MOST_TRACKS } from "./layout.js";
import { Overview } from "./overview.js";
import { MOST_ARROWS, Painter } from "./painter.js";
import { firstWhere, Flag, Kind } from "./trace.js";
import { GUTTER, prepareCanvas } from "./view.js";

/**
 * @typedef {import("./layout.js").Row} Row
 * @typedef {import("./layout.js").Track} Track
 */

const ZOOM_STEP = 2;
const PAN_STEP = 0.2;
const WHEEL_PER_DOUBLING = 150;
/** How far the mouse may miss, or slip during a click, in pixels. */
const SLACK = 3;

/**
 * The index of the track's first span from `from` up to `to` for which `holds`, or -1.
 * @param {Map<Track, number[]>} known the indices of all such spans
 * @param {Track} track
 * @param {(span: number) => boolean} holds
 * @param {number} from
 * @param {number} to
 */
function firstOnTrack(known, track, holds, from, to) {
  const indices =
    known.get(track) || [...track.spans.keys()].filter((index) => holds(track.spans[index]));
  known.set(track, indices);
  const first = indices[firstWhere(indices.length, (at) => indices[at] >= from)];
  return first < to ? first : -1;
}

/** Sends "select" when `selected` is new. */
export class Timeline extends EventTarget {
  /**
   * @param {import("./trace.js").Trace} trace
   * @param {import("./view.js").View} view
   */
  constructor(trace, view) {
    super();
    this.trace = trace;
    this.view = view;
    this.rows = layOut(trace);
    this.rowList = [...this.rows.values()];
    this.height = this.rowList.reduce((sum, row) => sum + row.height, 0);
    this.overview = new Overview(trace, view);
    this.scroller = byId("scroller");
    /** @type {Uint8Array | null} by span, during a search */
    this.matches = null;
    /** @type {Map<Track, number[]>} where each track has its matches */
    this.matchesByTrack = new Map();
    /** @type {Map<Track, number[]>} and its failures */
    this.failuresByTrack = new Map();
    /** @type {{clientX: number, clientY: number} | null} while it is over the lanes */
    this.pointer = null;
    this.hint = [...byId("details").childNodes];
    this.selected = -1;
    /** @type {{top: number, height: number} | null} */
    this.selectedPlace = null;
    this.drawIsDue = false;

    byId("spacer").style.height = `${this.height}px`;
    view.addEventListener("change", () => this.redraw());
    this.scroller.addEventListener("scroll", () => this.redraw());
    new ResizeObserver(() => this.redraw()).observe(this.scroller);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.redraw());
    this.listenToMouse(byId("lanes"));
    this.listenToKeys();
    this.openOnWhatHappened();
    this.draw();
  }

  /** A gate or a filter can leave a moment of a long run. */
  openOnWhatHappened() {
    const { from, to } = this.trace.busyTime;
    const length = to - from;
    if (length > 0 && length < this.view.duration / 2)
      this.view.show(from - length / 20, length * 1.1);
  }

  /** Where the mouse is on the canvas, or null. */
  get pointed() {
    const { left, top } = byId("lanes").getBoundingClientRect();
    const { pointer } = this;
    return pointer && { offsetX: pointer.clientX - left, offsetY: pointer.clientY - top };
  }

  /** @param {{offsetX: number, offsetY: number}} place */
  laneNamedAt({ offsetX, offsetY }) {
    const lane = offsetX < GUTTER - SLACK ? this.rowList[this.rowIndexAt(offsetY)]?.lane : null;
    return lane && lane.tid ? lane : null;
  }

  updateTooltip() {
    const { trace, pointer, pointed } = this;
    if (!pointer || !pointed) return;
    const lane = this.laneNamedAt(pointed);
    const span = this.spanAt(pointed);
    if (lane) showTooltip(pointer, describeLane(trace, lane));
    else if (span < 0) hideTooltip();
    else showTooltip(pointer, [...describeSpan(trace, span), ...describeStack(trace, span, 5)]);
  }

  /**
   * Keeps in its place what the mouse points at, or else what is selected.
   * @param {number} factor
   */
  zoom(factor) {
    const { trace, view, pointed } = this;
    const isPointing = pointed && pointed.offsetX >= GUTTER - SLACK;
    const span = isPointing ? this.spanAt(pointed) : this.selected;
    const wanted = isPointing ? view.timeAt(pointed.offsetX) : view.from + view.length / 2;
    const [from, to] = span < 0 ? [view.from, view.to] : [trace.start[span], trace.end[span]];
    // A short span is kept whole, and of a long one the part that is wanted.
    const isShort = span >= 0 && to - from < view.length / 100;
    const pivot = isShort ? (from + to) / 2 : Math.min(Math.max(wanted, from), to);
    if (pivot < view.from || pivot > view.to) view.show(pivot - view.length / 2, view.length);
    view.zoom(factor, pivot);
  }

  redraw() {
    if (!this.drawIsDue) requestAnimationFrame(() => this.draw());
    this.drawIsDue = true;
  }

  /** The canvas is only as high as what can be seen, and shows the rows that are scrolled to. */
  draw() {
    const { scroller, view, rowList } = this;
    this.drawIsDue = false;
    view.width = scroller.clientWidth;
    this.overview.draw();

    const context = prepareCanvas(byId("lanes"), view.width, scroller.clientHeight);
    const painter = new Painter(this, context);
    const { times } = view.ticks();
    context.translate(0, -Math.round(scroller.scrollTop));
    const last = Math.min(this.rowIndexAt(scroller.clientHeight), rowList.length - 1);
    for (let index = this.rowIndexAt(0); index <= last; index++)
      painter.drawRow(rowList[index], index % 2 === 1, times);
    const wakeups = painter.drawArrows();
    if (this.selectedPlace) painter.drawOutline(this.selected, this.selectedPlace);

    const step = view.length / 100;
    const status = [
      `${formatTime(Math.round(view.from), step)} to ${formatTime(Math.round(view.to), step)}`,
      painter.merged ? "short events aggregated at this zoom" : "",
      this.rowList.some((row) => row.isCut) ? `calls deeper than ${MOST_TRACKS} are not drawn` : "",
      wakeups > MOST_ARROWS ? `zoom in to see ${formatCount(wakeups)} wakeups` : "",
    ];
    byId("view").textContent = status.filter(Boolean).join(" · ");
    this.updateTooltip();
  }

  /** @param {number} y on the canvas */
  rowIndexAt(y) {
    const { rowList, scroller } = this;
    return firstWhere(
      rowList.length,
      (index) => rowList[index].top + rowList[index].height > y + scroller.scrollTop,
    );
  }

  /**
   * The span under the mouse, or -1. Marks lie over the bars, and so come first.
   * @param {{offsetX: number, offsetY: number}} place
   */
  spanAt({ offsetX, offsetY }) {
    const {
      view,
      trace: { start, end },
    } = this;
    const row = this.rowList[this.rowIndexAt(offsetY)];
    if (!row || offsetX < GUTTER - SLACK) return -1;
    const y = offsetY + this.scroller.scrollTop - row.top;
    const time = view.timeAt(offsetX + 0.5);
    const slack = (SLACK / view.pixels) * view.length;
    /** @param {number} span */
    const distance = (span) => Math.max(start[span] - time, time - end[span], 0);
    for (const { spans } of row.tracks
      .filter(({ top, height }) => y >= top && y <= top + height)
      .reverse()) {
      const after = firstWhere(spans.length, (index) => start[spans[index]] > time);
      const [nearest] = spans
        .slice(Math.max(after - 1, 0), after + 1)
        .sort((left, right) => distance(left) - distance(right));
      if (distance(nearest) <= slack) return nearest;
    }
    return -1;
  }

  /** @param {number} span or -1 */
  select(span) {
    const row = span < 0 ? undefined : this.rows.get(this.trace.lane[span]);
    const track = row && row.tracks.find(({ spans }) => spans.includes(span));
    this.selected = span;
    this.selectedPlace = row && track ? { top: row.top + track.top, height: track.height } : null;
    byId("details").className = span < 0 ? "faint" : "";
    byId("details").replaceChildren(
      ...(span < 0
        ? this.hint
        : [...describeSpan(this.trace, span), ...describeStack(this.trace, span)]),
    );
    this.dispatchEvent(new Event("select"));
    this.redraw();
  }

  /**
   * Selects a span and brings it into view.
   * @param {number} span
   * @param {number} part of the view that it should fill
   */
  reveal(span, part) {
    const { trace, view, scroller } = this;
    const duration = trace.end[span] - trace.start[span];
    const length =
      trace.kind[span] < Kind.SAMPLE ? Math.max(duration / part, duration * 1.2) : view.length;
    this.select(span);
    view.show(trace.start[span] + (duration - length) / 2, length);
    const { top } = /** @type {Row} */ (this.rows.get(trace.lane[span]));
    scroller.scrollTop = top - scroller.clientHeight / 3;
  }

  /** @param {Uint8Array | null} matches by span */
  highlight(matches) {
    this.matches = matches;
    this.matchesByTrack.clear();
    this.overview.highlight(matches);
    this.redraw();
  }

  /** @param {number} span */
  isMatch(span) {
    return !this.matches || this.matches[span] > 0;
  }

  /**
   * The index of the track's first match from `from` up to `to`, or -1.
   * @param {Track} track
   * @param {number} from
   * @param {number} to
   */
  firstMatch(track, from, to) {
    if (!this.matches) return from;
    return firstOnTrack(this.matchesByTrack, track, (span) => this.isMatch(span), from, to);
  }

  /**
   * The same for a failure.
   * @param {Track} track
   * @param {number} from
   * @param {number} to
   */
  firstFailure(track, from, to) {
    const failed = (/** @type {number} */ span) => (this.trace.flags[span] & Flag.FAILED) > 0;
    return firstOnTrack(this.failuresByTrack, track, failed, from, to);
  }

  /** @param {HTMLElement} canvas */
  listenToMouse(canvas) {
    const { view } = this;
    let grab = { x: 0, from: 0, moved: false };
    canvas.addEventListener("pointerdown", (event) => {
      canvas.setPointerCapture(event.pointerId);
      grab = { x: event.clientX, from: view.from, moved: false };
    });
    canvas.addEventListener("pointermove", (event) => {
      const dragging = canvas.hasPointerCapture(event.pointerId);
      this.pointer = event;
      this.updateTooltip();
      if (dragging && Math.abs(event.clientX - grab.x) > SLACK) grab.moved = true;
      if (dragging && grab.moved)
        view.show(grab.from + ((grab.x - event.clientX) / view.pixels) * view.length, view.length);
    });
    canvas.addEventListener("pointerleave", () => {
      this.pointer = null;
      hideTooltip();
    });
    canvas.addEventListener("click", (event) => {
      const lane = this.laneNamedAt(event);
      if (grab.moved) return;
      this.select(this.spanAt(event));
      if (!lane) return;
      byId("details").className = "";
      byId("details").replaceChildren(...describeLane(this.trace, lane));
    });
    canvas.addEventListener("dblclick", (event) => {
      const span = this.spanAt(event);
      if (span >= 0 && this.trace.kind[span] < Kind.SAMPLE) this.reveal(span, 0.6);
      else this.zoom(ZOOM_STEP ** 2);
    });
    canvas.addEventListener(
      "wheel",
      (event) => {
        this.pointer = event;
        if (event.ctrlKey || event.metaKey) this.zoom(2 ** (-event.deltaY / WHEEL_PER_DOUBLING));
        else if (Math.abs(event.deltaX) > Math.abs(event.deltaY))
          view.pan(event.deltaX / view.pixels);
        else return;
        event.preventDefault();
      },
      { passive: false },
    );
  }

  listenToKeys() {
    const { view } = this;
    const actions = [
      { keys: ["w", "+", "="], button: "zoom-in", act: () => this.zoom(ZOOM_STEP) },
      { keys: ["s", "-"], button: "zoom-out", act: () => this.zoom(1 / ZOOM_STEP) },
      { keys: ["0"], button: "zoom-all", act: () => view.show(view.first, view.duration) },
      { keys: ["a", "ArrowLeft"], act: () => view.pan(-PAN_STEP) },
      { keys: ["d", "ArrowRight"], act: () => view.pan(PAN_STEP) },
    ];
    for (const { button, act } of actions) {
      if (button) byId(button).addEventListener("click", act);
    }
    document.addEventListener("keydown", (event) => {
      const action = actions.find(({ keys }) => keys.includes(event.key));
      const isTyping = /** @type {Element} */ (event.target).matches("[type=search], select");
      if (action && !isTyping && !event.ctrlKey && !event.metaKey && !event.altKey) action.act();
    });
  }
}
