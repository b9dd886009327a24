"""Nothing is lost by accident, and texts go when the page says that they do."""

import socket
import threading
import urllib.error
import urllib.request
import zipfile
from contextlib import suppress

import pytest
from playwright.sync_api import expect

from attribution import Case

STORED = """async () => {
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await done(indexedDB.open("attribution"));
    const records = await done(database.transaction("copies").objectStore("copies").getAll());
    database.close();
    return records.map((record) => String.fromCharCode(...new Uint8Array(record.sealed).slice(0, 60000)));
}"""


class Line:
    """The connection to a server, which can be cut."""

    def __init__(self, server):
        self.port, self.up, self.ends = server.port, True, []
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://localhost:{self.listener.getsockname()[1]}"
        threading.Thread(target=self._accept, daemon=True).start()

    def cut(self):
        self.up = False
        while self.ends:
            with suppress(OSError), self.ends.pop() as end:
                end.shutdown(socket.SHUT_RDWR)

    def _accept(self):
        with suppress(OSError):
            while True:
                near = self.listener.accept()[0]
                if not self.up:
                    near.close()
                    continue
                self.ends += (ends := [near, socket.create_connection(("localhost", self.port))])
                for pair in (ends, ends[::-1]):
                    threading.Thread(target=self._carry, args=pair, daemon=True).start()

    def _carry(self, source, target):
        with suppress(OSError):
            while data := source.recv(65536):
                target.sendall(data)
            target.shutdown(socket.SHUT_WR)


@pytest.fixture
def line(start_server):
    """To a server that lets texts go four seconds after their visitor."""
    line = Line(start_server("--server.disconnectedSessionTTL=4", "--client.showErrorDetails=full"))
    yield line
    line.listener.close()
    line.cut()


@pytest.fixture
def begin(writers, tmp_path):
    """Have a visitor load texts, change a setting, and stay on its page."""

    def begin(visitor):
        visitor.drop("known", writers.save(writers.known(), tmp_path / "known"))
        visitor.drop("questioned", writers.save(writers.unsigned(["Author B"]), tmp_path / "questioned"))
        visitor.go("Who wrote this?").page.get_by_text("Settings", exact=True).click()
        return has_case(visitor.choose("Method", "Bigram scoring"))

    return begin


def has_case(visitor):
    expect(visitor.answer).to_contain_text("closest to Author B")  # The default method gives a verdict.
    return visitor.settle()


def reconnect(visitor, cut, mend):
    state = visitor.page.get_by_test_id("stApp")
    cut()
    expect(state).not_to_have_attribute("data-test-connection-state", "CONNECTED")
    with visitor.running():
        mend()


def is_served(url):
    try:
        urllib.request.urlopen(url).close()
    except urllib.error.HTTPError as error:
        error.close()
        return False
    return True


def test_a_saved_case_opens_for_a_colleague_and_in_a_program(visit, begin, writers, tmp_path):
    saved = tmp_path / "ours.case.zip"
    saved.write_bytes(begin(visit()).download("Save this case").read_bytes())
    assert Case.open(saved).settings["attribute"]["method"] == "bigram"
    has_case(visit().drop("book", saved).shows("15 known texts by 3 authors").go("Who wrote this?"))

    busy = visit().drop("known", writers.save(writers.known(["Other"], 2), tmp_path / "other"))
    busy.drop("known", saved).press("Keep what is loaded").shows("2 known texts")
    has_case(busy.drop("known", saved).press("Open the dropped case").go("Who wrote this?"))


def test_a_reload_keeps_the_case_and_a_draft_until_the_case_is_closed(visitor, begin):
    has_case(has_case(begin(visitor).reload()).reload()).go("Texts")
    with visitor.running():
        visitor.page.get_by_text("Or paste a text").filter(visible=True).click()
    box = visitor.page.get_by_role("textbox", name="Text", exact=True)
    box.fill("Not yet added.")
    visitor.go("Style map").go("Texts")
    expect(box).to_have_value("Not yet added.")
    visitor.reload()
    expect(box).to_have_value("Not yet added.")

    visitor.page.get_by_role("button", name="Close this case").click()
    visitor.press("Yes, close it")
    assert visitor.page.evaluate(STORED) == []
    assert "Loaded:" not in visitor.reload().text


def test_a_restart_of_the_server_loses_nothing(visit, start_server, begin, writers, tmp_path):
    first = start_server()
    visitor, later = begin(visit(server=first)), []
    reconnect(visitor, first.kill, lambda: later.append(start_server(port=first.port)))
    has_case(visitor).go("Texts")
    visitor.drop("questioned", writers.save(writers.unsigned("A", stem="more"), tmp_path / "more"))

    visitor.page.goto("about:blank")  # Now only what the browser has stored is left.
    later[0].kill()
    start_server(port=first.port)
    has_case(visitor.open().shows("15 known texts by 3 authors, 2 questioned texts").go("Who wrote this?"))


def test_a_sleep_loses_nothing_though_the_server_lets_the_texts_go(visit, line, begin):
    visitor = begin(visit(server=line))
    session = visitor.page.evaluate("attributionKeeper.token")

    def wake():
        visitor.page.wait_for_timeout(5000)  # The sleep, which outlasts the session.
        line.up = True

    reconnect(visitor, line.cut, wake)
    assert has_case(visitor).page.evaluate("attributionKeeper.token") != session


