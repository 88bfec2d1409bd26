// The flame graph, with its root at the top. Frames narrower than a pixel wait for a zoom.
import {
  byId,
  colourOf,
  element,
  formatCount,
  formatPercent,
  formatTime,
  hideTooltip,
  showTooltip,
} from "./dom.js";
import { Flag, Kind } from "./trace.js";

/**
 * @typedef {{event: number, byTime: boolean}} Measure
 *
 * @typedef {object} FlameNode
 * @property {string} name
 * @property {number} value
 * @property {FlameNode | null} parent
 * @property {Map<string, FlameNode>} children
 */

const FRAME_HEIGHT = 19;
const DEEPEST_FLAME = 200;
const LEAST_NAME_WIDTH = 24;
const THREAD_COLOUR = "#cdd3dd";
const SETTLING_TIME = 120;

/**
 * @param {FlameNode} root
 * @param {string[]} names from the outside in
 * @param {number} value
 */
function addStack(root, names, value) {
  let node = root;
  root.value += value;
  for (const name of names) {
    const child = node.children.get(name) || { name, value: 0, parent: node, children: new Map() };
    node.children.set(name, child);
    child.value += value;
    node = child;
  }
}

/**
 * The stack of a span, as the profile of the whole run has it.
 * @param {import("./trace.js").Trace} trace
 * @param {number} span
 */
function stackOf(trace, span) {
  const names = trace
    .framesOf(span)
    .map(({ label }) => trace.labels[label])
    .reverse();
  if (trace.flags[span] & Flag.AGGREGATED) names.push("[aggregated]");
  else if (trace.kind[span] === Kind.SYSCALL) names.push(`syscall:${trace.nameOf(span)}`);
  else if (!names.length) names.push(trace.nameOf(span));
  return [trace.commOf(span) || "[unknown]", ...names];
}

/**
 * The part of a subtree that has a matching frame on its stack.
 * @param {FlameNode} root
 * @param {RegExp} pattern
 */
function matchingValue(root, pattern) {
  let value = 0;
  const nodes = [...root.children.values()];
  for (const node of nodes) {
    if (pattern.test(node.name)) value += node.value;
    else node.children.forEach((child) => nodes.push(child));
  }
  return value;
}

export class Flame {
  /**
   * @param {import("./trace.js").Trace} trace
   * @param {import("./view.js").View} view
   */
  constructor(trace, view) {
    this.trace = trace;
    this.view = view;
    this.menu = /** @type {HTMLSelectElement} */ (byId("measure"));
    this.follow = /** @type {HTMLInputElement} */ (byId("follow"));
    this.measures = this.listMeasures();
    /** @type {FlameNode} */
    this.root = { name: "all", value: 0, parent: null, children: new Map() };
    this.focus = this.root;
    this.width = 0;
    /** @type {Map<FlameNode, HTMLElement>} those that are drawn */
    this.elements = new Map();
    /** @type {RegExp | null} */
    this.pattern = null;

    let timer = 0;
    this.menu.addEventListener("change", () => this.build());
    this.follow.addEventListener("change", () => this.build());
    byId("flame-back").addEventListener("click", () => this.zoomTo(this.root));
    document.addEventListener("keydown", (event) => {
      if (event.key === "Escape" && !event.defaultPrevented && this.focus !== this.root)
        this.zoomTo(this.root);
    });
    byId("frames").addEventListener("keydown", (event) => this.moveFocus(event));
    addEventListener("resize", () => this.draw());
    view.addEventListener("change", () => {
      clearTimeout(timer);
      if (this.follow.checked) timer = setTimeout(() => this.build(), SETTLING_TIME);
    });
    byId("flame").hidden = !this.measures.length;
    if (this.measures.length) this.build();
  }

  /** Fills the menu: sampled events first. */
  listMeasures() {
    const used = new Set(this.trace.profile.map(([event]) => event));
    const events = [...this.trace.events].filter(([event]) => used.has(event));
    /** @type {Measure[]} */
    const measures = [];
    for (const [event, { name, sampled, timed }] of events.sort(
      ([, left], [, right]) => Number(right.sampled) - Number(left.sampled),
    )) {
      const counted = sampled ? "samples" : "count";
      for (const byTime of timed ? [false, true] : [false]) {
        measures.push({ event, byTime });
        this.menu.append(element("option", "", `${name}: ${byTime ? "time" : counted}`));
      }
    }
    return measures;
  }

  get measure() {
    return this.measures[this.menu.selectedIndex];
  }

  addSpansInView() {
    const { trace, view, measure } = this;
    /** @type {Map<string, {span: number, value: number}>} */
    const groups = new Map();
    for (let span = 0; span < trace.count; span++) {
      const overlap = Math.min(trace.end[span], view.to) - Math.max(trace.start[span], view.from);
      if (trace.event[span] !== measure.event + 1 || overlap < 0) continue;
      const numbers = [trace.name[span], trace.stack[span], trace.flags[span]];
      const key = `${numbers} ${trace.commOf(span)}`;
      const group = groups.get(key) || { span, value: 0 };
      group.value += measure.byTime ? overlap : trace.weight[span];
      groups.set(key, group);
    }
    for (const { span, value } of groups.values()) addStack(this.root, stackOf(trace, span), value);
  }

