"""“Who wrote which part?”, answered from a case's texts and the settings of its page."""

import hashlib
import re
from collections import Counter
from dataclasses import dataclass

from attribution.case.results import Remember
from attribution.case.settings import Values, among
from attribution.case.workspace import Texts, tidy
from attribution.errors import InputError
from attribution.methods.hands import Grouping, Segmentation, Vote, cluster, segment
from attribution.methods.hands.book import FEWEST_CHAPTERS
from attribution.methods.hands.work import has_titles, is_play
from attribution.reading import Corpus, Document, read_book
from attribution.reading.authors import key

BOOK = "The book"
"""Among the names of the texts to choose from."""
CHAPTERS, ANYWHERE = WAYS = ("chapters", "anywhere")
"""Where a hand may change: between chapters, or at any sentence."""

_ENOUGH_CHAPTERS = 8  # A book in one file with fewer is better read as a continuous text.
_OPENING = 80  # Characters by which a chapter is recognised.
_ROW = re.compile(r"(?:name|by|passages)(\d+)")


@dataclass(frozen=True, eq=False)
class Parts:
    """The `result` for a `book`, and its `settings`: the method, number of authors, marks and seed."""

    book: Corpus
    known: Corpus | None
    result: Grouping | Vote | Segmentation
    settings: tuple[str, int | None, dict[str, str], int]


def choices(texts: Texts) -> list[str]:
    """The texts that can be divided among hands."""
    return [BOOK] * bool(texts["book"]) + [document.name for document in texts["questioned"]]


def book_named(texts: Texts, name: str, remember: Remember) -> Corpus:
    """One of the `choices`, in its parts."""
    if name == BOOK and texts["book"]:
        return texts["book"]
    book: Corpus = remember(_in_parts, next(text for text in texts["questioned"] if text.name == name))
    return book


def scope(name: str) -> str:
    """What the names of a text's own settings begin with."""
    return "" if name == BOOK else f"{name}/"


def usual_way(book: Corpus) -> str:
    short_or_plain = len(book) < _ENOUGH_CHAPTERS or not has_titles(book)
    continuous = len(book) < FEWEST_CHAPTERS or is_play(book) or (_is_one_file(book) and short_or_plain)
    return ANYWHERE if continuous else CHAPTERS


def chapter_keys(book: Corpus) -> dict[str, str]:
    """Each chapter's name, by a key that outlasts renaming and corrections to the split."""
    if not _is_one_file(book):
        return {chapter.name: chapter.name for chapter in book}
    seen: Counter[str] = Counter()
    keys = {}
    for chapter in book:
        opening = hashlib.sha256(chapter.text[:_OPENING].encode(errors="replace")).hexdigest()[:12]
        seen[opening] += 1
        keys[f"{opening}-{seen[opening]}"] = chapter.name
    return keys


def parts(texts: Texts, settings: Values, remember: Remember) -> Parts:
    """The answer. A setting that is missing has its default.

    The settings are `text`, `use_known`, `method` and `seed`; and within the text's `scope`, `way`, `authors`
    and the rows of marks: `name1`, with the chapter keys `by1` and the quoted `passages1`, and so on.
    """
    name = among(choices(texts), settings.get("text"))
    book, start = book_named(texts, name, remember), scope(name)
    own = {
        setting.removeprefix(start): value for setting, value in settings.items() if setting.startswith(start)
    }
    way = own["way"] if own.get("way") in WAYS else usual_way(book)
    known = texts["known"] if texts["known"] and settings.get("use_known", True) else None
    marks = _marks(book, own, passages=way == ANYWHERE)
    method = "continuous" if way == ANYWHERE else str(settings.get("method", "auto"))
    authors, seed = own.get("authors"), settings.get("seed", 0)
    if not isinstance(authors, int | None) or not isinstance(seed, int):
        raise InputError("The number of authors and the seed must be whole numbers. Change them on the page.")
    result = remember(_result, book, known, method, authors, tuple(marks.items()), seed)
    return Parts(book, known, result, (method, authors, marks, seed))


def _result(
    book: Corpus,
    known: Corpus | None,
    method: str,
    authors: int | None,
    marks: tuple[tuple[str, str], ...],
    seed: int,
) -> Grouping | Vote | Segmentation:
    if method == "continuous":
        return segment(book, known, authors=authors, marks=dict(marks), seed=seed)
    return cluster(book, known=known, authors=authors, method=method, anchors=dict(marks), seed=seed)


def _marks(book: Corpus, settings: Values, *, passages: bool) -> dict[str, str]:
    names, marks = chapter_keys(book), dict[str, str]()
    for row in sorted({int(found[1]) for found in map(_ROW.fullmatch, settings) if found}):
        author = tidy(str(settings.get(f"name{row}") or "")) or f"Author {row}"
        theirs = [names[each] for each in settings.get(f"by{row}") or () if each in names]
        quoted = re.split(r"\n\s*\n", str(settings.get(f"passages{row}") or "")) if passages else []
        for part in filter(None, [*theirs, *map(str.strip, quoted)]):
            if key(marks.setdefault(part, author)) != key(author):
                raise InputError(f"“{part[:_OPENING]}” is given two authors below. Keep one.")
    return marks


def _is_one_file(book: Corpus) -> bool:
    return len({chapter.sha256 for chapter in book}) == 1


def _in_parts(text: Document) -> Corpus:
    return read_book(Corpus((text,)))
