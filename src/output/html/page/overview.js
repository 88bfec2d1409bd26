// The strip above the lanes: how busy the whole run was, which part is in view, and the time axis.
import { byId, formatTime } from "./dom.js";
import { Kind } from "./trace.js";
import { GUTTER, prepareCanvas, readPalette } from "./view.js";

const STRIP_HEIGHT = 30;
const AXIS_HEIGHT = 20;
const BINS = 600;
/** How far the mouse may slip during a click, in pixels. */
const SLIP = 3;

/**
 * How many events fall into each part of the run.
 * @param {import("./trace.js").Trace} trace
 * @param {(span: number) => boolean} counts
 */
function histogram(trace, counts) {
  const bins = new Float64Array(BINS);
  for (let span = 0; span < trace.count; span++) {
    if (counts(span))
      bins[Math.floor(((trace.start[span] - trace.first) / trace.duration) * (BINS - 1))] +=
        trace.weight[span];
  }
  return bins;
}

export class Overview {
  /**
   * @param {import("./trace.js").Trace} trace
   * @param {import("./view.js").View} view
   */
  constructor(trace, view) {
    this.trace = trace;
    this.view = view;
    this.events = histogram(trace, (span) => trace.kind[span] !== Kind.LOST);
    this.losses = histogram(trace, (span) => trace.kind[span] === Kind.LOST);
    this.matches = new Float64Array(BINS);

    const canvas = byId("overview");
    let anchor = 0;
    let grab = { x: 0, moved: false };
    /** @param {MouseEvent} event */
    const timeAt = (event) =>
      view.first + Math.min(Math.max((event.offsetX - GUTTER) / view.pixels, 0), 1) * view.duration;
    canvas.addEventListener("pointerdown", (event) => {
      canvas.setPointerCapture(event.pointerId);
      anchor = timeAt(event);
      grab = { x: event.clientX, moved: false };
      view.show(anchor - view.length / 2, view.length);
    });
    canvas.addEventListener("pointermove", (event) => {
      const length = Math.abs(timeAt(event) - anchor);
      if (Math.abs(event.clientX - grab.x) > SLIP) grab.moved = true;
      if (canvas.hasPointerCapture(event.pointerId) && grab.moved && length)
        view.show(Math.min(anchor, timeAt(event)), length);
    });
  }

  /** @param {Uint8Array | null} matches by span */
  highlight(matches) {
    this.matches = histogram(this.trace, (span) => matches !== null && matches[span] > 0);
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Float64Array} bins
   * @param {string} colour
   * @param {number} most the count that fills the strip
   */
  drawBars(context, bins, colour, most) {
    const width = this.view.pixels / BINS;
    context.fillStyle = colour;
    bins.forEach((count, bin) => {
      const height = 2 + (STRIP_HEIGHT - 6) * Math.sqrt(Math.min(count / most, 1));
      if (count)
        context.fillRect(
          Math.floor(GUTTER + bin * width),
          STRIP_HEIGHT - height,
          Math.ceil(width),
          height,
        );
    });
  }

  draw() {
    const { view } = this;
    const palette = readPalette();
    const context = prepareCanvas(byId("overview"), view.width, STRIP_HEIGHT + AXIS_HEIGHT);
    const most = Math.max(...this.events);
    this.drawBars(context, this.events, palette.faint, most);
    this.drawBars(context, this.matches, palette.match, most);
    this.drawBars(context, this.losses, palette.lost, Math.max(most, ...this.losses));

    const left = GUTTER + ((view.from - view.first) / view.duration) * view.pixels;
    const width = Math.max((view.length / view.duration) * view.pixels, 1);
    context.fillStyle = context.strokeStyle = palette.accent;
    context.strokeRect(left, 0.5, width, STRIP_HEIGHT);
    context.globalAlpha = 0.12;
    context.fillRect(left, 0, width, STRIP_HEIGHT);
    context.globalAlpha = 1;

    context.fillStyle = palette.line;
    context.fillRect(0, STRIP_HEIGHT + AXIS_HEIGHT - 1, view.width, 1);
    context.fillStyle = palette.faint;
    context.fillText("whole run", 12, STRIP_HEIGHT / 2 + 2);
    const { step, times } = view.ticks();
    for (const time of times) {
      const x = Math.floor(view.xOf(time));
      context.fillRect(x, STRIP_HEIGHT + AXIS_HEIGHT - 6, 1, 6);
      context.fillText(formatTime(time, step), x + 4, STRIP_HEIGHT + AXIS_HEIGHT / 2 + 1);
    }
  }
}
