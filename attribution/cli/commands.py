"""What the commands do: call the API, print the result, and save it."""

import io
import re
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pandas as pd

import attribution
from attribution.cli.outputs import check_outputs
from attribution.errors import InputError
from attribution.progress import listening
from attribution.reading import read, read_book, read_known
from attribution.report.tables import to_csv
from attribution.saving import save
from attribution.wording import p_value

_OUTPUTS = ("csv", "report")
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_QUIET_SECONDS = 0.5


def run(options: Namespace) -> None:
    outputs = [path for name in _OUTPUTS if (path := getattr(options, name, None))]
    given = [value for name, value in vars(options).items() if name not in _OUTPUTS]
    paths = [path for value in given for path in (value if isinstance(value, list) else [value])]
    check_outputs(outputs, [path for path in paths if isinstance(path, Path)])
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # A name must not crash a legacy console.
    if options.command == "run":
        _run_case(options.case, options.report)
    elif options.command in ("frequencies", "map", "sweep"):
        _run_workbench(options)
    else:
        _run_one(options)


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
    for note in dict.fromkeys(note for each in found for note in each.report.notes):
        print(printable(f"Note: {note}"), file=sys.stderr)
    for each in found:
        table = [] if each.table is None else [*_lines(each.table), ""]
        print("\n".join([each.report.title, printable(each.report.summary), "", *table]))


def _run_one(options: Namespace) -> None:
    with _progress():
        result = _analyse(options)
        page = _report(options, result) if options.report else ""
        table = result.table  # A learning curve is drawn only now.
    _deliver(options, result, page, table)
    if options.command == "evaluate":
        test = result.significance
        print(f"\nExact test: {p_value(test.p_value)}. Chi-square: {test.chi_square:.1f}.")


def _run_workbench(options: Namespace) -> None:
    from attribution.cli.workbench import answer
    from attribution.report.html import render

    with _progress():
        output = answer(options)
        page = render(output.report()) if output.report and options.report else ""
    _deliver(options, output, page, output.printed)


def _deliver(options: Namespace, result: Any, page: str, printed: pd.DataFrame) -> None:
    if options.csv:
        save(options.csv, to_csv(result.table))
    if page:
        save(options.report, page.encode(errors="replace"))
    for note in result.notes:
        print(printable(f"Note: {note}"), file=sys.stderr)
    print("\n".join([printable(result.summary), "", *_lines(printed)]))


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


def _analyse(options: Namespace) -> Any:
    given = {name: value for name, value in vars(options).items() if name not in ("command", "csv", "report")}
    if options.command == "cluster":
        given["anchors"] = dict(given.pop("anchor") or ())
        given["chapters"] = options.chapters = read_book(options.chapters)
    if options.command == "segment":
        given["marks"] = dict(given.pop("mark") or ())
        given["text"] = options.text = read(options.text)
    if options.command in ("cluster", "segment") and options.known:
        given["known"] = options.known = read_known(options.known)
    return getattr(attribution, options.command)(**given)


def _report(options: Namespace, result: Any) -> str:
    from attribution.methods.attribute.detail import details
    from attribution.methods.hands import second_opinion
    from attribution.methods.verify.examination import examinations
    from attribution.report import attribute, html, parts, reliability, verify
    from attribution.report.sections import MOST_DETAILED

    if options.command in ("cluster", "segment"):
        whole = options.command == "segment"
        book, marks = (options.text, options.mark) if whole else (options.chapters, options.anchor)
        method = "continuous" if whole else options.method
        vote = second_opinion(book, result, seed=options.seed) if method == "auto" else None
        settings = parts.listed_settings(method, options.authors, dict(marks or ()), options.seed)
        return html.render(parts.report(book, result, options.known, vote, **settings))
    if options.command == "evaluate":
        return html.render(reliability.report(result))
    files = tuple(result.table.file[:MOST_DETAILED])
    if options.command == "attribute":
        return html.render(attribute.report(result, details(result, files)))
    return html.render(verify.report(result, examinations(result, files)))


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
