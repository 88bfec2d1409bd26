// Loads the recording and puts the parts of the page together.
import { CallList } from "./calls.js";
import { commandOf, endOf } from "./details.js";
import { byId, element, formatPlural, formatTime, link } from "./dom.js";
import { Flame } from "./flame.js";
import { Search } from "./search.js";
import { showLedger, showTables } from "./tables.js";
import { Timeline } from "./timeline.js";
import { hasFailed, loadTrace } from "./trace.js";
import { View } from "./view.js";

const MOST_FAILURES = 5;

/** @param {string} text */
function addNotice(text) {
  byId("notices").append(element("li", "", text));
}

/** @param {import("./trace.js").Trace} trace */
function showRun(trace) {
  const [header = {}] = trace.linesOf("header");
  const command = (header.command || []).join(" ") || "recording";
  const threads = [...trace.lanes.values()].filter(({ tid }) => tid).length;
  const events = trace.profile.reduce((sum, [, count]) => sum + count, 0);
  document.title = `weir: ${command}`;
  byId("command").textContent = command;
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

/**
 * The processes that failed, the last one first. Each leads to the last call that failed in it.
 * @param {import("./trace.js").Trace} trace
 * @param {Search} search
 */
function showFailures(trace, search) {
  const failed = trace.linesOf("process").filter(hasFailed);
  failed.sort((left, right) => right.time + right.duration - (left.time + left.duration));
  for (const process of failed.slice(0, MOST_FAILURES)) {
    const text = `${commandOf(process).slice(0, 200)} (pid ${process.pid}) ${endOf(process)}`;
    const lead = () => search.lead({ thread: String(process.pid), failed: true }, -1);
    byId("notices").append(element("li", "failed", link(text, lead)));
  }
  const rest = failed.length - MOST_FAILURES;
  if (rest > 0) addNotice(`${formatPlural(rest, "more process", "more processes")} failed.`);
}

async function main() {
  const trace = await loadTrace((part) => {
    byId("command").textContent = `Loading: ${Math.round(100 * part)}%`;
  });
  const [ledger] = trace.linesOf("ledger");
  showRun(trace);
  if (trace.isCutShort)
    addNotice("This file is cut short. It lacks the later events, and the tables.");
  trace.notices.forEach(addNotice);
  for (const { event, lost } of ledger ? ledger.events : []) {
    if (lost) addNotice(`${event}: ${formatPlural(lost, "event was", "events were")} lost.`);
  }

  const view = new View(trace);
  const timeline = new Timeline(trace, view);
  const search = new Search(timeline);
  const searchable = [new Flame(trace, view), ...showTables(trace, search)];
  new CallList(timeline, search);
  if (!trace.isCutShort) showLedger(ledger);
  showFailures(trace, search);
  search.addEventListener("change", () => {
    for (const part of searchable) part.highlight(search.pattern);
  });
  search.update();
  for (const anchor of document.querySelectorAll("nav a"))
    anchor.toggleAttribute("hidden", byId(String(anchor.getAttribute("href")).slice(1)).hidden);
  document.body.dataset.state = "ready";
}

main().catch((error) => {
  addNotice(`This page cannot be shown: ${error.message}`);
  document.body.dataset.state = "failed";
});
