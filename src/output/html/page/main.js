// Loads the recording and puts the parts of the page together.
import { byId, element, formatPlural, formatTime } from "./dom.js";
import { Flame } from "./flame.js";
import { Search } from "./search.js";
import { showLedger, showSummary } from "./tables.js";
import { Timeline } from "./timeline.js";
import { loadTrace } from "./trace.js";
import { View } from "./view.js";

/** @param {string} text */
function addNotice(text) {
  byId("notices").append(element("li", "", text));
}

/** @param {import("./trace.js").Trace} trace */
function showRun(trace) {
  const [header] = trace.linesOf("header");
  if (!header) throw new Error("its data is cut short");
  const command = (header.command || []).join(" ") || "recording";
  const threads = [...trace.lanes.values()].filter(({ tid }) => tid).length;
  const events = trace.profile.reduce((sum, [, count]) => sum + count, 0);
  document.title = `weir: ${command}`;
  byId("command").textContent = byId("command").title = command;
  byId("facts").textContent = [
    formatTime(trace.duration),
    formatPlural(events, "event"),
    formatPlural(threads, "thread"),
    header.host,
    header.kernel && `Linux ${header.kernel}`,
    header.start && header.start.replace(/T(.{8}).*/, " $1 UTC"),
  ]
    .filter(Boolean)
    .join(" · ");
}

async function main() {
  const trace = await loadTrace((part) => {
    byId("command").textContent = `Loading: ${Math.round(100 * part)}%`;
  });
  const [ledger] = trace.linesOf("ledger");
  showRun(trace);
  trace.notices.forEach(addNotice);
  for (const { event, lost } of ledger ? ledger.events : []) {
    if (lost) addNotice(`${event}: ${formatPlural(lost, "event was", "events were")} lost.`);
  }

  const view = new View(trace);
  const timeline = new Timeline(trace, view);
  const searchable = [new Flame(trace, view), ...showSummary(trace)];
  showLedger(ledger);
  new Search(timeline, (pattern) => searchable.forEach((part) => part.highlight(pattern))).update();
  document.body.dataset.state = "ready";
}

main().catch((error) => {
  addNotice(`This page cannot be shown: ${error.message}`);
  document.body.dataset.state = "failed";
});
