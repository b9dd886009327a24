"""Time every feature and reader through the API, the command line and Chromium. Needs Linux.

usage: python -m benchmarks.features CORPORA [--only PATTERN] [--no-browser]

The inputs are cut from CORPORA/attribution/novels_en. Each figure is one run in a fresh process or server.
"""

import argparse
import re
import shutil
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from attribution.case.questions import PAGES
from benchmarks.speed import COMMAND, run
from tests.sample_files import WRITERS, pdf, typeset
from tests.ui.browser.conftest import Visitor, running_app

CALLS = {
    "read": "read(*paths)",
    "map": "style_map(*paths)",
    "run": "Case.open(*paths).save(paths[0] + '.zip')",
}
SAVE = """import sys, attribution
attribution.Case(known=sys.argv[1], questioned=sys.argv[2]).save(sys.argv[3])"""
WATCH = """window.freeze = 0;
new PerformanceObserver((tasks) => tasks.getEntries().forEach((t) => (freeze = Math.max(freeze, t.duration))))
    .observe({ type: "longtask" });"""


@dataclass
class Job:
    """Texts by their role, in the order that the API takes them; the command; and the page, if it has one."""

    name: str
    texts: dict[str, Path]
    command: str = "read"
    page: str | None = None


def seconds(action: Callable[..., object], *arguments: object) -> float:
    started = time.perf_counter()
    action(*arguments)
    return time.perf_counter() - started


def save(path: Path, data: str | bytes) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data.encode() if isinstance(data, str) else data)
    return path


def cut(novels: list[Path], folder: Path, authors: int, known: int, questioned: int, words: int) -> Path:
    """Each stretch of a novel stands for an author."""
    for author in range(authors):
        turn, novel = divmod(author, len(novels))
        source = novels[novel].read_text(encoding="utf-8").split()
        for text in range(known + questioned):
            start = (turn * (known + questioned) + text) * words
            name = f"known/{author}/{text}.txt" if text < known else f"questioned/{author}-{text}.txt"
            save(folder / name, " ".join(source[start : start + words]))
    return folder


def questions(novels: list[Path], scratch: Path) -> Iterator[Job]:
    for size, shape in {"30 texts": (5, 6, 1, 1000), "5,000 texts": (100, 50, 5, 400)}.items():
        folder = cut(novels, scratch / size, *shape)
        texts = {role: folder / role for role in ("known", "questioned")}
        known, sides = {"known": texts["known"]}, {"known": folder / "known/0", "reference": texts["known"]}
        run([sys.executable, "-c", SAVE, *texts.values(), folder / "saved.case.zip"])
        yield Job(f"attribute, {size}", texts, "attribute", "attribute")
        yield Job(f"verify, {size}", texts | sides, "verify", "verify")
        yield Job(f"evaluate, {size}", known, "evaluate", "reliability")
        yield Job(f"style map, {size}", known, "map", "style_map")
        yield Job(f"sweep, {size}", texts, "sweep")
        yield Job(f"frequencies, {size}", known, "frequencies")
        yield Job(f"saved case, {size}", {"known": folder / "saved.case.zip"}, "run", "report")
    novel = novels[5]  # The longest that gave no text among the 30.
    texts = {"known": scratch / "30 texts/known", "questioned": novel}
    yield Job("attribute, a whole novel", texts, "attribute", "attribute")
    yield Job("chapters, a whole novel", {"book": novel}, "cluster", "chapters")
    for size, shape in {"20": (2, 0, 10, 2000), "3,000": (60, 0, 50, 800)}.items():
        book = cut(novels, scratch / size, *shape) / "questioned"
        yield Job(f"chapters, {size} files", {"book": book}, "cluster", "chapters")
    for words in (5_000, 150_000):
        halves = (" ".join(path.read_text(encoding="utf-8").split()[:words]) for path in novels[6:8])
        text = save(scratch / f"continuous {words}.txt", " ".join(halves))
        yield Job(f"stretches, {2 * words:,} words", {"book": text}, "segment", "chapters")


