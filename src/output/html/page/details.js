// What the tooltip and the panel below the timeline say of a span.
import { element, formatPlural, formatTime } from "./dom.js";
import { Flag } from "./trace.js";

/**
 * @param {import("./trace.js").Trace} trace
 * @param {number} span
 */
export function describeSpan(trace, span) {
  const { comm, tid } = trace.laneOf(span);
  const duration = trace.end[span] - trace.start[span];
  const facts = [
    tid ? `${comm} ${tid}` : "",
    `at ${formatTime(trace.start[span], 1)}`,
    duration ? `for ${formatTime(duration)}` : "",
    trace.flags[span] & Flag.UNFINISHED ? "its end was not seen" : "",
    trace.flags[span] & Flag.AGGREGATED
      ? `${formatPlural(trace.weight[span], "event")}, aggregated`
      : "",
  ];
  return [
    element("div", "caption", trace.captionOf(span) || trace.nameOf(span)),
    element("div", "faint", facts.filter(Boolean).join(" · ")),
  ];
}

/**
 * @param {import("./trace.js").Trace} trace
 * @param {number} span
 */
export function describeStack(trace, span, depth = Infinity) {
  const frames = trace.framesOf(span).slice(0, depth);
  const items = frames.map(({ label, place }) =>
    element("li", "", trace.labels[label], " ", element("span", "faint", place)),
  );
  return items.length ? [element("ol", "", ...items)] : [];
}
