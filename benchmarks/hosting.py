"""Peak memory and waiting times, under `streamlit run app.py` and in one process. Needs Linux.

usage: python -m benchmarks.hosting CORPORA [ROW] [--visitors N]

CORPORA holds attribution/federalist and attribution/novels_en, each with known/<author>/ and questioned/.
The visitors of `class` and `later` speak Streamlit's protocol with no browser, so that the time goes
to the server, which this script starts on localhost. `pages` and `full` use Chromium.
"""

import argparse
import asyncio
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psutil
from playwright.sync_api import sync_playwright
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect

from attribution import memory
from attribution.case.questions import PAGES, QUESTIONS
from attribution.methods.scorers.registry import METHODS, method_named
from benchmarks.features import cut
from tests.ui.browser.conftest import Server, Visitor, running_app

NOVELS = 18_000_000  # Bytes.
SMALL_HOST = 1000  # Megabytes.
SIDES = ("known", "questioned")
LONGEST_WAIT = 900  # Seconds.
IN_ONE_PROCESS = """
import sys
from attribution import attribute, evaluate, read, verify
from attribution.reading import Corpus

known, questioned = read(sys.argv[1] + "/known"), read(sys.argv[1] + "/questioned")
author = known.documents[-1].author
own, others = (Corpus(tuple(d for d in known if (d.author == author) == side)) for side in (True, False))
results = attribute(known, questioned), verify(own, questioned, others), evaluate(known).table
print(open("/proc/self/status").read())
"""


def peak(status: str) -> str:
    return f"{int(re.findall(r'VmHWM:.*?([0-9]+)', status)[0]) * 1024 / 1e9:.2f} GB"


def peak_of(server: Server) -> str:
    return peak(Path(f"/proc/{server.pid}/status").read_text())


def cpu_seconds(server: Server) -> float:
    return float(sum(psutil.Process(server.pid).cpu_times()[:2]))


@contextmanager
def fresh_server(**environment: str) -> Iterator[Server]:
    with tempfile.TemporaryDirectory() as scratch, running_app(Path(scratch), **environment) as server:
        yield server


def line_to(server: Server) -> connect:
    url = f"ws://localhost:{server.port}/_stcore/stream"
    return connect(url, max_size=None, proxy=None, ping_interval=None, open_timeout=LONGEST_WAIT)


async def is_answered(line: ClientConnection, page: str) -> bool:
    """Open a page's example, and say whether it came whole: from its answer down to its report."""
    request = BackMsg()
    request.rerun_script.page_name = page
    request.rerun_script.query_string = f"example={PAGES[page].example}" if page else ""
    await line.send(request.SerializeToString())
    seen = set()
    async with asyncio.timeout(LONGEST_WAIT):
        async for frame in line:
            seen |= {mark for mark in (b'class="answer"', b"Download the report") if mark in frame}
            message = ForwardMsg.FromString(frame)
            if (
                message.HasField("script_finished")
                and message.script_finished != message.FINISHED_EARLY_FOR_RERUN
            ):
                break
    return len(seen) == 2


async def whole_class(visitors: int) -> str:
    """All arrive at once at a cold server, start at different examples, and stay to the end."""
    pages, leaving = list(QUESTIONS), asyncio.Barrier(visitors)

    async def tour(server: Server, number: int) -> bool:
        async with line_to(server) as line:
            order = [pages[(number + step) % len(pages)] for step in range(len(pages))]
            answers = [await is_answered(line, page) for page in order]
            await leaving.wait()
        return all(answers)

    with fresh_server() as server:
        started = time.perf_counter()
        answered = await asyncio.gather(*(tour(server, number) for number in range(visitors)))
        return (
            f"{visitors} visitors through every example: {peak_of(server)}, {sum(answered)} answered, in "
            f"{time.perf_counter() - started:.0f} s and {cpu_seconds(server):.0f} s of the server's CPU"
        )


async def later_visitor() -> str:
    """Each example on a server of its own, for its first visitor and for the median of five later ones."""

    async def seconds(server: Server, page: str) -> tuple[float, float]:
        async with line_to(server) as line:
            await is_answered(line, "")
            wall, cpu = time.perf_counter(), cpu_seconds(server)
            if not await is_answered(line, page):
                raise RuntimeError(f"No answer on {page}.")
            return time.perf_counter() - wall, cpu_seconds(server) - cpu

    rows = []
    for page, question in QUESTIONS.items():
        with fresh_server() as server:
            (wall, cpu), *rest = [await seconds(server, page) for _ in range(6)]
        later, later_cpu = map(statistics.median, zip(*rest, strict=True))
        rows.append(
            f"{question.title} {wall:.2f} s, then {later:.2f} s: 1/{wall / later:.0f}; "
            f"CPU {cpu:.2f} s, then {later_cpu:.2f} s: 1/{cpu / later_cpu:.0f}"
        )
    return "\n".join(rows)


