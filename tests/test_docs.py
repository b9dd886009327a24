import re
import shlex
from pathlib import Path

import pytest

from attribution import Case
from attribution.cli import main

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(language):
    pattern = re.compile(rf"```{language}\n(.*?)```", re.DOTALL)
    return [
        (page.stem, block) for page in PAGES for block in pattern.findall(page.read_text(encoding="utf-8"))
    ]


COMMANDS = [
    line for _, block in blocks("sh") for line in block.splitlines() if line.startswith("attribution ")
]


@pytest.fixture
def folder(writers, tmp_path, monkeypatch):
    chapters = writers.unsigned(["Author A"] * 4 + ["Author B"] * 4, words=1200, stem="chapter")
    writers.save(writers.known(), tmp_path / "known")
    writers.save(writers.unsigned(["Author B"], words=1500), tmp_path / "questioned")
    writers.save(writers.known([f"Other {at}" for at in range(6)], texts=1), tmp_path / "reference")
    writers.save(chapters, tmp_path / "chapters")
    book = "\n\n".join(f"Chapter {at}\n\n{chapter.text}" for at, chapter in enumerate(chapters, 1))
    (tmp_path / "book.txt").write_text(book)
    monkeypatch.chdir(tmp_path)
    Case(known="known", questioned="questioned").save("saved.case.zip")


@pytest.mark.parametrize(("page", "code"), blocks("python"), ids=[page for page, _ in blocks("python")])
def test_python_examples_run(folder, page, code):
    names = {}
    exec(compile(code, page, "exec"), names)
    assert len(names) > 1


@pytest.mark.parametrize("command", COMMANDS)
def test_commands_run(folder, command):
    assert main(shlex.split(command)[1:]) == 0


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings
            ]
