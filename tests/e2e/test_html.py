"""The HTML report, used in Chromium as a reader would use it."""

import os
import re
import shutil
import sys

import exporting
import pytest
from harness import SLOWNESS, needs_root, program, wait_until
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By

ROUNDS = 20
FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
--disable-component-update --disable-sync --disable-dev-shm-usage --window-size=1300,1000""".split()

# Counts the pixels of the lanes that have exactly the colour of a key in the legend.
COUNT_PIXELS = """
const key = document.querySelector(`.key.${arguments[0]}`);
const wanted = getComputedStyle(key, "::before").backgroundColor.match(/\\d+/g).map(Number);
const canvas = document.getElementById("lanes");
const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
let count = 0;
for (let at = 0; at < data.length; at += 4)
  count += data[at + 3] > 0 && wanted.every((value, part) => Math.abs(data[at + part] - value) < 4);
return count;
"""
READ_LANES = """
const canvas = document.getElementById("lanes");
const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
const pixel = (x, y) => [...data.slice(4 * (y * canvas.width + x), 4 * (y * canvas.width + x + 1))];
"""
# Those of the first lane that have a bar, whose colours are never grey.
COUNT_BUSY_COLUMNS = f"""{READ_LANES}
return [...Array(canvas.width).keys()]
  .filter((x) => x >= 170 && pixel(x, 8)[2] - pixel(x, 8)[0] > 30).length;
"""
# A place well inside the one bar that has the colour of a match.
FIND_MATCH = f"""{READ_LANES}
for (let y = 0; y < canvas.height; y++)
  for (let x = 0; x < canvas.width; x++)
    if (pixel(x, y).join() === "240,106,216,255") return [x + 15, y + 6];
"""
# What reaches past the window, or is cut off, and cannot be scrolled to.
FIND_HIDDEN = """
return [...document.querySelectorAll("header *, main *")]
  .filter((e) => !e.closest(".table, #frames, select") && e.offsetParent)
  .filter((e) => e.getBoundingClientRect().right > innerWidth ||
                 (getComputedStyle(e).overflowX === "hidden" && e.scrollWidth > e.clientWidth))
  .map((e) => e.outerHTML.slice(0, 80));
