"""Time every feature and reader through the API, the command line and Chromium. Needs Linux.

usage: python -m benchmarks.features CORPORA [--only WORD]

The inputs are cut from CORPORA/attribution/novels_en. Each figure is one run in a fresh process or server.
"""

import argparse
import re
import shutil
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from attribution.case.questions import QUESTIONS
from benchmarks.pages import seconds
from benchmarks.speed import COMMAND, run
from tests.sample_files import WRITERS, pdf, typeset
from tests.ui.browser.conftest import Visitor, running_app

FUNCTIONS = {"chapters": "cluster", "reliability": "evaluate"}
WATCH = """window.freeze = 0;
new PerformanceObserver((tasks) => tasks.getEntries().forEach((t) => (freeze = Math.max(freeze, t.duration))))
    .observe({ type: "longtask" });"""


@dataclass
class Job:
    """Texts by their role, in the order that the API takes them, and the page to ask; or just reading."""

    name: str
    texts: dict[str, Path]
    page: str | None = None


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
    sizes = {"30 texts by 5 authors": (5, 6, 1, 1000), "20,000 texts by 500 authors": (500, 40, 5, 150)}
    for size, shape in sizes.items():
        folder = cut(novels, scratch / size, *shape)
        texts = {role: folder / role for role in ("known", "questioned")}
        yield Job(f"attribute, {size}", texts, "attribute")
        yield Job(
            f"verify, {size}", {**texts, "known": folder / "known/0", "reference": texts["known"]}, "verify"
        )
        yield Job(f"evaluate, {size}", {"known": texts["known"]}, "reliability")
        yield Job(f"style map, {size}", {"known": texts["known"]}, "style_map")
    novel = novels[5]  # The longest that gave no known text.
    known = scratch / next(iter(sizes)) / "known"
    yield Job("attribute, a whole novel", {"known": known, "questioned": novel}, "attribute")
    yield Job("chapters, a whole novel", {"book": novel}, "chapters")
    for size, shape in {"20": (2, 0, 10, 2000), "3,000": (60, 0, 50, 800)}.items():
        yield Job(
            f"chapters, {size} files",
            {"book": cut(novels, scratch / size, *shape) / "questioned"},
            "chapters",
        )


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
    """The API alone, and the command with its report; the peak is the higher of the two."""
    function = FUNCTIONS.get(job.page, job.page or "read")
    call = f"import sys, attribution; attribution.{function}(*sys.argv[1:])"
    runs = [run([sys.executable, "-c", call, *job.texts.values()])]
    if job.page not in (None, "style_map"):
        runs.append(run([COMMAND, function, *job.texts.values(), "--report", scratch / "report.html"]))
    return [*cells([taken for taken, _ in runs], 2), f"{max(peak for _, peak in runs):.1f}"]


def in_browser(job: Job, browser: Browser, scratch: Path) -> list[str]:
    """The drop, the whole page, its report, and the longest that the browser stood still."""
    with running_app(scratch) as server, browser.new_context() as context:
        visitor = Visitor(context, server.url).open()
        context.set_default_timeout(600_000)
        visitor.page.evaluate(WATCH)
        times = [sum(seconds(visitor.drop, role, path) for role, path in job.texts.items())]
        if job.page:
            times.append(seconds(visitor.go, QUESTIONS[job.page].title))
            times.append(seconds(lambda: (visitor.download("Download the report"), visitor.settle())))
        freeze = visitor.page.evaluate("freeze") / 1000
    return [*cells(times, 3), f"{freeze:.1f}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--only", default="", help="run the rows whose name holds this")
    options = parser.parse_args()
    paths = (options.corpora / "attribution/novels_en").glob("*/**/*.txt")
    novels = sorted(paths, key=lambda path: path.stat().st_size, reverse=True)[:80]
    print(f"--help takes {run([COMMAND, '--help'])[0]:.2f} s.")
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        scratch, browser = Path(folder), playwright.chromium.launch(executable_path=shutil.which("chromium"))
        print("| Work | API | Command | GB | Drop | Page | Report | Freeze |\n" + "|---" * 8 + "|")
        for job in (*questions(novels, scratch), *formats(novels, scratch)):
            if options.only in job.name:
                row = [job.name, *in_processes(job, scratch), *in_browser(job, browser, scratch)]
                print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