def formats(novels: list[Path], scratch: Path) -> Iterator[Job]:
    """300,000 words in paragraphs of 100, as one file and as a thousand."""
    plain = re.sub(r"[<>&{}\\]", "", novels[0].read_text("ascii", "ignore")).split()
    paragraphs = [" ".join(plain[start : start + 100]) for start in range(0, 300_000, 100)]
    writers = WRITERS | {
        "pdf": lambda some: pdf([typeset(some[at : at + 5]) for at in range(0, len(some), 5)]),
        "xlsx": None,  # A cell cannot hold a novel.
    }
    for ending, write in writers.items():
        if write:
            whole = save(scratch / ending / f"one.{ending}", write(paragraphs))
            yield Job(f"read {ending}, one file", {"questioned": whole})
        for at in range(0, len(paragraphs), 3):
            save(
                scratch / ending / f"many/{at}.{ending}", (write or WRITERS[ending])(paragraphs[at : at + 3])
            )
        yield Job(f"read {ending}, 1,000 files", {"questioned": scratch / ending / "many"})


def cells(times: list[float], count: int) -> list[str]:
    return [f"{taken:.1f}" for taken in times] + ["-"] * (count - len(times))


def in_processes(job: Job, scratch: Path) -> list[str]:
    """The API alone, and the command with its report or table; the peak is the higher of the two."""
    call, paths = CALLS.get(job.command, f"{job.command}(*paths).table"), job.texts.values()
    program = f"import sys, attribution; paths = sys.argv[1:]; attribution.{call}"
    runs = [run([sys.executable, "-c", program, *paths])]
    if job.command != "read":
        output = "--csv" if job.command == "frequencies" else "--report"
        runs.append(run([COMMAND, job.command, *paths, output, scratch / "output"]))
    return [*cells([taken for taken, _ in runs], 2), f"{max(peak for _, peak in runs):.1f}"]


def in_browser(job: Job, browser: Browser, scratch: Path) -> list[str]:
    """The drop, the page's first screen, its slowest tab, its report, and the browser's longest freeze."""
    if job.command != "read" and not job.page:  # It is a tab of another page.
        return cells([], 5)
    with running_app(scratch) as server, browser.new_context() as context:
        visitor = Visitor(context, server.url).open()
        visitor.page.evaluate(WATCH)
        times = [sum(seconds(visitor.drop, role, path) for role, path in job.texts.items())]
        if job.page:
            times.append(seconds(visitor.go, PAGES[job.page].title))
            tabs = visitor.page.get_by_role("tab", selected=False).all_inner_texts()
            times.append(max((seconds(visitor.tab, tab) for tab in tabs), default=0))
            times.append(seconds(lambda: (visitor.download("Download the report"), visitor.settle())))
        freeze = visitor.page.evaluate("freeze") / 1000
    return [*cells(times, 4), f"{freeze:.1f}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--only", default="", help="run the rows whose name matches this")
    parser.add_argument("--no-browser", action="store_true")
    options = parser.parse_args()
    paths = (options.corpora / "attribution/novels_en").glob("*/**/*.txt")
    novels = sorted(paths, key=lambda path: path.stat().st_size, reverse=True)[:80]
    print(f"--help takes {run([COMMAND, '--help'])[0]:.2f} s.")
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        scratch, browser = Path(folder), playwright.chromium.launch(executable_path=shutil.which("chromium"))
        print("| Work | API | Command | GB | Drop | Page | Tab | Report | Freeze |\n" + "|---" * 9 + "|")
        for job in chain(questions(novels, scratch), formats(novels, scratch)):
            if re.search(options.only, job.name):
                row = [job.name, *in_processes(job, scratch)]
                row += [] if options.no_browser else in_browser(job, browser, scratch)
                print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
