"""The HTML report, used in Chromium as a reader would use it."""

import os
import re
import shutil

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