"""


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in FLAGS + ["--no-sandbox"] * (os.geteuid() == 0):
        options.add_argument(flag)
    options.add_argument(f"--user-data-dir={tmp_path_factory.mktemp('profile')}")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    with webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options) as driver:
        driver.set_page_load_timeout(120 * SLOWNESS)
        yield driver


class Page:
    def __init__(self, browser, path):
        self.browser = browser
        browser.get(path.as_uri())
        self.state = wait_until(lambda: self["body"].get_attribute("data-state"), "the page", 120)

    def __getitem__(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map((e) => e.textContent)"
        return self.browser.execute_script(script, selector)

    def rows(self, selector):
        script = """return [...document.querySelectorAll(`${arguments[0]} tbody tr`)]
                        .map((row) => [...row.cells].map((cell) => cell.textContent))"""
        return {name: rest for name, *rest in self.browser.execute_script(script, selector)}

    def point(self, x, y):
        """At a place of the lanes, from their upper left corner."""
        size = self["#lanes"].size
        offset = x - size["width"] // 2, y - size["height"] // 2
        return ActionChains(self.browser).move_to_element_with_offset(self["#lanes"], *offset)

    def press(self, *keys):
        ActionChains(self.browser).send_keys(*keys).perform()

    def focused(self):
        return self.browser.switch_to.active_element.get_attribute("id")

    def settle(self):
        self.browser.execute_async_script("requestAnimationFrame(arguments[0])")

    def find(self, text):
        """Goes to the first match, and returns how many there are."""
        self["#query"].clear()
        self["#query"].send_keys(text, Keys.ENTER)
        self.settle()
        return int(re.search(r"([\d,]+)( matches)?$", self["#matches"].text)[1].replace(",", ""))

    def view(self):
        self.settle()
        return self["#view"].get_attribute("textContent")

    def pixels(self, key):
        self.settle()
        return self.browser.execute_script(COUNT_PIXELS, key)


@pytest.fixture
def open_page(browser):
    yield lambda path: Page(browser, path)
    # An exception would be here, and so would anything that the page's policy refused to load.
    assert [entry for entry in browser.get_log("browser") if entry["level"] == "SEVERE"] == []


@pytest.fixture(scope="module")
def hostile(tmp_path_factory):
    return exporting.record_hostile_calls(tmp_path_factory.mktemp("hostile"))


def test_the_summary_and_the_ledger_match_the_recording(open_page, hostile):
    page = open_page(hostile.export("html"))
    assert page.state == "ready" and not page.texts("#notices li")
    counts = {name: int(cells[0]) for name, cells in page.rows("#summary").items()}
    assert counts == hostile.syscalls()
    total = str(hostile.syscalls().total())
    assert page.rows("#ledger") == {"syscall": ["lossless", total, total, "0", "0", "0"]}
    assert f"{total} events · 2 threads" in page["#facts"].text
    assert page.browser.execute_script("return performance.getEntriesByType('resource')") == []

    page["#summary th:nth-child(2)"].click()
    assert counts[next(iter(page.rows("#summary")))] == max(counts.values())


def test_text_from_the_program_stays_text(open_page, hostile):
    page = open_page(hostile.export("html"))
    assert page.find('openat(AT_FDCWD, "</SCRIPT><b>') == 1
    assert r'"</script><b>;\n\377", O_RDONLY) = -1 ENOENT' in page["#details"].text
    assert r"</script><b>;\x0a\xff" in page.texts(".frame")
    assert "</script><b>" in page["#command"].text and "</script><b>" in page.browser.title
    assert not page.texts("b")


def test_the_timeline_zooms_pans_and_tells_what_is_under_the_mouse(open_page, hostile):
    page = open_page(hostile.export("html"))
    whole = page.view()
    views = {whole}
    for key in "wwda":
        page["body"].send_keys(key)
        views.add(page.view())
    assert len(views) == 4
    ActionChains(page.browser).drag_and_drop_by_offset(page["#lanes"], 100, 0).perform()
    assert page.view() not in views
    page["#zoom-all"].click()
    assert page.view() == whole

    # A match is brought to the middle of the time axis, which starts after the threads' names.
    assert page.find("pipe2(") == 2
    top = -page["#lanes"].size["height"] // 2
    ActionChains(page.browser).move_to_element_with_offset(page["#lanes"], 79, top + 12).perform()
    assert re.match(r"pipe2\(\[3, 4\], 0\) = 0\nrelay \d+ · at ", page["#tooltip"].text)
    assert page.find("no such text") == 0


@needs_root
def test_the_flame_graph_has_the_samples_and_zooms(open_page, tmp_path):
    recording = exporting.record_samples(tmp_path)
    page = open_page(recording.export("html"))
    total = len(recording.lines("sample"))
    assert page["#flame-status"].text == f"{total:,} in all"
    assert page.rows("#summary")["answer"][1] == f"{recording.samples_in('answer'):,}"
    assert page.find("answer") == recording.samples_in("answer")
    assert page.texts(".frame.match") == ["answer"]
    page[".frame.match"].click()
    assert "burn" in page.texts(".frame") and "ask" not in page.texts(".frame")

    page["#follow"].click()
    assert page["#flame-status"].text.startswith(f"{total:,} in all")
    page["#zoom-in"].click()
    wait_until(lambda: not page["#flame-status"].text.startswith(f"{total:,} "), "a smaller graph")


@needs_root
def test_calls_parks_hits_and_samples_are_drawn(open_page, tmp_path):
    page = open_page(exporting.record_everything(tmp_path).export("html"))
    assert all(page.pixels(key) for key in ("sample", "event", "park"))
    assert not page.pixels("gate")
    assert page.rows("#summary .table:nth-child(2)")["ask"][0] == str(ROUNDS)
    assert re.search(r"\d+ parks held threads for", page["#parks"].text)


@needs_root
def test_gates_and_wakeups_are_drawn(open_page, tmp_path):
    page = open_page(exporting.record_gates(tmp_path).export("html"))
    assert page.pixels("gate") > 1000 and not page.pixels("wakeup")
    events = ["-e", "syscall", "-e", "sched:sched_waking"]
    page = open_page(exporting.Recording(tmp_path, *events, program("relay")).export("html"))
    assert page.pixels("wakeup") > 20
    # A thread that has ended still wakes others, under its own name.
    assert page.find("name:sched:sched_waking") and not any(
        re.search(r"·  \d+$", facts) for facts in page.texts("#calls .faint")
    )


def test_work_before_an_exec_stays_with_the_earlier_program(open_page, tmp_path):
    recording = exporting.Recording(tmp_path, "sh", "-c", "cd /; cd /; exec true")
    page = open_page(recording.export("html"))
    whole = sorted(page.texts(".frame"))
    page["#follow"].click()
    assert sorted(page.texts(".frame")) == whole and {"sh", "true"} < set(whole)


def test_the_page_keeps_to_since_and_until(open_page, tmp_path):
    recording = exporting.Recording(tmp_path, "sleep", "0.3")
    (sleep,) = (line for line in recording.lines("syscall") if line["name"] == "clock_nanosleep")
    since = sleep["time"] // 10**6 + 100
    page = open_page(recording.export("html", f"--since={since}ms", f"--until={since + 100}ms"))
    assert page.view().startswith(f"{since} ms to {since + 100} ms")
    assert page.find("clock_nanosleep") == 1
    shown = re.search(r"for (\d+) ms", page["#details"].text)[1]
    assert int(shown) == pytest.approx(sleep["duration"] / 1e6, abs=1)


def copy_bytes(count):
    return ["dd", "if=/dev/zero", "of=/dev/null", "bs=1", f"count={count}"]


@needs_root
def test_losses_are_drawn_and_stated(open_page, tmp_path):
    # The command keeps weir, its parent, from reading while it makes the calls.
    script = 'kill -STOP $PPID; "$@"; kill -CONT $PPID; sleep 0.1'
    options = ["--overflow=drop", "--buffer=256K", "sh", "-c", script, "sh"]
    recording = exporting.Recording(tmp_path, *options, *copy_bytes(20000))
    lost = recording.lines("ledger")[0]["events"][0]["lost"]
    page = open_page(recording.export("html"))
    assert f"syscall: {lost:,} events were lost." in page.texts("#notices li")
    assert page.pixels("lost") and page.find("+++ lost") == len(recording.lines("lost"))


@needs_root
@pytest.mark.timeout(600)
def test_more_than_a_million_events_can_be_searched_and_it_says_what_is_aggregated(
    open_page, tmp_path
):
    copies = 650000
    page = open_page(exporting.Recording(tmp_path, *copy_bytes(copies)).export("html"))
    assert "the timeline has aggregated" in page["#notices"].text
    assert "events aggregated at this zoom" in page.view()
    assert int(page.rows("#summary")["write"][0].replace(",", "")) >= copies
    whole = page["#flame-status"].text
    page["#follow"].click()
    assert page["#flame-status"].text == whole

    assert page.find(r'write(1, "\0", 1) = 1') > 500000
    page["#next"].click()
    assert page["#matches"].text.startswith("2 of ") and "aggregated" not in page.view()


FAULT = """cat /etc/passwd > /dev/null; sleep 0.05; cat /no/such/key; exit 0"""


@pytest.fixture(scope="module")
def faulty(tmp_path_factory):
    recording = exporting.Recording(tmp_path_factory.mktemp("faulty"), "sh", "-c", FAULT)
    return recording, recording.export("html")


def listed(page):
    return page.texts("#calls .caption")


def test_a_failed_process_leads_to_its_fault(open_page, faulty):
    page = open_page(faulty[1])
    (notice,) = page.texts("#notices li")
    assert re.fullmatch(r"cat /no/such/key \(pid \d+\) exited with 1", notice)
    assert page.rows("#processes")["  cat /no/such/key"][2] == "1"
    assert page.rows("#io")["/etc/passwd"][0] == f"{os.path.getsize('/etc/passwd'):,}"
    page["#notices button"].send_keys(Keys.ENTER)
    assert all(" = -1 " in call for call in listed(page))
    assert any('"/no/such/key"' in call for call in listed(page))
    assert (
        page["#calls [aria-selected] .caption"].text
        == listed(page)[-1]
        == page.texts("#details .caption")[0]
    )

    page.point(40, page["#lanes"].size["height"] - 12).perform()
    assert re.fullmatch(
        r"cat /no/such/key\npid \d+ · child of sh \d+ · exited with 1", page["#tooltip"].text
    )


def test_the_filters_combine_and_the_summary_leads_to_its_calls(open_page, faulty):
    recording, path = faulty
    page, calls = open_page(path), recording.lines("syscall")
    assert page.find("passwd openat") == 1 and listed(page)[0].startswith(
        'openat(AT_FDCWD, "/etc/passwd"'
    )
    page["#clear"].click()
    page["#duration"].send_keys("49ms")
    page["#thread"].send_keys("SLEEP", Keys.ENTER)
    assert "clock_nanosleep" in [call.partition("(")[0] for call in listed(page)]
    (pid,) = {call["pid"] for call in calls if call["comm"] == "sleep"}
    slow = [call for call in calls if call["pid"] == pid and call["duration"] >= 49e6]
    assert len([call for call in listed(page) if "exit_group" not in call]) == len(slow)

    row = page.browser.find_element(By.XPATH, "//*[@id='summary']//tr[td[1]='openat']")
    name, errors = row.find_elements(By.TAG_NAME, "button")
    opens = [call for call in calls if call["name"] == "openat"]
    errors.click()
    assert len(listed(page)) == sum("errno" in call for call in opens) > 0
    page.browser.find_element(By.XPATH, "//*[@id='summary']//button[.='read']").click()
    assert len(listed(page)) == sum(call["name"] == "read" for call in calls)


def test_a_word_finds_a_source_file_on_a_stack(open_page, tmp_path):
    page = open_page(exporting.Recording(tmp_path, "-g", program("relay")).export("html"))
    assert page.find("relay.c write( serve") == ROUNDS


def test_the_keyboard_reaches_the_list_and_the_flame_graph_and_escape_leads_out(open_page, faulty):
    page = open_page(faulty[1])
    page.press("/", "openat", Keys.ESCAPE)
    assert page["#query"].get_attribute("value") == "openat" and page.focused() == "scroller"
    wait_until(lambda: page["#matches"].text, "the search")
    page["#calls"].send_keys(Keys.ARROW_DOWN, Keys.ARROW_DOWN)
    assert (
        page["#matches"].text.startswith("2 of")
        and page.texts("#details .caption") == listed(page)[1:2]
    )

    frames = len(page.texts(".frame"))
    page[".frame[tabindex='0']"].send_keys(Keys.ARROW_DOWN)
    page.press(Keys.ARROW_RIGHT, Keys.ENTER)
    assert page["#flame-back"].is_displayed() and len(page.texts(".frame")) < frames
    page.press(Keys.ESCAPE)
    assert not page["#flame-back"].is_displayed() and len(page.texts(".frame")) == frames


def test_a_pixel_is_red_if_any_call_in_it_failed(open_page, tmp_path):
    script = """import os
