// What the tooltip and the panel below the timeline say of a span.
import { element, formatPlural, formatTime } from "./dom.js";
import { Flag } from "./trace.js";

/**
 * @param {import("./trace.js").Trace} trace
 * @param {number} span
 */
export function describeSpan(trace, span) {
  const { tid } = trace.laneOf(span);
  const duration = trace.end[span] - trace.start[span];
  const facts = [
    tid ? `${trace.commOf(span)} ${tid}` : "",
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

/** @param {import("./trace.js").Line} process */
export function commandOf(process) {
  return process.command ? process.command.join(" ") : `[${process.comm}]`;
}

/** @param {import("./trace.js").Line} process */
export function endOf(process) {
  if (process.signal) return `was killed by ${process.signal}`;
  return "status" in process ? `exited with ${process.status}` : "was still running";
}

/**
 * @param {import("./trace.js").Trace} trace
 * @param {import("./trace.js").Lane} lane
 */
export function describeLane(trace, { comm, pid, tid, process }) {
  const parent =
    process && [...trace.lanes.values()].find((lane) => lane.tid === process.parent_pid);
  const facts = [
    pid === tid ? `pid ${pid}` : `thread ${comm} ${tid} of pid ${pid}`,
    process?.parent_pid ? `child of ${parent ? `${parent.comm} ` : ""}${process.parent_pid}` : "",
    process ? endOf(process) : "",
  ];
  return [
    element("div", "caption", process ? commandOf(process) : comm),
    element("div", "faint", facts.filter(Boolean).join(" · ")),
  ];
}
