// Draws the lanes. The work grows with the pixels on the screen, and not with the events in view.
import { colourOf, formatCount } from "./dom.js";
import { firstWhere, Flag, hasFailed, Kind } from "./trace.js";
import { GUTTER, readPalette } from "./view.js";

/**
 * @typedef {import("./layout.js").Row} Row
 * @typedef {import("./layout.js").Track} Track
 */

const INK = "#1c2230";
const LEAST_LABEL_WIDTH = 22;
const LEAST_CAPTION_WIDTH = 130;
const LINE_HEIGHT = 16;
const FAILURE_HEIGHT = 5;
const DIMMED = 0.18;
export const MOST_ARROWS = 300;

/** The kinds whose colour does not depend on their name. */
const FIXED_COLOURS = new Map([
  [Kind.GATE, "gate"],
  [Kind.PARK, "park"],
  [Kind.SAMPLE, "sample"],
  [Kind.HIT, "event"],
  [Kind.LIFE, "faint"],
  [Kind.LOST, "lost"],
]);

/** Makes one picture. */
export class Painter {
  /**
   * @param {import("./timeline.js").Timeline} timeline
   * @param {CanvasRenderingContext2D} context
   */
  constructor(timeline, context) {
    this.timeline = timeline;
    this.trace = timeline.trace;
    this.view = timeline.view;
    this.context = context;
    this.palette = readPalette();
    /** Whether some spans had to share a pixel. */
    this.merged = false;
    /** Where the last label of a loss on the track ends. */
    this.labelEnd = 0;
  }

  /** @param {number} span */
  colourOfSpan(span) {
    const kind = this.trace.kind[span];
    const fixed = FIXED_COLOURS.get(kind);
    if (fixed) return this.palette[fixed];
    return colourOf(this.trace.nameOf(span), kind === Kind.CALL ? "call" : "syscall");
  }

  /**
   * @param {string} text
   * @param {number} x
   * @param {number} y
   * @param {number} room
   */
  drawText(text, x, y, room) {
    const { context } = this;
    const fitting = firstWhere(
      text.length,
      (last) => context.measureText(text.slice(0, last + 1)).width > room,
    );
    context.fillText(
      fitting < text.length ? `${text.slice(0, Math.max(fitting - 2, 0))}…` : text,
      x,
      y,
    );
  }

  /**
   * @param {number} span
   * @param {Track} track
   * @param {boolean} matches
   */
  drawSpan(span, { top, height, kind }, matches) {
    const { context, trace, view } = this;
    const left = Math.floor(Math.max(view.xOf(trace.start[span]), GUTTER));
    const exact = Math.min(view.xOf(trace.end[span]), view.width) - left;
    const width = Math.max(
      Math.floor(exact) - (exact > 4 ? 1 : 0),
      kind === Kind.LOST || kind === Kind.HIT ? 2 : 1,
    );

    context.globalAlpha = (matches ? 1 : DIMMED) * (kind === Kind.PARK ? 0.45 : 1);
    context.fillStyle =
      matches && this.timeline.matches ? this.palette.match : this.colourOfSpan(span);
    context.fillRect(left, top, width, height);
    if (trace.flags[span] & Flag.FAILED) {
      context.fillStyle = this.palette.failed;
      context.fillRect(left, top + height - FAILURE_HEIGHT, width, FAILURE_HEIGHT);
    }
    if (width >= LEAST_LABEL_WIDTH && kind < Kind.SAMPLE) {
      const count = trace.flags[span] & Flag.AGGREGATED ? ` ×${trace.weight[span]}` : "";
      const caption =
        width >= LEAST_CAPTION_WIDTH && kind <= Kind.CALL ? trace.captionOf(span) : "";
      context.globalAlpha = matches ? 1 : 3 * DIMMED;
      context.fillStyle = kind === Kind.PARK || !matches ? this.palette.text : INK;
      this.drawText(
        caption || trace.nameOf(span) + count,
        left + 3,
        top + height - Math.min(height, LINE_HEIGHT) / 2 + 0.5,
        width - 5,
      );
    }
    context.globalAlpha = 1;
  }

  /**
   * @param {number[]} spans the losses within one pixel
   */
  labelLoss(spans) {
    const { context, trace, view } = this;
    const text = `${formatCount(spans.reduce((sum, span) => sum + trace.weight[span], 0))} lost`;
    const { width } = context.measureText(text);
    const x = view.xOf(trace.start[spans[0]]);
    const left = x + 5 + width > view.width ? x - 3 - width : x + 5;
    if (left < this.labelEnd) return;
    context.fillStyle = this.palette.lost;
    context.fillText(text, left, 12.5);
    this.labelEnd = left + width;
  }

