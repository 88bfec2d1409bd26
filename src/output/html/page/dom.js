// Making elements, and numbers to show. Text goes into the page as text, and never as HTML.

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {(string | Node)[]} children
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/**
 * A button that looks like its text.
 * @param {string} text
 * @param {() => void} act
 */
export function link(text, act) {
  const made = element("button", "link", text);
  made.addEventListener("click", act);
  return made;
}

const NUMBERS = new Intl.NumberFormat("en-US");

/** @param {number} count */
export function formatCount(count) {
  return NUMBERS.format(count);
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function formatPlural(count, noun, plural = `${noun}s`) {
  return `${formatCount(count)} ${count === 1 ? noun : plural}`;
}

/** @param {number} part of 1 */
export function formatPercent(part) {
  return `${(100 * part).toFixed(1)}%`;
}

/** @type {[number, string][]} */
const UNITS = [
  [1e9, "s"],
  [1e6, "ms"],
  [1e3, "µs"],
  [1, "ns"],
];

/**
 * @param {number} time in nanoseconds
 * @param {number} [step] the smallest difference that must show; by default, three digits
 */
export function formatTime(time, step = time / 100) {
  if (time === 0) return "0";
  const [size, unit] = UNITS.find(([least]) => time >= least) || UNITS[UNITS.length - 1];
  const digits = Math.ceil(Math.log10(size / Math.max(step, 1)) - 1e-9);
  return `${(time / size).toFixed(Math.max(digits, 0))} ${unit}`;
}

/** The first and the last hue for each kind of name. */
const HUES = { syscall: [185, 230], call: [245, 290], frame: [12, 48] };

/**
 * A colour that stays with a name.
 * @param {string} name
 * @param {keyof HUES} kind
 */
export function colourOf(name, kind) {
  const [first, last] = HUES[kind];
  let hash = 0x811c9dc5;
  for (const character of name) hash = Math.imul(hash ^ character.charCodeAt(0), 0x01000193);
  hash >>>= 8;
  const hue = first + (hash % (last - first));
  return `hsl(${hue}, ${55 + ((hash >> 8) % 22)}%, ${66 + ((hash >> 16) % 14)}%)`;
}

const TOOLTIP_OFFSET = 14;

/**
 * @param {{clientX: number, clientY: number}} event
 * @param {Node[]} content
 */
export function showTooltip(event, content) {
  const tooltip = byId("tooltip");
  tooltip.replaceChildren(...content);
  tooltip.hidden = false;
  const right = document.documentElement.clientWidth - tooltip.offsetWidth;
  const below = event.clientY + TOOLTIP_OFFSET;
  const above = event.clientY - TOOLTIP_OFFSET - tooltip.offsetHeight;
  tooltip.style.left = `${Math.max(Math.min(event.clientX + TOOLTIP_OFFSET, right), 0)}px`;
  tooltip.style.top = `${below + tooltip.offsetHeight > innerHeight ? above : below}px`;
}

export function hideTooltip() {
  byId("tooltip").hidden = true;
}
