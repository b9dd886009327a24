"""The app on a real server, in real Chromium.

A test asks for `visitor`, or for `visit` if it needs several, a phone, the dark theme or its own server.
"""

import os
import re
import shutil
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

import psutil
import pytest
from playwright.sync_api import expect, sync_playwright
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

ROOT = Path(__file__).parents[3]
PATIENCE = 1000 * int(os.environ.get("PATIENCE", 90))  # Only a failing test waits this many seconds.
OUTSIDE = re.compile(r"^https?://(?!localhost[:/])")
# Two frames are time for the browser to act on all that it has been given, however slow the machine.
DRAWN = """async () => {
    for (const _ of [1, 2]) await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    const keeper = globalThis.attributionKeeper;
    return Boolean(keeper?.settled && !keeper.pending && !keeper.message
        && !document.getAnimations().some((each) => each.playState === "running")
        && document.querySelector("[data-test-script-state=notRunning]")
        && !document.querySelector("[data-testid=stSkeleton], [data-stale=true]"));
}"""
TABS = {
    "known": "Known authors",
    "questioned": "Questioned texts",
    "reference": "Reference texts",
    "book": "Book",
}

expect.set_options(timeout=PATIENCE)


@dataclass
class Server:
    url: str
    pid: int
    log: Path

    @property
    def port(self):
        return int(self.url.rpartition(":")[2])

    def kill(self):
        process = psutil.Process(self.pid)
        process.kill()
        until(lambda: process.status() == psutil.STATUS_ZOMBIE and process.num_threads() == 1)


def until(is_so, pause=lambda: time.sleep(0.05), failure=str):
    """Wait for a state."""
    deadline = time.monotonic() + PATIENCE / 1000
    while not is_so():
        assert time.monotonic() < deadline, failure()
        pause()


@contextmanager
def running_app(folder, *options, port=0, **environment):
    """A fresh server with the project's own configuration, and any further Streamlit options."""
    with socket.socket() as probe:
        probe.bind(("localhost", 0))
        port = port or probe.getsockname()[1]
    command = [sys.executable, "-m", "streamlit", "run", ROOT / "app.py", f"--server.port={port}"]
    log = folder / f"server-{port}.log"
    with (
        log.open("w") as output,
        subprocess.Popen(
            [*command, "--server.headless=true", *options],
            cwd=folder,
            env=os.environ | environment,
            stdout=output,
            stderr=output,
        ) as process,
    ):
        try:
            while "URL:" not in log.read_text():
                assert process.poll() is None, log.read_text()
                time.sleep(0.1)
            yield Server(f"http://localhost:{port}", process.pid, log)
        finally:
            process.kill()


class Runs:
    """The runs of a page's script, as its connection tells of them."""

    def __init__(self, page):
        self.asked, self.state = 0, "asked"
        page.on("websocket", self._listen)

    def _listen(self, connection):
        connection.on("framesent", self._sent)
        connection.on("framereceived", self._received)

    def _sent(self, frame):
        if BackMsg.FromString(frame).HasField("rerun_script"):
            self.asked, self.state = self.asked + 1, "asked"

    def _received(self, frame):
        message = ForwardMsg.FromString(frame)
        if message.HasField("new_session"):
            self.state = "running"
        elif message.HasField("script_finished") and self.state == "running":
            self.state = (
                "asked" if message.script_finished == ForwardMsg.FINISHED_EARLY_FOR_RERUN else "ended"
            )