for _ in range(5000): os.access('/absent', 0); [os.getppid() for _ in range(20)]"""
    events = "-e", "syscall:access", "-e", "syscall:getppid"
    page = open_page(
        exporting.Recording(tmp_path, *events, sys.executable, "-Sc", script).export("html")
    )
    assert page.pixels("failed") >= 0.6 * 5 * page.browser.execute_script(COUNT_BUSY_COLUMNS) > 0


@needs_root
def test_it_opens_on_what_happened_and_zooming_keeps_it(open_page, tmp_path):
    command = "sh", "-c", 'sleep 0.5; exec "$0" 3', program("recording/marks")
    page = open_page(exporting.Recording(tmp_path, "-e", "syscall:lseek", *command).export("html"))
    start, end = map(float, re.findall(r"([\d.]+) ms", page.view()))
    assert start > 500 and end - start < 100

    page.find("lseek(-1, 1,")
    page["#zoom-all"].click()
    for _ in range(12):
        page["#zoom-in"].click()
    assert page.pixels("failed")


def test_the_tooltip_and_the_details_follow_the_view_and_the_selection(open_page, faulty):
    page = open_page(faulty[1])
    page.find("clock_nanosleep")
    page["#zoom-all"].click()
    lane = page.browser.execute_script(FIND_MATCH)
    page.point(*lane).perform()
    assert page["#tooltip"].text.startswith("clock_nanosleep(")
    page.press("w", "w", "w")
    page.settle()
    assert page["#tooltip"].text.startswith("clock_nanosleep(")
    page.point(168, 1).click().perform()
    assert page["#details"].text.startswith("Click an event")
    page.point(*lane).perform()
    page.press(*"a" * 60)
    page.settle()
    assert not page["#tooltip"].text.startswith("clock_nanosleep(")


def test_a_click_in_the_strip_that_slips_is_a_click(open_page, faulty):
    page = open_page(faulty[1])
    whole = page.view()
    ActionChains(page.browser).drag_and_drop_by_offset(page["#overview"], 1, 0).perform()
    assert page.view() == whole
    ActionChains(page.browser).drag_and_drop_by_offset(page["#overview"], 30, 0).perform()
    assert page.view() != whole


def test_a_narrow_window_hides_nothing(open_page, faulty, browser):
    metrics = {"width": 380, "height": 800, "deviceScaleFactor": 1, "mobile": False}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
    try:
        open_page(faulty[1])
        assert browser.execute_script(FIND_HIDDEN) == []
    finally:
        browser.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})


def test_a_long_page_that_is_cut_short_shows_what_it_has(open_page, tmp_path):
    whole = exporting.Recording(tmp_path, *copy_bytes(20000)).export("html").read_bytes()
    (tmp_path / "cut.html").write_bytes(whole[: whole.rindex(b"<script") + 100])
    page = open_page(tmp_path / "cut.html")
    assert page.state == "ready" and "cut short" in page["#notices"].text and listed(page)


def test_an_unfinished_recording_says_so(open_page, tmp_path):
    recording = exporting.Recording(tmp_path, "sleep", "0.1")
    os.truncate(recording.path, recording.path.stat().st_size - 1)
    page = open_page(recording.export("html"))
    assert page.state == "ready" and "unfinished" in page["#notices"].text


def test_a_page_that_is_cut_short_says_so(open_page, hostile, tmp_path):
    cut = tmp_path / "cut.html"
    cut.write_bytes(hostile.export("html").read_bytes()[:-1000])
    page = open_page(cut)
    assert page.state == "failed" and "cannot be shown" in page["#notices"].text
