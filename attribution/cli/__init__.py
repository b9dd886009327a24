"""The `attribution` command. Libraries load only once the arguments are read, so `--help` is instant."""

import argparse
import os
import signal
import sys
from collections.abc import Sequence
from pathlib import Path

from attribution import heap
from attribution.errors import InputError
from attribution.methods.scorers.registry import METHODS
from attribution.version import VERSION


def main(arguments: Sequence[str] | None = None) -> int:
    # As an exception, Ctrl-C could strike inside an import or a thread, and come out as a traceback.
    usual = signal.signal(signal.SIGINT, lambda *_: os._exit(130))
    try:
        return _run(_parser().parse_args(arguments))
    finally:
        signal.signal(signal.SIGINT, usual)


def _run(options: argparse.Namespace) -> int:
    if options.command == "app":
        from attribution.cli.serve import serve

        serve(options.port, browser=not options.no_browser)
        return 0
    heap.collect_seldom()
    heap.economise()
    from attribution.cli import commands

    try:
        commands.run(options)
    except InputError as error:
        print(f"attribution: {commands.printable(str(error))}", file=sys.stderr)
        return 2
    except BrokenPipeError:  # The reader, such as `head`, has seen enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="attribution", description="Who wrote this, how sure is that, and why?"
    )
    parser.add_argument("--version", action="version", version=VERSION)
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, purpose: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=purpose, description=purpose)

    app = command("app", "Open the app in a browser, for this computer alone.")
    app.add_argument("--port", type=int, help="default: the first free one from 8501")
    app.add_argument("--no-browser", action="store_true", help="only print the address")

    run = command("run", "Answer the questions of a saved case, with its settings.")
    run.add_argument("case", type=Path, help="a case file, saved by the app or by Case.save")
    run.add_argument("--report", type=Path, metavar="FILE", help="also save one HTML report on it all")

    authors, texts = "a folder or zip with a sub-folder for each author", "files, folders or zips"
    attribute = command("attribute", "Say which known author wrote each questioned text.")
    attribute.add_argument("known", type=Path, help=authors)
    attribute.add_argument("questioned", type=Path, nargs="+", help=texts)
    attribute.add_argument("--closed", action="store_true", help="it must be one of the known authors")

    verify = command("verify", "Weigh the evidence that one person wrote each questioned text.")
    verify.add_argument("known", type=Path, help="the candidate's texts")
    verify.add_argument("questioned", type=Path, help="a file, folder or zip")
    verify.add_argument("reference", type=Path, nargs="*", help=f"texts by other people, if any: {texts}")
    verify.add_argument("--candidate", metavar="NAME", help="which known author, if there are several")

    cluster = command("cluster", "Group a book's chapters by author.")
    cluster.add_argument(
        "chapters", type=Path, nargs="+", help="a folder of chapters, or the book as one file"
    )
    cluster.add_argument("--method", choices=("auto", "vote"), default="auto")
    cluster.add_argument(
        "--anchor",
        type=_anchor,
        action="append",
        default=[],
        metavar="CHAPTER=AUTHOR",
        help="a known author; may be repeated",
    )

    segment = command("segment", "Say where the hand changes in one continuous text.")
    segment.add_argument("text", type=Path, nargs="+", help="one file, or several to read end to end")
    segment.add_argument(
        "--mark",
        type=_anchor,
        action="append",
        default=[],
        metavar="PASSAGE=AUTHOR",
        help="a chapter, a scene or “first words ... last words”, and its author; may be repeated",
    )
    for each in (cluster, segment):
        each.add_argument("--known", type=Path, metavar="FOLDER", help=f"known texts: {authors}")
        each.add_argument("--authors", type=int, metavar="N", help="how many there are; default: estimate it")

    evaluate = command("evaluate", "Test a method on texts whose authors are known.")
    evaluate.add_argument("known", type=Path, help=authors)
    evaluate.add_argument("--split", type=float, default=0.5, help="share of works to train on; default: 0.5")
    evaluate.add_argument("--repeats", type=int, default=20, help="random splits for the curve; default: 20")

    sweep = command("sweep", "Find each questioned text's closest candidate under many settings.")
    sweep.add_argument("known", type=Path, help=authors)
    sweep.add_argument("questioned", type=Path, nargs="+", help=texts)

    frequencies = command("frequencies", "Count the commonest words of each text.")
    frequencies.add_argument("texts", type=Path, nargs="+", help=texts)
    frequencies.add_argument("--z-scores", action="store_true", help="in place of uses per 1,000 words")
    frequencies.add_argument("--csv", type=Path, metavar="FILE", help="save the whole table")

    style_map = command("map", "Lay out texts by style. The report has the map and the trees.")
    style_map.add_argument(
        "texts", type=Path, help="a folder or zip, with a sub-folder for each author or not"
    )
    style_map.add_argument("questioned", type=Path, nargs="*", help=texts)
    tables = ("texts", "frequencies", "distances", "loadings")
    style_map.add_argument("--table", choices=tables, default="texts", help="which to print and save")

    for each in (attribute, evaluate, sweep, frequencies, style_map):
        _add_settings(each, varied=each is sweep)
    for each in (attribute, evaluate):
        each.add_argument("--method", choices=METHODS, default="auto")
    for each in (attribute, verify):
        each.add_argument("--pool", action="store_true", help="judge the questioned texts together, as one")
    for each in (attribute, verify, evaluate, sweep):
        each.add_argument("--as-typed", action="store_true", help="count kinds of quotes, dashes and spacing")
    for each in (cluster, segment, evaluate):
        each.add_argument("--seed", type=int, default=0, help="for the random draws; default: 0")
    for each in (attribute, verify, cluster, segment, evaluate, sweep, style_map):
        each.add_argument("--csv", type=Path, metavar="FILE", help="also save the table")
        each.add_argument("--report", type=Path, metavar="FILE", help="also save an HTML report")
    return parser


def _add_settings(command: argparse.ArgumentParser, *, varied: bool) -> None:
    """What the Deltas and the map count. Only those that are given reach the call."""
    add = command.add_argument_group("what to count", argument_default=argparse.SUPPRESS).add_argument
    if not varied:
        add("--words", type=int, metavar="N", help="how many of the commonest; default: 1,000, on a map 500")
        add("--culling", type=float, metavar="SHARE", help="only what this share of texts hold, such as 0.5")
        add("--unit", choices=("words", "characters"), help="default: words")
        add("--ngram", type=int, metavar="N", help="count runs of so many units; default: 1")
    add("--sample", type=int, metavar="WORDS", help="cut texts into samples of this length")
    add("--exclude", metavar="WORDS", help="words to leave out, with commas between")
    add("--no-pronouns", dest="pronouns", action="store_false", help="leave out pronouns")
    add("--punctuation", action=argparse.BooleanOptionalAction, help="default: as is usual for the method")


def _anchor(text: str) -> tuple[str, str]:
    chapter, _, author = text.rpartition("=")
    if not (chapter and author):
        raise argparse.ArgumentTypeError("write the part, = and its author, such as chapter1.txt=Twain")
    return chapter, author
