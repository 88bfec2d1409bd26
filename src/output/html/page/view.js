// Which part of the run is shown, and where a time is on the screen.

/** The width of the threads' names. */
export const GUTTER = 170;
const RIGHT_MARGIN = 12;
const SHORTEST_VIEW = 100;

export class View extends EventTarget {
  /** @param {import("./trace.js").Trace} trace */
  constructor({ first, duration }) {
    super();
    this.first = first;
    this.duration = Math.max(duration, SHORTEST_VIEW);
    this.from = first;
    this.to = first + this.duration;
    /** Of the canvases. */
    this.width = 0;
  }

  get length() {
    return this.to - this.from;
  }

  get pixels() {
    return Math.max(this.width - GUTTER - RIGHT_MARGIN, 1);
  }

  /** @param {number} time */
  xOf(time) {
    return GUTTER + ((time - this.from) / this.length) * this.pixels;
  }

  /** @param {number} x */
  timeAt(x) {
    return this.from + ((x - GUTTER) / this.pixels) * this.length;
  }

  /**
   * @param {number} from
   * @param {number} length
   */
  show(from, length) {
    const fitting = Math.min(Math.max(length, SHORTEST_VIEW), this.duration);
    this.from = Math.min(Math.max(from, this.first), this.first + this.duration - fitting);
    this.to = this.from + fitting;
    this.dispatchEvent(new Event("change"));
  }

  /**
   * @param {number} factor above 1 to zoom in
   * @param {number} [pivot] the time that stays in its place
   */
  zoom(factor, pivot = this.from + this.length / 2) {
    const length = Math.max(this.length / factor, SHORTEST_VIEW);
    this.show(pivot - ((pivot - this.from) / this.length) * length, length);
  }

  /** @param {number} part of the view */
  pan(part) {
    this.show(this.from + part * this.length, this.length);
  }

  /** Round times for the axis. */
  ticks() {
    const leastGap = 110;
    const least = (this.length / this.pixels) * leastGap;
    const power = 10 ** Math.floor(Math.log10(least));
    const step = Math.max(([1, 2, 5].find((digit) => digit * power >= least) || 10) * power, 1);
    const first = Math.ceil(this.from / step);
    const count = Math.floor(this.to / step) - first + 1;
    return { step, times: Array.from({ length: count }, (_, index) => (first + index) * step) };
  }
}

/**
 * Sizes and clears a canvas, and returns a context that counts in CSS pixels.
 * @param {HTMLElement} element
 * @param {number} width
 * @param {number} height
 */
export function prepareCanvas(element, width, height) {
  const canvas = /** @type {HTMLCanvasElement} */ (element);
  canvas.width = Math.round(width * devicePixelRatio);
  canvas.height = Math.round(height * devicePixelRatio);
  canvas.style.width = `${width}px`;
  canvas.style.height = `${height}px`;
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.scale(devicePixelRatio, devicePixelRatio);
  context.font = "11px system-ui, sans-serif";
  context.textBaseline = "middle";
  return context;
}

/** The colours of the style sheet, by name. */
export function readPalette() {
  const style = getComputedStyle(document.documentElement);
  const names = [
    "stripe",
    "line",
    "text",
    "faint",
    "accent",
    "gate",
    "sample",
    "event",
    "wakeup",
    "park",
    "failed",
    "lost",
    "match",
  ];
  return Object.fromEntries(names.map((name) => [name, style.getPropertyValue(`--${name}`)]));
}
