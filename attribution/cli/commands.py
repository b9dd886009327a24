"""Running a command: check its outputs, get its answer, save that, and print it."""

import io
import re
import sys
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import pandas as pd

import attribution
from attribution.cli.answers import ANSWERS, Answer
from attribution.cli.outputs import check_outputs
from attribution.errors import InputError
from attribution.progress import listening
from attribution.report.tables import to_csv
from attribution.saving import save

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_QUIET_SECONDS = 0.5


def run(options: Namespace) -> None:
    arguments = dict(vars(options))
    command, csv, report = (arguments.pop(name, None) for name in ("command", "csv", "report"))
    given = [each for value in arguments.values() for each in (value if isinstance(value, list) else [value])]
    check_outputs(list(filter(None, [csv, report])), [each for each in given if isinstance(each, Path)])
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # A name must not crash a legacy console.
    if command == "run":
        _run_case(options.case, report)
    else:
        _run_one(partial(ANSWERS[command], **arguments), csv, report)


def _run_case(path: Path, report: Path | None) -> None:
    from attribution.casework import findings
    from attribution.report.html import render
    from attribution.report.sections import Cover

    with _progress():
        case = attribution.Case.open(path)
        found = findings(case.workspace)
    if all(each.table is None for each in found):
        raise InputError(" ".join(f"{each.report.title} {each.report.summary}" for each in found))
    if report:
        page = render(*(each.report for each in found), cover=Cover.of(case.settings.get("report", {})))
        save(report, page.encode(errors="replace"))
    _print_notes(dict.fromkeys(note for each in found for note in each.report.notes))
    for each in found:
        table = [] if each.table is None else [*_lines(each.table), ""]
        print("\n".join([each.report.title, printable(each.report.summary), "", *table]))


def _run_one(ask: Callable[[], Answer], csv: Path | None, report: Path | None) -> None:
    with _progress():
        answer = ask()
        if csv:
            save(csv, to_csv(answer.table))
        if report and answer.report:
            from attribution.report.html import render

            save(report, render(answer.report()).encode(errors="replace"))
    _print_notes(answer.notes)
    table = _lines(answer.table if answer.printed is None else answer.printed)
    print("\n".join([printable(answer.summary), "", *table]))
    if answer.footer:
        print(f"\n{answer.footer}")


def _print_notes(notes: Iterable[str]) -> None:
    for note in notes:
        print(printable(f"Note: {note}"), file=sys.stderr)


def printable(text: str) -> str:
    """A name with control characters in it could otherwise steer the terminal."""
    return _CONTROLS.sub("\ufffd", text)


def _lines(table: pd.DataFrame) -> Iterator[str]:
    """The table in columns, with numbers to the right and a dash for what is missing."""
    columns = []
    for name, values in table.items():
        shown = values.map("{:.3f}".format if values.dtype.kind == "f" else str, na_action="ignore")
        cells = [printable(cell) for cell in (name, *shown.astype(object).fillna("-").tolist())]
        width, pad = max(map(len, cells)), str.rjust if values.dtype.kind in "iuf" else str.ljust
        columns.append([pad(cell, width) for cell in cells])
    return ("  ".join(row).rstrip() for row in zip(*columns, strict=True))


@contextmanager
def _progress() -> Iterator[None]:
    """A bar for each long task, if a person is watching."""
    if not sys.stderr.isatty():
        yield
        return
    from tqdm import tqdm

    with tqdm(
        leave=False, miniters=0, delay=_QUIET_SECONDS, bar_format="{desc} {percentage:3.0f}%|{bar}|"
    ) as bar:

        def draw(task: str, done: int, total: int) -> None:
            bar.desc, bar.total = task, max(total, 1)
            bar.update(done - bar.n)

        with listening(draw):
            yield
