"""Time the pages in Chromium, the first time and on coming back, with the server's peak memory. Needs Linux.

usage: python -m benchmarks.pages [CORPORA]

Without CORPORA it times the built-in examples; with it, also drops attribution/c50 and attribution/novels_en.
"""

import re
import shutil
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from attribution.case.questions import QUESTIONS
from tests.ui.browser.conftest import Visitor, running_app


def seconds(action: Callable[..., object], *arguments: object) -> float:
    started = time.perf_counter()
    action(*arguments)
    return time.perf_counter() - started


def measure(browser: Browser, name: str, corpus: Path | None) -> None:
    """One page on a fresh server."""
    title = QUESTIONS[name].title
    with tempfile.TemporaryDirectory() as scratch, running_app(Path(scratch)) as server:
        visitor = Visitor(browser.new_context(), server.url).open()
        if corpus:
            drop = sum(seconds(visitor.drop, role, corpus / role) for role in ("known", "questioned"))
            first = seconds(visitor.go, title)
        else:
            drop = 0
            visitor.go(title)
            button = visitor.page.get_by_role("button", name="See an example")
            first = seconds(lambda: (button.click(), visitor.answer.wait_for(), visitor.settle()))
        visitor.go("Texts")
        back = seconds(visitor.go, title)
        status = Path(f"/proc/{server.pid}/status").read_text()
        peak = int(re.findall(r"VmHWM:\s+(\d+)", status)[0]) * 1024 / 1e9
        visitor.page.context.close()
    texts = corpus.name if corpus else "example"
    print(
        f"| {title} | {texts} | {drop:.0f} | {first:.1f} | {back:.2f} | 1/{first / back:.0f} | {peak:.2f} |",
        flush=True,
    )


if __name__ == "__main__":
    print("| Page | Texts | Drop | First | Back | Ratio | GB |\n" + "|---" * 7 + "|")
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for page in QUESTIONS:
            measure(chromium, page, None)
        for folder in sys.argv[1:]:
            for page, corpus in (("attribute", "c50"), ("reliability", "c50"), ("attribute", "novels_en")):
                measure(chromium, page, Path(folder) / "attribution" / corpus)
