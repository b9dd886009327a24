"""Which texts are pieces of one work, by what the user said and by the names of folders and files."""

import re
from collections import Counter, defaultdict
from itertools import takewhile

from attribution.reading import Corpus, Document
from attribution.reading.authors import KINDS_OF_TEXT

# A title, then a small number: after a separator, or after a word such as “part”. A date is no such number.
_PIECE = re.compile(
    r"(?P<title>.*?[^\W\d_].*?)(?<!\d{4}[-_. ]\d\d)[-_. (]+"
    r"(?:(?:part|pt|ch|chap|chapter|chunk|piece|section|segment|vol|volume)[-_. ]*)?\d{1,3}\)?",
    re.IGNORECASE,
)
# What is numbered after one of these is a work of its own.
_KINDS = re.compile(f"{KINDS_OF_TEXT}|(?:item|known|no|number|row|untitled)s?", re.IGNORECASE)
_SEPARATORS = "-_., "


def titles(corpus: Corpus) -> tuple[str, ...]:
    """The name of each text's work, which an author's other texts may share. Ask through `derive`.

    It is the work that the user gave; or else a sub-folder of an author who has several; or else the title
    in a series such as `Emma_1.txt`, `Emma_2.txt`; or else the text's own name.
    """
    folders, by_author = [_folders(document) for document in corpus], defaultdict(list)
    for document, own in zip(corpus, folders, strict=True):
        by_author[document.author].append(own)
    depths = {author: _shared_depth(own) for author, own in by_author.items()}
    return tuple(
        document.work or "".join(own[depths[document.author] :][:1]) or title or document.name
        for document, own, title in zip(corpus, folders, _series(corpus), strict=True)
    )


def _shared_depth(paths: list[list[str]]) -> int:
    return len(list(takewhile(lambda names: len(set(names)) == 1, zip(*paths, strict=False))))


def _folders(document: Document) -> list[str]:
    """The folders that a text lies in, below its author's own."""
    folders = document.name.split("/")[:-1]
    return folders[folders.index(document.author) + 1 :] if document.author in folders else folders


def _series(corpus: Corpus) -> list[str]:
    """For each text, the title that it shares with other numbered files of its author, or nothing."""
    found = [(document.author, _title(document)) for document in corpus]
    pieces = Counter(found)
    by_author, by_title = Counter(author for author, _ in pieces), Counter(title for _, title in pieces)
    # If one word names all of an author's files, and another author's too, it is a kind of text.
    return [
        title if pieces[author, title] > 1 and (by_author[author] > 1 or by_title[title] == 1) else ""
        for author, title in found
    ]


def _title(document: Document) -> str:
    stem = re.sub(r"\.[A-Za-z]\w{0,4}$", "", document.name.rpartition("/")[2])
    piece = _PIECE.fullmatch(stem)
    title = piece["title"] if piece else ""
    author = "[-_. ]*".join(map(re.escape, re.split("[-_. ]+", document.author or "")))
    title = re.sub(rf"(?i)^{author}(?![^\W_])", "", title).strip(_SEPARATORS)
    return "" if _KINDS.fullmatch(re.split(f"[{_SEPARATORS}]", title)[-1]) else title