@contextmanager
def novels(corpora: Path) -> Iterator[Path]:
    """The first authors' known novels, and a questioned novel for every second one, up to `NOVELS` bytes."""
    source = corpora / "attribution" / "novels_en"
    questioned = iter(sorted((source / "questioned").iterdir()))
    with tempfile.TemporaryDirectory() as scratch:
        size = 0
        for number, author in enumerate(sorted((source / "known").iterdir())):
            files = [*author.iterdir(), *([next(questioned)] if number % 2 == 0 else [])]
            if size + (more := sum(file.stat().st_size for file in files)) <= NOVELS:
                size += more
                for file in files:
                    (target := Path(scratch) / file.relative_to(source)).parent.mkdir(
                        parents=True, exist_ok=True
                    )
                    shutil.copy(file, target)
        print(f"({size / 1e6:.1f} MB of novels)")
        yield Path(scratch)


def in_one_process(folder: Path) -> str:
    ended = subprocess.run(
        [sys.executable, "-c", IN_ONE_PROCESS, folder], capture_output=True, text=True, check=True
    )
    return f"attribute, verify and evaluate in one process: {peak(ended.stdout)}"


def through_every_page(folder: Path) -> str:
    """One of the questioned novels is the book. Every page, tab, method and tick box is tried."""
    size = sum(path.stat().st_size for path in folder.rglob("*.txt"))
    book = min((folder / "questioned").iterdir())
    book = book.rename(folder / book.name)
    authors = sorted(path.name for path in (folder / "known").iterdir())
    with fresh_server() as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        visitor = Visitor(browser.new_context(viewport={"width": 1366, "height": 900}), server.url).open()
        visitor.drop("known", folder / "known").drop("questioned", folder / "questioned").drop("book", book)
        for name, question in PAGES.items():
            _try_settings(visitor.go(question.title), name, authors)
            visitor.download("Download the report")
            print(f"  after {question.title} {peak_of(server)}", flush=True)
        visitor.download("Save this case")
        allowed = (memory.IDLE + memory.HELD * size + memory.needed(size)) / 1e9
        return (
            f"Through every page and setting: {peak_of(server)}, where the limits allow for {allowed:.2f} GB"
        )


def _try_settings(visitor: Visitor, name: str, authors: list[str]) -> None:
    page = visitor.page
    if name == "report":
        return
    for tab in page.get_by_role("tab", selected=False).all_inner_texts():
        visitor.tab(tab)
    page.get_by_text("Settings", exact=True).click()
    visitor.settle()
    for box in page.get_by_test_id("stCheckbox").filter(visible=True).all():
        with visitor.running():
            box.locator("label").first.click()
    for number in page.locator("[data-testid=stNumberInputStepUp]:enabled:visible").all():
        with visitor.running():
            number.click()
    if name in ("attribute", "reliability"):
        for method in reversed(METHODS):
            visitor.choose("Method", method_named(method).title)
    if name == "verify":
        for author in authors[-3:]:
            visitor.choose("Candidate", author)


def full_host(corpora: Path) -> str:
    """Visitors bring cases near the limit of a small host until one is refused. Then all ask at once."""
    source = sorted((corpora / "attribution/novels_en").rglob("*.txt"))
    with (
        fresh_server(**{memory.MEMORY_SETTING: str(SMALL_HOST)}) as server,
        sync_playwright() as playwright,
        tempfile.TemporaryDirectory() as scratch,
    ):
        browser, visitors = playwright.chromium.launch(executable_path=shutil.which("chromium")), []
        long = [path for path in source if path.stat().st_size > 700_000]
        for number in range(len(long) // 4):
            folder = cut(long[4 * number :], Path(scratch) / str(number), 4, 11, 1, 10_000)
            visitor = Visitor(browser.new_context(), server.url).open()
            if any("server is full" in visitor.drop(role, folder / role).text for role in SIDES):
                break
            visitors.append(visitor)
        for visitor in visitors:
            visitor.page.get_by_role("button", name="Who wrote this?").click()
        visitors[-1].shows("waiting your turn")
        for visitor in visitors:
            visitor.until(visitor.answer.count)
        size = sum(path.stat().st_size for path in folder.rglob("*.txt"))
        return (
            f"A host of {SMALL_HOST} MB: of {number + 1} visitors with {size / 1e6:.1f} MB each, "
            f"{len(visitors)} were let in, queued and answered, in {peak_of(server)}"
        )


def main() -> None:
    rows = ["class", "later", "federalist", "novels", "pages", "full"]
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("row", nargs="?", choices=rows, help="default: all")
    parser.add_argument("--visitors", type=int, default=30)
    options = parser.parse_args()
    for row in [options.row] if options.row else rows:
        if row == "class":
            print(asyncio.run(whole_class(options.visitors)))
        elif row == "later":
            print(asyncio.run(later_visitor()))
        elif row == "full":
            print(full_host(options.corpora))
        elif row == "federalist":
            print("The Federalist,", in_one_process(options.corpora / "attribution" / "federalist"))
        else:
            with novels(options.corpora) as folder:
                print(in_one_process(folder) if row == "novels" else through_every_page(folder))


if __name__ == "__main__":
    main()