  build() {
    const { trace, measure } = this;
    this.focus = this.root = { name: "all", value: 0, parent: null, children: new Map() };
    if (this.follow.checked) {
      this.addSpansInView();
    } else {
      for (const [event, count, weight, ...labels] of trace.profile) {
        if (event === measure.event)
          addStack(
            this.root,
            labels.map((label) => trace.labels[label]),
            measure.byTime ? weight : count,
          );
      }
    }
    this.draw();
  }

  /** @param {number} value */
  format(value) {
    return this.measure.byTime ? formatTime(Math.round(value)) : formatCount(value);
  }

  /**
   * @param {FlameNode} node
   * @param {number} depth
   * @param {number} left from 0 to 1, like the width
   * @param {number} width
   */
  makeFrame(node, depth, left, width) {
    const name = node.name.replace(/^syscall:/, "");
    const colour = colourOf(name, name === node.name ? "frame" : "syscall");
    const frame = element("div", "frame", width * this.width >= LEAST_NAME_WIDTH ? name : "");
    frame.classList.toggle(
      "match",
      depth > 0 && this.pattern !== null && this.pattern.test(node.name),
    );
    Object.assign(frame.style, {
      top: `${depth * FRAME_HEIGHT}px`,
      left: `${100 * left}%`,
      width: `${100 * width}%`,
      background: depth < 2 ? THREAD_COLOUR : colour,
    });
    const describe = () => [
      element("div", "caption", node.name),
      element(
        "div",
        "faint",
        `${this.format(node.value)} · ${formatPercent(node.value / this.root.value)}`,
      ),
    ];
    frame.onmousemove = (event) => showTooltip(event, describe());
    frame.onmouseleave = hideTooltip;
    frame.onclick = () => this.zoomTo(node);
    frame.onfocus = () => {
      const box = frame.getBoundingClientRect();
      if (frame.matches(":focus-visible"))
        showTooltip({ clientX: box.left, clientY: box.bottom }, describe());
    };
    frame.onblur = hideTooltip;
    frame.tabIndex = node === this.focus ? 0 : -1;
    frame.setAttribute("role", "button");
    frame.setAttribute("aria-label", node.name);
    this.elements.set(node, frame);
    return frame;
  }

  /** @param {FlameNode} node */
  zoomTo(node) {
    const hadFocus = byId("flame").contains(document.activeElement);
    this.focus = node;
    hideTooltip();
    this.draw();
    if (hadFocus) this.elements.get(node)?.focus({ preventScroll: true });
  }

  /**
   * Arrows go to the caller, the widest callee and the siblings. Enter zooms.
   * @param {KeyboardEvent} event
   */
  moveFocus(event) {
    const nodes = [...this.elements.keys()];
    const node = nodes.find((each) => this.elements.get(each) === event.target);
    if (!node) return;
    const siblings = nodes.filter(({ parent }) => parent === node.parent);
    const targets = new Map([
      ["ArrowUp", node.parent],
      ["ArrowDown", nodes.find(({ parent }) => parent === node)],
      ["ArrowLeft", siblings[siblings.indexOf(node) - 1]],
      ["ArrowRight", siblings[siblings.indexOf(node) + 1]],
    ]);
    if (event.key === "Enter") this.zoomTo(node);
    if (!targets.has(event.key)) return;
    event.preventDefault();
    event.stopPropagation();
    this.elements.get(targets.get(event.key) || node)?.focus();
  }

  draw() {
    const { focus, root } = this;
    const container = byId("frames");
    this.width = container.clientWidth;
    this.elements.clear();
    byId("flame-back").hidden = focus === root;
    const narrowest = focus.value / this.width;
    const frames = document.createDocumentFragment();
    /** @type {FlameNode[]} */
    const callers = [];
    for (let node = focus.parent; node; node = node.parent) callers.unshift(node);
    callers.forEach((node, depth) =>
      frames.appendChild(this.makeFrame(node, depth, 0, 1)).classList.add("outer"),
    );

    const queue = focus.value ? [{ node: focus, depth: callers.length, left: 0 }] : [];
    let deepest = 0;
    for (const { node, depth, left } of queue) {
      frames.append(this.makeFrame(node, depth, left / focus.value, node.value / focus.value));
      deepest = depth;
      let next = left;
      for (const child of [...node.children.values()].sort(
        (first, second) => second.value - first.value,
      )) {
        if (child.value >= narrowest && depth < callers.length + DEEPEST_FLAME)
          queue.push({ node: child, depth: depth + 1, left: next });
        next += child.value;
      }
    }
    container.replaceChildren(frames);
    container.style.height = `${(deepest + 1) * FRAME_HEIGHT}px`;
    const matching = this.pattern ? matchingValue(root, this.pattern) : 0;
    const share = matching ? ` · ${formatPercent(matching / root.value)} match` : "";
    byId("flame-status").textContent = `${this.format(root.value)} in all${share}`;
  }

  /** @param {RegExp | null} pattern */
  highlight(pattern) {
    this.pattern = pattern;
    if (this.measures.length) this.draw();
  }
}