def test_another_tab_sees_nothing_and_what_a_closed_tab_leaves_is_unreadable(visitor, begin):
    begin(visitor)
    other = type(visitor)(visitor.page.context, visitor.url).open()
    assert "Loaded:" not in other.text
    visitor.page.close()
    left = other.page.evaluate(STORED)
    assert len(left) == 2
    assert not any(plain in record for record in left for plain in ("UEsDB", "eyJjdXRz", "bigram"))
    assert other.page.evaluate("sessionStorage.getItem('attribution case')") is None


def test_a_duplicate_of_a_tab_goes_its_own_way(visitor, begin):
    begin(visitor)
    with visitor.page.expect_popup() as opened:
        visitor.page.evaluate("void window.open(location.origin)")
    expect(opened.value.get_by_text("15 known texts")).to_be_visible()
    opened.value.get_by_role("button", name="Close this case").click()
    opened.value.get_by_role("button", name="Yes, close it").click()
    expect(opened.value.get_by_role("button", name="See an example")).to_be_visible()
    has_case(visitor.reload())


def test_a_browser_that_cannot_store_the_copy_is_told_so(visitor, writers, tmp_path):
    visitor.page.add_init_script("IDBFactory.prototype.open = () => { throw new Error('off'); }")
    visitor.reload().drop("known", writers.save(writers.known(), tmp_path / "known"))
    visitor.shows("a reload could lose it. Save it now.")
    visitor.reload().shows("15 known texts")  # The last session is still there.


def test_a_case_that_a_smaller_server_refuses_stays_in_the_tab(visit, start_server, writers, tmp_path):
    first, later = start_server(), []
    visitor = visit(server=first).drop("known", writers.save(writers.known(words=20_000), tmp_path / "known"))
    reconnect(
        visitor, first.kill, lambda: later.append(start_server(port=first.port, ATTRIBUTION_MAX_MB="1"))
    )
    visitor.shows("could not be brought back").shows("more than 1 MB")
    reconnect(visitor, later[0].kill, lambda: start_server(port=first.port))
    visitor.shows("15 known texts")


def test_a_download_is_served_only_briefly(visit, line, begin):
    visitor = begin(visit(server=line))
    with visitor.page.expect_download() as started:
        visitor.page.get_by_role("button", name="Download the report").click()
    assert "Author B" in started.value.path().read_text(encoding="utf-8")
    assert "/media/" in started.value.url
    visitor.until(lambda: not is_served(started.value.url))


def test_texts_go_from_the_server_after_a_lost_connection_too(visit, line, begin):
    visitor = begin(visit(server=line))
    # With no run of the page after the connection is back, as when the visitor then shuts the tab at once.
    visitor.page.evaluate("attributionKeeper.send = () => {}")
    state = visitor.page.get_by_test_id("stApp")
    line.cut()
    expect(state).not_to_have_attribute("data-test-connection-state", "CONNECTED")
    line.up = True
    expect(state).to_have_attribute("data-test-connection-state", "CONNECTED")
    visitor.page.wait_for_timeout(5000)  # Longer than a session may stay disconnected.
    # Without its key the tab has no copy, so the case could come back only from the server.
    token = visitor.page.evaluate("attributionKeeper.token")
    visitor.page.evaluate(
        "token => sessionStorage.setItem('attribution case', JSON.stringify({token, names: ['texts']}))",
        token,
    )
    visitor.page.goto("about:blank")
    visitor.page.wait_for_timeout(5000)
    visitor.open().shows("could not be brought back")


def test_a_case_too_large_for_the_tab_is_told_so_and_still_outlasts_a_reload(visitor, tmp_path):
    (tmp_path / "large.txt").write_text(("Pneumonoultramicroscopic " * 40 + "\n\n") * 41_000)
    visitor.drop("questioned", tmp_path / "large.txt").shows("too large for the tab to keep a copy")
    with zipfile.ZipFile(visitor.download("Save this case")) as saved:
        assert max(member.file_size for member in saved.infolist()) > 40_000_000
    visitor.reload().shows("1 questioned text").shows("Save it now")


def test_a_drop_that_is_refused_between_two_parts_leaves_the_zone_working(
    visit, start_server, writers, tmp_path
):
    visitor = visit(server=start_server(ATTRIBUTION_MAX_MB="1"))
    visitor.page.evaluate(
        """() => {
            const blob = Response.prototype.blob;
            let parts = 0;
            Response.prototype.blob = async function () {
                const isSecond = ++parts === 2;
                while (isSecond && !attributionSenders.known.data.finished)
                    await new Promise(requestAnimationFrame);
                return blob.call(this);
            };
        }"""
    )
    visitor.drop("known", writers.save(writers.known("AB", 300, 5), tmp_path / "many")).shows("200 texts")
    visitor.drop("known", writers.save(writers.known(), tmp_path / "known")).shows("15 known texts")


@pytest.mark.parametrize("was_closed", [False, True])
def test_the_case_comes_back_to_a_tab_that_was_away_but_not_to_one_reopened(visitor, begin, was_closed):
    begin(visitor)
    if was_closed:  # No test can reopen a tab, so leave what closing one leaves: no pageswap, an hour ago.
        visitor.page.evaluate(
            "addEventListener('pagehide', () => (sessionStorage['attribution closed'] = Date.now() - 3.6e6))"
        )
    visitor.page.goto("about:blank")
    with visitor.running():
        visitor.page.go_back()
    assert visitor.answer.count() == (0 if was_closed else 1)