  /** @param {Track} track */
  drawTrack(track) {
    const {
      view,
      trace: { start, end },
    } = this;
    const { spans } = track;
    this.labelEnd = 0;
    let index = firstWhere(spans.length, (at) => end[spans[at]] >= view.from);
    while (index < spans.length && start[spans[index]] <= view.to) {
      // Of the spans that start within one pixel, only the last can reach beyond it.
      const nextPixel = view.timeAt(
        Math.floor(Math.max(view.xOf(start[spans[index]]), GUTTER)) + 1,
      );
      const next = firstWhere(spans.length, (at) => start[spans[at]] >= nextPixel, index + 1);
      const match = this.timeline.firstMatch(track, index, next);
      this.drawSpan(spans[next - 1], track, match >= 0 && this.timeline.isMatch(spans[next - 1]));
      if (match >= 0 && match < next - 1 && this.timeline.matches)
        this.drawSpan(spans[match], track, true);
      const failure = this.timeline.firstFailure(track, index, next);
      if (failure >= 0 && failure < next - 1) {
        this.context.fillStyle = this.palette.failed;
        const x = Math.floor(Math.max(view.xOf(start[spans[failure]]), GUTTER));
        this.context.fillRect(x, track.top + track.height - FAILURE_HEIGHT, 1, FAILURE_HEIGHT);
      }
      if (track.kind === Kind.LOST) this.labelLoss(spans.slice(index, next));
      if (next - index > 1) this.merged = true;
      index = next;
    }
  }

  /**
   * @param {Row} row
   * @param {boolean} striped
   * @param {number[]} ticks
   */
  drawRow({ lane, tracks, height, top }, striped, ticks) {
    const { context, palette, view } = this;
    context.save();
    context.translate(0, top);
    context.fillStyle = palette.stripe;
    if (striped) context.fillRect(0, 0, view.width, height);
    context.fillStyle = palette.line;
    for (const time of ticks) context.fillRect(Math.floor(view.xOf(time)), 0, 1, height);

    const indent = lane.pid === lane.tid ? 12 : 22;
    context.fillStyle = hasFailed(lane.process) ? palette.failed : palette.text;
    if (hasFailed(lane.process)) context.fillRect(0, 0, 4, height);
    this.drawText(
      lane.tid ? lane.comm || "[unknown]" : "no thread",
      indent,
      12.5,
      GUTTER - indent - 58,
    );
    context.fillStyle = palette.faint;
    context.textAlign = "right";
    if (lane.tid) context.fillText(String(lane.tid), GUTTER - 8, 12.5);
    context.textAlign = "left";
    for (const track of tracks) this.drawTrack(track);
    context.restore();
  }

  /** @param {number[]} arrow */
  drawArrow([waker, sent, woken, arrived]) {
    const { context, view } = this;
    const [from, to] = [waker, woken].map(
      (lane) => /** @type {Row} */ (this.timeline.rows.get(lane)),
    );
    const [x, y] = [view.xOf(sent), from.top + from.middle];
    const [tipX, tipY] = [view.xOf(arrived), to.top + to.middle];
    const angle = Math.atan2(tipY - y, tipX - x);
    context.beginPath();
    context.moveTo(x, y);
    context.lineTo(tipX, tipY);
    context.stroke();
    context.beginPath();
    context.moveTo(tipX, tipY);
    for (const side of [-0.45, 0.45])
      context.lineTo(tipX - 7 * Math.cos(angle + side), tipY - 7 * Math.sin(angle + side));
    context.fill();
  }

  /** Returns how many wakeups are in view. Too many would hide the rest, so then none is drawn. */
  drawArrows() {
    const { context, view } = this;
    const arrows = this.trace.arrows.filter(
      ([, sent, , arrived]) => arrived >= view.from && sent <= view.to,
    );
    context.save();
    context.beginPath();
    context.rect(GUTTER, 0, view.width, this.timeline.height);
    context.clip();
    context.strokeStyle = context.fillStyle = this.palette.wakeup;
    context.globalAlpha = 0.8;
    if (arrows.length <= MOST_ARROWS) arrows.forEach((arrow) => this.drawArrow(arrow));
    context.restore();
    return arrows.length;
  }

  /**
   * @param {number} span
   * @param {{top: number, height: number}} place
   */
  drawOutline(span, { top, height }) {
    const { context, trace, view } = this;
    if (trace.end[span] < view.from || trace.start[span] > view.to) return;
    const left = Math.floor(Math.max(view.xOf(trace.start[span]), GUTTER));
    const right = Math.floor(Math.min(view.xOf(trace.end[span]), view.width));
    context.strokeStyle = this.palette.text;
    context.lineWidth = 2;
    context.strokeRect(left - 1, top - 1, Math.max(right - left, 2) + 1, height + 2);
  }
}