class Visitor:
    """One person's browser. `page` is Playwright's; `outside` lists requests to any other host."""

    def __init__(self, context, url):
        self.url = url
        self.outside = []
        context.set_default_timeout(PATIENCE)
        context.route(OUTSIDE, self._refuse)
        self.page = context.new_page()
        self.runs = Runs(self.page)

    def open(self, path=""):
        """Load an address such as `attribute?example=presidents`, which starts a new session."""
        with self.running():
            self.page.goto(f"{self.url}/{path}")
        return self

    def reload(self):
        with self.running():
            self.page.reload()
        return self

    def go(self, title):
        """Follow the navigation to a page, keeping the session."""
        links = self.page.locator("[data-testid=stTopNavLink], [data-testid=stSidebarNavLink]")
        with self.running():
            links.filter(has_text=title, visible=True).first.click()
        expect(self.page).to_have_title(title)
        return self

    @contextmanager
    def running(self):
        """Wait until what the block does has run the page's script, and the page is drawn."""
        before = self.runs.asked
        yield
        self.until(lambda: self.runs.asked > before).settle()

    def until(self, is_so):
        until(is_so, lambda: self.page.wait_for_timeout(20), lambda: f"The page stayed at: {self.text}")
        return self

    def settle(self):
        """Wait until every run that the page has asked for is drawn, and check that none failed."""

        def is_drawn():
            asked, state = self.runs.asked, self.runs.state
            return state == "ended" and self.page.evaluate(DRAWN) and self.runs.asked == asked

        self.until(is_drawn)
        assert not self.page.get_by_test_id("stException").all_inner_texts()
        assert "a fault of its own" not in self.text
        return self

    def zone(self, role):
        """On the Texts page, bring up the drop zone for known, questioned, reference or book."""
        tab = self.page.get_by_role("tab", name=TABS[role])
        if tab.get_attribute("aria-selected") != "true":
            with self.running():
                tab.click()
        zone = self.page.locator(f".zone[data-role={role}]")
        expect(zone).to_be_visible()
        return zone

    def drop(self, role, *paths):
        """Drag files and folders from the disk onto a zone, and wait until they are read or refused."""
        zone = self.zone(role)
        zone.scroll_into_view_if_needed()
        finished = int(zone.get_attribute("data-finished"))
        box = zone.bounding_box()
        data = {"items": [], "files": [str(Path(path).resolve()) for path in paths], "dragOperationsMask": 1}
        place = {"x": box["x"] + box["width"] / 2, "y": box["y"] + 20, "data": data}
        devtools = self.page.context.new_cdp_session(self.page)
        for kind in ("dragEnter", "dragOver", "drop"):
            devtools.send("Input.dispatchDragEvent", {"type": kind, **place})
        expect(zone).to_have_attribute("data-finished", str(finished + 1))
        return self.settle()

    def tab(self, name):
        """Open one of a result page's tabs."""
        with self.running():
            self.page.get_by_role("tab", name=name).click()
        return self

    def choose(self, label, option):
        """Pick an option in a select box."""
        box = self.page.get_by_role("combobox", name=label)
        self.settle()  # A fold that is opening moves the box.
        box.scroll_into_view_if_needed()
        self.settle()  # A scroll closes the list.
        box.click()
        self.page.get_by_role("option", name=option, exact=True).click()
        box.blur()  # Closes a list that takes several choices.
        return self.settle()

    def shows(self, words):
        """Wait until the page says this."""
        return self.until(lambda: words in self.text)

    def press(self, label):
        """Click a button that runs the page's script."""
        with self.running():
            self.page.get_by_role("button", name=label, disabled=False).click()
        return self

    def download(self, label):
        """Click the first button with this label, and return the path of the file that it saves."""
        with self.page.expect_download() as started:
            self.page.get_by_role("button", name=label).first.click()
        return started.value.path()

    @property
    def answer(self):
        """The locator of the sentence that a result page leads with."""
        return self.page.locator(".answer")

    @property
    def text(self):
        return self.page.get_by_test_id("stMain").inner_text().replace("\u2060", "")

    def _refuse(self, route):
        self.outside.append(route.request.url)
        route.abort()


@pytest.fixture(scope="session")
def browser():
    path = os.environ.get("CHROMIUM") or next(
        filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
    )
    if path is None:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("No browser: install Chromium, or set CHROMIUM to the path of Chrome or Chromium.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture(scope="session")
def server(browser, tmp_path_factory):
    """One server for all tests, which shows faults in full."""
    with running_app(tmp_path_factory.mktemp("server"), "--client.showErrorDetails=full") as running:
        yield running


@pytest.fixture
def start_server(browser, tmp_path):
    """Start a server that nobody has visited: `start_server(*streamlit_options, **environment)`."""
    with ExitStack() as stack:
        yield lambda *options, **environment: stack.enter_context(
            running_app(tmp_path, *options, **environment)
        )


@pytest.fixture
def visit(browser, request):
    """Make a visitor who has opened `path`. The test fails if any page called an outside host."""
    visitors = []

    def arrive(path="", *, server=None, phone=False, dark=False):
        size = {"width": 390, "height": 844} if phone else {"width": 1366, "height": 900}
        context = browser.new_context(
            viewport=size, has_touch=phone, color_scheme="dark" if dark else "light"
        )
        visitors.append(Visitor(context, (server or request.getfixturevalue("server")).url))
        return visitors[-1].open(path)

    yield arrive
    for visitor in visitors:
        visitor.page.context.close()
    assert [url for visitor in visitors for url in visitor.outside] == []


@pytest.fixture
def visitor(visit):
    """A visitor on the Texts page, with nothing loaded."""
    return visit()
